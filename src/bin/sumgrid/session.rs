//! What every verb runs within: the budget, the output and the clock.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use sumgrid::Budget;
use sumgrid::report::Format;

use crate::destination::{Destination, cannot_write};
use crate::ending::{Ending, Failure, Task};
use crate::extension;
use crate::messages;
use crate::options::{Shared, is_standard};
use crate::output::Output;
use crate::overwrite;
use crate::watch::{Watch, Watched};

/// More threads than cores only cost memory, but some more are allowed, to show that output does
/// not depend on them.
const SPARE_THREADS: usize = 8;

pub struct Session {
    pub budget: Budget,
    pub format: Format,
    pub deadline: Option<Instant>,
    pub output: Arc<Output>,
    pub output_path: Option<PathBuf>,
    /// The name of the files, if each board gets its own.
    pub pattern: Option<String>,
    pub task: Task,
    threads: Option<NonZeroUsize>,
    watch: Watch,
}

impl Session {
    /// `written` has the extensions of the formats that the verb can write, besides plain text.
    pub fn start(
        options: Shared,
        budget: Budget,
        written: &[&str],
        task: Task,
    ) -> Result<Self, Failure> {
        let named = extension::checked(options.output.as_deref(), written, options.json)?;
        let is_json = options.json || named.is_some_and(|named| extension::JSON.contains(&named));
        let budget = budget.with_max_memory(options.max_memory);
        let format = if is_json { Format::Json } else { Format::Text };
        let deadline = options.timeout.map(|timeout| Instant::now() + timeout);
        let output = Arc::new(Output::new(deadline.is_some(), named == Some("json")));
        // The clock runs first, as opening a pipe can wait for ever.
        let watch = Watch::start(Watched {
            deadline,
            budget: budget.clone(),
            output: output.clone(),
            format,
            task,
        });
        let output_path = options.output.filter(|path| !is_standard(Some(path)));
        let pattern = extension::pattern(output_path.as_deref(), written);
        let has_slot = output_path.iter().any(|path| path.to_string_lossy().contains("{}"));
        if has_slot && pattern.is_none() {
            messages::note(
                "-o names one file here; {} stands for a board's number only in the pictures of `pinemi generate` and `render`",
            );
        }
        let file = output_path.as_deref().filter(|_| pattern.is_none());
        overwrite::note_output(file);
        output.open(match file {
            Some(path) => Destination::open(path).map_err(|error| cannot_write(path, &error))?,
            None => Destination::Standard,
        });
        Ok(Self {
            budget,
            format,
            deadline,
            output,
            output_path,
            pattern,
            task,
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

    /// The budget for one puzzle at a time, which gets all the threads.
    pub fn whole_budget(&self) -> Budget {
        self.budget.clone().with_threads(self.threads())
    }

    /// Writes a result that is no report.
    pub fn write(&self, bytes: &[u8]) -> Result<Ending, Failure> {
        self.output.send(bytes)?;
        Ok(Ending::Answered)
    }

    /// Keeps an output file only if the run answered everything.
    pub fn finish(self, result: Result<Ending, Failure>) -> Result<Ending, Failure> {
        drop(self.watch);
        let ending = result?;
        if let Some(path) = self.output_path.filter(|_| !ending.is_stopped()) {
            self.output.commit().map_err(|error| cannot_write(&path, &error))?;
        }
        ending.tell(self.task);
        Ok(ending)
    }
}
