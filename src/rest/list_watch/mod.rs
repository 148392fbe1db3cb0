//! [`ListWatch`]: which request comes next when following a collection, and when.

mod backoff;
mod events;
mod update;

use std::mem;
use std::time::Duration;

pub use backoff::Backoff;
pub use update::{Update, WatchError};

use super::resource_version::names_a_state;
use super::{Request, ResourcePath, Verb};
use crate::meta::{ListMeta, ListOptions, ResourceVersionMatch, Status};
use crate::{Result, Str};

/// A watch that ends sooner, and has brought nothing, did not work.
const SHORTEST_WATCH: Duration = Duration::from_secs(1);

/// After this many interruptions without progress, the request itself may be the cause.
const MAX_INTERRUPTIONS: u32 = 3;

/// After this many lists that broke between pages, the next one asks for everything at once.
const MAX_BROKEN_LISTS: u32 = 2;

/// A server's `Retry-After` is followed up to this, so that one wrong header cannot stop a client for good.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(300);

/// A server that ignores `sendInitialEvents` may show it only by ending the watch, so a watch-list needs a timeout.
const WATCH_LIST_TIMEOUT_SECONDS: i64 = 300;

/// Follows a collection: lists it, watches it, and recovers from every error, as client-go's reflector does.
///
/// It does no I/O and has no clock. Repeat these steps:
///
/// 1. Send [`request`](Self::request). If [`is_at_start`](Self::is_at_start), a new list begins.
/// 2. Report what came: a page to [`listed`](Self::listed), a watch to [`next_update`](Self::next_update), and
///    an error to [`failed`](Self::failed), [`interrupted`](Self::interrupted) or [`unreachable`](Self::unreachable).
/// 3. Call [`finished`](Self::finished), and wait as long as it says.
///
/// It never gives up. To stop at an error such as a 403, leave the loop.
///
/// ```
/// use apimachinery::meta::{ListMeta, ListOptions, Status};
/// use apimachinery::rest::{ListWatch, ResourcePath};
/// use std::time::Duration;
///
/// let pods = ResourcePath::new(&apimachinery::GroupVersionResource::new("", "v1", "pods"), true);
/// let mut place = ListWatch::new(pods, ListOptions { limit: 500, ..Default::default() });
/// let elapsed = Duration::from_millis(20);
///
/// assert_eq!(place.request()?.uri(), "/api/v1/pods?limit=500");
/// place.listed(&ListMeta { resource_version: "7".into(), ..Default::default() });
/// assert_eq!(place.finished(elapsed), Duration::ZERO);
///
/// assert_eq!(place.request()?.uri(), "/api/v1/pods?allowWatchBookmarks=true&resourceVersion=7&watch=true");
/// place.failed(&Status::expired("too old resource version"));
/// assert!(place.finished(elapsed) >= Duration::from_millis(800));
/// assert!(place.is_at_start());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ListWatch {
    path: ResourcePath,
    options: ListOptions,
    backoff: Backoff,
    uses_watch_list: bool,

    next: Next,
    /// Whether a saved resource version may still take the place of the first list.
    can_skip_list: bool,
    /// How often `next` has been interrupted with no progress since.
    interruptions: u32,
    /// How many lists have broken between pages since the last whole one.
    broken_lists: u32,
    /// How many waits there have been since the backoff was reset.
    retries: u32,
    /// How long the requests since the last wait took.
    since_last_wait: Duration,

    /// What `next` was when the current request was sent. If they differ, the request has made progress.
    sent: Next,
    outcome: Outcome,
    /// Whether `next_update` has returned an error for the current request, which settles its outcome.
    is_watch_abandoned: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Next {
    FirstPage,
    /// With this continue token.
    Page(Str),
    /// A watch with initial events, which stands in for a list until they have ended.
    WatchList,
    /// From this resource version.
    Watch(Str),
}

/// What has been reported about the current request.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Outcome {
    /// Nothing. For a watch this means that the server has ended it normally.
    #[default]
    Ended,
    Interrupted,
    /// The next request is decided, and needs no backoff.
    Proceed {
        retry_after: Duration,
    },
    /// The next request is decided, and follows a backoff.
    BackOff {
        retry_after: Duration,
    },
}

impl Outcome {
    const PROCEED: Self = Self::Proceed { retry_after: Duration::ZERO };
    const BACK_OFF: Self = Self::BackOff { retry_after: Duration::ZERO };
}

