//! Works out subscripts, and finds what a name stands for: an index, a constant, data or a variable.

use std::ops::Range;
use std::sync::Arc;

use super::{Expanded, Expander};
use crate::base::name::{self, Member};
use crate::linear::{Expression, List};
use crate::text::error::{counted, shown};
use crate::text::linear::affine::PARAMETER;
use crate::text::linear::syntax::{Kind, Node};
use crate::text::{Doubt, ReadError};

/// What is left of a list after some subscripts.
pub struct Slice {
    list: Arc<List>,
    depth: usize,
    entries: Range<usize>,
}

impl Slice {
    pub fn len(&self) -> usize {
        self.list.shape[self.depth]
    }

    /// The lengths of the lists within it.
    pub fn inner(&self) -> &[usize] {
        &self.list.shape[self.depth + 1..]
    }

    pub fn entries(&self) -> impl Iterator<Item = Expression> {
        let entries = self.list.entries[self.entries.clone()].iter();
        entries.map(|&(value, denominator)| Expression {
            denominator,
            ..Expression::of_constant(value.into())
        })
    }
}

impl<'a> Expander<'a, '_, '_> {
    pub(super) fn index(&self, word: &str) -> Option<i64> {
        self.indices.iter().rfind(|it| it.0 == word).map(|it| it.1)
    }

    pub(super) fn named(&mut self, node: &Node<'a>) -> Expanded {
        if let Kind::Name(text) = node.kind {
            if let Some(value) = self.index(text) {
                return Ok(Expression::of_constant(value.into()));
            }
            if self.indices.is_empty() || !text.contains('_') {
                return self.meaning(&name::unspaced(text), &node.span);
            }
        }
        let mut spelling = std::mem::take(&mut self.spelling);
        let meaning = self
            .spell(node, &mut spelling)
            .and_then(|()| self.meaning(&name::key(&spelling), &node.span));
        self.spelling = spelling;
        meaning
    }

    /// A name with numbers for its indices.
    pub(super) fn spell(&mut self, node: &Node<'a>, name: &mut String) -> Result<(), ReadError> {
        name.clear();
        let (text, subscripts) = match &node.kind {
            Kind::Element(text, subscripts) => (text, subscripts),
            Kind::Name(text) => return self.spell_word(&name::unspaced(text), &node.span, name),
            _ => return Err(self.line.expected(node.span.clone(), "a name")),
        };
        if subscripts[0]
            .0
            .strip_suffix('(')
            .is_some_and(|it| self.index(it).is_some() || self.scope.knows(it))
        {
            return Err(self.line.expected(
                node.span.clone(),
                "a product with `*`, as this starts with a name of its own",
            ));
        }
        for (before, subscript) in subscripts {
            let value = match self.constant(subscript) {
                Ok((value, 1)) => value,
                Ok(_) => {
                    return Err(self
                        .line
                        .expected(subscript.span.clone(), "a whole number as the subscript"));
                }
                Err(error) => {
                    // A name such as `t[start]` can come from another line.
                    *name = name::unspaced(text).into();
                    return if self.scope.knows(name) { Ok(()) } else { Err(error) };
                }
            };
            self.spell_word(before.trim_ascii_start(), &node.span, name)?;
            name.push_str(itoa::Buffer::new().format(value));
        }
        name.push_str(&text[text.len() - 1..]);
        Ok(())
    }

    /// Appends a word such as `x_i`, in which indices may follow underscores.
    fn spell_word(
        &self,
        word: &str,
        span: &Range<usize>,
        name: &mut String,
    ) -> Result<(), ReadError> {
        let mut parts = word.split('_');
        name.extend(parts.next());
        for part in parts {
            name.push('_');
            match self.index(part) {
                Some(value @ ..0) => name.push_str(&format!("{{{value}}}")),
                Some(value) => name.push_str(itoa::Buffer::new().format(value)),
                None if !self.indices.is_empty() && self.is_unbound(part, word) => {
                    return Err(self.lacks_value(part, span));
                }
                None => name.push_str(part),
            }
        }
        Ok(())
    }

    /// Whether a subscript of a new name looks like an index, and has no value.
    fn is_unbound(&self, part: &str, word: &str) -> bool {
        let is_index = |letter: char| self.index(letter.encode_utf8(&mut [0; 4])).is_some();
        let is_letter = part.chars().count() == 1 && part.starts_with(char::is_alphabetic);
        (is_letter || (!part.is_empty() && part.chars().all(is_index)))
            && self.scope.value_of(part).is_none()
            && !self.scope.knows(word)
    }

