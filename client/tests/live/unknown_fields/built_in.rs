//! Built-in kinds behind the relay.

use apimachinery::meta::{Condition, ConditionStatus};
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Conditions, Metadata, Object, Unstructured, json, yaml};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Api, Change, WatchStream};
use tokio::time::timeout;

use super::relay::Newer;
use crate::support::{self, PATIENCE, parse};

const DEPLOYMENT: &str = "
metadata: {name: web, generateName: kept}
spec:
  minReadySeconds: 7
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      hostname: kept
      containers: [{name: first, image: a, workingDir: /first}, {name: second, image: b, workingDir: /second}]
      tolerations: [{key: first, effect: NoSchedule}, {key: second, effect: NoExecute}]
status:
  collisionCount: 3
  conditions: [{type: Available, status: 'False', lastUpdateTime: '2020-01-01T00:00:00Z'}]
";

/// One deployment, as the server has it and as the relay shows it.
struct Fixture {
    direct: Api<Deployment>,
    relayed: Api<Deployment>,
}

/// One for protobuf, and one for JSON.
async fn fixtures() -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for is_json in [false, true] {
        let client = support::in_new_namespace().await;
        let direct = client.api::<Deployment>();
        direct.apply(&parse(DEPLOYMENT)).await.unwrap();
        direct.status().apply(&parse(DEPLOYMENT)).await.unwrap();
        let relayed = client.wrap_transport(Newer).api::<Deployment>();
        fixtures.push(Fixture { direct, relayed: if is_json { relayed.json() } else { relayed } });
    }
    fixtures
}

/// Changes every struct and list that has a newer field, and moves the items of the lists.
fn change_spec(web: &mut Deployment) {
    web.set_label("changed", "yes");
    web.spec.paused = true;
    let pod = &mut web.spec.template.spec;
    pod.containers[1].image = "c".into();
    pod.containers.reverse();
    pod.tolerations[1].value = "changed".into();
    pod.tolerations.insert(0, parse("{key: added}"));
}

fn change_status(web: &mut Deployment) {
    web.status.replicas = 2;
    assert!(web.set_condition(Condition::new("Available", ConditionStatus::TRUE, "Up", "")).unwrap());
}

impl Fixture {
    /// The server must hold what a client that knows every field would have made with `change`.
    async fn check(
        &self,
        change: fn(&mut Deployment),
        write: impl AsyncFnOnce(&Api<Deployment>, Deployment, Deployment),
    ) {
        let mut expected = self.direct.get("web").await.unwrap();
        change(&mut expected);
        let before = self.relayed.get("web").await.unwrap();
        assert_eq!(before.spec.min_ready_seconds, 0, "the relay hides this");
        let mut after = before.clone();
        change(&mut after);
        write(&self.relayed, before, after).await;

        let stored = self.direct.get("web").await.unwrap();
        expected.status.conditions[0].last_transition_time = stored.status.conditions[0].last_transition_time;
        assert_eq!(stored.spec, expected.spec);
        assert_eq!(stored.status, expected.status);
        assert_eq!(stored.metadata.labels, expected.metadata.labels);
        assert_eq!(stored.metadata.generate_name, "kept");
    }
}

#[tokio::test]
async fn objects_can_be_read_printed_and_compared() {
    for (fixture, is_json) in fixtures().await.into_iter().zip([false, true]) {
        let web = fixture.relayed.get("web").await.unwrap();
        assert_eq!(fixture.relayed.list().await.unwrap()[0].spec, web.spec);
        assert_eq!((&web as &dyn Object).has_nameless_fields(), !is_json);

        let printed =
            [json::to_string(&web).unwrap(), yaml::to_string(&web).unwrap(), serde_json::to_string(&web).unwrap()];
        for text in printed {
            assert_eq!(parse::<Unstructured>(&text).content()["spec"]["newerInSpec"].as_i64(), is_json.then_some(7));
        }
        assert!(Patch::between(PatchType::Strategic, &web, &web).unwrap().is_empty());
    }
}

#[tokio::test]
async fn updates_keep_them() {
    for fixture in fixtures().await {
        fixture.check(change_spec, async |api, _, after| drop(api.update(&after).await.unwrap())).await;
        fixture.check(change_status, async |api, _, after| drop(api.status().update(&after).await.unwrap())).await;
    }
}

