//! The server takes our events, and kubectl shows them.

use apimachinery_api::core::v1::ConfigMap;
use apimachinery_api::events::v1::Event;
use apimachinery_api::rbac::v1::ClusterRole;
use apimachinery_client::Client;
use apimachinery_runtime::events::Recorder;
use tokio::process::Command;
use tokio::time::timeout;

use crate::support::{PATIENCE, in_new_namespace};

/// Waits until `namespace` has an event about `name` that has occurred `count` times.
async fn event(recorder: &Recorder, client: &Client, namespace: &str, name: &str, count: i32) -> Event {
    let is_wanted = |event: &Event| {
        &*event.regarding.name == name && event.series.as_ref().map_or(1, |series| series.count) == count
    };
    let wait = async {
        loop {
            recorder.flush().await;
            let events = client.api::<Event>().namespace(namespace).list().await.unwrap();
            if let Some(event) = events.into_iter().find(is_wanted) {
                return event;
            }
        }
    };
    timeout(PATIENCE, wait).await.expect("the event is written")
}

#[tokio::test]
async fn kubectl_describes_an_event_with_its_count() {
    let client = in_new_namespace().await;
    let mut menu = ConfigMap::default();
    menu.metadata.name = "menu".into();
    let menu = client.api().create(&menu).await.unwrap();
    let recorder = Recorder::new(client.clone(), "example.com/oven");
    for count in 1..=3 {
        recorder.warning(&menu, "Burnt", "the oven is too hot");
        event(&recorder, &client, client.namespace(), "menu", count).await;
    }

    let mut kubectl = Command::new(std::env::var("APIMACHINERY_KUBECTL").unwrap());
    let output = kubectl.args(["describe", "configmap", "menu", "--namespace", client.namespace()]).output().await;
    let output = String::from_utf8(output.unwrap().stdout).unwrap();
    let rows: Vec<&str> = output.lines().filter(|line| line.contains("Burnt")).collect();
    assert_eq!(rows.len(), 1, "{output}");
    for part in ["Warning", "(x3 over ", "example.com/oven", "the oven is too hot"] {
        assert!(rows[0].contains(part), "{output}");
    }
}

#[tokio::test]
async fn the_server_takes_awkward_names_and_long_texts() {
    let client = in_new_namespace().await;
    let recorder = Recorder::new(client.clone(), &"My Oven! ".repeat(30));
    let cases = [("system:Oven", "é".repeat(100)), (&*"x".repeat(240), String::new())];
    for (prefix, reason) in cases {
        let mut role = ClusterRole::default();
        role.metadata.name = format!("{prefix}-{}", client.namespace()).into();
        recorder.normal(&role, &reason, &"€".repeat(400));
        let event = event(&recorder, &client, "default", &role.metadata.name, 1).await;
        assert_eq!(event.note.len(), 1023);
    }
}
