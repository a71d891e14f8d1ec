//! PDFs. A booklet, a book or a worked solution is set as marks on pages, which `pdf` then
//! writes. Lengths are points, from the top left of a page's text block.

mod board_pages;
mod book;
mod booklet;
mod frame;
mod layout;
mod mark;
mod memory;
mod pdf;
mod rules;
mod worked;

pub use book::book;
pub use booklet::pdf;
pub use worked::worked_solutions;