    pub(super) fn meaning(&mut self, name: &str, span: &Range<usize>) -> Expanded {
        self.grow(usize::from(!self.needs_values), span)?;
        if name.ends_with(')')
            && name.split_once('(').is_some_and(|(stem, _)| self.scope.is_constant(stem))
        {
            return Err(self
                .line
                .expected(span.clone(), "a product with `*`, as this starts with a constant"));
        }
        if let Some(known) = self.scope.known(name, self.is_spaced) {
            return match known.terms[..] {
                [(PARAMETER, _)] if self.needs_values => Err(self.line.error(
                    span.clone(),
                    "a formula's variable cannot be a size, a subscript, a modulus or in a set",
                )),
                [_] if self.needs_values => {
                    let value =
                        self.scope.value_of(name).ok_or_else(|| self.lacks_value(name, span))?;
                    Ok(Expression::of_constant(value.into()))
                }
                _ => Ok(known),
            };
        }
        let numbered = self.scope.numbered(name);
        if let Some(slice) = self.slice(numbered.as_ref().map_or(name, |it| &it.name), span)? {
            if slice.depth < slice.list.shape.len() {
                let subscripts = counted(slice.list.shape.len(), "subscript");
                return Err(self.line.expected(
                    span.clone(),
                    format_args!("an entry of this list, with {subscripts}"),
                ));
            }
            if numbered.is_some_and(|it| it.has_parameter) {
                return Err(self
                    .line
                    .error(span.clone(), "a polynomial's variable can pick no data"));
            }
            return Ok(slice.entries().next().expect("it is one entry"));
        }
        match numbered {
            Some(it) if !it.has_parameter && self.scope.has_members(&it.name) => {
                self.meaning(&it.name, span)
            }
            _ if self.needs_values => Err(self.lacks_value(name, span)),
            numbered => self.scope.declare((name, numbered), self.is_spaced, (self.line, span)),
        }
    }

    #[cold]
    fn lacks_value(&self, name: &str, span: &Range<usize>) -> ReadError {
        let message = format!(
            "`{}` has no value here, as no `for` binds it and no equation above fixes it",
            shown(name.as_bytes())
        );
        self.line.error(span.clone(), message).doubting(Doubt::Value)
    }

    /// What a name picks from a list, if it is that of a list.
    fn slice(&mut self, name: &str, span: &Range<usize>) -> Result<Option<Slice>, ReadError> {
        if self.scope.givens.lists.is_empty() {
            return Ok(None);
        }
        let member = Member::of(name).filter(|_| self.scope.list(name).is_none());
        let (array, subscripts) =
            member.as_ref().map_or((name, &[][..]), |it| (it.array, &it.subscripts));
        let Some(list) = self.scope.list(array).cloned() else { return Ok(None) };
        self.scope.use_up(|name| name == array);
        let mut entries = 0..list.entries.len();
        for (depth, &subscript) in subscripts.iter().enumerate() {
            let message = match list.shape.get(depth) {
                Some(&length) if (1..=length as i64).contains(&subscript) => {
                    let each = entries.len() / length;
                    let start = entries.start + (subscript as usize - 1) * each;
                    entries = start..start + each;
                    continue;
                }
                Some(length) => {
                    format!("lies outside its data, where that subscript runs from 1 to {length}")
                }
                None => format!("has more subscripts than its data, which takes {depth}"),
            };
            return Err(self
                .line
                .error(span.clone(), format!("`{}` {message}", shown(name.as_bytes()))));
        }
        Ok(Some(Slice { list, depth: subscripts.len(), entries }))
    }

    fn some_list(&mut self, node: &Node<'a>) -> Result<Option<Slice>, ReadError> {
        let mut name = String::new();
        self.spell(node, &mut name)?;
        Ok(self.slice(&name, &node.span)?.filter(|slice| slice.depth < slice.list.shape.len()))
    }

    pub(super) fn list(&mut self, node: &Node<'a>) -> Result<Slice, ReadError> {
        let lacking = |line: crate::text::line::Line| {
            line.expected(node.span.clone(), "a list that is given above, as by `a = [3, 5, 4]`")
                .doubting(Doubt::Value)
        };
        self.some_list(node)?.ok_or_else(|| lacking(self.line))
    }

    /// Tells of the entries of a list, of the members of an array, or else of one value.
    pub(super) fn whole(
        &mut self,
        node: &Node<'a>,
        take: &mut dyn FnMut(Expression),
    ) -> Result<(), ReadError> {
        if let Some(slice) = self.some_list(node)? {
            self.spend_items(slice.entries.len(), &node.span)?;
            slice.entries().for_each(take);
            return Ok(());
        }
        let mut name = String::new();
        self.spell(node, &mut name)?;
        let row = Member::of(&name).filter(|_| name.contains(['[', '(', '{']));
        let (array, first) =
            row.as_ref().map_or((&name[..], &[][..]), |it| (it.array, &it.subscripts));
        let members = self.scope.members(array, first, (self.line, &node.span));
        match (
            members.len(),
            self.index(&name).is_some()
                || self.scope.knows(&name)
                || self.scope.list(array).is_some(),
        ) {
            (0, true) => return self.value(node).map(take),
            // A size of 0 leaves an array without members.
            (0, false)
                if self.scope.arrays.contains(array)
                    && self.scope.members(array, &[], (self.line, &node.span)).is_empty() => {}
            (0, false) => {
                let what = "a list, or an array with members such as x[1] or x1";
                return Err(self.line.expected(node.span.clone(), what));
            }
            (_, true) => {
                let message = format!("`{name}` is one name and an array too; rename one");
                return Err(self.line.error(node.span.clone(), message));
            }
            _ if self.needs_values => return Err(self.lacks_value(&name, &node.span)),
            _ => {}
        }
        self.spend_items(members.len(), &node.span)?;
        members.into_iter().map(Expression::of_variable).for_each(take);
        Ok(())
    }
}
