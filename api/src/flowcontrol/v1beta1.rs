// @generated from api/ledger by api/generator. Do not edit.

//! The types of `flowcontrol.apiserver.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `flowcontrol.apiserver.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<FlowSchema>()
        .resource::<PriorityLevelConfiguration>()
        .meta_kinds(GroupVersion::from_static("flowcontrol.apiserver.k8s.io", "v1beta1"))
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConditionStatus {
        /// `"True"`
        TRUE = "True",
        /// `"False"`
        FALSE = "False",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

/// See [`ExemptPriorityLevelConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#exemptprioritylevelconfiguration-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExemptPriorityLevelConfiguration {
    /// `nominalConcurrencyShares`.
    #[api(tag = 1, omit_empty)]
    pub nominal_concurrency_shares: Option<i32>,
    /// `lendablePercent`.
    #[api(tag = 2, omit_empty)]
    pub lendable_percent: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FlowDistinguisherMethod` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowdistinguishermethod-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlowDistinguisherMethod {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: FlowDistinguisherMethodType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct FlowDistinguisherMethodType {
        /// `"ByUser"`
        BY_USER = "ByUser",
        /// `"ByNamespace"`
        BY_NAMESPACE = "ByNamespace",
    }
}

/// See [`FlowSchema` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschema-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "flowcontrol.apiserver.k8s.io", version = "v1beta1", plural = "flowschemas", cluster)]
#[object(subresources = [
    ("status", "flowcontrol.apiserver.k8s.io", "v1beta1", "FlowSchema", &["get", "patch", "update"]),
])]
#[object(conditions = FlowSchemaCondition)]
#[api(generated, debug)]
pub struct FlowSchema {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: FlowSchemaSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: FlowSchemaStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FlowSchemaCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemacondition-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlowSchemaCondition {
    /// `type`, required.
    #[api(tag = 1, omit_empty, required)]
    pub r#type: Str,
    /// `status`.
    #[api(tag = 2, omit_empty)]
    pub status: ConditionStatus,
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

/// A list of [`FlowSchema`].
pub type FlowSchemaList = meta::List<FlowSchema>;

/// See [`FlowSchemaSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemaspec-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlowSchemaSpec {
    /// `priorityLevelConfiguration`, required.
    #[api(tag = 1)]
    pub priority_level_configuration: PriorityLevelConfigurationReference,
    /// `matchingPrecedence`.
    #[api(tag = 2, optional)]
    pub matching_precedence: i32,
    /// `distinguisherMethod`.
    #[api(tag = 3, omit_empty)]
    pub distinguisher_method: Option<Box<FlowDistinguisherMethod>>,
    /// `rules`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub rules: Vec<PolicyRulesWithSubjects>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FlowSchemaStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemastatus-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlowSchemaStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<FlowSchemaCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GroupSubject` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#groupsubject-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GroupSubject {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LimitResponse` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitresponse-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LimitResponse {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: LimitResponseType,
    /// `queuing`.
    #[api(tag = 2, omit_empty)]
    pub queuing: Option<Box<QueuingConfiguration>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct LimitResponseType {
        /// `"Queue"`
        QUEUE = "Queue",
        /// `"Reject"`
        REJECT = "Reject",
    }
}

/// See [`LimitedPriorityLevelConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitedprioritylevelconfiguration-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LimitedPriorityLevelConfiguration {
    /// `assuredConcurrencyShares`.
    #[api(tag = 1, optional)]
    pub assured_concurrency_shares: i32,
    /// `limitResponse`, required.
    #[api(tag = 2, omit_empty, required)]
    pub limit_response: LimitResponse,
    /// `lendablePercent`.
    #[api(tag = 3, omit_empty)]
    pub lendable_percent: Option<i32>,
    /// `borrowingLimitPercent`.
    #[api(tag = 4, omit_empty)]
    pub borrowing_limit_percent: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NonResourcePolicyRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nonresourcepolicyrule-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NonResourcePolicyRule {
    /// `verbs`, required.
    #[api(tag = 1, nullable, list_type = "set")]
    pub verbs: Vec<Str>,
    /// `nonResourceURLs`, required.
    #[api(tag = 6, rename = "nonResourceURLs", nullable, list_type = "set")]
    pub non_resource_urls: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PolicyRulesWithSubjects` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#policyruleswithsubjects-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PolicyRulesWithSubjects {
    /// `subjects`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub subjects: Vec<Subject>,
    /// `resourceRules`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub resource_rules: Vec<ResourcePolicyRule>,
    /// `nonResourceRules`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub non_resource_rules: Vec<NonResourcePolicyRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PriorityLevelConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfiguration-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "flowcontrol.apiserver.k8s.io", version = "v1beta1", plural = "prioritylevelconfigurations", cluster)]
#[object(subresources = [
    ("status", "flowcontrol.apiserver.k8s.io", "v1beta1", "PriorityLevelConfiguration", &["get", "patch", "update"]),
])]
#[object(conditions = PriorityLevelConfigurationCondition)]
#[api(generated, debug)]
pub struct PriorityLevelConfiguration {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: PriorityLevelConfigurationSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PriorityLevelConfigurationStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PriorityLevelConfigurationCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationcondition-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PriorityLevelConfigurationCondition {
    /// `type`, required.
    #[api(tag = 1, omit_empty, required)]
    pub r#type: Str,
    /// `status`.
    #[api(tag = 2, omit_empty)]
    pub status: ConditionStatus,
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

/// A list of [`PriorityLevelConfiguration`].
pub type PriorityLevelConfigurationList = meta::List<PriorityLevelConfiguration>;

/// See [`PriorityLevelConfigurationReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationreference-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PriorityLevelConfigurationReference {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PriorityLevelConfigurationSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationspec-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PriorityLevelConfigurationSpec {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: PriorityLevelEnablement,
    /// `limited`.
    #[api(tag = 2, omit_empty)]
    pub limited: Option<Box<LimitedPriorityLevelConfiguration>>,
    /// `exempt`.
    #[api(tag = 3, omit_empty)]
    pub exempt: Option<Box<ExemptPriorityLevelConfiguration>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PriorityLevelConfigurationStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationstatus-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PriorityLevelConfigurationStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<PriorityLevelConfigurationCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PriorityLevelEnablement {
        /// `"Exempt"`
        EXEMPT = "Exempt",
        /// `"Limited"`
        LIMITED = "Limited",
    }
}

/// See [`QueuingConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#queuingconfiguration-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct QueuingConfiguration {
    /// `queues`.
    #[api(tag = 1, optional)]
    pub queues: i32,
    /// `handSize`.
    #[api(tag = 2, optional)]
    pub hand_size: i32,
    /// `queueLengthLimit`.
    #[api(tag = 3, optional)]
    pub queue_length_limit: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourcePolicyRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepolicyrule-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourcePolicyRule {
    /// `verbs`, required.
    #[api(tag = 1, nullable, list_type = "set")]
    pub verbs: Vec<Str>,
    /// `apiGroups`, required.
    #[api(tag = 2, nullable, list_type = "set")]
    pub api_groups: Vec<Str>,
    /// `resources`, required.
    #[api(tag = 3, nullable, list_type = "set")]
    pub resources: Vec<Str>,
    /// `clusterScope`.
    #[api(tag = 4, omit_empty)]
    pub cluster_scope: bool,
    /// `namespaces`.
    #[api(tag = 5, nullable, optional, list_type = "set")]
    pub namespaces: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceAccountSubject` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccountsubject-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceAccountSubject {
    /// `namespace`, required.
    #[api(tag = 1)]
    pub namespace: Str,
    /// `name`, required.
    #[api(tag = 2)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Subject` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subject-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Subject {
    /// `kind`, required.
    #[api(tag = 1)]
    pub kind: SubjectKind,
    /// `user`.
    #[api(tag = 2, omit_empty)]
    pub user: Option<Box<UserSubject>>,
    /// `group`.
    #[api(tag = 3, omit_empty)]
    pub group: Option<Box<GroupSubject>>,
    /// `serviceAccount`.
    #[api(tag = 4, omit_empty)]
    pub service_account: Option<Box<ServiceAccountSubject>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SubjectKind {
        /// `"User"`
        USER = "User",
        /// `"Group"`
        GROUP = "Group",
        /// `"ServiceAccount"`
        SERVICE_ACCOUNT = "ServiceAccount",
    }
}

/// See [`UserSubject` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#usersubject-v1beta1-flowcontrol-apiserver-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct UserSubject {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
