// @generated from api/ledger by api/generator. Do not edit.

//! The types of `node.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `node.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<RuntimeClass>()
        .meta_kinds(GroupVersion::from_static("node.k8s.io", "v1alpha1"))
}

/// See [`Overhead` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#overhead-v1alpha1-node-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Overhead {
    /// `podFixed`.
    #[api(tag = 1, omit_empty)]
    pub pod_fixed: Map<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RuntimeClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclass-v1alpha1-node-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "node.k8s.io", version = "v1alpha1", plural = "runtimeclasses", cluster)]
#[api(generated, debug)]
pub struct RuntimeClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: RuntimeClassSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`RuntimeClass`].
pub type RuntimeClassList = meta::List<RuntimeClass>;

/// See [`RuntimeClassSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclassspec-v1alpha1-node-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RuntimeClassSpec {
    /// `runtimeHandler`, required.
    #[api(tag = 1)]
    pub runtime_handler: Str,
    /// `overhead`.
    #[api(tag = 2, omit_empty)]
    pub overhead: Option<Box<Overhead>>,
    /// `scheduling`.
    #[api(tag = 3, omit_empty)]
    pub scheduling: Option<Box<Scheduling>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Scheduling` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scheduling-v1alpha1-node-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Scheduling {
    /// `nodeSelector`.
    #[api(tag = 1, omit_empty, map_type = "atomic")]
    pub node_selector: Map<Str>,
    /// `tolerations`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub tolerations: Vec<crate::core::v1::Toleration>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
