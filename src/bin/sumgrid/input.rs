//! The file or stream that a verb reads.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use sumgrid::pinemi::Board;
use sumgrid::text::{Form, Note, ReadError};

use crate::ending::Failure;
use crate::messages::{self, BAR};
use crate::options::is_standard;
use crate::overwrite;

const NO_FILE: &str =
    "it is a puzzle ID and no file; send it to standard input, as in `echo ID | sumgrid ...`";

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// So much of an input is kept, to tell which family it is for.
pub const HEAD: usize = 1 << 16;

type Source = Box<dyn Read + Send>;

pub struct Input {
    pub name: Name,
    pub source: Source,
    length: Option<u64>,
}

/// What messages call an input.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    /// The forms that its reader takes, and its first bytes.
    head: Option<(&'static [Form], Head)>,
}

type Head = Arc<Mutex<Vec<u8>>>;

struct Recorder(Source, Head);

impl Read for Recorder {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(room)?;
        let mut head = self.1.lock().expect("a panic ends the process");
        let kept = length.min(HEAD - head.len());
        head.extend(&room[..kept]);
        Ok(length)
    }
}

impl Name {
    fn new(text: String) -> Self {
        Self { text, head: None }
    }

    pub fn blame(&self, error: ReadError) -> Failure {
        let other =
            self.head.as_ref().filter(|_| error.doubt().is_none()).and_then(|(own, head)| {
                Form::of(&head.lock().expect("a panic ends the process"))
                    .filter(|it| !own.contains(it))
            });
        Failure::Input { file: self.text.clone(), form: other.or(error.likely_form()), error }
    }

    pub fn note(&self, notes: &[Note]) {
        notes.iter().for_each(|note| messages::note(format_args!("{}, {note}", self.text)));
    }
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        overwrite::note_input(path)?;
        Self::open_to_rewrite(path)
    }

    /// Like `open`, for an input that the output may replace because it keeps all of it.
    pub fn open_to_rewrite(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|_| !is_standard(path)) else {
            if io::stdin().is_terminal() {
                messages::note(format_args!(
                    "waiting for input; type or paste it and press {END_OF_INPUT}, or name a file"
                ));
            }
            return Ok(Self {
                name: Name::new("<stdin>".into()),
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
            name: Name::new(name),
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

    /// If reading fails and the text is in none of these forms, the error names the one that it is in.
    pub fn expecting(mut self, forms: &'static [Form]) -> Self {
        let head = Head::default();
        self.name.head = Some((forms, head.clone()));
        Self { source: Box::new(Recorder(self.source, head)), ..self }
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
            Err(error) => Err(Failure::Plain(format!("cannot read {}: {error}", self.name.text))),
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
