//! [`ListJoiner`]: writing the pieces of a large list as one list again.

use std::fmt;
use std::ops::Range;

use super::protobuf::ITEMS_TAG;
use super::yaml::unicode_break;
use crate::base::identity::TypeMeta;
use crate::codec::Format;
use crate::format::model::{Source, Token};
use crate::protobuf::envelope;
use crate::protobuf::wire::{self, Records};
use crate::{Error, Limits, Result, cbor, json};

/// Joins encoded lists into one, in any format and in constant memory. The bytes are those of encoding
/// the whole list.
///
/// The output is the [`opening`](Self::opening), all that [`add`](Self::add) appends, and the
/// [`closing`](Self::closing). In JSON and YAML the opening is final once there is an item. Protobuf and
/// CBOR state the size of the list in it, so their items have to wait somewhere until the last is added.
///
/// ```
/// use apimachinery::codec::{Format, ListJoiner};
///
/// let mut list = ListJoiner::new(Format::Json, br#"{"items":[],"kind":"List"}"#)?;
/// let mut items = Vec::new();
/// list.add(br#"{"items":[{"a":1}]}"#, &mut items)?;
/// list.add(br#"{"items":[{"b":2}]}"#, &mut items)?;
/// assert_eq!([list.opening(), items, list.closing()].concat(), br#"{"items":[{"a":1},{"b":2}],"kind":"List"}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub struct ListJoiner {
    format: Format,
    /// The list without items: a document, or in protobuf the message within the envelope.
    empty: Vec<u8>,
    /// The part of `empty` that says that there are no items.
    gap: Range<usize>,
    /// That of the protobuf envelope.
    type_meta: TypeMeta,
    /// The line break and the indentation that indented JSON has before the closing bracket.
    padding: Vec<u8>,
    /// The number of items, which only CBOR needs and counts.
    count: u64,
    length: u64,
}

impl ListJoiner {
    /// Starts from `empty`, a list without items as an [`Encoder`](crate::codec::Encoder) wrote it in `format`.
    pub fn new(format: Format, empty: &[u8]) -> Result<Self> {
        let (type_meta, empty) = open(format, empty)?;
        let gap = find_items(format, empty)?;
        Ok(Self { format, empty: empty.to_vec(), gap, type_meta, padding: Vec::new(), count: 0, length: 0 })
    }

    /// Appends to `out` the items of `list`, which the same encoder wrote. All else in it is ignored.
    pub fn add(&mut self, list: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let (_, list) = open(self.format, list)?;
        let value = &list[find_items(self.format, list)?];
        let start = out.len();
        match self.format {
            Format::Json => {
                // A typed list without items has `null`.
                let within = value.strip_prefix(b"[").and_then(|rest| rest.strip_suffix(b"]")).unwrap_or_default();
                let (items, padding) = within.split_at(within.trim_ascii_end().len());
                if !items.is_empty() {
                    if self.length > 0 {
                        out.push(b',');
                    }
                    out.extend_from_slice(items);
                    self.padding = padding.to_vec();
                }
            }
            Format::Yaml => out.extend_from_slice(value.strip_prefix(b"\n").unwrap_or_default()),
            Format::Cbor => {
                if let Some(head) = cbor::head::Head::read(value, 0)?.filter(|head| head.major() == cbor::head::LIST) {
                    self.count += head.argument;
                    out.extend_from_slice(&value[head.end..]);
                }
            }
            Format::Protobuf => out.extend_from_slice(value),
        }
        self.length += (out.len() - start) as u64;
        Ok(())
    }

    /// What goes before the items that have been added.
    pub fn opening(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format == Format::Protobuf {
            envelope::put_head(&mut out, &self.type_meta);
            wire::put_key(&mut out, envelope::RAW, wire::DELIMITED);
            wire::put_varint(&mut out, self.empty.len() as u64 + self.length);
        }
        out.extend_from_slice(&self.empty[..self.gap.start]);
        match self.format {
            _ if self.length == 0 => out.extend_from_slice(&self.empty[self.gap.clone()]),
            Format::Json => out.push(b'['),
            Format::Yaml => out.push(b'\n'),
            Format::Cbor => cbor::head::put(&mut out, cbor::head::LIST, self.count),
            Format::Protobuf => {}
        }
        out
    }

