//! Bytes in any accepted encoding to UTF-8.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and converts UTF-16. Other bytes pass unchanged, valid or not.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
