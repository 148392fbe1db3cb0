//! Sorting that is compiled once.
//!
//! The standard sort is compiled anew for each call, and those copies would be a fifth of a debug
//! build of this crate. Only the hot paths of the writers call it directly.

use std::cmp::Ordering;

/// Sorts `items`, and keeps equal ones in their order.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sources(items.len(), &|a, b| compare(&items[a], &items[b]));
    arrange(sources, &mut |a, b| items.swap(a, b));
}

/// [`sort_by`], in the items' own order.
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// [`sort_by`], in the order of a key that borrows nothing from its item.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place, the index of the item that belongs there. It is empty if all are in place.
pub(crate) fn sources(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|a, b| compare(*a, *b));
    sources
}

/// Brings the items from their [`sources`] to their places, one cycle after another.
pub(crate) fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

/// The first eight bytes of a key, as a number that sorts as they do. It settles most comparisons.
#[inline(always)]
pub(crate) fn prefix(key: &[u8]) -> u64 {
    if let Some(first) = key.first_chunk() {
        u64::from_be_bytes(*first)
    } else if let (Some(first), Some(last)) = (key.first_chunk(), key.last_chunk()) {
        u64::from(u32::from_be_bytes(*first)) << 32 | u64::from(u32::from_be_bytes(*last)) << (64 - 8 * key.len())
    } else {
        key.iter().rfold(0, |prefix, &byte| prefix >> 8 | u64::from(byte) << 56)
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_sort(keys in proptest::collection::vec(0..9_u8, 0..70)) {
            let mut ours = Vec::from_iter(keys.into_iter().enumerate());
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |(_, key)| *key);
            standard.sort_by_key(|(_, key)| *key);
            assert_eq!(ours, standard);
        }

        #[test]
        fn a_prefix_is_the_key_cut_or_padded_to_eight_bytes(key in proptest::collection::vec(0..=255_u8, 0..12)) {
            assert_eq!(super::prefix(&key).to_be_bytes(), [&key[..], &[0; 8]].concat()[..8]);
        }
    }
}
