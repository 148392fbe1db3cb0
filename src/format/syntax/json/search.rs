//! Finding the bytes of a JSON string that need attention, many at a time.
//!
//! A reader looks for *stops*, and a writer for *suspects*. Both test 16 bytes at once: with SSE2 where the
//! target has it, and by word arithmetic elsewhere.

#[cfg(not(target_feature = "sse2"))]
use portable::{stop_in, suspects_in};
#[cfg(target_feature = "sse2")]
use sse2::{stop_in, suspects_in};

/// Whether reading must stop at a byte: a quote, a backslash or a control character.
#[inline(always)]
fn is_stop(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// Whether Go escapes a byte, or it starts the UTF-8 of U+2028 or U+2029, which Go escapes.
#[inline(always)]
fn is_suspect(byte: u8) -> bool {
    // `"` and `&` differ in one bit, and so do `<` and `>`.
    (byte < b' ') | (byte | 4 == b'&') | (byte | 2 == b'>') | (byte == b'\\') | (byte == 0xE2)
}

/// The offset of the first [stop](is_stop) from `at` on, or else of the end.
#[inline(always)]
pub(crate) fn plain_run(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len().saturating_sub(15)
        && let Some(chunk) = bytes[at..].first_chunk()
    {
        if let Some(offset) = stop_in(*chunk) {
            return at + offset;
        }
        at += 16;
    }
    while bytes.get(at).is_some_and(|&byte| !is_stop(byte)) {
        at += 1;
    }
    at
}

/// Splits `text` at its first [stop](is_stop). Only whole chunks are searched, so one in the last few bytes gives `None`.
#[inline(always)]
pub(super) fn split_plain(text: &str) -> Option<(&str, &str)> {
    let mut rest = text.as_bytes();
    let mut at = 0;
    loop {
        let (chunk, more) = rest.split_first_chunk()?;
        if let Some(offset) = stop_in(*chunk) {
            return text.split_at_checked(at + offset);
        }
        rest = more;
        at += 16;
    }
}

/// Whether `bytes` certainly need no escaping.
#[inline(always)]
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    all_chunks(bytes, |chunk| suspects_in(chunk) == 0)
}

/// Whether `bytes` need no escaping, and no check for UTF-8 either.
#[inline(always)]
pub(crate) fn is_plain_ascii(bytes: &[u8]) -> bool {
    let high_bits = u128::from_le_bytes([0x80; 16]);
    all_chunks(bytes, |chunk| suspects_in(chunk) == 0 && u128::from_le_bytes(chunk) & high_bits == 0)
}

/// Whether `holds` is true of a set of chunks that contain all of `bytes` and nothing else.
///
/// Most strings are shorter than a chunk. For those, one chunk is put together from the string's first and
/// last bytes, which may overlap. That takes no loop and no padding.
#[inline(always)]
fn all_chunks(bytes: &[u8], holds: impl Fn([u8; 16]) -> bool) -> bool {
    let (low, high) = if let Some(last) = bytes.last_chunk() {
        // 16 bytes or more.
        return bytes[..bytes.len() - 1].as_chunks().0.iter().all(|chunk| holds(*chunk)) && holds(*last);
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // 8 to 15 bytes.
        (u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // 4 to 7 bytes.
        let ends = u64::from(u32::from_le_bytes(*last)) << 32 | u64::from(u32::from_le_bytes(*first));
        (ends, ends)
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        // 1 to 3 bytes.
        let all = u64::from(u32::from_le_bytes([first, bytes[bytes.len() / 2], last, last]));
        (all << 32 | all, all << 32 | all)
    } else {
        return true;
    };
    holds((u128::from(high) << 64 | u128::from(low)).to_le_bytes())
}

/// Visits the offset of each [suspect](is_suspect).
#[inline(always)]
pub(super) fn each_suspect(bytes: &[u8], mut visit: impl FnMut(usize)) {
    for start in (0..bytes.len()).step_by(16) {
        let mut marks = match (bytes[start..].first_chunk(), bytes.last_chunk()) {
            (Some(chunk), _) => suspects_in(*chunk),
            // The last chunk overlaps the one before, and the marks of the overlap are shifted out.
            (None, Some(last)) => suspects_in(*last) >> (start + 16 - bytes.len()),
            (None, None) => marks_of(bytes),
        };
        while marks != 0 {
            visit(start + marks.trailing_zeros() as usize);
            // Clears the lowest mark.
            marks &= marks - 1;
        }
    }
}

/// A bit for each [suspect](is_suspect) among at most 16 `bytes`.
#[inline(always)]
fn marks_of(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |marks, &byte| marks << 1 | u32::from(is_suspect(byte)))
}

