//! [`Endpoint`]: a resource's URLs and formats, with its Rust type erased.
//!
//! Every verb is written once over this, so a program with many kinds compiles the client once.

use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Decoder, FieldValidation, Format, StreamError, Typing};
use apimachinery::meta::{PartialObjectMetadata, Status};
use apimachinery::patch::Patch;
use apimachinery::rest::{Request, ResourcePath, Verb};
use apimachinery::{GroupVersionKind, GroupVersionResource, Kind, Object, ObjectKey, Reflect, StoredObject, Str};
use bytes::Bytes;
use http::HeaderValue;
use http::header::{ACCEPT, CONTENT_TYPE};

use crate::send::{Sender, format_of};
use crate::{Error, ErrorKind, Result};

pub(super) const JSON: &str = "application/json";
const PROTOBUF_OR_JSON: &str = "application/vnd.kubernetes.protobuf,application/json";
const METADATA: &str = "application/vnd.kubernetes.protobuf;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,\
    application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
const METADATA_LIST: &str = "application/vnd.kubernetes.protobuf;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,\
    application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

#[derive(Clone)]
pub(super) struct Endpoint {
    pub(super) sender: Arc<Sender>,
    pub(super) gvk: GroupVersionKind,
    pub(super) gvr: GroupVersionResource,
    pub(super) is_namespaced: bool,
    pub(super) namespace: Namespace,
    pub(super) subresource: Option<Str>,
    pub(super) object_type: ObjectType,
    pub(super) options: WriteOptions,
}

#[derive(Clone, Debug)]
pub(super) enum Namespace {
    /// That of the object if there is one, and else the client's.
    Default,
    Named(Str),
    All,
}

/// What the verbs need to know of a Rust type.
#[derive(Clone)]
pub(super) struct ObjectType {
    pub(super) decoder: Decoder,
    pub(super) form: Form,
    pub(super) apply_patch: fn(&Patch, &mut dyn Object) -> apimachinery::Result<()>,
}

/// How objects travel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Protobuf,
    Json,
    Metadata,
}

#[derive(Clone, Default)]
pub(super) struct WriteOptions {
    pub(super) is_dry_run: bool,
    pub(super) is_forced: bool,
    pub(super) field_manager: Option<Str>,
    pub(super) field_validation: Option<FieldValidation>,
}

impl ObjectType {
    pub(super) fn of<T: Object + Reflect>() -> Self {
        let sample: &dyn Object = &T::zero();
        let form = if sample.is::<PartialObjectMetadata>() {
            Form::Metadata
        } else if sample.is_built_in() {
            Form::Protobuf
        } else {
            // A user's type may have tags, but no server knows them.
            Form::Json
        };
        Self {
            decoder: plain_decoder().printable(true).as_type::<T>(),
            form,
            apply_patch: |patch, object| patch.apply(typed_mut::<T>(object)),
        }
    }
}

/// A newer server's fields are no news, so no findings are collected.
pub(super) fn plain_decoder() -> Decoder {
    CodecFactory::default().decoder().field_validation(FieldValidation::Ignore)
}

/// An object that came from the endpoint of an `Api<T>`.
pub(super) fn typed<T: Object>(object: Box<dyn Object>) -> T {
    object.downcast().expect("an endpoint decodes the type that it was made for")
}

/// [`typed`], to edit.
pub(super) fn typed_mut<T: Object>(object: &mut dyn Object) -> &mut T {
    object.downcast_mut().expect("an endpoint decodes the type that it was made for")
}

impl Endpoint {
    pub(super) fn with_type(&self, object_type: ObjectType) -> Self {
        Self { object_type, ..self.clone() }
    }

    /// The namespace of a request that has no object. It is empty for all namespaces, and for none.
    pub(super) fn namespace(&self) -> &str {
        match &self.namespace {
            _ if !self.is_namespaced => "",
            Namespace::Default => &self.sender.namespace,
            Namespace::Named(namespace) => namespace,
            Namespace::All => "",
        }
    }

    pub(super) fn key(&self, name: &str) -> ObjectKey {
        ObjectKey::new(self.namespace(), name)
    }

    /// Where `object` belongs. As in kubectl, its own namespace wins over the default one, and must agree with
    /// one that was named.
    pub(super) fn key_of(&self, object: &dyn Object) -> Result<ObjectKey> {
        let own = object.key();
        match &self.namespace {
            _ if !self.is_namespaced || own.namespace().is_empty() => Ok(self.key(own.name())),
            Namespace::Named(named) if named != own.namespace() => {
                let message = format!("the object is in the namespace {:?}", own.namespace());
                Err(self.blame(Error::new(ErrorKind::Request, message), "write", &self.key(own.name())))
            }
            _ => Ok(own),
        }
    }

    pub(super) fn collection_path(&self) -> ResourcePath {
        let path = ResourcePath::new(&self.gvr, self.is_namespaced);
        match self.namespace {
            Namespace::All => path,
            _ => path.namespace(self.namespace()),
        }
    }

    /// The path of the object `key`, without the subresource.
    pub(super) fn object_path(&self, key: &ObjectKey) -> ResourcePath {
        ResourcePath::new(&self.gvr, self.is_namespaced).namespace(key.namespace()).name(key.name())
    }

