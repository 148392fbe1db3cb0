//! One YAML document in JSON's data model, and its JSON text.

use std::borrow::Cow;
use std::ops::Range;

use crate::json::escape::write_string;
use crate::json::number::{write_float, write_integer};
use crate::{Error, Result};

/// The members of all collections. An alias shares its anchor's range instead of copying it.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) items: Vec<Node<'a>>,
    pub(super) entries: Vec<Entry<'a>>,
}

#[derive(Clone)]
pub(super) struct Node<'a> {
    /// Where it stands in the document.
    pub(super) offset: usize,
    pub(super) value: Value<'a>,
}

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    String(Cow<'a, str>),
    /// A range of [`Tree::items`].
    Sequence(Range<usize>),
    /// A range of [`Tree::entries`], sorted by key and without duplicates.
    Mapping(Range<usize>),
}

#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) key_offset: usize,
    pub(super) node: Node<'a>,
    /// It came in through `<<`, so it is there to be overridden.
    pub(super) is_merged: bool,
}

/// The JSON text of a YAML document, with the way back to the YAML.
#[derive(Debug)]
pub(crate) struct Transcoded {
    json: String,
    /// The offsets in the JSON and in the YAML of each key and value, in the JSON's order.
    places: Vec<(usize, usize)>,
}

impl Transcoded {
    pub(super) fn new(tree: &Tree<'_>, root: &Node<'_>, yaml_length: usize) -> Result<Self> {
        let mut writer = Writer {
            tree,
            json: Vec::with_capacity(yaml_length),
            places: Vec::with_capacity(1 + tree.items.len() + 2 * tree.entries.len()),
        };
        writer.node(root)?;
        let json = String::from_utf8(writer.json).map_err(|_| Error::syntax("the text is not valid UTF-8"))?;
        Ok(Self { json, places: writer.places })
    }

    /// Compact JSON with sorted keys, as Go's `YAMLToJSON` gives it.
    pub(crate) fn json(&self) -> &str {
        &self.json
    }

    /// The offset in the YAML of the last key or value that starts at or before `json_offset`.
    pub(crate) fn source_offset(&self, json_offset: usize) -> usize {
        let count = self.places.partition_point(|&(json, _)| json <= json_offset);
        self.places[..count].last().map_or(0, |&(_, yaml)| yaml)
    }
}

struct Writer<'t> {
    tree: &'t Tree<'t>,
    json: Vec<u8>,
    places: Vec<(usize, usize)>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node<'_>) -> Result<()> {
        self.places.push((self.json.len(), node.offset));
        match &node.value {
            Value::Null => self.json.extend_from_slice(b"null"),
            Value::Bool(true) => self.json.extend_from_slice(b"true"),
            Value::Bool(false) => self.json.extend_from_slice(b"false"),
            Value::Int(value) => write_integer(&mut self.json, *value),
            Value::Float(value) => write_float(&mut self.json, *value)?,
            Value::String(text) => write_string(&mut self.json, text),
            Value::Sequence(items) => {
                self.json.push(b'[');
                for (index, item) in self.tree.items[items.clone()].iter().enumerate() {
                    if index > 0 {
                        self.json.push(b',');
                    }
                    self.node(item)?;
                }
                self.json.push(b']');
            }
            Value::Mapping(entries) => {
                self.json.push(b'{');
                for (index, entry) in self.tree.entries[entries.clone()].iter().enumerate() {
                    if index > 0 {
                        self.json.push(b',');
                    }
                    self.places.push((self.json.len(), entry.key_offset));
                    write_string(&mut self.json, &entry.key);
                    self.json.push(b':');
                    self.node(&entry.node)?;
                }
                self.json.push(b'}');
            }
        }
        Ok(())
    }
}
