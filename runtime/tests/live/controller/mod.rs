//! Controllers against a real server, where a fake one could hide a difference.

mod children;
mod faults;
mod finalizers;
mod status;
mod untyped;

use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::{Condition, ObjectMeta};
use apimachinery::schema::CrdBuilder;
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Resource, Str};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Client, Config};
use apimachinery_relay::Relay;
use apimachinery_runtime::cache::Watch;
use apimachinery_runtime::manifests::Crds;
use apimachinery_runtime::serving::Metrics;
use apimachinery_runtime::{Action, Context, Controller, Error, Manager, Result};
use tokio::sync::{OnceCell, watch};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::support::{self, PATIENCE};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "controlled.example.com", version = "v1", plural = "trays", namespaced)]
struct Tray {
    metadata: ObjectMeta,
    spec: TraySpec,
    #[api(omit_zero)]
    status: TrayStatus,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct TraySpec {
    size: i32,
    note: Option<Str>,
}

/// The CRD requires `size` and `burnt`.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct TrayStatus {
    size: i32,
    burnt: bool,
    #[api(omit_empty, list_keys = ["type"])]
    conditions: Vec<Condition>,
}

/// Its CRD has no subresource `status`.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "controlled.example.com", version = "v1", plural = "racks", namespaced)]
struct Rack {
    metadata: ObjectMeta,
    status: Option<TrayStatus>,
}

/// An administrator's client in a new namespace, with the kinds above installed.
async fn set_up() -> Client {
    static INSTALLED: OnceCell<()> = OnceCell::const_new();
    let client = support::in_new_namespace().await;
    let install = async || {
        let scheme = Scheme::builder().resource::<Tray>().resource::<Rack>().build().unwrap();
        let racks = CrdBuilder::new::<Rack>(&scheme).every_version(|version| version.status(false));
        let manager = Manager::new("controller-tests").crds(Crds::new(scheme).with(racks));
        manager.manifests(client.namespace()).unwrap().apply(&client).await.unwrap();
    };
    INSTALLED.get_or_init(install).await;
    client
}

/// A client like `client`, whose requests go through `relay`.
fn through(relay: &Relay, client: &Client) -> Client {
    Client::new(Config::new(relay.url())).unwrap().with_namespace(client.namespace())
}

/// A manager that runs in the client's namespace until this is dropped.
struct Operator {
    task: JoinHandle<()>,
    metrics: Metrics,
}

impl Operator {
    fn start<T: Object + Reflect>(client: &Client, controller: Controller<T>) -> Self {
        let manager = Manager::new("tested").namespaces([client.namespace()]).controller(controller);
        let metrics = manager.metrics();
        let run = manager.run_until(client.clone(), std::future::pending());
        Self { task: tokio::spawn(async { run.await.unwrap() }), metrics }
    }

    /// Starts a controller whose reconciler does nothing, and gives its first context for the test to work with.
    async fn lend_context<T: Resource>(
        client: &Client,
        objects: Watch<T>,
        declare: impl FnOnce(Controller<T>) -> Controller<T>,
    ) -> (Self, Context<T>) {
        let (sender, mut contexts) = watch::channel(None);
        let controller = Controller::new_in(objects, move |_: Arc<T>, context| {
            sender.send_replace(Some(context));
            async { Ok::<_, Error>(Action::done()) }
        });
        let operator = Self::start(client, declare(controller));
        let context = timeout(PATIENCE, contexts.wait_for(Option::is_some)).await.unwrap().unwrap().clone();
        (operator, context.unwrap())
    }

    async fn wait_for_success(&self) {
        eventually("the metrics", async || self.metrics.render().contains("reconcile_total{")).await;
        eventually("a reconcile", async || self.reconciles("success") > 0).await;
    }

    /// How many reconciles have ended with `result`.
    fn reconciles(&self, result: &str) -> u64 {
        let metrics = self.metrics.render();
        let mut lines = metrics.lines().filter(|line| line.starts_with("controller_runtime_reconcile_total{"));
        let line = lines.find(|line| line.contains(&format!("result=\"{result}\""))).unwrap();
        line.rsplit(' ').next().unwrap().parse().unwrap()
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn eventually(what: &str, mut has_come: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !has_come().await {
            sleep(Duration::from_millis(50)).await;
        }
    };
    timeout(PATIENCE, wait).await.unwrap_or_else(|_| panic!("waited in vain for {what}"));
}

fn named(name: &str) -> ObjectMeta {
    ObjectMeta { name: name.into(), ..Default::default() }
}

fn tray(name: &str) -> Tray {
    Tray { metadata: named(name), ..Default::default() }
}

fn config_map(name: &str) -> ConfigMap {
    ConfigMap { metadata: named(name), ..Default::default() }
}
