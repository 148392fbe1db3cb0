// @generated from api/ledger by api/generator. Do not edit.

//! The types of `certificates.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `certificates.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<ClusterTrustBundle>()
        .meta_kinds(GroupVersion::from_static("certificates.k8s.io", "v1alpha1"))
}

/// See [`ClusterTrustBundle` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundle-v1alpha1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "certificates.k8s.io", version = "v1alpha1", plural = "clustertrustbundles", cluster)]
#[api(generated, debug)]
pub struct ClusterTrustBundle {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: ClusterTrustBundleSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ClusterTrustBundle`].
pub type ClusterTrustBundleList = meta::List<ClusterTrustBundle>;

/// See [`ClusterTrustBundleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundlespec-v1alpha1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ClusterTrustBundleSpec {
    /// `signerName`.
    #[api(tag = 1, omit_empty)]
    pub signer_name: Str,
    /// `trustBundle`, required.
    #[api(tag = 2)]
    pub trust_bundle: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
