//! The file in which a checker leaves its verdict for the judging system.

use std::fs;
use std::path::Path;

use super::checker::Judgement;
use crate::failure::Failure;
use crate::verbs::Interruption;

pub struct Report<'a> {
    pub path: Option<&'a Path>,
    pub xml: bool,
}

impl Report<'_> {
    /// Reports a failure until `judge` has a judgement, so that no earlier verdict outlives a run that breaks off.
    pub fn of(
        &self,
        judge: impl FnOnce() -> Result<(Judgement, String), Interruption>,
    ) -> Result<(Judgement, String), Interruption> {
        self.write("fail", "the checker reached no verdict; its standard error says why")?;
        let (judgement, reason) = judge()?;
        self.write(judgement.name(), &reason)?;
        Ok((judgement, reason))
    }

    fn write(&self, verdict: &str, reason: &str) -> Result<(), Failure> {
        let Some(path) = self.path else { return Ok(()) };
        let text = if self.xml {
            let outcome = verdict.replace(' ', "-");
            let reason = reason.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"{outcome}\">{reason}</result>\n")
        } else {
            format!("{verdict}: {reason}\n")
        };
        fs::write(path, text).map_err(|error| Failure::Plain(format!("cannot write {}: {error}", path.display())))
    }
}
