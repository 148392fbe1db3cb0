//! The fake server's rules for writes.

use apimachinery::json;
use apimachinery::meta::{Status, StatusReason};
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::rest::{Request, Verb};
use serde_json::{Value, json};

use super::Answer;
use super::storage::{Selection, Storage};

const TIMESTAMP: &str = "2026-01-01T00:00:00Z";

/// What only the server sets in the metadata.
const SERVER_FIELDS: [&str; 8] = [
    "name",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
];

struct Writer<'a> {
    storage: &'a mut Storage,
    target: Selection,
    is_status: bool,
    is_dry_run: bool,
}

pub fn write(storage: &mut Storage, request: &Request, target: &Selection, content_type: &str, body: &[u8]) -> Answer {
    if !matches!(request.subresource(), None | Some("status")) {
        return Err(Status::not_served().into());
    }
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    let is_dry_run = request.query().get("dryRun").is_some() || body["dryRun"].is_array();
    let mut writer = Writer { storage, target: target.clone(), is_status: request.subresource().is_some(), is_dry_run };
    match request.verb() {
        Some(Verb::Create) => writer.create(body),
        Some(Verb::Update) => writer.update(body),
        Some(Verb::Patch) => writer.patch(content_type, body),
        Some(Verb::Delete) => writer.delete(&body["preconditions"]),
        Some(Verb::DeleteCollection) => writer.delete_collection(),
        _ => Err(Status::bad_request("the fake server lacks this verb").into()),
    }
}

impl Writer<'_> {
    fn create(&mut self, mut object: Value) -> Answer {
        let number = self.storage.version();
        let metadata = &mut object["metadata"];
        self.target.name = match (metadata["name"].as_str(), metadata["generateName"].as_str()) {
            (Some(name), _) => name.into(),
            (None, Some(prefix)) => format!("{prefix}{number:05}"),
            (None, None) => return Err(invalid("a name is required")),
        };
        if self.storage.get(&self.target).is_ok() {
            return Err(Status::already_exists(&self.target.resource(), &self.target.name).into());
        }
        metadata["name"] = self.target.name.clone().into();
        if self.target.mapping.is_namespaced() {
            metadata["namespace"] = self.target.namespace.clone().into();
        }
        metadata["uid"] = format!("uid-{number}").into();
        metadata["generation"] = 1.into();
        metadata["creationTimestamp"] = TIMESTAMP.into();
        if self.has_status() {
            copy_member(&Value::Null, &mut object, "status");
        }
        Ok(self.put(object))
    }

    fn update(&mut self, sent: Value) -> Answer {
        let old = self.storage.get(&self.target)?;
        self.check_preconditions(&sent["metadata"], &old)?;
        let mut new = self.target.show(&sent);
        if self.is_status {
            new = old.clone();
            copy_member(&sent, &mut new, "status");
        } else if self.has_status() {
            copy_member(&old, &mut new, "status");
        }
        for name in SERVER_FIELDS {
            copy_member(&old["metadata"], &mut new["metadata"], name);
        }
        if new == old {
            return Ok(old);
        }
        if desired_state(&new) != desired_state(&old) {
            next_generation(&mut new);
        }
        if is_being_deleted(&new) && !has_finalizers(&new) {
            // As in kube-apiserver, the answer keeps the old resource version.
            self.remove(&old);
            return Ok(new);
        }
        Ok(self.put(new))
    }

    fn patch(&mut self, content_type: &str, body: Value) -> Answer {
        let old = match self.storage.get(&self.target) {
            Err(_) if content_type.contains("apply") && !self.is_status => return self.create(body),
            old => old?,
        };
        let patch_type = if content_type == PatchType::Json.media_type() { PatchType::Json } else { PatchType::Merge };
        let patch = Patch::new(patch_type, json::from_str(&body.to_string()).unwrap());
        let patched = Patcher::new().apply(&patch, json::from_str(&old.to_string()).unwrap()).map_err(invalid)?;
        self.update(serde_json::from_slice(&json::to_vec(&patched).unwrap()).unwrap())
    }

    fn delete(&mut self, preconditions: &Value) -> Answer {
        let mut object = self.storage.get(&self.target)?;
        self.check_preconditions(preconditions, &object)?;
        if !has_finalizers(&object) {
            self.remove(&object);
            let details = json!({"name": self.target.name, "uid": object["metadata"]["uid"]});
            return Ok(json!({"apiVersion": "v1", "kind": "Status", "status": "Success", "details": details}));
        }
        if is_being_deleted(&object) {
            return Ok(object);
        }
        object["metadata"]["deletionTimestamp"] = TIMESTAMP.into();
        object["metadata"]["deletionGracePeriodSeconds"] = 0.into();
        next_generation(&mut object);
        Ok(self.put(object))
    }

    fn delete_collection(&mut self) -> Answer {
        let list = self.storage.list_document(&self.target);
        for object in self.storage.list(&self.target) {
            self.target.name = object["metadata"]["name"].as_str().unwrap().into();
            self.delete(&Value::Null)?;
        }
        Ok(list)
    }

    fn check_preconditions(&self, wanted: &Value, stored: &Value) -> Result<(), Box<Status>> {
        for name in ["uid", "resourceVersion"] {
            if wanted[name].is_string() && wanted[name] != stored["metadata"][name] {
                let why = "the object has been modified";
                return Err(Status::conflict(&self.target.resource(), &self.target.name, why).into());
            }
        }
        Ok(())
    }

    fn has_status(&self) -> bool {
        self.target.mapping.subresource("status").is_some()
    }

    fn put(&mut self, object: Value) -> Value {
        let object = self.target.show(&object);
        if self.is_dry_run { object } else { self.storage.put(self.target.resource(), object) }
    }

    fn remove(&mut self, object: &Value) {
        if !self.is_dry_run {
            self.storage.remove(self.target.resource(), object);
        }
    }
}

fn copy_member(from: &Value, to: &mut Value, name: &str) {
    match from.get(name) {
        Some(value) => to[name] = value.clone(),
        None => {
            if let Some(members) = to.as_object_mut() {
                members.remove(name);
            }
        }
    }
}

fn desired_state(object: &Value) -> Value {
    let mut desired = object.clone();
    copy_member(&Value::Null, &mut desired, "metadata");
    copy_member(&Value::Null, &mut desired, "status");
    desired
}

fn next_generation(object: &mut Value) {
    object["metadata"]["generation"] = (object["metadata"]["generation"].as_i64().unwrap() + 1).into();
}

fn is_being_deleted(object: &Value) -> bool {
    object["metadata"]["deletionTimestamp"].is_string()
}

fn has_finalizers(object: &Value) -> bool {
    object["metadata"]["finalizers"].as_array().is_some_and(|finalizers| !finalizers.is_empty())
}

fn invalid(why: impl std::fmt::Display) -> Box<Status> {
    Status::failure(422, StatusReason::INVALID, why).into()
}
