use apimachinery::meta::Status;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Metadata, Unstructured};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::authentication::v1::{TokenRequest, TokenReview};
use apimachinery_api::autoscaling::v1::Scale;
use apimachinery_api::core::v1::{Binding, Pod, ServiceAccount};

use super::named;
use crate::support::pizza::{self, Pizza};
use crate::support::{self, parse};

const DEPLOYMENT: &str = "
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
";

#[tokio::test]
async fn every_verb_writes_the_status_of_a_custom_kind_and_nothing_else() {
    let pizzas = pizza::client().await.api::<Pizza>();
    let status = pizzas.status();
    pizzas.create(&named("a")).await.unwrap();

    // The CRD requires `eaten` too, which this first edit leaves at zero.
    let mut pizza = status.edit("a", |pizza| pizza.status.baked = true).await.unwrap();
    pizza.spec.slices = 9;
    pizza.status.eaten = 1;
    assert_eq!(status.update(&pizza).await.unwrap().status.eaten, 1);
    assert!(status.update(&pizza).await.unwrap_err().is_conflict());
    let patch = Patch::new(PatchType::Merge, parse("status: {eaten: 2}"));
    assert_eq!(status.patch("a", &patch).await.unwrap().status.eaten, 2);
    let applied = parse("{metadata: {name: a}, status: {baked: true, eaten: 3}}");
    pizzas.force().status().apply(&applied).await.unwrap();
    pizzas.dry_run().status().patch("a", &patch).await.unwrap();

    let pizza = status.get("a").await.unwrap();
    assert_eq!((pizza.spec.slices, pizza.status.baked, pizza.status.eaten), (0, true, 3));
}

#[tokio::test]
async fn every_verb_writes_the_status_of_a_built_in_kind() {
    let deployments = support::in_new_namespace().await.api::<Deployment>();
    let mut web = deployments.create(&parse(DEPLOYMENT)).await.unwrap();
    web.status.replicas = 1;
    assert_eq!(deployments.status().update(&web).await.unwrap().status.replicas, 1);
    assert_eq!(deployments.status().edit("web", |web| web.status.replicas += 1).await.unwrap().status.replicas, 2);
    let applied = parse("{metadata: {name: web}, status: {replicas: 3}}");
    assert_eq!(deployments.force().status().apply(&applied).await.unwrap().status.replicas, 3);
}

#[tokio::test]
async fn built_in_and_custom_kinds_scale() {
    let client = pizza::client().await;
    let deployments = client.api::<Deployment>();
    deployments.create(&parse(DEPLOYMENT)).await.unwrap();
    assert_eq!(deployments.scale("web", 0).await.unwrap(), 0);
    assert_eq!(deployments.dry_run().scale("web", 7).await.unwrap(), 7);
    assert_eq!(deployments.replicas("web").await.unwrap(), 0);
    let scales = deployments.subresource::<Scale>("scale");
    let mut scale = scales.edit("web", |scale| scale.spec.replicas += 2).await.unwrap();
    scale.spec.replicas += 2;
    scales.update(&scale).await.unwrap();
    assert_eq!(deployments.get("web").await.unwrap().spec.replicas, Some(4));

    let pizzas = client.api::<Pizza>();
    pizzas.create(&named("a")).await.unwrap();
    assert_eq!(pizzas.scale("a", 6).await.unwrap(), 6);
    // The type has protobuf, which a CRD's endpoint does not speak.
    let scales = pizzas.subresource::<Scale>("scale");
    let mut scale = scales.get("a").await.unwrap();
    scale.spec.replicas += 2;
    scales.update(&scale).await.unwrap();
    assert_eq!(pizzas.metadata().replicas("a").await.unwrap(), 8);
}

#[tokio::test]
async fn a_requested_token_passes_a_review() {
    let client = support::in_new_namespace().await;
    let accounts = client.api::<ServiceAccount>();
    accounts.create(&named("robot")).await.unwrap();
    let request =
        accounts.subresource::<TokenRequest>("token").create("robot", &TokenRequest::default()).await.unwrap();
    assert!(!format!("{request:?}").contains(request.status.token.as_str()));

    let mut review = TokenReview::default();
    review.spec.token = request.status.token;
    let review = client.api().create(&review).await.unwrap();
    assert_eq!(review.status.user.username, format!("system:serviceaccount:{}:robot", client.namespace()).as_str());

    let body: Unstructured = parse("{apiVersion: authentication.k8s.io/v1, kind: TokenRequest, spec: {}}");
    let untyped = accounts.subresource::<Unstructured>("token").create("robot", &body).await.unwrap();
    assert_eq!(untyped.name(), "robot");
}

#[tokio::test]
async fn a_subresource_may_answer_with_another_kind() {
    let pods = support::in_new_namespace().await.api::<Pod>();
    pods.create(&parse("{metadata: {name: web}, spec: {containers: [{name: web, image: web}]}}")).await.unwrap();
    let binding: Binding = parse("{metadata: {name: web}, target: {name: node}}");
    assert!(pods.subresource::<Status>("binding").create("web", &binding).await.unwrap().is_success());

    let add = |pod: &mut Pod| pod.spec.ephemeral_containers.push(parse("{name: debug, image: shell}"));
    let pod = pods.subresource::<Pod>("ephemeralcontainers").edit("web", add).await.unwrap();
    assert_eq!((pod.spec.node_name.as_str(), pod.spec.ephemeral_containers.len()), ("node", 1));
}
