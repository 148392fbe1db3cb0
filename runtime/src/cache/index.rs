//! [`Index`]: a way to find objects by a value that they hold.

use std::any::TypeId;
use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, LazyLock};

use apimachinery::{Object, StoredObject};

/// A way to find objects by a value that they hold. A cache builds it when it is first used, and then keeps it
/// current.
///
/// ```no_run
/// use apimachinery::Str;
/// use apimachinery_api::core::v1::Pod;
/// use apimachinery_runtime::cache::{Cache, Index};
///
/// static BY_NODE: Index<Pod, Str> = Index::new(|pod| vec![pod.spec.node_name.clone()]);
///
/// # async fn run(pods: Cache<Pod>) -> Result<(), apimachinery_runtime::Error> {
/// let on_node = pods.by_index(&BY_NODE, "node-1").await?;
/// # Ok(()) }
/// ```
pub struct Index<T, K> {
    values: fn(&T) -> Vec<K>,
}

impl<T: Object, K: Hash + 'static> Index<T, K> {
    /// An index of the `values` that each object has. That function runs while the cache is locked, so it must be
    /// quick and read no cache.
    pub const fn new(values: fn(&T) -> Vec<K>) -> Self {
        Self { values }
    }

    pub(crate) fn lookup<Q: Hash + ?Sized>(&self, value: &Q) -> Lookup
    where
        K: Borrow<Q>,
    {
        let values = self.values;
        let digests = move |object: &dyn Object| match object.downcast_ref() {
            Some(object) => values(object).iter().map(digest).collect(),
            None => Vec::new(),
        };
        let id = IndexId::Function { address: values as usize, value_type: TypeId::of::<K>() };
        Lookup { id, digests: Arc::new(digests), wanted: digest(value) }
    }
}

impl<T, K> fmt::Debug for Index<T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").finish_non_exhaustive()
    }
}

/// One value in one index, with the types erased.
pub(crate) struct Lookup {
    pub(super) id: IndexId,
    pub(super) digests: Digests,
    pub(super) wanted: Digest,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum IndexId {
    Controller,
    Function { address: usize, value_type: TypeId },
}

/// Stands for a value of any type. It has 128 bits and secret keys, so two values do not share one.
pub(super) type Digest = [u64; 2];

/// Gives the digests of an object's values.
pub(super) type Digests = Arc<dyn Fn(&dyn Object) -> Vec<Digest> + Send + Sync>;

impl Lookup {
    /// The objects whose controller has `uid`.
    pub(super) fn controller(uid: &str) -> Self {
        Self { id: IndexId::Controller, digests: Arc::new(controller_digests), wanted: digest(uid) }
    }
}

fn controller_digests(object: &dyn Object) -> Vec<Digest> {
    let Ok(metadata) = object.read_metadata() else { return Vec::new() };
    metadata.controller_reference().map(|owner| digest(owner.uid.as_str())).into_iter().collect()
}

pub(super) fn digest<V: Hash + ?Sized>(value: &V) -> Digest {
    static HASHERS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
    HASHERS.each_ref().map(|hasher| hasher.hash_one(value))
}
