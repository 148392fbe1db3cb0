//! Checking many short strings for UTF-8 at once.

/// How far to check beyond a string. There is a limit because long raw fragments are ASCII too, and checking
/// them would be wasted.
const AHEAD: usize = 256;

/// The strings of one message.
///
/// Small tags and lengths are ASCII bytes, so neighbouring strings mostly lie in one run of valid
/// text, and checking that is several times cheaper than checking each.
pub(super) struct Texts<'a> {
    message: &'a [u8],
    /// The part of `message` that was checked last.
    checked: &'a str,
}

impl<'a> Texts<'a> {
    pub(super) fn new(message: &'a [u8]) -> Self {
        Self { message, checked: "" }
    }

    /// `part`, a slice of the message, if it is UTF-8.
    #[inline(always)]
    pub(super) fn get(&mut self, part: &[u8]) -> Option<&'a str> {
        let known = self.checked.get(offset(part, self.checked.as_bytes())..).and_then(|rest| rest.get(..part.len()));
        known.or_else(|| self.check_from(part))
    }

    /// Checks `part`, together with the ASCII that follows it.
    #[inline(never)]
    fn check_from(&mut self, part: &[u8]) -> Option<&'a str> {
        let rest = self.message.get(offset(part, self.message)..)?;
        let (chunks, _) = rest.get(part.len()..)?.as_chunks::<16>();
        let mut length = part.len();
        for chunk in &chunks[..chunks.len().min(AHEAD / 16)] {
            let high_bits = u128::from_le_bytes(*chunk) & u128::from_le_bytes([0x80; 16]);
            if high_bits != 0 {
                length += high_bits.trailing_zeros() as usize / 8;
                break;
            }
            length += 16;
        }
        self.checked = simdutf8::basic::from_utf8(&rest[..length]).ok()?;
        self.checked.get(..part.len())
    }
}

/// Where `part` starts in `whole`, or a number beyond its end if it starts elsewhere.
#[inline(always)]
fn offset(part: &[u8], whole: &[u8]) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slice_is_judged_as_if_alone() {
        let message =
            [b"plain and long enough ".as_slice(), "é€".as_bytes(), b"\x82\x01 then ASCII again \xff."].concat();
        let mut texts = Texts::new(&message);
        for start in 0..=message.len() {
            for end in (start..=message.len()).rev().chain(start..=message.len()) {
                let part = &message[start..end];
                assert_eq!(texts.get(part), std::str::from_utf8(part).ok(), "{start}..{end}");
            }
        }
    }
}
