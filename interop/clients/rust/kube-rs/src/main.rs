//! kube-rs's side of `interop/bench --cluster`, with its default features and options.

mod reconcile;

use anyhow::{Context, Result, bail};
use bench_shared::{NAMESPACE, Tally, Task};
use futures_util::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::Pod;
use kube::api::{ListParams, WatchEvent, WatchParams};
use kube::runtime::{WatchStreamExt, reflector, watcher};
use kube::{Api, Client};

#[tokio::main]
async fn main() -> Result<()> {
    let task = Task::read()?;
    let client = Client::try_default().await?;
    let pods = Api::<Pod>::namespaced(client.clone(), NAMESPACE);
    match task.case.as_str() {
        "client-list" => list(&task, pods).await,
        "client-watch" => watch(&task, pods).await,
        "client-get" => get(&task, pods).await,
        "informer-sync" | "informer-heap" | "informer-heap-packed" => informer(&task, pods).await,
        "reconcile" => reconcile::run(task, client).await,
        _ => bench_shared::exit_without_case(),
    }
}

fn add(tally: &mut Tally, pod: &Pod) {
    let address = pod.status.as_ref().and_then(|status| status.pod_ip.as_deref());
    tally.add(pod.metadata.name.as_deref().unwrap_or_default(), address.unwrap_or_default());
}

async fn list(task: &Task, pods: Api<Pod>) -> Result<()> {
    let list = pods.list(&ListParams::default()).await?;
    let mut tally = Tally::default();
    for pod in &list {
        add(&mut tally, pod);
    }
    task.finish(&tally)
}

async fn watch(task: &Task, pods: Api<Pod>) -> Result<()> {
    let mut tally = Tally::default();
    let mut events = pods.watch(&WatchParams::default(), "0").await?.boxed();
    while tally.count() < task.names.len() {
        match events.try_next().await?.context("the watch ended early")? {
            WatchEvent::Added(pod) => add(&mut tally, &pod),
            WatchEvent::Bookmark(_) => {}
            other => bail!("unexpected event: {other:?}"),
        }
    }
    task.finish(&tally)
}

async fn get(task: &Task, pods: Api<Pod>) -> Result<()> {
    let mut tally = Tally::default();
    for name in &task.names {
        add(&mut tally, &pods.get(name).await?);
    }
    task.finish(&tally)
}

async fn informer(task: &Task, pods: Api<Pod>) -> Result<()> {
    let (store, writer) = reflector::store();
    let events = watcher(pods, watcher::Config::default()).default_backoff().reflect(writer);
    tokio::spawn(events.for_each(|_| async {}));
    store.wait_until_ready().await?;
    let mut tally = Tally::default();
    for pod in store.state() {
        add(&mut tally, &pod);
    }
    task.finish(&tally)
}
