//! What every verb runs within: the budget, the output, messages, and how the run ends.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{process, thread};

use annotate_snippets::Level;
use indicatif::ProgressBar;
use sumgrid::{Budget, Stopped};

use crate::args::Shared;
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::watch::Watch;

/// More threads than cores only cost memory, but some more are allowed, to show that output does not depend on them.
const SPARE_THREADS: usize = 8;

/// How a run ended, short of a [`Failure`]. Of several endings, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    #[default]
    Answered,
    No,
    /// With a judging system's own exit code.
    Judged(u8),
    OutOfMemory,
    OutOfTime,
}

impl Ending {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::No => 1,
            Self::Judged(code) => code,
            Self::OutOfMemory | Self::OutOfTime => 3,
        }
    }

    /// The value of `stopped` in JSON.
    pub fn limit(self) -> &'static str {
        if self == Self::OutOfMemory { "memory" } else { "timeout" }
    }

    /// What an answer that hit a limit prints.
    pub fn stopped_line(self, json: bool) -> String {
        if json { format!("{{\"stopped\":\"{}\"}}\n", self.limit()) } else { "stopped\n".into() }
    }

    fn tell(self) {
        match self {
            Self::Answered | Self::No | Self::Judged(_) => {}
            Self::OutOfMemory => tell(Level::ERROR, "stopped at the memory limit; a larger --max-memory may be enough"),
            Self::OutOfTime => tell(Level::ERROR, "stopped at the time limit; a larger --timeout may be enough"),
        }
    }
}

impl From<Stopped> for Ending {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Memory { Self::OutOfMemory } else { Self::OutOfTime }
    }
}

pub struct Session {
    pub budget: Budget,
    pub max_memory: u64,
    pub json: bool,
    pub output: Output,
    pub output_path: Option<PathBuf>,
    pub bar: ProgressBar,
    threads: Option<NonZeroUsize>,
    watch: Watch,
}

impl Session {
    pub fn start(options: &Shared) -> Result<Self, Failure> {
        let budget = Budget::default().with_max_memory(options.max_memory);
        let bar = ProgressBar::hidden();
        let output = Output::open(options.output.as_deref(), &bar)?;
        let (json, aborted) = (options.json, output.clone());
        let watch = Watch::start(options.timeout, budget.clone(), bar.clone(), move || {
            aborted.abort(&Ending::OutOfTime.stopped_line(json));
            Ending::OutOfTime.tell();
            process::exit(Ending::OutOfTime.code().into());
        });
        Ok(Self {
            budget,
            max_memory: options.max_memory,
            json,
            output,
            output_path: options.output.clone(),
            bar,
            threads: options.threads,
            watch,
        })
    }

    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        match self.threads.map(usize::from) {
            Some(asked @ ..=SPARE_THREADS) => asked,
            Some(asked) => asked.min(cores().max(SPARE_THREADS)),
            None => cores(),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        Ok((&self.output).write_all(bytes)?)
    }

    pub fn note(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| tell(Level::NOTE, &message.to_string()));
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| tell(Level::WARNING, &message.to_string()));
    }

    /// Keeps an output file only if the run answered everything.
    pub fn finish(self, result: Result<Ending, Failure>) -> Result<Ending, Failure> {
        drop(self.watch);
        if let Ok(Ending::Answered | Ending::No | Ending::Judged(_)) = result {
            self.output.commit()?;
        }
        result.inspect(|ending| ending.tell())
    }
}
