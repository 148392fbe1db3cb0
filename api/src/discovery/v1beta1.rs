// @generated from api/ledger by api/generator. Do not edit.

//! The types of `discovery.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `discovery.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<EndpointSlice>()
        .meta_kinds(GroupVersion::from_static("discovery.k8s.io", "v1beta1"))
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct AddressType {
        /// `"IPv4"`
        IPV4 = "IPv4",
        /// `"IPv6"`
        IPV6 = "IPv6",
        /// `"FQDN"`
        FQDN = "FQDN",
    }
}

/// See [`Endpoint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpoint-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Endpoint {
    /// `addresses`, required.
    #[api(tag = 1, nullable, list_type = "set")]
    pub addresses: Vec<Str>,
    /// `conditions`.
    #[api(tag = 2, omit_empty)]
    pub conditions: EndpointConditions,
    /// `hostname`.
    #[api(tag = 3, omit_empty)]
    pub hostname: Option<Str>,
    /// `targetRef`.
    #[api(tag = 4, omit_empty)]
    pub target_ref: Option<Box<crate::core::v1::ObjectReference>>,
    /// `topology`.
    #[api(tag = 5, omit_empty)]
    pub topology: Map<Str>,
    /// `nodeName`.
    #[api(tag = 6, omit_empty)]
    pub node_name: Option<Str>,
    /// `hints`.
    #[api(tag = 7, omit_empty)]
    pub hints: Option<Box<EndpointHints>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointConditions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointconditions-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EndpointConditions {
    /// `ready`.
    #[api(tag = 1, omit_empty)]
    pub ready: Option<bool>,
    /// `serving`.
    #[api(tag = 2, omit_empty)]
    pub serving: Option<bool>,
    /// `terminating`.
    #[api(tag = 3, omit_empty)]
    pub terminating: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointHints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointhints-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EndpointHints {
    /// `forZones`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub for_zones: Vec<ForZone>,
    /// `forNodes`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub for_nodes: Vec<ForNode>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointport-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EndpointPort {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Option<Str>,
    /// `protocol`.
    #[api(tag = 2, omit_empty)]
    pub protocol: Option<crate::core::v1::Protocol>,
    /// `port`.
    #[api(tag = 3, omit_empty)]
    pub port: Option<i32>,
    /// `appProtocol`.
    #[api(tag = 4, omit_empty)]
    pub app_protocol: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointSlice` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslice-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "discovery.k8s.io", version = "v1beta1", plural = "endpointslices", namespaced)]
#[api(generated, debug)]
pub struct EndpointSlice {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `addressType`, required.
    #[api(tag = 4)]
    pub address_type: AddressType,
    /// `endpoints`, required.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub endpoints: Vec<Endpoint>,
    /// `ports`.
    #[api(tag = 3, nullable, optional, list_type = "atomic")]
    pub ports: Vec<EndpointPort>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`EndpointSlice`].
pub type EndpointSliceList = meta::List<EndpointSlice>;

/// See [`ForNode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fornode-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ForNode {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ForZone` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#forzone-v1beta1-discovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ForZone {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
