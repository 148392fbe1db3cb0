//! [`Pager`]: which state a list shows, and which of its objects.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use apimachinery::meta::{ListMeta, ListOptions, ResourceVersionMatch, Status};
use tokio::task::coop::consume_budget;

use super::cache::{Cache, Cursor, too_large};
use super::selection::{Selection, parse_revision};
use super::snapshot::Snapshot;
use super::source::{self, Source};
use super::stored::Stored;
use super::token::Token;
use crate::Rejection;
use crate::storage::{Range, Revision, StorageError};

/// How many entries are read from the storage at a time.
const STORAGE_PAGE_ENTRIES: usize = 500;
/// For how many unfinished lists the number of remaining items is remembered.
const MAX_REMAINDERS: usize = 64;

pub(super) struct Pager {
    source: Arc<Source>,
    cache: Arc<Cache>,
    /// To count what remains for each page would make paging through a large resource quadratic.
    remainders: Mutex<VecDeque<(Place, usize)>>,
}

/// Where in which list a page starts.
#[derive(PartialEq)]
struct Place {
    state: Cursor,
    scope: String,
    start: String,
}

/// The state that a list asks for.
#[derive(Clone, Copy)]
enum Wanted {
    Latest,
    NotOlderThan(Revision),
    Exact(Revision),
}

/// What the options of a list ask for.
struct Query<'a> {
    selection: &'a Selection,
    wanted: Wanted,
    /// The least key, with the scope but without the resource's prefix.
    start: String,
    limit: usize,
}

/// The objects of a page.
struct Found {
    items: Vec<Stored>,
    revision: Revision,
    /// Whether the page is full, and more keys follow. They need not be selected.
    has_more: bool,
    remaining: Option<usize>,
}

impl Pager {
    pub(super) fn new(source: Arc<Source>, cache: Arc<Cache>) -> Self {
        Self { source, cache, remainders: Mutex::default() }
    }

    pub(super) async fn page(&self, selection: &Selection) -> Result<(Vec<Stored>, ListMeta), Rejection> {
        let query = Query::new(selection)?;
        let found = match self.cached_state(&query).await? {
            Some((snapshot, state)) => self.read_snapshot(&query, &snapshot, state).await?,
            None => self.read_storage(&query).await?,
        };
        let mut metadata = ListMeta { resource_version: found.revision.to_string().into(), ..ListMeta::default() };
        if let Some(last) = found.items.last().filter(|_| found.has_more) {
            metadata.r#continue = query.token(Some(found.revision), &key_after(last)).to_text()?;
            metadata.remaining_item_count = found.remaining.and_then(|count| count.try_into().ok());
        }
        Ok((found.items, metadata))
    }

    /// The state to list, or `None` if only the storage has it.
    async fn cached_state(&self, query: &Query<'_>) -> Result<Option<(Snapshot, Cursor)>, Rejection> {
        let storage = &*self.source.storage;
        // While the cache fills, the storage is spared every list that might read all of it.
        if !self.cache.is_ready() && query.limit != usize::MAX && query.selection.is_whole_scope() {
            return Ok(None);
        }
        self.cache.require_ready().await?;
        Ok(match query.wanted {
            Wanted::Latest => {
                let revision = storage.revision().await.map_err(source::rejection)?;
                self.cache.catch_up(revision, storage).await.then(|| self.cache.latest())
            }
            Wanted::NotOlderThan(revision) => {
                self.cache.require(revision, storage).await?;
                Some(self.cache.latest())
            }
            Wanted::Exact(revision) => {
                self.cache.catch_up(revision, storage).await;
                self.cache.at(revision)
            }
        })
    }

    async fn read_snapshot(&self, query: &Query<'_>, snapshot: &Snapshot, state: Cursor) -> Result<Found, Rejection> {
        let selection = query.selection;
        let mut found = Found { items: Vec::new(), revision: snapshot.revision, has_more: false, remaining: None };
        for stored in snapshot.starting_at(&query.start) {
            if !found.offer(stored, query)? {
                break;
            }
            // A selector may have to decode every object, and other requests must not wait for that.
            consume_budget().await;
        }
        if found.has_more && selection.is_whole_scope() {
            found.remaining = found.items.last().map(|last| {
                let place = |start| Place { state, scope: selection.scope.clone(), start };
                let remaining = self.count_from(&place(query.start.clone()), snapshot) - found.items.len();
                self.remember(place(key_after(last)), remaining);
                remaining
            });
        }
        Ok(found)
    }

