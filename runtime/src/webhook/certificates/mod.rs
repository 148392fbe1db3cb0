//! [`Keeper`]: self-issued certificates, which replicas share through a Secret.
//!
//! Every replica runs the same rounds, and there is no leader. Two rules keep them from undoing each other's work:
//!
//! - Each write names the resource version that was read. A replica that loses a race starts its round again.
//! - A round reads the objects that hold the bundle *before* it reads the Secret. So the bundle that it writes is never
//!   older than the one that it replaces.

mod rotation;
mod secret;
mod target;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use apimachinery::Unstructured;
use apimachinery_api::core::v1::Secret;
use apimachinery_client::{Api, Client};
use futures_util::future::join_all;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use self::rotation::{Policy, State};
use self::secret::SharedSecret;
use self::target::Target;
use super::site::Site;
use crate::serving::{Health, Identity, KeyPair, config_error, unix_time};
use crate::{Error, ErrorKind, Permission};

/// It differs from the manager that applies the manifests, so that an apply leaves the bundle alone.
const FIELD_MANAGER: &str = "webhook-certificates";

/// The least time between two rounds. It bounds the writes if someone else keeps replacing the bundle.
const PAUSE: Duration = Duration::from_millis(250);
const RETRY_PAUSE: Duration = Duration::from_secs(2);
/// How often the first round is tried while the cluster cannot be reached.
const MAX_START_ATTEMPTS: u32 = 10;
/// How many races one round may lose.
const MAX_CONFLICTS: u32 = 20;

pub(super) fn permissions(operator: &str, crds: &[String]) -> Vec<Permission> {
    let follow = ["get", "list", "watch", "update"];
    let secret = Permission::of::<Secret>(follow.into_iter().chain(["create", "patch"]));
    let mut permissions = vec![secret.names([secret::name(operator)]).own_namespace()];
    for (mapping, name) in target::list(operator, crds) {
        permissions.push(Permission::new(mapping.gvr().group_resource(), false, follow).names([name]));
    }
    permissions
}

pub(super) struct Keeper {
    site: Site,
    policy: Policy,
    secret: SharedSecret,
    targets: Vec<Target>,
    identity: Identity,
    /// When the certificate that is served expires, in Unix time.
    expires: Arc<AtomicU64>,
    /// What the Secret held in the last round.
    known: Option<State>,
    /// Since when every round has found that state, and its bundle in all targets.
    settled_since: Option<Instant>,
}

impl Keeper {
    pub(super) fn new(client: &Client, site: Site, crds: &[String], lifetime: Duration, identity: Identity) -> Self {
        let client = client.clone().with_field_manager(FIELD_MANAGER);
        let targets = target::list(&site.name, crds).into_iter();
        Self {
            policy: Policy { hosts: site.hosts(), lifetime },
            secret: SharedSecret::new(&client, &site),
            targets: targets.map(|(mapping, name)| Target::new(&client, &mapping, name)).collect(),
            site,
            identity,
            expires: Arc::default(),
            known: None,
            settled_since: None,
        }
    }

    /// Gets a certificate and injects its bundle. An error that waiting does not cure, such as a 403, shows at once.
    pub(super) async fn start(&mut self, health: &Health) -> Result<(), Error> {
        let mut attempts = 1;
        while let Err(error) = self.round().await {
            if attempts == MAX_START_ATTEMPTS || !may_pass(&error) {
                return Err(Error::new(error.kind(), "cannot set up the webhooks' certificate").with_source(error));
            }
            tracing::warn!(%error, "cannot set up the webhooks' certificate yet");
            attempts += 1;
            sleep(RETRY_PAUSE).await;
        }
        let expires = self.expires.clone();
        health.add_readiness("webhook-certificate", move || match unix_time() < expires.load(Ordering::Relaxed) {
            true => Ok(()),
            false => Err("it has expired, and the log says why it was not renewed".into()),
        });
        Ok(())
    }

