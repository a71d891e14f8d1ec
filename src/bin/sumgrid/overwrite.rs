//! Keeps a run from writing over a file that it reads, under whatever name.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::ending::Failure;
use crate::options::is_standard;

/// A process has one run, and its verbs open files wherever they need them.
static FILES: Mutex<Files> = Mutex::new(Files { inputs: Vec::new(), output: None });

struct Files {
    inputs: Vec<Handle>,
    output: Option<Handle>,
}

/// Notes where the result goes, before any input is opened. No path is standard output.
pub fn note_output(path: Option<&Path>) {
    files().output = path.map_or_else(|| regular(Handle::stdout().ok()), at);
}

/// Refuses an input that the result would go to. No path, or `-`, is standard input.
pub fn note_input(path: Option<&Path>) -> Result<(), Failure> {
    let path = path.filter(|_| !is_standard(path));
    let Some(input) = path.map_or_else(|| regular(Handle::stdin().ok()), at) else { return Ok(()) };
    let mut files = files();
    if files.output.as_ref() == Some(&input) {
        return Err(refusal(path.unwrap_or(Path::new("<stdin>"))));
    }
    files.inputs.push(input);
    Ok(())
}

/// Refuses a further file to write, if it is one of the inputs.
pub fn check_output(path: &Path) -> Result<(), Failure> {
    match at(path) {
        Some(output) if files().inputs.contains(&output) => Err(refusal(path)),
        _ => Ok(()),
    }
}

fn files() -> MutexGuard<'static, Files> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opening a named pipe would wait, or take its writer away.
fn at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// A terminal or a device is rightly both read and written.
fn regular(handle: Option<Handle>) -> Option<Handle> {
    handle.filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

fn refusal(path: &Path) -> Failure {
    Failure::Plain(format!(
        "{} is both an input and the output; write to another file",
        path.display()
    ))
}
