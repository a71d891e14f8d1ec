//! What `-o` names: a stream, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::ending::Failure;

/// No program could open text under one of these names.
const BINARY_ENDINGS: &str = "7z avif bmp bz2 doc docx epub feather gif gz h5 hdf5 heic ico jpeg jpg lz4 npy npz \
    odg odp ods odt parquet pdf pickle pkl png ppt pptx psd rar sqlite svgz tar tgz tif tiff webp xls xlsb xlsm \
    xlsx xz zip zst";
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

/// A path's ending, in lower case.
pub fn ending(path: Option<&Path>) -> Option<String> {
    Some(path?.extension()?.to_str()?.to_ascii_lowercase())
}

/// Refuses a name that would promise another format than text, or one of the `rendered` endings.
pub fn check_ending(path: Option<&Path>, rendered: &[&str]) -> Result<(), Failure> {
    let is_binary = |ending: &String| BINARY_ENDINGS.split(' ').any(|binary| binary == ending);
    let mut endings = path.into_iter().flat_map(names).filter_map(|name| ending(Some(&name)));
    let Some(ending) = endings.find(is_binary) else { return Ok(()) };
    let advice = match rendered {
        _ if rendered.contains(&&ending[..]) => return Ok(()),
        [] => "it writes text, so use an ending such as .txt, or .jsonl with --json".into(),
        _ => format!("it renders .{}", rendered.join(", .")),
    };
    Err(Failure::Plain(format!("this verb does not write .{ending} files; {advice}")))
}

/// The name, if it stands for one picture a board, with the board's label in place of `{}`.
pub fn pattern(path: Option<&Path>) -> Option<&str> {
    let is_picture = matches!(ending(path).as_deref(), Some("svg" | "png"));
    path?.to_str().filter(|name| is_picture && name.contains("{}"))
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
        let is_stream = |name: PathBuf| STREAMS.iter().any(|stream| name.starts_with(stream));
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || names(path).any(is_stream) => {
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

/// A path and all that it leads to by links, even a file that does not exist yet.
fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}
