//! Reads the text of one scalar from its source, by the rules of YAML 1.1.
//!
//! The caller has found its extent and checked its syntax. That is the quick scanner, or the full
//! parser where it saw a masked form.

use granit_parser::Chomping;

use crate::yaml::characters::{SHORT_ESCAPES, is_line_break};

/// Splits a line break off the start of `text`. U+2028 and U+2029 stay as they are, and any other becomes `\n`.
fn take_break(text: &str) -> Option<(char, &str)> {
    let c = text.chars().next().filter(|&c| is_line_break(c))?;
    let rest = text.strip_prefix("\r\r\n").or(text.strip_prefix("\r\n")).unwrap_or(&text[c.len_utf8()..]);
    Some((if matches!(c, '\u{2028}' | '\u{2029}') { c } else { '\n' }, rest))
}

/// Splits off the blanks and line breaks that `text` starts with, and returns the breaks.
fn take_gap(mut text: &str) -> (String, &str) {
    let mut breaks = String::new();
    loop {
        text = text.trim_start_matches([' ', '\t']);
        let Some((line_break, rest)) = take_break(text) else {
            return (breaks, text);
        };
        breaks.push(line_break);
        text = rest;
    }
}

/// One newline becomes a space, and of several the first is dropped.
fn fold(breaks: &str) -> &str {
    match breaks.strip_prefix('\n') {
        Some("") => " ",
        Some(rest) => rest,
        None => breaks,
    }
}

/// A plain or quoted scalar, whose `source` includes the quotes.
pub(super) fn inline(source: &str) -> String {
    let quote = source.chars().next().filter(|c| matches!(c, '"' | '\''));
    let mut rest = quote.and_then(|quote| source.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(source);
    let mut value = String::with_capacity(rest.len());
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        rest = match (c, quote) {
            ('\\', Some('"')) => unescape(after, &mut value),
            ('\'', Some('\'')) => {
                value.push('\'');
                after.strip_prefix('\'').unwrap_or(after)
            }
            _ if c == ' ' || c == '\t' || is_line_break(c) => {
                let (breaks, after) = take_gap(rest);
                let blanks = &rest[..rest.len() - after.len()];
                value.push_str(if breaks.is_empty() { blanks } else { fold(&breaks) });
                after
            }
            _ => {
                value.push(c);
                after
            }
        };
    }
    value
}

/// Decodes what follows a backslash, and returns the rest of `text`.
fn unescape<'a>(text: &'a str, value: &mut String) -> &'a str {
    if let Some((_, rest)) = take_break(text) {
        let (breaks, rest) = take_gap(rest);
        value.push_str(&breaks);
        return rest;
    }
    if let Some((c, rest)) = code_point(text) {
        value.push(c);
        return rest;
    }
    let mut characters = text.chars();
    if let Some(c) = characters.next() {
        match SHORT_ESCAPES.iter().find(|(letter, _)| *letter == c) {
            Some(&(_, meaning)) => value.push(meaning),
            None => value.push(c),
        }
    }
    characters.as_str()
}

fn code_point(text: &str) -> Option<(char, &str)> {
    let (code, rest) = hexadecimal(text)?;
    if let Some(c) = char::from_u32(code) {
        return Some((c, rest));
    }
    let (low, rest) = hexadecimal(rest.strip_prefix('\\')?)?;
    let pair = [u16::try_from(code).ok()?, u16::try_from(low).ok()?];
    Some((char::decode_utf16(pair).next()?.ok()?, rest))
}

fn hexadecimal(text: &str) -> Option<(u32, &str)> {
    let length = match text.bytes().next()? {
        b'x' => 2,
        b'u' => 4,
        b'U' => 8,
        _ => return None,
    };
    let (digits, rest) = text[1..].split_at_checked(length)?;
    Some((u32::from_str_radix(digits, 16).ok()?, rest))
}

/// A literal or folded block, whose `source` starts with its `|` or `>`.
pub(super) fn block(source: &str, indent: usize, chomping: Chomping) -> String {
    let is_folded = source.starts_with('>');
    let header_end = source.find(is_line_break).unwrap_or(source.len());
    let mut rest = take_break(&source[header_end..]).map_or("", |(_, rest)| rest);
    let mut value = String::with_capacity(rest.len());
    // The breaks since the last line of content, and whether that line may be folded.
    let mut breaks = String::new();
    let mut after_prose = false;
    while !rest.is_empty() {
        let (line, tail) = rest.split_at(rest.find(is_line_break).unwrap_or(rest.len()));
        let line = &line[line.bytes().take(indent).take_while(|&b| b == b' ').count()..];
        if !line.is_empty() {
            let is_prose = is_folded && !line.starts_with([' ', '\t']);
            value.push_str(if after_prose && is_prose { fold(&breaks) } else { &breaks });
            value.push_str(line);
            breaks.clear();
            after_prose = is_prose;
        }
        let Some((line_break, tail)) = take_break(tail) else { break };
        breaks.push(line_break);
        rest = tail;
    }
    match chomping {
        Chomping::Keep => value.push_str(&breaks),
        Chomping::Clip
            if !value.is_empty()
                && let Some(first) = breaks.chars().next() =>
        {
            value.push(first)
        }
        _ => {}
    }
    value
}
