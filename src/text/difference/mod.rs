//! Difference systems and their solutions as text.

mod accept;

mod write;

use std::io::Read;
use std::str::FromStr;

use super::linear::{ConstraintReader, read_answer};
use super::{Note, ReadError};
use crate::difference::{Parametric, System};

impl ConstraintReader {
    /// Reads a difference system. Constraints that scale to a difference are taken too.
    ///
    /// # Errors
    /// If the text is malformed, a constraint is no difference, or the system passes its limits.
    pub fn read_difference(&self, source: impl Read) -> Result<(System, Vec<Note>), ReadError> {
        let mut system = System::default();
        self.read(source, &mut system).map(|notes| (system, notes))
    }

    /// Reads a difference system whose constants may be any `a*n + b`, where `parameter` names n.
    ///
    /// # Errors
    /// As for [`ConstraintReader::read_difference`], and if the text lacks the parameter, or has
    /// it in a power, in a product with a name, or where it would be rounded, as in `2x <= n`.
    pub fn read_parametric(
        &self,
        source: impl Read,
        parameter: &str,
    ) -> Result<(Parametric, Vec<Note>), ReadError> {
        let mut system = Parametric {
            parameter: parameter.into(),
            system: System::default(),
            slopes: Vec::new(),
        };
        self.clone()
            .with_given(parameter, None)
            .read(source, &mut system)
            .map(|notes| (system, notes))
    }
}

/// Reads constraints as people write them: `0 <= x <= 18`, `end - start >= 3`, `a < b < c`.
/// [`ConstraintReader`] also gives the notes on what could be read in two ways.
///
/// # Errors
/// If a line is no difference constraint, or the system passes its limits.
pub fn read_difference(source: impl Read) -> Result<System, ReadError> {
    Ok(ConstraintReader::default().read_difference(source)?.0)
}

/// Reads a system in LattE's format or cdd's. Its variables are named `x1` to `xd`.
///
/// ```
/// let system = sumgrid::text::read_difference_latte("1 3\n4 -1 1\nnonnegative 1 1".as_bytes())?;
/// assert_eq!(system.to_string(), "x1 <= x2 + 4\n0 <= x1");
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
///
/// # Errors
/// If the text is malformed, or a row is no difference constraint.
pub fn read_difference_latte(source: impl Read) -> Result<System, ReadError> {
    Ok(ConstraintReader::default().with_latte(None).read_difference(source)?.0)
}

/// Reads an answer to `system`: a `name = value` line for each variable, a JSON object with a
/// `solution`, or the words `no solution`, which give `None`.
///
/// # Errors
/// If the text is none of these, or a variable is unknown, missing or set twice.
pub fn read_difference_answer(
    source: impl Read,
    system: &System,
) -> Result<Option<Vec<i128>>, ReadError> {
    read_answer(source, &system.names)
}

/// Reads constraints as [`read_difference`] does.
impl FromStr for System {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_difference(text.as_bytes())
    }
}
