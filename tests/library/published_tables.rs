//! Tables as they are published: bounds, percentages, one way, totals first, subtotals and rounding.

use sumgrid::report::{self, Outcome, Puzzle as _, Report};
use sumgrid::sums::{Analysis, System, Table};
use sumgrid::text::{Doubt, GridReader};
use sumgrid::{Budget, Count};

use crate::boards::Dice;
use crate::sums::parse;

fn read(text: &str, rounding: u32) -> Table {
    let read = GridReader::default().with_rounding(rounding).read_table(text.as_bytes());
    read.unwrap_or_else(|error| panic!("{text}\n{error}")).0
}

fn audit(text: &str, rounding: u32) -> String {
    report::analyze(&read(text, rounding), &Budget::default()).unwrap().to_string()
}

/// The name of each line, and the inner lines that it takes in.
fn axis(dice: &mut Dice, stem: &str, groups: &[usize]) -> Vec<(String, Vec<usize>)> {
    let (mut lines, mut next, subtotals_lead) = (Vec::new(), 0, dice.below(2) == 0);
    for &size in groups {
        let start = lines.len();
        lines.extend((next..next + size).map(|it| (format!("{stem}{it}"), vec![it])));
        if groups.len() > 1 {
            let name = [format!("Total_{stem}{next}"), "Subtotal".into()];
            let subtotal = (name[groups[0] % 2].clone(), (next..next + size).collect());
            lines.insert(if subtotals_lead { start } else { lines.len() }, subtotal);
        }
        next += size;
    }
    if next > 1 {
        lines.insert([0, lines.len()][dice.below(2)], ("Total".into(), (0..next).collect()));
    }
    lines
}

struct Published {
    text: String,
    /// The same as constraints on the inner cells, which come first and in order.
    constraints: String,
    /// Those that are hidden.
    hidden: Vec<String>,
}

/// `hiding` is the percentage of inner cells to hide.
fn publish(
    dice: &mut Dice,
    groups: [&[usize]; 2],
    top: i64,
    hiding: usize,
    rounding: i64,
) -> Published {
    let (rows, columns) = (axis(dice, "Area", groups[0]), axis(dice, "Crop", groups[1]));
    let [height, width] = groups.map(|it| it.iter().sum::<usize>());
    let values = Vec::from_iter((0..height * width).map(|_| dice.between(0, top)));
    let key = |at: usize| format!("r{}c{}", at / width + 1, at % width + 1);
    let mut constraints =
        String::from_iter((0..values.len()).map(|at| format!("{} >= 0\n", key(at))));
    let (separator, mut hidden) = ([",", ";", "\t", "  ", " | "][dice.below(5)], Vec::new());
    let mut text = String::from_iter(columns.iter().map(|it| format!("{separator}{}", it.0)));
    text.insert_str(0, "Zone");
    for (name, own_rows) in &rows {
        text += &format!("\n{name}");
        for (heading, own_columns) in &columns {
            let cells = own_rows
                .iter()
                .flat_map(|row| own_columns.iter().map(move |col| row * width + col));
            let (value, sum) = (
                cells.clone().map(|at| values[at]).sum::<i64>(),
                Vec::from_iter(cells.map(key)).join(" + "),
            );
            let is_hidden =
                name.starts_with("Area") && heading.starts_with("Crop") && dice.below(100) < hiding;
            let (near, figure) =
                (value + dice.between(1, 3), (value + rounding / 2) / rounding * rounding);
            let (shown, rule) = match if is_hidden { dice.below(7) } else { 7 } {
                0 => (format!("<{near}"), format!("{sum} < {near}")),
                1 => (format!("≤ {near}"), format!("{sum} <= {near}")),
                2 if value > 1 => (format!(">{}", value - 2), format!("{sum} > {value} - 2")),
                3 => (format!("{}–{near}", value / 2), format!("{} <= {sum} <= {near}", value / 2)),
                2 | 4..7 => ("x".into(), String::new()),
                _ => (
                    figure.to_string(),
                    format!("{0} - {1} <= {sum} <= {0} + {1}", figure, rounding / 2),
                ),
            };
            hidden.extend(is_hidden.then_some(sum));
            text += &format!("{separator}{shown}{}", ["", "", " (12%)", " (7.5 %)"][dice.below(4)]);
            constraints += &format!("{rule}\n");
        }
    }
    Published { text, constraints, hidden }
}

/// By the search for a best solution, which shares nothing with an audit.
fn ranges(system: &System, names: &[String]) -> serde_json::Value {
    let range = |name: &String| {
        let ends =
            system.range(&system.expression(name).unwrap(), &Budget::default()).unwrap().unwrap();
        (
            name.clone(),
            serde_json::json!(ends.map(|it| it.unwrap().to_string().parse::<i64>().unwrap())),
        )
    };
    names.iter().map(range).collect::<serde_json::Map<_, _>>().into()
}

