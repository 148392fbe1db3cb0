//! [`RefreshingMapper`]: reloading discovery after a miss, once for all who missed.

use std::fmt;
use std::future::{poll_fn, ready};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

use super::RestMapper;
use super::throttle::Throttle;
use crate::rest::Discovery;
use crate::{Error, ErrorKind, Result};

/// A [`RestMapper`] that reloads discovery when a lookup finds nothing, so that a CRD which was
/// installed a moment ago resolves.
///
/// The caller does the fetching, so it needs no runtime. Share it by reference or in an `Arc`. One
/// reload runs at a time, and lookups that miss meanwhile wait for it; hits do not. Reloads are
/// [rate-limited](Self::rate_limit), and past the limit a miss is returned at once.
///
/// ```
/// use apimachinery::rest::{Discovery, Mapping, RefreshingMapper};
/// use apimachinery::{Error, GroupVersionResource};
///
/// let mut served = Vec::new();
/// let mapper = RefreshingMapper::new();
/// assert!(mapper.find(|it| it.resolve("pizza"), || Ok(Discovery::from_iter(served.clone()))).is_err());
///
/// served.push(Mapping::new(GroupVersionResource::new("restaurant.example.com", "v1", "pizzas"), "Pizza", true));
/// let pizzas = mapper.find(|it| it.resolve("pizza"), || Ok(Discovery::from_iter(served.clone())))?;
/// assert_eq!(pizzas.gvk().kind(), "Pizza");
/// # Ok::<(), Error>(())
/// ```
pub struct RefreshingMapper {
    state: Mutex<State>,
    clock: Box<dyn Fn() -> Instant + Send + Sync>,
}

/// Reloads are numbered from 1, in the order in which they start.
#[derive(Debug)]
struct State {
    mapper: Option<RestMapper>,
    started: u64,
    /// The last reload that came to an end, well or badly, and was not abandoned.
    finished: u64,
    /// The reload that `mapper` came from.
    loaded: u64,
    /// The first reload whose answer can be trusted.
    needed: u64,
    /// Those who wait for the reload under way, if there is one.
    waiting: Option<Vec<Waker>>,
    /// Why the last reload failed, if it did and its error can be shared.
    error: Option<Error>,
    throttle: Throttle,
}

/// What a lookup does after running its query.
enum Action<'a> {
    Reload(Reload<'a>),
    WaitFor(u64),
    /// Asks again, since a reload has ended in the meantime.
    Retry,
    /// Makes do with what there is.
    Answer,
}

impl Default for RefreshingMapper {
    fn default() -> Self {
        Self::new()
    }
}

/// Starts from `mapper`, which may have come from a cache.
impl From<RestMapper> for RefreshingMapper {
    fn from(mapper: RestMapper) -> Self {
        Self::starting_with(Some(mapper))
    }
}

impl RefreshingMapper {
    /// Starts empty: the first lookup loads discovery.
    pub fn new() -> Self {
        Self::starting_with(None)
    }

    fn starting_with(mapper: Option<RestMapper>) -> Self {
        let state = State {
            needed: u64::from(mapper.is_none()),
            mapper,
            started: 0,
            finished: 0,
            loaded: 0,
            waiting: None,
            error: None,
            throttle: Throttle::new(3, Duration::from_secs(2)),
        };
        Self { state: Mutex::new(state), clock: Box::new(Instant::now) }
    }

    /// Allows `burst` reloads in a row (at least one), and earns one back every `interval`. The
    /// default is three, and two seconds. Reloads that fail count too.
    #[must_use]
    pub fn rate_limit(self, burst: u32, interval: Duration) -> Self {
        self.state().throttle = Throttle::new(burst, interval);
        self
    }

    /// Takes the time from `clock` instead of [`Instant::now`].
    #[must_use]
    pub fn clock(mut self, clock: impl Fn() -> Instant + Send + Sync + 'static) -> Self {
        self.clock = Box::new(clock);
        self
    }

    /// The mapper as it was last loaded.
    pub fn current(&self) -> Option<RestMapper> {
        self.state().mapper.clone()
    }

    /// Makes the next lookup reload first, whatever the rate limit. Call it after installing or
    /// removing a CRD, or when a mapped resource answers 404.
    pub fn invalidate(&self) {
        let mut state = self.state();
        state.needed = state.started + 1;
    }

    /// How long it is until a miss may cause a reload again.
    pub fn retry_after(&self) -> Duration {
        let now = (self.clock)();
        self.state().throttle.wait(now)
    }

    /// Runs `query`, and if that ends in [`ErrorKind::NoMatch`], runs it again on fresh discovery.
    ///
    /// `fetch` is called at most once, and must not itself use this mapper. If it fails, its error
    /// is returned and the previous discovery stays in use. Until a reload succeeds, that error is also
    /// the [source](Error::find_source) of the misses of other lookups, which waited or were rate-limited.
    ///
    /// This call blocks while another thread reloads, so asynchronous code uses [`find_async`](Self::find_async).
    pub fn find<T>(
        &self,
        query: impl Fn(&RestMapper) -> Result<T>,
        fetch: impl FnOnce() -> Result<Discovery>,
    ) -> Result<T> {
        pollster::block_on(self.find_async(query, || ready(fetch())))
    }

