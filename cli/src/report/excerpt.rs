//! The offending line, with a caret under the place.

use std::cell::OnceCell;
use std::ops::Range;

use apimachinery::Position;
use unicode_width::UnicodeWidthStr;

use super::{escape, secret};

/// How many characters of a long line are shown.
const WINDOW: usize = 100;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What the excerpts of one file share. A file without problems pays nothing for it.
#[derive(Default)]
pub struct Excerpts {
    line_starts: OnceCell<Vec<usize>>,
}

impl Excerpts {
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
        let start = *self.file.line_starts.get_or_init(|| line_starts(self.text)).get(position.line - 1)?;
        // A line outside the document has not been vetted.
        let rest = self.text.get(start..self.span.end)?;
        let line = &rest[..rest.find(LINE_ENDS).unwrap_or(rest.len())];
        (start + line.len() > self.span.start && !line.is_empty()).then(|| draw(line, position))
    }

    /// Whether no other document is on the first or the last line, as may be in JSON.
    fn has_own_lines(&self) -> bool {
        let (before, after) = (&self.text[..self.span.start], &self.text[self.span.end..]);
        let (before, after) = (before.trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t']));
        (before.is_empty() || before.ends_with(LINE_ENDS))
            && (after.is_empty() || after.starts_with(LINE_ENDS) || self.text[..self.span.end].ends_with(LINE_ENDS))
    }
}

/// Lines end in LF, CRLF or CR, as they do for a [`Position`].
fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(LINE_ENDS).map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|at| at + 1)).collect()
}

fn draw(line: &str, position: Position) -> String {
    let offset = |characters: usize| line.char_indices().nth(characters).map_or(line.len(), |(at, _)| at);
    let column = position.column - 1;
    let first = column.saturating_sub(WINDOW / 2).min(line.chars().count().saturating_sub(WINDOW));
    let (start, caret, end) = (offset(first), offset(column), offset(first + WINDOW));
    let ellipsis = |is_cut: bool| if is_cut { "..." } else { "" };
    let before = format!("{}{}", ellipsis(start > 0), escape::text(&line[start..caret]));
    let after = format!("{}{}", escape::text(&line[caret..end]), ellipsis(end < line.len()));
    let number = format!("{:>5}", position.line);
    format!("{number} | {before}{after}\n{} | {}^\n", " ".repeat(number.len()), " ".repeat(before.width()))
}
