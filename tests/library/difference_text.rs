//! Reading and building difference systems.

use proptest::prelude::*;
use sumgrid::Budget;
use sumgrid::difference::{System, SystemError};
use sumgrid::report::Puzzle as _;
use sumgrid::text::{ConstraintReader, read_difference_latte};

use crate::difference::count_text;
use crate::seeded;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn readers_survive_any_text(text in "[-+*()<=>≤0-9xy_ ,;\n\\[\\]\"é]{0,16}", numbers in "([-01 3\n]|linearity |nonnegative ){0,20}", bytes: Vec<u8>) {
        let known: System = "x <= y".parse()?;
        for source in [text.as_bytes(), numbers.as_bytes(), &bytes] {
            for system in [ConstraintReader::default().read_difference(source).map(|it| it.0), read_difference_latte(source)].into_iter().flatten() {
                prop_assert!(system.solve(&Budget::default())?.is_none_or(|x| system.check(&x).is_empty()));
            }
            prop_assert!(known.read_answer(source).map(|(answer, _)| answer).ok().flatten().is_none_or(|x| x.len() == 2));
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
}

#[test]
fn limits_and_bad_names_are_refused() {
    let too_many: String = (0..=1_000_000).map(|i| format!("x{i} >= 0\n")).collect();
    assert_eq!(too_many.parse::<System>().unwrap_err().line(), 1_000_001);
    assert_eq!(System::default().add_variable("a b"), Err(SystemError::Name));
    assert_eq!(
        System::default().add_constraint(Some(0), None, 0),
        Err(SystemError::UnknownVariable)
    );
}