#[test]
fn each_form_means_its_constraints_written_out() {
    let (mut dice, budget) = (Dice::new(1), Budget::default());
    let shapes: [&[usize]; 6] = [&[1], &[2], &[3], &[2, 2], &[1, 2], &[2, 1, 2]];
    for round in 0..400 {
        let groups = [shapes[dice.below(6)], shapes[dice.below(5)]];
        let cells: usize = groups.iter().map(|it| it.iter().sum::<usize>()).product();
        if cells == 1 {
            continue;
        }
        let rounding = [1, 1, 3, 5, 10][round % 5];
        let Published { text, mut constraints, hidden } =
            publish(&mut dice, groups, 9, 50, rounding);
        let mut table = read(&text, rounding as u32);
        if round % 3 == 0 {
            table = table.with_max(9);
            hidden.iter().for_each(|name| constraints += &format!("{name} <= 9\n"));
        }
        let system = parse(&constraints);
        let found = serde_json::to_value(report::analyze(&table, &budget).unwrap()).unwrap();
        assert_eq!(found["ranges"], ranges(&system, &hidden), "{text}");
        assert_eq!(
            found["verdict"],
            system.analyze(&budget).unwrap().verdict().to_string(),
            "{text}"
        );
        if rounding == 1 || cells <= 4 {
            assert_eq!(table.system().count(&budget), system.count(&budget), "{text}");
        }
        let solution = report::solve(&table, &budget).unwrap();
        let json = serde_json::to_value(&solution).unwrap();
        let inner: Vec<Vec<i128>> = serde_json::from_value(json["solution"].clone()).unwrap();
        assert_eq!(system.check(&inner.concat()), [], "{text}");
        for answer in [solution.to_string(), json.to_string()] {
            let cells = table.read_answer(answer.as_bytes()).unwrap().0;
            let checked = report::check(&table, cells.as_ref(), &budget).unwrap();
            assert_eq!(checked.outcome(), Outcome::Answered, "{text}\n{answer}\n{checked}");
        }
    }
}

#[test]
fn large_rounded_tables_take_few_steps() {
    for (columns, steps) in [(&[12][..], 100_000), (&[4; 3], 1_000_000)] {
        let published = publish(&mut Dice::new(2), [&[10; 10], columns], 60, 20, 5);
        let report =
            report::analyze(&read(&published.text, 5), &Budget::default().with_max_steps(steps))
                .map(|it| serde_json::to_value(it).unwrap());
        assert_eq!(
            report.unwrap()["ranges"].as_object().map(|it| it.len()),
            Some(published.hidden.len())
        );
    }
}

#[test]
fn one_way_tables_need_no_names() {
    for text in [
        "x 177 x 180",
        "x\n177\nx\n180",
        "Young,Adult,Old,Total\nx,177,x,180",
        "Age\tN\tTotal\nYoung\tx\tx\nAdult\t1 177 (41·7%)\t1\u{202f}177\nOld\tx\tx\nTotal\t1 180\t1 180",
        "Age,Men,Total\nTotal,180,180\nYoung,x,x\nAdult,177,177\nOld,x,x\n\nSource: census, 2024",
        "Adult,177\nYoung,x\nOld,x\nTotal,180",
        "Total 180\nYoung x\nAdult 177 (98%)\nOld x",
        "Age,2020\n0-17,x\n18-64,177\n65+,x\nAll ages,180\nSource: census",
        "| Age | n (%) |\n|---|---|\n| **Total** | **180 (100)** |\n| Young | x |\n| Adult | 177 (98) |\n| Old | x |\n\nSource: census",
    ] {
        let reader = GridReader::default().with_header(text.contains("2020").then_some(true));
        let (table, _) =
            reader.read_table(text.as_bytes()).unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_eq!(table.system().count(&Budget::default()), Ok(4.into()), "{text}");
    }
}

