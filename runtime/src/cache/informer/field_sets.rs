//! [`FieldSets`]: one copy of each field set, for all objects that have it.

use std::collections::BTreeSet;
use std::mem;

use apimachinery::__private::StoreMut;
use apimachinery::Object;
use apimachinery::meta::{FieldsV1, ManagedFieldsEntry};
use bytes::Bytes;

/// The table is searched for unused sets at most this often, counted in changes.
const MIN_CHANGES_BETWEEN_SWEEPS: usize = 32;

/// `managedFields` is often half of an object, and the replicas of a workload have nearly the same.
#[derive(Default)]
pub(super) struct FieldSets {
    /// Each set with its checksum, which decides most comparisons. A hash with a secret key would be slower, and in
    /// a tree it does no harm if someone makes checksums collide.
    sets: BTreeSet<(u64, Bytes)>,
    changes_since_sweep: usize,
}

impl FieldSets {
    /// Replaces the object's field sets by the shared copies.
    pub(super) fn share(&mut self, object: &mut dyn Object) {
        for set in managed_fields(object).iter_mut().filter_map(|entry| entry.fields_v1.as_deref_mut()) {
            if set.is_empty() {
                continue;
            }
            let wanted = (checksum(set.as_bytes()), mem::take(set).into_bytes());
            let shared = match self.sets.get(&wanted) {
                Some((_, shared)) => shared.clone(),
                None => {
                    // The decoded bytes may be a part of a larger buffer, which they would keep alive.
                    let copy = Bytes::copy_from_slice(&wanted.1);
                    self.sets.insert((wanted.0, copy.clone()));
                    copy
                }
            };
            *set = FieldsV1::from_bytes(shared);
        }
    }

    /// Call it after an object was replaced or removed. Now and then it drops the sets that no object has any more,
    /// at a constant cost for each call.
    pub(super) fn tidy(&mut self) {
        self.changes_since_sweep += 1;
        if self.changes_since_sweep < MIN_CHANGES_BETWEEN_SWEEPS.max(self.sets.len() / 8) {
            return;
        }
        self.changes_since_sweep = 0;
        self.sets.retain(|(_, set)| !set.is_unique());
    }
}

fn checksum(bytes: &[u8]) -> u64 {
    let (words, _) = bytes.as_chunks();
    words.iter().map(|word| u64::from_le_bytes(*word)).fold(0, u64::wrapping_add)
}

/// It is empty for an object that holds its metadata as untyped values, or in another crate's type.
pub(super) fn managed_fields(object: &mut dyn Object) -> &mut [ManagedFieldsEntry] {
    match object.metadata_mut().map(|metadata| metadata.store_mut()) {
        Some(StoreMut::Typed(metadata)) => &mut metadata.managed_fields,
        _ => &mut [],
    }
}

#[cfg(test)]
mod tests {
    use apimachinery::meta::PartialObjectMetadata;

    use super::*;

    fn object_with(set: &str) -> PartialObjectMetadata {
        let fields_v1 = Some(Box::new(FieldsV1::from_bytes(set.to_owned())));
        let mut object = PartialObjectMetadata::default();
        object.metadata.managed_fields.push(ManagedFieldsEntry { fields_v1, ..Default::default() });
        object
    }

    #[test]
    fn the_table_keeps_only_sets_that_are_in_use() {
        let mut table = FieldSets::default();
        let mut kept = object_with(r#"{"f:kept":{}}"#);
        table.share(&mut kept);
        for number in 0..10_000 {
            table.share(&mut object_with(&format!(r#"{{"f:{number}":{{}}}}"#)));
            table.tidy();
            assert!(table.sets.len() <= MIN_CHANGES_BETWEEN_SWEEPS + 1);
        }
        assert!(table.sets.iter().any(|(_, set)| set == r#"{"f:kept":{}}"#));
    }
}
