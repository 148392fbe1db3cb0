//! Sharing one copy of a raw fragment that a message repeats. The replicas in a list have equal `managedFields`.

use crate::Bytes;

/// How many fragments are remembered. An object rarely has so many managers.
const REMEMBERED: usize = 8;

/// The latest fragments, by their length. Sharing costs an allocation, so the bytes are kept only
/// once a length has come twice, and a single object pays nothing.
#[derive(Default)]
pub(super) struct Fragments {
    lengths: [usize; REMEMBERED],
    kept: Vec<Bytes>,
    oldest: usize,
}

impl Fragments {
    pub(super) fn copy(&mut self, content: &[u8]) -> Bytes {
        let Some(slot) = self.lengths.iter().position(|length| *length == content.len()) else {
            self.lengths[self.oldest] = content.len();
            self.oldest = (self.oldest + 1) % REMEMBERED;
            return Bytes::copy_from_slice(content);
        };
        self.kept.resize(REMEMBERED, Bytes::new());
        let kept = &mut self.kept[slot];
        if kept != content {
            *kept = Bytes::copy_from_slice(content);
        }
        kept.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_fragments_are_shared() {
        let contents: [&[u8]; 7] = [b"one", b"other", b"one", b"", b"one", b"two", b"one"];
        let mut fragments = Fragments::default();
        let copies = contents.map(|content| fragments.copy(content));
        assert_eq!(copies, contents);
        assert_eq!(copies[2].as_ptr(), copies[4].as_ptr());
    }
}
