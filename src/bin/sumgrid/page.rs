//! Reports one after another, and what they come to together.

use std::io::{self, Write};

use sumgrid::report::{self, Format, Report};
use sumgrid::{Budget, Stopped};

use crate::ending::{Ending, Task};
use crate::messages;

pub struct Page<W> {
    pub out: W,
    pub summary: Summary,
    pub format: Format,
}

/// What is kept of the reports so far.
pub struct Summary {
    /// Whether the next is the first of the whole output.
    pub at_top: bool,
    pub ending: Ending,
    /// The first, as the others would say the same.
    pub note: Option<String>,
}

impl<W: Write> Page<W> {
    pub fn new(out: W, format: Format, at_top: bool) -> Self {
        Self { out, format, summary: Summary { at_top, ending: Ending::Answered, note: None } }
    }

    /// The report counts even if it cannot be written.
    #[inline]
    pub fn add(&mut self, report: &impl Report) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.summary.at_top);
        self.summary.add(report.outcome().into(), report.note());
        report.stats().iter().for_each(messages::note);
        if report.is_set_apart() && self.format != Format::Json && !is_first {
            self.out.write_all(b"\n")?;
        }
        report.write(self.format, &mut self.out)
    }

    /// Says `stopped` right after what was added last.
    pub fn stop(&mut self, why: Stopped, budget: &Budget, task: Task) -> io::Result<()> {
        self.summary.at_top = true;
        if task == Task::Sequence {
            self.add(&report::stopped_sequence(why, budget))
        } else {
            self.add(&report::stopped(why, budget))
        }
    }
}

impl Summary {
    #[inline]
    pub fn add(&mut self, ending: Ending, note: Option<&str>) {
        // `max` would store for every report, and the next load would stall on that.
        if ending > self.ending {
            self.ending = ending;
        }
        if self.note.is_none() {
            self.note = note.map(String::from);
        }
    }
}
