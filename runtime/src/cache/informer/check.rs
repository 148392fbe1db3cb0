//! Asking the server about the writes whose events have not come.

use apimachinery::ObjectKey;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::expectations::{Check, Condition, Ticket};
use super::store::within;
use super::survey::{self, Survey};
use super::{Shared, State};

/// Checks each expectation when it is due. There is one round at a time, so a slow server is asked less.
pub(super) async fn run(shared: &Shared, relists: mpsc::Sender<oneshot::Sender<()>>) {
    loop {
        let next_due = shared.state().expectations.next_due();
        match next_due {
            None => shared.checker.notified().await,
            Some(due) if due > Instant::now() => {
                let _ = timeout_at(due, shared.checker.notified()).await;
            }
            Some(_) => {
                let check = shared.state().expectations.take_due();
                match check {
                    Check::Survey(tickets) => survey_for(shared, &tickets).await,
                    Check::Relist(tickets) => relist_for(shared, &tickets, &relists).await,
                }
            }
        }
    }
}

async fn relist_for(shared: &Shared, tickets: &[Ticket], relists: &mpsc::Sender<oneshot::Sender<()>>) {
    let (answer, listed) = oneshot::channel();
    if relists.send(answer).await.is_ok() && listed.await.is_ok() {
        let mut state = shared.state();
        for ticket in tickets {
            state.expectations.settle(ticket);
        }
        shared.announce(&mut state);
    }
}

async fn survey_for(shared: &Shared, tickets: &[Ticket]) {
    let groups: Vec<&[Ticket]> = tickets.chunk_by(|one, next| one.key == next.key).collect();
    let keys: Vec<ObjectKey> = groups.iter().map(|group| group[0].key.clone()).collect();
    survey::ask(shared, &keys, |position, survey| {
        let mut state = shared.state();
        conclude(&mut state, &keys[position], groups[position], survey);
        shared.announce(&mut state);
    })
    .await;
}

/// The survey began after the writes, so a store that shows what it found shows them too.
fn conclude(state: &mut State, key: &ObjectKey, tickets: &[Ticket], survey: Option<&Survey>) {
    match survey {
        None => {
            for ticket in tickets {
                state.expectations.renew(ticket, None);
            }
        }
        Some(survey) if key.name().is_empty() => {
            let namespace = Some(key.namespace());
            let mut keys = state.store.keys(namespace);
            keys.retain(|key| !survey.found.contains_key(key));
            keys.extend(within(&survey.found, namespace).map(|(key, _)| key.clone()));
            let conditions: Vec<_> = keys.into_iter().map(|key| (key.clone(), condition_for(&key, survey))).collect();
            for ticket in tickets {
                state.expectations.split(ticket, &conditions, &state.store);
            }
        }
        Some(survey) => {
            for ticket in tickets {
                state.expectations.renew(ticket, Some(condition_for(key, survey)));
            }
            state.expectations.review(key, &state.store);
        }
    }
}

fn condition_for(key: &ObjectKey, survey: &Survey) -> Condition {
    match survey.found.get(key) {
        Some(found) => Condition::AtLeast(found.version.clone()),
        None => Condition::NotBefore(survey.version.clone()),
    }
}
