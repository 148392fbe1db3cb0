//! Writing compact JSON, and indenting it.

use super::reader::Reader;
use super::{escape, scan, search};
use crate::base::buffer::Buffer;
use crate::format::syntax::base64::encode_base64;
use crate::format::syntax::{Sink, number};
use crate::{Limits, Result};

/// Writes compact JSON. It puts a comma after every value, and a closing bracket overwrites the last one.
/// So it need not track which value is the first of its collection.
pub(crate) struct Writer<'o>(pub(crate) Buffer<'o>);

impl Writer<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, bracket: u8) {
        match self.0.written().last_mut() {
            Some(last @ b',') => {
                *last = bracket;
                self.0.put(*b",");
            }
            _ => self.0.put([bracket, b',']),
        }
    }

    #[inline]
    fn quoted(&mut self, text: &str, after: u8) {
        if search::is_plain(text.as_bytes()) {
            self.0.put_between(*b"\"", text.as_bytes(), [b'"', after]);
        } else {
            self.escaped(text, after);
        }
    }

    #[inline(never)]
    fn escaped(&mut self, text: &str, after: u8) {
        self.0.put(*b"\"");
        escape::write_escaped(text.as_bytes(), true, |part| self.0.put_between([], part, []));
        self.0.put([b'"', after]);
    }

    fn float(&mut self, number: impl zmij::Float + Copy) -> Result<()> {
        let mut buffer = zmij::Buffer::new();
        let shortest = buffer.format(number).as_bytes();
        // With a fraction and no exponent, Go's spelling is the usual one.
        if matches!(shortest.last(), Some(b'1'..=b'9')) && !shortest.contains(&b'e') {
            self.0.put_between([], shortest, *b",");
            return Ok(());
        }
        self.0.with_vec(|out| {
            number::write_float(out, number)?;
            out.push(b',');
            Ok(())
        })
    }
}

impl Sink for Writer<'_> {
    #[inline]
    fn null(&mut self) {
        self.0.put(*b"null,");
    }

    #[inline]
    fn boolean(&mut self, flag: bool) {
        if flag { self.0.put(*b"true,") } else { self.0.put(*b"false,") }
    }

    #[inline]
    fn int(&mut self, number: i64) {
        self.0.put_between([], itoa::Buffer::new().format(number).as_bytes(), *b",");
    }

    fn uint(&mut self, number: u64) -> Result<()> {
        self.0.put_between([], itoa::Buffer::new().format(number).as_bytes(), *b",");
        Ok(())
    }

    fn float32(&mut self, number: f32) -> Result<()> {
        self.float(number)
    }

    fn float64(&mut self, number: f64) -> Result<()> {
        self.float(number)
    }

    #[inline]
    fn string(&mut self, text: &str) {
        self.quoted(text, b',');
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.0.put_between(*b"\"", encode_base64(bytes).as_bytes(), *b"\",");
    }

    fn json(&mut self, json: &[u8], canonical: bool, max_depth: usize) -> Result<()> {
        self.0.with_vec(|out| {
            if canonical {
                out.extend_from_slice(json);
            } else {
                compact(out, json, &Limits::NONE.max_depth(max_depth)).map_err(super::not_json)?;
            }
            out.push(b',');
            Ok(())
        })
    }

    #[inline]
    fn open_list(&mut self) {
        self.0.put(*b"[");
    }

    #[inline]
    fn close_list(&mut self) {
        self.close(b']');
    }

    #[inline]
    fn open_map(&mut self) {
        self.0.put(*b"{");
    }

    #[inline]
    fn close_map(&mut self) {
        self.close(b'}');
    }

    #[inline]
    fn key(&mut self, key: &str) {
        self.quoted(key, b':');
    }

    #[inline]
    fn name(&mut self, name: &'static str) {
        self.0.put_between(*b"\"", name.as_bytes(), *b"\":");
    }
}

/// Appends a fragment as Go does: checked, without white space, and safe within HTML.
fn compact(out: &mut Vec<u8>, json: &[u8], limits: &Limits) -> Result<()> {
    let mut reader = Reader::new(super::utf8(json)?, limits);
    let (text, skipped) = reader.fragment()?;
    reader.finish()?;
    let bytes = text.as_bytes();
    if !skipped.spaced && !escape::has_html(bytes) {
        out.extend_from_slice(bytes);
        return Ok(());
    }
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let end = if byte == b'"' { scan::skip_string(bytes, at + 1)? } else { at + 1 };
        escape::write_escaped(&bytes[at..end], false, |part| out.extend_from_slice(part));
        at = scan::skip_space(bytes, end);
    }
    Ok(())
}

/// Appends compact `json`, indented by two spaces. Empty collections stay on one line.
pub(crate) fn indent(out: &mut Vec<u8>, json: &[u8], limits: &Limits) -> Result<()> {
    let mut at = 0;
    let mut depth = 0;
    let mut spaces_left = limits.indentation_for(json.len());
    let mut new_line = |out: &mut Vec<u8>, depth: usize| -> Result<()> {
        spaces_left = spaces_left.checked_sub(2 * depth).ok_or_else(|| limits.too_indented())?;
        out.push(b'\n');
        out.resize(out.len() + 2 * depth, b' ');
        Ok(())
    };
    while let Some(&byte) = json.get(at) {
        let end = match (byte, json.get(at + 1)) {
            (b'"', _) => scan::skip_string(json, at + 1)?,
            (b'{', Some(b'}')) | (b'[', Some(b']')) => at + 2,
            _ => at + 1,
        };
        let token = &json[at..end];
        if let b"}" | b"]" = token {
            depth -= 1;
            new_line(out, depth)?;
        }
        out.extend_from_slice(token);
        match token {
            b"{" | b"[" => {
                depth += 1;
                new_line(out, depth)?;
            }
            b"," => new_line(out, depth)?,
            b":" => out.push(b' '),
            _ => {}
        }
        at = end;
    }
    Ok(())
}
