use std::sync::Arc;
use std::time::Duration;

use apimachinery_api::core::v1::ConfigMap;
use futures::StreamExt;
use kitchen::wrapped::Wrapped;
use kube::runtime::controller::{Action, Controller};
use kube::{Api, ResourceExt};

type ConfigMaps = Api<Wrapped<ConfigMap>>;

/// Labels each ConfigMap with the number of its entries.
pub async fn count_entries(client: kube::Client, namespace: &str) {
    let api = ConfigMaps::namespaced(client, namespace);
    Controller::new(api.clone(), Default::default())
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(api))
        .for_each(async |outcome| {
            if let Err(error) = outcome {
                eprintln!("{error}");
            }
        })
        .await;
}

async fn reconcile(map: Arc<Wrapped<ConfigMap>>, api: Arc<ConfigMaps>) -> kube::Result<Action> {
    let ours = map.to_object().map_err(|error| kube::Error::Service(error.into()))?;
    let mut map = Arc::unwrap_or_clone(map);
    map.labels_mut().insert("entries".into(), ours.data.len().to_string());
    api.replace(&map.name_any(), &Default::default(), &map).await?;
    Ok(Action::await_change())
}
