//! [`Finalizer`]: keeps track of the objects that have a controller's finalizer, whatever its filters and selectors.
//!
//! An object can leave the selectors, also while no replica runs, and must still be cleaned up when it is deleted.
//! So a controller with selectors puts a label beside its finalizer, and has a second watch for that label. The
//! label's value stands for the selectors. A controller with the same finalizer and other selectors, such as another
//! shard, therefore takes over the objects that move to it, and leaves the rest alone.

use std::sync::Arc;

use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, ObjectKey, StoredObject, Str};

use crate::Error;
use crate::cache::{DynCache, DynWatch, Event, Informers, Subscription};
use crate::queue::{Priority, WorkQueue};

pub(super) struct Finalizer {
    name: Str,
    /// It is `None` if no object can leave the selectors.
    label: Option<Label>,
    _subscriptions: Vec<Subscription>,
}

/// Its key is the finalizer's name.
struct Label {
    value: Str,
    /// The metadata of the objects that have it.
    cache: DynCache,
}

impl Finalizer {
    /// From now on, the objects whose finalizer needs attention are added to `queue`.
    pub(super) fn start(name: Str, primary: &DynWatch, informers: &Informers, queue: &WorkQueue<ObjectKey>) -> Self {
        let mut subscriptions = vec![subscribe(&informers.dyn_cache(&primary.unfiltered()), &name, queue)];
        let mut label = None;
        if let Some(selectors) = primary.changeable_selectors() {
            let value = label_value(&selectors);
            let cache = informers.dyn_cache(&primary.metadata_matching(format!("{name}={value}")));
            subscriptions.push(subscribe(&cache, &name, queue));
            label = Some(Label { value, cache });
        }
        Self { name, label, _subscriptions: subscriptions }
    }

    pub(super) fn is_on(&self, metadata: &ObjectMeta) -> bool {
        metadata.contains_finalizer(&self.name)
    }

    /// Whether [`add`](Self::add) has anything to do.
    pub(super) fn is_needed_by(&self, metadata: &ObjectMeta) -> bool {
        let has_label = self.label.as_ref().is_none_or(|label| metadata.labels.get(&self.name) == Some(&label.value));
        let is_complete = self.is_on(metadata) && has_label;
        !is_complete && !metadata.is_being_deleted()
    }

    pub(super) fn add(&self, metadata: &mut ObjectMeta) {
        // A server allows no new finalizer then.
        if metadata.is_being_deleted() {
            return;
        }
        metadata.insert_finalizer(&self.name);
        if let Some(label) = &self.label {
            metadata.labels.insert(self.name.clone(), label.value.clone());
        }
    }

    pub(super) fn remove(&self, metadata: &mut ObjectMeta) {
        metadata.drop_finalizer(&self.name);
        if self.label.is_some() {
            metadata.labels.remove(self.name.as_str());
        }
    }

    /// Whether the object `key` has the label, as far as is known now.
    pub(super) fn tracks(&self, key: &ObjectKey) -> bool {
        self.label.as_ref().is_some_and(|label| label.cache.contains(key))
    }

    /// The object `key`, if it has the label and waits to be cleaned up. It need not match the selectors of `primary`.
    pub(super) async fn find_unselected(
        &self,
        key: &ObjectKey,
        primary: &DynWatch,
        informers: &Informers,
    ) -> Result<Option<Arc<dyn Object>>, Error> {
        let Some(label) = &self.label else { return Ok(None) };
        if !label.cache.get(key).await?.is_some_and(|metadata| awaits_clean_up(&*metadata, &self.name)) {
            return Ok(None);
        }
        // A short-lived cache gives the object in the controller's type, and with its transforms.
        let object = informers.dyn_cache(&primary.only(key)?).get(key).await?;
        Ok(object.filter(|object| awaits_clean_up(&**object, &self.name)))
    }
}

/// A filter must hide neither the start of a deletion nor the loss of the finalizer or its label.
fn subscribe(cache: &DynCache, name: &Str, queue: &WorkQueue<ObjectKey>) -> Subscription {
    let name = name.clone();
    let queue = queue.clone();
    cache.on_event(move |event| {
        let needs_attention = match event {
            Event::Added { object, .. } => awaits_clean_up(&**object, &name),
            Event::Modified { old, new } => match (old.read_metadata(), new.read_metadata()) {
                (Ok(old), Ok(new)) => is_affected(&name, &old, &new),
                _ => false,
            },
            Event::Deleted { .. } | Event::Resynced { .. } => false,
        };
        if needs_attention {
            queue.add(event.object().key(), Priority::Fresh);
        }
    })
}

fn is_affected(name: &str, old: &ObjectMeta, new: &ObjectMeta) -> bool {
    if new.is_being_deleted() {
        return !old.is_being_deleted() && new.contains_finalizer(name);
    }
    let has_lost_finalizer = old.contains_finalizer(name) && !new.contains_finalizer(name);
    let has_lost_label = old.labels.get(name).is_some() && new.labels.get(name).is_none();
    has_lost_finalizer || has_lost_label
}

fn awaits_clean_up(object: &dyn Object, name: &str) -> bool {
    object.read_metadata().is_ok_and(|metadata| metadata.is_being_deleted() && metadata.contains_finalizer(name))
}

/// The FNV-1a hash of `selectors`. It is stored in objects, so it must be the same in every build.
fn label_value(selectors: &str) -> Str {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in selectors.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}").into()
}
