//! Both kinds of system as lists of inequalities, which Python builds and pickles.

use std::fmt::Display;

use crate::text::{self, Sink, Unfit};
use crate::{difference, sums};

/// Terms that add up to at most a bound, and their line or 0. A term is a variable's index and its
/// coefficient.
pub type Inequality = (Vec<(usize, i64)>, i128, u64);

pub trait Linear: Display + Sink {
    fn names(&self) -> &[String];

    fn inequalities(&self) -> Vec<Inequality>;

    /// Takes back the last variable, which no constraint may use.
    fn pop_variable(&mut self);

    /// An empty system of the same kind.
    fn scratch(&self) -> Box<dyn Linear>;
}

/// Takes them as the reader of text would, and none if one is unfit. The error is that one's index,
/// and the end of a sentence about it.
pub fn add_inequalities(
    system: &mut dyn Linear,
    inequalities: &[Inequality],
) -> Result<(), (usize, String)> {
    let variables = system.names().len();
    let add_to = |sink: &mut dyn Sink| {
        let mut each = inequalities.iter().enumerate();
        each.try_for_each(|(index, it)| add(sink, variables, it).map_err(|why| (index, why)))
    };
    add_to(&mut *system.scratch())?;
    add_to(system)
}

fn add(sink: &mut dyn Sink, variables: usize, inequality: &Inequality) -> Result<(), String> {
    let &(ref terms, bound, line) = inequality;
    let terms = sums::gathered(terms, variables).map_err(|why| format!("is refused, as {why}"))?;
    let terms = &Vec::from_iter(terms.into_iter().map(|(index, weight)| (index as u32, weight)));
    sink.add(text::Inequality { terms, bound, slope: 0, line }).map_err(|unfit| match unfit {
        Unfit::Kind(why) => format!("{why}; any linear constraint is for sumgrid.sums.System"),
        Unfit::Limit(why) => why,
    })
}

impl Linear for difference::System {
    fn pop_variable(&mut self) {
        self.names.pop();
    }

    fn names(&self) -> &[String] {
        self.names()
    }

    fn scratch(&self) -> Box<dyn Linear> {
        Box::new(Self::default())
    }

    fn inequalities(&self) -> Vec<Inequality> {
        let inequality = |it: difference::Constraint| {
            let terms = [it.left.zip(Some(1)), it.right.zip(Some(-1))].into_iter().flatten();
            let terms = terms.filter(|_| it.left != it.right).collect();
            (terms, it.weight.into(), it.line.unwrap_or(0))
        };
        self.constraints().map(inequality).collect()
    }
}

impl Linear for sums::System {
    fn pop_variable(&mut self) {
        self.names.pop();
    }

    fn names(&self) -> &[String] {
        self.names()
    }

    fn scratch(&self) -> Box<dyn Linear> {
        Box::new(Self::default())
    }

    fn inequalities(&self) -> Vec<Inequality> {
        let sides = self.constraints().flat_map(|it| {
            it.inequalities()
                .map(move |(terms, bound)| (terms.collect(), bound, it.line.unwrap_or(0)))
        });
        sides.collect()
    }
}
