//! Indices, data, dots, domains and fractions, against the same constraints written out.

use proptest::prelude::*;
use sumgrid::report::Puzzle as _;
use sumgrid::sums::System;
use sumgrid::text::{ConstraintReader, Doubt, read_list};
use sumgrid::{Budget, difference};

use crate::seeded;
use crate::sums::{count, parse};

#[test]
fn notation_means_what_it_does_written_out() {
    for (short, long) in [
        ("x[i] <= i for i in 1..3", "x[1] <= 1; x[2] <= 2; x[3] <= 3"),
        (
            "x_i <= x_{i+1} and h(2i) >= 0, for all i = 1..2",
            "x_1 <= x_2; h(2) >= 0; x_2 <= x_3; h(4) >= 0",
        ),
        (r"p[i][j] \ge 0 \quad \forall i \in \{1, 3\}, j \in i..3/2", "p[1][1] >= 0"),
        ("t_i >= 0 for i in -1..0", "t_{-1} >= 0; t_0 >= 0"),
        ("x[i,j] = 0 for i in 1..2 for j in 1..2 if i = j or i + 1 < j", "x[1,1] = 0; x[2,2] = 0"),
        ("y >= sum(1 for i in 1..9 if i % 2 = 1 and i < 8)", "y >= 4"),
        ("a = [3, 5]\nx[i] <= a[i] + len(a) for i in 1..len(a)", "x[1] <= 5; x[2] <= 7"),
        (
            "w = [[100,200], # first\n  [3/2, 4],\n]\ny <= w[1,2] + w[2][1] + sum(w[2]) + max(w) + len(w[1])",
            "y <= 409",
        ),
        ("a = [4, 9]; x[v] >= a_1 + a2 for v in a", "x[4] >= 13; x[9] >= 13"),
        ("n = 2; x[n] = 7; x[i] >= 0 for i in 1..n", "n = 2; x[2] = 7; x[1] >= 0; x[2] >= 0"),
        (
            "sum(x[i]) = 1 for i in 1..2\nx[i,j] >= 0 for i, j in 1..2",
            "x[1,1], x[1,2], x[2,1], x[2,2] >= 0; x[1,1] + x[1,2] = 1 = x[2,1] + x[2,2]",
        ),
        ("e = [[1, 2], [3, 1]]; x[u] < x[v] for (u, v) in e", "x[1] < x[2]; x[3] < x[1]"),
        ("x[i] in {0..i} for i = 1, 2, ..., 2", "0 <= x[1] <= 1; 0 <= x[2] <= 2"),
        ("n = 1; x[1] >= 0; x[1] < x[2] < ... < x[n]", "n = 1; x[1] >= 0"),
        ("n = 3; sum([y, 2]) <= n + 2n + ... + 4n", "n = 3; y <= 28"),
        ("sum(x) = 4\nx1, x2 >= 0", "x1, x2 >= 0; x1 + x2 = 4"),
        ("x1 + ... + x4 <= y - z_1 - … - z_3", "x1 + x2 + x3 + x4 <= y - z_1 - z_2 - z_3"),
        ("x1 + 2x2 + ... + 4x4 = 1 + 3 + ... + 7", "x1 + 2x2 + 3x3 + 4x4 = 16"),
        ("a = [5, 7, 5]; a[1]*x[1] + ... + a[3]*x[3] <= 0", "5x[1] + 7x[2] + 5x[3] <= 0"),
        (
            "m[1,1] + m[2,2] + ... + m[3,3] = m[1,1] + ... + m[1,3]",
            "m[1,1] + m[2,2] + m[3,3] = m[1,1] + m[1,2] + m[1,3]",
        ),
        (r"0 < x_3 < \cdots < x_1 \le 9", "0 < x_3 < x_2 < x_1 <= 9"),
        ("0 <= x08, ..., x10 <= 1", "0 <= x08, x09, x10 <= 1"),
        ("x₁, …, x₃ >= 0", "x₁, x₂, x₃ >= 0"),
        ("n = 1; x_1 + x_2 + ... + x_n <= 0", "n = 1; x_1 <= 0"),
        (
            "a, b in 1..3, c in 0..inf; d in {2, 1, 3}",
            "1 <= a <= 3; 1 <= b <= 3; 0 <= c; 1 <= d <= 3",
        ),
        ("a in {1, 3, ..., 7}", "a in {1, 3, 5, 7}"),
        ("2.15a + .5b <= 1e-1; x/2 < y/3", "43a + 10b <= 2; 3x < 2y"),
        ("0 <= 2 x + 3 (y - 1) <= 10^-1 * 30; y >= 0", "0 <= 2x + 3y - 3 <= 3; y >= 0"),
        ("max(a, b) <= min(c, 7 % 4)", "a, b <= 3; a, b <= c"),
    ] {
        let sorted = |system: System| {
            let mut lines = Vec::from_iter(
                system
                    .constraints()
                    .map(|it| format!("{:?}", (it.terms, it.relation, it.constant))),
            );
            lines.sort_unstable();
            (system.names().to_vec(), lines, system.to_string().contains('{'))
        };
        assert_eq!(sorted(parse(short)), sorted(parse(long)), "{short}");
    }
    assert_eq!(count("x in 0..9; 5 - x % 3 = 4"), "3");
    assert_eq!(count("x in 0..9; ||x - 4| - |x|| <= 2"), "3");
    assert_eq!(count("x in 0..8; -x % 3 = 1; x >= 8"), "1");
}

