// @generated from api/ledger by api/generator. Do not edit.

//! The types of `apidiscovery.k8s.io/v2beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `apidiscovery.k8s.io/v2beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<APIGroupDiscovery>()
        .kind::<APIGroupDiscoveryList>()
        .meta_kinds(GroupVersion::from_static("apidiscovery.k8s.io", "v2beta1"))
}

/// See [`APIGroupDiscovery` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apigroupdiscovery-v2beta1-apidiscovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apidiscovery.k8s.io", version = "v2beta1")]
#[api(generated, debug)]
pub struct APIGroupDiscovery {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `versions`, keyed by `version`.
    #[api(tag = 2, omit_empty, list_type = "map", list_keys = ["version"])]
    pub versions: Vec<APIVersionDiscovery>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`APIGroupDiscovery`].
pub type APIGroupDiscoveryList = meta::List<APIGroupDiscovery>;

/// See [`APIResourceDiscovery` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiresourcediscovery-v2beta1-apidiscovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APIResourceDiscovery {
    /// `resource`.
    #[api(tag = 1, optional)]
    pub resource: Str,
    /// `responseKind`.
    #[api(tag = 2, omit_empty)]
    pub response_kind: Option<Box<meta::GroupVersionKind>>,
    /// `scope`.
    #[api(tag = 3, optional)]
    pub scope: ResourceScope,
    /// `singularResource`.
    #[api(tag = 4, optional)]
    pub singular_resource: Str,
    /// `verbs`.
    #[api(tag = 5, nullable, optional, list_type = "set")]
    pub verbs: Vec<Str>,
    /// `shortNames`.
    #[api(tag = 6, omit_empty, list_type = "set")]
    pub short_names: Vec<Str>,
    /// `categories`.
    #[api(tag = 7, omit_empty, list_type = "set")]
    pub categories: Vec<Str>,
    /// `subresources`, keyed by `subresource`.
    #[api(tag = 8, omit_empty, list_type = "map", list_keys = ["subresource"])]
    pub subresources: Vec<APISubresourceDiscovery>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`APISubresourceDiscovery` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apisubresourcediscovery-v2beta1-apidiscovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APISubresourceDiscovery {
    /// `subresource`.
    #[api(tag = 1, optional)]
    pub subresource: Str,
    /// `responseKind`.
    #[api(tag = 2, omit_empty)]
    pub response_kind: Option<Box<meta::GroupVersionKind>>,
    /// `acceptedTypes`, keyed by `group`, `version`, `kind`.
    #[api(tag = 3, omit_empty, list_type = "map", list_keys = ["group", "version", "kind"])]
    pub accepted_types: Vec<meta::GroupVersionKind>,
    /// `verbs`.
    #[api(tag = 4, nullable, optional, list_type = "set")]
    pub verbs: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`APIVersionDiscovery` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiversiondiscovery-v2beta1-apidiscovery-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct APIVersionDiscovery {
    /// `version`.
    #[api(tag = 1, optional)]
    pub version: Str,
    /// `resources`, keyed by `resource`.
    #[api(tag = 2, omit_empty, list_type = "map", list_keys = ["resource"])]
    pub resources: Vec<APIResourceDiscovery>,
    /// `freshness`.
    #[api(tag = 3, omit_empty)]
    pub freshness: DiscoveryFreshness,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DiscoveryFreshness {
        /// `"Current"`
        CURRENT = "Current",
        /// `"Stale"`
        STALE = "Stale",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceScope {
        /// `"Cluster"`
        CLUSTER = "Cluster",
        /// `"Namespaced"`
        NAMESPACED = "Namespaced",
    }
}
