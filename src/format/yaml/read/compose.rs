//! Builds the tree of one document from its nodes in order: aliases, merges and duplicates.

use std::borrow::Cow;

use granit_parser::Tag;

use super::tree::{Entry, Node, Transcoded, Tree, Value};
use super::{errors, tags};
use crate::base::expansion::too_expansive;
use crate::base::findings::Findings;
use crate::base::limits::exceeded;
use crate::base::order;
use crate::yaml::scalar;
use crate::{Error, FieldPath, Limits, Result, Segment, json};

/// What a key or a value in the text costs of `Limits::expansion_allowance_bytes`.
const ALLOWANCE_PER_NODE: usize = 56;
/// What it costs of the memory that the text earns by `Limits::max_expansion`. Real documents have about a
/// dozen bytes of text for each node, so the default ratio lets them be of any length.
const EARNED_PER_NODE: usize = 256;
/// The nodes that any allowance has room for.
const FREE_NODES: usize = 1024;

#[derive(Clone, Copy)]
pub(super) enum Collection {
    Sequence,
    Mapping,
}

/// Where a node starts, and what is written before it.
#[derive(Clone, Copy)]
pub(super) struct Properties<'t> {
    pub(super) offset: usize,
    /// The parser's number for the anchor, or 0.
    pub(super) anchor: usize,
    pub(super) tag: Option<&'t Tag>,
}

impl Properties<'_> {
    pub(super) fn at(offset: usize) -> Self {
        Self { offset, anchor: 0, tag: None }
    }
}

/// How much a node holds once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

impl Size {
    fn grow(&mut self, by: Size) {
        self.nodes = self.nodes.saturating_add(by.nodes);
        self.bytes = self.bytes.saturating_add(by.bytes);
    }

    fn check(self, limits: &Limits, offset: usize) -> Result<()> {
        let what = "aliases and merges expand too far";
        if self.nodes > limits.max_alias_nodes {
            return Err(exceeded(what, "max_alias_nodes", limits.max_alias_nodes).at(offset));
        }
        if self.bytes > limits.max_alias_bytes {
            return Err(exceeded(what, "max_alias_bytes", limits.max_alias_bytes).at(offset));
        }
        Ok(())
    }
}

/// A node that has an anchor, for the aliases that refer to it.
struct Anchored<'a> {
    value: Value<'a>,
    size: Size,
    /// The levels of collections in it.
    height: usize,
}

/// A collection whose end has not come yet.
struct Open<'a> {
    offset: usize,
    anchor: usize,
    /// Where its members start in the pending items or entries.
    first: usize,
    total_before: Size,
    tallest_member: usize,
    awaits: Awaits<'a>,
}

/// What the next node is to an open collection.
enum Awaits<'a> {
    Item { index: usize },
    Key,
    ValueOf { key: Cow<'a, str>, key_offset: usize },
    MappingsToMerge,
}

pub(crate) struct Composer<'a, 'c> {
    document: &'a str,
    limits: &'c Limits,
    findings: &'c mut Findings,
    tree: Tree<'a>,
    /// The members of the open collections, which move to `tree` when theirs ends.
    pending: Tree<'a>,
    open: Vec<Open<'a>>,
    /// By the parser's anchor number. An anchor is unset while its collection is open.
    anchors: Vec<Option<Anchored<'a>>>,
    /// The size of the document so far, with its aliases expanded.
    total: Size,
    /// The part of that which aliases have added.
    aliased: Size,
    /// What merges have copied. Nested ones copy the same entries again, with no alias involved.
    merged: Size,
    /// How many keys and values the text has had so far. An alias counts as one.
    written_nodes: usize,
    /// The furthest offset of one of those.
    furthest_offset: usize,
    root: Option<Node<'a>>,
}

impl<'a, 'c> Composer<'a, 'c> {
    pub(crate) fn new(document: &'a str, limits: &'c Limits, findings: &'c mut Findings) -> Self {
        Self {
            document,
            limits,
            findings,
            tree: Tree::default(),
            pending: Tree::default(),
            open: Vec::new(),
            anchors: Vec::new(),
            total: Size::default(),
            aliased: Size::default(),
            merged: Size::default(),
            written_nodes: 0,
            furthest_offset: 0,
            root: None,
        }
    }

    /// Whether a root other than null has been read to its end.
    pub(super) fn is_complete(&self) -> bool {
        self.root.is_some()
    }