    /// Runs a round whenever one of the objects changes, and at intervals.
    pub(super) async fn follow(mut self) {
        let changed = Notify::new();
        let mut watched = vec![self.secret.watched()];
        watched.extend(self.targets.iter().map(Target::watched));
        let watches = join_all(watched.into_iter().map(|(api, name)| report_changes(api, name, &changed)));
        let rounds = async {
            let mut pause = PAUSE;
            let mut has_failed = false;
            loop {
                sleep(pause).await;
                if !has_failed {
                    _ = timeout(self.policy.interval(), changed.notified()).await;
                }
                let outcome = self.round().await;
                has_failed = outcome.is_err();
                pause = match outcome {
                    Ok(()) => PAUSE,
                    Err(error) => {
                        tracing::warn!(%error, "cannot keep the webhooks' certificate up to date");
                        (pause * 2).min(self.policy.interval())
                    }
                };
            }
        };
        tokio::join!(watches, rounds);
    }

    async fn round(&mut self) -> Result<(), Error> {
        let mut conflicts = 0;
        loop {
            match self.try_round().await {
                Ok(()) => return Ok(()),
                Err(error) if error.is_conflict() && conflicts < MAX_CONFLICTS => conflicts += 1,
                Err(error) => {
                    self.settled_since = None;
                    return Err(error);
                }
            }
        }
    }

    async fn try_round(&mut self) -> Result<(), Error> {
        // A target that cannot be read must not keep the certificate from being renewed, or the others from trusting it.
        let mut first_error = None;
        let mut holders = Vec::new();
        for target in &self.targets {
            match target.read().await {
                Ok(Some(object)) => holders.push((target, object)),
                Ok(None) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let (secret, stored) = self.secret.read().await?;

        let is_settled = first_error.is_none()
            && stored == self.known
            && stored.as_ref().is_some_and(|state| {
                holders.iter().all(|(_, object)| target::with_bundle(object, &self.site, &state.bundle()).is_none())
            });
        self.settled_since = if is_settled { self.settled_since.or(Some(Instant::now())) } else { None };
        let settled_for = self.settled_since.map_or(Duration::ZERO, |since| since.elapsed());

        let now = unix_time();
        let state = match &stored {
            Some(stored) => stored.advance(&self.policy, now, settled_for)?,
            None => State::restore(self.known.as_ref(), &self.policy, now)?,
        };
        if stored.as_ref() != Some(&state) {
            self.secret.write(secret, &state).await?;
            self.settled_since = None;
            tracing::info!(is_rotating = state.next.is_some(), "stored the webhooks' certificates");
        }

        let served = state.to_serve(&self.policy, now);
        self.identity.set(KeyPair::from_pem(&served.certificate, &served.key).map_err(config_error)?);
        self.expires.store(served.expires, Ordering::Relaxed);
        let bundle = state.bundle();
        self.known = Some(state);

        for (target, object) in holders {
            if let Some(changed) = target::with_bundle(&object, &self.site, &bundle)
                && let Err(error) = target.write(&changed).await
            {
                first_error = first_error.or(Some(error));
            }
        }
        first_error.map_or(Ok(()), Err)
    }
}

fn may_pass(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Connect | ErrorKind::Interrupted | ErrorKind::Timeout)
        || error.status().is_some_and(|status| status.code >= 500 || status.code == 429 || status.code == 409)
}

/// The watch only makes a round come sooner, so its errors cost nothing but time.
async fn report_changes(api: Api<Unstructured>, name: String, changed: &Notify) {
    loop {
        let mut changes = api.metadata().watch().fields(format_args!("metadata.name={name}")).stream();
        while let Some(change) = changes.next().await {
            match change {
                Ok(_) => changed.notify_one(),
                Err(error) => tracing::debug!(%error, "cannot watch an object of the webhooks"),
            }
        }
        sleep(10 * RETRY_PAUSE).await;
    }
}
