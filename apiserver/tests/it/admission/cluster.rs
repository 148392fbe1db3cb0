//! A scripted cluster: it holds the objects that a test gives it, and serves gets and watches of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use apimachinery::meta::Status;
use apimachinery::rest::{Request, Verb};
use apimachinery_client::{Body, Bytes, Client, ResponseFuture, Transport};
use serde_json::{Value, json};
use tokio::sync::mpsc;

/// A code for [`Cluster::fail`] that gives no answer at all.
pub const SILENCE: u16 = 0;

const KINDS: [(&str, &str); 8] = [
    ("namespaces", "Namespace"),
    ("configmaps", "ConfigMap"),
    ("mutatingwebhookconfigurations", "MutatingWebhookConfiguration"),
    ("validatingwebhookconfigurations", "ValidatingWebhookConfiguration"),
    ("mutatingadmissionpolicies", "MutatingAdmissionPolicy"),
    ("mutatingadmissionpolicybindings", "MutatingAdmissionPolicyBinding"),
    ("validatingadmissionpolicies", "ValidatingAdmissionPolicy"),
    ("validatingadmissionpolicybindings", "ValidatingAdmissionPolicyBinding"),
];

#[derive(Clone, Default)]
pub struct Cluster(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    objects: Vec<Value>,
    /// The codes for paths that contain a text.
    failures: HashMap<String, u16>,
    watchers: Vec<(&'static str, mpsc::UnboundedSender<Value>)>,
}

impl Cluster {
    pub fn client(&self) -> Client {
        Client::from_transport(self.clone())
    }

    pub fn add(&self, objects: impl IntoIterator<Item = Value>) {
        for object in objects {
            let object = self.add_unannounced(object);
            for (_, watcher) in self.0.lock().unwrap().watchers.iter().filter(|(kind, _)| object["kind"] == *kind) {
                let _ = watcher.send(json!({"type": "ADDED", "object": object}));
            }
        }
    }

    /// Adds an object whose event is still on its way.
    pub fn add_unannounced(&self, mut object: Value) -> Value {
        let mut state = self.0.lock().unwrap();
        object["metadata"]["resourceVersion"] = (state.objects.len() + 2).to_string().into();
        state.objects.push(object.clone());
        object
    }

    pub fn fail(&self, path_part: &str, code: u16) {
        self.0.lock().unwrap().failures.insert(path_part.into(), code);
    }

    pub fn repair(&self, path_part: &str) {
        self.0.lock().unwrap().failures.remove(path_part);
    }

    pub fn open_watches(&self) -> usize {
        self.0.lock().unwrap().watchers.iter().filter(|(_, watcher)| !watcher.is_closed()).count()
    }

    fn answer(&self, call: &http::Request<Bytes>) -> (u16, Body) {
        let mut state = self.0.lock().unwrap();
        let failure = |status: Status| (status.code as u16, apimachinery::json::to_vec(&status).unwrap().into());
        let success = |body: Value| (200, body.to_string().into());
        let path = call.uri().path();
        match state.failures.iter().find(|(part, _)| path.contains(*part)).map(|(_, code)| *code) {
            Some(404) => return failure(Status::not_served()),
            Some(code) => return failure(Status::failure(code.into(), "Forbidden".into(), "not for you")),
            None => {}
        }
        let request = Request::parse(call.method().as_str(), &call.uri().to_string()).unwrap();
        let Some(gvr) = request.gvr() else { return success(discovery(path)) };
        let api_version = gvr.group_version().to_string();
        if gvr.resource() == "subjectaccessreviews" {
            let is_alice = call.body().windows(5).any(|word| word == b"alice");
            let status = json!({"allowed": is_alice});
            return success(json!({"apiVersion": api_version, "kind": "SubjectAccessReview", "status": status}));
        }

        let (_, kind) = KINDS.into_iter().find(|(resource, _)| *resource == gvr.resource()).unwrap();
        let mut objects = state.objects.iter().filter(|object| object["kind"] == kind);
        if request.verb() == Some(Verb::Get) {
            let name = request.name().unwrap();
            return match objects.find(|object| object["metadata"]["name"] == name) {
                Some(object) => success(object.clone()),
                None => failure(Status::not_found(&gvr.group_resource(), name)),
            };
        }
        let version = (state.objects.len() + 1).to_string();
        if request.verb() == Some(Verb::List) {
            let items: Vec<_> = objects.collect();
            let metadata = json!({"resourceVersion": version});
            return success(
                json!({"apiVersion": api_version, "kind": format!("{kind}List"), "metadata": metadata, "items": items}),
            );
        }
        let (sender, mut events) = mpsc::unbounded_channel();
        if call.uri().query().unwrap().contains("sendInitialEvents=true") {
            for object in objects {
                sender.send(json!({"type": "ADDED", "object": object})).unwrap();
            }
            let metadata = json!({"resourceVersion": version, "annotations": {"k8s.io/initial-events-end": "true"}});
            let bookmark = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
            sender.send(json!({"type": "BOOKMARK", "object": bookmark})).unwrap();
        }
        state.watchers.push((kind, sender));
        let lines = futures_util::stream::poll_fn(move |context| {
            events.poll_recv(context).map(|event| event.map(|event| Ok(format!("{event}\n").into())))
        });
        (200, Body::from_stream(lines))
    }
}

fn discovery(path: &str) -> Value {
    match path {
        "/api" => json!({"kind": "APIVersions", "versions": ["v1"]}),
        "/apis" => json!({"apiVersion": "v1", "kind": "APIGroupList", "groups": []}),
        _ => {
            let maps = json!({"name": "configmaps", "kind": "ConfigMap", "namespaced": true, "verbs": ["get", "list"]});
            json!({"kind": "APIResourceList", "groupVersion": "v1", "resources": [maps]})
        }
    }
}

impl Transport for Cluster {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            let (code, body) = self.answer(&request);
            if code == SILENCE {
                std::future::pending::<()>().await;
            }
            Ok(http::Response::builder().status(code).header("content-type", "application/json").body(body).unwrap())
        })
    }
}
