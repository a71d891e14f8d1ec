//! Tables of counts: how they are read, and the tables that share their totals.

use sumgrid::sums::{Observed, TableError};
use sumgrid::text::{Dash, Doubt, GridReader};
use sumgrid::{Budget, Grid};

fn counts(reader: GridReader, text: &str) -> Vec<Vec<u64>> {
    let (observed, _) =
        reader.read_observed(text.as_bytes()).unwrap_or_else(|it| panic!("{text}: {it}"));
    observed.counts().rows().map(<[_]>::to_vec).collect()
}

#[test]
fn counts_read_the_same_with_totals_or_without() {
    for text in [
        "3 7 1\n6 4 9",
        "[[3, 7, 1], [6, 4, 9]]",
        "3 7 1 11\n6 4 9 19\n9 11 10 30",
        "3,7,1,11\n6,4,9,19\n9,11,10,",
        "30 9 11 10\n11 3 7 1\n19 6 4 9",
        "Shy 3 7 1\nBold 6 4 9",
        "Left,Right,None,Total\n3,7,1,11\n6,4,9,19",
        ",10,20,30\nShy,3,7,1\nBold,6,4,9",
        "kind    a  b  c\nShy     3  7  1\n<NA>    6  4  9",
        "A,B,C\n3,7,1\n6,4,9",
        "Kind,Left,Right,None\nShy,3,7,1\nBold,6,4,9\n\nSource: made up",
        "Kind,Left,Right,None,Total\nShy,3,7,1,11\nBold,6,4,9,19",
        "Kind,Left,Right,None\nShy,3,7,1\nBold,6,4,9\nTotal,9,11,10\nSource: made up",
        "Kind,Left,Right,None\nShy,3,7,1\nBold,6,4,9\n,9,11,10",
        "Kind,Left,Right,None,Suma\nShy,3,7,1,11\nBold,6,4,9,19\nSuma,9,11,10,30",
        "Kind\tOverall\tLeft\tRight\tNone\nVery shy\t11 (37%)\t3 (33%)\t7 (64%)\t1 (10%)\nBold\t19 (63%)\t6 (67%)\t4 (36%)\t9 (90%)",
        "Kind,Left,Right,Subtotal,None,Total\nShy,3,7,10,1,11\nBold,6,4,10,9,19",
        "Age,<5,5-9,10+\n18-24,3,7,1\n65+,6,4,9",
        "Age,0,1,2-3\nYoung,3,7,1\nOld,6,4,9",
        "Year,2019,2020,2021\nPass,3,7,1\nFail,6,4,9",
        "hand  left  none  right  All\nkind\nbold     3     7      1   11\nshy      6     4      9   19\nAll      9    11     10   30",
        "      hand\nkind   left none right\n  bold    3    7     1\n  shy     6    4     9",
        "\"\",\"a\",\"b\",\"c\"\n\"1\",3,7,1\n\"2\",6,4,9",
        "3.0,7.0,1.0\n6.0,4.0,9.0",
    ] {
        assert_eq!(counts(GridReader::default(), text), [[3, 7, 1], [6, 4, 9]], "{text}");
    }
    assert_eq!(counts(GridReader::default(), "Shy 3 7\nBold 6 4"), [[3, 7], [6, 4]]);
    assert_eq!(counts(GridReader::default().with_dash(Dash::Zero), "- 7\n6 4"), [[0, 7], [6, 4]]);
}

#[test]
fn a_line_that_adds_up_by_chance_is_no_total() {
    // Zeros make one line the sum of the others, and a series of names has no room for a total.
    for (text, height, width) in [
        ("20 0 20\n0 0 0\n20 0 20", 3, 3),
        ("5 5\n5 5", 2, 2),
        (",C0,C1,C2\nR0,1,1,2\nR1,2,0,2", 2, 3),
    ] {
        let rows = counts(GridReader::default(), text);
        assert_eq!((rows.len(), rows[0].len()), (height, width), "{text}");
    }
    for (text, with_totals, without) in [
        ("3 7 10\n6 4 10", [2, 2], [2, 3]),
        ("1 0 1\n0 1 1\n1 1 2", [2, 2], [3, 3]),
        ("Kind,Left,Right,N\nShy,3,7,10\nBold,6,4,10\nTotal,9,11,20", [2, 2], [3, 3]),
    ] {
        assert_eq!(text.parse::<Observed>().unwrap_err().doubt(), Some(Doubt::Totals), "{text}");
        for (told, size) in [(true, with_totals), (false, without)] {
            let rows = counts(GridReader::default().with_totals(told), text);
            assert_eq!([rows.len(), rows[0].len()], size, "{text}");
        }
    }
}

