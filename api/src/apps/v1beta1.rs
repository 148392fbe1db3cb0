// @generated from api/ledger by api/generator. Do not edit.

//! The types of `apps/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `apps/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<ControllerRevision>()
        .resource::<Deployment>()
        .kind::<DeploymentRollback>()
        .kind::<Scale>()
        .resource::<StatefulSet>()
        .meta_kinds(GroupVersion::from_static("apps", "v1beta1"))
}

/// See [`ControllerRevision` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#controllerrevision-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apps", version = "v1beta1", plural = "controllerrevisions", namespaced)]
#[api(generated, debug)]
pub struct ControllerRevision {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `data`, required.
    #[api(tag = 2)]
    pub data: meta::RawExtension,
    /// `revision`.
    #[api(tag = 3, optional)]
    pub revision: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ControllerRevision`].
pub type ControllerRevisionList = meta::List<ControllerRevision>;

/// See [`Deployment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deployment-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apps", version = "v1beta1", plural = "deployments", namespaced, short_names = ["deploy"], categories = ["all"])]
#[object(subresources = [
    ("scale", "apps", "v1beta1", "Scale", &["get", "patch", "update"]),
    ("status", "apps", "v1beta1", "Deployment", &["get", "patch", "update"]),
])]
#[object(conditions = DeploymentCondition)]
#[api(generated, debug)]
pub struct Deployment {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: DeploymentSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: DeploymentStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentcondition-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeploymentCondition {
    /// `type`.
    #[api(tag = 1, optional)]
    pub r#type: DeploymentConditionType,
    /// `status`.
    #[api(tag = 2, optional)]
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

/// See [`DeploymentRollback` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentrollback-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apps", version = "v1beta1")]
#[api(generated, debug)]
pub struct DeploymentRollback {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `updatedAnnotations`.
    #[api(tag = 2, omit_empty)]
    pub updated_annotations: Map<Str>,
    /// `rollbackTo`.
    #[api(tag = 3, optional)]
    pub rollback_to: RollbackConfig,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeploymentSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentspec-v1beta1-apps).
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

/// See [`DeploymentStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentstatus-v1beta1-apps).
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

/// See [`DeploymentStrategy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentstrategy-v1beta1-apps).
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

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeClaimRetentionPolicyType {
        /// `"Retain"`
        RETAIN = "Retain",
        /// `"Delete"`
        DELETE = "Delete",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodManagementPolicyType {
        /// `"OrderedReady"`
        ORDERED_READY = "OrderedReady",
        /// `"Parallel"`
        PARALLEL = "Parallel",
    }
}

/// See [`RollbackConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollbackconfig-v1beta1-apps).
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

/// See [`RollingUpdateDeployment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatedeployment-v1beta1-apps).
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

/// See [`RollingUpdateStatefulSetStrategy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatestatefulsetstrategy-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RollingUpdateStatefulSetStrategy {
    /// `partition`.
    #[api(tag = 1, omit_empty)]
    pub partition: Option<i32>,
    /// `maxUnavailable`.
    #[api(tag = 2, omit_empty)]
    pub max_unavailable: Option<meta::IntOrString>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Scale` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scale-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apps", version = "v1beta1")]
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

/// See [`ScaleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalespec-v1beta1-apps).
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

/// See [`ScaleStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalestatus-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleStatus {
    /// `replicas`.
    #[api(tag = 1, optional)]
    pub replicas: i32,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Map<Str>,
    /// `targetSelector`.
    #[api(tag = 3, omit_empty)]
    pub target_selector: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSet` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulset-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apps", version = "v1beta1", plural = "statefulsets", namespaced, short_names = ["sts"], categories = ["all"])]
#[object(subresources = [
    ("scale", "apps", "v1beta1", "Scale", &["get", "patch", "update"]),
    ("status", "apps", "v1beta1", "StatefulSet", &["get", "patch", "update"]),
])]
#[object(conditions = StatefulSetCondition)]
#[api(generated, debug)]
pub struct StatefulSet {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: StatefulSetSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: StatefulSetStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSetCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetcondition-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetCondition {
    /// `type`.
    #[api(tag = 1, optional)]
    pub r#type: Str,
    /// `status`.
    #[api(tag = 2, optional)]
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

/// A list of [`StatefulSet`].
pub type StatefulSetList = meta::List<StatefulSet>;

/// See [`StatefulSetOrdinals` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetordinals-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetOrdinals {
    /// `start`.
    #[api(tag = 1, optional)]
    pub start: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSetPersistentVolumeClaimRetentionPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetpersistentvolumeclaimretentionpolicy-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetPersistentVolumeClaimRetentionPolicy {
    /// `whenDeleted`.
    #[api(tag = 1, omit_empty)]
    pub when_deleted: PersistentVolumeClaimRetentionPolicyType,
    /// `whenScaled`.
    #[api(tag = 2, omit_empty)]
    pub when_scaled: PersistentVolumeClaimRetentionPolicyType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSetSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetspec-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetSpec {
    /// `replicas`.
    #[api(tag = 1, omit_empty)]
    pub replicas: Option<i32>,
    /// `selector`, required.
    #[api(tag = 2, omit_empty, required)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `template`, required.
    #[api(tag = 3)]
    pub template: crate::core::v1::PodTemplateSpec,
    /// `volumeClaimTemplates`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub volume_claim_templates: Vec<crate::core::v1::PersistentVolumeClaim>,
    /// `serviceName`.
    #[api(tag = 5, optional)]
    pub service_name: Str,
    /// `podManagementPolicy`.
    #[api(tag = 6, omit_empty)]
    pub pod_management_policy: PodManagementPolicyType,
    /// `updateStrategy`.
    #[api(tag = 7, omit_empty)]
    pub update_strategy: StatefulSetUpdateStrategy,
    /// `revisionHistoryLimit`.
    #[api(tag = 8, omit_empty)]
    pub revision_history_limit: Option<i32>,
    /// `minReadySeconds`.
    #[api(tag = 9, omit_empty)]
    pub min_ready_seconds: i32,
    /// `persistentVolumeClaimRetentionPolicy`.
    #[api(tag = 10, omit_empty)]
    pub persistent_volume_claim_retention_policy: Option<Box<StatefulSetPersistentVolumeClaimRetentionPolicy>>,
    /// `ordinals`.
    #[api(tag = 11, omit_empty)]
    pub ordinals: Option<Box<StatefulSetOrdinals>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSetStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetstatus-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: Option<i64>,
    /// `replicas`, required.
    #[api(tag = 2)]
    pub replicas: i32,
    /// `readyReplicas`.
    #[api(tag = 3, omit_empty)]
    pub ready_replicas: i32,
    /// `currentReplicas`.
    #[api(tag = 4, omit_empty)]
    pub current_replicas: i32,
    /// `updatedReplicas`.
    #[api(tag = 5, omit_empty)]
    pub updated_replicas: i32,
    /// `currentRevision`.
    #[api(tag = 6, omit_empty)]
    pub current_revision: Str,
    /// `updateRevision`.
    #[api(tag = 7, omit_empty)]
    pub update_revision: Str,
    /// `collisionCount`.
    #[api(tag = 9, omit_empty)]
    pub collision_count: Option<i32>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 10, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<StatefulSetCondition>,
    /// `availableReplicas`.
    #[api(tag = 11, optional)]
    pub available_replicas: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StatefulSetUpdateStrategy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetupdatestrategy-v1beta1-apps).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StatefulSetUpdateStrategy {
    /// `type`.
    #[api(tag = 1, omit_empty)]
    pub r#type: StatefulSetUpdateStrategyType,
    /// `rollingUpdate`.
    #[api(tag = 2, omit_empty)]
    pub rolling_update: Option<Box<RollingUpdateStatefulSetStrategy>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct StatefulSetUpdateStrategyType {
        /// `"RollingUpdate"`
        ROLLING_UPDATE = "RollingUpdate",
        /// `"OnDelete"`
        ON_DELETE = "OnDelete",
    }
}
