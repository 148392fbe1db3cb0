//! Builds the tree of one document from the parser's events: aliases, merges and duplicates.

use std::borrow::Cow;

use granit_parser::{Event, Parser, ScalarStyle, Span, Tag};

use super::dialect::Source;
use super::tree::{Entry, Node, Tree, Value};
use super::{faults, tags};
use crate::findings::Findings;
use crate::limits::exceeded;
use crate::{Error, FieldPath, Limits, Result, Segment};

/// Reads the only document of `source`, and returns its root unless it is empty or null.
pub(super) fn compose<'a>(
    source: &'a Source<'a>,
    limits: &Limits,
    findings: &mut Findings,
) -> Result<Option<(Tree<'a>, Node<'a>)>> {
    let options = granit_parser::options! {
        emit_comments: false,
        block_scalar_indent_at_least_one: true,
        // Ours is the limit on both together; these keep the parser from looking far beyond it.
        flow_nesting_limit: limits.max_depth.saturating_add(1),
        block_nesting_limit: limits.max_depth.saturating_add(1),
    };
    let mut composer = Composer {
        source,
        limits,
        findings,
        tree: Tree::default(),
        pending: Tree::default(),
        open: Vec::new(),
        anchors: Vec::new(),
        total: Size::default(),
        aliased: Size::default(),
        root: None,
    };
    for next in Parser::new_from_str_with_options(source.masked(), options) {
        let outcome = match next {
            Ok((event, span)) => composer.event(event, &span),
            Err(error) if composer.root.is_some() => Err(faults::after_the_root(&error)),
            Err(error) => Err(faults::syntax(&error, source.original(), limits)),
        };
        outcome.map_err(|error| error.within(&path(&composer.open)))?;
    }
    Ok(composer.root.map(|root| (composer.tree, root)))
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

struct Composer<'a, 'c> {
    source: &'a Source<'a>,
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
    root: Option<Node<'a>>,
}

impl<'a> Composer<'a, '_> {
    fn event(&mut self, event: Event<'a>, span: &Span) -> Result<()> {
        let offset = span.start.byte_offset().unwrap_or_default();
        if self.root.is_some() && event.is_node() {
            let is_empty = event.scalar().is_some_and(|(_, style)| style.is_omitted());
            return if is_empty { Ok(()) } else { Err(faults::second_document(offset)) };
        }
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let text = self.source.unmask(style, span).map_or(value, Cow::Owned);
                self.scalar(text, style, anchor_id, tag.as_deref(), span)
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, offset),
            Event::SequenceStart { anchor_id, tag, .. } => {
                self.start(Awaits::Item { index: 0 }, anchor_id, tag.as_deref(), span)
            }
            Event::MappingStart { anchor_id, tag, .. } => self.start(Awaits::Key, anchor_id, tag.as_deref(), span),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(),
            _ => Ok(()),
        }
    }

    fn scalar(
        &mut self,
        text: Cow<'a, str>,
        style: ScalarStyle,
        anchor: usize,
        tag: Option<&Tag>,
        span: &Span,
    ) -> Result<()> {
        let offset = self.scalar_offset(style, span);
        let size = Size { nodes: 1, bytes: text.len() };
        self.total.grow(size);
        let mut is_merge_key = text == "<<";
        let value = match tag {
            None if style.is_plain() => tags::plain(text),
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
        self.define(anchor, &value, size, 0);
        match self.open.last_mut() {
            Some(Open { awaits: awaits @ Awaits::Key, .. }) if is_merge_key => {
                *awaits = Awaits::MappingsToMerge;
                Ok(())
            }
            _ => self.attach(Node { offset, value }, 0),
        }
    }

    /// Where a reader would say that a scalar starts: at its tag or its block header, if any.
    fn scalar_offset(&self, style: ScalarStyle, span: &Span) -> usize {
        if let Some(offset) = span.tag_start().and_then(|tag| tag.byte_offset()) {
            return offset;
        }
        if let Some(header) = style.block_syntax().and_then(|block| block.header_byte_range(span)) {
            return header.start;
        }
        match self.open.last() {
            Some(Open { awaits: Awaits::ValueOf { key_offset, .. }, .. }) if style.is_omitted() => *key_offset,
            _ => span.start.byte_offset().unwrap_or_default(),
        }
    }

    fn define(&mut self, anchor: usize, value: &Value<'a>, size: Size, height: usize) {
        if anchor != 0 {
            self.anchors.resize_with(self.anchors.len().max(anchor + 1), || None);
            self.anchors[anchor] = Some(Anchored { value: value.clone(), size, height });
        }
    }

    fn alias(&mut self, anchor: usize, offset: usize) -> Result<()> {
        let Some(Some(target)) = self.anchors.get(anchor) else {
            return Err(faults::invalid("an alias stands inside its own anchor", offset));
        };
        self.aliased.grow(target.size);
        self.total.grow(target.size);
        if self.aliased.nodes > self.limits.max_alias_nodes {
            return Err(exceeded("aliases expand too far", "max_alias_nodes", self.limits.max_alias_nodes).at(offset));
        }
        if self.aliased.bytes > self.limits.max_alias_bytes {
            return Err(exceeded("aliases expand too far", "max_alias_bytes", self.limits.max_alias_bytes).at(offset));
        }
        if self.open.len() + target.height > self.limits.max_depth {
            return Err(self.limits.too_deep().at(offset));
        }
        self.attach(Node { offset, value: target.value.clone() }, target.height)
    }

    fn start(&mut self, awaits: Awaits<'a>, anchor: usize, tag: Option<&Tag>, span: &Span) -> Result<()> {
        let offset = span.start.byte_offset().unwrap_or_default();
        if self.open.len() >= self.limits.max_depth {
            return Err(self.limits.too_deep().at(offset));
        }
        let (first, fitting_tags): (_, &[&str]) = match awaits {
            Awaits::Item { .. } => (self.pending.items.len(), &["seq", "omap", "pairs"]),
            _ => (self.pending.entries.len(), &["map", "set"]),
        };
        if let Some(tag) = tag
            && !tags::standard_name(tag).is_some_and(|name| fitting_tags.contains(&&*name))
        {
            let tag_offset = span.tag_start().and_then(|tag| tag.byte_offset());
            self.report(|| faults::stray_tag(tag_offset.unwrap_or(offset)));
        }
        let total_before = self.total;
        self.total.grow(Size { nodes: 1, bytes: 0 });
        self.open.push(Open { offset, anchor, first, total_before, tallest_member: 0, awaits });
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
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
        self.pending.entries[first..].sort_by(|a, b| a.key.cmp(&b.key));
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
        let is_key = matches!(self.open.last(), Some(Open { awaits: Awaits::Key, .. }));
        if !is_key && matches!(node.value, Value::Float(value) if !value.is_finite()) {
            let problem = "JSON has no infinity or NaN; quote the value if it is text";
            return Err(faults::invalid(problem, node.offset));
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
                    .map_err(|problem| faults::invalid_key(problem, self.source.original(), node.offset))?;
                parent.awaits = Awaits::ValueOf { key, key_offset: node.offset };
            }
            Awaits::ValueOf { key, key_offset } => {
                self.pending.entries.push(Entry { key, key_offset, node, is_merged: false });
            }
            Awaits::MappingsToMerge => self.merge(&node)?,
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
            let merged = self.tree.entries[entries.clone()].iter().cloned();
            self.pending.entries.extend(merged.map(|entry| Entry { is_merged: true, ..entry }));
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
