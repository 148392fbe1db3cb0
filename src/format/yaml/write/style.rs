//! Chooses how a string is written: bare, in quotes or as a block.

use crate::yaml::characters::is_line_break;
use crate::yaml::scalar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
}

/// What one pass over a string found out.
#[derive(Clone, Copy)]
pub(super) struct Analysis {
    pub(super) style: Style,
    pub(super) has_line_break: bool,
    /// Every byte takes one column, and there is no space to fold at.
    pub(super) is_ascii_word: bool,
}

const SPACE: u8 = 1;
const NEWLINE: u8 = 2;
const CONTROL: u8 = 4;
const NOT_ASCII: u8 = 8;

/// The class of each byte, so that one pass without branches finds all that a string holds.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b' ' => SPACE,
            b'\n' => NEWLINE,
            0..0x20 | 0x7f => CONTROL,
            0x80.. => NOT_ASCII,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

pub(super) fn analyse(text: &str) -> Analysis {
    let found = text.bytes().fold(0, |found, byte| found | CLASSES[usize::from(byte)]);
    let has = |classes| found & classes != 0;
    let has_line_break = has(NEWLINE) || has(CONTROL | NOT_ASCII) && text.contains(is_line_break);
    let needs_escapes = has(CONTROL) || has(NOT_ASCII) && !text.chars().all(is_printable);
    // A reader drops the spaces around a line break, except for indentation within a block.
    let space_ends_line = || text.split(is_line_break).rev().skip(1).any(|line| line.ends_with(' '));
    let space_starts_line = || text.split(is_line_break).skip(1).any(|line| line.starts_with(' '));

    let style = if needs_escapes || has_line_break && space_ends_line() {
        Style::DoubleQuoted
    } else if has(NEWLINE) {
        if text.ends_with(' ') { Style::DoubleQuoted } else { Style::Literal }
    } else if scalar::looks_typed(text) || has_line_break && space_starts_line() {
        Style::DoubleQuoted
    } else if has_line_break || is_syntax(text) || has(SPACE) && has_syntax_at_a_space(text) {
        Style::SingleQuoted
    } else {
        Style::Plain
    };
    Analysis { style, has_line_break, is_ascii_word: found == 0 }
}

/// Whether the start or the end of `text` would be read as an indicator.
fn is_syntax(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'#' | b',' | b'[' | b']' | b'{' | b'}' | b'&' | b'*' | b'!', ..]
            | [b'|' | b'>' | b'\'' | b'"' | b'%' | b'@' | b'`', ..]
            | [b'-' | b'?']
            | [b'-' | b'?', b' ', ..]
            | [b'-', b'-', b'-', ..]
            | [b'.', b'.', b'.', ..]
            | [.., b':']
    )
}

fn has_syntax_at_a_space(text: &str) -> bool {
    text.starts_with(' ') || text.ends_with(' ') || text.as_bytes().windows(2).any(|pair| matches!(pair, b": " | b" #"))
}

/// Whether Go writes `c` without an escape. It never does so for tabs or emoji.
pub(super) fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && c != '\u{feff}'
}