impl ListWatch {
    /// Starts before the first page.
    ///
    /// Of `options`, the selectors apply to every request, `limit` to pages and `timeout_seconds` to watches.
    /// `resource_version` and its match apply to the first list. Later lists ask for the latest state.
    pub fn new(path: ResourcePath, options: ListOptions) -> Self {
        Self {
            path,
            options,
            backoff: Backoff::default(),
            uses_watch_list: false,
            next: Next::FirstPage,
            can_skip_list: true,
            interruptions: 0,
            broken_lists: 0,
            retries: 0,
            since_last_wait: Duration::ZERO,
            sent: Next::FirstPage,
            outcome: Outcome::Ended,
            is_watch_abandoned: false,
        }
    }

    /// Asks for each list as the initial events of a watch (`sendInitialEvents`), which costs a server less memory.
    ///
    /// If that fails, an ordinary list follows at once. Watches must be read with [`next_update`](Self::next_update).
    #[must_use]
    pub fn watch_list(mut self, enable: bool) -> Self {
        self.uses_watch_list = enable;
        if self.is_at_start() {
            self.next = self.start();
            self.sent = self.start();
        }
        self
    }

    /// Replaces the default backoff.
    #[must_use]
    pub fn backoff(mut self, backoff: Backoff) -> Self {
        self.backoff = backoff;
        self
    }

    /// What to send next. Its [verb](Request::verb) is `List` or `Watch`.
    pub fn request(&self) -> Result<Request> {
        let given = &self.options;
        let mut options = ListOptions {
            label_selector: given.label_selector.clone(),
            field_selector: given.field_selector.clone(),
            shard_selector: given.shard_selector.clone(),
            ..Default::default()
        };
        let limit = if self.broken_lists < MAX_BROKEN_LISTS { given.limit } else { 0 };
        let verb = match &self.next {
            Next::FirstPage => {
                options.limit = limit;
                options.resource_version = given.resource_version.clone();
                options.resource_version_match = given.resource_version_match.clone();
                Verb::List
            }
            Next::Page(token) => {
                options.limit = limit;
                options.r#continue = token.clone();
                Verb::List
            }
            Next::WatchList => {
                options.send_initial_events = Some(true);
                options.resource_version = given.resource_version.clone();
                options.resource_version_match = ResourceVersionMatch::NOT_OLDER_THAN;
                options.timeout_seconds = Some(given.timeout_seconds.unwrap_or(WATCH_LIST_TIMEOUT_SECONDS));
                Verb::Watch
            }
            Next::Watch(version) => {
                options.resource_version = version.clone();
                options.timeout_seconds = given.timeout_seconds;
                Verb::Watch
            }
        };
        options.allow_watch_bookmarks = verb == Verb::Watch;
        self.path.request(verb)?.with_options(&options)
    }

    /// Whether the next request begins a list, as a first page or as a watch-list.
    ///
    /// Forget the items of any unfinished list then. Once the new list has ended, an object that it lacks has
    /// been deleted.
    pub fn is_at_start(&self) -> bool {
        matches!(self.next, Next::FirstPage | Next::WatchList)
    }

    /// How far the client has come, unless it is listing. Save it to [resume](Self::watched) after a restart.
    pub fn resource_version(&self) -> Option<&str> {
        match &self.next {
            Next::Watch(version) if names_a_state(version) => Some(version),
            _ => None,
        }
    }

    /// Reports a page that was read to its end, and tells whether it was the last.
    pub fn listed(&mut self, page: &ListMeta) -> bool {
        let next_page = Next::Page(page.r#continue.clone());
        if self.next == next_page {
            // The server has handed out the token that it was given, so these pages would never end.
            self.start_over();
            return false;
        }
        self.outcome = Outcome::PROCEED;
        if page.r#continue.is_empty() {
            self.start_watching(page.resource_version.clone());
            return true;
        }
        self.next = next_page;
        false
    }

    /// Makes the next watch start after `resource_version`. Before the first request, this skips the first list.
    ///
    /// It does nothing while a new list is due. [`next_update`](Self::next_update) keeps track by itself.
    pub fn watched(&mut self, resource_version: &str) {
        let is_watching = matches!(self.next, Next::Watch(_));
        if resource_version.is_empty() || !(is_watching || self.can_skip_list) {
            return;
        }
        self.next = Next::Watch(resource_version.into());
        if !is_watching {
            self.sent = self.next.clone();
            self.forget_given_version();
        }
    }

    /// Reports the `Status` of a response that is no success, or of an error event.
    ///
    /// After a 429 the same request follows. After any other status a new list does.
    pub fn failed(&mut self, status: &Status) {
        if self.is_watch_abandoned {
            return;
        }
        let lacks_version = status.is_expired() || status.is_gone() || status.is_resource_version_too_large();
        if status.is_too_many_requests() {
            // A list would only add to the load.
            self.outcome = Outcome::BACK_OFF;
        } else if self.next == Next::WatchList && lacks_version && names_a_state(&self.options.resource_version) {
            // The version was wrong, and watch-list may well work.
            self.forget_given_version();
            self.outcome = Outcome::PROCEED;
        } else {
            self.start_over();
        }
        if let Outcome::Proceed { retry_after } | Outcome::BackOff { retry_after } = &mut self.outcome {
            *retry_after = status.retry_after().unwrap_or_default().min(MAX_RETRY_AFTER);
        }
    }

