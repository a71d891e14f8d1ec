//! The keys of a book file, version 1, and the types of their values.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_spanned::Spanned;

use crate::render::words::Words;

pub type Text = Spanned<String>;
pub type Number = Spanned<i64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    pub title: Option<Text>,
    pub subtitle: Option<Text>,
    pub author: Option<Text>,
    pub copyright: Option<Text>,
    pub language: Option<Text>,
    pub paper: Option<Text>,
    pub per_page: Option<Number>,
    pub seed: Option<Number>,
    pub cover: Option<bool>,
    pub contents: Option<bool>,
    pub rules: Option<bool>,
    pub ids: Option<bool>,
    pub key: Option<bool>,
    pub lessons: Option<bool>,
    pub bookmarks: Option<bool>,
    pub large_print: Option<Spanned<bool>>,
    pub exclude: Option<Spanned<Form<IgnoredAny>>>,
    pub chapter: Option<Spanned<Form<Chapter>>>,
    #[serde(default)]
    pub words: BTreeMap<Word, Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: Option<Text>,
    pub text: Option<Text>,
    pub per_page: Option<Number>,
    pub puzzles: Option<Spanned<Form<Listed>>>,
    pub count: Option<Number>,
    pub size: Option<Number>,
    pub grade: Option<Text>,
    pub symmetric: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listed {
    pub id: Option<Text>,
    pub title: Option<Text>,
}

/// A key of `[words]`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(pub &'static str);

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(key: D) -> Result<Self, D::Error> {
        let key = String::deserialize(key)?;
        let known = Words::KEYS.iter().find(|&&known| known == key);
        known.map(|&known| Self(known)).ok_or_else(|| Error::unknown_field(&key, Words::KEYS))
    }
}

/// A value that may take several forms. An `untagged` enum would lose the spans within it.
pub enum Form<T> {
    Text(String),
    Table(T),
    Array(Vec<Spanned<Self>>),
    Other,
}

/// The members of an array. Anything else is its only member.
pub fn members<T>(value: Option<Spanned<Form<T>>>) -> Vec<Spanned<Form<T>>> {
    match value.map(|value| (value.span(), value.into_inner())) {
        Some((_, Form::Array(members))) => members,
        single => single.into_iter().map(|(span, form)| Spanned::new(span, form)).collect(),
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Form<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(FormVisitor(PhantomData))
    }
}

struct FormVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FormVisitor<T> {
    type Value = Form<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table or an array")
    }

    /// `puzzles = 12` is a likely slip, which deserves a message of its own.
    fn visit_i64<E>(self, _: i64) -> Result<Form<T>, E> {
        Ok(Form::Other)
    }

    fn visit_str<E>(self, text: &str) -> Result<Form<T>, E> {
        Ok(Form::Text(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Form<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(Form::Table)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<Form<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(array)).map(Form::Array)
    }
}
