//! Finding the end of a YAML document, and its items, by its lines.
//!
//! kubectl also splits documents by lines. Items are split only in the two layouts that tools write. A cut
//! in the wrong place, within a quoted string, leaves that string open and so gives an error.

use std::collections::HashMap;
use std::io::{Read, Seek};

use super::outline::{Items, Outline, Style};
use super::window::{Span, Window};
use crate::codec::Format;

/// KYAML has these lines before, between and after the items.
const KYAML_FIRST: &[u8] = b"  items: [{";
const KYAML_NEXT: &[u8] = b"  }, {";
const KYAML_LAST: &[u8] = b"  }],";
const KYAML_CLOSE: &[u8] = b"  }";

/// U+2028 and U+2029 are line breaks in YAML, and Kubernetes writes those of a string as they are.
const UNICODE_BREAKS: [&[u8]; 2] = ["\u{2028}".as_bytes(), "\u{2029}".as_bytes()];

/// The length of the [Unicode line break](UNICODE_BREAKS) that `text` starts with.
pub(super) fn unicode_break(text: &[u8]) -> Option<usize> {
    UNICODE_BREAKS.iter().find(|bytes| text.starts_with(bytes)).map(|bytes| bytes.len())
}

pub(super) fn ends_with_unicode_break(text: &[u8]) -> bool {
    UNICODE_BREAKS.iter().any(|bytes| text.ends_with(bytes))
}

/// Passes over the next document and its separator. With it comes the size of its content, which leaves
/// out comments and blank lines. `None` is the end of the input.
pub(super) fn outline(window: &mut Window<impl Read + Seek>) -> Option<(Outline, usize)> {
    window.next_byte()?;
    let start = window.mark();
    let mut anchors = Anchors::default();
    let mut items = None;
    let mut content = 0;
    let mut end = start;
    while window.next_byte().is_some() {
        let line = window.line();
        if is_separator(line) {
            window.skip_line();
            break;
        }
        if !is_blank(line) {
            content += line.len();
        }
        if items.is_none() && line.strip_prefix(b"items:").is_some_and(is_blank) {
            items = dashed_items(window, &mut anchors);
        } else if items.is_none() && line == KYAML_FIRST {
            items = kyaml_items(window, &mut anchors);
        } else {
            anchors.note(line);
            window.skip_line();
        }
        end = window.mark();
    }
    let items = items.filter(|_| !anchors.are_shared);
    Some((Outline { format: Format::Yaml, span: Span { start, end }, items }, content))
}

/// The next item of a list whose dashes are in the column `indent`.
pub(super) fn next_dashed_item(window: &mut Window<impl Read + Seek>, indent: usize) -> Span {
    let start = window.mark();
    skip_item(window, indent, |_| {});
    window.since(start)
}

/// The next item of a list in KYAML.
pub(super) fn next_kyaml_item(window: &mut Window<impl Read + Seek>) -> Span {
    if window.starts_with(b", ") {
        window.advance(2);
    }
    let start = window.mark();
    skip_item(window, 2, |_| {});
    window.skip(KYAML_CLOSE.len() as u64);
    window.since(start)
}

/// Passes over the line `items:` and the items below it.
fn dashed_items(window: &mut Window<impl Read + Seek>, anchors: &mut Anchors) -> Option<Items> {
    let key = window.mark();
    window.skip_line();
    while window.next_byte().is_some() && is_blank(window.line()) {
        window.skip_line();
    }
    let first = window.mark();
    let indent = dash_column(window.line())?;
    while dash_column(window.line()) == Some(indent) {
        anchors.next_item();
        skip_item(window, indent, |line| anchors.note(line));
    }
    anchors.leave_items();
    Some(Items { style: Style::Dashes { indent }, cut: window.since(key), first })
}