    /// What goes after them.
    pub fn closing(&self) -> Vec<u8> {
        let mut out = self.padding.clone();
        if self.format == Format::Json && self.length > 0 {
            out.push(b']');
        }
        out.extend_from_slice(&self.empty[self.gap.end..]);
        if self.format == Format::Protobuf {
            envelope::put_tail(&mut out);
        }
        out
    }
}

/// Takes a protobuf message out of its envelope. The other formats have none.
fn open(format: Format, document: &[u8]) -> Result<(TypeMeta, &[u8])> {
    if format == Format::Protobuf { envelope::open(document) } else { Ok((TypeMeta::default(), document)) }
}

/// Where the value of `items` is. In protobuf these are all the records of the items.
fn find_items(format: Format, list: &[u8]) -> Result<Range<usize>> {
    let found = match format {
        Format::Json => items_by_name(json::reader::Reader::new(json::utf8(list)?, &Limits::NONE))?,
        Format::Cbor => items_by_name(cbor::reader::Reader::new(list, &Limits::NONE))?,
        Format::Yaml => items_in_yaml(list),
        Format::Protobuf => Some(items_in_message(list)?),
    };
    found.ok_or_else(|| Error::invalid("the document is not a list, since it has no items"))
}

fn items_by_name<'a>(mut source: impl Source<'a>) -> Result<Option<Range<usize>>> {
    if source.peek()? != Token::Map {
        return Ok(None);
    }
    source.enter()?;
    let mut is_first = true;
    while let Some(key) = source.next_key(is_first)? {
        is_first = false;
        source.peek()?;
        let start = source.progress();
        source.skip()?;
        if key == "items" {
            return Ok(Some(start..source.progress()));
        }
    }
    Ok(None)
}

/// From the colon to the next top-level key. The encoder starts no other line in the first column, but
/// for the dashes of the items, and for the quote that closes a string after a Unicode line break.
fn items_in_yaml(list: &[u8]) -> Option<Range<usize>> {
    let mut start = None;
    let mut at = 0;
    while at < list.len() {
        let rest = &list[at..];
        let is_closing_quote = rest.starts_with(b"'") && !list[..at].ends_with(b"\n");
        let is_within_items =
            matches!(rest, [b' ' | b'\n', ..] | [b'-', b' ', ..]) || unicode_break(rest).is_some() || is_closing_quote;
        match start {
            None if rest.starts_with(b"items: ") || rest.starts_with(b"items:\n") => start = Some(at + "items:".len()),
            Some(_) if !is_within_items => break,
            _ => {}
        }
        at += yaml_line_length(rest);
    }
    Some(start?..at)
}

/// The length of the first line of `text`, with its line break.
fn yaml_line_length(text: &[u8]) -> usize {
    // Both Unicode line breaks start with 0xE2.
    for at in memchr::memchr2_iter(b'\n', 0xE2, text) {
        if text[at] == b'\n' {
            return at + 1;
        }
        if let Some(length) = unicode_break(&text[at..]) {
            return at + length;
        }
    }
    text.len()
}

fn items_in_message(message: &[u8]) -> Result<Range<usize>> {
    let mut records = Records::new(message);
    let mut items = 0..0;
    while let Some((tag, _)) = records.next_record()? {
        let end = message.len() - records.rest().len();
        match tag {
            ..ITEMS_TAG => items = end..end,
            ITEMS_TAG => items.end = end,
            _ => break,
        }
    }
    Ok(items)
}

/// Without the bytes of the list.
impl fmt::Debug for ListJoiner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListJoiner").field("format", &self.format).field("length", &self.length).finish_non_exhaustive()
    }
}
