//! A controller that patches the status of each widget, and ends once it has seen every patch come back.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, Reflect, Str};
use apimachinery_client::Client;
use apimachinery_runtime::{Action, Context, Controller, Manager};
use bench_shared::{NAMESPACE, Tally, Task};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "bench.example.com", version = "v1", plural = "widgets", namespaced)]
struct Widget {
    metadata: ObjectMeta,
    spec: WidgetSpec,
    status: Option<WidgetStatus>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct WidgetSpec {
    image: Str,
    replicas: i32,
    tags: Vec<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct WidgetStatus {
    stamp: Str,
}

struct State {
    task: Task,
    /// The names of the widgets that were seen with the stamp, and their tally.
    stamped: Mutex<(HashSet<Str>, Tally)>,
}

pub async fn run(task: Task, client: Client) -> Result<()> {
    let state = Arc::new(State { task, stamped: Mutex::default() });
    let controller = Controller::new(move |widget, context| reconcile(widget, context, state.clone()));
    Manager::new("bench").namespaces([NAMESPACE]).controller(controller).run(client).await?;
    bail!("the controller stopped early")
}

async fn reconcile(widget: Arc<Widget>, context: Context<Widget>, state: Arc<State>) -> Result<Action> {
    let task = &state.task;
    match &widget.status {
        Some(status) if status.stamp == task.stamp.as_str() => {
            let (names, tally) = &mut *state.stamped.lock().expect("no reconcile panics");
            if names.insert(widget.metadata.name.clone()) {
                tally.add(&widget.metadata.name, &status.stamp);
            }
            if tally.count() == task.names.len() {
                task.finish(tally);
            }
        }
        _ => {
            let status = WidgetStatus { stamp: task.stamp.as_str().into() };
            context.status().edit(|widget| widget.status = Some(status.clone())).await?;
        }
    }
    Ok(Action::done())
}
