//! A controller that patches the status of each widget, and ends once it has seen every patch come back.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use bench_shared::{NAMESPACE, Tally, Task};
use futures_util::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::runtime::{Controller, watcher};
use kube::{Api, Client, CustomResource, ResourceExt};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, CustomResource, Debug, Deserialize, Serialize)]
#[kube(group = "bench.example.com", version = "v1", kind = "Widget", namespaced)]
#[kube(status = "WidgetStatus", schema = "disabled")]
struct WidgetSpec {
    image: String,
    replicas: i32,
    tags: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct WidgetStatus {
    stamp: String,
}

struct Context {
    task: Task,
    widgets: Api<Widget>,
    /// The names of the widgets that were seen with the stamp, and their tally.
    stamped: Mutex<(HashSet<String>, Tally)>,
}

pub async fn run(task: Task, client: Client) -> Result<()> {
    let widgets = Api::namespaced(client, NAMESPACE);
    let context = Arc::new(Context { task, widgets: widgets.clone(), stamped: Mutex::default() });
    Controller::new(widgets, watcher::Config::default())
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), context)
        .for_each(|_| async {})
        .await;
    bail!("the controller stopped early")
}

async fn reconcile(widget: Arc<Widget>, context: Arc<Context>) -> kube::Result<Action> {
    let name = widget.name_any();
    let task = &context.task;
    match &widget.status {
        Some(status) if status.stamp == task.stamp => {
            let (names, tally) = &mut *context.stamped.lock().expect("no reconcile panics");
            if names.insert(name.clone()) {
                tally.add(&name, &status.stamp);
            }
            if tally.count() == task.names.len() {
                task.finish(tally);
            }
        }
        _ => {
            let patch = Patch::Merge(json!({"status": {"stamp": task.stamp}}));
            context.widgets.patch_status(&name, &PatchParams::default(), &patch).await?;
        }
    }
    Ok(Action::await_change())
}
