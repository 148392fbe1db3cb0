// @generated from api/ledger by api/generator. Do not edit.

//! The types of `extensions/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `extensions/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<DaemonSet>()
        .resource::<Deployment>()
        .kind::<DeploymentRollback>()
        .resource::<Ingress>()
        .resource::<NetworkPolicy>()
        .resource::<ReplicaSet>()
        .kind::<Scale>()
        .meta_kinds(GroupVersion::from_static("extensions", "v1beta1"))
}

/// See [`DaemonSet` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonset-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1", plural = "daemonsets", namespaced)]
#[object(subresources = [
    ("status", "extensions", "v1beta1", "DaemonSet", &["get", "patch", "update"]),
])]
#[object(conditions = DaemonSetCondition)]
#[api(generated, debug)]
pub struct DaemonSet {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: DaemonSetSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: DaemonSetStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DaemonSetCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetcondition-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DaemonSetCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: Str,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: crate::core::v1::ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`DaemonSet`].
pub type DaemonSetList = meta::List<DaemonSet>;

/// See [`DaemonSetSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetspec-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DaemonSetSpec {
    /// `selector`.
    #[api(tag = 1, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `template`, required.
    #[api(tag = 2)]
    pub template: crate::core::v1::PodTemplateSpec,
    /// `updateStrategy`.
    #[api(tag = 3, omit_empty)]
    pub update_strategy: DaemonSetUpdateStrategy,
    /// `minReadySeconds`.
    #[api(tag = 4, omit_empty)]
    pub min_ready_seconds: i32,
    /// `templateGeneration`.
    #[api(tag = 5, omit_empty)]
    pub template_generation: i64,
    /// `revisionHistoryLimit`.
    #[api(tag = 6, omit_empty)]
    pub revision_history_limit: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DaemonSetStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetstatus-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DaemonSetStatus {
    /// `currentNumberScheduled`, required.
    #[api(tag = 1)]
    pub current_number_scheduled: i32,
    /// `numberMisscheduled`, required.
    #[api(tag = 2)]
    pub number_misscheduled: i32,
    /// `desiredNumberScheduled`, required.
    #[api(tag = 3)]
    pub desired_number_scheduled: i32,
    /// `numberReady`, required.
    #[api(tag = 4)]
    pub number_ready: i32,
    /// `observedGeneration`.
    #[api(tag = 5, omit_empty)]
    pub observed_generation: i64,
    /// `updatedNumberScheduled`.
    #[api(tag = 6, omit_empty)]
    pub updated_number_scheduled: i32,
    /// `numberAvailable`.
    #[api(tag = 7, omit_empty)]
    pub number_available: i32,
    /// `numberUnavailable`.
    #[api(tag = 8, omit_empty)]
    pub number_unavailable: i32,
    /// `collisionCount`.
    #[api(tag = 9, omit_empty)]
    pub collision_count: Option<i32>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 10, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<DaemonSetCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DaemonSetUpdateStrategy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetupdatestrategy-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DaemonSetUpdateStrategy {
    /// `type`.
    #[api(tag = 1, omit_empty)]
    pub r#type: DaemonSetUpdateStrategyType,
    /// `rollingUpdate`.
    #[api(tag = 2, omit_empty)]
    pub rolling_update: Option<Box<RollingUpdateDaemonSet>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DaemonSetUpdateStrategyType {
        /// `"RollingUpdate"`
        ROLLING_UPDATE = "RollingUpdate",
        /// `"OnDelete"`
        ON_DELETE = "OnDelete",
    }
}

/// See [`Deployment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deployment-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1", plural = "deployments", namespaced)]
#[object(subresources = [
    ("scale", "extensions", "v1beta1", "Scale", &["get", "patch", "update"]),
    ("status", "extensions", "v1beta1", "Deployment", &["get", "patch", "update"]),
])]
#[object(conditions = DeploymentCondition)]
#[api(generated, debug)]
pub struct Deployment {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: DeploymentSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: DeploymentStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentcondition-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeploymentCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: DeploymentConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: crate::core::v1::ConditionStatus,
    /// `lastUpdateTime`.
    #[api(tag = 6, omit_empty)]
    pub last_update_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 7, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DeploymentConditionType {
        /// `"Available"`
        AVAILABLE = "Available",
        /// `"Progressing"`
        PROGRESSING = "Progressing",
        /// `"ReplicaFailure"`
        REPLICA_FAILURE = "ReplicaFailure",
    }
}

