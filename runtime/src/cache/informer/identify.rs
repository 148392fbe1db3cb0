//! Finding the owners of the objects that do not decode, so that only those owners' reads fail.

use std::time::Duration;

use tokio::time::sleep;

use super::store::Owner;
use super::{Shared, survey};

/// The pause after each round. It gathers the objects of one list, and spares a server that fails.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) async fn run(shared: &Shared) {
    loop {
        let keys = shared.state().store.take_owner_lookups();
        if keys.is_empty() {
            shared.identifier.notified().await;
            continue;
        }
        survey::ask(shared, &keys, |position, survey| {
            let key = &keys[position];
            let owner = match survey {
                Some(survey) => survey.found.get(key).map_or(Owner::Nobody, |found| found.owner),
                None => Owner::Unknown,
            };
            shared.state().store.set_owner(key, owner);
            shared.readers.notify_waiters();
        })
        .await;
        sleep(PAUSE).await;
    }
}
