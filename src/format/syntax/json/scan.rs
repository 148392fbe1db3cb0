//! Finding the ends of JSON tokens and values, and checking their grammar on the way.
//!
//! Each function takes the offset where something starts and returns the offset just after it.

use super::search::plain_run;
use crate::{Error, Limits, Result};

/// How the field sets in `managedFields` start.
pub(crate) const FIELD_SET: &[u8] = br#"{"f:"#;

#[inline]
pub(crate) fn skip_space(bytes: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\n' | b'\t' | b'\r') = bytes.get(at) {
        at += 1;
    }
    at
}

#[inline]
pub(super) fn skip_word(bytes: &[u8], at: usize, word: &str) -> Result<usize> {
    let end = at + word.len();
    if bytes.get(at..end) == Some(word.as_bytes()) { Ok(end) } else { Err(expected(bytes, at, "a value")) }
}

#[inline]
pub(super) fn skip_number(bytes: &[u8], mut at: usize) -> Result<usize> {
    let digits = |start: usize| {
        let mut end = start;
        while bytes.get(end).is_some_and(u8::is_ascii_digit) {
            end += 1;
        }
        if end == start { Err(expected(bytes, start, "a digit")) } else { Ok(end) }
    };
    if bytes.get(at) == Some(&b'-') {
        at += 1;
    }
    let whole = at;
    at = digits(at)?;
    if bytes[whole] == b'0' && at > whole + 1 {
        return Err(Error::syntax("a JSON number cannot start with 0").at(whole));
    }
    if bytes.get(at) == Some(&b'.') {
        at = digits(at + 1)?;
    }
    if let Some(b'e' | b'E') = bytes.get(at) {
        at += 1;
        if let Some(b'+' | b'-') = bytes.get(at) {
            at += 1;
        }
        at = digits(at)?;
    }
    Ok(at)
}

/// The value and the end of a number that is nothing but a few digits, as most are.
#[inline(always)]
pub(super) fn small_integer(bytes: &[u8], start: usize) -> Option<(i64, usize)> {
    let mut value = 0;
    // So few digits cannot overflow. A leading zero is left for `skip_number` to refuse.
    for (count, &byte) in bytes.get(start..)?.iter().take(18).enumerate() {
        match byte {
            b'0'..=b'9' if count == 0 || value != 0 => value = value * 10 + i64::from(byte - b'0'),
            b',' | b'}' | b']' if count > 0 => return Some((value, start + count)),
            _ => break,
        }
    }
    None
}

/// `at` is just after the opening quote.
#[inline(always)]
pub(super) fn skip_string(bytes: &[u8], mut at: usize) -> Result<usize> {
    loop {
        at = plain_run(bytes, at);
        match bytes.get(at) {
            Some(b'"') => return Ok(at + 1),
            Some(b'\\') => match bytes.get(at + 1) {
                Some(b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't') => at += 2,
                Some(b'u') if bytes.get(at + 2..at + 6).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit)) => {
                    at += 6
                }
                _ => {
                    return Err(Error::syntax("invalid escape in a string")
                        .with_hint("write a backslash as \\\\")
                        .at(at));
                }
            },
            Some(_) => {
                return Err(Error::syntax("a line break or control character in a string must be escaped").at(at));
            }
            None => return Err(expected(bytes, at, "a closing quote")),
        }
    }
}

/// What passing over a value found out.
#[derive(Clone, Copy)]
pub(crate) struct Skipped {
    pub(crate) end: usize,
    /// There is white space between its tokens.
    pub(crate) spaced: bool,
}

/// A stack that says which of the open collections are maps, with one bit for each.
#[derive(Default)]
struct Open {
    depth: usize,
    /// The innermost levels, of which the last is the lowest bit.
    inner: u64,
    /// Full words of further levels. Ordinary documents need none, and so allocate nothing.
    outer: Vec<u64>,
}

impl Open {
    #[inline(always)]
    fn push(&mut self, is_map: bool) {
        if self.depth % 64 == 63 {
            self.outer.push(self.inner);
        }
        self.inner = self.inner << 1 | u64::from(is_map);
        self.depth += 1;
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.depth -= 1;
        self.inner = if self.depth % 64 == 63 { self.outer.pop().unwrap_or(0) } else { self.inner >> 1 };
    }

    #[inline(always)]
    fn in_map(&self) -> bool {
        self.inner & 1 == 1
    }
}

/// A fast path for the field sets in `managedFields`, which make up much of a live object.
///
/// Servers write them as objects within objects, without white space. On anything else, errors included,
/// this returns `None` and the general scanner takes over.
#[inline(never)]
fn skip_field_set(bytes: &[u8], start: usize, max_depth: usize) -> Option<usize> {
    // Each key's value is an object, one level below the key's own.
    let outermost = max_depth.checked_sub(2)?;
    let mut at = start + FIELD_SET.len();
    // How many more levels may be opened.
    let mut room = outermost;
    // At the top of this loop, `at` is within a key.
    loop {
        at = plain_run(bytes, at);
        let next = bytes.get(at..)?.first_chunk::<4>()?;
        if next == br#"":{}"# {
            // The value is empty. Objects now close until another key follows.
            at += 4;
            while bytes.get(at..at + 2) != Some(br#",""#) {
                if bytes.get(at) != Some(&b'}') {
                    return None;
                }
                if room == outermost {
                    return Some(at + 1);
                }
                at += 1;
                room += 1;
            }
            at += 2;
        } else if next.starts_with(br#"\""#) {
            // An escaped quote, as in the key of a list item.
            at += 2;
        } else if next == br#"":{""# {
            // The value is an object, and its first key starts.
            at += 4;
            room = room.checked_sub(1)?;
        } else {
            return None;
        }
    }
}

