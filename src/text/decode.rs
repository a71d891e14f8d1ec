//! Bytes in any accepted encoding to UTF-8.

use std::io::{self, Read};

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { unit: fn([u8; 2]) -> u16 },
}

/// Drops a byte order mark, and converts UTF-16. Other bytes pass unchanged, valid or not.
#[derive(Debug)]
pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Read but not yet decoded: the first bytes, or a part of a UTF-16 character.
    undecoded: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: Encoding::Unknown, undecoded: Vec::new() }
    }

    /// Writes some text to the start of `room`, which holds at least 16 bytes. 0 means the end.
    pub fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if let Encoding::Unknown = self.encoding {
            self.detect()?;
        }
        if let Encoding::Utf16 { unit } = self.encoding {
            return self.read_utf16(unit, room);
        }
        let held = self.undecoded.len();
        if held == 0 {
            return read_some(&mut self.source, room);
        }
        room[..held].copy_from_slice(&std::mem::take(&mut self.undecoded));
        Ok(held)
    }

    fn detect(&mut self) -> io::Result<()> {
        self.source.by_ref().take(3).read_to_end(&mut self.undecoded)?;
        let (encoding, mark) = match self.undecoded[..] {
            [0xFF, 0xFE, ..] => (Encoding::Utf16 { unit: u16::from_le_bytes }, 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16 { unit: u16::from_be_bytes }, 2),
            _ if self.undecoded == UTF8_MARK => (Encoding::Utf8, 3),
            _ => (Encoding::Utf8, 0),
        };
        self.encoding = encoding;
        self.undecoded.drain(..mark);
        Ok(())
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, room: &mut [u8]) -> io::Result<usize> {
        loop {
            // Two bytes of UTF-16 become at most three of UTF-8.
            let half = room.len() / 2 - 3;
            let fresh = read_some(&mut self.source, &mut room[..half])?;
            if fresh == 0 {
                let cut_off = !std::mem::take(&mut self.undecoded).is_empty();
                return Ok(if cut_off { char::REPLACEMENT_CHARACTER.encode_utf8(room).len() } else { 0 });
            }
            self.undecoded.extend_from_slice(&room[..fresh]);
            let mut units = self.undecoded.as_chunks().0;
            if let [before @ .., last] = units
                && (0xD800..0xDC00).contains(&unit(*last))
            {
                units = before;
            }
            let mut written = 0;
            for character in char::decode_utf16(units.iter().copied().map(unit)) {
                written += character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut room[written..]).len();
            }
            self.undecoded.drain(..units.len() * 2);
            if written > 0 {
                return Ok(written);
            }
        }
    }
}

fn read_some(source: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
