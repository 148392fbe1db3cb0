// @generated from api/ledger by api/generator. Do not edit.

//! The types of `networking.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `networking.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<IPAddress>()
        .resource::<Ingress>()
        .resource::<IngressClass>()
        .resource::<NetworkPolicy>()
        .resource::<ServiceCIDR>()
        .meta_kinds(GroupVersion::from_static("networking.k8s.io", "v1"))
}

/// See [`HTTPIngressPath` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingresspath-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HTTPIngressPath {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    /// `pathType`, required.
    #[api(tag = 3, nullable, required)]
    pub path_type: Option<PathType>,
    /// `backend`, required.
    #[api(tag = 2)]
    pub backend: IngressBackend,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HTTPIngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingressrulevalue-v1-networking-k8s-io).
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

/// See [`IPAddress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddress-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1", plural = "ipaddresses", cluster, short_names = ["ip"])]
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

/// See [`IPAddressSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddressspec-v1-networking-k8s-io).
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

/// See [`IPBlock` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipblock-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IPBlock {
    /// `cidr`, required.
    #[api(tag = 1)]
    pub cidr: Str,
    /// `except`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub except: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Ingress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingress-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1", plural = "ingresses", namespaced, short_names = ["ing"])]
#[object(subresources = [
    ("status", "networking.k8s.io", "v1", "Ingress", &["get", "patch", "update"]),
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

/// See [`IngressBackend` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressbackend-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressBackend {
    /// `service`.
    #[api(tag = 4, omit_empty)]
    pub service: Option<Box<IngressServiceBackend>>,
    /// `resource`.
    #[api(tag = 3, omit_empty)]
    pub resource: Option<Box<crate::core::v1::TypedLocalObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclass-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1", plural = "ingressclasses", cluster)]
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

/// See [`IngressClassParametersReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassparametersreference-v1-networking-k8s-io).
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
    /// `scope`.
    #[api(tag = 4, nullable)]
    pub scope: Option<Str>,
    /// `namespace`.
    #[api(tag = 5, omit_empty)]
    pub namespace: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressClassSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassspec-v1-networking-k8s-io).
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

/// See [`IngressLoadBalancerIngress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalanceringress-v1-networking-k8s-io).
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

/// See [`IngressLoadBalancerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalancerstatus-v1-networking-k8s-io).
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

/// See [`IngressPortStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressportstatus-v1-networking-k8s-io).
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

/// See [`IngressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrule-v1-networking-k8s-io).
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

/// See [`IngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrulevalue-v1-networking-k8s-io).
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

/// See [`IngressServiceBackend` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressservicebackend-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressServiceBackend {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `port`.
    #[api(tag = 2, omit_empty)]
    pub port: ServiceBackendPort,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`IngressSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressspec-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct IngressSpec {
    /// `ingressClassName`.
    #[api(tag = 4, omit_empty)]
    pub ingress_class_name: Option<Str>,
    /// `defaultBackend`.
    #[api(tag = 1, omit_empty)]
    pub default_backend: Option<Box<IngressBackend>>,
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

/// See [`IngressStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressstatus-v1-networking-k8s-io).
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

/// See [`IngressTLS` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresstls-v1-networking-k8s-io).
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

/// See [`NetworkPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicy-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1", plural = "networkpolicies", namespaced, short_names = ["netpol"])]
#[api(generated, debug)]
pub struct NetworkPolicy {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: NetworkPolicySpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NetworkPolicyEgressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyegressrule-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicyEgressRule {
    /// `ports`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub ports: Vec<NetworkPolicyPort>,
    /// `to`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub to: Vec<NetworkPolicyPeer>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NetworkPolicyIngressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyingressrule-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicyIngressRule {
    /// `ports`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub ports: Vec<NetworkPolicyPort>,
    /// `from`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub from: Vec<NetworkPolicyPeer>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`NetworkPolicy`].
pub type NetworkPolicyList = meta::List<NetworkPolicy>;

/// See [`NetworkPolicyPeer` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicypeer-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicyPeer {
    /// `podSelector`.
    #[api(tag = 1, omit_empty)]
    pub pod_selector: Option<Box<meta::LabelSelector>>,
    /// `namespaceSelector`.
    #[api(tag = 2, omit_empty)]
    pub namespace_selector: Option<Box<meta::LabelSelector>>,
    /// `ipBlock`.
    #[api(tag = 3, omit_empty)]
    pub ip_block: Option<Box<IPBlock>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NetworkPolicyPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyport-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicyPort {
    /// `protocol`.
    #[api(tag = 1, omit_empty)]
    pub protocol: Option<crate::core::v1::Protocol>,
    /// `port`.
    #[api(tag = 2, omit_empty)]
    pub port: Option<meta::IntOrString>,
    /// `endPort`.
    #[api(tag = 3, omit_empty)]
    pub end_port: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NetworkPolicySpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyspec-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicySpec {
    /// `podSelector`.
    #[api(tag = 1, optional)]
    pub pod_selector: meta::LabelSelector,
    /// `ingress`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub ingress: Vec<NetworkPolicyIngressRule>,
    /// `egress`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub egress: Vec<NetworkPolicyEgressRule>,
    /// `policyTypes`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub policy_types: Vec<PolicyType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ParentReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#parentreference-v1-networking-k8s-io).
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

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PolicyType {
        /// `"Ingress"`
        INGRESS = "Ingress",
        /// `"Egress"`
        EGRESS = "Egress",
    }
}

/// See [`ServiceBackendPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicebackendport-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ServiceBackendPort {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `number`.
    #[api(tag = 2, omit_empty)]
    pub number: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceCIDR` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidr-v1-networking-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "networking.k8s.io", version = "v1", plural = "servicecidrs", cluster)]
#[object(subresources = [
    ("status", "networking.k8s.io", "v1", "ServiceCIDR", &["get", "patch", "update"]),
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

/// See [`ServiceCIDRSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrspec-v1-networking-k8s-io).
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

/// See [`ServiceCIDRStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrstatus-v1-networking-k8s-io).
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
