//! Writes strings in each of YAML's styles, folding them where Kubernetes does.

use super::style::{Analysis, Style, is_printable};
use crate::yaml::characters::{SHORT_ESCAPES, is_line_break};

/// The indentation of one level.
pub(super) const INDENT: usize = 2;

/// A line is folded at its first space beyond this column.
const WIDTH: usize = 80;

/// Output, and the number of characters on its last line.
pub(super) struct Printer<'o> {
    out: &'o mut Vec<u8>,
    column: usize,
    /// How much more indentation may be written; `None` once the limit is passed.
    spaces_left: Option<usize>,
}

impl<'o> Printer<'o> {
    pub(super) fn new(out: &'o mut Vec<u8>, spaces: usize) -> Self {
        Self { out, column: 0, spaces_left: Some(spaces) }
    }

    /// Whether the output lacks indentation, and must be discarded.
    pub(super) fn is_out_of_spaces(&self) -> bool {
        self.spaces_left.is_none()
    }

    /// Writes ASCII that holds no line break.
    pub(super) fn ascii(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
        self.column += text.len();
    }

    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
        self.column += if text.is_ascii() { text.len() } else { text.chars().count() };
    }

    fn character(&mut self, c: char) {
        self.out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        self.column = if is_line_break(c) { 0 } else { self.column + 1 };
    }

    /// Moves to column `indent` of an empty line. A block may have ended the last line already.
    pub(super) fn new_line(&mut self, indent: usize) {
        if self.column > 0 {
            self.out.push(b'\n');
        }
        self.spaces_left = self.spaces_left.and_then(|left| left.checked_sub(indent));
        if self.spaces_left.is_some() {
            self.out.resize(self.out.len() + indent, b' ');
        }
        self.column = indent;
    }

    /// Writes a string whose further lines start at column `indent`; with `None`, it is not folded.
    pub(super) fn string(&mut self, text: &str, analysis: Analysis, indent: Option<usize>) {
        match analysis.style {
            Style::Plain if analysis.is_ascii_word => self.ascii(text),
            Style::Plain => self.folded(text, indent),
            Style::SingleQuoted => self.single_quoted(text, indent),
            Style::DoubleQuoted => self.double_quoted(text, indent),
            Style::Literal => self.literal(text, indent.unwrap_or_default()),
        }
    }

    /// Writes one line of text, of which only single spaces between words may become line breaks.
    fn folded(&mut self, text: &str, indent: Option<usize>) {
        let bytes = text.as_bytes();
        let mut written = 0;
        if let Some(indent) = indent
            && self.column + text.len() > WIDTH
        {
            for at in 1..bytes.len().saturating_sub(1) {
                if bytes[at] == b' ' && bytes[at - 1] != b' ' && bytes[at + 1] != b' ' {
                    // Bytes never undercount characters, so most spaces need no exact column.
                    if self.column + (at - written) <= WIDTH {
                        continue;
                    }
                    self.text(&text[written..at]);
                    written = at;
                    if self.column > WIDTH {
                        self.new_line(indent);
                        written += 1;
                    }
                }
            }
        }
        self.text(&text[written..]);
    }

    fn single_quoted(&mut self, text: &str, indent: Option<usize>) {
        self.ascii("'");
        self.lines(&text.replace('\'', "''"), indent.unwrap_or_default(), indent);
        self.ascii("'");
    }

    fn literal(&mut self, text: &str, indent: usize) {
        self.ascii("|");
        // A reader would take leading spaces for indentation, so the header states how much there is.
        if text.starts_with(|c| c == ' ' || is_line_break(c)) {
            self.ascii("2");
        }
        // The header also says whether the text ends in no line break, in several, or in one.
        self.ascii(match text.strip_suffix(is_line_break) {
            None => "-",
            Some(rest) if rest.is_empty() || rest.ends_with(is_line_break) => "+",
            Some(_) => "",
        });
        self.character('\n');
        self.lines(text, indent, None);
    }

    /// Writes text with its own line breaks, indenting the lines that are not empty.
    fn lines(&mut self, text: &str, indent: usize, fold_to: Option<usize>) {
        for line in text.split_inclusive(is_line_break) {
            let content = line.trim_end_matches(is_line_break);
            if self.column == 0 && !content.is_empty() {
                self.new_line(indent);
            }
            self.folded(content, fold_to);
            for line_break in line[content.len()..].chars() {
                self.character(line_break);
            }
        }
    }

    fn double_quoted(&mut self, text: &str, indent: Option<usize>) {
        // Go escapes the whole of a string that starts with a byte order mark.
        let escape_all = text.starts_with('\u{feff}');
        self.ascii("\"");
        for (at, c) in text.char_indices() {
            if escape_all || matches!(c, '"' | '\\') || is_line_break(c) || !is_printable(c) {
                self.escape(c);
                continue;
            }
            let foldable =
                c == ' ' && self.column > WIDTH && (1..text.len() - 1).contains(&at) && !text[..at].ends_with(' ');
            match indent {
                Some(indent) if foldable => {
                    self.new_line(indent);
                    // Keeps the next space from being taken for indentation.
                    if text[at + 1..].starts_with(' ') {
                        self.ascii("\\");
                    }
                }
                _ => self.character(c),
            }
        }
        self.ascii("\"");
    }

    fn escape(&mut self, c: char) {
        self.ascii("\\");
        if let Some(&(letter, _)) = SHORT_ESCAPES.iter().find(|(_, meaning)| *meaning == c) {
            self.character(letter);
            return;
        }
        self.ascii(&match u32::from(c) {
            code @ ..=0xff => format!("x{code:02X}"),
            code @ ..=0xffff => format!("u{code:04X}"),
            code => format!("U{code:08X}"),
        });
    }
}
