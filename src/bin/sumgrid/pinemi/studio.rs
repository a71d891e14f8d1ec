//! `sumgrid pinemi studio`.

use clap::Args;
use sumgrid::render::{self, Format, Options};

use super::render::asked_format;
use crate::ending::{Ending, Failure};
use crate::session::Session;

#[derive(Args)]
pub struct Studio {
    /// The title, as plain text [default: Pinemi]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
}

impl Studio {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        if asked_format(session) != Some(Format::Html) {
            return Err(Failure::plain("the studio needs -o with a file that ends in .html"));
        }
        let mut options = Options::default();
        options.title = self.title.unwrap_or(options.title);
        session.write(render::studio(&options).map_err(Failure::plain)?.as_bytes())
    }
}