/// Passes over one value that nests at most `max_depth` deep, without recursion.
pub(crate) fn skip_value(bytes: &[u8], mut at: usize, max_depth: usize, limits: &Limits) -> Result<Skipped> {
    let mut open = Open::default();
    let mut spaced = false;
    // The next byte that is not white space, or 0 at the end.
    let mut next = |at: &mut usize| match bytes.get(*at) {
        Some(&byte) if byte > b' ' => byte,
        _ => {
            spaced = true;
            *at = skip_space(bytes, *at);
            bytes.get(*at).copied().unwrap_or(0)
        }
    };
    // Once the fast path has given up, it is not tried again. Trying at each nested level would take quadratic time.
    let mut has_failed = false;
    let mut field_set = |at: usize, max_depth: usize| {
        if has_failed || !bytes[at..].starts_with(FIELD_SET) {
            return None;
        }
        let end = skip_field_set(bytes, at, max_depth);
        has_failed = end.is_none();
        end
    };
    // Each round passes over a key if there is one, a value or an opening bracket, and any brackets that close.
    loop {
        if open.in_map() {
            if next(&mut at) != b'"' {
                return Err(expected(bytes, at, "a key in double quotes"));
            }
            at = skip_string(bytes, at + 1)?;
            if next(&mut at) != b':' {
                return Err(expected(bytes, at, "`:`"));
            }
            at += 1;
        }
        match next(&mut at) {
            b'"' => at = skip_string(bytes, at + 1)?,
            b'{' if let Some(end) = field_set(at, max_depth - open.depth) => at = end,
            opener @ (b'{' | b'[') => {
                if open.depth >= max_depth {
                    return Err(limits.too_deep().at(at));
                }
                at += 1;
                // In ASCII, each closing bracket comes two after its opening one.
                if next(&mut at) != opener + 2 {
                    open.push(opener == b'{');
                    continue;
                }
                at += 1;
            }
            b't' => at = skip_word(bytes, at, "true")?,
            b'f' => at = skip_word(bytes, at, "false")?,
            b'n' => at = skip_word(bytes, at, "null")?,
            b'-' | b'0'..=b'9' => at = skip_number(bytes, at)?,
            _ => return Err(expected(bytes, at, "a value")),
        }
        loop {
            if open.depth == 0 {
                return Ok(Skipped { end: at, spaced });
            }
            match (next(&mut at), open.in_map()) {
                (b',', _) => {
                    at += 1;
                    break;
                }
                (b'}', true) | (b']', false) => open.pop(),
                (_, true) => return Err(expected(bytes, at, "`,` or `}`")),
                (_, false) => return Err(expected(bytes, at, "`,` or `]`")),
            }
            at += 1;
        }
    }
}

#[cold]
pub(super) fn expected(bytes: &[u8], at: usize, what: &str) -> Error {
    let after_comma = || bytes[..at].trim_ascii_end().ends_with(b",");
    let error = match bytes.get(at..).unwrap_or_default() {
        [] => Error::syntax(format!("the JSON ends where {what} should follow")),
        rest => {
            let error = Error::syntax(format!("invalid JSON: expected {what}"));
            match rest {
                [b'}' | b']', ..] if after_comma() => error.with_hint("remove the comma before this"),
                [b'/', b'/' | b'*', ..] | [b'#', ..] => error.with_hint("JSON has no comments"),
                _ => error,
            }
        }
    };
    error.at(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_set_is_judged_as_any_other_value() {
        let whole = br#"{"f:a":{".":{},"k:{\"b\":1}":{"f:c":{}}},"f:d":{"f:e":{},"f:longer than a word":{}},"f:z":{}}"#;
        assert_eq!(skip_field_set(whole, 0, 4), Some(whole.len()));
        let mut texts = Vec::new();
        for at in FIELD_SET.len()..whole.len() {
            let (before, after) = whole.split_at(at);
            texts.extend([before.to_vec(), [before, &after[1..]].concat()]);
            for byte in b"\"\\{}[,: \n1".chunks(1) {
                texts.extend([[before, byte, after].concat(), [before, byte, &after[1..]].concat()]);
            }
        }
        for text in texts {
            let plain = Vec::from_iter(text.iter().map(|&byte| if byte == b'f' { b'r' } else { byte }));
            for max_depth in 0..6 {
                let [ours, general] = [&text, &plain].map(|text| {
                    let skipped = skip_value(text, 0, max_depth, &Limits::DEFAULT);
                    skipped.map(|it| (it.end, it.spaced)).map_err(|error| (error.kind(), error.offset()))
                });
                assert_eq!(ours, general, "{} within {max_depth}", text.escape_ascii());
            }
        }
    }
}
