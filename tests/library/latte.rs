//! LattE's format and cdd's.

use sumgrid::text::ConstraintReader;

use crate::constraints::{assert_counts, counted};

fn reader() -> ConstraintReader {
    ConstraintReader::default().with_latte(None)
}

#[test]
fn rows_are_tokens_and_may_be_scaled() {
    assert_counts(
        &reader(),
        &[
            ("3 3\n4 -1 0\n4 0 -1\n1 -1 1\nlinearity 1 3\nnonnegative 2\n1 2\n", "4", ""),
            ("2 3\n7 -2 0\n-1 5 -5\nnonnegative 1 2", "6", ""),
            ("2 3\n3 -2 2\n5 -1 0\nlinearity 1 1\nnonnegative 2 1 2", "0", ""),
            ("2 3\n5 -1 -1\n2 0 -1\nlinearity 1 2\nnonnegative 1 1", "4", ""),
            ("2 2 4\t-1\n0\n1", "5", "line 2: this line is not one row of 2 numbers"),
            ("begin\n2 2 integer\n4 -1\n0 1\nend\npartial_enumeration 1 1", "1", ""),
            ("2 2\n1 1\n1 -1", "3", "list of vertices"),
            (
                "* a comment\nsquare\nH-representation\nlinearity 1 2\nbegin\n3 3 rational\n7/2 -1/3 0\n0 1 -1\n0 1 0\nend\nincidence",
                "11",
                "",
            ),
        ],
    );
    assert_counts(&reader().with_constant("x2", 3), &[("2 3\n0 -1 2\n0 1 0", "7", "")]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let cases = [
        ("1 3\n4 -1 -1", 2, "no difference constraint"),
        ("1 3\n4 2 -1", 2, "no difference constraint"),
        ("2 3\n4 1\n4 1 0", 3, "line 2 is not one row of 3 numbers"),
        ("2 2\n4 1", 2, "ends after 1 row"),
        ("1 2\n4 1\n4 1", 3, "or the end"),
        ("1 2\n4 0.5", 2, "found `0.5`"),
        ("1 2\n4 1/0", 2, "a denominator"),
        ("0 2\nnonnegative 1 2", 2, "a variable, from 1 to 1"),
        ("0 2\nnonnegative 1", 2, "ends before"),
        ("x <= 5", 1, "`m d+1`"),
        ("cube\nV-representation\nbegin\n1 2 integer\n1 1\nend", 2, "vertices"),
        ("begin\n1 2 integer\n1 1\nend\nhull", 5, "vertices"),
        ("V-representation:\nbegin\n1 2 integer\n1 1\nend", 1, "vertices"),
        ("hull\nbegin\n1 2 integer\n1 1\nend", 1, "vertices"),
        ("linearity 1 2\nbegin\n1 2 integer\n1 1\nend", 1, "names row 2"),
        ("begin\n1 2 integer\n1 1", 3, "`end`"),
    ];
    for (text, line, cause) in cases {
        let error = counted(&reader(), text).expect_err(text);
        assert!(error.line() == line && error.message().contains(cause), "{text}: {error}");
    }
    for name in ["segment.vrep", "segment.VREP.latte"] {
        let named = ConstraintReader::default().with_latte(Some(name));
        assert!(counted(&named, "2 2\n1 1\n1 -1").unwrap_err().message().contains("vertices"));
    }
}
