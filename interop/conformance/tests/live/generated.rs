//! The server takes the CRDs that we make, and treats random objects under them as we do.

#[path = "../../../../tests/it/generate/kinds.rs"]
mod kinds;
#[expect(dead_code, reason = "only its CRD is used")]
#[path = "../../../../examples/pizza/api.rs"]
mod pizza;

use std::collections::BTreeSet;
use std::fmt::Debug;

use apimachinery::schema::Definition;
use apimachinery::testing::any;
use apimachinery::testing::proptest::strategy::{Strategy, ValueTree};
use apimachinery::testing::proptest::test_runner::TestRunner;
use apimachinery::{Metadata, Reflect, Unstructured, Value, json};
use apimachinery_api::{
    admissionregistration, apps, autoscaling, batch, core, networking, policy, rbac, resource, storage,
};
use apimachinery_conformance::Server;
use kinds::*;

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const CASES: usize = 300;

trait Spec: Reflect + Clone + Debug + PartialEq {}
impl<T: Reflect + Clone + Debug + PartialEq> Spec for T {}

/// The CRD of a holder of `T`, in `group`.
fn crd<T: Spec>(group: &str) -> Unstructured {
    let mut crd = builder::<Holder<T>>().build().unwrap();
    crd.set_name(&format!("holders.{group}"));
    crd.set(["spec", "group"], group).unwrap();
    crd
}

#[test]
fn the_server_accepts_every_crd() {
    fn holding<T: Spec>() -> Unstructured {
        crd::<T>("accepted.generated.example.com")
    }
    let server = Server::connect();
    for crd in [
        oven_crd(),
        pizza::crd(apimachinery::schema::WebhookAddress::service("restaurant", "pizza-webhook", 443, "/convert"))
            .unwrap(),
        holding::<Ruled>(),
        holding::<Host>(),
        holding::<Vec<Option<Keyed>>>(),
        holding::<admissionregistration::v1::ValidatingAdmissionPolicy>(),
        holding::<apps::v1::Deployment>(),
        holding::<apps::v1::StatefulSet>(),
        holding::<autoscaling::v2::HorizontalPodAutoscaler>(),
        holding::<batch::v1::CronJob>(),
        holding::<core::v1::Node>(),
        holding::<core::v1::PersistentVolume>(),
        holding::<core::v1::PodList>(),
        holding::<core::v1::Secret>(),
        holding::<core::v1::Service>(),
        holding::<core::v1::ServiceAccount>(),
        holding::<networking::v1::Ingress>(),
        holding::<networking::v1::NetworkPolicy>(),
        holding::<policy::v1::PodDisruptionBudget>(),
        holding::<rbac::v1::ClusterRole>(),
        holding::<resource::v1::ResourceClaim>(),
        holding::<storage::v1::CSINode>(),
    ] {
        server.send_json("POST", &format!("{DEFINITIONS}?dryRun=All&fieldValidation=Strict"), &crd.into()).success();
    }
}

/// Creates random objects on the server and through a [`Definition`], and counts the valid ones.
fn compare<T: Spec>(name: &str) -> usize {
    let (server, group) = (Server::connect(), format!("{name}.generated.example.com"));
    let crd = crd::<T>(&group);
    let definition = Definition::new(&crd).unwrap();
    server.install(&crd.into());
    let path = format!("/apis/{group}/v1/holders");
    server.delete(&path);

    let (specs, mut runner) = (any::<T>(), TestRunner::deterministic());
    let (mut valid, mut unchanged) = (0, 0);
    for case in 0..CASES {
        let spec = Value::from_typed(&specs.new_tree(&mut runner).unwrap().current()).unwrap();
        let spec = json::to_string(&spec).unwrap();
        let text = format!(
            r#"{{"apiVersion":"{group}/v1","kind":"Holder","metadata":{{"name":"case-{case}"}},"spec":{spec}}}"#
        );
        let reply = server.send("POST", &path, "application/json", text.as_bytes());
        let mut ours: Unstructured = json::from_str(&text).unwrap();
        let typed = |spec: &Value| spec.to_typed::<T>().unwrap();
        let sent = as_received(&ours.content()["spec"]);
        match definition.create(&mut ours) {
            Ok(pruned) => {
                assert_eq!(pruned, [], "{text}");
                assert_eq!(reply.code, 201, "{text}\n{}", reply.body);
                let stored = Value::from(server.get(&format!("{path}/case-{case}")).success()["spec"].take());
                assert_eq!(typed(&stored), typed(&as_received(&ours.content()["spec"])), "{text}");
                // Only a default may change what was sent.
                let is_unchanged = typed(&stored) == typed(&sent);
                assert!(is_unchanged || adds_to(&stored, &sent), "{text}\n{stored:?}");
                (valid, unchanged) = (valid + 1, unchanged + usize::from(is_unchanged));
            }
            Err(rejection) => {
                assert_eq!(i32::from(reply.code), rejection.status().code, "{text}\n{rejection}\n{}", reply.body);
                let fields = |status: &Value| -> BTreeSet<String> {
                    let causes = status["details"]["causes"].as_list().into_iter().flatten();
                    causes.map(|cause| cause["field"].as_str().unwrap_or_default().to_owned()).collect()
                };
                let status = Value::from_typed(rejection.status()).unwrap();
                assert_eq!(fields(&status), fields(&reply.body.into()), "{text}");
            }
        }
    }
    server.delete(&format!("{DEFINITIONS}/holders.{group}"));
    println!("{name}: {valid} of {CASES} were valid, and {unchanged} of those got no default");
    valid
}

/// Replies are read by serde_json, which may miss the last digit of a float.
fn as_received(value: &Value) -> Value {
    serde_json::from_str::<serde_json::Value>(&json::to_string(value).unwrap()).unwrap().into()
}

/// Whether `stored` has everything that `sent` has, `null`s aside.
fn adds_to(stored: &Value, sent: &Value) -> bool {
    match (stored, sent) {
        (_, Value::Null) => true,
        (Value::Map(_), Value::Map(sent)) => sent.iter().all(|(key, sent)| adds_to(&stored[key.as_str()], sent)),
        (Value::List(stored), Value::List(sent)) => {
            stored.len() == sent.len() && stored.iter().zip(sent).all(|(stored, sent)| adds_to(stored, sent))
        }
        _ => stored == sent,
    }
}

macro_rules! comparisons {
    ($($test:ident: $spec:ty,)*) => {$(
        #[test]
        fn $test() {
            let valid = compare::<$spec>(&stringify!($test).replace('_', "-"));
            assert!(valid >= 10, "too few objects were valid to show anything");
        }
    )*};
}

comparisons! {
    random_leaves_agree: Leaves,
    random_bounded_values_agree: Bounded,
    random_enums_agree: Choices,
    random_lists_agree: Lists,
    random_ruled_values_agree: Ruled,
    random_untyped_content_agrees: Loose,
    random_pod_templates_agree: core::v1::PodTemplateSpec,
    random_services_agree: core::v1::ServiceSpec,
}
