use apimachinery::meta::DeletionPropagation;
use apimachinery::{Metadata, ObjectKey, yaml};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::{Secret, Service};
use apimachinery_api::rbac::v1::ClusterRole;

use super::*;

#[tokio::test]
async fn an_apply_from_a_stale_cache_changes_only_our_own_child() {
    let client = set_up().await;
    client.api().create(&tray("owner")).await.unwrap();
    let relay = Relay::start().await;
    let (_operator, context) =
        Operator::lend_context::<Tray>(&through(&relay, &client), Watch::new(), |it| it.owns::<ConfigMap>()).await;
    for name in ["edited", "deleted", "replaced", "orphaned"] {
        context.apply_owned(&config_map(name)).await.unwrap();
    }
    let cache = context.cache::<ConfigMap>().unwrap();
    eventually("the children", async || cache.keys().len() == 4).await;

    relay.hold_events();
    let maps = client.api::<ConfigMap>();
    maps.edit("edited", |map| map.set_label("theirs", "yes")).await.unwrap();
    maps.delete("deleted").await.unwrap();
    maps.delete("replaced").await.unwrap();
    let replaced = maps.create(&config_map("replaced")).await.unwrap();
    let orphaned = maps.edit("orphaned", |map| map.metadata.owner_references.clear()).await.unwrap();
    let appeared = maps.create(&config_map("appeared")).await.unwrap();
    assert!(cache.peek(&ObjectKey::new(client.namespace(), "deleted")).is_some());

    let apply = async |name: &str| {
        let mut child = config_map(name);
        child.data.insert("ours", "yes".into());
        context.apply_owned(&child).await
    };
    for theirs in [replaced, orphaned, appeared] {
        let error = apply(theirs.name()).await.unwrap_err();
        assert!(error.to_string().contains("it exists and has no owner"), "{error}");
        assert_eq!(maps.get(theirs.name()).await.unwrap(), theirs);
    }
    let edited = apply("edited").await.unwrap();
    assert_eq!((edited.label("theirs"), edited.data["ours"].as_str()), (Some("yes"), "yes"));
    assert_eq!(apply("deleted").await.unwrap().metadata.controller_reference().unwrap().name, "owner");
}

#[tokio::test]
async fn of_several_owners_that_race_for_a_name_one_gets_it() {
    let client = set_up().await;
    let mut operators = Vec::new();
    let mut contexts = Vec::new();
    for name in ["a", "b", "c", "d"] {
        client.api().create(&tray(name)).await.unwrap();
        let watch = Watch::<Tray>::new().fields(format!("metadata.name={name}"));
        let (operator, context) = Operator::lend_context(&client, watch, |it| it.owns::<ConfigMap>()).await;
        operators.push(operator);
        contexts.push(context);
    }
    let card = config_map("card");
    let outcomes = futures_util::future::join_all(contexts.iter().map(|context| context.apply_owned(&card))).await;
    let stored = client.api::<ConfigMap>().get("card").await.unwrap();
    assert_eq!(Vec::from_iter(outcomes.iter().flatten()), [&stored]);
    for error in outcomes.into_iter().filter_map(Result::err) {
        assert!(error.to_string().contains("it belongs to another owner"), "{error}");
    }
}

#[tokio::test]
async fn a_version_that_the_caller_has_set_is_a_conflict() {
    let client = set_up().await;
    client.api().create(&tray("owner")).await.unwrap();
    let (_operator, context) = Operator::lend_context::<Tray>(&client, Watch::new(), |it| it.owns::<ConfigMap>()).await;
    let mut child = config_map("card");
    child.metadata.resource_version = context.apply_owned(&child).await.unwrap().metadata.resource_version;
    client.api::<ConfigMap>().edit("card", |map| map.set_label("theirs", "yes")).await.unwrap();
    assert!(context.apply_owned(&child).await.unwrap_err().is_conflict());
}

#[tokio::test]
async fn a_child_of_a_custom_kind_loses_the_field_that_is_no_longer_applied() {
    let client = set_up().await;
    client.api().create(&config_map("owner")).await.unwrap();
    let (_operator, context) = Operator::lend_context::<ConfigMap>(&client, Watch::new(), |it| it.owns::<Tray>()).await;
    for spec in [TraySpec { size: 2, note: Some("hot".into()) }, TraySpec { size: 0, note: None }] {
        let child = Tray { spec, ..tray("child") };
        assert_eq!(context.apply_owned(&child).await.unwrap().spec, child.spec);
    }
}

