//! Reading an informer's store, once it is fit to be read.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::{Object, ObjectKey};
use tokio::time::{Instant, timeout_at};

use super::packed::Held;
use super::store::{Holding, Query};
use super::{Informer, State};
use crate::{Error, ErrorKind};

/// How long a read waits. A first list may take longer, as long as it keeps bringing objects.
const MAX_WAIT: Duration = Duration::from_secs(30);

impl Informer {
    /// The objects that `query` wants, once the store shows the writes that ended before this call.
    pub(in crate::cache) async fn read(
        &self,
        query: Query<'_>,
        skips_undecodable: bool,
    ) -> Result<Vec<Arc<dyn Object>>, Error> {
        let mut start = None;
        let held = self.wait_for(|state| {
            // Writes that end later are not waited for, so a busy writer cannot hold the read up for ever.
            let start = *start.get_or_insert(state.expectations.moment());
            if !state.has_synced || state.expectations.hold_up(query, start) || state.store.awaits_owner(query) {
                return None;
            }
            let held = state.store.select(query, false, &self.shared.packer);
            Some(if skips_undecodable { Ok(held) } else { state.store.check_complete(query).map(|()| held) })
        });
        Ok(self.open(held.await??))
    }

    pub(in crate::cache) async fn synced(&self) -> Result<(), Error> {
        self.wait_for(|state| state.has_synced.then_some(())).await
    }

    pub(in crate::cache) async fn wait_until_healthy(&self) {
        loop {
            let progress = self.shared.readers.notified();
            if self.check_failure().is_ok() && self.check_synced().is_ok() {
                return;
            }
            progress.await;
        }
    }

    /// What the store has now.
    pub(in crate::cache) fn peek(&self, query: Query<'_>) -> Vec<Arc<dyn Object>> {
        let held = self.shared.state().store.select(query, true, &self.shared.packer);
        self.open(held)
    }

    pub(in crate::cache) fn contains(&self, key: &ObjectKey) -> bool {
        !matches!(self.shared.state().store.holding(key), Holding::Nothing)
    }

    pub(in crate::cache) fn undecodable(&self) -> Vec<(ObjectKey, Error)> {
        self.shared.state().store.undecodable()
    }

    pub(in crate::cache) fn check_failure(&self) -> Result<(), Error> {
        self.shared.state().failure.clone().map_or(Ok(()), Err)
    }

    pub(in crate::cache) fn check_synced(&self) -> Result<(), Error> {
        if self.shared.state().has_synced {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Timeout, format!("the cache of {} has not synced yet", self.shared.source)))
    }

    /// Calls `attempt` whenever the state may have become fit, until it gives an answer.
    async fn wait_for<R>(&self, mut attempt: impl FnMut(&mut State) -> Option<R>) -> Result<R, Error> {
        let mut deadline = None;
        let mut listed = 0;
        loop {
            // This hears of all that happens from here on, so nothing is missed between the attempt and the wait.
            let progress = self.shared.readers.notified();
            {
                let mut state = self.shared.state();
                if let Some(failure) = &state.failure {
                    return Err(failure.clone());
                }
                if let Some(answer) = attempt(&mut state) {
                    return Ok(answer);
                }
                let now = Instant::now();
                if deadline.is_none() || (!state.has_synced && state.store.len() > listed) {
                    deadline = Some(now + MAX_WAIT);
                    listed = state.store.len();
                }
                if deadline.is_some_and(|deadline| deadline <= now) {
                    return Err(self.too_slow(state.has_synced));
                }
            }
            if let Some(deadline) = deadline {
                let _ = timeout_at(deadline, progress).await;
            }
        }
    }

    fn too_slow(&self, has_synced: bool) -> Error {
        let what = if has_synced { "caught up with the server" } else { "synced" };
        let message = format!("the cache of {} has not {what} within {MAX_WAIT:?}", self.shared.source);
        Error::new(ErrorKind::Timeout, message)
    }

    fn open(&self, held: Vec<Held>) -> Vec<Arc<dyn Object>> {
        held.into_iter().map(|held| self.shared.packer.open(held)).collect()
    }
}
