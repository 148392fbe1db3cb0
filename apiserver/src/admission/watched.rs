//! [`Watched`]: the cluster's objects of one admission kind, prepared for use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use apimachinery::rest::Mapping;
use apimachinery::{Metadata, Resource, Unstructured};
use apimachinery_runtime::cache::{Cache, Informers, Watch};
use tokio::runtime::Handle;

/// What is made of one object, with its selectors parsed and its connections ready.
pub(super) trait Prepared: Sized {
    /// The kind in `v1`. Its earlier versions have the same JSON.
    type Kind: Resource;

    /// Whether a cluster may lack the kind, or have it only in a beta or an alpha version.
    const IS_OPTIONAL: bool;

    fn prepare(object: Self::Kind) -> Result<Self, apimachinery::Error>;
}

/// All objects of a kind, sorted by name.
pub(super) type All<T> = Arc<[Arc<T>]>;

pub(super) struct Watched<T> {
    informers: Informers,
    runtime: Handle,
    /// The best version first. A cache starts once all before it are found not to be served, and then goes on asking
    /// for its version, so an API that appears later is noticed.
    versions: Vec<(Mapping, OnceLock<Cache<Unstructured>>)>,
    /// The objects as they were last read, and at the same positions what was made of them.
    latest: Mutex<(Vec<Arc<Unstructured>>, All<T>)>,
}

impl<T: Prepared> Watched<T> {
    pub(super) fn new(informers: &Informers) -> Self {
        let stable = Mapping::of::<T::Kind>();
        let names: &[&str] = if T::IS_OPTIONAL { &["v1", "v1beta1", "v1alpha1"] } else { &["v1"] };
        let mappings = names
            .iter()
            .map(|name| Mapping::new(stable.gvr().group_resource().with_version(name), stable.gvk().kind(), false));
        Self {
            informers: informers.clone(),
            runtime: Handle::current(),
            versions: mappings.map(|mapping| (mapping, OnceLock::new())).collect(),
            latest: Mutex::new((Vec::new(), Arc::new([]))),
        }
    }

    /// It is an error unless every object is known and understood.
    pub(super) async fn all(&self) -> Result<All<T>, String> {
        for (mapping, cache) in &self.versions {
            let cache = cache.get_or_init(|| {
                // A readiness check may come from any thread.
                let _runtime = self.runtime.enter();
                self.informers.cache(Watch::<Unstructured>::of(mapping))
            });
            match cache.list().await {
                Ok(objects) => return self.prepare(objects),
                Err(error) if T::IS_OPTIONAL && error.is_not_served() => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        self.prepare(Vec::new())
    }

    fn prepare(&self, objects: Vec<Arc<Unstructured>>) -> Result<All<T>, String> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (known, prepared) = &*latest;
        if known.iter().map(Arc::as_ptr).eq(objects.iter().map(Arc::as_ptr)) {
            return Ok(prepared.clone());
        }
        // An unchanged object keeps its connections and its parsed expressions.
        let unchanged: HashMap<_, _> = known.iter().map(Arc::as_ptr).zip(prepared.iter()).collect();
        let mut all = Vec::new();
        for object in &objects {
            all.push(match unchanged.get(&Arc::as_ptr(object)) {
                Some(prepared) => Arc::clone(prepared),
                None => Arc::new(prepare_one(object)?),
            });
        }
        let all = All::from(all);
        *latest = (objects, all.clone());
        Ok(all)
    }
}

fn prepare_one<T: Prepared>(object: &Unstructured) -> Result<T, String> {
    let mapping = Mapping::of::<T::Kind>();
    let mut stable = object.clone();
    stable.set_gvk(mapping.gvk());
    let prepared = stable.to_typed().and_then(T::prepare);
    prepared.map_err(|error| format!("cannot read the {} {:?}: {error}", mapping.gvk().kind(), object.name()))
}
