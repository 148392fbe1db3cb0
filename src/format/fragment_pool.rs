//! [`FragmentPool`]: one copy of each raw fragment that the objects of a stream repeat.
//!
//! The replicas of a workload have equal field sets in `managedFields`, which are a large part of their memory.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::Bytes;

const SLOTS: usize = 128;

/// Longer fragments are not kept, so a pool holds at most 2 MiB.
const MAX_FRAGMENT_BYTES: usize = 16 << 10;

/// A checksum chooses the slot of a fragment. Two fragments with one checksum cost a copy and nothing more.
#[derive(Default)]
pub(crate) struct FragmentPool(Mutex<Vec<Slot>>);

#[derive(Clone, Default)]
struct Slot {
    /// The checksum of the latest fragment that was not `kept`.
    candidate: u64,
    /// A fragment that has come twice. One that is unique to its object does not push it out.
    kept: Bytes,
}

impl FragmentPool {
    pub(crate) fn copy(&self, content: &[u8]) -> Bytes {
        if content.len() > MAX_FRAGMENT_BYTES {
            return Bytes::copy_from_slice(content);
        }
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.resize_with(SLOTS, Slot::default);
        let checksum = checksum(content);
        let slot = &mut slots[(checksum >> (u64::BITS - SLOTS.ilog2())) as usize];
        if slot.kept == content {
            return slot.kept.clone();
        }
        let copy = Bytes::copy_from_slice(content);
        if slot.candidate == checksum {
            slot.kept = copy.clone();
        }
        slot.candidate = checksum;
        copy
    }
}

/// A plain sum is as fast as a copy. The multiplication spreads it to the high bits.
fn checksum(content: &[u8]) -> u64 {
    let (words, _) = content.as_chunks::<8>();
    let mut sum = content.len() as u64;
    for word in words {
        sum = sum.wrapping_add(u64::from_le_bytes(*word));
    }
    sum.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Without the bytes, which may be anything that an object holds.
impl fmt::Debug for FragmentPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FragmentPool").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_fragment_stays_shared_among_unique_ones() {
        let pool = FragmentPool::default();
        pool.copy(b"a repeated fragment");
        let shared = pool.copy(b"a repeated fragment");
        for number in 0..1000 {
            let unique = format!("{number:08} is unique");
            assert_eq!(pool.copy(unique.as_bytes()), unique);
        }
        assert_eq!(pool.copy(b"a repeated fragment").as_ptr(), shared.as_ptr());
    }

    #[test]
    fn fragments_with_one_checksum_are_told_apart() {
        let contents: [&[u8]; 6] = [b"one", b"one", b"two", b"one", b"", b"two"];
        let pool = FragmentPool::default();
        assert_eq!(contents.map(|content| pool.copy(content)), contents);
    }
}
