//! A work queue: each key once, one worker for a key at a time, and a backoff for each key.
//!
//! A [`Controller`](crate::Controller) has one. Use it directly for work that is no reconciler.
//!
//! ```
//! use apimachinery_runtime::queue::{Priority, WorkQueue};
//!
//! # #[tokio::main(flavor = "current_thread")] async fn main() {
//! let queue = WorkQueue::new();
//! queue.add("old", Priority::Backlog);
//! queue.add("new", Priority::Fresh);
//! queue.add("new", Priority::Fresh);
//!
//! let work = queue.next().await;
//! assert_eq!(*work.key(), "new");
//! work.done();
//! assert_eq!(*queue.next().await.key(), "old");
//! # }
//! ```

mod state;

use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use apimachinery::rest::Backoff;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use self::state::State;

/// The backoff of controller-runtime.
const DEFAULT_BACKOFF: Backoff = Backoff {
    initial: Duration::from_millis(5),
    max: Duration::from_secs(1000),
    jitter: false,
    reset_after: Duration::MAX,
};

/// A longer delay is cut to this, because a clock cannot add just any duration.
const MAX_DELAY: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// Which keys go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Priority {
    /// Nothing is known to have changed, as for the objects of the first list or of a resync. While fresh keys
    /// wait, these get one turn in a hundred.
    Backlog,
    /// Something has changed.
    Fresh,
}

/// Keys that need work. It is cheap to clone, and the clones share their keys.
///
/// A key waits at most once, so the queue is never longer than there are keys. A key that is added while it is
/// being worked on waits until that work has ended.
pub struct WorkQueue<K>(Arc<Shared<K>>);

struct Shared<K> {
    inner: Mutex<Inner<K>>,
    /// Wakes the workers after each change to `inner`.
    changed: Notify,
}

struct Inner<K> {
    state: State<K>,
    backoff: Backoff,
    rate_limit: Option<RateLimit>,
    adds: u64,
    retries: u64,
}

struct RateLimit {
    interval: Duration,
    /// How far the work may be ahead of the steady rate.
    lead: Duration,
    /// When the next key would start if all had kept to the steady rate. It is `None` before the first.
    next: Option<Instant>,
}

/// What a [`WorkQueue`] holds, and what it has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The keys that wait for a worker.
    pub ready: usize,
    /// The keys that wait for their time.
    pub delayed: usize,
    /// The keys that are being worked on.
    pub running: usize,
    /// How long they have been worked on, in all.
    pub running_for: Duration,
    /// How long the oldest of them has been worked on.
    pub longest_running: Duration,
    /// How often a key has begun to wait.
    pub adds: u64,
    /// How often work has failed.
    pub retries: u64,
}

impl<K: Clone + Eq + Hash> WorkQueue<K> {
    /// An empty queue, whose backoff doubles from 5 milliseconds to 1,000 seconds, and that has no rate limit.
    pub fn new() -> Self {
        let inner = Inner { state: State::default(), backoff: DEFAULT_BACKOFF, rate_limit: None, adds: 0, retries: 0 };
        Self(Arc::new(Shared { inner: Mutex::new(inner), changed: Notify::new() }))
    }

    /// Sets how long a key waits after its work has failed. A success resets it, and time does not.
    #[must_use]
    pub fn with_backoff(self, backoff: Backoff) -> Self {
        self.lock().backoff = backoff;
        self
    }

    /// Hands out at most `per_second` keys, after a first `burst`. Both count as at least one.
    #[must_use]
    pub fn with_rate_limit(self, per_second: u32, burst: u32) -> Self {
        let interval = Duration::from_secs(1) / per_second.max(1);
        self.lock().rate_limit = Some(RateLimit { interval, lead: interval * burst.saturating_sub(1), next: None });
        self
    }

    /// Asks for work on `key` as soon as a worker is free. That also ends any delay or backoff.
    pub fn add(&self, key: K, priority: Priority) {
        self.add_after(key, Duration::ZERO, priority);
    }

    /// Asks for work on `key` after `delay`. If it waits already, the earlier time and the higher priority count.
    pub fn add_after(&self, key: K, delay: Duration, priority: Priority) {
        self.lock().add(key, delay, priority);
        self.0.changed.notify_waiters();
    }

