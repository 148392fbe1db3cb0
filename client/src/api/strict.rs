//! The default field validation: a write fails if the server would drop a field that the caller has given it.
//!
//! A write asks for `Strict`. If the server refuses it only for fields whose loss takes nothing from the caller, it
//! is sent again with `Warn`. A refused write has stored nothing, so that is safe.

use std::collections::BTreeSet;

use apimachinery::codec::{FieldValidation, Format};
use apimachinery::rest::{ResourcePath, Verb};
use apimachinery::{Map, Object, Unstructured, Value, json};
use bytes::Bytes;

use super::endpoint::{Endpoint, JSON, http_request, with_body};
use crate::{Error, ErrorKind, Result};

const BEFORE_FIELDS: &str = "strict decoding error: ";
const BEFORE_FIELD: &str = "unknown field \"";

/// A create, an update or a patch.
pub(super) struct Write<'a> {
    pub(super) verb: Verb,
    pub(super) path: &'a ResourcePath,
    pub(super) content_type: &'static str,
    pub(super) body: Bytes,
    pub(super) is_forced: bool,
}

impl Endpoint {
    pub(super) async fn write(&self, write: Write<'_>) -> Result<Box<dyn Object>> {
        // A server finds no unknown fields in protobuf.
        if self.options.field_validation.is_some() || write.content_type == Format::Protobuf.media_type() {
            return self.write_once(&write, self.options.field_validation).await;
        }
        let error = match self.write_once(&write, Some(FieldValidation::Strict)).await {
            Ok(object) => return Ok(object),
            Err(error) => error,
        };
        let fields = unknown_fields(&error);
        if fields.is_empty() {
            return Err(error);
        }
        let lost = self.lost_fields(&write, fields).await;
        if lost.is_empty() {
            return self.write_once(&write, Some(FieldValidation::Warn)).await;
        }
        // The server's own message for a patch quotes the whole object.
        let named: Vec<String> = lost.iter().map(|field| format!("unknown field {field:?}")).collect();
        Err(error.with_message(format!(
            "{}; check the spelling and the server's schema, or set `field_validation` to let the server drop it",
            named.join(", ")
        )))
    }

    async fn write_once(&self, write: &Write<'_>, validation: Option<FieldValidation>) -> Result<Box<dyn Object>> {
        let mut options = self.write_options(validation);
        options.force = write.is_forced.then_some(true);
        let request = write.path.request(write.verb)?.with_options(&options)?;
        let request = http_request(&request, self.accept())?;
        self.exchange(&with_body(request, write.content_type, write.body.clone())).await
    }

    /// Those of the unknown `fields` that the caller would miss.
    async fn lost_fields(&self, write: &Write<'_>, mut fields: Vec<String>) -> Vec<String> {
        if let Ok(body) = json::from_slice::<Value>(&write.body) {
            let defaults = self.default_fields(&body, &fields);
            fields.retain(|field| !defaults.contains(&without_indexes(field)));
        }
        // A server may send fields that it does not take back, as when a proxy adds them.
        if !fields.is_empty()
            && write.verb != Verb::Create
            && let Ok(stored) = self.read_document(write.path).await
        {
            let sent = paths_in(&stored);
            fields.retain(|field| !sent.contains(&without_indexes(field)));
        }
        fields
    }

    /// Those of `fields` that the Rust type declares, and that read back the same if they are dropped. A type that
    /// is newer than its CRD writes such fields although nobody has set them.
    fn default_fields(&self, body: &Value, fields: &[String]) -> BTreeSet<String> {
        let Some(shown) = self.shown_by_type(body) else { return BTreeSet::new() };
        let declared = paths_in(&shown);
        let mut paths: BTreeSet<String> = fields.iter().map(|field| without_indexes(field)).collect();
        paths.retain(|path| {
            declared.contains(path) && self.shown_by_type(&without(body, "", path)).as_ref() == Some(&shown)
        });
        paths
    }

    /// `document`, after a trip through the fields that the Rust type declares.
    fn shown_by_type(&self, document: &Value) -> Option<Value> {
        let decoder = self.object_type.decoder.clone().drop_unknown(true).default_gvk(self.gvk.clone());
        let decoded = decoder.decode(&json::to_vec(document).ok()?).ok()?;
        Unstructured::from_object(&*decoded.into_object()).ok().map(Value::from)
    }

    async fn read_document(&self, path: &ResourcePath) -> Result<Value> {
        let response = self.sender.fetch(&http_request(&path.request(Verb::Get)?, JSON)?).await?;
        Ok(json::from_slice(response.body())?)
    }
}

/// The fields for which the server has refused a strict write, such as `spec.containers[0].imagePolicy`.
fn unknown_fields(error: &Error) -> Vec<String> {
    let (ErrorKind::Status, Some(status)) = (error.kind(), error.status()) else { return Vec::new() };
    let (400 | 422, Some((_, list))) = (status.code, status.message.rsplit_once(BEFORE_FIELDS)) else {
        return Vec::new();
    };
    let fields = list.split(BEFORE_FIELD).skip(1).filter_map(|rest| rest.rsplit_once('"'));
    fields.map(|(field, _)| field.to_owned()).collect()
}

/// An item need not have the same index in a patch as in the object, so paths are compared without indexes.
fn without_indexes(field: &str) -> String {
    let mut parts = field.split('[');
    let mut path = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|character: char| character.is_ascii_digit()).strip_prefix(']') {
            Some(rest) => path.push_str(rest),
            None => path.extend(["[", part]),
        }
    }
    path
}

fn member_path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

/// The paths of all members within `document`, without indexes.
fn paths_in(document: &Value) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    let mut places = vec![(String::new(), document)];
    while let Some((path, value)) = places.pop() {
        match value {
            Value::Map(members) => {
                places.extend(members.iter().map(|(name, member)| (member_path(&path, name), member)));
            }
            Value::List(items) => places.extend(items.iter().map(|item| (path.clone(), item))),
            _ => {}
        }
        paths.insert(path);
    }
    paths
}

/// A copy of `value`, which is at `path`, that lacks the members at `unwanted`.
fn without(value: &Value, path: &str, unwanted: &str) -> Value {
    match value {
        Value::Map(members) => {
            let mut kept = Map::<Value>::new();
            for (name, member) in members {
                let inner = member_path(path, name);
                if inner != unwanted {
                    kept.insert(name, without(member, &inner, unwanted));
                }
            }
            kept.into()
        }
        Value::List(items) => Value::List(items.iter().map(|item| without(item, path, unwanted)).collect()),
        other => other.clone(),
    }
}