#[tokio::test]
async fn watched_objects_can_be_printed_and_keep_them() {
    async fn next(watch: &mut WatchStream<Deployment>) -> Change<Deployment> {
        timeout(PATIENCE, watch.next()).await.unwrap().unwrap().unwrap()
    }

    for uses_watch_list in [true, false] {
        for (fixture, is_json) in fixtures().await.into_iter().zip([false, true]) {
            let mut watch = fixture.relayed.watch().watch_list(uses_watch_list).stream();
            let mut web = next(&mut watch).await.into_current().unwrap();
            assert!(matches!(next(&mut watch).await, Change::Synced { .. }));

            // The first write is of an object that existed, and the second of one that an event has brought.
            for change in [change_spec, |web: &mut Deployment| web.set_label("again", "yes")] {
                assert_eq!((&web as &dyn Object).has_nameless_fields(), !is_json);
                assert_eq!(yaml::to_string(&web).unwrap().contains("newerInSpec: 7"), is_json);
                change(&mut web);
                fixture.check(change, async |api, _, _| drop(api.update(&web).await.unwrap())).await;
                web = next(&mut watch).await.into_current().unwrap();
            }
        }
    }
}

#[tokio::test]
async fn edits_keep_them() {
    for fixture in fixtures().await {
        fixture.check(change_spec, async |api, _, _| drop(api.edit("web", change_spec).await.unwrap())).await;
        fixture
            .check(change_status, async |api, _, _| drop(api.status().edit("web", change_status).await.unwrap()))
            .await;
    }
}

#[tokio::test]
async fn applies_keep_them() {
    // The first manager owns the newer fields, and the second takes the lists from it.
    for manager in ["tests", "other"] {
        for mut fixture in fixtures().await {
            fixture.relayed = fixture.relayed.field_manager(manager).force();
            fixture.check(change_spec, async |api, _, after| drop(api.apply(&after).await.unwrap())).await;
            fixture.check(change_status, async |api, _, after| drop(api.status().apply(&after).await.unwrap())).await;
        }
    }
}

#[tokio::test]
async fn computed_patches_keep_them() {
    for patch_type in [PatchType::Json, PatchType::Merge, PatchType::Strategic] {
        for fixture in fixtures().await {
            let spec = async |api: &Api<Deployment>, before: Deployment, after: Deployment| {
                api.patch("web", &Patch::between(patch_type, &before, &after).unwrap()).await.unwrap();
            };
            fixture.check(change_spec, spec).await;
            let status = async |api: &Api<Deployment>, before: Deployment, after: Deployment| {
                api.status().patch("web", &Patch::between(patch_type, &before, &after).unwrap()).await.unwrap();
            };
            fixture.check(change_status, status).await;
        }
    }
}

#[tokio::test]
async fn a_patch_that_is_applied_locally_keeps_them() {
    for patch_type in [PatchType::Json, PatchType::Merge, PatchType::Strategic] {
        for fixture in fixtures().await {
            let write = async |api: &Api<Deployment>, mut before: Deployment, after: Deployment| {
                Patch::between(patch_type, &before, &after).unwrap().apply(&mut before).unwrap();
                api.update(&before).await.unwrap();
            };
            fixture.check(change_spec, write).await;
        }
    }
}

#[tokio::test]
async fn a_field_at_the_top_survives_every_write_and_a_copy() {
    let client = support::in_new_namespace().await;
    let direct = client.api::<ConfigMap>();
    let stored = direct.apply(&parse("{metadata: {name: a}, binaryData: {k: AQID}}")).await.unwrap();
    let protobuf = client.wrap_transport(Newer).api::<ConfigMap>();
    for (relayed, copy) in [(protobuf.json(), "json"), (protobuf, "protobuf")] {
        let mut map = relayed.edit("a", |map| map.set_label("edit", copy)).await.unwrap();
        assert!(map.binary_data.is_empty());
        map.set_label("update", copy);
        map = relayed.update(&map).await.unwrap();
        map.set_label("apply", copy);
        map = relayed.force().apply(&map).await.unwrap();
        map.metadata = parse(&format!("name: {copy}"));
        relayed.create(&map).await.unwrap();
        for name in ["a", copy] {
            assert_eq!(direct.get(name).await.unwrap().binary_data, stored.binary_data);
        }
    }
}
