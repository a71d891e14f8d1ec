//! Constraints as people write them.

use proptest::prelude::*;
use sumgrid::Budget;
use sumgrid::difference::System;
use sumgrid::report::Puzzle as _;
use sumgrid::text::{ConstraintReader, Form, ReadError, read_constant};

use crate::boards::Dice;
use crate::difference::count;
use crate::seeded;

/// The count, and all notes as one text.
pub fn counted(reader: &ConstraintReader, text: &str) -> Result<(String, String), ReadError> {
    let (system, notes) = reader.read_difference(text.as_bytes())?;
    Ok((count(&system), notes.iter().map(|note| format!("{note}\n")).collect()))
}

/// Each case has a count, and a part of its notes or none.
pub fn assert_counts(reader: &ConstraintReader, cases: &[(&str, &str, &str)]) {
    for &(text, expected, note) in cases {
        let (count, notes) =
            counted(reader, text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(count, expected, "{text}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text}\n{notes}");
    }
}

fn pick<'a>(dice: &mut Dice, choices: &[&'a str]) -> &'a str {
    choices[dice.below(choices.len())]
}

/// `x - y <= w` in one of its spellings, where `k` stands for 2.
fn spell(x: &str, y: &str, w: i64, dice: &mut Dice) -> String {
    let (le, ge) = (pick(dice, &["<=", "≤", r"\le", r"&\leq"]), pick(dice, &[">=", "≥", r"\geq"]));
    let scale = dice.between(2, 5);
    match dice.below(9) {
        0 => format!("{x} {le} {y} + {w}"),
        1 => format!("{y} {ge} {x} - ({w})"),
        2 => format!("{x}-{y}<{}", w + 1),
        3 => format!("{scale}{x} - {scale}*{y} {le} {}", scale * w + dice.between(0, scale - 1)),
        4 => format!("{scale}({y} - {x}) > {scale} * {}", -w - 1),
        5 => format!("-inf < {x} - {y} {le} {w} < ∞"),
        6 => format!("{x} + k {le} {y} + {}", w + 2),
        7 => format!("{x} + 1_000 {le} {y} + 1e3 + 2^3 + {}", w - 8),
        _ => format!("k*{x} {le} k*({y} + {w})"),
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_dressed_system_has_the_same_solutions(seed: u64) {
        let mut dice = Dice::new(seed);
        let form = pick(&mut dice, &["x@", "h(@)", "t_{@}", "p[@, 0]"]);
        let names = ["1", "2", "3"].map(|index| form.replace('@', index));
        let is_let = dice.below(2) == 0;
        let mut parts = vec![format!("-1 <= {} <= 3", names.join(", ")), if is_let { "k > 0" } else { "k = 2" }.into()];
        let mut points: Vec<_> = (0..125).map(|point| [point % 5 - 1, point / 5 % 5 - 1, point / 25 - 1]).collect();
        for _ in 0..dice.below(5) {
            let (x, w) = (dice.below(3), dice.between(-2, 3));
            let y = (x + 1 + dice.below(2)) % 3;
            let is_distance = dice.below(4) == 0;
            points.retain(|point: &[i64; 3]| point[x] - point[y] <= w && (!is_distance || point[y] - point[x] <= w));
            parts.push(match is_distance {
                true => pick(&mut dice, &["|@| <= ", "abs(@) - 1 < "]).replace('@', &format!("{} - {}", names[x], names[y])) + &w.to_string(),
                false => spell(&names[x], &names[y], w, &mut dice),
            });
        }
        let joints = ["\n", "; ", " and ", " && ", ",\n", " and\n", ".\n", " \\\\\n", "$, $"];
        let text: String = parts.iter().map(|part| format!("{part}{}", pick(&mut dice, &joints))).collect();
        let reader = ConstraintReader::default();
        let reader = if is_let { reader.with_constant("k", 2) } else { reader };
        let (system, _) = reader.read_difference(text.as_bytes()).map_err(|error| TestCaseError::fail(format!("{text}\n{error}")))?;
        let mut found = Vec::new();
        for solution in system.list(&Budget::default())? {
            let solution = solution?;
            found.push([0, 1, 2].map(|index| solution[index] as i64));
        }
        found.sort_unstable();
        points.sort_unstable();
        prop_assert_eq!(found, points, "\n{}", text);
        prop_assert_eq!(count(&system.to_string().parse()?), count(&system));
    }

    #[test]
    fn any_words_give_an_error_or_a_system_that_reads_back(text in r"(x|y|inf|∞|and|abs|2|1e3|\\le|[-+*^|(){}\[\]:,;.&$<=\n ]| <= ){0,14}") {
        if let Ok(system) = text.parse::<System>() && !system.names().is_empty() {
            prop_assert_eq!(count(&system.to_string().parse()?), count(&system));
        }
    }
}

#[test]
fn several_on_a_line() {
    assert_counts(
        &ConstraintReader::default(),
        &[
            ("0<=i<=10,0<=j<=i", "66", ""),
            ("0 <= x, x <= 5,", "6", ""),
            ("0 <= x, y <= x + 1, y >= 0, x <= 1", "5", ""),
            ("x, y >= 0; 1 >= x, y", "4", ""),
            (
                "0 <= p,q <= 20\np < q",
                "210",
                "line 1: read `0 <= p,q <= 20` as bounds on each name",
            ),
            ("3 > a, b, c >= 1", "8", ""),
            ("a = 0; a <= b, c <= 2; b <= 1; c >= 0", "6", "each name"),
            ("0 <= a <= 1\na <= b, c <= 2\nb <= 1, c >= 0", "9", "as two constraints"),
            ("0 <= a < b, c <= 3; b <= 1; c >= 3", "1", "as two constraints"),
            ("x = 0; 0 <= y - x, z - y <= 1; y <= 0 <= z", "2", "as two constraints"),
            ("-inf < x, y <= 1; x, y >= 0", "4", "each name"),
            ("0 <= x \\\\[2pt] x <= 3", "4", ""),
            ("0 <= x AND\nx <= 5, and x > 1\nand -4 <= -x.", "3", ""),
            ("x >= 1 & x <= 1 & 2 >= x", "1", ""),
            ("\"x >= 0\",\"x <= 5\"", "6", ""),
            ("and - 1 <= abs <= 2 <= and", "3", ""),
            ("- x <= 0\nx <= 5", "6", ""),
        ],
    );
}

#[test]
fn numbers_names_and_distances() {
    assert_counts(
        &ConstraintReader::default(),
        &[
            ("1 <= x <= 2*10^9", "2000000000", ""),
            ("1 <= x <= 2.5e3 + 1E+02 + 7.0", "2607", ""),
            ("-2^2 <= x < 10**2 - 10^{1}", "94", ""),
            ("0 <= 3x <= 10", "4", ""),
            ("2x - 2y = 1, y = 0", "0", ""),
            ("x_{1} >= 0, x_1 <= 4, 0 <= x_{1, 2} <= h(a) = 1", "10", ""),
            ("a = 0, 0 <= |a - b| <= 2, 2|b - c| < 3", "15", ""),
            (
                r"\begin{array}{rcl} \left|x\right| &\le& 2 \cdot 3 \quad \text{and} \quad x \gt 0 \end{array}",
                "6",
                "",
            ),
            ("0 <= y <= x + n\n0 <= x <= 5\nn = m + 1, m = 4\nm = 4, n = m + 1", "51", ""),
            ("n = 3\n0 <= x <= 2^n + n*n", "18", ""),
        ],
    );
    let system: System = "x_{1} <= h(1, 2)".parse().unwrap();
    assert_eq!(system.names(), ["x_{1}", "h(1,2)"]);
    assert_eq!(
        system.read_answer("x_1 = -1, h(1,2) = 3".as_bytes()).map(|(answer, _)| answer),
        Ok(Some(vec![-1, 3]))
    );
}

#[test]
fn inf_is_no_bound_and_never_a_name() {
    assert_counts(
        &ConstraintReader::default(),
        &[
            ("0 <= x <= inf\nx <= 5", "6", ""),
            ("-Infinity < x - y < +inf, 0 <= x <= 1, y = x, x <= y + INF", "2", ""),
            ("-∞ < x <= 3", "infinite", ""),
        ],
    );
    for text in [
        "0 <= inf <= sup <= 5",
        "0 <= x <= inf\ninf = 2",
        "x = 1; inf >= 0",
        "x = 1; 0 <= Infinity",
        "{ [inf] }",
    ] {
        assert!(
            text.parse::<System>().unwrap_err().message().to_lowercase().contains("inf"),
            "{text}"
        );
    }
    let system: System = "a <= inf\n0 <= b <= a".parse().unwrap();
    assert_eq!(system.to_string(), "0 <= b\nb <= a");
    assert_eq!(
        system.read_answer("b = 1\na = 2".as_bytes()).map(|(answer, _)| answer),
        Ok(Some(vec![2, 1]))
    );
}

#[test]
fn isl_sets_and_constants() {
    assert_counts(
        &ConstraintReader::default(),
        &[
            ("{ [i, j] : 0 <= i <= 10 and i <= j < 20 }", "165", ""),
            ("{\n  S[i, j] :\n  0 <= i <= 1\n  and j = i\n};", "2", ""),
            ("{ [i, j, k] : 0 <= i < j, k < 3 }", "5", ""),
            ("{ [i, j] : 0 <= i <= 1 }", "infinite", ""),
            ("{ [i, j] : 0 <= i, j and\n i, j <= 1\n}", "4", ""),
        ],
    );
    assert_counts(
        &ConstraintReader::default().with_constant("n", 4),
        &[
            ("[n] -> { [i] : 0 <= i <= 3*n + 1 }", "14", ""),
            ("1 <= i, j <= n < inf", "16", "each name"),
            ("n >= 3", "1", ""),
            ("n = 5\n0 <= x <= n", "0", "`n` is given another value"),
        ],
    );
    let unused = counted(&ConstraintReader::default().with_constant("N", 4), "0 <= x <= n");
    assert!(unused.unwrap_err().message().contains("`N` is to be a constant"));
    assert_eq!(["-5", "1e9", "2^10 - 1"].map(read_constant), [Ok(-5), Ok(1_000_000_000), Ok(1023)]);
    assert!(
        ["", "n", "1 2", "1.5", "10^19", "∞", "1\n2"]
            .iter()
            .all(|text| read_constant(text).is_err())
    );
}

#[test]
fn faults_name_their_line_and_cause() {
    let deep = format!("{}x{} <= 1", "(".repeat(201), ")".repeat(201));
    let cases = [
        ("x + y <= 3", "no difference constraint"),
        ("2x <= y", "no difference constraint"),
        ("|x| + |y| <= 3", "no difference constraint"),
        ("x <= 1,000", "found `1,000`"),
        ("x <= 2,5", "found `5`"),
        ("x <= 7.000", "found `7.000`"),
        ("x <= 1O", "found `1O`"),
        ("x <= 0x1F", "found `0x1F`"),
        ("x <= 1 y <= 3", "the end of one constraint"),
        ("x <= 5 & -y <= 3", "could continue the sum"),
        ("2e1 <= e1", "`e1` is also a name"),
        ("x + 50e+100f <= 9", "`e` could be a name"),
        ("x_1 + x_2 <= x_i", "subscript of `x_i`"),
        ("0 <= x[k] <= x[1]", "subscript of `x[k]`"),
        ("p[1, 2] <= p[i, j]", "subscript of `p[i,j]`"),
        ("t_{n} <= t_{12}", "subscript of `t_{n}`"),
        ("x1 <= xi", "subscript of `xi`"),
        ("x₁ <= xᵢ", "subscript of `xᵢ`"),
        ("x11 + x12 = 3; xij <= 2", "subscript of `xij`"),
        ("y1 + y2 = 9; 0 <= y <= 4", "`y` shares no constraint"),
        ("a >= 0; a[1,1] + a[1,2] = 9", "`a` shares no constraint"),
        ("x1 + x2 = 9; x_1 <= 3", "`x_1` is another spelling"),
        ("x[1] + x[2] = 9; x₂ <= 3", "`x₂` is another spelling"),
        ("p₁₂ <= p3 <= p_{12}", "`p_{12}` is another spelling"),
        ("p(1,20) <= p[1][20]", "`p[1][20]` is another spelling"),
        ("-5 <= x <= 5; x² = 9", "looks like a power"),
        ("x != y", "no difference constraint"),
        ("x < 1 or x > 3", "two cases"),
        ("|x - y| >= 1", "no difference constraint"),
        ("x * y <= 1", "not linear"),
        ("x^2 <= 1", "not linear"),
        ("max(x, y) >= 1", "no difference constraint"),
        ("floor(x) <= 1", "the functions are"),
        ("h(i+1) <= 1", "`i` has no value"),
        ("0 <= sgn(x) <= 1", "`x` is a name of its own"),
        ("x <= 1 // note", "a comment starts with #"),
        ("x, ..., y >= 0", "beside dots"),
        ("x <= y, a, b >= 0", "which of these commas"),
        ("x = ∞", "never names"),
        ("-inf <= x, inf <= 5", "never names"),
        ("x <= 1000000000000000001", "10^18"),
        ("x <= 10^19", "10^18"),
        ("x <= 1e10 * 1e10", "10^18"),
        ("x <= (y", "`)`"),
        ("x <=", "found nothing"),
        ("x - y", "a constraint with"),
        ("my schedule", "found `schedule`"),
        (&deep, "at most 200 deep"),
    ];
    let sets = [
        ("i <= j }", "that the set declares"),
        ("i <= 1; [i] : i > 3 }", "union"),
        ("0 <= i < 9, 0 <= i }", "write `and`"),
        ("i <= 1", "`}`"),
        ("i <= 1 } + 1", "nothing after the set"),
    ];
    let cases = cases.map(|(line, cause)| (format!("x >= 0\n{line}"), cause));
    for (text, cause) in
        cases.into_iter().chain(sets.map(|(line, cause)| (format!("{{ [i] :\n{line}"), cause)))
    {
        let error = text.parse::<System>().expect_err(&text);
        assert!(error.line() == 2 && error.message().contains(cause), "{text}: {error}");
    }
    assert!(format!("{}x{} <= 1", "(".repeat(200), ")".repeat(200)).parse::<System>().is_ok());
    assert_eq!("x + y <= 3".parse::<System>().unwrap_err().likely_form(), Some(Form::Sums));
}

#[test]
fn text_with_two_readings_is_refused() {
    for (text, line, cause) in [
        ("- x <= y", 1, "a bullet or a minus sign"),
        ("# rules\n- 0 <= x <= 5\n- x >= 2", 2, "a bullet or a minus sign"),
        ("[n] -> { [i] : 0 <= i <= n <= 2 }", 1, "the parameter `n` has no value"),
        ("{ [x, y] : x <= 12\n - y <= 10 }", 2, "a line end is a space"),
        ("{ [x, y] : x <= 12,\n y <= 10 }", 2, "a line end is a space"),
    ] {
        let error = text.parse::<System>().expect_err(text);
        assert!(error.line() == line && error.message().contains(cause), "{text}: {error}");
    }
    // Without a numbered name beside it, a subscript is only part of a name.
    let names =
        [("0 <= x_a <= x_b <= y_1 <= 1", "4", ""), ("0 <= t_1 <= t_max <= h1 <= hi <= 1", "5", "")];
    assert_counts(&ConstraintReader::default(), &names);
    let others = [
        ("0 <= x1 <= x <= x2 <= 1", "4", ""),
        ("0 <= x1 <= x_{2} <= x_2 <= x₃ <= 1", "4", ""),
        ("x = 1; 0 <= x1 <= x2 <= 1", "3", ""),
        ("0 <= x[-1] <= x[1] <= x_2 <= _x2 <= x2_ <= x[1,2] <= x12 <= 1", "8", ""),
    ];
    assert_counts(&ConstraintReader::default(), &others);
}
