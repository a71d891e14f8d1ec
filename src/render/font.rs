//! The embedded fonts: shaping, measuring and wrapping text.

use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustybuzz::ttf_parser::{self, OutlineBuilder};
use rustybuzz::{Face, UnicodeBuffer};

use super::RenderError;

pub struct Typeface {
    pub font: Font,
    face: Face<'static>,
}

pub struct Fonts {
    pub regular: Typeface,
    pub bold: Typeface,
}

impl Fonts {
    pub fn load() -> Result<Self, RenderError> {
        let load = |data: &'static [u8]| {
            let both = Font::new(data.into(), 0).zip(Face::from_slice(data, 0));
            both.map(|(font, face)| Typeface { font, face })
                .ok_or_else(|| RenderError::Pdf("an embedded font is damaged".into()))
        };
        Ok(Self {
            regular: load(include_bytes!("fonts/NotoSans-Regular.ttf"))?,
            bold: load(include_bytes!("fonts/NotoSans-Bold.ttf"))?,
        })
    }

    pub fn face(&self, is_bold: bool) -> &Typeface {
        if is_bold { &self.bold } else { &self.regular }
    }

    /// The first character of `text` that would print as an empty box.
    pub fn missing(&self, text: &str) -> Option<char> {
        self.bold.missing(text).or(self.regular.missing(text))
    }
}

impl Typeface {
    /// The glyphs of a line, in units of the font's size.
    pub fn glyphs(&self, text: &str) -> Vec<KrillaGlyph> {
        let em = self.face.units_per_em() as f32;
        let glyph = |id: u32, [advance, right, up]: [i32; 3], range| {
            KrillaGlyph::new(
                GlyphId::new(id),
                advance as f32 / em,
                right as f32 / em,
                up as f32 / em,
                0.0,
                range,
                None,
            )
        };
        // Digits need no shaping, and a booklet has tens of thousands of them.
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let digit = |(at, digit)| {
                let id = self.face.glyph_index(digit).expect("the font has digits");
                let advance = self.face.glyph_hor_advance(id).expect("a digit has a width");
                glyph(id.0.into(), [advance.into(), 0, 0], at..at + 1)
            };
            return text.char_indices().map(digit).collect();
        }
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(rustybuzz::Direction::LeftToRight);
        let shaped = rustybuzz::shape(&self.face, &[], buffer);
        let infos = shaped.glyph_infos();
        let placed = infos.iter().zip(shaped.glyph_positions()).enumerate().map(
            |(index, (info, position))| {
                let next = infos[index..].iter().find(|later| later.cluster != info.cluster);
                let range =
                    info.cluster as usize..next.map_or(text.len(), |next| next.cluster as usize);
                glyph(
                    info.glyph_id,
                    [position.x_advance, position.x_offset, position.y_offset],
                    range,
                )
            },
        );
        placed.collect()
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        size * self.glyphs(text).iter().map(|glyph| glyph.x_advance).sum::<f32>()
    }

    /// Draws a glyph's outline, and returns the font's size in the units that it uses.
    pub fn trace(&self, glyph: &KrillaGlyph, pen: &mut impl OutlineBuilder) -> f32 {
        self.face.outline_glyph(ttf_parser::GlyphId(glyph.glyph_id.to_u32() as u16), pen);
        self.face.units_per_em() as f32
    }

    fn missing(&self, text: &str) -> Option<char> {
        let boxed = self.glyphs(text).into_iter().find(|glyph| glyph.glyph_id.to_u32() == 0)?;
        let mut cluster = text[boxed.text_range].chars();
        cluster
            .clone()
            .find(|&character| self.face.glyph_index(character).is_none())
            .or(cluster.next())
    }

    /// Breaks text into lines at spaces, but rather not those of "row 2" or "6 - 5 = 1", and within
    /// a word only if it is wider than a line: then after a slash or a hyphen, if it has one.
    pub fn wrap<'a>(&self, text: &'a str, size: f32, width: f32) -> Vec<&'a str> {
        let (glyphs, mut lines, mut start) = (self.glyphs(text), Vec::new(), 0);
        while start < text.len() {
            let (first, mut used) =
                (glyphs.partition_point(|glyph| glyph.text_range.start < start), 0.0);
            let overflow = glyphs[first..].iter().find(|glyph| {
                used += size * glyph.x_advance;
                used > width && glyph.text_range.start > start
            });
            let end = overflow.map_or(text.len(), |glyph| {
                let line = &text[start..glyph.text_range.end];
                let mut spaces = line.rmatch_indices(' ').map(|(at, _)| at);
                let parts_no_number = |at: &usize| {
                    !text[start + at + 1..]
                        .starts_with(|next: char| next.is_ascii_digit() || "+-–=".contains(next))
                };
                let space = spaces.clone().take(6).find(parts_no_number).or(spaces.next());
                let joint = text[start..glyph.text_range.start].rfind(['/', '-']).map(|at| at + 1);
                space.or(joint).map_or(glyph.text_range.start, |at| start + at)
            });
            lines.push(text[start..end].trim_end_matches(' '));
            start = text.len() - text[end..].trim_start_matches(' ').len();
        }
        lines
    }
}
