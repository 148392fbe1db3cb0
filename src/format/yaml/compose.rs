//! Builds the tree of one document from its nodes in order: aliases, merges and duplicates.

use std::borrow::Cow;

use granit_parser::Tag;

use super::tree::{Entry, Node, Transcoded, Tree, Value};
use super::{faults, scalar, tags};
use crate::base::expansion::too_expansive;
use crate::base::findings::Findings;
use crate::base::limits::exceeded;
use crate::base::order;
use crate::{Error, FieldPath, Limits, Result, Segment, json};

/// What a written key or value is charged against the allowance for expansion, and against the ratio. Real
/// documents have about a dozen bytes for each, so the default ratio lets them be of any length.
const NODE_CHARGES: (usize, usize) = (56, 256);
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

enum Awaits<'a> {
    Item { index: usize },
    Key,
    ValueOf { key: Cow<'a, str>, key_offset: usize },
    MappingsToMerge,
}

pub(super) struct Composer<'a, 'c> {
    document: &'a str,
    limits: &'c Limits,
    findings: &'c mut Findings,
    tree: Tree<'a>,
    /// The members of the open collections, which move to `tree` when theirs ends.
    pending: Tree<'a>,
    open: Vec<Open<'a>>,
    /// By the parser's anchor number. An anchor is unset while its collection is open.
    anchors: Vec<Option<Anchored<'a>>>,
    total: Size,
    aliased: Size,
    /// What merges have copied. Nested ones copy the same entries again, with no alias involved.
    merged: Size,
    /// The keys and values that are written out, and the furthest offset of one.
    written: (usize, usize),
    root: Option<Node<'a>>,
}

impl<'a, 'c> Composer<'a, 'c> {
    pub(super) fn new(document: &'a str, limits: &'c Limits, findings: &'c mut Findings) -> Self {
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
            written: (0, 0),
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
        let (count, offset) = self.written;
        // A lower ratio is meant for the objects, and real documents must still be parsed.
        let ratio = self.limits.max_expansion.max(Limits::DEFAULT.max_expansion);
        let earned = ratio.saturating_mul(offset) / NODE_CHARGES.1;
        if count.saturating_sub(earned) > FREE_NODES + self.limits.expansion_allowance_bytes / NODE_CHARGES.0 {
            return Err(too_expansive(self.limits.max_expansion).at(offset));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Option<Transcoded>> {
        self.root.map(|root| Transcoded::new(&self.tree, &root, self.document.len())).transpose()
    }

    /// The path of the node that comes next.
    pub(super) fn path(&self) -> FieldPath {
        path(&self.open)
    }

    /// A null that is not written. If it has a key, that stands for its place.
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
                    self.report(|| faults::stray_tag(offset));
                }
                tags::tagged(name.as_deref().unwrap_or("str"), text)
                    .map_err(|problem| faults::invalid(problem, offset))?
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
            return Err(faults::invalid("an alias stands inside its own anchor", offset));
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
            self.report(|| faults::stray_tag(offset));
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
            let (is_merged, offset) = (entry.is_merged, entry.key_offset);
            let lost = std::mem::replace(last, entry);
            if !lost.is_merged {
                let at_the_root = self.open.is_empty();
                self.report(|| match is_merged {
                    true => faults::overridden_by_merge(&lost.key, lost.key_offset),
                    false => faults::duplicate_key(&lost.key, at_the_root, offset),
                });
            }
        }
        self.pending.entries = pending;
        Value::Mapping(start..self.tree.entries.len())
    }

    /// Gives a finished node to the collection that waits for it.
    fn attach(&mut self, node: Node<'a>, height: usize) -> Result<()> {
        self.written = (self.written.0 + 1, self.written.1.max(node.offset));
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
                    .map_err(|problem| faults::invalid_key(problem, self.document, node.offset))?;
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
            return Err(faults::invalid("JSON has no infinity or NaN; quote the value if it is text", offset));
        }
        if self.awaits_key() && tags::is_narrowed_as_key(float) {
            self.report(|| faults::rounded_key(offset));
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
                let problem = "the merge key << takes a mapping or a list of mappings";
                return Err(faults::invalid(problem, mapping.offset));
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
