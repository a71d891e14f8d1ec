//! The format that the name of `-o` promises.

use std::path::Path;

use crate::destination::names;
use crate::ending::Failure;

/// What `--json` writes. The first holds only one record.
pub const JSON: &[&str] = &["json", "jsonl"];
/// The programs that open these do not expect plain text. Any other name may hold it.
const FORMATS: &str = "7z ai arrow avif bmp bz2 cnf csv db doc docx dot dvi emf eps epub feather gif gz h5 hdf5 \
    heic html ico ine ipynb jpeg jpg js json json5 jsonl jxl latte lp lz4 markdown mat md mobi mps npy npz numbers \
    odg odp ods odt pages parquet pbm pdf pgm pickle pkl png ppm ppt pptx ps psd rar rds rtf smt2 sql sqlite svg \
    svgz tar tex tgz tif tiff toml tsv typ wasm webp wmf xhtml xls xlsb xlsm xlsx xml xps xz yaml yml zip zst";

/// The formats that a path and the links that it leads through are named for.
fn all(path: Option<&Path>) -> impl Iterator<Item = &'static str> {
    path.into_iter().flat_map(names).filter_map(|name| {
        match &name.extension()?.to_str()?.to_ascii_lowercase()[..] {
            "htm" => Some("html"),
            "ndjson" => Some("jsonl"),
            other => FORMATS.split(' ').find(|format| *format == other),
        }
    })
}

/// The extension in its usual spelling, if it names a format.
pub fn of(path: Option<&Path>) -> Option<&'static str> {
    all(path).next()
}

/// Like `of`, but refuses a format that is not among those `written`, or that `--json` is not.
pub fn checked(
    path: Option<&Path>,
    written: &[&str],
    json: bool,
) -> Result<Option<&'static str>, Failure> {
    let Some(format) = of(path) else { return Ok(None) };
    Err(Failure::Plain(if !written.contains(&format) {
        let advice = match written {
            [] => "an ending such as .txt".into(),
            _ if written.contains(&"json") => format!(".txt, .{}", written.join(", .")),
            _ => format!(".{}", written.join(", .")),
        };
        format!("this command does not write .{format} files; use {advice}")
    } else if json && !JSON.contains(&format) {
        format!("--json does not write .{format} files; use .jsonl, or leave out --json")
    } else if let Some(other) = all(path).find(|other| *other != format) {
        format!("-o names a .{format} file, but is a link to a .{other} file")
    } else {
        return Ok(Some(format));
    }))
}

/// The name, if the verb writes pictures and it stands for one a board, with the board's number in
/// place of `{}`.
pub fn pattern(path: Option<&Path>, written: &[&str]) -> Option<String> {
    let is_picture = written.contains(&"svg") && matches!(of(path), Some("svg" | "png" | "pdf"));
    path?.to_str().filter(|name| is_picture && name.contains("{}")).map(String::from)
}
