use std::time::Duration;

use apimachinery::Metadata;
use apimachinery::meta::DeletionPropagation;
use apimachinery_api::core::v1::{ConfigMap, Pod, ReplicationController};
use apimachinery_api::policy::v1::PodDisruptionBudget;
use apimachinery_client::ErrorKind;

use super::named;
use crate::support::{self, PATIENCE, parse};

/// A pod on a node has a grace period, and no kubelet ends it here.
fn pod(name: &str, node: &str) -> Pod {
    let spec = format!("{{nodeName: '{node}', containers: [{{name: web, image: web}}]}}");
    parse(&format!("{{metadata: {{name: {name}, labels: {{app: web}}}}, spec: {spec}}}"))
}

#[tokio::test]
async fn preconditions_guard_a_deletion() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    let map = maps.create(&named("a")).await.unwrap();
    assert!(maps.delete("a").if_uid("another").await.unwrap_err().is_conflict());
    assert!(maps.delete("a").if_version("1").await.unwrap_err().is_conflict());
    maps.delete("a").if_uid(map.uid()).if_version(map.resource_version()).await.unwrap();
}

#[tokio::test]
async fn a_wait_lasts_while_a_finalizer_holds_the_object() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    maps.create(&parse("metadata: {name: a, finalizers: [example.com/hold]}")).await.unwrap();
    assert!(maps.delete("a").await.unwrap().unwrap().metadata.is_being_deleted());
    assert_eq!(maps.delete("a").wait(Duration::from_millis(200)).await.unwrap_err().kind(), ErrorKind::Timeout);

    let (waited, released) =
        tokio::join!(maps.wait_until_deleted("a", PATIENCE), maps.edit("a", |map| map.metadata.finalizers.clear()));
    waited.unwrap();
    released.unwrap();
    assert!(maps.get_optional("a").await.unwrap().is_none());
}

#[tokio::test]
async fn the_grace_period_is_rounded_up() {
    let pods = support::in_new_namespace().await.api::<Pod>();
    pods.create(&pod("web", "node")).await.unwrap();
    let held = pods.delete("web").grace_period(Duration::from_millis(4100)).await.unwrap().unwrap();
    assert_eq!(held.metadata.deletion_grace_period_seconds, Some(5));
    pods.delete_collection().grace_period(Duration::ZERO).await.unwrap();
    assert!(pods.list().await.unwrap().is_empty());
}

#[tokio::test]
async fn dependents_are_deleted_unless_they_are_orphaned() {
    let client = support::in_new_namespace().await;
    // The server's own default for this kind is to orphan.
    let owners = client.api::<ReplicationController>();
    let maps = client.api::<ConfigMap>();
    let template = "{metadata: {labels: {a: b}}, spec: {containers: [{name: web, image: web}]}}";
    for name in ["default", "orphan"] {
        let owner = parse(&format!("{{metadata: {{name: {name}}}, spec: {{template: {template}}}}}"));
        let owner = owners.create(&owner).await.unwrap();
        let mut map: ConfigMap = named(name);
        map.set_namespace(client.namespace());
        map.set_controller(&owner).unwrap();
        maps.create(&map).await.unwrap();
    }
    owners.delete("default").await.unwrap();
    maps.wait_until_deleted("default", PATIENCE).await.unwrap();
    owners.delete("orphan").propagation(DeletionPropagation::ORPHAN).wait(PATIENCE).await.unwrap();
    assert!(maps.get("orphan").await.unwrap().metadata.owner_references.is_empty());
}

#[tokio::test]
async fn an_eviction_deletes_the_pod_unless_it_is_a_dry_run() {
    let pods = support::in_new_namespace().await.api::<Pod>();
    pods.create(&pod("web", "")).await.unwrap();
    pods.dry_run().evict("web").wait(PATIENCE).await.unwrap();
    assert!(pods.evict("web").if_uid("another").await.unwrap_err().is_conflict());
    assert!(!pods.get("web").await.unwrap().metadata.is_being_deleted());
    pods.evict("web").wait(PATIENCE).await.unwrap();
    assert!(pods.evict("web").await.unwrap_err().is_not_found());
}

#[tokio::test]
async fn a_disruption_budget_refuses_an_eviction_without_retries() {
    let client = support::in_new_namespace().await;
    let pods = client.api::<Pod>();
    pods.create(&pod("web", "node")).await.unwrap();
    let running = "{phase: Running, conditions: [{type: Ready, status: 'True'}]}";
    pods.status().edit("web", |pod| pod.status = parse(running)).await.unwrap();
    let budgets = client.api::<PodDisruptionBudget>();
    let budget = "{metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}";
    budgets.create(&parse(budget)).await.unwrap();

    // No controller fills in the budget's status here.
    let status = "{observedGeneration: 1, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}";
    budgets.status().edit("web", |budget| budget.status = parse(status)).await.unwrap();
    let error = pods.evict("web").await.unwrap_err();
    assert!(error.status().unwrap().is_too_many_requests());
    assert!(error.to_string().starts_with(r#"cannot evict pods "web" in"#), "{error}");
    assert!(error.to_string().contains("disruption budget"), "{error}");

    budgets.status().edit("web", |budget| budget.status.disruptions_allowed = 1).await.unwrap();
    pods.evict("web").grace_period(Duration::ZERO).wait(PATIENCE).await.unwrap();
}
