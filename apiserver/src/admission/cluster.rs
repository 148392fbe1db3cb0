//! [`ClusterAdmission`]: the plugin that enforces what a cluster has configured.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::Object;
use apimachinery::meta::Status;
use apimachinery_api::admissionregistration::v1;
use apimachinery_api::authorization::v1::SubjectAccessReview;
use apimachinery_api::core::v1::Namespace;
use apimachinery_client::Client;
use apimachinery_runtime::Permission;
use apimachinery_runtime::cache::Informers;
use futures_util::FutureExt;
use tokio::task::JoinSet;

use super::access::Evaluation;
use super::namespaces::Namespaces;
use super::policies::{Binding, Enforcement, Policy};
use super::watched::{All, Watched};
use super::{Attempt, Plugin, webhooks};
use crate::auth::Authorizer;
use crate::{BoxFuture, Rejection};

/// How long a write waits for the first lists.
const SYNC_TIMEOUT: Duration = Duration::from_secs(10);

/// Admits writes as kube-apiserver would: by the lifecycle of their namespace, and the cluster's policies and webhooks.
///
/// It refuses all writes while it does not know what the cluster has configured. Clones share their watches, which end
/// with the last of them.
#[derive(Clone)]
pub struct ClusterAdmission {
    cluster: Arc<Cluster>,
    /// Starts the watches without waiting for a write.
    _first_read: Arc<JoinSet<()>>,
}

struct Cluster {
    namespaces: Namespaces,
    evaluation: Evaluation,
    mutating_policies: Watched<Policy<true>>,
    mutating_bindings: Watched<Binding<true>>,
    mutating_webhooks: Watched<webhooks::Mutating>,
    validating_policies: Watched<Policy<false>>,
    validating_bindings: Watched<Binding<false>>,
    validating_webhooks: Watched<webhooks::Validating>,
}

/// All that is configured at one moment.
struct Configuration {
    mutating_policies: All<Policy<true>>,
    mutating_bindings: All<Binding<true>>,
    mutating_webhooks: All<webhooks::Mutating>,
    validating_policies: All<Policy<false>>,
    validating_bindings: All<Binding<false>>,
    validating_webhooks: All<webhooks::Validating>,
}

impl ClusterAdmission {
    /// Starts to watch the cluster. `authorizer` answers the access checks in expressions.
    ///
    /// # Panics
    ///
    /// Outside a tokio runtime.
    pub fn start(client: Client, authorizer: Arc<dyn Authorizer>) -> Self {
        let informers = Informers::new(client.clone());
        let cluster = Arc::new(Cluster {
            namespaces: Namespaces::new(&informers),
            evaluation: Evaluation { client, authorizer },
            mutating_policies: Watched::new(&informers),
            mutating_bindings: Watched::new(&informers),
            mutating_webhooks: Watched::new(&informers),
            validating_policies: Watched::new(&informers),
            validating_bindings: Watched::new(&informers),
            validating_webhooks: Watched::new(&informers),
        });
        let mut first_read = JoinSet::new();
        let reader = cluster.clone();
        first_read.spawn(async move { drop(reader.read().await) });
        Self { cluster, _first_read: Arc::new(first_read) }
    }

    /// Whether writes can be admitted, or else why not.
    pub fn readiness(&self) -> Result<(), String> {
        self.cluster.read().now_or_never().unwrap_or_else(|| Err(not_synced())).map(drop)
    }

    /// What the client's account must be allowed. A policy's parameters also need `get` and `list` on their kind.
    pub fn permissions() -> Vec<Permission> {
        let read = ["get", "list", "watch"];
        vec![
            Permission::of::<Namespace>(read),
            Permission::of::<v1::MutatingAdmissionPolicy>(read),
            Permission::of::<v1::MutatingAdmissionPolicyBinding>(read),
            Permission::of::<v1::MutatingWebhookConfiguration>(read),
            Permission::of::<v1::ValidatingAdmissionPolicy>(read),
            Permission::of::<v1::ValidatingAdmissionPolicyBinding>(read),
            Permission::of::<v1::ValidatingWebhookConfiguration>(read),
            Permission::of::<SubjectAccessReview>(["create"]),
        ]
    }
}

