//! Writing and comparing many short pieces of text, without a call for each.

use std::mem;

/// Appends to a `Vec` through a stretch of zeros kept at its end.
///
/// Pushing checks the capacity and stores the length for every byte. Here a whole token takes one
/// check, and short text is copied by a few word moves instead of a call.
pub(crate) struct Buffer<'o> {
    bytes: Vec<u8>,
    /// How much of `bytes` has been written.
    len: usize,
    /// Where `bytes` goes back to.
    home: &'o mut Vec<u8>,
}

impl<'o> Buffer<'o> {
    pub(crate) fn new(home: &'o mut Vec<u8>) -> Self {
        Self { len: home.len(), bytes: mem::take(home), home }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn written(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }

    /// Appends `count` bytes, which the caller must fill.
    #[inline(always)]
    fn claim(&mut self, count: usize) -> &mut [u8] {
        let start = self.len;
        let end = self.len + count;
        if end > self.bytes.len() {
            self.grow(end);
        }
        self.len = end;
        &mut self.bytes[start..end]
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        // Enough to come here seldom, and little enough not to matter for a small document.
        const AHEAD: usize = 1024;
        self.bytes.reserve(end - self.bytes.len());
        self.bytes.resize((end + AHEAD).min(self.bytes.capacity()), 0);
    }

    #[inline(always)]
    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        self.claim(N).copy_from_slice(&bytes);
    }

    /// Appends `content` between `before` and `after`.
    #[inline(always)]
    pub(crate) fn put_between<const B: usize, const A: usize>(
        &mut self,
        before: [u8; B],
        content: &[u8],
        after: [u8; A],
    ) {
        let (head, rest) = self.claim(B + content.len() + A).split_at_mut(B);
        let (middle, tail) = rest.split_at_mut(content.len());
        head.copy_from_slice(&before);
        copy(middle, content);
        tail.copy_from_slice(&after);
    }

    /// Lends the output as a plain `Vec`, for what is long or rare.
    #[inline]
    pub(crate) fn with_vec<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.bytes.truncate(self.len);
        let result = write(&mut self.bytes);
        self.len = self.bytes.len();
        result
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        self.bytes.truncate(self.len);
        *self.home = mem::take(&mut self.bytes);
    }
}

/// `copy_from_slice`, as two moves that overlap when the text is short.
#[inline(always)]
fn copy(to: &mut [u8], from: &[u8]) {
    #[inline(always)]
    fn both_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..][..N].copy_from_slice(&from[last..][..N]);
    }
    match from.len() {
        4..8 => both_ends::<4>(to, from),
        8..16 => both_ends::<8>(to, from),
        16..=32 => both_ends::<16>(to, from),
        _ => to.copy_from_slice(from),
    }
}

/// `a == b`, as two comparisons that overlap when the text is short.
#[inline(always)]
pub(crate) fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn both_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    a.len() == b.len()
        && match a.len() {
            4..8 => both_ends::<4>(a, b),
            8..16 => both_ends::<8>(a, b),
            16..=32 => both_ends::<16>(a, b),
            // Comparing nothing, at a dangling address, is slow with masked vector loads.
            _ => a.first() == b.first() && (a.is_empty() || a == b),
        }
}
