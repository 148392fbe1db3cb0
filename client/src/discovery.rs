//! Reading a server's discovery documents, and looking resources up in them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use apimachinery::rest::{Discovery, Mapping, RefreshingMapper, RestMapper};
use bytes::Bytes;
use http::header::ACCEPT;
use tokio::time::{Instant, sleep};

use crate::send::Sender;
use crate::{Error, ErrorKind, Result};

/// A server lists a new CRD a moment after it has accepted it. A miss is looked up again after each of these waits.
const WAITS_FOR_A_NEW_KIND: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(300), Duration::from_millis(600)];

pub(crate) fn new_mapper() -> RefreshingMapper {
    RefreshingMapper::new().rate_limit(8, Duration::from_millis(500)).clock(|| Instant::now().into_std())
}

/// Runs `query`, and reloads the server's documents if it misses.
pub(crate) async fn find(
    sender: &Sender,
    mapper: &RefreshingMapper,
    query: &(dyn Fn(&RestMapper) -> apimachinery::Result<Mapping> + Sync),
) -> Result<Mapping> {
    let mut waits = WAITS_FOR_A_NEW_KIND.into_iter();
    loop {
        match (look_up(sender, mapper, query).await, waits.next()) {
            (Err(error), Some(wait)) if error.kind() == ErrorKind::NoMatch => {
                sleep(wait.max(mapper.retry_after())).await
            }
            (outcome, _) => return outcome,
        }
    }
}

/// Reloads the server's documents, and returns all that they list.
pub(crate) async fn all(sender: &Sender, mapper: &RefreshingMapper) -> Result<RestMapper> {
    mapper.invalidate();
    look_up(sender, mapper, |mapper| Ok(mapper.clone())).await
}

/// Lookups share one reload. If it fails, each of them gets its error.
async fn look_up<T>(
    sender: &Sender,
    mapper: &RefreshingMapper,
    query: impl Fn(&RestMapper) -> apimachinery::Result<T>,
) -> Result<T> {
    let load_failed = AtomicBool::new(false);
    let load = || async {
        let outcome = Discovery::load_async(|path| document(sender, path)).await;
        load_failed.store(outcome.is_err(), Ordering::Relaxed);
        outcome
    };
    let error = match mapper.find_async(query, load).await {
        Ok(found) => return Ok(found),
        Err(error) => error,
    };
    if !load_failed.into_inner() && error.kind() != apimachinery::ErrorKind::Discovery {
        return Err(error.into());
    }
    let error = match error.find_source::<Error>() {
        Some(source) => source.clone(),
        None => Error::new(ErrorKind::Response, "the answer is not Kubernetes'").with_source(error),
    };
    Err(error.during("discover the server's resources"))
}

/// It is `None` for a 404.
async fn document(sender: &Sender, path: String) -> Result<Option<Bytes>> {
    let request = http::Request::get(path).header(ACCEPT, Discovery::ACCEPT).body(Bytes::new());
    let request =
        request.map_err(|error| Error::new(ErrorKind::Response, "a group has a malformed name").with_source(error))?;
    match sender.fetch(&request).await {
        // A document need not name its kind, so this would pass for that of a server with no resources.
        Ok(response) if response.body().trim_ascii() == b"{}" => {
            Err(Error::new(ErrorKind::Response, "the answer is an empty object, and is not Kubernetes'"))
        }
        Ok(response) => Ok(Some(response.into_body())),
        Err(error) if error.status().is_some_and(|status| status.is_not_found()) => Ok(None),
        Err(error) => Err(error),
    }
}
