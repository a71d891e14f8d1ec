//! The thread that keeps the time: it enforces `--timeout` and animates the progress display.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use sumgrid::Budget;

/// Quick runs show no progress.
const QUIET: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
/// How long cancelled work has to wind up. A read that waits, or one huge multiplication, cannot.
const GRACE: Duration = Duration::from_millis(500);

/// Watches until it is dropped.
pub struct Watch(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Watch {
    /// `overrun` ends the process, and is called if the work outlasts the timeout and its grace.
    pub fn start(
        timeout: Option<Duration>,
        budget: Budget,
        bar: ProgressBar,
        overrun: impl FnOnce() + Send + 'static,
    ) -> Self {
        let visible = io::stderr().is_terminal();
        if timeout.is_none() && !visible {
            return Self(None);
        }
        let start = Instant::now();
        let (finished, watching) = mpsc::channel();
        let thread = thread::spawn(move || {
            let pause =
                || timeout.and_then(|limit| limit.checked_sub(start.elapsed())).map_or(TICK, |left| left.min(TICK));
            while watching.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                match timeout.and_then(|limit| start.elapsed().checked_sub(limit)) {
                    Some(late) if late > GRACE => {
                        bar.finish_and_clear();
                        return overrun();
                    }
                    Some(_) => budget.cancel(),
                    None => {}
                }
                // Nothing is shown while the user is still typing the input.
                if visible && start.elapsed() > QUIET && (budget.steps() > 0 || bar.position() > 0) {
                    draw(&bar, budget.steps());
                }
            }
            bar.finish_and_clear();
        });
        Self(Some((finished, thread)))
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

fn draw(bar: &ProgressBar, steps: u64) {
    let template = match bar.length() {
        Some(length) if bar.position() < length => "{spinner} {elapsed} {bar:30} {percent}%, about {eta} left",
        _ if steps > 0 => "{spinner} {elapsed} working: {msg} steps",
        _ => "{spinner} {elapsed} working",
    };
    bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.set_message(HumanCount(steps).to_string());
    bar.tick();
}
