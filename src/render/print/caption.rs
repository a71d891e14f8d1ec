//! The line above a board or a lesson: its name, a remark, and its grade in dots.

use super::frame::Frame;
use super::layout::Layout;
use super::mark::{FAINT, MUTED, Mark, Nib, Type};
use crate::pinemi::Grade;

/// The width of the dots that show a grade, with the space before them, in units of the type's
/// size.
const METER: f32 = 3.5;

pub struct Caption {
    pub name: String,
    pub remark: String,
    pub grade: Option<Grade>,
}

impl Caption {
    fn remark_type(frame: &Frame, name: Type) -> Type {
        frame.type_in_points(0.82 * name.size).muted().flush_right()
    }

    fn meter_width(&self, remark: Type) -> f32 {
        self.grade.map_or(0.0, |_| METER * remark.size)
    }

    /// What stands on the left and on the right of each line. The remark shares the name's last
    /// line if it fits there.
    fn lines(&self, layout: &Layout, width: f32, name: Type) -> Vec<[&str; 2]> {
        let style = Self::remark_type(&layout.frame, name);
        let room = width - self.meter_width(style);
        let mut lines: Vec<_> =
            layout.wrap(&self.name, width, name).into_iter().map(|line| [line, ""]).collect();
        let remark = layout.measure(&self.remark, style) + style.size;
        match lines.last_mut() {
            Some([left, right]) if layout.measure(left, name) + remark <= room => {
                *right = &self.remark;
            }
            _ => lines
                .extend(layout.wrap(&self.remark, room, style).into_iter().map(|line| ["", line])),
        }
        lines
    }

    pub fn height(&self, layout: &Layout, width: f32, name: Type) -> f32 {
        (self.lines(layout, width, name).len().max(1) as f32 + 0.2) * name.leading()
    }

    pub fn set_above(&self, layout: &mut Layout, (left, top): (f32, f32), width: f32, name: Type) {
        let (style, right, last) =
            (Self::remark_type(&layout.frame, name), left + width, top - 0.6 * name.size);
        for (up, [start, end]) in self.lines(layout, width, name).into_iter().rev().enumerate() {
            let y = last - up as f32 * name.leading();
            layout.text(start, (left, y), name);
            layout.text(end, (right - self.meter_width(style), y), style);
        }
        let Some(grade) = self.grade else { return };
        let dot = |&level: &Grade| {
            let from_right = (Grade::ALL.len() - level as usize) as f32;
            let (x, y) = (right - (0.62 * from_right - 0.42) * style.size, last - 0.3 * style.size);
            // Not every viewer draws a line of no length.
            [(x - 0.01, y), (x, y)]
        };
        let (reached, beyond) = Grade::ALL.split_at(grade as usize + 1);
        for (levels, grey) in [(reached, MUTED / 2), (beyond, FAINT)] {
            let nib = Nib { width: 0.44 * style.size, grey, is_round: true };
            layout.put(Mark::Lines(levels.iter().map(dot).collect(), nib));
        }
    }
}