/// A list of [`Deployment`].
pub type DeploymentList = meta::List<Deployment>;

/// See [`DeploymentRollback` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentrollback-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1")]
#[api(generated, debug)]
pub struct DeploymentRollback {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `updatedAnnotations`.
    #[api(tag = 2, omit_empty)]
    pub updated_annotations: Map<Str>,
    /// `rollbackTo`, required.
    #[api(tag = 3)]
    pub rollback_to: RollbackConfig,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentspec-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeploymentSpec {
    /// `replicas`.
    #[api(tag = 1, omit_empty)]
    pub replicas: Option<i32>,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `template`, required.
    #[api(tag = 3)]
    pub template: crate::core::v1::PodTemplateSpec,
    /// `strategy`.
    #[api(tag = 4, omit_empty, patch_strategy = "retainKeys")]
    pub strategy: DeploymentStrategy,
    /// `minReadySeconds`.
    #[api(tag = 5, omit_empty)]
    pub min_ready_seconds: i32,
    /// `revisionHistoryLimit`.
    #[api(tag = 6, omit_empty)]
    pub revision_history_limit: Option<i32>,
    /// `paused`.
    #[api(tag = 7, omit_empty)]
    pub paused: bool,
    /// `rollbackTo`.
    #[api(tag = 8, omit_empty)]
    pub rollback_to: Option<Box<RollbackConfig>>,
    /// `progressDeadlineSeconds`.
    #[api(tag = 9, omit_empty)]
    pub progress_deadline_seconds: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentstatus-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeploymentStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: i64,
    /// `replicas`.
    #[api(tag = 2, omit_empty)]
    pub replicas: i32,
    /// `updatedReplicas`.
    #[api(tag = 3, omit_empty)]
    pub updated_replicas: i32,
    /// `readyReplicas`.
    #[api(tag = 7, omit_empty)]
    pub ready_replicas: i32,
    /// `availableReplicas`.
    #[api(tag = 4, omit_empty)]
    pub available_replicas: i32,
    /// `unavailableReplicas`.
    #[api(tag = 5, omit_empty)]
    pub unavailable_replicas: i32,
    /// `terminatingReplicas`.
    #[api(tag = 9, omit_empty)]
    pub terminating_replicas: Option<i32>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<DeploymentCondition>,
    /// `collisionCount`.
    #[api(tag = 8, omit_empty)]
    pub collision_count: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentStrategy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentstrategy-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeploymentStrategy {
    /// `type`.
    #[api(tag = 1, omit_empty)]
    pub r#type: DeploymentStrategyType,
    /// `rollingUpdate`.
    #[api(tag = 2, omit_empty)]
    pub rolling_update: Option<Box<RollingUpdateDeployment>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DeploymentStrategyType {
        /// `"Recreate"`
        RECREATE = "Recreate",
        /// `"RollingUpdate"`
        ROLLING_UPDATE = "RollingUpdate",
    }
}

/// See [`HTTPIngressPath` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingresspath-v1beta1-extensions).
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

/// See [`HTTPIngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingressrulevalue-v1beta1-extensions).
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

/// See [`IPBlock` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipblock-v1beta1-extensions).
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

/// See [`Ingress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingress-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1", plural = "ingresses", namespaced)]
#[object(subresources = [
    ("status", "extensions", "v1beta1", "Ingress", &["get", "patch", "update"]),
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

/// See [`IngressBackend` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressbackend-v1beta1-extensions).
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

/// A list of [`Ingress`].
pub type IngressList = meta::List<Ingress>;

/// See [`IngressLoadBalancerIngress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalanceringress-v1beta1-extensions).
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

/// See [`IngressLoadBalancerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressloadbalancerstatus-v1beta1-extensions).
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

/// See [`IngressPortStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressportstatus-v1beta1-extensions).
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

/// See [`IngressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrule-v1beta1-extensions).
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

/// See [`IngressRuleValue` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrulevalue-v1beta1-extensions).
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

/// See [`IngressSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressspec-v1beta1-extensions).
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

/// See [`IngressStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressstatus-v1beta1-extensions).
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

/// See [`IngressTLS` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresstls-v1beta1-extensions).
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

/// See [`NetworkPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicy-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1", plural = "networkpolicies", namespaced)]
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

/// See [`NetworkPolicyEgressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyegressrule-v1beta1-extensions).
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

/// See [`NetworkPolicyIngressRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyingressrule-v1beta1-extensions).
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

/// See [`NetworkPolicyPeer` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicypeer-v1beta1-extensions).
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

/// See [`NetworkPolicyPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyport-v1beta1-extensions).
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

/// See [`NetworkPolicySpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyspec-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkPolicySpec {
    /// `podSelector`, required.
    #[api(tag = 1)]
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

/// See [`ReplicaSet` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicaset-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1", plural = "replicasets", namespaced)]
#[object(subresources = [
    ("scale", "extensions", "v1beta1", "Scale", &["get", "patch", "update"]),
    ("status", "extensions", "v1beta1", "ReplicaSet", &["get", "patch", "update"]),
])]
#[object(conditions = ReplicaSetCondition)]
#[api(generated, debug)]
pub struct ReplicaSet {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ReplicaSetSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ReplicaSetStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ReplicaSetCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetcondition-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicaSetCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: ReplicaSetConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: crate::core::v1::ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ReplicaSetConditionType {
        /// `"ReplicaFailure"`
        REPLICA_FAILURE = "ReplicaFailure",
    }
}

