//! [`Backlog`]: counts repeats, limits the rate, and decides which event is written when.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use apimachinery::meta::MicroTime;
use apimachinery::rest::Backoff;
use apimachinery::{GroupVersionKind, Str};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::recent::Recent;
use super::text;

const MAX_UNWRITTEN: usize = 8192;

/// A series ends after this long with no repeat, as in client-go. Its count is also written this often.
const SERIES_PERIOD: Duration = Duration::from_secs(6 * 60);

/// How many new events an object may get at once, and how soon it may get one more.
const BURST: u32 = 25;
const REFILL_PERIOD: Duration = Duration::from_secs(60);

const MAX_ATTEMPTS: u32 = 12;
const BACKOFF: Backoff = Backoff {
    initial: Duration::from_millis(500),
    max: Duration::from_secs(30),
    jitter: true,
    reset_after: Duration::MAX,
};

/// The object that an event is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub(super) gvk: GroupVersionKind,
    pub(super) namespace: Str,
    pub(super) name: Str,
    pub(super) uid: Str,
}

/// Events with one topic are repeats of each other.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Topic {
    pub(super) subject: Subject,
    pub(super) is_warning: bool,
    pub(super) reason: Str,
    pub(super) note: Str,
}

/// An event and its repeats.
#[derive(Clone)]
pub(super) struct Series {
    /// It is chosen once, so a write that is tried again cannot make a second event.
    pub(super) name: Str,
    /// Of the subject, at the first time.
    pub(super) resource_version: Str,
    pub(super) first_time: MicroTime,
    pub(super) last_time: MicroTime,
    pub(super) count: i32,
    pub(super) is_created: bool,
    last_seen: Instant,
    /// The count is not written again before this.
    quiet_until: Instant,
    failures: u32,
}

/// What became of a write.
pub(super) enum Outcome {
    Written,
    /// Another try may succeed.
    Failed,
    Refused,
}

/// Recorders add to it, and one writer takes from it.
#[derive(Default)]
pub(super) struct Backlog {
    state: Mutex<State>,
    rescheduled: Notify,
    emptied: Notify,
}

/// Each topic in `unwritten` is either in `schedule` once, or with the writer. No topic is also in `written`.
#[derive(Default)]
struct State {
    unwritten: HashMap<Arc<Topic>, Series>,
    /// By when each is due, and then by `sequence`.
    schedule: BTreeMap<(Instant, u64), Arc<Topic>>,
    sequence: u64,
    written: Recent<Arc<Topic>, Series>,
    /// When each subject has its whole burst again, for warnings and for other events.
    refilled_at: Recent<(Subject, bool), Instant>,
    /// Whether a flush began during the current write.
    is_hurried: bool,
    is_overflowing: bool,
}

impl Backlog {
    pub(super) fn add(&self, topic: Topic, resource_version: &str) {
        self.state().add(Arc::new(topic), resource_version);
        self.rescheduled.notify_one();
    }

    /// Waits until a write is due. The writer must [`finish`](Self::finish) it before it asks for another.
    pub(super) async fn next(&self) -> (Arc<Topic>, Series) {
        loop {
            let first_due = {
                let mut state = self.state();
                if let Some(write) = state.take_due() {
                    return write;
                }
                state.schedule.keys().next().map(|(due, _)| *due)
            };
            match first_due {
                Some(due) => drop(timeout_at(due, self.rescheduled.notified()).await),
                None => self.rescheduled.notified().await,
            }
        }
    }

    /// Ends the write of `count` occurrences of `topic`.
    pub(super) fn finish(&self, topic: Arc<Topic>, count: i32, outcome: Outcome) {
        let mut state = self.state();
        state.finish(topic, count, outcome);
        if state.unwritten.is_empty() {
            state.is_overflowing = false;
            self.emptied.notify_waiters();
        }
    }