    /// How many objects the list has from `place` on.
    fn count_from(&self, place: &Place, snapshot: &Snapshot) -> usize {
        if place.start == place.scope {
            return snapshot.count(&place.scope);
        }
        let remainders = self.remainders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, count)) = remainders.iter().find(|(known, _)| known == place) {
            return *count;
        }
        drop(remainders);
        snapshot.starting_at(&place.start).take_while(|stored| stored.key().starts_with(&place.scope)).count()
    }

    fn remember(&self, place: Place, count: usize) {
        let mut remainders = self.remainders.lock().unwrap_or_else(PoisonError::into_inner);
        remainders.truncate(MAX_REMAINDERS - 1);
        remainders.push_front((place, count));
    }

    async fn read_storage(&self, query: &Query<'_>) -> Result<Found, Rejection> {
        let prefix = self.source.whole_key(&query.selection.scope);
        let mut start = self.source.whole_key(&query.start);
        let mut at = match query.wanted {
            Wanted::Exact(revision) => Some(revision),
            Wanted::Latest | Wanted::NotOlderThan(_) => None,
        };
        // One entry more than the page holds tells whether there is a next page.
        let needed = match &query.selection.only_key {
            Some(_) => 1,
            None if query.selection.is_whole_scope() => query.limit.saturating_add(1),
            None => usize::MAX,
        };
        let limit = needed.min(STORAGE_PAGE_ENTRIES + 1);
        let mut found = Found { items: Vec::new(), revision: 0, has_more: false, remaining: None };
        loop {
            let page = match self.source.storage.list(Range { prefix: &prefix, start: &start, limit, at }).await {
                Ok(page) => page,
                Err(StorageError::Compacted) => return Err(query.expired()?.into()),
                Err(StorageError::FutureRevision) => return Err(too_large(at.unwrap_or(0), self.cache.revision())),
                Err(error) => return Err(source::rejection(error)),
            };
            found.revision = *at.get_or_insert(page.revision);
            if let Wanted::NotOlderThan(revision) = query.wanted
                && found.revision < revision
            {
                return Err(too_large(revision, found.revision));
            }
            for entry in &page.entries {
                // The cache's copy may have been encoded already.
                let cached = self.cache.get(self.source.without_prefix(&entry.key));
                let same =
                    cached.filter(|cached| cached.revision() == entry.revision && *cached.value() == entry.value);
                let stored =
                    same.unwrap_or_else(|| self.source.stored(&entry.key, entry.value.clone(), entry.revision));
                if !found.offer(&stored, query)? {
                    return Ok(found);
                }
                consume_budget().await;
            }
            match page.entries.last() {
                Some(last) if page.has_more => start = format!("{}\0", last.key),
                _ => return Ok(found),
            }
        }
    }
}

impl<'a> Query<'a> {
    fn new(selection: &'a Selection) -> Result<Self, Rejection> {
        let ListOptions { resource_version, resource_version_match, r#continue, limit, .. } = &selection.options;
        let mut limit = usize::try_from(*limit).ok().filter(|limit| *limit > 0).unwrap_or(usize::MAX);
        let mut start = selection.scope.clone();
        let revision = parse_revision(resource_version)?;
        let wanted = if r#continue.is_empty() {
            // Before `resourceVersionMatch` existed, a limit made the version exact.
            let is_exact = *resource_version_match == ResourceVersionMatch::EXACT
                || (resource_version_match.as_str().is_empty() && limit != usize::MAX);
            match revision {
                None => Wanted::Latest,
                Some(0) => {
                    // Go's cache ignores the limit here, and informers count on getting one page.
                    limit = usize::MAX;
                    Wanted::NotOlderThan(0)
                }
                Some(revision) if is_exact => Wanted::Exact(revision),
                Some(revision) => Wanted::NotOlderThan(revision),
            }
        } else {
            let token = Token::parse(r#continue)?;
            if revision.is_some_and(|revision| revision != 0) {
                return Err(
                    Status::bad_request("specifying resource version is not allowed when using continue").into()
                );
            }
            start.push_str(&token.start);
            token.revision.map_or(Wanted::Latest, Wanted::Exact)
        };
        if let Some(only) = &selection.only_key {
            start = start.max(only.clone());
        }
        Ok(Self { selection, wanted, start, limit })
    }

    fn token(&self, revision: Option<Revision>, start: &str) -> Token {
        Token { revision, start: start.strip_prefix(&self.selection.scope).unwrap_or(start).to_owned() }
    }

    /// The 410 for a state that has been compacted. A later page gets a token that goes on in the latest state.
    fn expired(&self) -> Result<Status, Rejection> {
        if self.selection.options.r#continue.is_empty() {
            return Ok(Status::expired("The resourceVersion for the provided list is too old."));
        }
        let mut status = Status::expired(
            "The provided continue parameter is too old. List again without it. Or go on with the token in this \
             answer, if the remaining pages may show a later state than the earlier ones.",
        );
        status.metadata.r#continue = self.token(None, &self.start).to_text()?;
        Ok(status)
    }
}

impl Found {
    /// Takes the next object in the order of keys if it is selected. Tells whether to offer another.
    fn offer(&mut self, stored: &Stored, query: &Query<'_>) -> Result<bool, Rejection> {
        if !query.selection.reaches(stored.key()) {
            return Ok(false);
        }
        if self.items.len() == query.limit {
            self.has_more = true;
            return Ok(false);
        }
        if query.selection.matches(stored)? {
            self.items.push(stored.clone());
        }
        Ok(true)
    }
}

/// The least key that follows that of `stored`.
fn key_after(stored: &Stored) -> String {
    format!("{}\0", stored.key())
}
