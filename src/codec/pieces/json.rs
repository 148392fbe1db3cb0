//! Finding the end of a JSON document, and its items, by its brackets.
//!
//! Whoever decodes a piece checks the rest of the grammar.

use std::io::{Read, Seek};

use super::outline::{Items, Outline, Style};
use super::window::{Mark, Span, Window};
use crate::codec::Format;
use crate::json::search::plain_run;

/// A document that is cut short or malformed. The window is left at the error.
pub(super) struct Broken {
    /// The start and the index of the last item that was reached.
    pub(super) last_item: Option<(Mark, usize)>,
}

/// Passes over the object that starts here.
pub(super) fn outline(window: &mut Window<impl Read + Seek>) -> Result<Outline, Broken> {
    let start = window.mark();
    let mut items = None;
    let mut last_item = None;
    match members(window, &mut items, &mut last_item) {
        Some(()) => Ok(Outline { format: Format::Json, span: window.since(start), items }),
        None => Err(Broken { last_item }),
    }
}

/// The next item of a list that has been outlined.
pub(super) fn next_item(window: &mut Window<impl Read + Seek>) -> Option<Span> {
    take(window, b',');
    window.skip_space();
    let start = window.mark();
    skip_value(window)?;
    Some(window.since(start))
}

fn members(
    window: &mut Window<impl Read + Seek>,
    items: &mut Option<Items>,
    last_item: &mut Option<(Mark, usize)>,
) -> Option<()> {
    take(window, b'{')?;
    if take(window, b'}').is_some() {
        return Some(());
    }
    loop {
        window.skip_space();
        if !window.starts_with(b"\"") {
            return None;
        }
        let is_items = window.starts_with(b"\"items\"");
        skip_value(window)?;
        take(window, b':')?;
        if is_items && take(window, b'[').is_some() {
            let first = window.mark();
            skip_items(window, last_item)?;
            *items = Some(Items { style: Style::Json, cut: window.since(first), first });
            take(window, b']')?;
        } else {
            window.skip_space();
            skip_value(window)?;
        }
        if take(window, b',').is_none() {
            return take(window, b'}');
        }
    }
}

fn skip_items(window: &mut Window<impl Read + Seek>, last_item: &mut Option<(Mark, usize)>) -> Option<()> {
    window.skip_space();
    if window.starts_with(b"]") {
        return Some(());
    }
    for index in 0.. {
        window.skip_space();
        window.start_object();
        *last_item = Some((window.mark(), index));
        skip_value(window)?;
        if take(window, b',').is_none() {
            break;
        }
    }
    Some(())
}

/// Moves over white space, and then over `byte` if that is next.
fn take(window: &mut Window<impl Read + Seek>, byte: u8) -> Option<()> {
    window.skip_space();
    (window.next_byte() == Some(byte)).then(|| window.advance(1))
}

pub(super) fn skip_value(window: &mut Window<impl Read + Seek>) -> Option<()> {
    if !matches!(window.next_byte()?, b'{' | b'[' | b'"') {
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        let length = window.peek(4096).iter().take_while(is_part).count();
        return (length > 0).then(|| window.advance(length));
    }
    let mut brackets = Brackets { depth: 0, in_string: false, previous: b':' };
    loop {
        // An escape is passed over as a whole, so two bytes always allow a step.
        let (length, outcome) = brackets.follow(window.peek(2));
        window.advance(length);
        match outcome {
            Outcome::Closed => return Some(()),
            Outcome::Open if length > 0 => {}
            Outcome::Open | Outcome::Malformed => return None,
        }
    }
}

/// Follows one string, list or object through bytes that come in parts, and keeps none of them.
struct Brackets {
    depth: usize,
    in_string: bool,
    /// The last byte outside a string that was no white space.
    previous: u8,
}

enum Outcome {
    Open,
    Closed,
    Malformed,
}

impl Brackets {
    /// How many of `bytes` were passed over, and what came of it.
    fn follow(&mut self, bytes: &[u8]) -> (usize, Outcome) {
        let mut at = 0;
        loop {
            if self.in_string {
                at = plain_run(bytes, at);
                match bytes[at..] {
                    [] | [b'\\'] => return (at, Outcome::Open),
                    [b'\\', ..] => at += 2,
                    [b'"', ..] if self.depth == 0 => return (at + 1, Outcome::Closed),
                    [b'"', ..] => {
                        self.in_string = false;
                        at += 1;
                    }
                    _ => return (at, Outcome::Malformed),
                }
                continue;
            }
            at = crate::json::scan::skip_space(bytes, at);
            let Some(&byte) = bytes.get(at) else { return (at, Outcome::Open) };
            match byte {
                b'"' => self.in_string = true,
                // Without this, a lost bracket would swallow all the documents that follow.
                b'{' | b'[' if !matches!(self.previous, b':' | b',' | b'[') => return (at, Outcome::Malformed),
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' if self.depth == 1 => return (at + 1, Outcome::Closed),
                b'}' | b']' => self.depth -= 1,
                _ => {}
            }
            self.previous = byte;
            at += 1;
        }
    }
}