impl Cluster {
    async fn read(&self) -> Result<Configuration, String> {
        // All are polled before any error is returned, so that one missing permission holds up no other watch.
        let all = futures_util::future::join(
            futures_util::future::join4(
                self.namespaces.synced(),
                self.mutating_policies.all(),
                self.mutating_bindings.all(),
                self.mutating_webhooks.all(),
            ),
            futures_util::future::join3(
                self.validating_policies.all(),
                self.validating_bindings.all(),
                self.validating_webhooks.all(),
            ),
        );
        let (
            (namespaces, mutating_policies, mutating_bindings, mutating_webhooks),
            (validating_policies, validating_bindings, validating_webhooks),
        ) = all.await;
        namespaces?;
        Ok(Configuration {
            mutating_policies: mutating_policies?,
            mutating_bindings: mutating_bindings?,
            mutating_webhooks: mutating_webhooks?,
            validating_policies: validating_policies?,
            validating_bindings: validating_bindings?,
            validating_webhooks: validating_webhooks?,
        })
    }

    async fn configuration(&self) -> Result<Configuration, Status> {
        let read = tokio::time::timeout(SYNC_TIMEOUT, self.read()).await.unwrap_or_else(|_| Err(not_synced()));
        read.map_err(|why| Status::service_unavailable(format_args!("admission is not ready: {why}")))
    }

    fn enforcement<'a>(&'a self, attempt: &'a Attempt<'a>, object: Option<&'a dyn Object>) -> Enforcement<'a> {
        Enforcement { attempt, object, namespaces: &self.namespaces, evaluation: &self.evaluation }
    }
}

fn not_synced() -> String {
    "the cluster's namespaces, webhooks and policies have not been read yet".into()
}

impl Plugin for ClusterAdmission {
    fn mutate<'a>(
        &'a self,
        attempt: &'a Attempt<'a>,
        mut object: Option<&'a mut Box<dyn Object>>,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            let cluster = &*self.cluster;
            let Configuration {
                mutating_policies: policies,
                mutating_bindings: bindings,
                mutating_webhooks: hooks,
                ..
            } = cluster.configuration().await?;
            let sent = object.as_deref().map(|object| &**object);
            cluster.namespaces.check_lifecycle(attempt, sent).await?;
            cluster.enforcement(attempt, sent).enforce(&policies, &bindings, warnings).await?;
            if hooks.is_empty() {
                return Ok(());
            }
            webhooks::mutate(
                &hooks,
                attempt,
                object.as_deref_mut(),
                &cluster.namespaces,
                &cluster.evaluation,
                warnings,
            )
            .await?;
            // Kubernetes runs the policies again after a webhook's change, which may have made one match.
            let changed = object.as_deref().map(|object| &**object);
            Ok(cluster.enforcement(attempt, changed).enforce(&policies, &bindings, warnings).await?)
        })
    }

    fn validate<'a>(
        &'a self,
        attempt: &'a Attempt<'a>,
        object: Option<&'a dyn Object>,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            let cluster = &*self.cluster;
            let Configuration {
                validating_policies: policies,
                validating_bindings: bindings,
                validating_webhooks: hooks,
                ..
            } = cluster.configuration().await?;
            cluster.enforcement(attempt, object).enforce(&policies, &bindings, warnings).await?;
            Ok(webhooks::validate(&hooks, attempt, object, &cluster.namespaces, &cluster.evaluation, warnings).await?)
        })
    }
}

impl fmt::Debug for ClusterAdmission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClusterAdmission").finish_non_exhaustive()
    }
}
