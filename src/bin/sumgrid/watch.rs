//! The thread that keeps the time: it enforces `--timeout` and animates the progress display.

use std::io::{self, IsTerminal};
use std::process;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressDrawTarget, ProgressStyle};
use sumgrid::report::Format;
use sumgrid::{Budget, Stopped};

use crate::ending::{Ending, Task};
use crate::messages::{self, BAR};
use crate::output::Output;
use crate::page::Page;

/// Quick runs show no progress.
const QUIET: Duration = Duration::from_millis(500);
/// Work that has printed nothing for so long points to an estimate, if there is one.
const LONG: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(100);
/// How long cancelled work has to wind up. A read that waits, or one huge multiplication, cannot.
const GRACE: Duration = Duration::from_millis(300);

/// Watches until it is dropped.
pub struct Watch(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

pub struct Watched {
    pub deadline: Option<Instant>,
    pub budget: Budget,
    pub output: Arc<Output>,
    pub format: Format,
    pub task: Task,
}

impl Watch {
    pub fn start(watched: Watched) -> Self {
        let shows_progress = io::stderr().is_terminal();
        let is_needed =
            watched.deadline.is_some() || shows_progress || watched.task.advice().is_some();
        Self(is_needed.then(|| {
            let (finished, watching) = mpsc::channel();
            (finished, thread::spawn(move || watched.keep_time(&watching, shows_progress)))
        }))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some((finished, thread)) = self.0.take() {
            drop(finished);
            let _ = thread.join();
        }
    }
}

impl Watched {
    fn keep_time(self, watching: &Receiver<()>, shows_progress: bool) {
        let start = Instant::now();
        let (mut writes, mut written) = (0, start);
        let (mut advice, mut waited) = (self.task.advice(), start);
        let pause = || {
            let left =
                self.deadline.and_then(|deadline| deadline.checked_duration_since(Instant::now()));
            left.map_or(TICK, |left| left.min(TICK))
        };
        while watching.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
            if std::mem::replace(&mut writes, self.output.writes()) != writes {
                written = Instant::now();
            }
            // Lines that are on their way out are finished.
            let is_flowing = written.elapsed() < GRACE;
            match self.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline))
            {
                Some(late) if late >= GRACE && !is_flowing => self.end_process(),
                Some(_) => self.budget.time_out(),
                None => {}
            }
            if self.budget.steps() == 0 {
                waited = Instant::now();
            } else if written.max(waited).elapsed() > LONG
                && let Some(advice) = advice.take()
            {
                messages::note(format_args!("this may take long; {advice}"));
            }
            // Nothing is shown while the user is still typing the input.
            if shows_progress
                && start.elapsed() > QUIET
                && (self.budget.steps() > 0 || BAR.position() > 0)
            {
                draw(&self.budget);
            }
        }
        if shows_progress {
            BAR.finish_and_clear();
        }
    }

    fn end_process(&self) -> ! {
        let (output, (done, waiting)) = (self.output.clone(), mpsc::channel::<()>());
        let mut page = Page::new(Vec::new(), self.format, true);
        page.stop(Stopped::Timeout, &self.budget, self.task).expect("a vector takes any bytes");
        // A full pipe would hold up whichever thread writes.
        thread::spawn(move || {
            let _ = output.close_with(&page.out);
            drop(done);
        });
        let _ = waiting.recv_timeout(TICK);
        BAR.finish_and_clear();
        Ending::OutOfTime.tell(self.task);
        process::exit(Ending::OutOfTime.code().into())
    }
}

fn draw(budget: &Budget) {
    let (steps, progress) = (budget.steps(), budget.progress());
    let template = match BAR.length() {
        Some(length) if BAR.position() < length => {
            "{spinner} {elapsed} {bar:30} {percent}%, about {eta} left"
        }
        _ if steps > 0 => "{spinner} {elapsed} working: {msg}",
        _ => "{spinner} {elapsed} working",
    };
    BAR.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
    if BAR.is_hidden() {
        BAR.set_draw_target(ProgressDrawTarget::stderr());
    }
    BAR.set_message(match (budget.estimate_so_far(), progress) {
        (Some(estimate), _) => format!("{estimate} so far"),
        (_, Some(done)) => format!("about {:.0}% done", 100.0 * done),
        _ => format!("{} steps", HumanCount(steps)),
    });
    BAR.tick();
}
