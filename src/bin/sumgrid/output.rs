//! Where results go: standard output as they come, or a file, whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::input::is_standard;

/// An unbuffered sink that the watcher thread can reach too.
#[derive(Clone)]
pub struct Output {
    sink: Arc<Mutex<Sink>>,
    /// The bar that must make way, if results go to a terminal.
    bar: Option<ProgressBar>,
}

enum Sink {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Special(File),
    /// A file beside the target, which takes its place at the end.
    Draft(NamedTempFile, PathBuf),
    Closed,
}

impl Output {
    pub fn open(path: Option<&Path>, bar: &ProgressBar) -> Result<Self, Failure> {
        let sink = match path.filter(|_| !is_standard(path)) {
            None => Sink::Standard,
            Some(path) => open_file(path).map_err(|error| cannot_write(path, &error))?,
        };
        let shares_terminal = matches!(sink, Sink::Standard) && io::stdout().is_terminal();
        Ok(Self { sink: Arc::new(Mutex::new(sink)), bar: shares_terminal.then(|| bar.clone()) })
    }

    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a file in its place.
    pub fn commit(&self) -> Result<(), Failure> {
        match std::mem::replace(&mut *self.sink(), Sink::Closed) {
            Sink::Draft(draft, path) => draft.persist(&path).map(drop).map_err(|e| cannot_write(&path, &e.error)),
            _ => Ok(()),
        }
    }

    /// Deletes a draft, so that the target stays as it was.
    pub fn discard(&self) {
        *self.sink() = Sink::Closed;
    }

    /// Ends the output from another thread, unless a write is stuck on a full pipe.
    pub fn abort(&self, last_words: &str) {
        if let Ok(mut sink) = self.sink.try_lock() {
            let _ = sink.write_all(last_words.as_bytes());
            *sink = Sink::Closed;
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Plain(format!("cannot write {}: {}", path.display(), error.kind()))
}

fn open_file(path: &Path) -> io::Result<Sink> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return File::create(path).map(Sink::Special);
    }
    // Replace the file that a link points to, not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("."));
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().prefix(".sumgrid-").make_in(folder, create)?;
    if let Some(metadata) = existing {
        File::options().append(true).open(&path)?;
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Sink::Draft(draft, path))
}

impl Sink {
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Standard => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes)?;
                stdout.flush()
            }
            Self::Special(file) => file.write_all(bytes),
            Self::Draft(draft, _) => draft.as_file_mut().write_all(bytes),
            Self::Closed => Ok(()),
        }
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || self.sink().write_all(bytes);
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
