//! Server-side apply, which may not delete a stored field that the Rust type lacks.
//!
//! An apply removes a field that its body leaves out in two cases: the field is within a value that is owned as a
//! whole, or the same manager has applied it before. Only such fields are copied from the stored object, since the
//! apply claims whatever it sends.

use apimachinery::meta::PartialObjectMetadata;
use apimachinery::patch::{Patch, PatchType, apply_body};
use apimachinery::{Map, Object, ObjectKey, StoredObject, Value, json};

use super::endpoint::Endpoint;
use crate::Result;

impl Endpoint {
    pub(super) async fn apply(&self, object: &dyn Object) -> Result<Box<dyn Object>> {
        let key = self.key_of(object)?;
        let apply = async {
            let mut body = apply_body(object)?;
            self.complete_kind(&mut body, object);
            let mut body = Value::from(body);
            if may_lack_stored_fields(object) {
                self.add_stored_fields(&key, object, &mut body).await?;
            }
            self.send_patch(&key, &Patch::new(PatchType::Apply, body)).await
        };
        apply.await.map_err(|error| self.blame(error, "apply", &key))
    }

    async fn add_stored_fields(&self, key: &ObjectKey, object: &dyn Object, body: &mut Value) -> Result<()> {
        let stored = match self.read_stored(key).await {
            // Nothing is stored that could be lost.
            Err(error) if error.is_not_found() => return Ok(()),
            outcome => outcome?,
        };
        let entries = stored.document["metadata"]["managedFields"].as_list().unwrap_or_default();
        let owners = Owners {
            all: entries.iter().map(|entry| &entry["fieldsV1"]).collect(),
            ours: entries.iter().filter(|entry| self.has_applied(entry)).map(|entry| &entry["fieldsV1"]).collect(),
            is_whole: false,
        };
        let shown = json::from_slice(&self.to_json(object)?)?;
        add_unshown(body, &stored.edited_to(object)?, &shown, &owners);
        Ok(())
    }

    /// Whether this entry of `managedFields` is the one that the apply replaces.
    fn has_applied(&self, entry: &Value) -> bool {
        entry["manager"].as_str() == Some(self.field_manager().as_str())
            && entry["operation"].as_str() == Some("Apply")
            && entry["subresource"].as_str() == self.subresource.as_deref()
    }
}

/// An object that was built in code says all that its manager wants. One that was read may only show less.
fn may_lack_stored_fields(object: &dyn Object) -> bool {
    let was_read =
        !object.read_resource_version().is_empty() || object.read_metadata().is_ok_and(|it| !it.uid.is_empty());
    let is_partial = object.is::<PartialObjectMetadata>() || !object.keeps_unknown_fields();
    object.has_nameless_fields() || (was_read && is_partial)
}

/// The parts of `managedFields` that are about one place.
struct Owners<'a> {
    all: Vec<&'a Value>,
    ours: Vec<&'a Value>,
    /// Whether the place is within a value that an apply may replace as a whole.
    is_whole: bool,
}

impl<'a> Owners<'a> {
    fn member(&self, name: &str) -> Self {
        let field = format!("f:{name}");
        let step = |sets: &[&'a Value]| -> Vec<&'a Value> {
            sets.iter().filter_map(|set| set.as_map()?.get(&field)).collect()
        };
        let all = step(&self.all);
        // An atomic map is owned without any of its members.
        let is_whole = self.is_whole || all.iter().any(|set| set.as_map().is_some_and(Map::is_empty));
        Self { all, ours: step(&self.ours), is_whole }
    }
}

/// Copies to `body` those fields of `document` that the object has not `shown`, and that the apply could remove.
fn add_unshown(body: &mut Value, document: &Value, shown: &Value, owners: &Owners<'_>) {
    match (body, document) {
        (Value::Map(body), Value::Map(document)) => {
            for (name, value) in document {
                let inner = owners.member(name);
                let shown = shown.as_map().and_then(|shown| shown.get(name));
                match (body.get_mut(name), shown) {
                    (Some(sent), Some(shown)) => add_unshown(sent, value, shown, &inner),
                    (None, None) if owners.is_whole || !inner.ours.is_empty() => {
                        body.insert(name, value.clone());
                    }
                    // The body leaves out a struct that looks empty, but we may own other fields in it.
                    (None, Some(shown)) if shown.as_map().is_some() && !inner.ours.is_empty() => {
                        let mut sent = Value::from(Map::<Value>::new());
                        add_unshown(&mut sent, value, shown, &inner);
                        if sent.as_map().is_some_and(|members| !members.is_empty()) {
                            body.insert(name, sent);
                        }
                    }
                    _ => {}
                }
            }
        }
        (Value::List(body), Value::List(document)) => {
            // The items are sent with all their fields, whether or not the server merges them by a key.
            let owners = Owners { all: Vec::new(), ours: Vec::new(), is_whole: true };
            for (index, (sent, item)) in body.iter_mut().zip(document.iter()).enumerate() {
                add_unshown(sent, item, &shown[index], &owners);
            }
        }
        _ => {}
    }
}
