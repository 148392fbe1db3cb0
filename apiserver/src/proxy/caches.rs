//! [`Caches`]: which resources are cached, and for how long.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use apimachinery::GroupVersionResource;
use apimachinery_client::Transport;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

use super::follow::Follower;
use super::options::ProxyOptions;
use super::state::{Phase, State};

const IDLE_TIMEOUT: Duration = Duration::from_secs(600);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

/// Requests wait this long for a new cache. Otherwise clients that start together would each get their own watch.
const FILL_PATIENCE: Duration = Duration::from_secs(3);

/// One resource. Dropping it ends its watch of the cluster.
pub(super) struct Cache {
    pub(super) state: watch::Receiver<State>,
    started: Instant,
    follower: JoinHandle<()>,
}

impl Cache {
    pub(super) fn phase(&self) -> Phase {
        self.state.borrow().phase
    }

    pub(super) async fn wait_if_new(&self) {
        let mut state = self.state.clone();
        // Whatever comes of it, the caller looks at the phase next.
        let _ = timeout_at(self.started + FILL_PATIENCE, state.wait_for(|state| state.phase != Phase::Filling)).await;
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.follower.abort();
    }
}

struct Entry {
    /// Each request that uses the cache holds a clone.
    cache: Arc<Cache>,
    used: Instant,
    is_pinned: bool,
}

type Entries = HashMap<GroupVersionResource, Entry>;

pub(super) struct Caches {
    cluster: Arc<dyn Transport>,
    max_unpinned: usize,
    max_bytes: usize,
    stale_for: Duration,
    entries: Mutex<Entries>,
    sweeper: JoinHandle<()>,
}

impl Caches {
    pub(super) fn start(cluster: Arc<dyn Transport>, options: &ProxyOptions) -> Arc<Self> {
        let caches = Arc::new_cyclic(|caches| Self {
            cluster,
            max_unpinned: options.max_caches,
            max_bytes: options.max_cache_mib.saturating_mul(1 << 20),
            stale_for: options.serve_stale_for.unwrap_or_default(),
            entries: Mutex::default(),
            sweeper: tokio::spawn(sweep(caches.clone())),
        });
        for resource in &options.cache {
            caches.entries().entry(resource.clone()).or_insert_with(|| caches.start_one(resource, true));
        }
        caches
    }

    pub(super) fn get(&self, resource: &GroupVersionResource) -> Option<Arc<Cache>> {
        self.entries().get(resource).map(|entry| entry.cache.clone())
    }

    /// It is `None` if there is no room for another cache.
    pub(super) fn get_or_start(&self, resource: &GroupVersionResource) -> Option<Arc<Cache>> {
        let mut entries = self.entries();
        if let Some(entry) = entries.get_mut(resource) {
            entry.used = Instant::now();
            return Some(entry.cache.clone());
        }
        let is_full = |entries: &Entries| entries.values().filter(|it| !it.is_pinned).count() >= self.max_unpinned;
        if is_full(&entries) {
            // Resources that do not exist must not keep out those that do.
            entries.retain(|_, entry| entry.is_pinned || entry.cache.phase() != Phase::Unfit);
        }
        if is_full(&entries) {
            return None;
        }
        let entry = self.start_one(resource, false);
        let cache = entry.cache.clone();
        entries.insert(resource.clone(), entry);
        Some(cache)
    }

    /// Whether any cache has lost the cluster.
    pub(super) fn see_outage(&self) -> bool {
        self.entries().values().any(|entry| matches!(entry.cache.phase(), Phase::Cut(_)))
    }

    fn start_one(&self, resource: &GroupVersionResource, is_pinned: bool) -> Entry {
        let (sender, state) = watch::channel(State::default());
        let follower = Follower {
            cluster: self.cluster.clone(),
            resource: resource.clone(),
            is_pinned,
            max_bytes: self.max_bytes,
            state: sender,
        };
        let cache = Cache { state, started: Instant::now(), follower: tokio::spawn(follower.run()) };
        Entry { cache: Arc::new(cache), used: Instant::now(), is_pinned }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Caches {
    fn drop(&mut self) {
        self.sweeper.abort();
    }
}

async fn sweep(caches: Weak<Caches>) {
    loop {
        sleep(SWEEP_INTERVAL).await;
        let Some(caches) = caches.upgrade() else { return };
        caches.entries().retain(|_, entry| {
            // A cache that has lost the cluster could not be filled again, and stale reads may need it.
            let is_needed = matches!(entry.cache.phase(), Phase::Cut(since) if since.elapsed() < caches.stale_for);
            if is_needed || Arc::strong_count(&entry.cache) > 1 {
                entry.used = Instant::now();
            }
            entry.is_pinned || entry.used.elapsed() < IDLE_TIMEOUT
        });
    }
}