    /// Reports a response that broke off, timed out or could not be read.
    ///
    /// The page is asked for again, or the watch resumes. The third time in a row without progress, a new list follows.
    pub fn interrupted(&mut self) {
        if !self.is_watch_abandoned {
            self.outcome = Outcome::Interrupted;
        }
    }

    /// Reports that no connection could be made. The same request follows, however often this happens, so that a
    /// server that comes back is not met by a list from every client.
    pub fn unreachable(&mut self) {
        if !self.is_watch_abandoned {
            self.outcome = Outcome::BACK_OFF;
        }
    }

    /// Ends the current request, which took `elapsed` from sending it. Returns how long to wait before the next.
    ///
    /// Call it once for every request, after the other reports.
    #[must_use = "wait this long before the next request"]
    pub fn finished(&mut self, elapsed: Duration) -> Duration {
        let has_progressed = self.next != self.sent;
        if has_progressed {
            self.interruptions = 0;
        }
        let has_worked = has_progressed || elapsed >= SHORTEST_WATCH;
        match (self.outcome, &self.next) {
            (Outcome::Proceed { .. } | Outcome::BackOff { .. }, _) => {}
            // Without a version to resume from, a new watch would not report what was deleted in between.
            (_, Next::Watch(version)) if !names_a_state(version) => self.start_over(),
            (Outcome::Ended, Next::Watch(_)) if has_worked => self.interruptions = 0,
            // The server has had time enough to end the initial events.
            (Outcome::Ended, Next::WatchList) if has_worked => self.stop_using_watch_list(),
            (Outcome::Ended, Next::Watch(_)) | (_, Next::WatchList) => self.start_over(),
            (_, next) => {
                let is_working_watch = matches!(next, Next::Watch(_)) && has_worked;
                self.outcome = if is_working_watch { Outcome::PROCEED } else { Outcome::BACK_OFF };
                if !has_progressed {
                    self.interruptions += 1;
                }
                if self.interruptions >= MAX_INTERRUPTIONS {
                    self.start_over();
                }
            }
        }
        self.sent = self.next.clone();
        self.is_watch_abandoned = false;
        self.since_last_wait = self.since_last_wait.saturating_add(elapsed);
        match mem::take(&mut self.outcome) {
            Outcome::BackOff { retry_after } => self.next_backoff().max(retry_after),
            Outcome::Proceed { retry_after } => retry_after,
            Outcome::Ended | Outcome::Interrupted => Duration::ZERO,
        }
    }

    /// Time resets the backoff, and success does not. Otherwise a list that works, followed by a watch that
    /// does not, would be repeated at the highest rate for ever.
    fn next_backoff(&mut self) -> Duration {
        if mem::take(&mut self.since_last_wait) >= self.backoff.reset_after {
            self.retries = 0;
        }
        let delay = self.backoff.delay(self.retries);
        self.retries = self.retries.saturating_add(1);
        delay
    }

    /// The request that begins a list.
    fn start(&self) -> Next {
        // A watch-list cannot ask for an exact state.
        let is_exact = self.options.resource_version_match == ResourceVersionMatch::EXACT;
        if self.uses_watch_list && !is_exact { Next::WatchList } else { Next::FirstPage }
    }

    /// Gives up on the current request, and goes on with a new list.
    fn start_over(&mut self) {
        self.can_skip_list = false;
        self.interruptions = 0;
        if self.next == Next::WatchList {
            // This is how an older server answers, so the fallback does not wait.
            self.next = Next::FirstPage;
            self.outcome = Outcome::PROCEED;
            return;
        }
        if matches!(self.next, Next::Page(_)) {
            self.broken_lists = self.broken_lists.saturating_add(1);
        }
        self.forget_given_version();
        self.next = self.start();
        self.outcome = Outcome::BACK_OFF;
    }

    /// A server that refuses a watch-list is asked again, which is cheap. One that ignores it is not.
    fn stop_using_watch_list(&mut self) {
        self.uses_watch_list = false;
        self.start_over();
    }

    /// Follows a list that is complete.
    fn start_watching(&mut self, version: Str) {
        self.next = Next::Watch(version);
        self.broken_lists = 0;
        self.forget_given_version();
    }

    /// The caller's version may be the cause of an error, and a second list at it could go back in time.
    /// The latest state has neither risk.
    fn forget_given_version(&mut self) {
        self.options.resource_version = Str::new();
        self.options.resource_version_match = ResourceVersionMatch::default();
    }
}
