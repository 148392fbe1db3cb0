//! The cluster's namespaces, and the rule that nothing is created in one that is missing or is being deleted.

use std::sync::Arc;

use apimachinery::meta::{Status, StatusCause};
use apimachinery::scheme::Operation;
use apimachinery::{Object, ObjectKey};
use apimachinery_api::core::v1::{Namespace, NamespacePhase};
use apimachinery_client::Client;
use apimachinery_runtime::cache::{Cache, Informers, Watch};

use super::Attempt;

pub(super) struct Namespaces {
    client: Client,
    cache: Cache<Namespace>,
}

impl Namespaces {
    pub(super) fn new(informers: &Informers) -> Self {
        let watch = Watch::<Namespace>::new().transform(|namespace| namespace.metadata.managed_fields = Vec::new());
        Self { client: informers.client().clone(), cache: informers.cache(watch) }
    }

    pub(super) async fn synced(&self) -> Result<(), String> {
        self.cache.synced().await.map_err(|error| error.to_string())
    }

    pub(super) async fn get(&self, name: &str) -> Result<Arc<Namespace>, Status> {
        if let Some(namespace) = self.cache.get(&ObjectKey::new("", name)).await.map_err(Status::internal)? {
            return Ok(namespace);
        }
        // Clients create a namespace and write to it at once, before the cache has heard of it.
        match self.client.api::<Namespace>().get(name).await {
            Ok(namespace) => Ok(Arc::new(namespace)),
            Err(error) => match error.status() {
                Some(status) if error.is_not_found() => Err(status.clone()),
                _ => Err(Status::internal(error)),
            },
        }
    }

    /// Updates and deletes always pass, so that what is left in a namespace can be finalized and removed.
    pub(super) async fn check_lifecycle(
        &self,
        attempt: &Attempt<'_>,
        object: Option<&dyn Object>,
    ) -> Result<(), Status> {
        let Some(name) = attempt.request.namespace() else { return Ok(()) };
        if attempt.operation != Operation::CREATE || self.get(name).await?.status.phase != NamespacePhase::TERMINATING {
            return Ok(());
        }
        let cause = StatusCause {
            reason: "NamespaceTerminating".into(),
            message: format!("namespace {name} is being terminated").into(),
            field: "metadata.namespace".into(),
            ..StatusCause::default()
        };
        let why = format!("unable to create new content in namespace {name} because it is being terminated");
        Err(attempt.forbidden(object, why).with_causes([cause]))
    }
}
