//! The file or stream that a verb reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sumgrid::pinemi::Board;
use sumgrid::text::{Note, ReadError};

use crate::ending::Failure;
use crate::messages::{self, BAR};
use crate::options::is_standard;

const NO_FILE: &str =
    "it is a puzzle ID and no file; send it to standard input, as in `echo ID | sumgrid ...`";

type Source = Box<dyn Read + Send>;

pub struct Input {
    pub name: Name,
    pub source: Source,
    length: Option<u64>,
}

/// What messages call an input.
#[derive(Clone)]
pub struct Name(pub String);

impl Name {
    pub fn blame(&self, error: ReadError) -> Failure {
        Failure::Input(self.0.clone(), error)
    }

    pub fn note(&self, notes: &[Note]) {
        notes.iter().for_each(|note| messages::note(format_args!("{}, {note}", self.0)));
    }
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|_| !is_standard(path)) else {
            return Ok(Self {
                name: Name("<stdin>".into()),
                source: Box::new(io::stdin()),
                length: None,
            });
        };
        let name = path.display().to_string();
        let cannot =
            |cause: &dyn std::fmt::Display| Failure::Plain(format!("cannot read {name}: {cause}"));
        let file = File::open(path).map_err(|error| match name.parse::<Board>() {
            Ok(_) => cannot(&NO_FILE),
            Err(_) => cannot(&error),
        })?;
        let metadata = file.metadata().map_err(|error| cannot(&error))?;
        if metadata.is_dir() {
            return Err(cannot(&"it is a folder"));
        }
        Ok(Self {
            name: Name(name),
            source: Box::new(file),
            length: metadata.is_file().then_some(metadata.len()),
        })
    }

    /// Opens a puzzle and its answer, of which only one can be standard input.
    pub fn open_pair(puzzle: &Path, answer: &Path) -> Result<(Self, Self), Failure> {
        if is_standard(Some(puzzle)) && is_standard(Some(answer)) {
            return Err(Failure::Plain("FILE and ANSWER cannot both be standard input".into()));
        }
        Ok((Self::open(Some(puzzle))?, Self::open(Some(answer))?))
    }

    /// Reads the whole input with `reader`.
    pub fn read<T>(
        self,
        reader: impl FnOnce(Source) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let Self { name, source, .. } = self.tracked();
        reader(source).map_err(|error| name.blame(error))
    }

    /// Like `read`, and passes the reader's notes on to the user.
    pub fn read_noted<T>(
        self,
        reader: impl FnOnce(Source) -> Result<(T, Vec<Note>), ReadError>,
    ) -> Result<T, Failure> {
        let name = self.name.clone();
        let (value, notes) = self.read(reader)?;
        name.note(&notes);
        Ok(value)
    }

    /// For text that is read more than once.
    pub fn read_whole(mut self) -> Result<(Name, Vec<u8>), Failure> {
        let mut text = Vec::new();
        match self.source.read_to_end(&mut text) {
            Ok(_) => Ok((self.name, text)),
            Err(error) => Err(Failure::Plain(format!("cannot read {}: {error}", self.name.0))),
        }
    }

    /// Whether reading may have to wait for another program.
    pub fn is_stream(&self) -> bool {
        self.length.is_none()
    }

    /// Lets the progress bar follow the reading, if the length is known.
    pub fn tracked(self) -> Self {
        let Some(length) = self.length else { return self };
        BAR.set_length(length);
        Self { source: Box::new(BAR.wrap_read(self.source)), ..self }
    }
}
