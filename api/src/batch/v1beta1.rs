// @generated from api/ledger by api/generator. Do not edit.

//! The types of `batch/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `batch/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CronJob>()
        .meta_kinds(GroupVersion::from_static("batch", "v1beta1"))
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

/// See [`CronJob` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjob-v1beta1-batch).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "batch", version = "v1beta1", plural = "cronjobs", namespaced, short_names = ["cj"], categories = ["all"])]
#[object(subresources = [
    ("status", "batch", "v1beta1", "CronJob", &["get", "patch", "update"]),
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

/// See [`CronJobSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjobspec-v1beta1-batch).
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

/// See [`CronJobStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjobstatus-v1beta1-batch).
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

/// See [`JobTemplateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobtemplatespec-v1beta1-batch).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JobTemplateSpec {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: crate::batch::v1::JobSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
