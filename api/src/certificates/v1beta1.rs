// @generated from api/ledger by api/generator. Do not edit.

//! The types of `certificates.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `certificates.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CertificateSigningRequest>()
        .resource::<ClusterTrustBundle>()
        .resource::<PodCertificateRequest>()
        .meta_kinds(GroupVersion::from_static("certificates.k8s.io", "v1beta1"))
}

/// See [`CertificateSigningRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequest-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "certificates.k8s.io", version = "v1beta1", plural = "certificatesigningrequests", cluster, short_names = ["csr"])]
#[object(subresources = [
    ("approval", "certificates.k8s.io", "v1beta1", "CertificateSigningRequest", &["get", "patch", "update"]),
    ("status", "certificates.k8s.io", "v1beta1", "CertificateSigningRequest", &["get", "patch", "update"]),
])]
#[object(conditions = CertificateSigningRequestCondition)]
#[api(generated, debug)]
pub struct CertificateSigningRequest {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: CertificateSigningRequestSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: CertificateSigningRequestStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CertificateSigningRequestCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequestcondition-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CertificateSigningRequestCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: RequestConditionType,
    /// `status`.
    #[api(tag = 6, optional)]
    pub status: crate::core::v1::ConditionStatus,
    /// `reason`.
    #[api(tag = 2, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    /// `lastUpdateTime`.
    #[api(tag = 4, omit_empty)]
    pub last_update_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 5, omit_empty)]
    pub last_transition_time: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`CertificateSigningRequest`].
pub type CertificateSigningRequestList = meta::List<CertificateSigningRequest>;

/// See [`CertificateSigningRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequestspec-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CertificateSigningRequestSpec {
    /// `request`, required.
    #[api(tag = 1, nullable)]
    pub request: Bytes,
    /// `signerName`.
    #[api(tag = 7, omit_empty)]
    pub signer_name: Option<Str>,
    /// `expirationSeconds`.
    #[api(tag = 8, omit_empty)]
    pub expiration_seconds: Option<i32>,
    /// `usages`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub usages: Vec<KeyUsage>,
    /// `username`.
    #[api(tag = 2, omit_empty)]
    pub username: Str,
    /// `uid`.
    #[api(tag = 3, omit_empty)]
    pub uid: Str,
    /// `groups`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub groups: Vec<Str>,
    /// `extra`.
    #[api(tag = 6, omit_empty)]
    pub extra: Map<Vec<Str>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CertificateSigningRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequeststatus-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CertificateSigningRequestStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<CertificateSigningRequestCondition>,
    /// `certificate`.
    #[api(tag = 2, omit_empty)]
    pub certificate: Bytes,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ClusterTrustBundle` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundle-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "certificates.k8s.io", version = "v1beta1", plural = "clustertrustbundles", cluster)]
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

/// See [`ClusterTrustBundleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundlespec-v1beta1-certificates-k8s-io).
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

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct KeyUsage {
        /// `"signing"`
        SIGNING = "signing",
        /// `"digital signature"`
        DIGITAL_SIGNATURE = "digital signature",
        /// `"content commitment"`
        CONTENT_COMMITMENT = "content commitment",
        /// `"key encipherment"`
        KEY_ENCIPHERMENT = "key encipherment",
        /// `"key agreement"`
        KEY_AGREEMENT = "key agreement",
        /// `"data encipherment"`
        DATA_ENCIPHERMENT = "data encipherment",
        /// `"cert sign"`
        CERT_SIGN = "cert sign",
        /// `"crl sign"`
        CRL_SIGN = "crl sign",
        /// `"encipher only"`
        ENCIPHER_ONLY = "encipher only",
        /// `"decipher only"`
        DECIPHER_ONLY = "decipher only",
        /// `"any"`
        ANY = "any",
        /// `"server auth"`
        SERVER_AUTH = "server auth",
        /// `"client auth"`
        CLIENT_AUTH = "client auth",
        /// `"code signing"`
        CODE_SIGNING = "code signing",
        /// `"email protection"`
        EMAIL_PROTECTION = "email protection",
        /// `"s/mime"`
        SMIME = "s/mime",
        /// `"ipsec end system"`
        IPSEC_END_SYSTEM = "ipsec end system",
        /// `"ipsec tunnel"`
        IPSEC_TUNNEL = "ipsec tunnel",
        /// `"ipsec user"`
        IPSEC_USER = "ipsec user",
        /// `"timestamping"`
        TIMESTAMPING = "timestamping",
        /// `"ocsp signing"`
        OCSP_SIGNING = "ocsp signing",
        /// `"microsoft sgc"`
        MICROSOFT_SGC = "microsoft sgc",
        /// `"netscape sgc"`
        NETSCAPE_SGC = "netscape sgc",
    }
}

/// See [`PodCertificateRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequest-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "certificates.k8s.io", version = "v1beta1", plural = "podcertificaterequests", namespaced)]
#[object(subresources = [
    ("status", "certificates.k8s.io", "v1beta1", "PodCertificateRequest", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct PodCertificateRequest {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: PodCertificateRequestSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PodCertificateRequestStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PodCertificateRequest`].
pub type PodCertificateRequestList = meta::List<PodCertificateRequest>;

/// See [`PodCertificateRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequestspec-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodCertificateRequestSpec {
    /// `signerName`, required.
    #[api(tag = 1)]
    pub signer_name: Str,
    /// `podName`, required.
    #[api(tag = 2)]
    pub pod_name: Str,
    /// `podUID`, required.
    #[api(tag = 3, rename = "podUID")]
    pub pod_uid: Str,
    /// `serviceAccountName`, required.
    #[api(tag = 4)]
    pub service_account_name: Str,
    /// `serviceAccountUID`, required.
    #[api(tag = 5, rename = "serviceAccountUID")]
    pub service_account_uid: Str,
    /// `nodeName`, required.
    #[api(tag = 6)]
    pub node_name: Str,
    /// `nodeUID`, required.
    #[api(tag = 7, rename = "nodeUID")]
    pub node_uid: Str,
    /// `maxExpirationSeconds`, which the server defaults to `86400`.
    #[api(tag = 8, omit_empty, schema_default = 86400)]
    pub max_expiration_seconds: Option<i32>,
    /// `pkixPublicKey`.
    #[api(tag = 9, nullable, optional)]
    pub pkix_public_key: Bytes,
    /// `proofOfPossession`.
    #[api(tag = 10, nullable, optional)]
    pub proof_of_possession: Bytes,
    /// `stubPKCS10Request`, required.
    #[api(tag = 12, rename = "stubPKCS10Request", nullable)]
    pub stub_pkcs10_request: Bytes,
    /// `unverifiedUserAnnotations`.
    #[api(tag = 11, omit_empty)]
    pub unverified_user_annotations: Map<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodCertificateRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequeststatus-v1beta1-certificates-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodCertificateRequestStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `certificateChain`.
    #[api(tag = 2, omit_empty)]
    pub certificate_chain: Str,
    /// `notBefore`.
    #[api(tag = 4, omit_empty)]
    pub not_before: Option<meta::Time>,
    /// `beginRefreshAt`.
    #[api(tag = 5, omit_empty)]
    pub begin_refresh_at: Option<meta::Time>,
    /// `notAfter`.
    #[api(tag = 6, omit_empty)]
    pub not_after: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct RequestConditionType {
        /// `"Approved"`
        APPROVED = "Approved",
        /// `"Denied"`
        DENIED = "Denied",
        /// `"Failed"`
        FAILED = "Failed",
    }
}
