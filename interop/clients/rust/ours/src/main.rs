//! This project's side of `interop/bench --cluster`, with its default features and options.
//!
//! A case is one function and one arm of the `match` in `main`. `kube-rs/src` shows what each must do.

mod informer;
mod reconcile;

use anyhow::{Context, Result, bail};
use apimachinery_api::core::v1::Pod;
use apimachinery_client::{Change, Client};
use bench_shared::{NAMESPACE, Tally, Task};

#[tokio::main]
async fn main() -> Result<()> {
    let task = Task::read()?;
    let client = Client::connect().await?;
    match task.case.as_str() {
        "client-list" => list(&task, client).await,
        "client-watch" => watch(&task, client).await,
        "client-get" => get(&task, client).await,
        "informer-sync" | "informer-heap" => informer::plain(&task, client).await,
        "informer-heap-packed" => informer::packed(&task, client).await,
        "reconcile" => reconcile::run(task, client).await,
        _ => bench_shared::exit_without_case(),
    }
}

fn add(tally: &mut Tally, pod: &Pod) {
    tally.add(&pod.metadata.name, &pod.status.pod_ip);
}

async fn list(task: &Task, client: Client) -> Result<()> {
    let pods = client.api::<Pod>().namespace(NAMESPACE).list().await?;
    let mut tally = Tally::default();
    for pod in &pods {
        add(&mut tally, pod);
    }
    task.finish(&tally)
}

async fn watch(task: &Task, client: Client) -> Result<()> {
    let mut changes = client.api::<Pod>().namespace(NAMESPACE).watch().stream();
    let mut tally = Tally::default();
    while tally.count() < task.names.len() {
        match changes.next().await.context("the watch ended early")?? {
            Change::Added(pod) => add(&mut tally, &pod),
            other => bail!("unexpected change: {other:?}"),
        }
    }
    task.finish(&tally)
}

async fn get(task: &Task, client: Client) -> Result<()> {
    let pods = client.api::<Pod>().namespace(NAMESPACE);
    let mut tally = Tally::default();
    for name in &task.names {
        add(&mut tally, &pods.get(name).await?);
    }
    task.finish(&tally)
}
