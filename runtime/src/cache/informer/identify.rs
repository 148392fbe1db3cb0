//! Finding the owners of the objects that do not decode, so that only those owners' reads fail.

use std::time::Duration;

use tokio::time::sleep;

use super::store::Owner;
use super::{Shared, survey};

/// The pause after each round, in which the objects of one list gather.
const PAUSE: Duration = Duration::from_secs(1);

/// The pause after a round in which a request has failed.
const LONG_PAUSE: Duration = Duration::from_secs(8);

pub(super) async fn run(shared: &Shared) {
    loop {
        let keys = shared.state().store.take_owner_lookups();
        if keys.is_empty() {
            shared.identifier.notified().await;
            continue;
        }
        let mut pause = PAUSE;
        survey::ask(shared, &keys, |position, survey| {
            let key = &keys[position];
            let owner = match survey {
                Some(survey) => survey.found.get(key).map_or(Owner::Nobody, |found| found.owner),
                None => {
                    pause = LONG_PAUSE;
                    Owner::Unknown
                }
            };
            shared.state().store.set_owner(key, owner);
            shared.readers.notify_waiters();
        })
        .await;
        sleep(pause).await;
    }
}
