// @generated from api/ledger by api/generator. Do not edit.

//! The types of `networking.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `networking.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<IPAddress>()
        .resource::<Ingress>()
        .resource::<IngressClass>()
        .resource::<ServiceCIDR>()
        .meta_kinds(GroupVersion::from_static("networking.k8s.io", "v1beta1"))
}

/// See [`HTTPIngressPath` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingresspath-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HTTPIngressPath {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    /// `pathType`.
    #[api(tag = 3, omit_empty)]
    pub path_type: Option<PathType>,
    /// `backend`, required.
    #[api(tag = 2)]
    pub backend: IngressBackend,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HTTPIngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingressrulevalue-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HTTPIngressRuleValue {
    /// `paths`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub paths: Vec<HTTPIngressPath>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IPAddress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddress-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1beta1", plural = "ipaddresses", cluster, short_names = ["ip"])]
#[api(generated, debug)]
pub struct IPAddress {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: IPAddressSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`IPAddress`].
pub type IPAddressList = meta::List<IPAddress>;

/// See [`IPAddressSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddressspec-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IPAddressSpec {
    /// `parentRef`, required.
    #[api(tag = 1, omit_empty, required)]
    pub parent_ref: Option<Box<ParentReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Ingress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingress-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1beta1", plural = "ingresses", namespaced, short_names = ["ing"])]
#[object(subresources = [
    ("status", "networking.k8s.io", "v1beta1", "Ingress", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct Ingress {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: IngressSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: IngressStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressBackend` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressbackend-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressBackend {
    /// `serviceName`.
    #[api(tag = 1, omit_empty)]
    pub service_name: Str,
    /// `servicePort`.
    #[api(tag = 2, omit_empty)]
    pub service_port: meta::IntOrString,
    /// `resource`.
    #[api(tag = 3, omit_empty)]
    pub resource: Option<Box<crate::core::v1::TypedLocalObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclass-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1beta1", plural = "ingressclasses", cluster)]
#[api(generated, debug)]
pub struct IngressClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: IngressClassSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`IngressClass`].
pub type IngressClassList = meta::List<IngressClass>;

/// See [`IngressClassParametersReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassparametersreference-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressClassParametersReference {
    /// `apiGroup`.
    #[api(tag = 1, omit_empty)]
    pub api_group: Option<Str>,
    /// `kind`, required.
    #[api(tag = 2)]
    pub kind: Str,
    /// `name`, required.
    #[api(tag = 3)]
    pub name: Str,
    /// `scope`, required.
    #[api(tag = 4, nullable, required)]
    pub scope: Option<Str>,
    /// `namespace`.
    #[api(tag = 5, omit_empty)]
    pub namespace: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressClassSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassspec-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressClassSpec {
    /// `controller`.
    #[api(tag = 1, omit_empty)]
    pub controller: Str,
    /// `parameters`.
    #[api(tag = 2, omit_empty)]
    pub parameters: Option<Box<IngressClassParametersReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Ingress`].
pub type IngressList = meta::List<Ingress>;

/// See [`IngressLoadBalancerIngress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalanceringress-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressLoadBalancerIngress {
    /// `ip`.
    #[api(tag = 1, omit_empty)]
    pub ip: Str,
    /// `hostname`.
    #[api(tag = 2, omit_empty)]
    pub hostname: Str,
    /// `ports`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub ports: Vec<IngressPortStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressLoadBalancerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalancerstatus-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressLoadBalancerStatus {
    /// `ingress`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub ingress: Vec<IngressLoadBalancerIngress>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressPortStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressportstatus-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressPortStatus {
    /// `port`, required.
    #[api(tag = 1)]
    pub port: i32,
    /// `protocol`, required.
    #[api(tag = 2)]
    pub protocol: crate::core::v1::Protocol,
    /// `error`.
    #[api(tag = 3, omit_empty)]
    pub error: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrule-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressRule {
    /// `host`.
    #[api(tag = 1, omit_empty)]
    pub host: Str,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub ingress_rule_value: IngressRuleValue,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrulevalue-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressRuleValue {
    /// `http`.
    #[api(tag = 1, omit_empty)]
    pub http: Option<Box<HTTPIngressRuleValue>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressspec-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressSpec {
    /// `ingressClassName`.
    #[api(tag = 4, omit_empty)]
    pub ingress_class_name: Option<Str>,
    /// `backend`.
    #[api(tag = 1, omit_empty)]
    pub backend: Option<Box<IngressBackend>>,
    /// `tls`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub tls: Vec<IngressTLS>,
    /// `rules`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub rules: Vec<IngressRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressstatus-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressStatus {
    /// `loadBalancer`.
    #[api(tag = 1, omit_empty)]
    pub load_balancer: IngressLoadBalancerStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressTLS` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresstls-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressTLS {
    /// `hosts`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub hosts: Vec<Str>,
    /// `secretName`.
    #[api(tag = 2, omit_empty)]
    pub secret_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ParentReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#parentreference-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ParentReference {
    /// `group`.
    #[api(tag = 1, omit_empty)]
    pub group: Str,
    /// `resource`, required.
    #[api(tag = 2, omit_empty, required)]
    pub resource: Str,
    /// `namespace`.
    #[api(tag = 3, omit_empty)]
    pub namespace: Str,
    /// `name`, required.
    #[api(tag = 4, omit_empty, required)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PathType {
        /// `"Exact"`
        EXACT = "Exact",
        /// `"Prefix"`
        PREFIX = "Prefix",
        /// `"ImplementationSpecific"`
        IMPLEMENTATION_SPECIFIC = "ImplementationSpecific",
    }
}

/// See [`ServiceCIDR` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidr-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1beta1", plural = "servicecidrs", cluster)]
#[object(subresources = [
    ("status", "networking.k8s.io", "v1beta1", "ServiceCIDR", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct ServiceCIDR {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ServiceCIDRSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ServiceCIDRStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ServiceCIDR`].
pub type ServiceCIDRList = meta::List<ServiceCIDR>;

/// See [`ServiceCIDRSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrspec-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceCIDRSpec {
    /// `cidrs`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub cidrs: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceCIDRStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrstatus-v1beta1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceCIDRStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
