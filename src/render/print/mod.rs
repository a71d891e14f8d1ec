//! PDFs. A booklet, a book or a worked solution is set as marks on pages, which the press then
//! writes. Lengths are points, from the top left of a page's text block.

mod book;
mod booklet;
mod frame;
mod layout;
mod mark;
mod plates;
mod press;
mod rules;
mod worked;

pub use book::book;
pub use booklet::pdf;
pub use worked::worked_solutions;
