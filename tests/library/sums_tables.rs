//! Tables with totals: how they are read, and what their cells can be.

use sumgrid::report::Puzzle as _;
use sumgrid::report::{self, Outcome, Report};
use sumgrid::sums::{Analysis, Table, TableError};
use sumgrid::text::{Dash, Doubt, GridReader, read_table};
use sumgrid::{Budget, Grid};

const PLAIN: &str = "? ? 4 10\n? ? 1 9\n11 3 5 19";

fn notes(text: &str) -> Vec<String> {
    read_table(text.as_bytes()).unwrap().1.iter().map(ToString::to_string).collect()
}

#[test]
fn a_table_reads_the_same_however_it_is_dressed() {
    let plain: Table = PLAIN.parse().unwrap();
    for text in [
        ",,4,10\r\n,,1,9\r\n11,3,5,19\r\n",
        "\u{feff}x;X;4;10\n*;.;1;9\n11;3;5;19",
        "A,B,C,Total\n,,4,10\n,,1,9\n11,3,5,19",
        "2023,2024,2025,Total\n,,4,10\n,,1,9\n11,3,5,19",
        ",A,B,C,Total\nNorth,,,4,10\nSouth,,,1,9\nTotal,11,3,5,19",
        "Table 4: Farms by region\n\nRegion,2023,2024,2025,All\nNorth of the old river,,,4,10\nÎle,,,1,9\nAll,11,3,5,19",
        "North of the old river,,,4,10\nSouth,,,1,9\nBoth,11,3,5,19",
        "Age,<5,5-9,10+,Row total\n18-24,x,x,4,10\n25-64,x,x,1,9\nTotal,11,3,5,19",
        "Year\tA\tB\tC\tSum\n2024\t\t\t4\t10\n2025\t\t\t1\t9\nSum\t11\t3\t5\t19",
        "      A B C Total\nNorth ? ? 4 10\nSouth ? ? 1 9\nTotal 11 3 5 19",
        "| | A | B | C | Total |\n|--|--|--|--|--|\n| N | | | 4 | 10 |\n| S | | | 1 | 9 |\n| Total | 11 | 3 | 5 | 19 |",
        "? ? 4 | 10\n? ? 1 | 9\n-------+---\n11 3 5 | 19",
        "? ? 4 10\n? ? 1 9\n---------\n11 3 5 19",
        "Age,0,1,2,All ages\n0,NA,[c],4,10\n1,(D),..,1,9\nAll ages,11,3,5,19",
        "Region,A,B,C,Total\nN,x,x,4,10\n,,,,\nAll others,x,x,1,9\nTotal,11,3,5,19\n,,,,\nSource: census,,,,\n* 5 or fewer",
        "| | A | B | C | Total |\n|-|-|-|-|-|\n| N | : | : | 4 | **10** |\n| S | : | : | 1 | **9** |\n| **Total** | **11** | 3 | 5 | 19 |",
        "Kind,A,B,C,Total\nLump sum,x,x,4,10\n#2 ward,x,x,1,9\nTotal,11,3,5,19",
        "Result,2012,2018,2020,\nWard #1,x,x,4,10\nWard #2,x,x,1,9\nSuma,11,3,5,19",
        "Answer,Yes,N/A,X,Overall\na,x,x,4,10\nb,x,x,1,9\nOverall,11,3,5,19",
        "Age,0-4,5-9,10+,\n18-24,x,x,4,10\n65+,x,x,1,9\nSuma,11,3,5,19",
        "code,A,B,C,Total\n1,x,x,4,10\n2,x,x,1,9\n,11,3,5,19",
        "Region\tA\tB\tC\tRow total\nNorth East\tx\tx\t4\t10\nSouth\tx\tx\t1\t9\nTotal\t11\t3\t5\t19",
        ",A,B,,C,Total,\nN,x,x,,4,10,\nS,x,x,,1,9,\nTotal,11,3,,5,19,",
        "? ? 4 10\n? ? 1 9\n\n11 3 5 19",
        ",,4.0,10.0\n,,1.0,9.0\n11.0,3.0,5.0,19.0",
    ] {
        let table = text.parse::<Table>().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(table.cells(), plain.cells(), "{text}");
    }
}

