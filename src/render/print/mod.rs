//! PDFs. A booklet, a book, a bare board or a worked solution is set as marks on pages, which `pdf` then
//! writes. Lengths are points, from the top left of a page's text block.

mod bare;
mod board_pages;
mod book;
mod booklet;
mod caption;
mod diagram;
mod frame;
mod front_matter;
mod interior;
mod layout;
mod lessons;
mod mark;
mod memory;
mod pdf;
mod rules;
mod worked;

pub use bare::bare;
pub use book::book;
pub use booklet::pdf;
pub use interior::Interior;
pub use worked::worked_solutions;
