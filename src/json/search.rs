//! Finding the bytes of a JSON string that need attention, many at a time.

#[cfg(not(target_feature = "sse2"))]
use portable::{stop_in, suspect_in};
#[cfg(target_feature = "sse2")]
use sse2::{stop_in, suspect_in};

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

/// Whether `bytes` certainly need no escaping.
#[inline(always)]
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    // Short text is judged by its two ends, which may overlap.
    let are_plain =
        |low: u64, high: u64| suspect_in((u128::from(high) << 64 | u128::from(low)).to_le_bytes()).is_none();
    if let Some(last) = bytes.last_chunk() {
        suspect_in(*last).is_none() && bytes.as_chunks().0.iter().all(|chunk| suspect_in(*chunk).is_none())
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        are_plain(u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let ends = u64::from(u32::from_le_bytes(*last)) << 32 | u64::from(u32::from_le_bytes(*first));
        are_plain(ends, ends)
    } else {
        !bytes.iter().copied().any(is_suspect)
    }
}

/// The offset of the first [suspect](is_suspect).
#[inline(always)]
pub(super) fn first_suspect(bytes: &[u8]) -> Option<usize> {
    let (chunks, rest) = bytes.as_chunks();
    let in_chunks = chunks.iter().enumerate().find_map(|(index, chunk)| Some(16 * index + suspect_in(*chunk)?));
    in_chunks.or_else(|| Some(16 * chunks.len() + rest.iter().copied().position(is_suspect)?))
}

#[cfg(target_feature = "sse2")]
mod sse2 {
    use safe_arch::{cmp_eq_mask_i8_m128i as equal, m128i, min_u8_m128i, move_mask_i8_m128i};

    #[inline(always)]
    pub(super) fn stop_in(chunk: [u8; 16]) -> Option<usize> {
        let bytes = m128i::from(chunk);
        first(controls(bytes) | equal(bytes, all(b'"')) | equal(bytes, all(b'\\')))
    }

    #[inline(always)]
    pub(super) fn suspect_in(chunk: [u8; 16]) -> Option<usize> {
        let bytes = m128i::from(chunk);
        let pairs = equal(bytes | all(4), all(b'&')) | equal(bytes | all(2), all(b'>'));
        first(controls(bytes) | pairs | equal(bytes, all(b'\\')) | equal(bytes, all(0xE2)))
    }

    #[inline(always)]
    fn all(byte: u8) -> m128i {
        m128i::from([byte; 16])
    }

    #[inline(always)]
    fn controls(bytes: m128i) -> m128i {
        equal(min_u8_m128i(bytes, all(b' ' - 1)), bytes)
    }

    #[inline(always)]
    fn first(marks: m128i) -> Option<usize> {
        let bits = move_mask_i8_m128i(marks);
        (bits != 0).then(|| bits.trailing_zeros() as usize)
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
    pub(super) fn suspect_in(chunk: [u8; 16]) -> Option<usize> {
        // The compiler turns a loop without an exit into vector instructions.
        let has_any = chunk.iter().fold(false, |any, &byte| any | super::is_suspect(byte));
        has_any.then(|| chunk.iter().take_while(|&&byte| !super::is_suspect(byte)).count())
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
                assert_eq!((first_suspect(&text), is_plain(&text)), (suspect, suspect.is_none()));
                if let Ok(chunk) = text.try_into() {
                    assert_eq!((portable::stop_in(chunk), portable::suspect_in(chunk)), (stop, suspect));
                }
            }
        }
    }
}
