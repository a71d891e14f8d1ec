//! The variables of a system, by index and by name.

use foldhash::HashMap;

use super::SystemError;
use crate::base::bytes::Bytes;
use crate::base::name;

pub const MAX_VARIABLES: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
pub struct Names {
    names: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Names {
    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// Each name is held in the list, and in a table that may be half empty.
    pub fn bytes(&self) -> Bytes {
        let each = |name: &String| Bytes::block::<u8>(name.len()) + Bytes::of::<String>(3);
        self.names.iter().map(each).sum::<Bytes>() * 2
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(&*name::key(name)).copied()
    }

    /// The index of a name, which is added if it is new.
    pub fn add(&mut self, name: &str) -> Result<usize, SystemError> {
        if let Some(index) = self.index_of(name) {
            return Ok(index);
        }
        if !name::is_valid(name) {
            return Err(SystemError::Name);
        }
        if self.names.len() == MAX_VARIABLES {
            return Err(SystemError::TooManyVariables);
        }
        self.indices.insert(name::key(name).into(), self.names.len());
        self.names.push(name.into());
        Ok(self.names.len() - 1)
    }

    /// Takes back the last name, which no constraint may use.
    #[cfg(feature = "python")]
    pub fn pop(&mut self) {
        if let Some(name) = self.names.pop() {
            self.indices.remove(&*name::key(&name));
        }
    }
}
