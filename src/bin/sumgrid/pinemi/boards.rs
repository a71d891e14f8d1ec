//! The boards of an input, as they arrive.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use sumgrid::pinemi::Excluded;
use sumgrid::render::Book;
use sumgrid::text::{Form, PinemiEntry, PinemiReader};
use sumgrid::{Budget, Stopped};

use crate::ending::{Ending, Failure};
use crate::extension;
use crate::headings::Headings;
use crate::input::{HEAD, Input, Name};
use crate::options::number;
use crate::printer::Printer;
use crate::session::Session;

#[derive(Args)]
pub struct Source {
    /// A contest file, bare grids, puzzle IDs, JSON or a pinned book [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Reading {
    /// The strokes in each row and column [default: the board's side]
    #[arg(long, value_name = "T", value_parser = number::<u32>)]
    total: Option<u32>,
    #[command(flatten)]
    headings: Headings,
}

impl Source {
    pub fn open(&self, budget: &Budget) -> Result<Boards, Failure> {
        Boards::new(Input::open(self.file.as_deref())?, self.reading, budget)
    }
}

/// The boards of all these files.
pub fn excluded(files: &[PathBuf], budget: &Budget) -> Result<Result<Excluded, Stopped>, Failure> {
    let mut excluded = Excluded::default();
    // A file of all puzzles so far starts empty.
    let is_empty = |file: &Path| file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
    for file in files.iter().filter(|file| !is_empty(file)) {
        for entry in Boards::new(Input::open(Some(file))?, Reading::default(), budget)?.noted() {
            if let Err(why) = excluded.insert(&entry?.board, budget) {
                return Ok(Err(why));
            }
        }
    }
    Ok(Ok(excluded))
}

/// The boards of one input, with `--total` applied.
pub struct Boards {
    pub name: Name,
    reader: PinemiReader<Box<dyn Read + Send>>,
}

impl Boards {
    /// A pinned book stands for its IDs.
    pub fn new(mut input: Input, reading: Reading, budget: &Budget) -> Result<Self, Failure> {
        let mut source = BufReader::with_capacity(HEAD, input.source);
        let is_book = extension::of(Some(Path::new(&input.name.text))) == Some("toml")
            || source.fill_buf().is_ok_and(Form::is_book);
        input.source = match is_book {
            true => {
                let ids = Book::read(source).and_then(|book| book.ids());
                Box::new(Cursor::new(ids.map_err(|error| input.name.blame(error))?.join("\n")))
            }
            false => Box::new(source),
        };
        let (input, Reading { total, headings }) =
            (input.expecting(&[Form::Pinemi]).tracked(), reading);
        let reader = headings.reader().read_pinemi(input.source).with_budget(budget);
        let reader = total.into_iter().fold(reader, PinemiReader::with_total);
        Ok(Self { name: input.name, reader })
    }

    /// Hands over boards while `take` asks for more, and waits only for the first. `None` is the
    /// input's end.
    #[inline(always)]
    pub fn take_while_ready(
        &mut self,
        mut take: impl FnMut(PinemiEntry) -> bool,
    ) -> Option<Result<(), Failure>> {
        // To turn each result into one with a `Failure` would copy every board once more.
        let mut next = Some(self.reader.next()?);
        while let Some(entry) = next {
            let goes_on = match entry {
                Ok(entry) => take(entry),
                Err(error) => return Some(Err(self.name.blame(error))),
            };
            next = if goes_on { self.reader.next_buffered() } else { None };
        }
        Some(Ok(()))
    }

    /// Each board, once its notes are passed on to the user.
    pub fn noted(self) -> impl Iterator<Item = Result<PinemiEntry, Failure>> {
        let name = self.name.clone();
        self.inspect(move |entry| entry.iter().for_each(|entry| name.note(&entry.notes)))
    }

    /// Answers on one thread, for verbs that read or write more as they go.
    pub fn answer_in_turn<'a>(
        mut self,
        session: &'a Session,
        is_done: fn(&Printer<'a>) -> bool,
        mut answer: impl FnMut(&PinemiEntry, &mut Printer) -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        Printer::run(session, |printer| {
            while !is_done(printer) {
                let mut next = self.reader.next_buffered();
                if next.is_none() {
                    printer.flush()?;
                    next = self.reader.next();
                }
                let Some(entry) = next else { break };
                let entry = entry.map_err(|error| self.name.blame(error))?;
                self.name.note(&entry.notes);
                answer(&entry, printer)?;
            }
            Ok(())
        })
    }
}

impl Iterator for Boards {
    type Item = Result<PinemiEntry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reader.next().map(|entry| entry.map_err(|error| self.name.blame(error)))
    }
}