#[test]
fn subtotals_nest_and_need_no_grand_total() {
    for (names, figures, hidden) in [
        (
            "a,b,Subtotal,c,Subtotal,North total,d,e,Subtotal,South total,Total",
            "1,2,3,4,4,7,x,x,x,x,12",
            5,
        ),
        ("a,b,Total North,c,d,Total South", "1,2,3,x,x,2", 2),
        ("a,b,Subtotal,c,d,Total", "1,2,3,x,x,10", 7),
        ("a,b,Subtotal,c,d,All ages", "1,2,3,x,x,10", 7),
        ("Total,a,b,Total,c,d,Total", "9,1,2,3,x,x,x", 6),
        ("Overall,a,b,c", "9,1,x,x", 8),
        ("All others,a,b,All ages", "2,x,x,9", 7),
    ] {
        let rows = String::from_iter(
            names.split(',').zip(figures.split(',')).map(|(a, b)| format!("{a},{b}\n")),
        );
        for text in [format!("Zone,Farms\n{rows}"), format!("Zone,{names}\nFarms,{figures}")] {
            assert_eq!(
                read(&text, 1).system().count(&Budget::default()),
                Ok(Count::from(hidden + 1)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_note_says_what_each_subtotal_takes_in() {
    let text = "Zone,N\na,x\nb,x\nAB total,5\nc,x\nC total,2\nNorth total,7\nTotal,7";
    let (_, notes) = GridReader::default().read_table(text.as_bytes()).unwrap();
    assert_eq!(
        notes[1].to_string(),
        "line 7: read the subtotals `North total` of `AB total` to `C total`, `AB total` of `a` to `b`, \
         `C total` of `c`"
    );
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for (text, rounding, line, words) in [
        (
            "Zone,N\na,x\nb,x\nTotal North,x\nc,x\nTotal South,9",
            1,
            6,
            "could be `Total South` or none",
        ),
        ("Zone,N\nAll ages,x\na,x\nb,9", 1, 2, "could be `All ages` or `b`"),
        ("Zone,N\na,x\nb,x\nTotal,9\nc,x", 1, 4, "must come first or last"),
        (
            "Zone,N\na,1\nb,1\nSubtotal,3\nc,x\nTotal,9",
            1,
            4,
            "the column N for the row Subtotal adds up to 2",
        ),
        ("Zone,A,B,Total\nn,x,x,3\nSubtotal,x,x,3\nTotal,1O,2,3", 1, 4, "found `1O`"),
        ("Age,A,B,Total\n18-24,x,x,4\n25-64,x,x,5\n,3,6,9", 1, 2, "could name the rows"),
        ("Age,2020\na,x\nb,x\nTotal,2030", 1, 1, "could be a header"),
        ("<5,5-9,>9\nx,x,4\nx,x,20", 1, 1, "could be a header"),
        (
            "Zone,A,B,Total\nn,<5,<5,10\ns,x,x,5\nTotal,5,10,15",
            1,
            2,
            "adds up to between 0 and 8, not 10",
        ),
        ("Zone,A,B,Total\nn,x,x,10\ns,x,x,7\nTotal,5,10,15", 5, 3, "a multiple of 5"),
        ("Zone,N,Share\nn,x,x\ns,177,98%\nTotal,180,100%", 1, 3, "percentage in brackets"),
        (
            "Op,N\nPartial hip,x\nTotal hip,12\nKnee,x\nTotal,40",
            1,
            5,
            "`Total hip` could total the rows before",
        ),
        ("Area N\nNorth East 7\nSouth x\nWest 8\nTotal 20", 1, 2, "if a name has several words"),
        (
            "Area,Cases\nNorth,x\nSouth,4\nWest,12",
            1,
            4,
            "the last row, `West`, could hold totals or cells",
        ),
        (
            "Area,Persons,Men,Women\nNorth,20,x,x\nSouth,30,x,x\nTotal,50,28,x",
            1,
            2,
            "the last column, `Women`",
        ),
        ("Area,M,F,Total\nA,x,x,10\nB,x,x,12\nNorth total,9,13,22\nC,c,c,5", 1, 5, "found `c`"),
        ("Sex,% (n)\nMen,60 (30)\nWomen,x\nTotal,100 (50)", 1, 2, "before a bracket is no count"),
        ("x 10 (5) 5\nx x 5\n3 7 10", 1, 1, "found `(5)`"),
        ("x,4-1,5\nx,x,5\n3,7,10", 1, 1, "found `4-1`"),
        ("x,<0,5\nx,x,5\n3,7,10", 1, 1, "found `<0`"),
    ] {
        let error = GridReader::default()
            .with_rounding(rounding)
            .read_table(text.as_bytes())
            .expect_err(text);
        assert!(error.line() == line && error.message().contains(words), "{text}: {error}");
    }
    let doubt = "Zone,N\nAll ages,x\na,x\nb,9".parse::<Table>().unwrap_err().doubt();
    assert_eq!(doubt, Some(Doubt::Layout));
}

#[test]
fn a_withheld_grand_total_is_audited() {
    let last = |corner| format!("Zone,A,B,Total\nNorth,x,x,5\nSouth,x,x,7\nTotal,5,7,{corner}");
    let first = |corner| format!("Zone,Total,A,B\nTotal,{corner},5,7\nNorth,5,x,x\nSouth,7,x,x");
    let disclosure = "1 of the 5 hidden cells is disclosed:\nr3c3 (Total, Total) = 12";
    for corner in ["x", "(D)", "[c]", "..", "*", ":", "NA"] {
        for text in [last(corner), first(corner)] {
            assert!(audit(&text, 1).ends_with(disclosure), "{text}");
            let count = |table: Table| table.system().count(&Budget::default());
            assert_eq!(count(read(&text, 1)), Ok(6.into()));
            assert_eq!(count(read(&text, 1).with_max(5)), Ok(4.into()));
        }
    }
    for corner in ["", "?"] {
        assert!(audit(&last(corner), 1).ends_with("no hidden cell is disclosed"));
    }
    let rounded = "Zone,A,B,Total\nNorth,10,10,20\nSouth,10,10,20\nTotal,20,20,x";
    assert!(audit(rounded, 5).contains("36 <= r3c3 (Total, Total) <= 44"));

    // The mark neither excuses totals that differ, nor casts doubt on those without a name.
    let unequal = last("x").replace("5,7,x", "5,8,x").parse::<Table>().unwrap_err().to_string();
    assert!(unequal.contains("the rows' totals add up to 12, but the columns' to 13"), "{unequal}");
    let unnamed = "Zone,A,B,Either\nNorth,x,x,5\nSouth,x,x,7\nBoth,5,7,x";
    assert!(audit(unnamed, 1).ends_with("r3c3 (Both, Either) = 12"));
}

#[test]
fn an_audit_speaks_in_the_tables_names() {
    let text = "Zone,Total,Wheat,Oats,Rye\nTotal,20,5,12,3\nNorth,12,x,x,x\nSouth,8,x,x,1";
    assert_eq!(
        audit(text, 1),
        "several\n0 <= r1c1 (North, Wheat) <= 5\n5 <= r1c2 (North, Oats) <= 10\nr1c3 (North, Rye) = 2\n\
         0 <= r2c1 (South, Wheat) <= 5\n2 <= r2c2 (South, Oats) <= 7\n\n\
         1 of the 5 hidden cells is disclosed:\nr1c3 (North, Rye) = 2"
    );
    assert_eq!(audit("x 2 5", 1), "unique\nr1c1 = 3\n\nevery hidden cell is disclosed");
    assert_eq!(audit("x 5 10", 5), "several\n1 <= r1c1 <= 9\n\nno hidden cell is disclosed");
    assert_eq!(audit("5 5 10", 5), "several\n\nno cell is hidden");
    for (text, label) in [
        (
            "        Week 1   Week 2  Total\nNorth  x  x  9\nSouth  x  x  7\nTotal  6 10 16",
            "r1c2 (North, Week 2)",
        ),
        ("A B Total\nNorth x x 9\nSouth x x 7\nTotal 6 10 16", "r1c2 (North, B)"),
        (
            ",,A,,B,Total\n,\"N, \"\"old\"\"\",x,,x,9\n,S,x,,x,7\n,Total,6,,10,16",
            "r1c2 (N, \"old\", B)",
        ),
        ("Zone,A,B\nN\u{1b}[m,x,x,9\nSouth,x,x,7\nTotal,6,10,16", "r1c2 (N\\u{1b}[m) "),
    ] {
        assert!(audit(text, 1).contains(label), "{}", audit(text, 1));
    }
    let (table, budget) = (read(text, 1), Budget::default());
    let chart = report::marginals(&table, Some(&["r1c3".into()]), &budget).unwrap();
    assert_eq!(chart.to_string(), "6 solutions\n\nr1c3 (North, Rye) = 2");
    let cells = table.read_answer("1 9 2\n4 4 1".as_bytes()).unwrap().0;
    let faults = report::check(&table, cells.as_ref(), &budget).unwrap().to_string();
    assert_eq!(
        faults,
        "wrong\n  the row South adds up to 9, not 8\n  the column Oats adds up to 13, not 12"
    );
}

#[test]
fn a_conflict_names_rows_and_columns() {
    let text = "Zone,Wheat,Oats,Rye,Total\nNorth,x,0,0,30\nSouth,x,x,x,30\nTotal,10,25,25,60";
    assert_eq!(
        audit(text, 1),
        "none\nno integers meet all of these constraints:\n  \
         line 3: the row South: r2c1 + r2c2 + r2c3 = 30\n  line 3: 0 <= r2c1 (South, Wheat)\n  \
         line 4: the column Oats: r2c2 = 25\n  line 4: the column Rye: r2c3 = 25"
    );
    let rounded = audit(text, 5);
    assert!(rounded.contains("line 2: the row North adds up to its total\n"), "{rounded}");
    assert!(rounded.ends_with("\n  each figure is within 2 of its value"), "{rounded}");
    assert!(matches!(
        read(text, 5).system().analyze(&Budget::default()),
        Ok(Analysis::None { .. })
    ));
}
