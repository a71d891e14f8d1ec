//! Rewrites a book file with IDs in place of its orders, and keeps all else as it was typed.

use toml_edit::{Array, Document, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::design::Design;
use super::read::VERSION;
use crate::render::Puzzle;

const ORDER_KEYS: [&str; 4] = ["count", "size", "grade", "symmetric"];
const INDENT: &str = "\n    ";

pub fn pinned(source: &Document<String>, design: &Design, puzzles: &[Puzzle]) -> String {
    let mut document = without_exclusions(source);
    document.entry("version").or_insert(VERSION.into());
    let tables: Vec<&mut dyn TableLike> = match &mut document["chapter"] {
        Item::ArrayOfTables(tables) => tables.iter_mut().map(|table| table as _).collect(),
        Item::Value(Value::Array(values)) => {
            values.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
        }
        single => single.as_table_like_mut().into_iter().collect(),
    };
    for (table, (chapter, puzzles)) in tables.into_iter().zip(design.with_puzzles(puzzles)) {
        if chapter.order.is_some() {
            let is_order = |(key, _): (&str, _)| ORDER_KEYS.into_iter().find(|&order| order == key);
            let keys: Vec<_> = table.iter().filter_map(is_order).collect();
            let remarks = keys.into_iter().flat_map(|key| remove(table, key)).collect();
            let ids = puzzles[chapter.listed.len()..].iter().map(|puzzle| puzzle.board.id());
            append(table.entry("puzzles").or_insert(Array::new().into()), remarks, ids);
        }
    }
    document.to_string()
}

/// A pinned book must print without other files, and after its own puzzles were added to them. So
/// `exclude` becomes a comment.
fn without_exclusions(source: &Document<String>) -> DocumentMut {
    let mut text = source.raw().to_owned();
    if let Some((key, value)) = source.get_key_value("exclude")
        && let Some((key, value)) = key.span().zip(value.span())
    {
        let comment = format!("# {}", text[key.start..value.end].replace('\n', "\n# "));
        text.replace_range(key.start..value.end, &comment);
    }
    text.parse().expect("a key at the top has its lines to itself")
}

fn comments(space: Option<&RawString>) -> impl Iterator<Item = String> {
    let lines = space.and_then(RawString::as_str).unwrap_or("").lines().map(str::trim);
    lines.filter(|line| !line.is_empty()).map(String::from)
}

/// Returns the comments above the key and beside it.
fn remove(table: &mut dyn TableLike, key: &str) -> Vec<String> {
    let mut remarks: Vec<_> =
        comments(table.key(key).and_then(|key| key.leaf_decor().prefix())).collect();
    let item = table.remove(key);
    remarks.extend(comments(item.as_ref().and_then(|item| item.as_value()?.decor().suffix())));
    remarks
}

/// Adds the IDs below the remarks, in the form that the listed puzzles have.
fn append(listed: &mut Item, remarks: Vec<String>, ids: impl Iterator<Item = String>) {
    match listed {
        Item::Value(Value::Array(list)) => {
            // A comment beside the last member stays there, though a comma comes before it.
            let last = list.iter_mut().last().map(|last| {
                let beside = comments(last.decor().suffix()).collect::<Vec<_>>();
                last.decor_mut().set_suffix("");
                beside
            });
            let beside = last.into_iter().flatten().chain(comments(Some(list.trailing())));
            let mut before = beside.map(|line| format!(" {line}")).collect::<Vec<_>>().join(INDENT);
            remarks.iter().for_each(|line| before.extend([INDENT, line]));
            for id in ids {
                let prefix = std::mem::take(&mut before) + INDENT;
                list.push_formatted(Value::from(id).decorated(prefix, ""));
            }
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        Item::ArrayOfTables(tables) => {
            let mut before: String = remarks.iter().flat_map(|line| ["\n", line]).collect();
            for id in ids {
                let mut table = Table::from_iter([("id", id)]);
                table.decor_mut().set_prefix(std::mem::take(&mut before) + "\n");
                tables.push(table);
            }
        }
        single => {
            *single = match std::mem::take(single) {
                Item::Table(mut table) => {
                    // In an array, a table that is marked as dotted keys would not be written.
                    table.set_dotted(false);
                    Item::ArrayOfTables([table].into_iter().collect())
                }
                other => {
                    let mut list = Array::new();
                    other.into_value().into_iter().for_each(|value| list.push_formatted(value));
                    list.into()
                }
            };
            append(single, remarks, ids);
        }
    }
}
