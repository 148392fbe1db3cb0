//! [`Trigger`]: which objects to reconcile when another object changes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use apimachinery::meta::OwnerReference;
use apimachinery::{GroupKind, GroupVersion, Object, ObjectKey, StoredObject};

use crate::cache::{DynCache, DynWatch, Event, Subscription};
use crate::queue::{Priority, WorkQueue};

pub(super) type KeysOf = Box<dyn Fn(&dyn Object) -> Vec<ObjectKey> + Send + Sync>;

pub(super) enum Trigger {
    /// None: the kind is only read.
    Nothing,
    /// The object that changed.
    Itself,
    /// Its controlling owner.
    Owner,
    /// Those that a function names.
    Mapped(KeysOf),
    /// Those that refer to it.
    Referrers(Arc<References>),
    /// All.
    Everything,
}

/// The reconciled kind, and where its keys go.
#[derive(Clone)]
pub(super) struct Target {
    kind: GroupKind,
    is_namespaced: bool,
    cache: DynCache,
    queue: WorkQueue<ObjectKey>,
}

impl Target {
    pub(super) fn new(watch: &DynWatch, cache: DynCache, queue: WorkQueue<ObjectKey>) -> Self {
        Self { kind: watch.gvk().group_kind(), is_namespaced: watch.is_namespaced(), cache, queue }
    }

    /// Queues `key`, unless it is outside the watched namespaces. A cluster-scoped kind ignores the namespace.
    pub(super) fn add(&self, key: ObjectKey, priority: Priority) {
        let key = if self.is_namespaced { key } else { ObjectKey::new("", key.name()) };
        if self.cache.covers(key.namespace()) {
            self.queue.add(key, priority);
        } else {
            tracing::debug!(%key, "the key is outside the namespaces that the controller watches");
        }
    }

    pub(super) fn add_all(&self, priority: Priority) {
        for key in self.cache.keys() {
            self.queue.add(key, priority);
        }
    }

    fn owner_of(&self, object: &dyn Object) -> Option<ObjectKey> {
        let owner = controller_of(object)?;
        // Any version of the kind will do.
        let version: GroupVersion = owner.api_version.parse().ok()?;
        let is_ours = version.group() == self.kind.group() && owner.kind == self.kind.kind();
        is_ours.then(|| ObjectKey::new(object.key().namespace(), owner.name))
    }
}

/// The reference to the object's controlling owner.
pub(super) fn controller_of(object: &dyn Object) -> Option<OwnerReference> {
    match object.metadata() {
        Some(metadata) => metadata.controller().ok()?,
        None => object.read_metadata().ok()?.controller_reference().cloned(),
    }
}

impl Trigger {
    /// Queues keys for the events of `cache`, until the result is dropped.
    pub(super) fn subscribe(self, cache: &DynCache, target: Target) -> Option<Subscription> {
        if matches!(self, Self::Nothing) {
            return None;
        }
        Some(cache.on_event(move |event| match event {
            // Every object is reconciled once the caches have synced, and one pass over them all is enough.
            Event::Added { is_initial: true, .. } if matches!(self, Self::Everything) => {}
            Event::Added { object, is_initial: true } | Event::Resynced { object } => {
                self.fire(&**object, &target, Priority::Backlog);
            }
            Event::Added { object, .. } | Event::Deleted { last: object } => {
                self.fire(&**object, &target, Priority::Fresh)
            }
            Event::Modified { old, new } => {
                // The change may have moved the object from one owner to another, and both must hear of it.
                if matches!(self, Self::Owner | Self::Mapped(_)) {
                    self.fire(&**old, &target, Priority::Fresh);
                }
                self.fire(&**new, &target, Priority::Fresh);
            }
        }))
    }

    fn fire(&self, object: &dyn Object, target: &Target, priority: Priority) {
        let keys = match self {
            Self::Nothing => return,
            Self::Itself => return target.queue.add(object.key(), priority),
            Self::Everything => return target.add_all(priority),
            Self::Owner => Vec::from_iter(target.owner_of(object)),
            Self::Mapped(keys_of) => keys_of(object),
            Self::Referrers(references) => references.referrers(&object.key()),
        };
        for key in keys {
            target.add(key, priority);
        }
    }
}

/// Which reconciled objects refer to which objects of one other kind.
///
/// An object's references are recorded before each of its reconciles. So a change to what it refers to is either
/// seen by that reconcile or causes another.
pub(super) struct References {
    keys_of: KeysOf,
    is_namespaced: bool,
    links: Mutex<Links>,
}

#[derive(Default)]
struct Links {
    by_referrer: HashMap<ObjectKey, Vec<ObjectKey>>,
    by_referent: HashMap<ObjectKey, HashSet<ObjectKey>>,
}

impl References {
    /// `is_namespaced` is about the kind that is referred to.
    pub(super) fn new(keys_of: KeysOf, is_namespaced: bool) -> Self {
        Self { keys_of, is_namespaced, links: Mutex::default() }
    }

    /// Replaces the references of `referrer`. Its object is `None` if it is gone.
    pub(super) fn record(&self, referrer: &ObjectKey, object: Option<&dyn Object>) {
        let mut referents = object.map(&self.keys_of).unwrap_or_default();
        for referent in &mut referents {
            if !self.is_namespaced {
                *referent = ObjectKey::new("", referent.name());
            } else if referent.namespace().is_empty() {
                *referent = ObjectKey::new(referrer.namespace(), referent.name());
            }
        }

        let mut links = self.links.lock().unwrap_or_else(PoisonError::into_inner);
        for old in links.by_referrer.remove(referrer).unwrap_or_default() {
            if let Some(referrers) = links.by_referent.get_mut(&old) {
                referrers.remove(referrer);
                if referrers.is_empty() {
                    links.by_referent.remove(&old);
                }
            }
        }
        for referent in &referents {
            links.by_referent.entry(referent.clone()).or_default().insert(referrer.clone());
        }
        if !referents.is_empty() {
            links.by_referrer.insert(referrer.clone(), referents);
        }
    }

    fn referrers(&self, referent: &ObjectKey) -> Vec<ObjectKey> {
        let links = self.links.lock().unwrap_or_else(PoisonError::into_inner);
        links.by_referent.get(referent).into_iter().flatten().cloned().collect()
    }
}