#[test]
fn what_is_no_count_is_refused_at_its_cell() {
    for cell in ["-1", "2.5", "x", "<5", "", "1e3"] {
        let error = format!("Kind,A,B\nShy,3,7\nBold,{cell},4").parse::<Observed>().unwrap_err();
        assert_eq!((error.line(), error.column()), (3, Some(6)), "{cell}: {error}");
        assert!(error.message().starts_with("expected a count"), "{error}");
    }
    for (text, doubt, words) in [
        ("Kind,A,B\nShy,3,7\nBold,6,", None, "expected a count"),
        (
            "Kind,A,B,Total\nShy,3,7,10\nBold,6,4,11",
            Some(Doubt::Totals),
            "the row Bold adds up to 10, not 11",
        ),
        (
            "Joint,A,B\nTotal hip,3,7\nPartial hip,6,4",
            Some(Doubt::Totals),
            "the column A adds up to 6, not 3",
        ),
        ("Dose,Yes,No\n10,3,7\n20,6,4", Some(Doubt::RowNames), "could name the rows"),
        ("Dose,Yes,No\n10,3,7\n20,6,4\n30,1,1", Some(Doubt::RowNames), "could name the rows"),
        ("Kids,Yes,No\n0,3,7\n1,6,4\n2+,1,1", Some(Doubt::RowNames), "could name the rows"),
        ("Dose,10,20\nYes,3,7\nNo,6,4", Some(Doubt::Header), "could be a header"),
        ("smokes,0,1\nno,3,7\nyes,6,4", Some(Doubt::Header), "could be a header"),
        ("Dose,10,20,30\nYes,3,7,1\nNo,6,4,9", Some(Doubt::Header), "could be a header"),
        ("Shy,3,<5\nBold,6,4", None, "expected a count"),
        ("exposed,1,0\ncase,12,7\ncontrol,3,8", Some(Doubt::Header), "could be a header"),
        ("Arm,0,1,2+\nA,1,2,3\nB,4,1,1", Some(Doubt::Header), "could be a header"),
        (",1,0\n1,12,7\n0,3,8", Some(Doubt::Headings), "could be headings"),
        ("Arm Yes No\nNew drug 8 2\nPlacebo 3 7\nNone 6 6", None, "if a name has several words"),
        ("Arm\tYes\tNo\nA\t3\t7\nB\t6\t6\nHigh dose 8 2", None, "found `dose`"),
        ("Arm Yes No\nA 12 1,300\nB 21 1,900", Some(Doubt::Layout), "only one row or column"),
        ("Arm,Dose,,\nmg,0,10,20\nA,5,1,2\nB,3,3,4", Some(Doubt::Layout), "could be more headings"),
        ("# of falls,Yes,No\n0,12,5\n1,3,9\n2,4,4", Some(Doubt::Layout), "starts no comment"),
        ("Arm,Yes,No\nA,12,1,300\nB,21,1,900", Some(Doubt::Layout), "could set off thousands"),
        ("Drug,12†,5†\nPlacebo,3,9\nNone,4,4", None, "found `12†`"),
        ("2 2\n3 7\n6 4", Some(Doubt::Header), "could be a header"),
    ] {
        let error = text.parse::<Observed>().expect_err(text);
        assert!(error.doubt() == doubt && error.message().contains(words), "{text}: {error}");
    }
}

#[test]
fn its_table_has_only_the_totals() {
    let table = |rows: &[&[u64]]| {
        Observed::new(Grid::from_rows(rows.iter().map(|it| it.to_vec())).unwrap()).table()
    };
    assert_eq!(table(&[&[3, 7], &[6, 4]]).unwrap().to_string(), " ?  ? 10\n ?  ? 10\n 9 11 20");
    let cycle = table(&[&[1, 1, 0, 0], &[0, 1, 1, 0], &[0, 0, 1, 1], &[1, 0, 0, 1]]).unwrap();
    assert_eq!(cycle.system().count(&Budget::default()), Ok(282.into()));
    assert_eq!(cycle.with_max(1).system().count(&Budget::default()), Ok(90.into()));
    assert!(matches!(table(&[&[u64::MAX, 1]]), Err(TableError::TooLarge(_))));
}
