//! Writing compact JSON, and indenting it.

use super::reader::Reader;
use super::{escape, number, scan};
use crate::named::{Sink, encode_base64};
use crate::{Limits, Result};

/// Puts a comma after every value, and takes the last one back when its collection closes.
pub(super) struct Writer<'o>(pub(super) &'o mut Vec<u8>);

impl Writer<'_> {
    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        match self.0.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.0.push(bracket),
        }
        self.0.push(b',');
    }
}

impl Sink for Writer<'_> {
    #[inline]
    fn null(&mut self) {
        self.0.extend_from_slice(b"null,");
    }

    #[inline]
    fn boolean(&mut self, flag: bool) {
        if flag { self.0.extend_from_slice(b"true,") } else { self.0.extend_from_slice(b"false,") }
    }

    #[inline]
    fn int(&mut self, number: i64) {
        number::write_integer(self.0, number);
        self.0.push(b',');
    }

    fn uint(&mut self, number: u64) {
        number::write_integer(self.0, number);
        self.0.push(b',');
    }

    fn float32(&mut self, number: f32) -> Result<()> {
        number::write_float(self.0, number).map(|()| self.0.push(b','))
    }

    fn float64(&mut self, number: f64) -> Result<()> {
        number::write_float(self.0, number).map(|()| self.0.push(b','))
    }

    #[inline(always)]
    fn string(&mut self, text: &str) {
        escape::write_string(self.0, text);
        self.0.push(b',');
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.string(&encode_base64(bytes));
    }

    fn json(&mut self, json: &[u8], canonical: bool, max_depth: usize) -> Result<()> {
        if canonical {
            self.0.extend_from_slice(json);
        } else {
            compact(self.0, json, &Limits::NONE.max_depth(max_depth)).map_err(super::not_json)?;
        }
        self.0.push(b',');
        Ok(())
    }

    #[inline(always)]
    fn open_list(&mut self) {
        self.0.push(b'[');
    }

    #[inline(always)]
    fn close_list(&mut self) {
        self.close(b']');
    }

    #[inline(always)]
    fn open_map(&mut self) {
        self.0.push(b'{');
    }

    #[inline(always)]
    fn close_map(&mut self) {
        self.close(b'}');
    }

    #[inline]
    fn key(&mut self, key: &str) {
        escape::write_string(self.0, key);
        self.0.push(b':');
    }

    #[inline(always)]
    fn name(&mut self, name: &'static str) {
        self.0.push(b'"');
        self.0.extend_from_slice(name.as_bytes());
        self.0.extend_from_slice(b"\":");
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
        escape::write_escaped(out, &bytes[at..end], false);
        at = scan::skip_space(bytes, end);
    }
    Ok(())
}

/// Appends compact `json`, indented by two spaces. Empty collections stay on one line.
pub(crate) fn indent(out: &mut Vec<u8>, json: &[u8], limits: &Limits) -> Result<()> {
    let (mut at, mut depth) = (0, 0);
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
