//! [`Registry`]: the informers that are running.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use apimachinery::GroupResource;
use apimachinery_client::Client;

use super::informer::Informer;
use super::lock;
use super::source::Source;
use super::write::stored_resource;

/// It keeps no informer alive. The caches do that.
pub(super) struct Registry {
    client: Client,
    informers: Mutex<BTreeMap<GroupResource, Vec<Weak<Informer>>>>,
}

impl Registry {
    pub(super) fn new(client: Client) -> Self {
        Self { client, informers: Mutex::default() }
    }

    /// The informer that follows `source`, which is started if there is none.
    pub(super) fn informer(&self, source: Source) -> Arc<Informer> {
        let mut informers = lock(&self.informers);
        informers.retain(|_, of_resource| {
            of_resource.retain(|informer| informer.strong_count() > 0);
            !of_resource.is_empty()
        });
        let of_resource = informers.entry(stored_resource(source.mapping.gvr())).or_default();
        if let Some(running) = of_resource.iter().filter_map(Weak::upgrade).find(|it| *it.source() == source) {
            return running;
        }
        let informer = Arc::new(Informer::start(self.client.clone(), source));
        of_resource.push(Arc::downgrade(&informer));
        informer
    }

    pub(super) fn informers_of(&self, resource: &GroupResource) -> Vec<Arc<Informer>> {
        lock(&self.informers).get(resource).into_iter().flatten().filter_map(Weak::upgrade).collect()
    }

    pub(super) fn all_informers(&self) -> Vec<Arc<Informer>> {
        lock(&self.informers).values().flatten().filter_map(Weak::upgrade).collect()
    }
}