#[test]
fn the_new_words_are_names_where_they_were() {
    for text in [
        "0 <= min <= max <= 3",
        "0 <= for <= in <= 3",
        "0 <= if <= sum <= 3",
        "0 <= len(a) <= alldifferent(a,b) <= 3",
        "0 <= t[i] <= t[j] <= 3",
        "n = 3; 0 <= total_n <= x[n] <= n",
    ] {
        assert_eq!(count(text), "10", "{text}");
    }
    assert_eq!(parse("n = 3; x[n] <= 1").names(), ["n", "x[n]"]);
}

#[test]
fn a_reader_gives_sizes_and_lists() {
    let reader = ConstraintReader::default().with_list("r", read_list("[2, 1]").unwrap());
    let read =
        |size, text: &str| reader.clone().with_constant("n", size).read_sums(text.as_bytes());
    let text = "x[i] in 0..r[1] for i in 1..n\nsum(x) <= 2";
    let counts =
        [0, 1, 3].map(|size| read(size, text).unwrap().0.count(&Budget::default()).unwrap());
    assert_eq!(counts, [1, 3, 10].map(Into::into));
    assert!(read(1, "x <= n").unwrap_err().message().contains("`r` is to be a constant"));
    assert!(read(1, "r = [1]; x <= n").unwrap_err().message().contains("given twice"));
    let (system, _) =
        reader.clone().with_question("r[2]*x").read_sums("x <= 1".as_bytes()).unwrap();
    assert_eq!(system.expression("r[2]*x"), system.expression("x"));
    assert!(["", "3", "[1", "[1] 2", "[x]"].iter().all(|text| read_list(text).is_err()));
    assert_eq!(read_list("[[0.5,-1],[2^3,0]]").unwrap().to_string(), "[[1/2, -1], [8, 0]]");

    let parametric = |text: &str| ConstraintReader::default().read_parametric(text.as_bytes(), "n");
    assert!(parametric("0 <= x[i] <= n for i in 1..3").is_ok());
    for text in
        ["0 <= x[i] <= 1 for i in 1..n", "0 <= x[n] <= x[1] <= 2", "a = [1, 2]; 0 <= x <= a[n]"]
    {
        assert!(parametric(text).is_err(), "{text}");
    }
}

