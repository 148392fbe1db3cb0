//! The offending line, with a caret under the place.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use apimachinery::Position;
use unicode_width::UnicodeWidthStr;

use super::{escape, secret};

/// How many characters of a long line are shown.
const WINDOW: usize = 100;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What the excerpts of one file share. A file without errors pays nothing for it.
#[derive(Default)]
pub struct Excerpts {
    /// The start of the last document that had an error.
    document: Cell<Cursor>,
    /// The place of the last error. They come in order, so even one endless line is passed over only once.
    latest: Cell<Cursor>,
}

impl Excerpts {
    /// For a text that is not the start of its file.
    pub fn starting_at(start: Option<Position>) -> Self {
        let cursor =
            start.map_or_else(Cursor::default, |start| Cursor { offset: 0, place: (start.line, start.column) });
        Self { document: Cell::new(cursor), latest: Cell::new(cursor) }
    }

    /// The document at `span` of the file's `text`.
    pub fn of<'a>(&'a self, text: &'a str, span: Range<usize>) -> Source<'a> {
        Source { file: self, text, span, may_show: OnceCell::new() }
    }
}

/// The text of one document.
pub struct Source<'a> {
    file: &'a Excerpts,
    text: &'a str,
    span: Range<usize>,
    may_show: OnceCell<bool>,
}

impl Source<'_> {
    /// Two lines that show `position`, unless they might show a part of a Secret.
    pub(super) fn excerpt(&self, position: Position) -> Option<String> {
        if !self.may_show.get_or_init(|| self.has_own_lines() && secret::is_ruled_out(&self.text[self.span.clone()])) {
            return None;
        }
        let Excerpts { document, latest } = self.file;
        let place = (position.line, position.column);
        // Both cursors only move forward, so no part of the file is counted twice.
        document.set(document.get().advanced(self.text, (usize::MAX, 0), self.span.start));
        let is_on_the_way = (document.get().place..=place).contains(&latest.get().place);
        let start = if is_on_the_way { latest.get() } else { document.get() };
        let found = start.advanced(self.text, place, self.span.end);
        latest.set(found);
        // A line outside the document has not been vetted.
        let (before, after) = self.text[..self.span.end].split_at(found.offset);
        draw(before, after, position.line).filter(|_| found.place == place)
    }

    /// Whether no other document is on the first or the last line, as may be in JSON.
    fn has_own_lines(&self) -> bool {
        let before = self.text[..self.span.start].trim_end_matches([' ', '\t']);
        let after = self.text[self.span.end..].trim_start_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(LINE_ENDS))
            && (after.is_empty() || after.starts_with(LINE_ENDS) || self.text[..self.span.end].ends_with(LINE_ENDS))
    }
}

/// A place in the text, as an offset and as the line and column of a [`Position`].
#[derive(Clone, Copy)]
struct Cursor {
    offset: usize,
    place: (usize, usize),
}

impl Default for Cursor {
    fn default() -> Self {
        Self { offset: 0, place: (1, 1) }
    }
}

impl Cursor {
    /// Moves on to `place`, or to the offset `end` if that comes first. Lines end in LF, CRLF or CR.
    fn advanced(mut self, text: &str, place: (usize, usize), end: usize) -> Self {
        for character in text[self.offset..end].chars() {
            if self.place >= place {
                break;
            }
            self.offset += character.len_utf8();
            let (line, column) = self.place;
            let ends_line = character == '\n' || (character == '\r' && !text[self.offset..].starts_with('\n'));
            self.place = if ends_line { (line + 1, 1) } else { (line, column + 1) };
        }
        self
    }
}

/// Draws the line that `before` ends in and `after` starts in, looking no further than it shows.
fn draw(before: &str, after: &str, line: usize) -> Option<String> {
    let is_within = |character: &char| !LINE_ENDS.contains(character);
    let before: Vec<char> = before.chars().rev().take_while(is_within).take(WINDOW + 1).collect();
    let after: Vec<char> = after.chars().take_while(is_within).take(WINDOW + 1).collect();
    if before.is_empty() && after.is_empty() {
        return None;
    }
    // Each side of the caret gets half of the window, and also what the other side does not need.
    let left = before.len().min(WINDOW - after.len().min(WINDOW / 2));
    let right = after.len().min(WINDOW - left);
    let ellipsis = |is_cut: bool| if is_cut { "..." } else { "" };
    let start = String::from_iter(before[..left].iter().rev());
    let end = String::from_iter(&after[..right]);
    let before = format!("{}{}", ellipsis(left < before.len()), escape::text(&start));
    let after = format!("{}{}", escape::text(&end), ellipsis(right < after.len()));
    let number = format!("{line:>5}");
    Some(format!("{number} | {before}{after}\n{} | {}^\n", " ".repeat(number.len()), " ".repeat(before.width())))
}
