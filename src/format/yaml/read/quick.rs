//! A fast scanner for the part of YAML that tools write and most people keep to.
//!
//! It knows block mappings and lists, scalars in all styles, comments, and flow lists on one line.
//! It never reports an error: at anything else it gives up, and the full parser starts afresh.
//! Throughout this file, a method that returns `None` has given up.

use std::borrow::Cow;

use granit_parser::Chomping;

use super::compose::{Collection, Composer, Properties};
use super::unfold;
use crate::yaml::characters::SHORT_ESCAPES;

/// YAML allows 1024 characters in a key without a `?`.
const LONGEST_KEY: usize = 1000;

/// Feeds `text`, which ends in a newline, to `composer`. `None` means that it gave up.
pub(crate) fn scan<'a>(text: &'a str, composer: &mut Composer<'a, '_>) -> Option<()> {
    if text.contains('\r') {
        return None;
    }
    let mut scanner = Scanner { text, composer, at: 0, line_start: 0 };
    scanner.skip_empty_lines()?;
    if scanner.column() == Some(0) {
        let first_key = scanner.scalar()?;
        scanner.mapping(first_key, 0)?;
    }
    scanner.column().is_none().then_some(())
}

struct Scanner<'a, 's, 'c> {
    text: &'a str,
    composer: &'s mut Composer<'a, 'c>,
    /// Between nodes, the first character of the next one.
    at: usize,
    line_start: usize,
}

/// The source of a plain or quoted scalar.
#[derive(Clone, Copy)]
struct Scalar {
    start: usize,
    end: usize,
    is_quoted: bool,
    /// It has neither escapes nor line breaks.
    is_verbatim: bool,
}