    pub(super) fn path(&self, key: &ObjectKey) -> ResourcePath {
        match &self.subresource {
            Some(subresource) => self.object_path(key).subresource(subresource),
            None => self.object_path(key),
        }
    }

    /// The `Accept` header for one object, or for a watch.
    pub(super) fn accept(&self) -> &'static str {
        match self.object_type.form {
            Form::Protobuf => PROTOBUF_OR_JSON,
            Form::Json => JSON,
            Form::Metadata => METADATA,
        }
    }

    pub(super) fn accept_list(&self) -> &'static str {
        if self.object_type.form == Form::Metadata { METADATA_LIST } else { self.accept() }
    }

    /// Says in `error` what was asked, such as `get pods "web" in "shop"`. The key's name may be empty.
    pub(super) fn blame(&self, error: Error, verb: &str, key: &ObjectKey) -> Error {
        let mut action = format!("{verb} {}", self.gvr.group_resource());
        if let Some(subresource) = &self.subresource {
            action += &format!("/{}", subresource.escape_debug());
        }
        if !key.name().is_empty() {
            action += &format!(" {:?}", key.name());
        }
        if !key.namespace().is_empty() {
            action += &format!(" in {:?}", key.namespace());
        }
        error.during(action)
    }

    pub(super) async fn get(&self, key: &ObjectKey) -> Result<Box<dyn Object>> {
        let get = async { self.exchange(&http_request(&self.path(key).request(Verb::Get)?, self.accept())?).await };
        get.await.map_err(|error| self.blame(error, "get", key))
    }

    /// Sends `request`, and decodes the object that comes back.
    pub(super) async fn exchange(&self, request: &http::Request<Bytes>) -> Result<Box<dyn Object>> {
        self.decode(&self.sender.fetch(request).await?)
    }

    pub(super) fn decode(&self, response: &http::Response<Bytes>) -> Result<Box<dyn Object>> {
        let format = format_of(response.headers())?;
        let body = response.body();
        let decoded = match self.object_type.decoder.clone().format(format).decode(body) {
            Ok(decoded) => decoded,
            Err(error) => return Err(undecodable(error, format, body)),
        };
        let kind = decoded.gvk().kind();
        let is_expected = match &self.subresource {
            Some(_) => kind != Status::GVK.kind() || decoded.object().is::<Status>(),
            None => kind == self.gvk.kind() || kind == PartialObjectMetadata::GVK.kind(),
        };
        if !is_expected {
            return Err(Error::new(ErrorKind::Response, format!("the answer is of the kind {kind:?}")));
        }
        // A typed decoder takes a document that names no kind, and so would take any JSON for an empty object.
        if format == Format::Json && decoded.object().key().name().is_empty() {
            plain_decoder().format(format).typing(Typing::Unstructured).decode(body).map_err(not_kubernetes)?;
        }
        Ok(decoded.into_object())
    }
}

/// Tells an object that does not fit its type from an answer that is no such object at all.
fn undecodable(error: apimachinery::Error, format: Format, body: &[u8]) -> Error {
    let partial = plain_decoder().format(format).decode_as::<PartialObjectMetadata>(body);
    match partial.map(|partial| partial.object().key()) {
        Ok(key) if !key.name().is_empty() && error.kind() != apimachinery::ErrorKind::WrongKind => {
            Error::new(ErrorKind::Decode, "the object does not fit its type").with_source(error).with_object(key)
        }
        _ => not_kubernetes(error),
    }
}

pub(super) fn not_kubernetes(error: apimachinery::Error) -> Error {
    Error::new(ErrorKind::Response, "the answer is not the Kubernetes object that was asked for").with_source(error)
}

/// The error for one item or event that does not decode, or for a whole stream.
pub(super) fn stream_error(error: StreamError) -> Error {
    if let Some(status) = error.status() {
        return Error::refused(status.clone());
    }
    if error.is_fatal() {
        return Error::new(ErrorKind::Response, "the answer is malformed or cut short").with_source(error);
    }
    let key = error.name().map(|name| ObjectKey::new(error.namespace().unwrap_or_default(), name));
    let error = Error::new(ErrorKind::Decode, "an object does not fit its type").with_source(error);
    match key {
        Some(key) => error.with_object(key),
        None => error,
    }
}

/// The `Status` in a successful response, if that is what it holds.
pub(super) fn status_in(response: &http::Response<Bytes>) -> Result<Option<Status>> {
    let decoded = plain_decoder().format(format_of(response.headers())?).decode_as::<Status>(response.body());
    match decoded.map(|decoded| decoded.into_object()) {
        Ok(status) if status.is_success() => Ok(Some(status)),
        Ok(status) if status.status == "Failure" => Err(Error::refused(status)),
        _ => Ok(None),
    }
}

pub(super) fn http_request(request: &Request, accept: &'static str) -> Result<http::Request<Bytes>> {
    let mut request = request.to_http(Bytes::new())?;
    request.headers_mut().insert(ACCEPT, HeaderValue::from_static(accept));
    Ok(request)
}

pub(super) fn with_body(
    mut request: http::Request<Bytes>,
    content_type: &'static str,
    body: impl Into<Bytes>,
) -> http::Request<Bytes> {
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    *request.body_mut() = body.into();
    request
}
