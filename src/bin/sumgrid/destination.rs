//! What `-o` names: a stream, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::ending::Failure;

/// These name streams, even when a shell has pointed them at a file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub enum Destination {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// Until it is committed, the file stays as it was.
    Draft(AtomicWriteFile),
}

/// Writes one more file than `-o` names, and in the same way.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = Destination::open(path).and_then(|mut destination| {
        destination.write_all(bytes)?;
        destination.commit()
    });
    written.map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Plain(format!("cannot write {}: {error}", path.display()))
}

impl Destination {
    /// It waits if the path is a pipe that nobody reads yet.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there refuses a folder, a loop of links, or a file that may not be
        // written.
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || names(path).any(|name| is_stream(&name)) => {
                Ok(Self::Stream(file))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(io::ErrorKind::IsADirectory.into())
            }
            _ => AtomicWriteFile::open(names(path).last().expect("the path is the first"))
                .map(Self::Draft),
        }
    }

    /// Whether a write may have to wait for a reader.
    pub fn may_stall(&self) -> bool {
        match self {
            Self::Standard => !Path::new("/dev/stdout").is_file(),
            Self::Stream(_) => true,
            Self::Draft(_) => false,
        }
    }

    /// Puts a file in its place, and on the disk.
    pub fn commit(self) -> io::Result<()> {
        if let Self::Draft(file) = self { file.commit() } else { Ok(()) }
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Standard => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes)?;
                stdout.flush()
            }
            Self::Stream(file) => file.write_all(bytes),
            Self::Draft(file) => file.write_all(bytes),
        }
    }
}

fn is_stream(name: &Path) -> bool {
    STREAMS.iter().any(|stream| name.starts_with(stream))
}

/// A path and all that it leads to by links, up to a stream or a file that may not exist yet.
pub fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| {
        let target = fs::read_link(link).ok().filter(|_| !is_stream(link))?;
        Some(link.parent()?.join(target))
    };
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}