#[test]
fn faults_have_their_place_and_cause() {
    for (line, marked, cause) in [
        ("x[i] <= y[j] for i in 1..3", "j", "`j` has no value here"),
        ("x_i <= y_j for i in 1..3", "y_j", "`j` has no value here"),
        ("x[i] <= 1 for i in 1..n", "n", "`n` has no value here"),
        ("x[i] <= 1 for i in 1..z", "z", "`z` has no value here"),
        ("xi <= 1 for i in 1..3", "i", "nothing uses the index"),
        ("x[i] <= 1 for i in 1..3, y in 0..5", "y", "nothing uses the index"),
        ("x[i] <= 1 for i in 1..3; z <= i", "i", "a name outside its `for`"),
        ("x[i] <= sum(x[i] for i in 1..2) for i in 1..3", "1..2", "in use already"),
        ("for i in 1..3: x[i] <= 1", "for", "a constraint before its `for`"),
        ("x[i] <= 1 for 1 <= i <= 3", "1", "an index and its values"),
        ("x[i/2] <= 1 for i in 1..3", "i/2", "a whole number as the subscript"),
        (
            "a = [1, 2]; x[i] <= a[i+1] for i in 1..2",
            "a[i+1]",
            "`a[3]` lies outside its data, where that subscript runs from 1 to 2 (at i = 2)",
        ),
        ("a = [1, 2]; z <= a[0]", "a[0]", "lies outside its data"),
        ("a = [1, 2]; z <= a[1,1]", "a[1,1]", "more subscripts"),
        ("a = [1, 2]; z <= a", "a", "an entry of this list"),
        ("w = [[1, 2], [3]]", "]", "may not be ragged"),
        ("w = [[1, 2], 3]", "3", "may not be ragged"),
        ("w = [1, [2]]", "[", "may not be ragged"),
        ("w = [1 2]", "2", "`,` or `]`"),
        ("sum(y) <= 1", "y", "a list, or an array"),
        ("x1 >= 0; sum(x) <= x2", "x", "gains a member"),
        ("x1 + ... + y3 = 0", "x1 + ... + y3", "different names"),
        ("x1 + ... + 3x3 = 0", "x1 + ... + 3x3", "no one clear step"),
        ("m[1,1] + ... + m[3,3] = 0", "m[1,1] + ... + m[3,3]", "no one clear step"),
        ("x1 + x2 + x4 + ... + x8 = 0", "x1 + x2 + x4 + ... + x8", "no one clear step"),
        ("x1 + x3 + ... + x8 = 0", "x1 + x3 + ... + x8", "never reach"),
        ("n = 2; x[n] + ... + x[1] = 0", "x[n] + ... + x[1]", "end before they start"),
        ("z = 1^2 + 2^2 + ... + 9^2", "1^2", "powers and products"),
        ("z = 1*2 + 2*3 + ... + 8*9", "2", "powers and products"),
        ("z in {1, 3, ..., 3^3}", "3^3", "powers and products"),
        ("z >= 1/2 + 1/3 + ... + 1/6", "1/2 + 1/3 + ... + 1/6", "divisors differ"),
        ("e = [[1, 2]]; x[u] >= 0 for u in e", "e", "an entry for each index"),
        ("x[i] = i(i+1) for i in 1..3", "i(i+1)", "a product with `*`"),
        ("n = 4; z = C(n,2)", "C(n,2)", "a name of its own"),
        ("z <= 10   (2)", "(2)", "the number of an equation"),
        ("k = 3; z <= 12/2k", "12/2k", "above the `/` or below it"),
        ("x[i] <= x[j] for i, j in 1..3, i != j", ",", "`if` before a filter"),
        ("x[1,1] >= 0; sum(x[2]) = 1", "x[2]", "an array with members"),
        ("x1 < ... <= x3", "...", "two like signs"),
        ("x1 + x2 + ... = 0", "...", "two like signs"),
        ("a + ... + d = 0", "a", "beside dots"),
        ("x[1,٣] + ... + x[4,٣] = 0", "x[1,٣]", "beside dots"),
        ("z in [1, 5]", "[", "a range such as"),
        ("z in {0.5, 1}", "{0.5, 1}", "whole numbers"),
        ("z <= 2.125", "2.125", "between its thousands"),
        ("z <= 5 min", "min", "could be a unit"),
        ("z >= 0 y >= 0", "0 y", "the end of one constraint"),
        ("z/0 <= 1", "z/0", "divides by 0"),
        ("1/z <= 1", "1/z", "not linear"),
        ("z * y <= 1", "z * y", "a product of two variables"),
        ("z % 0 = 0", "0", "from 1"),
        ("z = 1 mod 3", "mod", "x % 3"),
        ("z != y != w", "z != y", "alldifferent"),
        ("z < 1 or z > 2", "or", "no `or`"),
        ("exists y: z = 2y", "exists", "no projection"),
        ("min(z, inf) >= 0", "min(z, inf)", "no infinity"),
    ] {
        let error = format!("z >= 0\n{line}").parse::<System>().expect_err(line);
        let (text, span) = error.excerpt().unwrap_or_else(|| panic!("{line}: {error}"));
        assert!(
            (error.line(), &text[span]) == (2, marked) && error.message().contains(cause),
            "{line}: {error:?}"
        );
    }
    assert_eq!(
        "x[i] <= 1 for i in 1..n".parse::<System>().unwrap_err().doubt(),
        Some(Doubt::Value)
    );
    assert!(
        "x <= a[1]\na = [1]"
            .parse::<System>()
            .unwrap_err()
            .message()
            .contains("before its first use")
    );
    assert!("a = [1,\n2".parse::<System>().unwrap_err().message().contains("expected `]`"));
    assert!(
        "x != y".parse::<difference::System>().unwrap_err().message().contains("no difference")
    );
}

