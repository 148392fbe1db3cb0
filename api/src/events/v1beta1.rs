// @generated from api/ledger by api/generator. Do not edit.

//! The types of `events.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `events.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<Event>()
        .meta_kinds(GroupVersion::from_static("events.k8s.io", "v1beta1"))
}

/// See [`Event` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1beta1-events-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "events.k8s.io", version = "v1beta1", plural = "events", namespaced, short_names = ["ev"])]
#[api(generated, debug)]
pub struct Event {
    /// `metadata`.
    #[api(tag = 1, optional)]
    pub metadata: meta::ObjectMeta,
    /// `eventTime`, required.
    #[api(tag = 2)]
    pub event_time: meta::MicroTime,
    /// `series`.
    #[api(tag = 3, omit_empty)]
    pub series: Option<Box<EventSeries>>,
    /// `reportingController`.
    #[api(tag = 4, omit_empty)]
    pub reporting_controller: Str,
    /// `reportingInstance`.
    #[api(tag = 5, omit_empty)]
    pub reporting_instance: Str,
    /// `action`.
    #[api(tag = 6, omit_empty)]
    pub action: Str,
    /// `reason`.
    #[api(tag = 7, omit_empty)]
    pub reason: Str,
    /// `regarding`.
    #[api(tag = 8, omit_empty)]
    pub regarding: crate::core::v1::ObjectReference,
    /// `related`.
    #[api(tag = 9, omit_empty)]
    pub related: Option<Box<crate::core::v1::ObjectReference>>,
    /// `note`.
    #[api(tag = 10, omit_empty)]
    pub note: Str,
    /// `type`.
    #[api(tag = 11, omit_empty)]
    pub r#type: Str,
    /// `deprecatedSource`.
    #[api(tag = 12, omit_empty)]
    pub deprecated_source: crate::core::v1::EventSource,
    /// `deprecatedFirstTimestamp`.
    #[api(tag = 13, omit_empty)]
    pub deprecated_first_timestamp: meta::Time,
    /// `deprecatedLastTimestamp`.
    #[api(tag = 14, omit_empty)]
    pub deprecated_last_timestamp: meta::Time,
    /// `deprecatedCount`.
    #[api(tag = 15, omit_empty)]
    pub deprecated_count: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Event`].
pub type EventList = meta::List<Event>;

/// See [`EventSeries` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventseries-v1beta1-events-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EventSeries {
    /// `count`, required.
    #[api(tag = 1)]
    pub count: i32,
    /// `lastObservedTime`, required.
    #[api(tag = 2)]
    pub last_observed_time: meta::MicroTime,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
