// @generated from api/ledger by api/generator. Do not edit.

//! The types of `admissionregistration.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `admissionregistration.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<MutatingAdmissionPolicy>()
        .resource::<MutatingAdmissionPolicyBinding>()
        .resource::<MutatingWebhookConfiguration>()
        .resource::<ValidatingAdmissionPolicy>()
        .resource::<ValidatingAdmissionPolicyBinding>()
        .resource::<ValidatingWebhookConfiguration>()
        .meta_kinds(GroupVersion::from_static("admissionregistration.k8s.io", "v1"))
}

/// See [`ApplyConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#applyconfiguration-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ApplyConfiguration {
    /// `expression`.
    #[api(tag = 1, omit_empty)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AuditAnnotation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#auditannotation-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AuditAnnotation {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `valueExpression`, required.
    #[api(tag = 2)]
    pub value_expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ExpressionWarning` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#expressionwarning-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExpressionWarning {
    /// `fieldRef`, required.
    #[api(tag = 2)]
    pub field_ref: Str,
    /// `warning`, required.
    #[api(tag = 3)]
    pub warning: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct FailurePolicyType {
        /// `"Ignore"`
        IGNORE = "Ignore",
        /// `"Fail"`
        FAIL = "Fail",
    }
}

/// See [`JSONPatch` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonpatch-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JSONPatch {
    /// `expression`.
    #[api(tag = 1, omit_empty)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MatchCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#matchcondition-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MatchCondition {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `expression`, required.
    #[api(tag = 2)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct MatchPolicyType {
        /// `"Exact"`
        EXACT = "Exact",
        /// `"Equivalent"`
        EQUIVALENT = "Equivalent",
    }
}

/// See [`MatchResources` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#matchresources-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct MatchResources {
    /// `namespaceSelector`.
    #[api(tag = 1, omit_empty)]
    pub namespace_selector: Option<Box<meta::LabelSelector>>,
    /// `objectSelector`.
    #[api(tag = 2, omit_empty)]
    pub object_selector: Option<Box<meta::LabelSelector>>,
    /// `resourceRules`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub resource_rules: Vec<NamedRuleWithOperations>,
    /// `excludeResourceRules`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub exclude_resource_rules: Vec<NamedRuleWithOperations>,
    /// `matchPolicy`.
    #[api(tag = 7, omit_empty)]
    pub match_policy: Option<MatchPolicyType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MutatingAdmissionPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicy-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "mutatingadmissionpolicies", cluster, categories = ["api-extensions"])]
#[api(generated, debug)]
pub struct MutatingAdmissionPolicy {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: MutatingAdmissionPolicySpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MutatingAdmissionPolicyBinding` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybinding-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "mutatingadmissionpolicybindings", cluster, categories = ["api-extensions"])]
#[api(generated, debug)]
pub struct MutatingAdmissionPolicyBinding {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: MutatingAdmissionPolicyBindingSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`MutatingAdmissionPolicyBinding`].
pub type MutatingAdmissionPolicyBindingList = meta::List<MutatingAdmissionPolicyBinding>;

/// See [`MutatingAdmissionPolicyBindingSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybindingspec-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MutatingAdmissionPolicyBindingSpec {
    /// `policyName`.
    #[api(tag = 1, omit_empty)]
    pub policy_name: Str,
    /// `paramRef`.
    #[api(tag = 2, omit_empty)]
    pub param_ref: Option<Box<ParamRef>>,
    /// `matchResources`.
    #[api(tag = 3, omit_empty)]
    pub match_resources: Option<Box<MatchResources>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`MutatingAdmissionPolicy`].
pub type MutatingAdmissionPolicyList = meta::List<MutatingAdmissionPolicy>;

/// See [`MutatingAdmissionPolicySpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicyspec-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MutatingAdmissionPolicySpec {
    /// `paramKind`.
    #[api(tag = 1, omit_empty)]
    pub param_kind: Option<Box<ParamKind>>,
    /// `matchConstraints`.
    #[api(tag = 2, omit_empty)]
    pub match_constraints: Option<Box<MatchResources>>,
    /// `variables`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub variables: Vec<Variable>,
    /// `mutations`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub mutations: Vec<Mutation>,
    /// `failurePolicy`.
    #[api(tag = 5, omit_empty)]
    pub failure_policy: Option<FailurePolicyType>,
    /// `matchConditions`, keyed by `name`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub match_conditions: Vec<MatchCondition>,
    /// `reinvocationPolicy`.
    #[api(tag = 7, omit_empty)]
    pub reinvocation_policy: ReinvocationPolicyType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MutatingWebhook` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhook-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MutatingWebhook {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `clientConfig`, required.
    #[api(tag = 2)]
    pub client_config: WebhookClientConfig,
    /// `rules`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub rules: Vec<RuleWithOperations>,
    /// `failurePolicy`.
    #[api(tag = 4, omit_empty)]
    pub failure_policy: Option<FailurePolicyType>,
    /// `matchPolicy`.
    #[api(tag = 9, omit_empty)]
    pub match_policy: Option<MatchPolicyType>,
    /// `namespaceSelector`.
    #[api(tag = 5, omit_empty)]
    pub namespace_selector: Option<Box<meta::LabelSelector>>,
    /// `objectSelector`.
    #[api(tag = 11, omit_empty)]
    pub object_selector: Option<Box<meta::LabelSelector>>,
    /// `sideEffects`, required.
    #[api(tag = 6, nullable, required)]
    pub side_effects: Option<SideEffectClass>,
    /// `timeoutSeconds`.
    #[api(tag = 7, omit_empty)]
    pub timeout_seconds: Option<i32>,
    /// `admissionReviewVersions`, required.
    #[api(tag = 8, nullable, list_type = "atomic")]
    pub admission_review_versions: Vec<Str>,
    /// `reinvocationPolicy`.
    #[api(tag = 10, omit_empty)]
    pub reinvocation_policy: Option<ReinvocationPolicyType>,
    /// `matchConditions`, keyed by `name`.
    #[api(tag = 12, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub match_conditions: Vec<MatchCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MutatingWebhookConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhookconfiguration-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "mutatingwebhookconfigurations", cluster, categories = ["api-extensions"])]
#[api(generated, debug)]
pub struct MutatingWebhookConfiguration {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `webhooks`, keyed by `name`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub webhooks: Vec<MutatingWebhook>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`MutatingWebhookConfiguration`].
pub type MutatingWebhookConfigurationList = meta::List<MutatingWebhookConfiguration>;

/// See [`Mutation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutation-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Mutation {
    /// `patchType`, required.
    #[api(tag = 2)]
    pub patch_type: PatchType,
    /// `applyConfiguration`.
    #[api(tag = 3, omit_empty)]
    pub apply_configuration: Option<Box<ApplyConfiguration>>,
    /// `jsonPatch`.
    #[api(tag = 4, omit_empty)]
    pub json_patch: Option<Box<JSONPatch>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NamedRuleWithOperations` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namedrulewithoperations-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct NamedRuleWithOperations {
    /// `resourceNames`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub resource_names: Vec<Str>,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub rule_with_operations: RuleWithOperations,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct OperationType {
        /// `"*"`
        ALL = "*",
        /// `"CREATE"`
        CREATE = "CREATE",
        /// `"UPDATE"`
        UPDATE = "UPDATE",
        /// `"DELETE"`
        DELETE = "DELETE",
        /// `"CONNECT"`
        CONNECT = "CONNECT",
    }
}

/// See [`ParamKind` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#paramkind-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ParamKind {
    /// `apiVersion`.
    #[api(tag = 1, omit_empty)]
    pub api_version: Str,
    /// `kind`.
    #[api(tag = 2, omit_empty)]
    pub kind: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ParamRef` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#paramref-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ParamRef {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `namespace`.
    #[api(tag = 2, omit_empty)]
    pub namespace: Str,
    /// `selector`.
    #[api(tag = 3, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `parameterNotFoundAction`.
    #[api(tag = 4, omit_empty)]
    pub parameter_not_found_action: Option<ParameterNotFoundActionType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ParameterNotFoundActionType {
        /// `"Allow"`
        ALLOW = "Allow",
        /// `"Deny"`
        DENY = "Deny",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PatchType {
        /// `"ApplyConfiguration"`
        APPLY_CONFIGURATION = "ApplyConfiguration",
        /// `"JSONPatch"`
        JSON_PATCH = "JSONPatch",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ReinvocationPolicyType {
        /// `"Never"`
        NEVER = "Never",
        /// `"IfNeeded"`
        IF_NEEDED = "IfNeeded",
    }
}

/// See [`Rule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rule-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Rule {
    /// `apiGroups`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub api_groups: Vec<Str>,
    /// `apiVersions`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub api_versions: Vec<Str>,
    /// `resources`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub resources: Vec<Str>,
    /// `scope`.
    #[api(tag = 4, omit_empty)]
    pub scope: Option<ScopeType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RuleWithOperations` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rulewithoperations-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RuleWithOperations {
    /// `operations`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub operations: Vec<OperationType>,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub rule: Rule,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ScopeType {
        /// `"Cluster"`
        CLUSTER = "Cluster",
        /// `"Namespaced"`
        NAMESPACED = "Namespaced",
        /// `"*"`
        ALL_SCOPES = "*",
    }
}

/// See [`ServiceReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceReference {
    /// `namespace`, required.
    #[api(tag = 1)]
    pub namespace: Str,
    /// `name`, required.
    #[api(tag = 2)]
    pub name: Str,
    /// `path`.
    #[api(tag = 3, omit_empty)]
    pub path: Option<Str>,
    /// `port`.
    #[api(tag = 4, omit_empty)]
    pub port: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SideEffectClass {
        /// `"Unknown"`
        UNKNOWN = "Unknown",
        /// `"None"`
        NONE = "None",
        /// `"Some"`
        SOME = "Some",
        /// `"NoneOnDryRun"`
        NONE_ON_DRY_RUN = "NoneOnDryRun",
    }
}

/// See [`TypeChecking` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typechecking-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TypeChecking {
    /// `expressionWarnings`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub expression_warnings: Vec<ExpressionWarning>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidatingAdmissionPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicy-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "validatingadmissionpolicies", cluster, categories = ["api-extensions"])]
#[object(subresources = [
    ("status", "admissionregistration.k8s.io", "v1", "ValidatingAdmissionPolicy", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct ValidatingAdmissionPolicy {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ValidatingAdmissionPolicySpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ValidatingAdmissionPolicyStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidatingAdmissionPolicyBinding` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybinding-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "validatingadmissionpolicybindings", cluster, categories = ["api-extensions"])]
#[api(generated, debug)]
pub struct ValidatingAdmissionPolicyBinding {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: ValidatingAdmissionPolicyBindingSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ValidatingAdmissionPolicyBinding`].
pub type ValidatingAdmissionPolicyBindingList = meta::List<ValidatingAdmissionPolicyBinding>;

/// See [`ValidatingAdmissionPolicyBindingSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybindingspec-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ValidatingAdmissionPolicyBindingSpec {
    /// `policyName`, required.
    #[api(tag = 1, omit_empty, required)]
    pub policy_name: Str,
    /// `paramRef`.
    #[api(tag = 2, omit_empty)]
    pub param_ref: Option<Box<ParamRef>>,
    /// `matchResources`.
    #[api(tag = 3, omit_empty)]
    pub match_resources: Option<Box<MatchResources>>,
    /// `validationActions`, required.
    #[api(tag = 4, omit_empty, required, list_type = "set")]
    pub validation_actions: Vec<ValidationAction>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ValidatingAdmissionPolicy`].
pub type ValidatingAdmissionPolicyList = meta::List<ValidatingAdmissionPolicy>;

/// See [`ValidatingAdmissionPolicySpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicyspec-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ValidatingAdmissionPolicySpec {
    /// `paramKind`.
    #[api(tag = 1, omit_empty)]
    pub param_kind: Option<Box<ParamKind>>,
    /// `matchConstraints`.
    #[api(tag = 2, omit_empty)]
    pub match_constraints: Option<Box<MatchResources>>,
    /// `validations`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub validations: Vec<Validation>,
    /// `failurePolicy`.
    #[api(tag = 4, omit_empty)]
    pub failure_policy: Option<FailurePolicyType>,
    /// `auditAnnotations`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub audit_annotations: Vec<AuditAnnotation>,
    /// `matchConditions`, keyed by `name`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub match_conditions: Vec<MatchCondition>,
    /// `variables`, keyed by `name`.
    #[api(tag = 7, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub variables: Vec<Variable>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidatingAdmissionPolicyStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicystatus-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ValidatingAdmissionPolicyStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: i64,
    /// `typeChecking`.
    #[api(tag = 2, omit_empty)]
    pub type_checking: Option<Box<TypeChecking>>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 3, omit_empty, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidatingWebhook` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhook-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ValidatingWebhook {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `clientConfig`, required.
    #[api(tag = 2)]
    pub client_config: WebhookClientConfig,
    /// `rules`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub rules: Vec<RuleWithOperations>,
    /// `failurePolicy`.
    #[api(tag = 4, omit_empty)]
    pub failure_policy: Option<FailurePolicyType>,
    /// `matchPolicy`.
    #[api(tag = 9, omit_empty)]
    pub match_policy: Option<MatchPolicyType>,
    /// `namespaceSelector`.
    #[api(tag = 5, omit_empty)]
    pub namespace_selector: Option<Box<meta::LabelSelector>>,
    /// `objectSelector`.
    #[api(tag = 10, omit_empty)]
    pub object_selector: Option<Box<meta::LabelSelector>>,
    /// `sideEffects`, required.
    #[api(tag = 6, nullable, required)]
    pub side_effects: Option<SideEffectClass>,
    /// `timeoutSeconds`.
    #[api(tag = 7, omit_empty)]
    pub timeout_seconds: Option<i32>,
    /// `admissionReviewVersions`, required.
    #[api(tag = 8, nullable, list_type = "atomic")]
    pub admission_review_versions: Vec<Str>,
    /// `matchConditions`, keyed by `name`.
    #[api(tag = 11, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub match_conditions: Vec<MatchCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidatingWebhookConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhookconfiguration-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "admissionregistration.k8s.io", version = "v1", plural = "validatingwebhookconfigurations", cluster, categories = ["api-extensions"])]
#[api(generated, debug)]
pub struct ValidatingWebhookConfiguration {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `webhooks`, keyed by `name`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub webhooks: Vec<ValidatingWebhook>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ValidatingWebhookConfiguration`].
pub type ValidatingWebhookConfigurationList = meta::List<ValidatingWebhookConfiguration>;

/// See [`Validation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validation-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Validation {
    /// `expression`, required.
    #[api(tag = 1)]
    pub expression: Str,
    /// `message`.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    /// `reason`.
    #[api(tag = 3, omit_empty)]
    pub reason: Option<meta::StatusReason>,
    /// `messageExpression`.
    #[api(tag = 4, omit_empty)]
    pub message_expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ValidationAction {
        /// `"Deny"`
        DENY = "Deny",
        /// `"Warn"`
        WARN = "Warn",
        /// `"Audit"`
        AUDIT = "Audit",
    }
}

/// See [`Variable` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#variable-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct Variable {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `expression`, required.
    #[api(tag = 2)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WebhookClientConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookclientconfig-v1-admissionregistration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WebhookClientConfig {
    /// `url`.
    #[api(tag = 3, omit_empty)]
    pub url: Option<Str>,
    /// `service`.
    #[api(tag = 1, omit_empty)]
    pub service: Option<Box<ServiceReference>>,
    /// `caBundle`.
    #[api(tag = 2, omit_empty)]
    pub ca_bundle: Bytes,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
