//! [`Source`]: where a resource's objects are stored, and how to read them.

use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{Status, StatusReason};
use apimachinery::selector::FieldSelector;
use apimachinery::{GroupResource, Object, StoredObject, Str, Unstructured, Value, json};
use bytes::Bytes;

use super::stored::{Attributes, Stored};
use super::{Decode, Settings};
use crate::Rejection;
use crate::storage::{Revision, Storage, StorageError};

pub(super) struct Source {
    pub(super) storage: Arc<dyn Storage>,
    /// It ends in a slash, so that it covers no other resource whose name starts alike.
    pub(super) prefix: String,
    pub(super) resource: GroupResource,
    pub(super) is_namespaced: bool,
    pub(super) selectable: Vec<Str>,
    decode: Decode,
}

impl Source {
    pub(super) fn new(settings: Settings) -> Self {
        let Settings { storage, mut prefix, resource, is_namespaced, selectable, decode } = settings;
        if !prefix.ends_with('/') {
            prefix.push('/');
        }
        Self { storage, prefix, resource, is_namespaced, selectable, decode }
    }

    /// The key of an object, without the prefix.
    pub(super) fn key(&self, namespace: &str, name: &str) -> Result<String, Rejection> {
        if !is_segment(name) {
            return Err(Status::bad_request("a name is required, and may not be `.` or `..` or contain `/`").into());
        }
        if !self.is_namespaced {
            return Ok(name.to_owned());
        }
        if !is_segment(namespace) {
            let message = "a namespace is required, and may not be `.` or `..` or contain `/`";
            return Err(Status::bad_request(message).into());
        }
        Ok([namespace, "/", name].concat())
    }

    pub(super) fn whole_key(&self, key: &str) -> String {
        [&self.prefix, key].concat()
    }

    pub(super) fn without_prefix<'a>(&self, whole_key: &'a str) -> &'a str {
        whole_key.strip_prefix(&self.prefix).unwrap_or(whole_key)
    }

    pub(super) fn stored(&self, whole_key: &str, value: Bytes, revision: Revision) -> Stored {
        Stored::new(self.without_prefix(whole_key), self.is_namespaced, value, revision)
    }

    /// Decodes `stored`, and gives it `revision` as its resource version.
    pub(super) fn decode(&self, stored: &Stored, revision: Revision) -> Result<Box<dyn Object>, Rejection> {
        let mut object = (self.decode)(stored.value()).map_err(|cause| self.unreadable(stored, cause))?;
        let version = revision.to_string();
        if let Some(metadata) = object.metadata_mut() {
            metadata.set_resource_version(&version);
        } else {
            let edited = object.edit_metadata(|metadata| metadata.resource_version = version.into());
            edited.map_err(|error| self.unreadable(stored, error.into()))?;
        }
        Ok(object)
    }

    /// What selectors need of `stored`. It is decoded for that once, and only if somebody asks.
    pub(super) fn attributes<'a>(&self, stored: &'a Stored) -> Result<&'a Attributes, Rejection> {
        stored.attributes(|| {
            let object = self.decode(stored, stored.revision())?;
            read_attributes(&*object, &self.selectable).map_err(|error| self.unreadable(stored, error.into()))
        })
    }

    fn unreadable(&self, stored: &Stored, cause: Rejection) -> Rejection {
        let key = self.whole_key(stored.key());
        let why = &cause.status().message;
        let why = why.strip_prefix("Internal error occurred: ").unwrap_or(why);
        let status = Status::internal(format_args!("the value stored under {key} cannot be decoded: {why}"));
        Rejection::from(status).with_source(cause)
    }
}

/// Whether `text` can be one part of a key.
pub(super) fn is_segment(text: &str) -> bool {
    !matches!(text, "" | "." | "..") && !text.contains('/')
}

/// The answer to a request that the storage failed. The cause stays out of the message, since it may name a host.
pub(super) fn rejection(error: StorageError) -> Rejection {
    let status = match &error {
        StorageError::TooLarge => Status::request_too_large(&error),
        StorageError::Full => Status::failure(507, StatusReason::INTERNAL_ERROR, &error),
        StorageError::Unavailable(_) => Status::service_unavailable(&error),
        StorageError::Compacted | StorageError::FutureRevision => Status::internal(&error),
    };
    Rejection::from(status).with_source(error)
}

fn read_attributes(object: &dyn Object, selectable: &[Str]) -> apimachinery::Result<Attributes> {
    let labels = object.read_metadata()?.labels.clone();
    if selectable.is_empty() {
        return Ok(Attributes { labels, fields: Box::default() });
    }
    let printed = if object.has_nameless_fields() {
        json::from_slice(&CodecFactory::default().encoder(Format::Json).drop_unknown(true).to_vec(object)?)?
    } else {
        Unstructured::from_object(object)?
    };
    let fields = selectable.iter().map(|field| field_text(object, &printed, field));
    Ok(Attributes { labels, fields: fields.collect::<apimachinery::Result<_>>()? })
}

/// The text that [`FieldSelector::matches`] compares for `field`. `printed` is `object` as JSON shows it.
fn field_text(object: &dyn Object, printed: &Unstructured, field: &str) -> apimachinery::Result<Str> {
    let mut names = field.split('.');
    let mut value = names.next().and_then(|name| printed.content().get(name));
    for name in names {
        value = value.and_then(Value::as_map).and_then(|members| members.get(name));
    }
    match value {
        Some(Value::Str(text)) => return Ok(text.clone()),
        Some(Value::Bool(flag)) => return Ok(flag.to_string().into()),
        Some(Value::Int(number)) => return Ok(number.to_string().into()),
        Some(Value::Float(number)) => return Ok(number.to_string().into()),
        _ => {}
    }
    // JSON leaves out an `omit_empty` field of a typed kind, but a selector sees its zero.
    for zero in ["false", "0"] {
        if FieldSelector::default().equals(field, zero)?.matches(object) {
            return Ok(zero.into());
        }
    }
    Ok(Str::new())
}
