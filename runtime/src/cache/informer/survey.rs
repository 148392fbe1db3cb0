//! [`Survey`]: what the server has of a few of an informer's objects, from their metadata alone.

use std::collections::BTreeMap;
use std::time::Duration;

use apimachinery::meta::PartialObjectMetadata;
use apimachinery::{ObjectKey, Str};
use futures_util::{StreamExt, stream};

use super::Shared;
use super::store::Owner;
use crate::Error;
use crate::cache::index::digest;

/// How many requests are sent at a time.
const CONCURRENT_REQUESTS: usize = 8;

/// Up to this many keys are asked for one by one, however small the collection is.
const FEW_KEYS: usize = 32;

/// A request for one key costs a server about as much as this many items of a list.
const ITEMS_FOR_A_REQUEST: usize = 20;

/// For each request. Reads are waiting, so a request that hangs is given up early.
const TIMEOUT: Duration = Duration::from_secs(10);

/// The objects that matched the informer's selectors at one version.
pub(super) struct Survey {
    pub(super) found: BTreeMap<ObjectKey, Found>,
    pub(super) version: Str,
}

pub(super) struct Found {
    pub(super) version: Str,
    pub(super) owner: Owner,
}

/// Asks about each of `keys`, and calls `answer` with its position and a survey that covers it. That is `None` if
/// the server did not say. A key without a name stands for its namespace.
pub(super) async fn ask(shared: &Shared, keys: &[ObjectKey], mut answer: impl FnMut(usize, Option<&Survey>)) {
    let size = shared.state().store.len();
    if keys.len() > FEW_KEYS.max(size / ITEMS_FOR_A_REQUEST) {
        let everything = ObjectKey::new(shared.source.namespace.clone().unwrap_or_default(), "");
        let survey = survey(shared, &everything).await;
        for position in 0..keys.len() {
            answer(position, survey.as_ref());
        }
        return;
    }
    let one = |position: usize| async move { (position, survey(shared, &keys[position]).await) };
    let mut surveys = stream::iter(0..keys.len()).map(one).buffer_unordered(CONCURRENT_REQUESTS);
    while let Some((position, survey)) = surveys.next().await {
        answer(position, survey.as_ref());
    }
}

async fn survey(shared: &Shared, key: &ObjectKey) -> Option<Survey> {
    match list(shared, key).await {
        Ok(survey) => Some(survey),
        Err(error) => {
            tracing::debug!(watch = %shared.source, %error, "the cache cannot be compared with the server");
            None
        }
    }
}

/// A list needs no permission that the watch does not, and the server applies the selectors. It names no version,
/// so it shows every write that has ended.
async fn list(shared: &Shared, key: &ObjectKey) -> Result<Survey, Error> {
    let source = &shared.source;
    let api = shared.client.clone().with_timeout(TIMEOUT).api_for::<PartialObjectMetadata>(&source.mapping);
    let request = match key.namespace() {
        "" => api.all_namespaces().list(),
        namespace => api.namespace(namespace).list(),
    };
    let fields = match key.name() {
        "" => source.fields.clone(),
        name => source.fields.clone().equals("metadata.name", name)?,
    };
    let mut items = request.labels(&source.labels).fields(fields).stream();
    let mut found = BTreeMap::new();
    while let Some(PartialObjectMetadata { metadata, .. }) = items.next().await.transpose()? {
        let owner = match metadata.controller_reference() {
            Some(controller) => Owner::Is(digest(controller.uid.as_str())),
            None => Owner::Nobody,
        };
        found.insert(ObjectKey::from(&metadata), Found { version: metadata.resource_version, owner });
    }
    Ok(Survey { found, version: items.resource_version().unwrap_or_default().into() })
}
