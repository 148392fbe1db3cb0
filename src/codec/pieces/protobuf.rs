//! Finding the end of a protobuf envelope, and the items in it.

use std::io::{Read, Seek};

use super::outline::{Items, Outline, Style};
use super::window::{Span, Window};
use crate::Result;
use crate::base::identity::TypeMeta;
use crate::codec::Format;
use crate::protobuf::envelope::{self, MAGIC, RAW, TYPE_META};
use crate::protobuf::wire::{self, DELIMITED, Records};

/// The tag of `items` in every list.
pub(super) const ITEMS_TAG: u32 = 2;

/// More than the `apiVersion` and `kind` of an envelope take, or any record that is only a number.
const SHORT_RECORD: usize = 4096;

/// Passes over the envelope that starts here.
pub(super) fn outline(window: &mut Window<impl Read + Seek>) -> Result<Outline> {
    let start = window.mark();
    window.advance(MAGIC.len());
    let mut type_meta = None;
    let mut has_content = false;
    let mut items = None;
    loop {
        // An envelope has no end of its own. A newline reads as the start of a second `typeMeta`, which no
        // encoder writes, so in a complete envelope it is taken for the newline that `etcdctl` adds.
        let is_complete = type_meta.is_some() && has_content;
        match window.next_byte() {
            None => break,
            Some(b'\n' | b'\r') if is_complete => break,
            Some(_) if window.starts_with(MAGIC) => break,
            Some(_) => {}
        }
        let (tag, length) = enter_record(window)?;
        if tag == TYPE_META {
            let bytes = window.peek(SHORT_RECORD);
            let type_meta = type_meta.get_or_insert_with(TypeMeta::default);
            // A malformed `typeMeta` is ignored here, and reported when the piece is decoded.
            if let Some(message) = usize::try_from(length).ok().and_then(|length| bytes.get(..length)) {
                envelope::read_type_meta(message, type_meta).ok();
            }
        }
        if tag == RAW {
            has_content = true;
            items = None;
        }
        match type_meta.as_ref().filter(|type_meta| tag == RAW && type_meta.kind.ends_with("List")) {
            Some(type_meta) => items = list(window, length, type_meta)?,
            None => skip(window, length)?,
        }
    }
    Ok(Outline { format: Format::Protobuf, span: window.since(start), items })
}

/// The next item of a list that has been outlined, as a whole record.
pub(super) fn next_item(window: &mut Window<impl Read + Seek>) -> Option<Span> {
    let start = window.mark();
    let (_, length) = enter_record(window).ok()?;
    window.skip(length).then(|| window.since(start))
}

/// Passes over the message of a list. It has items to cut apart only if they are all in one run.
fn list(window: &mut Window<impl Read + Seek>, length: u64, type_meta: &TypeMeta) -> Result<Option<Items>> {
    let start = window.mark();
    let end = start.offset.saturating_add(length);
    let mut run: Option<Span> = None;
    let mut is_one_run = true;
    while window.mark().offset < end {
        window.start_object();
        let record = window.mark();
        let (tag, length) = enter_record(window)?;
        skip(window, length)?;
        if tag == ITEMS_TAG {
            let run = run.get_or_insert(Span { start: record, end: record });
            is_one_run &= run.end.offset == record.offset;
            run.end = window.mark();
        }
    }
    if window.mark().offset > end {
        return Err(wire::truncated());
    }
    let style = Style::Protobuf { message: window.since(start), type_meta: type_meta.clone() };
    Ok(run.filter(|_| is_one_run).map(|cut| Items { style, cut, first: cut.start }))
}

/// Moves to the content of the next record, and gives its tag and the length of that content. A record
/// that declares no length is passed over as a whole.
fn enter_record(window: &mut Window<impl Read + Seek>) -> Result<(u32, u64)> {
    let bytes = window.peek(SHORT_RECORD);
    let mut rest = bytes;
    if let Some(key) = wire::take_varint(&mut rest)
        && key & 7 == u64::from(DELIMITED)
        && let Ok(tag) = u32::try_from(key >> 3)
        && let Some(length) = wire::take_varint(&mut rest)
    {
        let head = bytes.len() - rest.len();
        window.advance(head);
        return Ok((tag, length));
    }
    let mut records = Records::new(bytes);
    let (tag, _) = records.next_record()?.ok_or_else(wire::truncated)?;
    let length = bytes.len() - records.rest().len();
    window.advance(length);
    Ok((tag, 0))
}

fn skip(window: &mut Window<impl Read + Seek>, length: u64) -> Result<()> {
    if window.skip(length) { Ok(()) } else { Err(wire::truncated()) }
}