    /// [`find`](Self::find), with an asynchronous `fetch`. If the future is dropped while it
    /// reloads, a waiting lookup takes over.
    pub async fn find_async<T, F: Future<Output = Result<Discovery>>>(
        &self,
        query: impl Fn(&RestMapper) -> Result<T>,
        fetch: impl FnOnce() -> F,
    ) -> Result<T> {
        self.run(query, fetch, |error| Some(error.clone())).await
    }

    /// [`find`](Self::find), for a `fetch` with an error type of its own. Such an error cannot be shared, so only
    /// the lookup that fetched gets it.
    pub fn lookup<T, E: From<Error>>(
        &self,
        query: impl Fn(&RestMapper) -> Result<T>,
        fetch: impl FnOnce() -> Result<Discovery, E>,
    ) -> Result<T, E> {
        pollster::block_on(self.lookup_async(query, || ready(fetch())))
    }

    /// [`lookup`](Self::lookup), with an asynchronous `fetch`.
    pub async fn lookup_async<T, E, F>(
        &self,
        query: impl Fn(&RestMapper) -> Result<T>,
        fetch: impl FnOnce() -> F,
    ) -> Result<T, E>
    where
        E: From<Error>,
        F: Future<Output = Result<Discovery, E>>,
    {
        self.run(query, fetch, |_| None).await
    }

    /// `share` copies the error of `fetch` for other lookups, if it can.
    async fn run<T, E: From<Error>, F: Future<Output = Result<Discovery, E>>>(
        &self,
        query: impl Fn(&RestMapper) -> Result<T>,
        fetch: impl FnOnce() -> F,
        share: fn(&E) -> Option<Error>,
    ) -> Result<T, E> {
        // A reload that is under way already may have been answered before the CRD was installed.
        let (fresh, needed) = {
            let state = self.state();
            (state.started + 1, state.needed)
        };
        loop {
            let (mapper, loaded, finished) = {
                let state = self.state();
                (state.mapper.clone(), state.loaded, state.finished)
            };
            let answer = mapper.map(|mapper| query(&mapper));
            let is_miss = match &answer {
                Some(Ok(_)) => false,
                Some(Err(error)) => error.kind() == ErrorKind::NoMatch,
                None => true,
            };
            let is_final = (loaded >= needed && !is_miss) || finished >= fresh;
            let action = if is_final { Action::Answer } else { self.next_action(finished) };
            match action {
                Action::Reload(reload) => {
                    let mapper = reload.finish(fetch().await, share)?;
                    return Ok(query(&mapper)?);
                }
                Action::WaitFor(reload) => self.end_of(reload).await,
                Action::Retry => {}
                Action::Answer => {
                    let answer = answer.unwrap_or_else(|| Err(not_loaded()));
                    return Ok(answer.map_err(|error| if is_miss { self.explain_miss(error) } else { error })?);
                }
            }
        }
    }

    /// After a failed reload, that is the likely reason for a miss.
    fn explain_miss(&self, miss: Error) -> Error {
        match self.state().error.clone() {
            Some(error) => miss.with_source(error),
            None => miss,
        }
    }

    /// `seen` is the last reload that had finished when the lookup ran its query.
    fn next_action(&self, seen: u64) -> Action<'_> {
        let now = (self.clock)();
        let mut state = self.state();
        if state.finished != seen {
            return Action::Retry;
        }
        if state.waiting.is_some() {
            return Action::WaitFor(state.started);
        }
        let is_demanded = state.finished < state.needed;
        if !is_demanded && !state.throttle.take(now) {
            return Action::Answer;
        }
        state.started += 1;
        state.waiting = Some(Vec::new());
        Action::Reload(Reload(self))
    }

    async fn end_of(&self, reload: u64) {
        let mut slot = None;
        poll_fn(|context| {
            let mut state = self.state();
            let is_current = state.started == reload;
            let Some(waiting) = state.waiting.as_mut().filter(|_| is_current) else { return Poll::Ready(()) };
            match slot {
                Some(slot) => Waker::clone_from(&mut waiting[slot], context.waker()),
                None => {
                    slot = Some(waiting.len());
                    waiting.push(context.waker().clone());
                }
            }
            Poll::Pending
        })
        .await;
    }

    /// Neither a query nor a fetch runs under the lock, so a panic cannot leave the state half changed.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn not_loaded() -> Error {
    Error::new(ErrorKind::Discovery, "discovery is not loaded, since the last attempt failed")
        .with_hint("try again shortly")
}

/// The right to reload. Dropping it wakes those who wait, also after a panic or a cancellation.
struct Reload<'a>(&'a RefreshingMapper);

impl Reload<'_> {
    fn finish<E>(self, fetched: Result<Discovery, E>, share: fn(&E) -> Option<Error>) -> Result<RestMapper, E> {
        let outcome = fetched.map(RestMapper::new);
        let mut state = self.0.state();
        state.finished = state.started;
        state.error = outcome.as_ref().err().and_then(share);
        let mut previous = None;
        if let Ok(mapper) = &outcome {
            state.loaded = state.started;
            previous = state.mapper.replace(mapper.clone());
        }
        // Freeing thousands of resources should not hold up other lookups.
        drop(state);
        drop(previous);
        outcome
    }
}

impl Drop for Reload<'_> {
    fn drop(&mut self) {
        let waiting = self.0.state().waiting.take();
        for waker in waiting.unwrap_or_default() {
            waker.wake();
        }
    }
}

impl fmt::Debug for RefreshingMapper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RefreshingMapper").field("current", &self.current()).finish_non_exhaustive()
    }
}
