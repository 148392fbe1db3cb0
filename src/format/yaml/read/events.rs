//! Feeds the composer from the full YAML parser.

use std::borrow::Cow;

use granit_parser::{Event, Marker, Options, Parser, Scanner, Span, StrInput, StructureStyle, Tag, TokenType};

use super::compose::{Collection, Composer, Properties};
use super::dialect::Source;
use super::errors;
use crate::{Limits, Result};

/// Parses `source`, which may hold one document that is not empty.
pub(super) fn parse<'a>(source: &'a Source<'a>, limits: &Limits, composer: &mut Composer<'a, '_>) -> Result<()> {
    let options = granit_parser::options! {
        emit_comments: false,
        block_scalar_indent_at_least_one: true,
        // The composer limits both together; these keep the parser from looking far beyond that.
        flow_nesting_limit: limits.max_depth.saturating_add(1),
        block_nesting_limit: limits.max_depth.saturating_add(1),
    };
    check_anchors(source, &options)?;
    let mut feeder = Feeder { source, composer, flow_depth: 0, after_flow: 0 };
    for next in Parser::new_from_str_with_options(source.masked(), options) {
        match next {
            Ok((event, span)) => feeder.feed(event, &span)?,
            Err(error) if feeder.composer.is_complete() => return Err(errors::after_the_root(&error)),
            Err(error) => return Err(errors::syntax(&error, source.original(), limits)),
        }
    }
    source.check_tabs(feeder.after_flow..usize::MAX)
}

/// In `&a:b`, Go ends the anchor's name at the colon and reads a value, which YAML 1.2 would swallow.
fn check_anchors(source: &Source<'_>, options: &Options) -> Result<()> {
    let ends_early = |name: &str| {
        name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-')).starts_with([':', '?'])
    };
    // Only tokens show where an anchor is, and they take a pass of their own. Most documents are spared that.
    if !source.original().split('&').skip(1).any(ends_early) {
        return Ok(());
    }
    let tokens = Scanner::with_options(StrInput::new(source.masked()), options.clone()).map_while(Result::ok);
    let anchors = tokens.filter(|token| matches!(token.token_type(), TokenType::Anchor { .. }));
    let mut starts = anchors.map(|token| offset(token.span().start));
    match starts.find(|start| source.original().get(start + 1..).is_some_and(ends_early)) {
        Some(start) => Err(errors::punctuated_anchor(start)),
        None => Ok(()),
    }
}

struct Feeder<'a, 'f, 'c> {
    source: &'a Source<'a>,
    composer: &'f mut Composer<'a, 'c>,
    /// How many brackets and braces are open.
    flow_depth: usize,
    /// Where the last of them closed.
    after_flow: usize,
}

impl<'a> Feeder<'a, '_, '_> {
    fn feed(&mut self, event: Event<'a>, span: &Span) -> Result<()> {
        let start = offset(span.start);
        if self.composer.is_complete() && event.is_node() {
            let is_empty = event.scalar().is_some_and(|(_, style)| style.is_omitted());
            return if is_empty { Ok(()) } else { Err(errors::second_document(start)) };
        }
        match event {
            Event::Scalar { style, anchor_id, tag: None, .. } if style.is_omitted() => {
                self.composer.omitted(properties(span, anchor_id, None))
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                if self.flow_depth > 0 {
                    self.check_in_flow(&value, style.is_plain(), span)?;
                }
                let text = self.source.unmask(style, span).map_or(value, Cow::Owned);
                let mut properties = properties(span, anchor_id, tag.as_deref());
                if let (None, Some(block)) = (&tag, style.block_syntax()) {
                    properties.offset = block.header_byte_range(span).map_or(start, |header| header.start);
                }
                self.composer.scalar(text, style.is_plain(), properties)
            }
            Event::Alias { anchor_id, .. } => self.composer.alias(anchor_id, start),
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                self.start(Collection::Sequence, style, properties(span, anchor_id, tag.as_deref()))
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                self.start(Collection::Mapping, style, properties(span, anchor_id, tag.as_deref()))
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                if self.flow_depth > 0 {
                    self.flow_depth -= 1;
                    self.after_flow = start;
                }
                self.composer.end()
            }
            _ => Ok(()),
        }
    }

    /// Refuses the scalars within brackets that YAML 1.2 reads in one way, and Go in another or not at all.
    fn check_in_flow(&self, value: &str, is_plain: bool, span: &Span) -> Result<()> {
        let text = self.source.masked();
        let start = offset(span.start);
        let end = offset(span.end);
        if is_plain && value.starts_with('?') {
            return Err(errors::question_mark_in_flow(start));
        }
        let following = text.get(end..).unwrap_or_default().trim_ascii_start();
        let Some(after_colon) = following.strip_prefix(':') else { return Ok(()) };
        if is_plain && after_colon.starts_with([',', ']', '}']) {
            return Err(errors::loose_colon_in_flow(text.len() - following.len()));
        }
        // Folding would hide a forgotten comma, or a line break within a key of broken JSON.
        let spans_lines = text.get(start..end).is_some_and(|source| source.contains(['\n', '\r']));
        if spans_lines && !self.is_explicit_key(start) {
            return Err(errors::folded_key_in_flow(start));
        }
        Ok(())
    }

    /// Whether a `?` announces the key at `start`.
    fn is_explicit_key(&self, start: usize) -> bool {
        let before = self.source.masked().get(..start).unwrap_or_default();
        // Its anchor and its tag stand in between.
        let word = before.split_ascii_whitespace().rev().take(3).find(|word| !word.starts_with(['&', '!']));
        word.is_some_and(|word| word.ends_with('?'))
    }

    fn start(&mut self, collection: Collection, style: StructureStyle, properties: Properties<'_>) -> Result<()> {
        if self.flow_depth == 0 && style == StructureStyle::Flow {
            self.source.check_tabs(self.after_flow..properties.offset)?;
        }
        if self.flow_depth > 0 || style == StructureStyle::Flow {
            self.flow_depth += 1;
        }
        self.composer.start(collection, properties)
    }
}

fn properties<'t>(span: &Span, anchor: usize, tag: Option<&'t Tag>) -> Properties<'t> {
    Properties { offset: offset(span.tag_start().unwrap_or(span.start)), anchor, tag }
}

fn offset(marker: Marker) -> usize {
    marker.byte_offset().unwrap_or_default()
}
