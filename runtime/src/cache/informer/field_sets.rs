//! [`FieldSets`]: one copy of each field set, for all objects that have it.

use std::collections::HashSet;

use apimachinery::__private::StoreMut;
use apimachinery::Object;
use apimachinery::meta::{FieldsV1, ManagedFieldsEntry};
use bytes::Bytes;

/// The table is searched for unused sets at most this often, counted in changes.
const MIN_CHANGES_BETWEEN_SWEEPS: usize = 32;

/// `managedFields` is often half of an object, and the replicas of a workload have nearly the same.
#[derive(Default)]
pub(super) struct FieldSets {
    sets: HashSet<Bytes>,
    changes_since_sweep: usize,
}

impl FieldSets {
    /// Replaces the object's field sets by the shared copies.
    pub(super) fn share(&mut self, object: &mut dyn Object) {
        for set in managed_fields(object).iter_mut().filter_map(|entry| entry.fields_v1.as_deref_mut()) {
            if set.is_empty() {
                continue;
            }
            let shared = match self.sets.get(set.as_bytes()) {
                Some(shared) => shared.clone(),
                None => {
                    // The decoded bytes may be a part of a larger buffer, which they would keep alive.
                    let copy = Bytes::copy_from_slice(set.as_bytes());
                    self.sets.insert(copy.clone());
                    copy
                }
            };
            *set = FieldsV1::from_bytes(shared);
        }
    }

    /// Call it after each change to the store. Now and then it drops the sets that no object has any more, at a
    /// constant cost for each change.
    pub(super) fn tidy(&mut self) {
        self.changes_since_sweep += 1;
        if self.changes_since_sweep < MIN_CHANGES_BETWEEN_SWEEPS.max(self.sets.len() / 8) {
            return;
        }
        self.changes_since_sweep = 0;
        self.sets.retain(|set| !set.is_unique());
        self.sets.shrink_to(self.sets.len() * 2);
    }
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
        assert!(table.sets.contains(br#"{"f:kept":{}}"#.as_slice()));
    }
}
