//! Judges an output by the rules, since a board can have several right answers.

use std::fmt::Display;
use std::io::{self, Read};

use super::tokens::{Token, Tokens};
use super::{JudgeError, Judgement, Ruling};
use crate::pinemi::Violation;
use crate::text::{PinemiEntry, PinemiReader};
use crate::{Budget, Grid};

/// Judges a team's output for a test. Any bytes get a ruling, in bounded memory.
///
/// # Errors
/// If the input or the jury's answer is at fault, or the budget runs out. Both are checked to their
/// ends whatever the team wrote, so that a fault in them is never taken for the team's.
pub fn check(
    input: impl Read,
    jury: impl Read,
    team: impl Read,
    budget: &Budget,
) -> Result<Judgement, JudgeError> {
    let blame_jury = |fault| match fault {
        Fault::Judged(judgement) => JudgeError::Jury(judgement.why),
        Fault::Unreadable(error) => JudgeError::Jury(format!("it cannot be read: {error}")),
    };
    let (mut jury, mut team) = (Tokens::new(jury), Tokens::new(team));
    let (mut boards, mut so_far) = (0u64, Ok(()));
    for entry in PinemiReader::new(input).with_budget(budget) {
        let entry = entry.map_err(JudgeError::Input)?;
        let solvable = entry.board.solve(budget)?.is_some();
        Reading::new(&entry, &mut jury).board(solvable).map_err(blame_jury)?;
        so_far = so_far.and_then(|()| Reading::new(&entry, &mut team).board(solvable));
        boards += 1;
    }
    expect_end(jury).map_err(blame_jury)?;
    match so_far.and_then(|()| expect_end(team)) {
        Ok(()) => Ok(Judgement {
            ruling: Ruling::Accepted,
            why: format!("{boards} of {boards} boards are right"),
        }),
        Err(Fault::Judged(judgement)) => Ok(judgement),
        Err(Fault::Unreadable(error)) => Err(JudgeError::Unreadable(error)),
    }
}

enum Fault {
    Judged(Judgement),
    Unreadable(io::Error),
}

/// The answer to one board. It is read to its end even if wrong, as a fault of form comes first.
struct Reading<'a, R: Read> {
    entry: &'a PinemiEntry,
    tokens: &'a mut Tokens<R>,
    first_wrong: Option<String>,
}

impl<'a, R: Read> Reading<'a, R> {
    fn new(entry: &'a PinemiEntry, tokens: &'a mut Tokens<R>) -> Self {
        Self { entry, tokens, first_wrong: None }
    }

    fn board(mut self, solvable: bool) -> Result<(), Fault> {
        let (token, label) = self.integer("its label")?;
        if label != self.entry.label.into() {
            self.wrong(format!("expected the label {}, found {token}", self.entry.label));
        }
        if solvable { self.grid() } else { self.denial() }?;
        self.first_wrong.take().map_or(Ok(()), |why| Err(self.fault(Ruling::WrongAnswer, why)))
    }

    fn grid(&mut self) -> Result<(), Fault> {
        let squares = self.entry.board.squares();
        let mut answer: Grid<u32> = squares.map(|_| 0);
        for (cell, _) in squares.cells() {
            let (token, number) = self.integer(cell)?;
            match number.try_into() {
                Ok(number) => answer[cell] = number,
                Err(_) => self.wrong(format!("{cell}: no cell can hold {token}")),
            }
        }
        // A cell that cannot be right also spoils the sums around it, so it is the cause to name.
        let violations = self.entry.board.check(&answer).into_iter();
        if let Some(cause) =
            violations.min_by_key(|violation| matches!(violation, Violation::Sum { .. }))
        {
            self.wrong(cause.to_string());
        }
        Ok(())
    }

    fn denial(&mut self) -> Result<(), Fault> {
        for word in ["no", "solution"] {
            let token = self.token("the words `no solution`")?;
            if token.text != word.as_bytes() {
                self.wrong(format!("it has no solution, but the output says {token}"));
            }
        }
        Ok(())
    }

    fn token(&mut self, what: impl Display) -> Result<Token, Fault> {
        let token = self.tokens.next().map_err(Fault::Unreadable)?;
        token.ok_or_else(|| {
            self.fault(Ruling::PresentationError, format!("the output ends before {what}"))
        })
    }

    fn integer(&mut self, what: impl Display) -> Result<(Token, i128), Fault> {
        let token = self.token(&what)?;
        let Some(value) = token.integer() else {
            let why = format!("expected an integer for {what}, found {token}");
            return Err(self.fault(Ruling::PresentationError, why));
        };
        Ok((token, value))
    }

    fn wrong(&mut self, why: String) {
        self.first_wrong.get_or_insert(why);
    }

    fn fault(&self, ruling: Ruling, why: String) -> Fault {
        Fault::Judged(Judgement { ruling, why: format!("board {}: {why}", self.entry.label) })
    }
}

fn expect_end(mut tokens: Tokens<impl Read>) -> Result<(), Fault> {
    let Some(token) = tokens.next().map_err(Fault::Unreadable)? else { return Ok(()) };
    let why = format!("expected nothing after the last board, found {token}");
    Err(Fault::Judged(Judgement { ruling: Ruling::PresentationError, why }))
}
