//! The fake server's objects, and their history.

use std::collections::BTreeMap;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request, Verb};
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::{GroupResource, ObjectKey};
use serde_json::{Value, json};

use super::Answer;

#[derive(Default)]
pub struct Storage {
    objects: BTreeMap<(GroupResource, ObjectKey), Value>,
    /// The change at an index has the version `index + 2`. An empty server is at 1.
    history: Vec<Change>,
    /// The changes up to this version cannot be watched.
    compacted: u64,
}

pub struct Change {
    pub resource: GroupResource,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

/// The objects that a request is about.
#[derive(Clone)]
pub struct Selection {
    pub mapping: Mapping,
    pub namespace: String,
    pub name: String,
    labels: Selector,
    fields: FieldSelector,
}

impl Selection {
    pub fn all(mapping: &Mapping) -> Self {
        Self {
            mapping: mapping.clone(),
            namespace: String::new(),
            name: String::new(),
            labels: Selector::default(),
            fields: FieldSelector::default(),
        }
    }

    pub fn of(mapping: &Mapping, request: &Request) -> Self {
        let namespace = request.namespace().filter(|_| mapping.is_namespaced());
        let name = request.name().filter(|_| !matches!(request.verb(), Some(Verb::List | Verb::Watch)));
        Self {
            mapping: mapping.clone(),
            namespace: namespace.unwrap_or_default().into(),
            name: name.unwrap_or_default().into(),
            labels: request.query().get("labelSelector").unwrap_or_default().parse().unwrap(),
            fields: request.query().get("fieldSelector").unwrap_or_default().parse().unwrap(),
        }
    }

    pub fn resource(&self) -> GroupResource {
        self.mapping.gvr().group_resource()
    }

    pub fn matches(&self, object: &Value) -> bool {
        let field = |path: &str| path.split('.').fold(object, |value, name| &value[name]).as_str();
        (self.namespace.is_empty() || object["metadata"]["namespace"] == self.namespace)
            && self.labels.matches_with(|name| object["metadata"]["labels"][name].as_str())
            && self.fields.matches_with(field)
    }

    /// The object, in the version that was asked for.
    pub fn show(&self, object: &Value) -> Value {
        let mut object = object.clone();
        object["apiVersion"] = self.mapping.gvk().api_version().into();
        object["kind"] = self.mapping.gvk().kind().into();
        object
    }
}

impl Storage {
    pub fn version(&self) -> u64 {
        self.history.len() as u64 + 1
    }

    pub fn compact(&mut self) {
        self.compacted = self.version();
    }

    pub fn is_compacted_after(&self, version: u64) -> bool {
        version < self.compacted
    }

    pub fn change_after(&self, version: u64) -> Option<&Change> {
        self.history.get(version as usize - 1)
    }

    pub fn created(&self, resource: &GroupResource) -> usize {
        self.history.iter().filter(|change| change.resource == *resource && change.before.is_none()).count()
    }

    pub fn get(&self, target: &Selection) -> Answer {
        match self.objects.get(&(target.resource(), ObjectKey::new(&target.namespace, &target.name))) {
            Some(object) => Ok(target.show(object)),
            None => Err(Status::not_found(&target.resource(), &target.name).into()),
        }
    }

    pub fn list(&self, selection: &Selection) -> Vec<Value> {
        let resource = selection.resource();
        let selected = self.objects.iter().filter(|((of, _), object)| *of == resource && selection.matches(object));
        selected.map(|(_, object)| selection.show(object)).collect()
    }

    pub fn list_document(&self, selection: &Selection) -> Value {
        json!({
            "apiVersion": selection.mapping.gvk().api_version(),
            "kind": format!("{}List", selection.mapping.gvk().kind()),
            "metadata": {"resourceVersion": self.version().to_string()},
            "items": self.list(selection),
        })
    }

    /// Gives the object the next version, and returns it.
    pub fn put(&mut self, resource: GroupResource, mut object: Value) -> Value {
        object["metadata"]["resourceVersion"] = (self.version() + 1).to_string().into();
        let before = self.objects.insert((resource.clone(), key_of(&object)), object.clone());
        self.history.push(Change { resource, before, after: Some(object.clone()) });
        object
    }

    pub fn remove(&mut self, resource: GroupResource, object: &Value) {
        let before = self.objects.remove(&(resource.clone(), key_of(object)));
        self.history.push(Change { resource, before, after: None });
    }
}

fn key_of(object: &Value) -> ObjectKey {
    let part = |name: &str| object["metadata"][name].as_str().unwrap_or_default();
    ObjectKey::new(part("namespace"), part("name"))
}
