//! Reading a server's discovery documents, and looking resources up in them.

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
        match (mapper.lookup_async(query, || load(sender)).await, waits.next()) {
            (Err(error), Some(wait)) if error.kind() == ErrorKind::NoMatch => {
                sleep(wait.max(mapper.retry_after())).await
            }
            (outcome, _) => return outcome,
        }
    }
}

pub(crate) async fn load(sender: &Sender) -> Result<Discovery> {
    Discovery::load_async(|path| document(sender, path)).await.map_err(|error| {
        let error = match error.find_source::<Error>() {
            Some(source) => source.clone(),
            None => Error::new(ErrorKind::Response, "the answer is not Kubernetes'").with_source(error),
        };
        error.during("discover the server's resources")
    })
}

/// It is `None` for a 404.
async fn document(sender: &Sender, path: String) -> Result<Option<Bytes>> {
    let request = http::Request::get(path).header(ACCEPT, Discovery::ACCEPT).body(Bytes::new());
    let request =
        request.map_err(|error| Error::new(ErrorKind::Response, "a group has a malformed name").with_source(error))?;
    match sender.fetch(&request).await {
        Ok(response) => Ok(Some(response.into_body())),
        Err(error) if error.status().is_some_and(|status| status.is_not_found()) => Ok(None),
        Err(error) => Err(error),
    }
}
