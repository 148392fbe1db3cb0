//! Kubernetes' API machinery: derive it on a struct, and get Kubernetes' identity and wire formats,
//! byte for byte as Go writes them.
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
//! | Use another crate's types, such as kube-rs's | [`Foreign`] |
//! | Convert between versions, apply defaults | the derive [`Convert`](derive@Convert), [`scheme::SchemeBuilder`] |
//! | Test that versions and formats lose nothing | `testing` |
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
//! `schema`, `server`, `testing` and `webhook` each need the one of their name, `cel` evaluates a CRD's rules, and
//! `prost` gives prost's types protobuf.

// The lower layers have helpers for the optional modules. With those on, nothing may be unused.
#![cfg_attr(
    not(all(feature = "server", feature = "webhook")),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

// Lets derived code name this crate from within it.
extern crate self as apimachinery;

mod buffer;
mod error;
mod expansion;
mod findings;
mod identity;
mod limits;
mod lines;
mod map;
mod order;
mod path;
mod rfc3339;
mod string;
mod text;

#[expect(missing_docs, reason = "only derived code sees most of it")]
mod reflect;
mod value;

pub mod cbor;
mod document;
pub mod json;
mod named;
pub mod protobuf;
mod serde_bridge;
pub mod yaml;

pub mod meta;
mod object;
pub mod selector;
mod unstructured;
pub mod validation;

pub mod scheme;

pub mod codec;

#[cfg(feature = "patch")]
pub mod patch;
#[cfg(feature = "rest")]
pub mod rest;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(feature = "webhook")]
pub mod webhook;

#[cfg(feature = "server")]
pub mod server;

/// Its options are in the reference on [`Reflect`](macro@Reflect).
pub use apimachinery_derive::Convert;
/// Its options are in the reference on [`Reflect`](macro@Reflect).
pub use apimachinery_derive::Object;
#[doc = include_str!("../docs/derive.md")]
pub use apimachinery_derive::Reflect;
pub use bytes::Bytes;
pub use error::{Error, ErrorKind, Position, Result};
pub use identity::{GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource, compare_versions};
pub use limits::Limits;
pub use map::{Map, MapIntoIter, MapIter, MapIterMut};
pub use object::{Cluster, Conditions, Foreign, Kind, Metadata, Namespaced, Object, Resource, Scope};
pub use path::{FieldPath, Segment};
pub use reflect::{Reflect, UnknownFields};
pub use string::Str;
pub use unstructured::{AsFieldPath, AsSegment, FromValue, FromValueMut, Unstructured, UnstructuredList};
pub use value::{Value, ValueList};

/// What derived code uses. It is not public API, and changes with any release.
#[doc(hidden)]
pub mod __private {
    pub use serde_core as serde;

    pub use crate::object::{Store, StoreMut};
    pub use crate::reflect::*;
    pub use crate::scheme::convert_support::{
        Complaint, FieldFrom, FieldFunction, give_unknown, in_field, take_unknown,
    };
    pub use crate::scheme::default_value::DefaultFor;
    pub use crate::serde_bridge::{deserialize, serialize};
}

/// Compiles the examples in the README and the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/apply.md")]
    struct Apply;

    #[doc = include_str!("../docs/getting-started.md")]
    struct GettingStarted;

    #[doc = include_str!("../docs/versions.md")]
    struct Versions;

    #[doc = include_str!("../docs/codecs.md")]
    struct Codecs;

    #[doc = include_str!("../docs/kube-rs.md")]
    struct KubeRs;

    #[doc = include_str!("../docs/limits.md")]
    struct Limits;

    #[doc = include_str!("../docs/rest.md")]
    struct Rest;

    #[doc = include_str!("../docs/schemas.md")]
    struct Schemas;

    #[doc = include_str!("../docs/selectors.md")]
    struct Selectors;

    #[doc = include_str!("../docs/validation.md")]
    struct Validation;

    #[doc = include_str!("../docs/discovery.md")]
    struct Discovery;

    #[doc = include_str!("../docs/streams.md")]
    struct Streams;
}
