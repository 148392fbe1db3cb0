//! What the tests of admission share: pizzas in two versions, a webhook server, and a table of cases.

pub mod cases;
pub mod webhooks;

use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request};
use apimachinery::{GroupVersionResource, Object, Unstructured, json};
use apimachinery_apiserver::admission::{Attempt, ClusterAdmission, Plugin, Versions};
use apimachinery_apiserver::auth::{Access, Authorizer, User};
use apimachinery_apiserver::{BoxFuture, Rejection};
use apimachinery_client::Client;
use serde_json::{Value, json};

pub const GROUP: &str = "admitted.example.com";

/// A write of the pizza `lunch` by Alice.
#[derive(Clone, Copy)]
pub struct Write {
    pub operation: &'static str,
    pub subresource: &'static str,
    pub is_dry_run: bool,
}

pub const CREATE: Write = Write { operation: "CREATE", subresource: "", is_dry_run: true };
pub const UPDATE: Write = Write { operation: "UPDATE", ..CREATE };
pub const STATUS: Write = Write { subresource: "/status", ..UPDATE };
pub const DELETE: Write = Write { operation: "DELETE", ..CREATE };

impl Write {
    pub fn method_and_path(self, namespace: &str) -> (&'static str, String) {
        let pizzas = format!("/apis/{GROUP}/v1/namespaces/{namespace}/pizzas");
        match self.operation {
            "CREATE" => ("POST", pizzas),
            "UPDATE" => ("PUT", format!("{pizzas}/lunch{}", self.subresource)),
            _ => ("DELETE", format!("{pizzas}/lunch")),
        }
    }
}

/// The stored pizza is `cold`, and the one that is sent is `hot`.
pub fn pizza(namespace: &str, heat: &str) -> Value {
    json!({
        "apiVersion": format!("{GROUP}/v1"),
        "kind": "Pizza",
        "metadata": {"name": "lunch", "namespace": namespace, "labels": {"heat": heat}},
        "spec": {"slices": 8, "trail": ""},
    })
}

pub fn unstructured(object: Value) -> Unstructured {
    object.try_into().unwrap()
}

pub fn start(client: Client) -> ClusterAdmission {
    ClusterAdmission::start(client, Arc::new(OnlyAlice))
}

struct OnlyAlice;

impl Authorizer for OnlyAlice {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        let resource = access.request.gvr().unwrap().group_resource();
        Box::pin(async move {
            match access.user.name.as_str() {
                "alice" => Ok(()),
                "system:serviceaccount:shop:unknowable" => Err(Status::internal("the cluster is down")),
                _ => Err(Status::forbidden(&resource, "", "only Alice may")),
            }
        })
    }
}

struct Pizzas([Mapping; 2]);

impl Versions for Pizzas {
    fn served(&self) -> Vec<&Mapping> {
        self.0.iter().collect()
    }

    fn encode(&self, object: &dyn Object, version: &str) -> Result<Vec<u8>, Rejection> {
        let mut object = Unstructured::from_object(object).unwrap();
        object.set_gvk(&self.0[0].gvk().group_kind().with_version(version));
        Ok(json::to_vec(&object).unwrap())
    }

    fn decode(&self, json: &[u8], version: &str) -> Result<Box<dyn Object>, Rejection> {
        let mut object: Unstructured = json::from_slice(json).map_err(Status::bad_request)?;
        assert_eq!(object.api_version(), format!("{GROUP}/{version}"));
        object.set_gvk(self.0[0].gvk());
        Ok(Box::new(object))
    }
}

/// Runs the plugin as a server does, and gives its [`verdict`].
pub async fn admit(plugin: &ClusterAdmission, namespace: &str, write: Write) -> String {
    let mapping = |version| Mapping::new(GroupVersionResource::new(GROUP, version, "pizzas"), "Pizza", true);
    let versions = Pizzas(["v1", "v2"].map(|version| mapping(version).with_status()));
    let (method, path) = write.method_and_path(namespace);
    let request = Request::parse(method, &path).unwrap();
    let groups = vec!["system:masters".into(), "system:authenticated".into()];
    let alice = User { name: "alice".into(), groups, ..User::default() };
    let stored = unstructured(pizza(namespace, "cold"));

    let mut attempt = Attempt::new(&request, &versions.0[0], write.operation.into(), &alice, &versions);
    attempt.name = "lunch";
    attempt.is_dry_run = write.is_dry_run;
    if write.operation != "CREATE" {
        attempt.old_object = Some(&stored);
    }
    let mut object: Option<Box<dyn Object>> = None;
    if write.operation != "DELETE" {
        object = Some(Box::new(unstructured(pizza(namespace, "hot"))));
    }

    let mut warnings = Vec::new();
    let mut outcome = plugin.mutate(&attempt, object.as_mut(), &mut warnings).await;
    if outcome.is_ok() {
        outcome = plugin.validate(&attempt, object.as_deref(), &mut warnings).await;
    }
    let answer = match (outcome, object) {
        (Err(rejection), _) => serde_json::from_slice(&json::to_vec(rejection.status()).unwrap()).unwrap(),
        (Ok(()), Some(object)) => Unstructured::from_object(&*object).unwrap().into(),
        (Ok(()), None) => Value::Null,
    };
    verdict(&answer, &warnings)
}

/// One line for what a client gets: `ok` with the trail that mutating webhooks have left, or the error. Warnings follow.
pub fn verdict(answer: &Value, warnings: &[String]) -> String {
    let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
    let mut words = if answer["status"] == "Failure" {
        vec![answer["code"].to_string(), text(&answer["reason"]), text(&answer["message"])]
    } else {
        vec!["ok".to_owned(), text(&answer["spec"]["trail"])]
    };
    let cause = &answer["details"]["causes"][0];
    if cause["reason"].is_string() {
        words.push(format!("({} {}: {})", text(&cause["reason"]), text(&cause["field"]), text(&cause["message"])));
    }
    words.extend(warnings.iter().map(|warning| format!("[{warning}]")));
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// Whether `verdict` is `expected`, where one `…` stands for any text.
pub fn fits(verdict: &str, expected: &str) -> bool {
    match expected.split_once('…') {
        Some((start, end)) => verdict.starts_with(start) && verdict.ends_with(end),
        None => verdict == expected,
    }
}
