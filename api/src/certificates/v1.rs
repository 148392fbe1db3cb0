// @generated from api/ledger by api/generator. Do not edit.

//! The types of `certificates.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `certificates.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CertificateSigningRequest>()
        .meta_kinds(GroupVersion::from_static("certificates.k8s.io", "v1"))
}

/// See [`CertificateSigningRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#certificatesigningrequest-v1-certificates-k8s-io).
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "certificates.k8s.io", version = "v1", plural = "certificatesigningrequests", cluster)]
#[api(generated)]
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

/// See [`CertificateSigningRequestCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#certificatesigningrequestcondition-v1-certificates-k8s-io).
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[api(generated)]
pub struct CertificateSigningRequestCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: RequestConditionType,
    /// `status`, required.
    #[api(tag = 6)]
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

/// See [`CertificateSigningRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#certificatesigningrequestspec-v1-certificates-k8s-io).
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[api(generated)]
pub struct CertificateSigningRequestSpec {
    /// `request`, required.
    #[api(tag = 1, nullable)]
    pub request: Bytes,
    /// `signerName`, required.
    #[api(tag = 7)]
    pub signer_name: Str,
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

/// See [`CertificateSigningRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#certificatesigningrequeststatus-v1-certificates-k8s-io).
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[api(generated)]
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
