//! What the reader of constraints can give.

use std::io::Read;
use std::str::FromStr;

use super::ConstraintReader;
use super::affine::PARAMETER_INDEX;
use crate::difference;
use crate::linear::{Parametric, System};
use crate::text::{Form, Note, ReadError};

impl ConstraintReader {
    /// Reads any linear constraints, choices and functions.
    ///
    /// # Errors
    /// If the text is malformed, or the system passes its limits.
    pub fn read_sums(&self, source: impl Read) -> Result<(System, Vec<Note>), ReadError> {
        let mut system = System::default();
        match self.read(source, &mut system) {
            Ok(notes) => Ok((system, notes)),
            Err(error) if system.constraints().len() == 0 && resembles_row(&error) => {
                Err(error.suggesting(Form::Table))
            }
            Err(error) => Err(error),
        }
    }

    /// Reads a difference system. Constraints that scale to a difference are taken too.
    ///
    /// # Errors
    /// If the text is malformed, a constraint is no difference, or the system passes its limits.
    pub fn read_difference(
        &self,
        source: impl Read,
    ) -> Result<(difference::System, Vec<Note>), ReadError> {
        let (system, notes) = self.clone().with_only_differences().read_sums(source)?;
        Ok((difference::System(system), notes))
    }

    /// Reads a system whose constants may be any `a*n + b`, where `parameter` names n.
    ///
    /// # Errors
    /// As for [`ConstraintReader::read_sums`], and if the text lacks the parameter, or has it in a
    /// power, in a product with a name, or as a size.
    pub fn read_parametric(
        &self,
        source: impl Read,
        parameter: &str,
    ) -> Result<(Parametric, Vec<Note>), ReadError> {
        let (system, notes) = self.clone().with_parameter(parameter).read_sums(source)?;
        Ok((Parametric::new(system, PARAMETER_INDEX), notes))
    }
}

/// Whether the line at fault compares nothing, and has no likelier form.
fn resembles_row(error: &ReadError) -> bool {
    let is_row = |(text, _): (&str, _)| {
        !text.contains(" in ")
            && !text.contains(['<', '=', '>', '≤', '≥', '\\'])
            && text.contains([',', ';', '\t', '|', '?'])
    };
    error.likely_form().is_none() && error.excerpt().is_some_and(is_row)
}

/// Reads a difference system in LattE's format or cdd's. Its variables are named `x1` to `xd`.
///
/// ```
/// let system = sumgrid::text::read_difference_latte("1 3\n4 -1 1\nnonnegative 1 1".as_bytes())?;
/// assert_eq!(system.to_string(), "x1 <= x2 + 4\n0 <= x1");
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
///
/// # Errors
/// If the text is malformed, or a row is no difference constraint.
pub fn read_difference_latte(source: impl Read) -> Result<difference::System, ReadError> {
    Ok(ConstraintReader::default().with_latte(None).read_difference(source)?.0)
}

/// Reads constraints as [`ConstraintReader::read_sums`] does.
impl FromStr for System {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(ConstraintReader::default().read_sums(text.as_bytes())?.0)
    }
}

/// Reads constraints as [`ConstraintReader::read_difference`] does.
impl FromStr for difference::System {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(ConstraintReader::default().read_difference(text.as_bytes())?.0)
    }
}
