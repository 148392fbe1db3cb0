//! Cuts a YAML stream into documents by its lines, as kubectl does.

use std::ops::Range;

use super::errors;
use crate::Result;

/// A position in a stream of documents.
///
/// No document is parsed here, so a broken one cannot take its neighbours with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Splitter {
    position: usize,
}

impl Splitter {
    /// Starts at `position`, which counts as the start of a line.
    pub(crate) fn starting_at(position: usize) -> Self {
        Self { position }
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// The next document of `text`, without its separators. It may hold nothing but comments.
    ///
    /// A malformed separator separates nothing: the error stands for the text on both its sides.
    pub(crate) fn next(&mut self, text: &str) -> Option<Result<Range<usize>>> {
        let mut start = self.position;
        let mut end = text.len();
        let mut malformed = None;
        // Where separators follow each other, kubectl takes every second one as the start of a document.
        let mut opens = true;
        while let Some(line) = self.next_dashed_line(text, start) {
            let rest = text[line.start + "---".len()..line.end].trim();
            if !rest.is_empty() && !rest.starts_with('#') {
                malformed = malformed.or(Some(line.start));
            } else if line.start == start {
                if !opens || !has_hidden_content(&text[line.clone()]) {
                    start = line.end;
                }
                opens = !opens;
            } else {
                end = line.start;
                break;
            }
        }
        match malformed {
            Some(at) => Some(Err(errors::malformed_separator(at))),
            None => (start < end).then_some(Ok(start..end)),
        }
    }

    /// Moves past the next line that starts with three dashes, or else to the end.
    fn next_dashed_line(&mut self, text: &str, document_start: usize) -> Option<Range<usize>> {
        let bytes = text.as_bytes();
        let from = std::mem::replace(&mut self.position, text.len());
        let start = memchr::memmem::find_iter(bytes.get(from..)?, "---")
            .map(|at| from + at)
            .find(|&at| at == document_start || matches!(bytes[at - 1], b'\n' | b'\r'))?;
        if let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[start..]) {
            let is_crlf = bytes[start + length..].starts_with(b"\r\n");
            self.position = start + length + 1 + usize::from(is_crlf);
        }
        Some(start..self.position)
    }
}

/// Whether the comment on a separator's line holds a control character or one of Unicode's line breaks.
///
/// kubectl hands the separator that opens a document to the parser, which refuses the first and reads
/// on after the second. So such a line must stay in the document here too.
fn has_hidden_content(line: &str) -> bool {
    line.chars().any(|c| match c {
        '\t' | '\n' | '\r' => false,
        '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    })
}