    /// Waits for the next key. Nothing is lost if the future is dropped.
    pub async fn next(&self) -> Work<K> {
        loop {
            // This is made before the look at the state, so it catches any change after that.
            let changed = self.0.changed.notified();
            match self.try_next() {
                Ok(work) => return work,
                Err(Some(due)) => drop(timeout_at(due, changed).await),
                Err(None) => changed.await,
            }
        }
    }

    /// The error is the time to look again, unless something changes before.
    fn try_next(&self) -> Result<Work<K>, Option<Instant>> {
        let now = Instant::now();
        let mut inner = self.lock();
        if let Some(RateLimit { lead, next: Some(next), .. }) = inner.rate_limit
            && next > now + lead
        {
            return Err(Some(now + (next - now - lead)));
        }
        let Some((key, request)) = inner.state.start(now) else { return Err(inner.state.next_due()) };
        if let Some(limit) = &mut inner.rate_limit {
            limit.next = Some(limit.next.map_or(now, |next| next.max(now)) + limit.interval);
        }
        let waited = now - request.due();
        Ok(Work { queue: self.clone(), key, priority: request.priority, waited, end: End::Failed })
    }

    /// The keys that wait or are being worked on.
    pub(crate) fn keys(&self) -> Vec<K> {
        self.lock().state.keys().cloned().collect()
    }

    /// Forgets the waiting keys for which `keep` is false. That runs while the queue is locked.
    pub(crate) fn retain(&self, keep: impl FnMut(&K) -> bool) {
        self.lock().state.retain(keep);
    }

    /// What the queue holds, and what it has done.
    pub fn stats(&self) -> Stats {
        let now = Instant::now();
        let mut inner = self.lock();
        let ready = inner.state.ready(now);
        let delayed = inner.state.delayed();
        let mut stats = Stats { ready, delayed, adds: inner.adds, retries: inner.retries, ..Stats::default() };
        for start in inner.state.starts() {
            stats.running += 1;
            stats.running_for += now - start;
            stats.longest_running = stats.longest_running.max(now - start);
        }
        stats
    }

    fn lock(&self) -> MutexGuard<'_, Inner<K>> {
        self.0.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Clone + Eq + Hash> Inner<K> {
    fn add(&mut self, key: K, delay: Duration, priority: Priority) {
        if self.state.add(key, Instant::now() + delay.min(MAX_DELAY), priority) {
            self.adds += 1;
        }
    }
}

impl<K: Clone + Eq + Hash> Default for WorkQueue<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K> Clone for WorkQueue<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K: Clone + Eq + Hash> fmt::Debug for WorkQueue<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WorkQueue").field(&self.stats()).finish()
    }
}

/// The right to work on one key. Say how the work ended.
///
/// If it is just dropped, as by a panic or a cancelled task, that counts as [`failed`](Self::failed). So no key
/// is ever lost.
#[must_use = "say how the work ended"]
pub struct Work<K: Clone + Eq + Hash> {
    queue: WorkQueue<K>,
    key: K,
    priority: Priority,
    waited: Duration,
    end: End,
}

enum End {
    Failed,
    Done,
    Again(Duration),
}

impl<K: Clone + Eq + Hash> Work<K> {
    /// The key.
    pub fn key(&self) -> &K {
        &self.key
    }

    /// How long the key was due before it was handed out.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    /// The work has succeeded, which resets the key's backoff.
    pub fn done(mut self) {
        self.end = End::Done;
    }

    /// The work has succeeded, and is due again after `delay`.
    pub fn again_after(mut self, delay: Duration) {
        self.end = End::Again(delay);
    }

    /// The work has failed, and is due again after the key's backoff.
    pub fn failed(self) {
        drop(self);
    }
}

impl<K: Clone + Eq + Hash> Drop for Work<K> {
    fn drop(&mut self) {
        let mut inner = self.queue.lock();
        let retries = std::mem::take(inner.state.retries(&self.key));
        match self.end {
            End::Done => {}
            End::Again(delay) => inner.add(self.key.clone(), delay, self.priority),
            End::Failed => {
                *inner.state.retries(&self.key) = retries.saturating_add(1);
                inner.retries += 1;
                let delay = inner.backoff.delay(retries);
                inner.add(self.key.clone(), delay, self.priority);
            }
        }
        inner.state.finish(&self.key);
        drop(inner);
        self.queue.0.changed.notify_waiters();
    }
}

impl<K: Clone + Eq + Hash + fmt::Debug> fmt::Debug for Work<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("key", &self.key).field("priority", &self.priority).finish_non_exhaustive()
    }
}