#[test]
fn an_expansion_past_the_limits_is_refused_before_it_is_made() {
    // Making the first constraint of any would be a fault of another kind.
    for (text, cause) in [
        ("x[i] <= 1/0 for i in 1..10^12", "50 million"),
        ("x[i] <= 1/0 for i in 1..10^7", "four million"),
        ("x[i,j] <= 1/0 for i, j in 1..10^6", "50 million"),
        ("x[i] <= 1/0 for i in 1..10^18 if i < 0", "50 million"),
        ("sum(x[j]/0 for j in i..10^6) <= 1 for i in 1..10^6", "50 million"),
        ("x1 + ... + x1000000000000 = 1", "too many items"),
    ] {
        let error = text.parse::<System>().unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn loops_within_domains_and_long_items_stay_within_bounds() {
    let nested =
        (0..40).fold("1".to_string(), |inner, it| format!("sum(k{it} for k{it} in 1..{inner})"));
    assert_eq!(count(&format!("x in 0..{nested}")), "2");
    let error = "max(x + i for i in 1..40000000) >= 0".parse::<System>().unwrap_err();
    assert!(error.message().contains("20 million terms"));
}

#[test]
fn check_reads_a_grid() {
    let system = parse("y = 1; t[i,j] >= -9 for i, j in 1..2 if i <= j");
    let read = |text: &str| system.read_answer(text.as_bytes()).map(|(answer, _)| answer);
    assert_eq!(read("y = 1\nt =\n   5 -6\n   .  7"), Ok(Some(vec![1, 5, -6, 7])));
    assert!(read("t =\n 5 6\ny = 1").is_err() && read("y = 1\nt =\n 5 6\n 7 8").is_err());
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_words_give_an_error_or_a_system_that_reads_back(
        text in r"(a = \[2, 3\]\n)?(x\[i\]|x1|x3|y|a\[i\]|2|0\.5|sum\(|max\(|len\(a\)|alldifferent\(|\)|[-+*/%|,;{}\n ]|\.\.\.| <= | != | in 0\.\.2| for i in 1\.\.2| if i < 2){0,12}"
    ) {
        if let Ok(system) = text.parse::<System>() && !system.names().is_empty() {
            prop_assert_eq!(count(&system.to_string()), system.count(&Budget::default())?.to_string());
        }
    }
}