    /// Refuses a tree that is too large for its text, before the objects that it stands for are charged.
    #[inline]
    pub(super) fn check_room(&self) -> Result<()> {
        // A lower ratio is meant for the objects, and real documents must still be parsed.
        let ratio = self.limits.max_expansion.max(Limits::DEFAULT.max_expansion);
        let earned = ratio.saturating_mul(self.furthest_offset) / EARNED_PER_NODE;
        let allowed = FREE_NODES + self.limits.expansion_allowance_bytes / ALLOWANCE_PER_NODE;
        if self.written_nodes.saturating_sub(earned) > allowed {
            return Err(too_expansive(self.limits.max_expansion).at(self.furthest_offset));
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Option<Transcoded>> {
        self.root.map(|root| Transcoded::new(&self.tree, &root, self.document.len())).transpose()
    }

    /// The path of the node that comes next.
    pub(super) fn path(&self) -> FieldPath {
        path(&self.open)
    }

    /// A value that is left out, which means null. Errors point to its key, if it has one.
    pub(super) fn omitted(&mut self, mut properties: Properties<'_>) -> Result<()> {
        if let Some(Open { awaits: Awaits::ValueOf { key_offset, .. }, .. }) = self.open.last() {
            properties.offset = *key_offset;
        }
        self.scalar(Cow::Borrowed(""), true, properties)
    }

    pub(super) fn scalar(&mut self, text: Cow<'a, str>, is_plain: bool, properties: Properties<'_>) -> Result<()> {
        let Properties { offset, anchor, tag } = properties;
        let size = Size { nodes: 1, bytes: text.len() };
        self.total.grow(size);
        let mut is_merge_key = text == "<<";
        let changes_as_float = (is_plain || tag.is_some()) && scalar::changes_as_float(&text);
        let value = match tag {
            None if is_plain => tags::plain(text),
            None => {
                is_merge_key = false;
                Value::String(text)
            }
            Some(tag) => {
                let name = tags::standard_name(tag).filter(|name| tags::is_for_scalars(name));
                is_merge_key &= name.as_deref() == Some("merge");
                if name.is_none() {
                    self.report(|| errors::stray_tag(offset));
                }
                tags::tagged(name.as_deref().unwrap_or("str"), text)
                    .map_err(|message| errors::invalid(message, offset))?
            }
        };
        // An integer that fits a `u64` reaches the JSON with its digits, and is judged where that is read.
        if changes_as_float
            && let Value::Float(float) = value
            // A key that loses even more digits is reported for that.
            && !(self.awaits_key() && tags::is_narrowed_as_key(float))
        {
            self.report(|| json::number::rounded().at(offset));
        }
        self.define(anchor, &value, size, 0);
        match self.open.last_mut() {
            Some(Open { awaits: awaits @ Awaits::Key, .. }) if is_merge_key => {
                *awaits = Awaits::MappingsToMerge;
                Ok(())
            }
            _ => self.attach(Node { offset, value }, 0),
        }
    }

    fn awaits_key(&self) -> bool {
        matches!(self.open.last(), Some(Open { awaits: Awaits::Key, .. }))
    }

    fn define(&mut self, anchor: usize, value: &Value<'a>, size: Size, height: usize) {
        if anchor != 0 {
            self.anchors.resize_with(self.anchors.len().max(anchor + 1), || None);
            self.anchors[anchor] = Some(Anchored { value: value.clone(), size, height });
        }
    }

    pub(super) fn alias(&mut self, anchor: usize, offset: usize) -> Result<()> {
        let Some(Some(target)) = self.anchors.get(anchor) else {
            return Err(errors::invalid("an alias stands inside its own anchor", offset));
        };
        self.aliased.grow(target.size);
        self.total.grow(target.size);
        self.aliased.check(self.limits, offset)?;
        if self.open.len() + target.height > self.limits.max_depth {
            return Err(self.limits.too_deep().at(offset));
        }
        self.attach(Node { offset, value: target.value.clone() }, target.height)
    }

    pub(super) fn start(&mut self, collection: Collection, properties: Properties<'_>) -> Result<()> {
        let Properties { offset, anchor, tag } = properties;
        if self.open.len() >= self.limits.max_depth {
            return Err(self.limits.too_deep().at(offset));
        }
        let (awaits, first, fitting_tags): (_, _, &[&str]) = match collection {
            Collection::Sequence => (Awaits::Item { index: 0 }, self.pending.items.len(), &["seq", "omap", "pairs"]),
            Collection::Mapping => (Awaits::Key, self.pending.entries.len(), &["map", "set"]),
        };
        if let Some(tag) = tag
            && !tags::standard_name(tag).is_some_and(|name| fitting_tags.contains(&&*name))
        {
            self.report(|| errors::stray_tag(offset));
        }
        let total_before = self.total;
        self.total.grow(Size { nodes: 1, bytes: 0 });
        self.open.push(Open { offset, anchor, first, total_before, tallest_member: 0, awaits });
        Ok(())
    }

    pub(super) fn end(&mut self) -> Result<()> {
        let Some(open) = self.open.pop() else {
            return Ok(());
        };
        let value = if matches!(open.awaits, Awaits::Item { .. }) {
            let start = self.tree.items.len();
            self.tree.items.extend(self.pending.items.drain(open.first..));
            Value::Sequence(start..self.tree.items.len())
        } else {
            self.end_mapping(open.first)
        };
        let size = Size {
            nodes: self.total.nodes - open.total_before.nodes,
            bytes: self.total.bytes - open.total_before.bytes,
        };
        self.define(open.anchor, &value, size, open.tallest_member + 1);
        self.attach(Node { offset: open.offset, value }, open.tallest_member + 1)
    }

    /// Sorts the entries from `first` on. Of those with one key the last wins, as in Go.
    fn end_mapping(&mut self, first: usize) -> Value<'a> {
        order::sort_by(&mut self.pending.entries[first..], |a, b| a.key.cmp(&b.key));
        let start = self.tree.entries.len();
        let mut pending = std::mem::take(&mut self.pending.entries);
        for entry in pending.drain(first..) {
            let Some(last) = self.tree.entries[start..].last_mut().filter(|e| e.key == entry.key) else {
                self.tree.entries.push(entry);
                continue;
            };
            let is_merged = entry.is_merged;
            let offset = entry.key_offset;
            let lost = std::mem::replace(last, entry);
            // A merged entry is meant to be overridden, so only the loss of a written one is reported.
            if !lost.is_merged {
                let at_the_root = self.open.is_empty();
                if is_merged {
                    self.report(|| errors::overridden_by_merge(&lost.key, lost.key_offset));
                } else {
                    self.report(|| errors::duplicate_key(&lost.key, at_the_root, offset));
                }
            }
        }
        self.pending.entries = pending;
        Value::Mapping(start..self.tree.entries.len())
    }

    /// Gives a finished node to the collection that waits for it.
    fn attach(&mut self, node: Node<'a>, height: usize) -> Result<()> {
        self.written_nodes += 1;
        self.furthest_offset = self.furthest_offset.max(node.offset);
        self.check_room()?;
        if let Value::Float(float) = node.value {
            self.check_float(float, node.offset)?;
        }
        let Some(parent) = self.open.last_mut() else {
            self.root = Some(node).filter(|root| !matches!(root.value, Value::Null));
            return Ok(());
        };
        parent.tallest_member = parent.tallest_member.max(height);
        match std::mem::replace(&mut parent.awaits, Awaits::Key) {
            Awaits::Item { index } => {
                parent.awaits = Awaits::Item { index: index + 1 };
                self.pending.items.push(node);
            }
            Awaits::Key => {
                let key = tags::key_name(node.value)
                    .map_err(|message| errors::invalid_key(message, self.document, node.offset))?;
                parent.awaits = Awaits::ValueOf { key, key_offset: node.offset };
            }
            Awaits::ValueOf { key, key_offset } => {
                self.pending.entries.push(Entry { key, key_offset, node, is_merged: false });
            }
            Awaits::MappingsToMerge => self.merge(&node)?,
        }
        Ok(())
    }

    /// A value must be finite, and a key loses the digits that an `f32` has no room for.
    fn check_float(&mut self, float: f64, offset: usize) -> Result<()> {
        if !float.is_finite() && !self.awaits_key() {
            return Err(errors::invalid("JSON has no infinity or NaN; quote the value if it is text", offset));
        }
        if self.awaits_key() && tags::is_narrowed_as_key(float) {
            self.report(|| errors::rounded_key(offset));
        }
        Ok(())
    }

    fn merge(&mut self, node: &Node<'a>) -> Result<()> {
        let mappings = match &node.value {
            Value::Sequence(items) => &self.tree.items[items.clone()],
            _ => std::slice::from_ref(node),
        };
        // The first mapping of a list wins, so it goes in last.
        for mapping in mappings.iter().rev() {
            let Value::Mapping(entries) = &mapping.value else {
                let message = "the merge key << takes a mapping or a list of mappings";
                return Err(errors::invalid(message, mapping.offset));
            };
            for entry in &self.tree.entries[entries.clone()] {
                let text = if let Value::String(text) = &entry.node.value { text.len() } else { 0 };
                self.merged.grow(Size { nodes: 1, bytes: entry.key.len() + text });
                self.merged.check(self.limits, mapping.offset)?;
                self.pending.entries.push(Entry { is_merged: true, ..entry.clone() });
            }
        }
        Ok(())
    }

    fn report(&mut self, finding: impl FnOnce() -> Error) {
        self.findings.report(|| finding().within(&path(&self.open)));
    }
}

/// The path of the node that the innermost of the `open` collections waits for.
fn path(open: &[Open<'_>]) -> FieldPath {
    let segments = open.iter().filter_map(|open| match &open.awaits {
        Awaits::Item { index } => Some(Segment::Index(*index)),
        Awaits::ValueOf { key, .. } => Some(Segment::member(key)),
        Awaits::Key | Awaits::MappingsToMerge => None,
    });
    segments.collect()
}