impl Scanner<'_, '_, '_> {
    /// The byte at `at`. Past the end it is 0, which the text cannot hold.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The column of `at`, or `None` at the end of the text. `None` compares below every column, so the end
    /// closes all collections.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line_start)
    }

    fn is_at_indicator(&self, indicator: u8) -> bool {
        self.byte(self.at) == indicator && matches!(self.byte(self.at + 1), b' ' | b'\n')
    }

    fn skip_spaces(&mut self) {
        while self.byte(self.at) == b' ' {
            self.at += 1;
        }
    }

    /// Skips spaces, and says whether the rest of the line is empty or a comment.
    fn line_ends(&mut self) -> bool {
        self.skip_spaces();
        self.byte(self.at) == b'\n' || self.byte(self.at) == b'#' && self.byte(self.at - 1) == b' '
    }

    /// Moves from the end of a line to the next content, and says whether it passed a comment.
    fn next_line(&mut self) -> Option<bool> {
        if self.line_ends() { self.skip_empty_lines() } else { None }
    }

    fn skip_empty_lines(&mut self) -> Option<bool> {
        let mut passed_comment = false;
        loop {
            self.skip_spaces();
            match self.text.as_bytes()[self.at..] {
                [b'\n', ..] => {
                    self.at += 1;
                    self.line_start = self.at;
                }
                [b'#', ..] => {
                    self.at += self.text[self.at..].find('\n')?;
                    passed_comment = true;
                }
                [b'\t', ..] | [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] => return None,
                _ => return Some(passed_comment),
            }
        }
    }

    /// A node where a collection may start, within the collection at column `parent`.
    fn node(&mut self, parent: usize) -> Option<()> {
        let column = self.column()?;
        if self.is_at_indicator(b'-') {
            return self.list(column);
        }
        if matches!(self.byte(self.at), b'|' | b'>' | b'[' | b'{') {
            return self.value(parent);
        }
        let scalar = self.scalar()?;
        if self.is_at_indicator(b':') { self.mapping(scalar, column) } else { self.finish_scalar(scalar, parent) }
    }

    fn list(&mut self, column: usize) -> Option<()> {
        self.start(Collection::Sequence, self.at)?;
        while self.column() == Some(column) && self.is_at_indicator(b'-') {
            let dash = self.at;
            self.at += 1;
            if self.line_ends() {
                self.skip_empty_lines()?;
            }
            if self.column() > Some(column) { self.node(column)? } else { self.omitted(dash)? }
        }
        self.composer.end().ok()
    }

    fn mapping(&mut self, mut key: Scalar, column: usize) -> Option<()> {
        self.start(Collection::Mapping, key.start)?;
        loop {
            if !self.is_at_indicator(b':') || key.start < self.line_start || self.at - key.start > LONGEST_KEY {
                return None;
            }
            self.emit(key)?;
            self.at += 1;
            if self.line_ends() {
                self.skip_empty_lines()?;
                let is_list = self.column() == Some(column) && self.is_at_indicator(b'-');
                if is_list || self.column() > Some(column) { self.node(column)? } else { self.omitted(key.start)? }
            } else {
                self.value(column)?;
            }
            if self.column() != Some(column) {
                return if self.column() < Some(column) { self.composer.end().ok() } else { None };
            }
            key = self.scalar()?;
        }
    }

    /// Anything but a block collection.
    fn value(&mut self, parent: usize) -> Option<()> {
        match self.byte(self.at) {
            b'|' | b'>' => return self.block(parent),
            b'[' => self.flow_list()?,
            b'{' if self.byte(self.at + 1) == b'}' => {
                self.start(Collection::Mapping, self.at)?;
                self.at += 2;
            }
            _ => {
                let scalar = self.scalar()?;
                return self.finish_scalar(scalar, parent);
            }
        }
        self.composer.end().ok()?;
        self.next_line()?;
        Some(())
    }

    fn flow_list(&mut self) -> Option<()> {
        self.start(Collection::Sequence, self.at)?;
        self.at += 1;
        loop {
            self.skip_spaces();
            if self.byte(self.at) == b']' {
                self.at += 1;
                return Some(());
            }
            let item = self.scalar_until(|byte| b",[]{}:#?\t\n".contains(&byte))?;
            self.emit(item)?;
            self.skip_spaces();
            match self.byte(self.at) {
                b',' => self.at += 1,
                b']' => {}
                _ => return None,
            }
        }
    }

    /// A quoted scalar, or the first line of a plain one.
    fn scalar(&mut self) -> Option<Scalar> {
        let mut scalar = self.scalar_until(ends_a_run)?;
        if !scalar.is_quoted {
            self.extend_plain(&mut scalar);
        }
        Some(scalar)
    }

    fn scalar_until(&mut self, stops: impl Fn(u8) -> bool) -> Option<Scalar> {
        let start = self.at;
        match [self.byte(start), self.byte(start + 1)] {
            [quote @ (b'"' | b'\''), _] => return self.quoted(quote),
            [b'-', ..=b' ' | b',' | b'[' | b']' | b'{' | b'}'] => return None,
            // 0xEF may start a byte order mark.
            [first, _] if first < b' ' || b"?:,[]{}#&*!|>%@`".contains(&first) || first == 0xef => return None,
            _ => {}
        }
        self.at += self.text.as_bytes()[start..].iter().position(|&byte| stops(byte))?;
        let end = start + self.text[start..self.at].trim_end_matches(' ').len();
        Some(Scalar { start, end, is_quoted: false, is_verbatim: true })
    }

    /// Takes the rest of the line into a plain scalar, up to a comment or a key's colon.
    fn extend_plain(&mut self, scalar: &mut Scalar) {
        let bytes = self.text.as_bytes();
        loop {
            match bytes[self.at] {
                b'\n' | b'\t' => return,
                b':' if self.is_at_indicator(b':') => return,
                b'#' if bytes[self.at - 1] == b' ' => return,
                _ => self.at += 1,
            }
            self.at += bytes[self.at..].iter().take_while(|&&byte| !ends_a_run(byte)).count();
            scalar.end = self.text[..self.at].trim_end_matches(' ').len();
        }
    }

    fn quoted(&mut self, quote: u8) -> Option<Scalar> {
        let start = self.at;
        let mut is_verbatim = true;
        self.at += 1;
        loop {
            self.at += memchr::memchr3(quote, b'\\', b'\n', &self.text.as_bytes()[self.at..])?;
            match (self.byte(self.at), self.byte(self.at + 1)) {
                (b'\n', b' ' | b'\n') => self.line_start = self.at + 1,
                (b'\n', _) => return None,
                (b'\\', next) if quote == b'\'' || next == b'\n' => {}
                (b'\\', b' ') | (b'\'', b'\'') => self.at += 1,
                (b'\\', next) if SHORT_ESCAPES.iter().any(|(letter, _)| *letter == char::from(next)) => self.at += 1,
                (b'\\', _) => return None,
                _ => break,
            }
            self.at += 1;
            is_verbatim = false;
        }
        self.at += 1;
        Some(Scalar { start, end: self.at, is_quoted: true, is_verbatim })
    }

    /// Takes in the further lines of a plain scalar, and emits the scalar.
    fn finish_scalar(&mut self, mut scalar: Scalar, parent: usize) -> Option<()> {
        while !self.next_line()? && !scalar.is_quoted && self.column() > Some(parent) {
            scalar.is_verbatim = false;
            self.extend_plain(&mut scalar);
        }
        self.emit(scalar)
    }

    /// A literal or folded block whose first line shows its indentation.
    fn block(&mut self, parent: usize) -> Option<()> {
        let start = self.at;
        let (chomping, header) = match self.text.as_bytes()[start + 1..] {
            [b'\n', ..] => (Chomping::Clip, 2),
            [b'-', b'\n', ..] => (Chomping::Strip, 3),
            [b'+', b'\n', ..] => (Chomping::Keep, 3),
            _ => return None,
        };
        self.at += header;
        let lines = self.text[self.at..].split_inclusive('\n');
        let spaces = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
        let indent = spaces(&self.text[self.at..]);
        if indent <= parent || self.byte(self.at + indent) < b' ' {
            return None;
        }
        let within = lines.take_while(|line| spaces(line) >= indent || spaces(line) + 1 == line.len());
        self.at += within.map(str::len).sum::<usize>();
        self.line_start = self.at;
        let value = unfold::block(&self.text[start..self.at], indent, chomping);
        self.composer.scalar(value.into(), false, Properties::at(start)).ok()?;
        // The full parser judges a comment that is indented less than the block but is still in it.
        self.skip_spaces();
        if self.column() > Some(parent) {
            return None;
        }
        self.skip_empty_lines()?;
        Some(())
    }

    fn emit(&mut self, scalar: Scalar) -> Option<()> {
        let source = &self.text[scalar.start..scalar.end];
        let text = match (scalar.is_verbatim, scalar.is_quoted) {
            (true, false) => Cow::Borrowed(source),
            (true, true) => Cow::Borrowed(&source[1..source.len() - 1]),
            (false, _) => Cow::Owned(unfold::inline(source)),
        };
        self.composer.scalar(text, !scalar.is_quoted, Properties::at(scalar.start)).ok()
    }

    fn omitted(&mut self, offset: usize) -> Option<()> {
        self.composer.omitted(Properties::at(offset)).ok()
    }

    fn start(&mut self, collection: Collection, offset: usize) -> Option<()> {
        self.composer.start(collection, Properties::at(offset)).ok()
    }
}

/// Whether a plain scalar in a block may end at `byte`.
fn ends_a_run(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\t' | b':' | b'#')
}
