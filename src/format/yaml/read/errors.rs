//! The errors and findings of the YAML reader, each with its likely fix.

use granit_parser::{ErrorKind as Syntax, ScanError};

use crate::{Error, ErrorKind, Limits};

const TEMPLATE: &str = "this looks like an unrendered template; render it first, or quote the value";
const TABS: &str = "a tab is used for indentation; indent with spaces";

/// An error at `offset`. What follows a semicolon in `message` becomes its hint.
fn error_at(kind: ErrorKind, message: &'static str, offset: usize) -> Error {
    match message.split_once("; ") {
        Some((message, hint)) => Error::new(kind, message).with_hint(hint).at(offset),
        None => Error::new(kind, message).at(offset),
    }
}

pub(super) fn invalid(message: &'static str, offset: usize) -> Error {
    error_at(ErrorKind::Syntax, message, offset)
}

pub(super) fn invalid_key(message: &'static str, text: &str, offset: usize) -> Error {
    invalid(if line_at(text, offset).contains("{{") { TEMPLATE } else { message }, offset)
}

pub(super) fn indenting_tab(offset: usize) -> Error {
    invalid(TABS, offset)
}

pub(super) fn is_about_tabs(error: &Error) -> bool {
    error.kind() == ErrorKind::Syntax && TABS.starts_with(error.message())
}

pub(super) fn control_character(offset: usize) -> Error {
    invalid("YAML allows no control characters; write it as an escape in double quotes, such as \"\\x1b\"", offset)
}

pub(super) fn malformed_separator(offset: usize) -> Error {
    invalid(
        "only a comment may follow --- on its line; move the rest to the next line, or indent it if it is text",
        offset,
    )
}

pub(super) fn second_document(offset: usize) -> Error {
    invalid(
        "more follows the end of the document, and Kubernetes would ignore it; check the indentation, or put --- between documents",
        offset,
    )
}

pub(super) fn after_the_root(error: &ScanError) -> Error {
    second_document(offset_of(error))
}

pub(super) fn question_mark_in_flow(offset: usize) -> Error {
    invalid("within brackets, Kubernetes drops a leading ? and reads a key; quote the value", offset)
}

pub(super) fn loose_colon_in_flow(offset: usize) -> Error {
    invalid("within brackets, Kubernetes reads this colon as part of the word; quote the word, or add a value", offset)
}

pub(super) fn folded_key_in_flow(offset: usize) -> Error {
    invalid("a key within brackets spans lines; keep it on one, or add the comma that is missing", offset)
}

pub(super) fn punctuated_anchor(offset: usize) -> Error {
    invalid("an anchor's name may not hold : or ?; quote the value if its & is part of the text", offset)
}

pub(super) fn stray_tag(offset: usize) -> Error {
    let message = "a YAML tag is dropped; quote the value if its ! is part of the text";
    error_at(ErrorKind::Lossy, message, offset)
}

pub(super) fn next_line_character(offset: usize) -> Error {
    let message = "the character U+0085 is read as a line break; write it as \"\\N\" to keep it";
    error_at(ErrorKind::Lossy, message, offset)
}

pub(super) fn rounded_key(offset: usize) -> Error {
    error_at(ErrorKind::Lossy, "a key is read as a number and rounded; quote it to keep its digits", offset)
}

pub(super) fn duplicate_key(key: &str, at_the_root: bool, offset: usize) -> Error {
    let message = if at_the_root && matches!(key, "apiVersion" | "kind") {
        "duplicate key; is a --- missing between two documents?"
    } else {
        "duplicate key, of which only the last value is kept"
    };
    error_at(ErrorKind::DuplicateField, message, offset).in_member(key)
}

pub(super) fn overridden_by_merge(key: &str, offset: usize) -> Error {
    let message = "a later merge key << replaces this value; put the << first to override it";
    error_at(ErrorKind::DuplicateField, message, offset).in_member(key)
}

/// Says what a parser's error means to the author of `text`.
pub(super) fn syntax(error: &ScanError, text: &str, limits: &Limits) -> Error {
    let offset = offset_of(error);
    let line = line_at(text, offset);
    let indentation = &line[..line.len() - line.trim_start().len()];
    let message = match error.kind() {
        Syntax::RecursionLimitExceeded => return limits.too_deep().at(offset),
        Syntax::UnknownQuotedScalarEscape | Syntax::InvalidQuotedScalarHexEscape => {
            "unknown escape in double quotes; double the backslash, or use single quotes"
        }
        Syntax::UnclosedQuotedScalar | Syntax::DocumentIndicatorInQuotedScalar => "this quote is never closed",
        _ if line.contains("{{") => TEMPLATE,
        _ if indentation.contains('\t') => TABS,
        _ if indentation.contains('\u{a0}') => "a no-break space is used for indentation; indent with ordinary spaces",
        _ if text.starts_with('%') => "Kubernetes does not read YAML directives; remove the % line",
        Syntax::TabNotAllowed
        | Syntax::TabInBlockIndentation
        | Syntax::TabAtBlockScalarStart
        | Syntax::TabInIndentation
        | Syntax::TabInPlainScalar => TABS,
        Syntax::UnknownAnchor => {
            "no anchor of this name comes earlier in the document; quote the value if its * is part of the text"
        }
        Syntax::MissingAnchorOrAliasName
        | Syntax::UnexpectedCharacter { .. }
        | Syntax::InvalidBlockScalarHeader
        | Syntax::InvalidTagTerminator
        | Syntax::UndeclaredTagHandle => "the value starts with a character that is special in YAML; quote it",
        Syntax::MappingValueNotAllowed | Syntax::InvalidColonPlacement => {
            "a key cannot start here; check the indentation, or quote the value if it holds a colon"
        }
        Syntax::SimpleKeyExpected | Syntax::InvalidSimpleKey => {
            "expected a key, followed by a colon and a space; check the indentation"
        }
        Syntax::ExpectedBlockMappingKey => "expected a key; check the indentation",
        Syntax::ExpectedBlockSequenceEntry => "expected a list item; check the indentation",
        Syntax::BlockSequenceEntryNotAllowed => {
            "a list cannot start here; move it to the next line, or quote the value"
        }
        Syntax::InvalidTrailingSingleQuotedScalar | Syntax::InvalidTrailingDoubleQuotedScalar => {
            "text follows a closing quote; quote the whole value, and escape the quotes within it"
        }
        Syntax::CommentNotSeparated => "a comment needs a space before its #",
        Syntax::BomInsideDocument => "a byte order mark stands within the document; were two files joined without ---?",
        // The parser's remaining messages name brackets at most, never the document's text.
        kind => return Error::new(ErrorKind::Syntax, kind.to_string()).at(offset),
    };
    invalid(message, offset)
}

fn offset_of(error: &ScanError) -> usize {
    error.marker().byte_offset().unwrap_or_default()
}

fn line_at(text: &str, offset: usize) -> &str {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
    &text[start..before.len() + after.find(['\n', '\r']).unwrap_or(after.len())]
}
