//! Controllers and their manager, against the fake server on a paused clock.

mod children;
mod finalizers;
mod manager;
mod outcomes;
mod status;
mod triggers;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::Api;
use apimachinery_runtime::{Action, Context, Controller, Error, Manager, Result};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::fake::{FakeServer, Widget, widget};

/// A running manager.
struct Operator {
    stop: oneshot::Sender<()>,
    task: JoinHandle<Result<(), Error>>,
}

impl Operator {
    async fn start(server: &FakeServer, manager: Manager) -> Self {
        let (stop, stopped) = oneshot::channel();
        let task = tokio::spawn(manager.run_until(server.client(), async { drop(stopped.await) }));
        pass(5).await;
        Self { stop, task }
    }

    async fn of(server: &FakeServer, controller: Controller<Widget>) -> Self {
        Self::start(server, Manager::new("test").controller(controller)).await
    }

    async fn stop(self) {
        drop(self.stop);
        self.task.await.unwrap().unwrap();
    }
}

/// What the reconcilers have done, in order.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn push(&self, line: impl ToString) {
        self.0.lock().unwrap().push(line.to_string());
    }

    /// Lets some time pass, and takes the lines so far.
    async fn take(&self) -> Vec<String> {
        pass(1).await;
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// A reconciler that only logs the name.
    fn names(&self) -> impl Fn(Arc<Widget>, Context<Widget>) -> std::future::Ready<Result<Action>> + use<> {
        let log = self.clone();
        move |widget, _| {
            log.push(&widget.metadata.name);
            std::future::ready(Ok(Action::done()))
        }
    }

    /// A controller whose reconciler is also given this log.
    fn controller<F>(&self, reconcile: fn(Arc<Widget>, Context<Widget>, Log) -> F) -> Controller<Widget>
    where
        F: Future<Output = Result<Action>> + Send + 'static,
    {
        let log = self.clone();
        Controller::new(move |widget, context| reconcile(widget, context, log.clone()))
    }
}

const NOTHING: [&str; 0] = [];

async fn server_with(names: &[&str]) -> (FakeServer, Api<Widget>) {
    let server = FakeServer::new();
    let widgets = server.client().api::<Widget>();
    for name in names {
        widgets.create(&widget(name, 1)).await.unwrap();
    }
    (server, widgets)
}

fn config_map(name: &str) -> ConfigMap {
    let mut config_map = ConfigMap::default();
    config_map.metadata.name = name.into();
    config_map
}

async fn pass(seconds: u64) {
    tokio::time::sleep(Duration::from_secs(seconds)).await;
}
