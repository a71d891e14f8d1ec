//! The options that say whether a grid has a header and names for its rows.

use clap::Args;
use sumgrid::text::GridReader;

#[derive(Args, Clone, Copy, Default)]
#[group(id = "headings")]
pub struct Headings {
    /// Skip the first row, though it could be cells
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// Read the first row as cells, though it could be a header
    #[arg(long)]
    no_header: bool,
    /// Skip the first column, though it could be cells
    #[arg(long, conflicts_with = "no_row_names")]
    row_names: bool,
    /// Read the first column as cells, though it could name the rows
    #[arg(long)]
    no_row_names: bool,
}

impl Headings {
    pub fn reader(self) -> GridReader {
        GridReader::default()
            .with_header(told(self.header, self.no_header))
            .with_row_names(told(self.row_names, self.no_row_names))
    }
}

/// What a flag and its opposite say.
pub fn told(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}
