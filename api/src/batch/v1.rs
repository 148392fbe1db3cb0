// @generated from api/ledger by api/generator. Do not edit.

//! The types of `batch/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `batch/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CronJob>()
        .resource::<Job>()
        .meta_kinds(GroupVersion::from_static("batch", "v1"))
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct CompletionMode {
        /// `"NonIndexed"`
        NON_INDEXED = "NonIndexed",
        /// `"Indexed"`
        INDEXED = "Indexed",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConcurrencyPolicy {
        /// `"Allow"`
        ALLOW = "Allow",
        /// `"Forbid"`
        FORBID = "Forbid",
        /// `"Replace"`
        REPLACE = "Replace",
    }
}

/// See [`CronJob` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjob-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "batch", version = "v1", plural = "cronjobs", namespaced, short_names = ["cj"], categories = ["all"])]
#[object(subresources = [
    ("status", "batch", "v1", "CronJob", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct CronJob {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: CronJobSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: CronJobStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`CronJob`].
pub type CronJobList = meta::List<CronJob>;

/// See [`CronJobSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjobspec-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CronJobSpec {
    /// `schedule`, required.
    #[api(tag = 1)]
    pub schedule: Str,
    /// `timeZone`.
    #[api(tag = 8, omit_empty)]
    pub time_zone: Option<Str>,
    /// `startingDeadlineSeconds`.
    #[api(tag = 2, omit_empty)]
    pub starting_deadline_seconds: Option<i64>,
    /// `concurrencyPolicy`.
    #[api(tag = 3, omit_empty)]
    pub concurrency_policy: ConcurrencyPolicy,
    /// `suspend`.
    #[api(tag = 4, omit_empty)]
    pub suspend: Option<bool>,
    /// `jobTemplate`, required.
    #[api(tag = 5)]
    pub job_template: JobTemplateSpec,
    /// `successfulJobsHistoryLimit`.
    #[api(tag = 6, omit_empty)]
    pub successful_jobs_history_limit: Option<i32>,
    /// `failedJobsHistoryLimit`.
    #[api(tag = 7, omit_empty)]
    pub failed_jobs_history_limit: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CronJobStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjobstatus-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CronJobStatus {
    /// `active`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub active: Vec<crate::core::v1::ObjectReference>,
    /// `lastScheduleTime`.
    #[api(tag = 4, omit_empty)]
    pub last_schedule_time: Option<meta::Time>,
    /// `lastSuccessfulTime`.
    #[api(tag = 5, omit_empty)]
    pub last_successful_time: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Job` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#job-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "batch", version = "v1", plural = "jobs", namespaced, categories = ["all"])]
#[object(subresources = [
    ("status", "batch", "v1", "Job", &["get", "patch", "update"]),
])]
#[object(conditions = JobCondition)]
#[api(generated, debug)]
pub struct Job {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: JobSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: JobStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JobCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobcondition-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: JobConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: crate::core::v1::ConditionStatus,
    /// `lastProbeTime`.
    #[api(tag = 3, omit_empty)]
    pub last_probe_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 5, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct JobConditionType {
        /// `"Suspended"`
        SUSPENDED = "Suspended",
        /// `"Complete"`
        COMPLETE = "Complete",
        /// `"Failed"`
        FAILED = "Failed",
        /// `"FailureTarget"`
        FAILURE_TARGET = "FailureTarget",
        /// `"SuccessCriteriaMet"`
        SUCCESS_CRITERIA_MET = "SuccessCriteriaMet",
    }
}

/// A list of [`Job`].
pub type JobList = meta::List<Job>;

/// See [`JobSchedulingConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobschedulingconfiguration-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobSchedulingConfiguration {
    /// `schedulingPolicy`.
    #[api(tag = 1, omit_empty)]
    pub scheduling_policy: Option<Box<crate::scheduling::v1alpha3::WorkloadPodGroupSchedulingPolicy>>,
    /// `schedulingConstraints`.
    #[api(tag = 2, omit_empty)]
    pub scheduling_constraints: Option<Box<crate::scheduling::v1alpha3::WorkloadPodGroupSchedulingConstraints>>,
    /// `disruptionMode`.
    #[api(tag = 3, omit_empty)]
    pub disruption_mode: Option<Box<crate::scheduling::v1alpha3::WorkloadPodGroupDisruptionMode>>,
    /// `resourceClaims`, keyed by `name`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub resource_claims: Vec<crate::scheduling::v1alpha3::WorkloadPodGroupResourceClaim>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JobSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobspec-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobSpec {
    /// `parallelism`.
    #[api(tag = 1, omit_empty)]
    pub parallelism: Option<i32>,
    /// `completions`.
    #[api(tag = 2, omit_empty)]
    pub completions: Option<i32>,
    /// `activeDeadlineSeconds`.
    #[api(tag = 3, omit_empty)]
    pub active_deadline_seconds: Option<i64>,
    /// `podFailurePolicy`.
    #[api(tag = 11, omit_empty)]
    pub pod_failure_policy: Option<Box<PodFailurePolicy>>,
    /// `successPolicy`.
    #[api(tag = 16, omit_empty)]
    pub success_policy: Option<Box<SuccessPolicy>>,
    /// `backoffLimit`.
    #[api(tag = 7, omit_empty)]
    pub backoff_limit: Option<i32>,
    /// `backoffLimitPerIndex`.
    #[api(tag = 12, omit_empty)]
    pub backoff_limit_per_index: Option<i32>,
    /// `maxFailedIndexes`.
    #[api(tag = 13, omit_empty)]
    pub max_failed_indexes: Option<i32>,
    /// `selector`.
    #[api(tag = 4, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `manualSelector`.
    #[api(tag = 5, omit_empty)]
    pub manual_selector: Option<bool>,
    /// `template`, required.
    #[api(tag = 6)]
    pub template: crate::core::v1::PodTemplateSpec,
    /// `ttlSecondsAfterFinished`.
    #[api(tag = 8, omit_empty)]
    pub ttl_seconds_after_finished: Option<i32>,
    /// `completionMode`.
    #[api(tag = 9, omit_empty)]
    pub completion_mode: Option<CompletionMode>,
    /// `suspend`.
    #[api(tag = 10, omit_empty)]
    pub suspend: Option<bool>,
    /// `podReplacementPolicy`.
    #[api(tag = 14, omit_empty)]
    pub pod_replacement_policy: Option<PodReplacementPolicy>,
    /// `managedBy`.
    #[api(tag = 15, omit_empty)]
    pub managed_by: Option<Str>,
    /// `scheduling`.
    #[api(tag = 17, omit_empty)]
    pub scheduling: Option<Box<JobSchedulingConfiguration>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JobStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobstatus-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobStatus {
    /// `conditions`.
    #[api(tag = 1, omit_empty, list_type = "atomic", patch_strategy = "merge", merge_key = "type")]
    pub conditions: Vec<JobCondition>,
    /// `startTime`.
    #[api(tag = 2, omit_empty)]
    pub start_time: Option<meta::Time>,
    /// `completionTime`.
    #[api(tag = 3, omit_empty)]
    pub completion_time: Option<meta::Time>,
    /// `active`.
    #[api(tag = 4, omit_empty)]
    pub active: i32,
    /// `succeeded`.
    #[api(tag = 5, omit_empty)]
    pub succeeded: i32,
    /// `failed`.
    #[api(tag = 6, omit_empty)]
    pub failed: i32,
    /// `terminating`.
    #[api(tag = 11, omit_empty)]
    pub terminating: Option<i32>,
    /// `completedIndexes`.
    #[api(tag = 7, omit_empty)]
    pub completed_indexes: Str,
    /// `failedIndexes`.
    #[api(tag = 10, omit_empty)]
    pub failed_indexes: Option<Str>,
    /// `uncountedTerminatedPods`.
    #[api(tag = 8, omit_empty)]
    pub uncounted_terminated_pods: Option<Box<UncountedTerminatedPods>>,
    /// `ready`.
    #[api(tag = 9, omit_empty)]
    pub ready: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JobTemplateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobtemplatespec-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobTemplateSpec {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: JobSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodFailurePolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicy-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodFailurePolicy {
    /// `rules`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub rules: Vec<PodFailurePolicyRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodFailurePolicyAction {
        /// `"FailJob"`
        FAIL_JOB = "FailJob",
        /// `"FailIndex"`
        FAIL_INDEX = "FailIndex",
        /// `"Ignore"`
        IGNORE = "Ignore",
        /// `"Count"`
        COUNT = "Count",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodFailurePolicyOnExitCodesOperator {
        /// `"In"`
        IN = "In",
        /// `"NotIn"`
        NOT_IN = "NotIn",
    }
}

/// See [`PodFailurePolicyOnExitCodesRequirement` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyonexitcodesrequirement-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodFailurePolicyOnExitCodesRequirement {
    /// `containerName`.
    #[api(tag = 1, omit_empty)]
    pub container_name: Option<Str>,
    /// `operator`, required.
    #[api(tag = 2)]
    pub operator: PodFailurePolicyOnExitCodesOperator,
    /// `values`, required.
    #[api(tag = 3, nullable, list_type = "set")]
    pub values: Vec<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodFailurePolicyOnPodConditionsPattern` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyonpodconditionspattern-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodFailurePolicyOnPodConditionsPattern {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: crate::core::v1::PodConditionType,
    /// `status`.
    #[api(tag = 2, optional)]
    pub status: crate::core::v1::ConditionStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodFailurePolicyRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyrule-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodFailurePolicyRule {
    /// `action`, required.
    #[api(tag = 1)]
    pub action: PodFailurePolicyAction,
    /// `onExitCodes`.
    #[api(tag = 2, omit_empty)]
    pub on_exit_codes: Option<Box<PodFailurePolicyOnExitCodesRequirement>>,
    /// `onPodConditions`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub on_pod_conditions: Vec<PodFailurePolicyOnPodConditionsPattern>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodReplacementPolicy {
        /// `"TerminatingOrFailed"`
        TERMINATING_OR_FAILED = "TerminatingOrFailed",
        /// `"Failed"`
        FAILED = "Failed",
    }
}

/// See [`SuccessPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#successpolicy-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SuccessPolicy {
    /// `rules`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub rules: Vec<SuccessPolicyRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SuccessPolicyRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#successpolicyrule-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SuccessPolicyRule {
    /// `succeededIndexes`.
    #[api(tag = 1, omit_empty)]
    pub succeeded_indexes: Option<Str>,
    /// `succeededCount`.
    #[api(tag = 2, omit_empty)]
    pub succeeded_count: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`UncountedTerminatedPods` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#uncountedterminatedpods-v1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct UncountedTerminatedPods {
    /// `succeeded`.
    #[api(tag = 1, omit_empty, list_type = "set")]
    pub succeeded: Vec<Str>,
    /// `failed`.
    #[api(tag = 2, omit_empty, list_type = "set")]
    pub failed: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