#[test]
fn the_corner_may_be_blank_or_missing() {
    for text in [",,3\n,,4\n2,5,", "? ? 3\n? ? 4\n2 5 ?", "? ? 3\n? ? 4\n2 5", ",,3\n,,4\n2,5"] {
        let table: Table = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(table.system().names(), ["r1c1", "r1c2", "r2c1", "r2c2"]);
        assert_eq!(table.system().count(&Budget::default()), Ok(3.into()));
        assert_eq!(table.filled(&[0, 3, 2, 2]).unwrap().to_string(), "0 3 3\n2 2 4\n2 5 7");
        assert_eq!(notes(text), [""; 0]);
    }
}

#[test]
fn totals_that_are_blank_or_wrong_get_a_note() {
    assert_eq!(
        notes("? ? 3\n? ? 4\n2 6 ?"),
        ["line 3: the rows' totals add up to 7, but the columns' to 8"]
    );
    assert_eq!(
        notes("2019 ? 3\n? ? 4\n? 5 7")[1],
        "line 1: row 1 has 2019 already, above its total of 3"
    );
    assert_eq!(notes("?,?,\"1,003\"\n?,?,4\n2,\"1,005\",1007"), [""; 0]);
    assert_eq!(notes("1 1 3\n? ? 4\n2 5 7"), ["line 1: row 1 adds up to 2, not 3"]);
    assert_eq!(notes("? ? ?\n? ? 4\n2 5 7"), ["line 1: read the total in r1c3 as an unknown"]);
}

#[test]
fn a_dash_of_any_length_is_what_the_caller_says() {
    for dash in ["-", "--", "–", "—", "―"] {
        let text = format!("{dash},x,10\nx,x,7\n5,12,17");
        assert_eq!(text.parse::<Table>().unwrap_err().doubt(), Some(Doubt::Dash));
        for (meaning, cell) in [(Dash::Zero, Some(0)), (Dash::Unknown, None)] {
            let (table, _) =
                GridReader::default().with_dash(meaning).read_table(text.as_bytes()).unwrap();
            assert_eq!(table.cells().rows().next().unwrap()[0], cell);
        }
    }
}

#[test]
fn numbers_that_could_be_labels_are_refused_until_the_caller_says() {
    let plain: Table = "x x 9\nx x 7\n6 10 16".parse().unwrap();
    let named = GridReader::default().with_row_names(true);
    for (text, doubt, reader) in [
        ("code,A,B,Total\n20,x,x,9\n30,x,x,7\n,6,10,16", Doubt::RowNames, named),
        ("code,men,women,Total\n7,x,x,9\n3,x,x,7\n99,6,10,16", Doubt::RowNames, named),
        ("Day,Men,Women,Total\n1,x,x,9\n2,x,x,7\n3,6,10,16", Doubt::RowNames, named),
        ("Year Men Women Both\n2019 x x 9\n2020 x x 7\n2021 6 10 16", Doubt::RowNames, named),
        ("20,x,x,9\n30,x,x,7\n,6,10,16", Doubt::RowNames, named),
        ("yes\tno\tboth\n4\tx\tx\t9\n2\tx\tx\t7\n\t6\t10\t16", Doubt::RowNames, named),
        (",1,2,\n1,x,x,9\n2,x,x,7\n,6,10,16", Doubt::Headings, named.with_header(true)),
        ("0,1,2\nx,x,9\nx,x,7\n6,10,16", Doubt::Header, GridReader::default().with_header(true)),
    ] {
        assert_eq!(text.parse::<Table>().unwrap_err().doubt(), Some(doubt), "{text}");
        assert_eq!(reader.read_table(text.as_bytes()).unwrap().0.cells(), plain.cells(), "{text}");
    }
    let printed = "kind  A   B  All\narea\n0     x   x    9\n1     x   x    7\nAll   6  10   16";
    assert_eq!(printed.parse::<Table>().unwrap().cells(), plain.cells());
    let adds_up = "men,women,Total\n3,x,9\n4,x,7\n7,9,16".parse::<Table>().unwrap();
    assert_eq!(adds_up.cells().width(), 3);
}

