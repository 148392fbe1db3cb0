//! Finding the end of a CBOR document, and its items.

use std::io::{Read, Seek};

use super::outline::{Items, Outline, Style};
use super::window::{Span, Window};
use crate::cbor::MAGIC;
use crate::cbor::head::{self, BREAK, Head, LIST, MAP};
use crate::cbor::scan::Scanner;
use crate::codec::Format;
use crate::{Limits, Result};

/// How far past `max_depth` a value is followed, so that decoding can name the field and the rest can follow.
const SPARE_DEPTH: usize = 10_000;

/// Passes over the document that starts here, with the self-describe tag.
pub(super) fn outline(window: &mut Window<impl Read + Seek>, limits: &Limits) -> Result<Outline> {
    let start = window.mark();
    window.advance(MAGIC.len());
    let mut items = None;
    let Some(mut entries) = enter(window, MAP)? else {
        next_value(window, limits)?;
        return Ok(Outline { format: Format::Cbor, span: window.since(start), items });
    };
    while has_next(window, &mut entries) {
        // The key is a byte string from Kubernetes, and a text string from others.
        let is_items = window.starts_with(b"\x45items") || window.starts_with(b"\x65items");
        next_value(window, limits)?;
        let value = window.mark();
        if is_items && let Some(mut left) = enter(window, LIST)? {
            let first = window.mark();
            while has_next(window, &mut left) {
                window.start_object();
                next_value(window, limits)?;
            }
            items = Some(Items { style: Style::Cbor, cut: window.since(value), first });
        } else {
            next_value(window, limits)?;
        }
    }
    Ok(Outline { format: Format::Cbor, span: window.since(start), items })
}

/// The next item of a list that has been outlined.
pub(super) fn next_item(window: &mut Window<impl Read + Seek>, limits: &Limits) -> Option<Span> {
    if window.starts_with(&[BREAK]) { None } else { next_value(window, limits).ok() }
}

/// How many items or entries are to come; `None` if a break ends them.
struct Left(Option<u64>);

/// Steps into the next value if its major type is `major`.
fn enter(window: &mut Window<impl Read + Seek>, major: u8) -> Result<Option<Left>> {
    let head = Head::read(window.peek(9), 0)?.ok_or_else(head::cut_short)?;
    if head.major() != major {
        return Ok(None);
    }
    window.advance(head.end);
    Ok(Some(Left((!head.is_indefinite()).then_some(head.argument))))
}

fn has_next(window: &mut Window<impl Read + Seek>, left: &mut Left) -> bool {
    match &mut left.0 {
        Some(0) => false,
        Some(count) => {
            *count -= 1;
            true
        }
        None if window.starts_with(&[BREAK]) => {
            window.advance(1);
            false
        }
        None => true,
    }
}

/// Passes over one value. The scanner needs all of it in memory, so one past the size limit is an error.
fn next_value(window: &mut Window<impl Read + Seek>, limits: &Limits) -> Result<Span> {
    let start = window.mark();
    let mut scanner = Scanner::within(&Limits::NONE, 0, limits.max_depth.saturating_add(SPARE_DEPTH));
    let mut wanted = 1;
    loop {
        let bytes = window.peek(wanted);
        if let Some(length) = scanner.advance(bytes)? {
            window.advance(length);
            return Ok(window.since(start));
        }
        if bytes.len() < wanted {
            return Err(head::cut_short());
        }
        limits.check_document(bytes.len())?;
        wanted = bytes.len() + 1;
    }
}
