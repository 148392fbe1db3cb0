//! Common filters for [`Watch::filter`](super::Watch::filter).
//!
//! Each of them holds back some [`Event::Modified`], and lets all other events pass.
//!
//! ```
//! use apimachinery_api::core::v1::Pod;
//! use apimachinery_runtime::cache::{Watch, filters};
//!
//! let relabelled = Watch::<Pod>::new().filter(filters::labels_changed);
//! let moved = Watch::<Pod>::new().filter(filters::changed(|pod: &Pod| pod.spec.node_name.clone()));
//! let either = Watch::<Pod>::new().filter(|it| filters::generation_changed(it) || filters::annotations_changed(it));
//! ```

use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, StoredObject};

use super::Event;

/// Passes a change to the desired state, and the start of a deletion. It holds back changes to the status and the
/// metadata. A kind that counts no generations, such as ConfigMap, has all its changes passed.
pub fn generation_changed<T: Object>(event: &Event<T>) -> bool {
    metadata_changed(event, |old, new| {
        new.generation == 0 || old.generation != new.generation || old.deletion_timestamp != new.deletion_timestamp
    })
}

/// Passes a change to the labels.
pub fn labels_changed<T: Object>(event: &Event<T>) -> bool {
    metadata_changed(event, |old, new| old.labels != new.labels)
}

/// Passes a change to the annotations.
pub fn annotations_changed<T: Object>(event: &Event<T>) -> bool {
    metadata_changed(event, |old, new| old.annotations != new.annotations)
}

/// Passes a change to the finalizers.
pub fn finalizers_changed<T: Object>(event: &Event<T>) -> bool {
    metadata_changed(event, |old, new| old.finalizers != new.finalizers)
}

/// Passes a change to the owner references.
pub fn owners_changed<T: Object>(event: &Event<T>) -> bool {
    metadata_changed(event, |old, new| old.owner_references != new.owner_references)
}

/// Makes a filter that passes a change to what `part` returns.
pub fn changed<T: Object, V: PartialEq>(
    part: impl Fn(&T) -> V + Send + Sync + 'static,
) -> impl Fn(&Event<T>) -> bool + Send + Sync + 'static {
    move |event| match event {
        Event::Modified { old, new } => part(old) != part(new),
        _ => true,
    }
}

fn metadata_changed<T: Object>(event: &Event<T>, differs: fn(&ObjectMeta, &ObjectMeta) -> bool) -> bool {
    match event {
        Event::Modified { old, new } => metadata_differs(&**old, &**new, differs),
        _ => true,
    }
}

fn metadata_differs(old: &dyn Object, new: &dyn Object, differs: fn(&ObjectMeta, &ObjectMeta) -> bool) -> bool {
    match (old.read_metadata(), new.read_metadata()) {
        (Ok(old), Ok(new)) => differs(&old, &new),
        _ => true,
    }
}
