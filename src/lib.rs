//! Kubernetes' API machinery: derive it on a struct, and get Kubernetes' identity and wire formats,
//! byte for byte as Go writes them. The [`manual`] explains each task with examples.
//!
//! | To | See |
//! |---|---|
//! | Make a type part of an API | the derives [`Reflect`](derive@Reflect) and [`Object`](derive@Object) |
//! | Give it fields | [`Str`], [`Map`], [`Bytes`], [`Value`], [`string_enum!`], and [`meta`] for `ObjectMeta`, `Time`, `Quantity` and more |
//! | Read or write one known type | [`json`], [`yaml`], [`protobuf`], [`cbor`] |
//! | Map types to kinds | [`scheme`], [`GroupVersionKind`] |
//! | Read or write any kind | [`codec`] |
//! | Stream a watch or a list | [`codec::WatchDecoder`], [`codec::ListDecoder`] and their encoders |
//! | Work without a type | [`Unstructured`] |
//! | Work with any object | the traits [`Object`](trait@Object), [`Kind`], [`Resource`], [`Metadata`] and [`Conditions`] |
//! | Cache objects, and edit their metadata | [`ObjectKey`], and the traits [`StoredObject`], [`TypedMetadata`] and [`TypedConditions`] |
//! | Use another crate's types, such as kube-rs's | [`Foreign`] |
//! | Convert between versions, apply defaults | the derive [`Convert`](derive@Convert), [`scheme::SchemeBuilder`] |
//! | Test that versions and formats lose nothing | [`testing`] |
//! | Make a CRD or an OpenAPI document | [`schema::CrdBuilder`], [`schema::OpenApi`] |
//! | Say what is wrong with an object | [`validation`], [`meta::Status`] |
//! | Check a custom resource against its CRD | [`schema::Definition`] |
//! | Send only what changed, or apply a patch | [`patch`] |
//! | Track who owns a field, as server-side apply does | [`patch::FieldManager`] |
//! | Answer kube-apiserver | [`webhook`] |
//! | Pick objects by labels or fields | [`selector`] |
//! | Build or read a request, read or serve discovery, find a resource | [`rest`] |
//! | Serve a resource | [`server`] |
//! | Handle bad input | [`Error`], [`FieldPath`], [`Limits`] |
//!
//! The built-in kinds are in the crate `apimachinery-api`. No feature is on by default. The modules `patch`, `rest`,
//! `schema`, `server`, `testing` and `webhook` each need the one of their name, `cel` evaluates a CRD's rules, `http`
//! converts to and from that crate's types, and `prost` gives prost's types protobuf.

// Shows on each item the feature that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
// The documentation links to optional modules. With those on, no link may be broken.
#![cfg_attr(
    not(all(feature = "http", feature = "server", feature = "testing", feature = "webhook")),
    allow(rustdoc::broken_intra_doc_links)
)]

// Lets derived code name this crate from within it.
extern crate self as apimachinery;

// The layers, each a folder. One imports only from those above it, which `tests/it/layers.rs` checks.

// Errors, field paths, limits, the names of kinds, `Str` and `Map`.
mod base;

// What the derive says about a type, access to its fields, and `Value`.
#[expect(missing_docs, reason = "only derived code sees most of it")]
mod reflect;

// JSON, YAML, CBOR and protobuf for one known type, and the bridge to serde.
mod format;

// The object traits, the meta types, `Unstructured`, selectors and field errors.
mod object;

// The registry of kinds, with conversion, defaulting and validation functions.
pub mod scheme;

// Decoding and encoding any kind, content negotiation, streams, and errors as statuses.
pub mod codec;

// Requests, discovery, the RESTMapper, and following a collection.
#[cfg(feature = "rest")]
pub mod rest;

// CRDs and OpenAPI from types, and checking values against a schema.
#[cfg(feature = "schema")]
pub mod schema;

// JSON, merge and strategic patches, and server-side apply.
#[cfg(feature = "patch")]
pub mod patch;

// The rules by which an API server takes a write.
#[cfg(feature = "server")]
pub mod server;
// `schema::Definition` runs those rules too.
#[cfg(all(feature = "schema", not(feature = "server")))]
mod server;

// Answering admission and conversion reviews.
#[cfg(feature = "webhook")]
pub mod webhook;

// The round-trip and golden-file kits.
#[cfg(feature = "testing")]
pub mod testing;

/// The [manual](manual::derive) lists its options.
pub use apimachinery_derive::Convert;
/// The [manual](manual::derive) lists its options.
pub use apimachinery_derive::Object;
/// The [manual](manual::derive) lists its options.
pub use apimachinery_derive::Reflect;
pub use base::error::{Error, ErrorKind, Position, Result};
pub use base::identity::{
    GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource, ObjectKey, compare_versions,
};
pub use base::limits::Limits;
pub use base::map::{Map, MapIntoIter, MapIter, MapIterMut};
pub use base::path::{FieldPath, Segment};
pub use base::string::Str;
pub use bytes::Bytes;
pub use format::{cbor, json, protobuf, yaml};
pub use object::traits::{
    Cluster, Conditions, Foreign, Kind, Metadata, Namespaced, Object, Resource, Scope, StoredObject, TypedConditions,
    TypedMetadata,
};
pub use object::unstructured::{AsFieldPath, AsSegment, FromValue, FromValueMut, Unstructured, UnstructuredList};
pub use object::{meta, selector, validation};
pub use reflect::value::{Value, ValueList};
pub use reflect::{Reflect, UnknownFields};

/// What derived code uses. It is not public API, and changes with any release.
#[doc(hidden)]
pub mod __private {
    pub use serde_core as serde;

    pub use crate::format::serde_bridge::{deserialize, serialize};
    pub use crate::object::debug::debug;
    pub use crate::object::traits::{Store, StoreMut, SubresourceFacts};
    pub use crate::reflect::{
        Class, EnumShape, Field, FieldDefault, Fields, Identity, ListType, Literal, MapType, Mut, NewtypeShape, Note,
        Notes, PatchStrategy, Ref, Reflect, RustNames, Shape, StructShape, Substitute, Unit, UnknownFields, Variants,
    };
    pub use crate::scheme::conversion::derive_support::{
        FieldFrom, FieldFunction, MissingFields, give_unknown, in_field, take_unknown,
    };
    pub use crate::scheme::defaults::derive_support::DefaultFor;
}

#[cfg(any(doc, doctest))]
pub mod manual;
