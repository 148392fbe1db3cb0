//! Finding where a JSON value ends, in bytes that keep arriving.

use crate::json::search::plain_run;
use crate::{Error, Result};

/// Follows strings and counts brackets, and goes on from where it stopped. Whoever reads the value
/// checks the rest of its grammar.
#[derive(Debug, Default)]
pub(super) struct JsonEnd {
    at: usize,
    depth: usize,
    in_string: bool,
}

impl JsonEnd {
    /// The length of the value that `bytes` start with, once all of it is there. Each call must pass
    /// at least the bytes of the one before.
    pub(super) fn find(&mut self, bytes: &[u8]) -> Result<Option<usize>> {
        if !matches!(bytes.first(), Some(b'{' | b'[' | b'"')) {
            return self.find_word(bytes);
        }
        let Self { mut at, mut depth, mut in_string } = *self;
        loop {
            if in_string {
                at = plain_run(bytes, at);
                match bytes[at..] {
                    [] | [b'\\'] => break,
                    [b'\\', ..] => at += 2,
                    [b'"', ..] if depth == 0 => return Ok(Some(at + 1)),
                    [b'"', ..] => {
                        at += 1;
                        in_string = false;
                    }
                    _ => {
                        return Err(
                            Error::syntax("a line break or control character in a string must be escaped").at(at)
                        );
                    }
                }
                continue;
            }
            match bytes.get(at) {
                None => break,
                Some(b'"') => in_string = true,
                // Without this, a lost bracket would swallow a live watch until the limit is reached.
                Some(b'{' | b'[') if !matches!(bytes[..at].trim_ascii_end(), [] | [.., b':' | b',' | b'[']) => {
                    return Err(Error::syntax("invalid JSON: a value starts where none can").at(at));
                }
                Some(b'{' | b'[') => depth += 1,
                Some(b'}' | b']') if depth == 1 => return Ok(Some(at + 1)),
                Some(b'}' | b']') => depth -= 1,
                Some(_) => {}
            }
            at += 1;
        }
        *self = Self { at, depth, in_string };
        Ok(None)
    }

    /// A number, `true`, `false` or `null`, which only the byte after it can end.
    fn find_word(&mut self, bytes: &[u8]) -> Result<Option<usize>> {
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        self.at += bytes[self.at..].iter().take_while(is_part).count();
        match self.at {
            end if end == bytes.len() => Ok(None),
            0 => Err(Error::syntax("invalid JSON: expected a value").at(0)),
            end => Ok(Some(end)),
        }
    }
}