#[cfg(target_feature = "sse2")]
mod sse2 {
    use safe_arch::{cmp_eq_mask_i8_m128i as equal, m128i, min_u8_m128i, move_mask_i8_m128i};

    #[inline(always)]
    pub(super) fn stop_in(chunk: [u8; 16]) -> Option<usize> {
        let bytes = m128i::from(chunk);
        let marks = move_mask_i8_m128i(controls(bytes) | equal(bytes, all(b'"')) | equal(bytes, all(b'\\')));
        (marks != 0).then(|| marks.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub(super) fn suspects_in(chunk: [u8; 16]) -> u32 {
        let bytes = m128i::from(chunk);
        let pairs = equal(bytes | all(4), all(b'&')) | equal(bytes | all(2), all(b'>'));
        move_mask_i8_m128i(controls(bytes) | pairs | equal(bytes, all(b'\\')) | equal(bytes, all(0xE2))) as u32
    }

    #[inline(always)]
    fn all(byte: u8) -> m128i {
        m128i::from([byte; 16])
    }

    #[inline(always)]
    fn controls(bytes: m128i) -> m128i {
        equal(min_u8_m128i(bytes, all(b' ' - 1)), bytes)
    }
}

#[cfg(any(test, not(target_feature = "sse2")))]
mod portable {
    const ONES: u64 = u64::MAX / 255;

    #[inline(always)]
    pub(super) fn stop_in(chunk: [u8; 16]) -> Option<usize> {
        let in_word = |word: u64| {
            // Flipping one bit swaps the quote with the space, so that it comes right after the control characters.
            let marks = first_below(word ^ (ONES * 2), b' ' + 1) | first_below(word ^ (ONES * u64::from(b'\\')), 1);
            (marks != 0).then(|| marks.trailing_zeros() as usize / 8)
        };
        let words = u128::from_le_bytes(chunk);
        in_word(words as u64).or_else(|| Some(8 + in_word((words >> 64) as u64)?))
    }

    #[inline(always)]
    pub(super) fn suspects_in(chunk: [u8; 16]) -> u32 {
        // The compiler turns a loop without an exit into vector instructions.
        let has_any = chunk.iter().fold(false, |any, &byte| any | super::is_suspect(byte));
        if has_any { super::marks_of(&chunk) } else { 0 }
    }

    /// Marks, in its high bit, the first byte of `word` that is below `bound`. Later marks may be false.
    #[inline(always)]
    fn first_below(word: u64, bound: u8) -> u64 {
        word.wrapping_sub(ONES * u64::from(bound)) & !word & (ONES << 7)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_judged_alike_in_every_place() {
        let places = (1..=35).flat_map(|length| (0..length).map(move |place| (length, place)));
        for ((length, place), byte) in places.flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let stop = matches!(byte, ..0x20 | b'"' | b'\\').then_some(place);
            let suspect = stop.or(matches!(byte, b'<' | b'>' | b'&' | 0xE2).then_some(place));
            for filler in [b' ', b']', 0xFF] {
                let mut text = vec![filler; length];
                text[place] = byte;
                assert_eq!(plain_run(&text, 0), stop.unwrap_or(length));
                let mut visited = Vec::new();
                each_suspect(&text, |at| visited.push(at));
                assert_eq!((&visited[..], is_plain(&text)), (suspect.as_slice(), suspect.is_none()));
                assert_eq!(is_plain_ascii(&text), suspect.is_none() && text.is_ascii());
                if let Ok(chunk) = text.try_into() {
                    assert_eq!(portable::stop_in(chunk), stop);
                    assert_eq!(portable::suspects_in(chunk), suspect.map_or(0, |at| 1 << at));
                }
            }
        }
    }
}
