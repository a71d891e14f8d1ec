//! Judges an output by the rules, since a board can have several right answers.

use std::io::{self, Read};
use std::path::Path;

use sumgrid::Grid;
use sumgrid::text::{PinemiEntry, PinemiReader};

use super::tokens::{Token, Tokens};
use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::session::Session;
use crate::verbs::Interruption;

/// The numbers are testlib's exit codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
}

impl Judgement {
    pub fn name(self) -> &'static str {
        ["accepted", "wrong answer", "presentation error"][self as usize]
    }
}

enum Fault {
    Judged(Judgement, String),
    Unreadable(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

/// The judgement and its reason. The input and the jury's answer are checked to their ends whatever
/// the team wrote, so that a fault in them is never taken for the team's.
pub fn judge(
    input: &Path,
    answer: &Path,
    team: impl Read,
    session: &Session,
) -> Result<(Judgement, String), Interruption> {
    if is_standard(Some(input)) || is_standard(Some(answer)) {
        return Err(
            Failure::Plain("INPUT and ANSWER must be files: standard input is for the team's output".into()).into()
        );
    }
    let (input, answer) = (Input::open(Some(input))?, Input::open(Some(answer))?);
    let blame_jury = |fault| {
        Failure::Plain(match fault {
            Fault::Judged(_, reason) => format!("the jury's answer {} is at fault: {reason}", answer.name.0),
            Fault::Unreadable(error) => format!("cannot read {}: {error}", answer.name.0),
        })
    };
    let mut jury = Tokens::new(answer.source).map_err(|error| blame_jury(error.into()))?;
    let mut team = Tokens::new(team).map_err(Fault::from);
    let mut boards = 0;
    for entry in PinemiReader::new(input.source) {
        let entry = entry.map_err(|error| input.name.blame(error))?;
        let solvable = entry.board.solve(&session.budget)?.is_some();
        check_board(&entry, solvable, &mut jury).map_err(blame_jury)?;
        team = team.and_then(|mut tokens| check_board(&entry, solvable, &mut tokens).map(|()| tokens));
        boards += 1;
    }
    check_end(jury).map_err(blame_jury)?;
    match team.and_then(check_end) {
        Ok(()) => Ok((Judgement::Accepted, format!("{boards} of {boards} boards are right"))),
        Err(Fault::Judged(judgement, reason)) => Ok((judgement, reason)),
        Err(Fault::Unreadable(error)) => Err(Failure::Plain(format!("cannot read the team's output: {error}")).into()),
    }
}

fn check_board(entry: &PinemiEntry, solvable: bool, tokens: &mut Tokens<impl Read>) -> Result<(), Fault> {
    let fault = |judgement, reason: String| Fault::Judged(judgement, format!("board {}: {reason}", entry.label));
    let mut next = |what: &str| {
        tokens.next()?.ok_or_else(|| fault(Judgement::PresentationError, format!("the output ends before {what}")))
    };
    let integer = |token: &Token, what: &str| {
        token.integer().ok_or_else(|| {
            fault(Judgement::PresentationError, format!("expected an integer for {what}, found {}", token.shown()))
        })
    };
    let label = next("its label")?;
    let mut wrong = (integer(&label, "its label")? != entry.label.into())
        .then(|| format!("expected the label {}, found {}", entry.label, label.shown()));
    if solvable {
        let mut answer: Grid<u32> = entry.board.squares().map(|_| 0);
        for (cell, _) in entry.board.squares().cells() {
            let name = cell.to_string();
            let token = next(&name)?;
            match integer(&token, &name)?.try_into() {
                Ok(number) => answer[cell] = number,
                Err(_) => drop(wrong.get_or_insert_with(|| format!("{cell}: no cell can hold {}", token.shown()))),
            }
        }
        wrong = wrong.or_else(|| entry.board.check(&answer).first().map(ToString::to_string));
    } else {
        for word in ["no", "solution"] {
            let token = next("the words `no solution`")?;
            wrong = wrong.or_else(|| {
                (token.text != word.as_bytes())
                    .then(|| format!("it has no solution, but the output says {}", token.shown()))
            });
        }
    }
    wrong.map_or(Ok(()), |reason| Err(fault(Judgement::WrongAnswer, reason)))
}

fn check_end(mut tokens: Tokens<impl Read>) -> Result<(), Fault> {
    let extra = |token: Token| {
        Fault::Judged(
            Judgement::PresentationError,
            format!("expected nothing after the last board, found {}", token.shown()),
        )
    };
    tokens.next()?.map_or(Ok(()), |token| Err(extra(token)))
}