async fn apply_servers(_: Arc<Tray>, context: Context<Tray>) -> Result<Action> {
    let deployment: Deployment = yaml::from_str(
        "metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: page, configMap: {name: page}}]
      containers:
      - name: web
        image: nginx
        ports: [{containerPort: 80}]
        env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
        resources: {limits: {cpu: '0.5', memory: 1024Mi}}
        readinessProbe: {httpGet: {port: 80}}",
    )?;
    let service: Service =
        yaml::from_str("{metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}")?;
    context.apply_owned(&deployment).await?;
    context.apply_owned(&service).await?;
    Ok(Action::done())
}

#[tokio::test]
async fn children_that_the_server_defaults_come_to_rest() {
    let client = set_up().await;
    let trays = client.api::<Tray>();
    trays.create(&tray("owner")).await.unwrap();
    let operator = Operator::start(&client, Controller::new(apply_servers).owns::<Deployment>().owns::<Service>());
    let services = client.api::<Service>();
    eventually("the service", async || services.get_optional("web").await.unwrap().is_some()).await;
    let children = async || (client.api::<Deployment>().get("web").await.unwrap(), services.get("web").await.unwrap());
    let first = children().await;

    // `managedFields` has times in seconds, so a needless write may show only in the next second.
    sleep(Duration::from_millis(1500)).await;
    let before = operator.reconciles("success");
    trays.edit("owner", |tray| tray.spec.size = 1).await.unwrap();
    eventually("a reconcile", async || operator.reconciles("success") > before).await;
    sleep(Duration::from_secs(1)).await;
    assert_eq!(children().await, first);
    // One for each of the four events, at most.
    assert!(operator.reconciles("success") <= 4);
    assert_eq!(operator.reconciles("error"), 0);
}

#[tokio::test]
async fn a_cluster_scoped_owner_has_its_child_repaired_and_collected() {
    let client = support::in_new_namespace().await;
    let name = client.namespace();
    let roles = client.api::<ClusterRole>();
    roles.create(&ClusterRole { metadata: named(name), ..Default::default() }).await.unwrap();
    let reconcile = |role: Arc<ClusterRole>, context: Context<ClusterRole>| async move {
        let mut card = config_map("card");
        card.set_namespace(role.name());
        context.apply_owned(&card).await.map(|_| Action::done())
    };
    let ours = Watch::new().fields(format!("metadata.name={name}"));
    let _operator = Operator::start(&client, Controller::new_in(ours, reconcile).owns::<ConfigMap>());

    let maps = client.api::<ConfigMap>();
    let exists = async || maps.get_optional("card").await.unwrap().is_some();
    eventually("the child", exists).await;
    maps.delete("card").await.unwrap();
    eventually("the repair", exists).await;
    roles.delete(name).await.unwrap();
    eventually("the garbage collector", async || !exists().await).await;
}

#[tokio::test]
async fn a_foreground_deletion_without_a_finalizer_is_no_failure() {
    let client = support::in_new_namespace().await;
    let secrets = client.api::<Secret>();
    let mut owner = Secret { metadata: named("owner"), ..Default::default() };
    owner.metadata.insert_finalizer("example.com/hold");
    secrets.create(&owner).await.unwrap();
    let (sender, mut saw_deletion) = watch::channel(false);
    let reconcile = move |secret: Arc<Secret>, context: Context<Secret>| {
        sender.send_replace(secret.metadata.is_being_deleted());
        async move { context.apply_owned(&config_map("card")).await.map(|_| Action::done()) }
    };
    let operator = Operator::start(&client, Controller::new(reconcile).owns::<ConfigMap>());
    let maps = client.api::<ConfigMap>();
    eventually("the child", async || maps.get_optional("card").await.unwrap().is_some()).await;

    secrets.delete("owner").propagation(DeletionPropagation::FOREGROUND).await.unwrap();
    timeout(PATIENCE, saw_deletion.wait_for(|saw| *saw)).await.unwrap().unwrap();
    eventually("the garbage collector", async || maps.get_optional("card").await.unwrap().is_none()).await;
    assert_eq!(operator.reconciles("error"), 0);
}
