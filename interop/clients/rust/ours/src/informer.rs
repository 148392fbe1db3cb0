//! The cases `informer-sync`, `informer-heap` and `informer-heap-packed`.

use anyhow::{Context, Result};
use apimachinery_api::core::v1::Pod;
use apimachinery_client::Client;
use apimachinery_runtime::cache::{Informers, Watch};
use bench_shared::{NAMESPACE, Tally, Task};

pub async fn plain(task: &Task, client: Client) -> Result<()> {
    let pods = Informers::new(client).cache(Watch::<Pod>::new().namespaces([NAMESPACE]));
    let mut tally = Tally::default();
    for pod in pods.list().await? {
        super::add(&mut tally, &pod);
    }
    task.finish(&tally)
}

pub async fn packed(task: &Task, client: Client) -> Result<()> {
    let pods = Informers::new(client).cache(Watch::<Pod>::new().namespaces([NAMESPACE]).packed());
    pods.synced().await?;
    let mut tally = Tally::default();
    for key in pods.keys() {
        let pod = pods.get(&key).await?.context("a pod has gone")?;
        super::add(&mut tally, &pod);
    }
    task.finish(&tally)
}
