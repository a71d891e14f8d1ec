//! Reading and building difference systems.

use proptest::prelude::*;
use sumgrid::Budget;
use sumgrid::difference::{System, SystemError};
use sumgrid::text::{read_difference, read_difference_answer, read_difference_latte};

use crate::difference::{count, count_text};
use crate::seeded;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn readers_survive_any_text(text in "[-+*()<=>≤0-9xy_ ,;\n\\[\\]\"é]{0,16}", numbers in "([-01 3\n]|linearity |nonnegative ){0,20}", bytes: Vec<u8>) {
        let known: System = "x <= y".parse()?;
        for source in [text.as_bytes(), numbers.as_bytes(), &bytes] {
            for system in [read_difference(source), read_difference_latte(source)].into_iter().flatten() {
                prop_assert!(system.solve(&Budget::default())?.is_none_or(|x| system.check(&x).is_empty()));
            }
            prop_assert!(read_difference_answer(source, &known).ok().flatten().is_none_or(|x| x.len() == 2));
        }
    }
}

#[test]
fn constraints_read_back_as_they_were_added() {
    let system: System = "0 <= a < b\n\nb = 7".parse().unwrap();
    let mut copy = System::default();
    system.names().iter().for_each(|name| drop(copy.add_variable(name)));
    for rule in system.constraints() {
        copy.add_constraint(rule.left, rule.right, rule.weight).unwrap();
    }
    assert_eq!(copy.to_string(), system.to_string());
    assert!(system.constraints().map(|rule| rule.line).eq([1, 1, 3, 3].map(Some)));
    assert!(copy.constraints().all(|rule| rule.line.is_none()));
}

#[test]
fn constraints_as_people_write_them() {
    let cases = [
        ("0 <= a < b < c <= 9", "120"),
        ("9 ≥ a > b > −1  # strict\n", "45"),
        ("0<=x[1]<=5;\n\"x[2, 1] == x[1] + 2\",,\nx[2,1] <= 4", "3"),
        ("0 <= größe <= 3 - (1 - 2)\n-größe <= - -1 - 3", "3"),
        ("0 <= 1*x <= 5\nx + y <= y + 2\ny = 0", "3"),
        ("0 <= x <= 5\nx < x", "0"),
    ];
    cases.iter().for_each(|(text, expected)| assert_eq!(count_text(text), *expected, "{text}"));
    let latte = "3 3\n4 -1 0\n4 0 -1\n1 -1 1\nlinearity 1 3\nnonnegative 2\n1 2\n";
    assert_eq!(count(&read_difference_latte(latte.as_bytes()).unwrap()), "4");
}

#[test]
fn faults_name_their_line_and_cause() {
    let written = [
        ("x + y <= 3", "no difference constraint"),
        ("2*x <= 5", "no difference constraint"),
        ("2x <= 5", "found `2x`"),
        ("x <= 1e9", "found `1e9`"),
        ("x <= 1,000", "found `1,000`"),
        ("x <= 2.5", "found `2.5`"),
        ("x != y", "found `!=`"),
        ("x * y <= 1", "no product"),
        ("x <= 1000000000000000001", "10^18"),
        ("x <= (y", "`)`"),
        ("x <=", "found nothing"),
        ("x - y", "a constraint with"),
        ("my schedule", "found `schedule`"),
    ];
    let latte = [
        ("1 3\n4 -1 -1", "no difference constraint"),
        ("1 3\n4 2 0", "from -1 to 1"),
        ("1 3\n4 1", "expected 3 numbers"),
        ("2 2\n4 1", "ends after 1 row"),
        ("0 2\nnonnegative 1 2", "a variable, from 1 to 1"),
        ("0 2\nnonnegative 1", "ends before"),
    ];
    let written =
        written.map(|(line, cause)| (read_difference(format!("x >= 0\n{line}").as_bytes()), cause));
    for (result, cause) in written
        .into_iter()
        .chain(latte.map(|(text, cause)| (read_difference_latte(text.as_bytes()), cause)))
    {
        let error = result.expect_err(cause);
        assert!(error.line() == 2 && error.message().contains(cause), "{cause}: {error}");
    }
    let too_many: String = (0..=1_000_000).map(|i| format!("x{i} >= 0\n")).collect();
    assert_eq!(too_many.parse::<System>().unwrap_err().line(), 1_000_001);
    assert_eq!(System::default().add_variable("a b"), Err(SystemError::Name));
    assert_eq!(
        System::default().add_constraint(Some(0), None, 0),
        Err(SystemError::UnknownVariable)
    );
}