#[test]
fn bad_tables_are_refused_with_their_place() {
    for (text, line, words) in [
        ("3", 1, "one cell and its total"),
        ("? ? 3\n? 4\n2 5 7", 2, "expected 3 cells"),
        ("? ? 3\n? 1O 4\n2 5 7", 2, "found `1O`"),
        ("R,M,Total,F\nN,x,x,4\nS,x,x,8\nTotal,x,x,12", 2, "must come first or last"),
        ("R,M,F,Total\nAll,x,x,30\nN,x,x,x\nS,x,x,50", 2, "has 50 already, above its total of 30"),
        ("R,M,F,Total\nN,x,x,3\nUrban,,,\nS,x,x,4\nTotal,2,5,7", 3, "only a name"),
        ("R,M,F,Total\n,(t),(t),(t)\nN,x,x,3\nS,x,x,4\nTotal,2,5,7", 2, "if it holds units"),
        ("a,b,p,q,All\nN,1,x,x,6\nN,2,x,x,6\nAll,,5,7,12", 2, "could hold more labels"),
        ("R,Code,A,B,Total\nN,1,x,5,19\nS,2,x,x,17\nTotal,,16,x,36", 2, "could hold more labels"),
        (
            "    A  B  ...  Z  All\nN   x  1  ...  x  9\nAll 4  2  ...  3  20",
            1,
            "leaves columns out",
        ),
        ("R,M,F,Total\nN; E,x,x,3\nS,x,x,4\nTotal,2,5,7", 2, "expected a whole number"),
        ("R,M,F,Total\nN,#,x,3\nS,x,x,4\nTotal,2,5,7", 2, "starts no comment"),
        (",Base,North,South\nBase,62,19,43\nA,25,*,*\nB,37,*,*", 2, "the totals come first"),
        ("R,M,F,Total\nN,x,x,5\nS,x,x,5\nTotal,5,10,", 4, "the figures are rounded"),
        ("R,M,F,Total\n# N,x,x,3\nS,x,x,4\nTotal,x,x,x", 2, "starts no comment"),
        ("x x 3\n1 2 3\n\nx x 4\n2 2 4", 4, "a second table"),
        ("?;?;3\n?;?;1,204\n2;5;7", 2, "without a fraction or separators"),
        ("? 3\n2000000000000000000 7", 2, "at most 10^18"),
        ("", 1, "empty"),
    ] {
        let error = text.parse::<Table>().unwrap_err();
        assert!(error.line() == line && error.message().contains(words), "{text}: {error}");
    }
    let huge =
        Grid::from_rows([[Some(i64::MAX), Some(i64::MAX), None, Some(0)], [None; 4]]).unwrap();
    assert!(matches!(Table::new(huge), Err(TableError::TooLarge(_))));
}

#[test]
fn suppressed_cells_get_their_exact_ranges() {
    // r1c2 is disclosed, though each of its lines hides several cells.
    let text = "? ? ? 70 1000\n? 50 ? 30 900\n10 ? 20 ? 800\n-5 ? 40 ? 700\n805 650 720 1225 3400";
    let table: Table = text.parse().unwrap();
    let Ok(Analysis::Finite { ranges, .. }) = table.system().analyze(&Budget::default()) else {
        panic!()
    };
    assert_eq!(ranges[..3], [0..=640, 290..=290, 0..=640]);
}

#[test]
fn answers_are_checked_with_their_totals_or_without() {
    let (table, budget) = (PLAIN.parse::<Table>().unwrap(), Budget::default());
    let check = |answer: &str| {
        let (cells, _) = table.read_answer(answer.as_bytes()).unwrap();
        report::check(&table, cells.as_ref(), &budget).unwrap()
    };
    for solution in report::list(&table, &budget).unwrap() {
        for answer in [solution.to_string(), serde_json::to_string(&solution).unwrap()] {
            assert_eq!(check(&answer).outcome(), Outcome::Answered, "{answer}");
        }
    }
    for (answer, fault) in [
        ("3 2 5\n8 1 0", "r1c3 is given as 4, not 5"),
        ("7 -1 4\n4 4 1", "r1c2 is -1, but an unknown is at least 0"),
        ("3 3 4 10\n7 1 1 9\n11 3 5 19", "column 1 adds up to 10, not 11"),
        ("3 3\n8 0", "expected 2 by 3 cells, or 3 by 4 with the totals, found 2 by 2"),
        ("no solution", "but the puzzle has one"),
    ] {
        assert!(check(answer).to_string().contains(fault), "{}", check(answer));
    }
}
