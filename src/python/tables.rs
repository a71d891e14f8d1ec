//! Tables from the cells and the labels of lists and data frames, and as plain values for pickles.

use crate::linear::table::{Axis, Entry, Figures, Sum, Unclear};
use crate::linear::{Observed, Table};
use crate::text::GridReader;
use crate::text::entry::{self, A_COUNT, Unread};
use crate::{Cell, Grid};

const MISFIT: &str = "its totals do not fit its cells";

/// A cell as Python gives it.
pub enum Written {
    Blank,
    Number(i64),
    Text(String),
}

/// Of the rows and of the columns. There may be none.
pub type Names = [Vec<String>; 2];
/// For the rows and for the columns, each line of totals with its parts. It is empty if the totals are
/// only the last row and the last column.
pub type Sums = Vec<Vec<(usize, Vec<usize>)>>;

fn figures(cells: &Grid<Written>, names: Names, reader: GridReader) -> Result<Figures, String> {
    let entry = |(cell, written): (Cell, &Written)| {
        let entry = match written {
            Written::Blank => Ok(Entry::Blank),
            Written::Number(figure) => reader.figure(*figure),
            Written::Text(text) => reader.lone_entry(text),
        };
        entry.map_err(|unread| match unread {
            Unread::Expected(what) => format!("{cell} must be {what}"),
            Unread::Doubtful(why, _) => format!("{cell} is a dash, and {why}; write 0 or None"),
        })
    };
    let entries =
        Grid::from_values(cells.width(), cells.cells().map(entry).collect::<Result<_, _>>()?);
    let names = names.map(|all| all.iter().map(|it| entry::name(it.as_bytes())).collect());
    let mut figures = Figures::new(entries).with_names(names);
    figures.rounding = reader.rounding();
    Ok(figures)
}

fn advised(Unclear { why, is_open, .. }: Unclear) -> String {
    let advice =
        "; totals=True reads as totals what adds up, and totals=False reads every line as counts";
    why + if is_open { advice } else { "" }
}

/// Without `sums`, the names tell the totals.
pub fn table(
    cells: &Grid<Written>,
    names: Names,
    sums: Option<Sums>,
    reader: GridReader,
) -> Result<Table, String> {
    let mut figures = figures(cells, names, reader)?;
    match sums {
        None => figures.find_totals().map_err(advised)?,
        Some(sums) if ![0, 2].contains(&sums.len()) => return Err(MISFIT.into()),
        Some(sums) => {
            for (axis, sums) in figures.axes.iter_mut().zip(sums) {
                let sums = sums.into_iter().map(|(total, parts)| Sum { total, parts });
                *axis = Axis::new(axis.len(), sums.collect()).ok_or(MISFIT)?;
            }
        }
    }
    Table::of(figures).map_err(|error| error.to_string())
}

pub fn observed(
    cells: &Grid<Written>,
    names: Names,
    totals: Option<bool>,
) -> Result<Observed, String> {
    let mut figures = figures(cells, names, GridReader::default())?;
    if let Some((cell, _)) = figures.entries.cells().find(|it| !matches!(it.1, Entry::Figure(0..)))
    {
        return Err(format!("{cell} must be {A_COUNT}"));
    }
    figures.find_any_totals(totals).map_err(advised)?;
    Ok(Observed::of(&figures).expect("each cell is a count"))
}

/// What `table` takes, with the rounding and the greatest unknown.
pub fn table_state(table: &Table) -> (Grid<Written>, Names, Sums, u32, Option<u64>) {
    let Figures { entries, names, axes, rounding, .. } = &*table.figures;
    let cells = entries.map(|entry| match *entry {
        Entry::Blank => Written::Blank,
        Entry::Figure(figure) => Written::Number(figure),
        Entry::Withheld | Entry::Within(..) => Written::Text(entry.to_string()),
    });
    let of_axis = |axis: &Axis| axis.sums().iter().map(|it| (it.total, it.parts.clone())).collect();
    let sums = if axes.iter().all(Axis::is_plain) {
        Vec::new()
    } else {
        axes.iter().map(of_axis).collect()
    };
    (cells, names.clone(), sums, *rounding, table.max)
}
