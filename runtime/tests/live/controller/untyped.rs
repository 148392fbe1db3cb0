//! Reconciled objects whose types do not come from the derive.

use apimachinery::meta::ConditionStatus;
use apimachinery::rest::Mapping;
use apimachinery::{Foreign, Unstructured, Value};
use apimachinery_api::events::v1::Event;
use serde::{Deserialize, Serialize};

use super::*;

/// A tray as another crate would declare it. It lacks the spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct TheirTray {
    metadata: serde_json::Map<String, serde_json::Value>,
    status: Option<TheirStatus>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct TheirStatus {
    size: i32,
    burnt: bool,
    #[serde(default)]
    conditions: Vec<serde_json::Value>,
}

#[tokio::test]
async fn a_foreign_object_gets_a_child_a_status_an_event_and_a_finalizer() {
    goes_through_its_life(|tray: &mut Foreign<TheirTray>| tray.status.get_or_insert_default().size = 7).await;
}

#[tokio::test]
async fn an_unstructured_object_gets_a_child_a_status_an_event_and_a_finalizer() {
    goes_through_its_life(|tray: &mut Unstructured| {
        tray.set(["status", "size"], Value::from(7_i64)).unwrap();
        tray.set(["status", "burnt"], Value::Bool(false)).unwrap();
    })
    .await;
}

async fn goes_through_its_life<T: Object + Reflect + Clone + PartialEq>(report: fn(&mut T)) {
    let client = set_up().await;
    let trays = client.api::<Tray>();
    let spec = TraySpec { size: 2, note: Some("kept".into()) };
    let created = trays.create(&Tray { spec, ..tray("a") }).await.unwrap();

    let reconcile = move |_: Arc<T>, context: Context<T>| async move {
        context.apply_owned(&config_map("card")).await?;
        context.status().edit(report).condition(Condition::new("Ready", ConditionStatus::TRUE, "Laid", "")).await?;
        context.event("Laid", "");
        Ok::<_, Error>(Action::done())
    };
    let clean_up = |_: Arc<T>, context: Context<T>| async move {
        context.delete_owned::<ConfigMap>("card").await.map(|_| Action::done())
    };
    let controller = Controller::new_in(Watch::<T>::of(&Mapping::of::<Tray>()), reconcile);
    let operator = Operator::start(&client, controller.owns::<ConfigMap>().finalizer("example.com/tray", clean_up));
    operator.wait_for_success().await;

    let stored = trays.get("a").await.unwrap();
    assert_eq!(stored.spec, created.spec);
    assert_eq!(stored.metadata.finalizers, ["example.com/tray"]);
    assert_eq!((stored.status.size, stored.status.conditions[0].observed_generation), (7, 1));
    let maps = client.api::<ConfigMap>();
    let card = maps.get("card").await.unwrap();
    let owner = card.metadata.controller_reference().unwrap();
    assert_eq!((&*owner.api_version, &*owner.kind), ("controlled.example.com/v1", "Tray"));
    assert_eq!(owner.uid, created.metadata.uid);
    eventually("the event", async || {
        let events = client.api::<Event>().list().await.unwrap();
        events.into_iter().any(|event| event.regarding.uid == created.metadata.uid && event.regarding.kind == "Tray")
    })
    .await;

    trays.delete("a").wait(PATIENCE).await.unwrap();
    assert_eq!(maps.get_optional("card").await.unwrap(), None);
    assert_eq!(operator.reconciles("error"), 0);
}
