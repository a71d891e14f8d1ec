//! Printers' rules, measured in the PDF itself: margins from its pixels, and lines and type from its
//! operators.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::books::make;
use crate::{SUMGRID, find, output};

struct Tools {
    qpdf: PathBuf,
    pdftoppm: PathBuf,
}

/// The white space at the left, right, top and bottom of a page, in points. A blank page has none.
type Margins = Option<[usize; 4]>;

impl Tools {
    fn find() -> Option<Self> {
        Some(Self { qpdf: find(&["qpdf"])?, pdftoppm: find(&["pdftoppm"])? })
    }

    /// The thinnest line and the smallest type.
    fn least_sizes(&self, file: &Path) -> [f32; 2] {
        output(Command::new(&self.qpdf).arg("--check").arg(file));
        let plain = output(Command::new(&self.qpdf).arg("--qdf").arg(file).arg("-"));
        let streams = plain.split("%% Contents for page").skip(1);
        let streams = streams.map(|rest| rest.split("endstream").next().unwrap());
        let words: Vec<_> = streams.flat_map(str::split_whitespace).collect();
        // Widths and sizes count as they stand only if no height is scaled.
        let matrices = words.windows(7).filter(|words| ["cm", "Tm"].contains(&words[6]));
        assert!(
            matrices.clone().count() > 0 && matrices.clone().all(|it| ["1", "-1"].contains(&it[3]))
        );
        ["w", "Tf"].map(|operator| {
            let operands = words.windows(2).filter(|words| words[1] == operator);
            operands.map(|words| words[0].parse().unwrap()).reduce(f32::min).unwrap()
        })
    }

    /// With a pixel to a point.
    fn margins(&self, file: &Path) -> Vec<Margins> {
        let drawn = Command::new(&self.pdftoppm).args(["-gray", "-r", "72"]).arg(file).output();
        let (drawn, mut pages) = (drawn.unwrap().stdout, Vec::new());
        let mut rest = &drawn[..];
        while let [_, size, _, pixels] =
            rest.splitn(4, |&byte| byte == b'\n').collect::<Vec<_>>()[..]
        {
            let (width, height) = std::str::from_utf8(size).unwrap().split_once(' ').unwrap();
            let [width, height] = [width, height].map(|length| length.parse::<usize>().unwrap());
            let ink = (0..width * height).filter(|&at| pixels[at] < u8::MAX);
            let around =
                |at| [at % width, width - 1 - at % width, at / width, height - 1 - at / width];
            pages
                .push(ink.map(around).reduce(|a, b| [0, 1, 2, 3].map(|side| a[side].min(b[side]))));
            rest = &pixels[width * height..];
        }
        pages
    }
}

pub fn books() -> Option<()> {
    let (tools, folder) = (Tools::find()?, tempfile::tempdir().unwrap());
    let long = "Donaudampfschifffahrtsgesellschaft ".repeat(5);
    let chapters = |side| {
        format!(
            "title = '{long}'\nauthor = '{long}'\nlessons = true\n\
             [[chapter]]\ntitle = 'Jj'\ntext = \"{long}\\n- {long}\\n  12. {long}\"\n\
             [[chapter]]\nsize = 3\ngrade = 'easy'\ncount = 1\nper_page = 1\n\
             [[chapter]]\ntitle = '{long}'\ntext = '{}'\nsize = {side}\ngrade = 'easy'\ncount = 13",
            long.repeat(9)
        )
    };
    let thick =
        |count| format!("per_page = 1\n[[chapter]]\nsize = 7\ngrade = 'easy'\ncount = {count}");
    // The pages that it must pass, the inner margin, and the size of type.
    let cases = [
        ("paper = '4x6in'", chapters(20), (0, 54, 7.0)),
        ("paper = '5x8in'", chapters(10), (0, 54, 7.0)),
        ("paper = '9x7in'", chapters(8), (0, 54, 7.0)),
        ("paper = 'a4'", chapters(15), (0, 54, 7.0)),
        ("paper = 'letter'\nlarge_print = true", chapters(12), (0, 54, 16.0)),
        ("paper = '5x8in'\nlarge_print = true", chapters(10), (0, 54, 16.0)),
        ("paper = '5x8in'", thick(140), (150, 72, 7.0)),
        ("paper = '5x8in'", thick(560), (600, 90, 7.0)),
    ];
    for (top, rest, (passed, least_inner, least_type)) in cases {
        let file = make(folder.path(), &format!("{top}\n{rest}"), "book.pdf");
        let ([line, size], pages) = (tools.least_sizes(&file), tools.margins(&file));
        assert!(line >= 0.75 && size >= least_type, "{top}: a line of {line}, type of {size}");
        assert!(pages.len() > passed && pages.len() % 2 == 0, "{top}: {} pages", pages.len());
        assert!(pages.windows(2).all(|pair| pair != [None; 2]), "{top}: two blank pages");
        for (index, margins) in pages.iter().enumerate() {
            let is_fit =
                |all: [usize; 4]| all.iter().all(|&it| it >= 36) && all[index % 2] >= least_inner;
            assert!(margins.is_none_or(is_fit), "{top}: {margins:?} on page {}", index + 1);
        }
    }
    Some(())
}

pub fn bare_boards() -> Option<()> {
    let (tools, folder) = (Tools::find()?, tempfile::tempdir().unwrap());
    let order = ["pinemi", "generate", "-n", "2", "--seed", "1", "-o"];
    output(Command::new(SUMGRID).args(order).arg(folder.path().join("day-{}.pdf")));
    for file in ["day-1.pdf", "day-2.pdf"].map(|name| folder.path().join(name)) {
        assert!(tools.least_sizes(&file)[0] >= 0.75);
        let [Some(margins)] = tools.margins(&file)[..] else { panic!("it is not one page") };
        assert!(margins.iter().all(|&margin| margin <= 1), "{margins:?}");
    }
    Some(())
}