    /// Makes every write due, and waits until none is left.
    pub(super) async fn drain(&self) {
        let emptied = self.emptied.notified();
        {
            let mut state = self.state();
            if state.unwritten.is_empty() {
                return;
            }
            state.is_hurried = true;
            let now = Instant::now();
            for topic in mem::take(&mut state.schedule).into_values() {
                state.schedule_at(now, topic);
            }
        }
        self.rescheduled.notify_one();
        emptied.await;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn add(&mut self, topic: Arc<Topic>, resource_version: &str) {
        if let Some(series) = self.unwritten.get_mut(&topic) {
            series.repeat();
            return;
        }
        if let Some(mut series) = self.written.take(&topic)
            && series.last_seen.elapsed() < SERIES_PERIOD
        {
            series.repeat();
            // Counts wait for minutes, and must leave room for new events. A later repeat brings this one along.
            if self.unwritten.len() < MAX_UNWRITTEN / 2 {
                self.enqueue(series.quiet_until, topic, series);
            } else {
                self.written.put(topic, series);
            }
            return;
        }

        if self.unwritten.len() >= MAX_UNWRITTEN {
            if !mem::replace(&mut self.is_overflowing, true) {
                tracing::warn!("events are dropped, because too many wait to be written");
            }
        } else if self.spend_allowance(&topic) {
            let series = Series::new(&topic.subject.name, resource_version);
            self.enqueue(Instant::now(), topic, series);
        } else {
            tracing::debug!(reason = &*topic.reason, "an event is dropped, because its object has had too many");
        }
    }

    fn spend_allowance(&mut self, topic: &Topic) -> bool {
        let now = Instant::now();
        let key = (topic.subject.clone(), topic.is_warning);
        let mut refilled_at = self.refilled_at.take(&key).unwrap_or(now).max(now);
        let is_allowed = refilled_at + REFILL_PERIOD <= now + REFILL_PERIOD * BURST;
        if is_allowed {
            refilled_at += REFILL_PERIOD;
        }
        self.refilled_at.put(key, refilled_at);
        is_allowed
    }

    fn take_due(&mut self) -> Option<(Arc<Topic>, Series)> {
        let topic = self.schedule.first_entry().filter(|first| first.key().0 <= Instant::now())?.remove();
        let series = self.unwritten.get(&topic)?.clone();
        self.is_hurried = false;
        Some((topic, series))
    }

    fn finish(&mut self, topic: Arc<Topic>, count: i32, outcome: Outcome) {
        let Some(mut series) = self.unwritten.remove(&topic) else {
            return;
        };
        let now = Instant::now();
        match outcome {
            Outcome::Written => series.is_created = true,
            Outcome::Failed if series.failures + 1 < MAX_ATTEMPTS => {
                let due = now + BACKOFF.delay(series.failures);
                series.failures += 1;
                return self.enqueue(due, topic, series);
            }
            Outcome::Failed => {
                tracing::warn!(reason = &*topic.reason, "an event is dropped, because its writes failed")
            }
            Outcome::Refused => {}
        }
        series.failures = 0;
        // The first repeat is written at once, so that people see that the event recurs.
        series.quiet_until = if count == 1 { now } else { now + SERIES_PERIOD };
        if series.count == count {
            self.written.put(topic, series);
        } else if self.is_hurried {
            self.enqueue(now, topic, series);
        } else {
            self.enqueue(series.quiet_until, topic, series);
        }
    }

    fn enqueue(&mut self, due: Instant, topic: Arc<Topic>, series: Series) {
        self.unwritten.insert(topic.clone(), series);
        self.schedule_at(due, topic);
    }

    fn schedule_at(&mut self, due: Instant, topic: Arc<Topic>) {
        self.sequence += 1;
        self.schedule.insert((due, self.sequence), topic);
    }
}

impl Series {
    fn new(subject_name: &str, resource_version: &str) -> Self {
        let time = MicroTime::now();
        Self {
            name: text::event_name(subject_name, time).into(),
            resource_version: resource_version.into(),
            first_time: time,
            last_time: time,
            count: 1,
            is_created: false,
            last_seen: Instant::now(),
            quiet_until: Instant::now(),
            failures: 0,
        }
    }

    fn repeat(&mut self) {
        self.count = self.count.saturating_add(1);
        self.last_time = MicroTime::now();
        self.last_seen = Instant::now();
    }
}
