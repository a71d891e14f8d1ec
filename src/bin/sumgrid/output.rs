//! Where results go: standard output as they come, or a file, whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use crate::failure::Failure;
use crate::input::is_standard;

/// An unbuffered sink that the watcher thread can reach too.
#[derive(Clone)]
pub struct Output {
    stream: Arc<Mutex<Stream>>,
    /// The bar that must make way, if results go to a terminal.
    bar: Option<ProgressBar>,
}

struct Stream {
    sink: Sink,
    within_line: bool,
}

enum Sink {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Special(File),
    /// The contents so far, and their target. The file has no name, so nothing is left of it however the run ends.
    Draft(File, PathBuf),
    Closed,
}

impl Output {
    pub fn open(path: Option<&Path>, bar: &ProgressBar) -> Result<Self, Failure> {
        let sink = match path.filter(|_| !is_standard(path)) {
            None => Sink::Standard,
            Some(path) => open_file(path).map_err(|error| cannot_write(path, &error))?,
        };
        let shares_terminal = matches!(sink, Sink::Standard) && io::stdout().is_terminal();
        let stream = Arc::new(Mutex::new(Stream { sink, within_line: false }));
        Ok(Self { stream, bar: shares_terminal.then(|| bar.clone()) })
    }

    fn stream(&self) -> MutexGuard<'_, Stream> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a file in its place. Without this call the target stays as it was.
    pub fn commit(&self) -> Result<(), Failure> {
        match std::mem::replace(&mut self.stream().sink, Sink::Closed) {
            Sink::Draft(draft, path) => replace(&path, draft).map_err(|error| cannot_write(&path, &error)),
            _ => Ok(()),
        }
    }

    /// Ends the output from another thread with a line of its own, unless a write is stuck on a full pipe.
    pub fn abort(&self, last_line: &str) {
        if let Ok(mut stream) = self.stream.try_lock() {
            let text = format!("{}{last_line}", if stream.within_line { "\n" } else { "" });
            let _ = stream.write_all(text.as_bytes());
            stream.sink = Sink::Closed;
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    // The name of a temporary file would only confuse.
    let cause = error.to_string();
    Failure::Plain(format!("cannot write {}: {}", path.display(), cause.split(" at path ").next().unwrap_or_default()))
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn open_file(path: &Path) -> io::Result<Sink> {
    if let Ok(metadata) = fs::metadata(path) {
        let existing = File::options().append(true).open(path)?;
        // These name streams, even when a shell has pointed them at a file.
        if !metadata.is_file()
            || ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|stream| path.starts_with(stream))
        {
            return Ok(Sink::Special(existing));
        }
    }
    // Replace the file that a link points to, not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    Ok(Sink::Draft(tempfile::tempfile_in(folder(&path))?, path))
}

fn replace(path: &Path, mut draft: File) -> io::Result<()> {
    let mut named =
        tempfile::Builder::new().prefix(".sumgrid-").make_in(folder(path), |name| File::create_new(name))?;
    if let Ok(metadata) = fs::metadata(path) {
        named.as_file().set_permissions(metadata.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    named.persist(path).map(drop).map_err(|failed| failed.error)
}

impl Stream {
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.within_line = bytes.last().map_or(self.within_line, |&last| last != b'\n');
        match &mut self.sink {
            Sink::Standard => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes)?;
                stdout.flush()
            }
            Sink::Special(file) | Sink::Draft(file, _) => file.write_all(bytes),
            Sink::Closed => Ok(()),
        }
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || self.stream().write_all(bytes);
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