/// A list of [`ReplicaSet`].
pub type ReplicaSetList = meta::List<ReplicaSet>;

/// See [`ReplicaSetSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetspec-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicaSetSpec {
    /// `replicas`.
    #[api(tag = 1, omit_empty)]
    pub replicas: Option<i32>,
    /// `minReadySeconds`.
    #[api(tag = 4, omit_empty)]
    pub min_ready_seconds: i32,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `template`.
    #[api(tag = 3, omit_empty)]
    pub template: crate::core::v1::PodTemplateSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ReplicaSetStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetstatus-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicaSetStatus {
    /// `replicas`, required.
    #[api(tag = 1)]
    pub replicas: i32,
    /// `fullyLabeledReplicas`.
    #[api(tag = 2, omit_empty)]
    pub fully_labeled_replicas: i32,
    /// `readyReplicas`.
    #[api(tag = 4, omit_empty)]
    pub ready_replicas: i32,
    /// `availableReplicas`.
    #[api(tag = 5, omit_empty)]
    pub available_replicas: i32,
    /// `terminatingReplicas`.
    #[api(tag = 7, omit_empty)]
    pub terminating_replicas: Option<i32>,
    /// `observedGeneration`.
    #[api(tag = 3, omit_empty)]
    pub observed_generation: i64,
    /// `conditions`, keyed by `type`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<ReplicaSetCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RollbackConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollbackconfig-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RollbackConfig {
    /// `revision`.
    #[api(tag = 1, omit_empty)]
    pub revision: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RollingUpdateDaemonSet` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatedaemonset-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RollingUpdateDaemonSet {
    /// `maxUnavailable`.
    #[api(tag = 1, omit_empty)]
    pub max_unavailable: Option<meta::IntOrString>,
    /// `maxSurge`.
    #[api(tag = 2, omit_empty)]
    pub max_surge: Option<meta::IntOrString>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RollingUpdateDeployment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatedeployment-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RollingUpdateDeployment {
    /// `maxUnavailable`.
    #[api(tag = 1, omit_empty)]
    pub max_unavailable: Option<meta::IntOrString>,
    /// `maxSurge`.
    #[api(tag = 2, omit_empty)]
    pub max_surge: Option<meta::IntOrString>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Scale` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scale-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "extensions", version = "v1beta1")]
#[api(generated, debug)]
pub struct Scale {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ScaleSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ScaleStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalespec-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleSpec {
    /// `replicas`, which the server defaults to `0`.
    #[api(tag = 1, omit_empty, schema_default = 0)]
    pub replicas: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalestatus-v1beta1-extensions).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleStatus {
    /// `replicas`, required.
    #[api(tag = 1)]
    pub replicas: i32,
    /// `selector`.
    #[api(tag = 2, omit_empty, map_type = "atomic")]
    pub selector: Map<Str>,
    /// `targetSelector`.
    #[api(tag = 3, omit_empty)]
    pub target_selector: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