fn kyaml_items(window: &mut Window<impl Read + Seek>, anchors: &mut Anchors) -> Option<Items> {
    window.advance(KYAML_FIRST.len() - 1);
    let first = window.mark();
    loop {
        anchors.next_item();
        skip_item(window, 2, |line| anchors.note(line));
        if window.line() != KYAML_NEXT {
            break;
        }
    }
    anchors.leave_items();
    if window.line() != KYAML_LAST {
        return None;
    }
    window.advance(KYAML_CLOSE.len());
    Some(Items { style: Style::Kyaml, cut: window.since(first), first })
}

/// Passes over the current line, and over those after it that are blank or deeper than `indent`.
fn skip_item(window: &mut Window<impl Read + Seek>, indent: usize, mut visit: impl FnMut(&[u8])) {
    window.start_object();
    visit(window.line());
    skip_line_of_item(window, indent);
    while window.next_byte().is_some() {
        let line = window.line();
        // A tab is no indentation. Its line stays with the item, so that only the item fails.
        let is_deeper = line.iter().take(indent + 1).all(|byte| *byte == b' ') || line.starts_with(b"\t");
        if !is_deeper && !is_blank(line) && unicode_break(line).is_none() {
            return;
        }
        visit(line);
        skip_line_of_item(window, indent);
    }
}

/// Moves to the next line. If a string ends its item with a Unicode line break, no other break follows
/// that one, so this also stops there, before the next item or the next key of the list.
fn skip_line_of_item(window: &mut Window<impl Read + Seek>, indent: usize) {
    while window.next_byte().is_some() {
        let bytes = window.peek(1);
        let Some(at) = memchr::memchr3(b'\n', b'\r', UNICODE_BREAKS[0][0], bytes) else {
            let length = bytes.len();
            window.advance(length);
            continue;
        };
        let is_line_end = bytes[at].is_ascii();
        window.advance(at);
        if is_line_end {
            return window.skip_line();
        }
        let Some(length) = unicode_break(window.peek(3)) else {
            window.advance(1);
            continue;
        };
        window.advance(length);
        let rest = window.line();
        if dash_column(rest) == Some(indent) || rest.starts_with(b"kind: ") || rest.starts_with(b"metadata:") {
            return;
        }
    }
}

/// The rule of [`Splitter`](crate::yaml::Splitter). A malformed separator stays in the document, which then fails.
fn is_separator(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"---") else { return false };
    let rest = String::from_utf8_lossy(rest);
    matches!(rest.trim().chars().next(), None | Some('#'))
}

/// Whether `line` holds nothing but a comment, if that.
fn is_blank(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start().first(), None | Some(b'#'))
}

/// The column of the dash, if `line` starts an item.
fn dash_column(line: &[u8]) -> Option<usize> {
    let indent = line.iter().take_while(|byte| **byte == b' ').count();
    matches!(line[indent..], [b'-'] | [b'-', b' ' | b'\t', ..]).then_some(indent)
}

/// Finds aliases that refer from one item to another, or between an item and the rest of the document.
/// Such a list can only be read whole.
///
/// It goes by the look of a line, so text can pass for an anchor. That takes an alias of the same name
/// in another item as well, and costs only memory.
#[derive(Default)]
struct Anchors {
    /// For each name, the item that defined it last.
    defined: HashMap<Vec<u8>, Option<usize>>,
    /// `None` outside the items.
    item: Option<usize>,
    are_shared: bool,
}

impl Anchors {
    fn next_item(&mut self) {
        self.item = Some(self.item.map_or(0, |index| index + 1));
    }

    fn leave_items(&mut self) {
        self.item = None;
    }

    fn note(&mut self, line: &[u8]) {
        for at in memchr::memchr2_iter(b'&', b'*', line) {
            let before = line[..at].trim_ascii_end();
            let starts_a_node = matches!(before.last(), None | Some(b':' | b'-' | b'?' | b',' | b'[' | b'{'));
            let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
            let name = &line[at + 1..][..line[at + 1..].iter().take_while(is_part).count()];
            if !starts_a_node || name.is_empty() {
                continue;
            }
            if line[at] == b'&' {
                self.defined.insert(name.to_vec(), self.item);
            } else if self.defined.get(name).is_some_and(|item| *item != self.item) {
                self.are_shared = true;
            }
        }
    }
}
