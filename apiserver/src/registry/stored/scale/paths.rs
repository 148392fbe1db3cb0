//! [`ScalePaths`]: where one version of a kind has the numbers of its scale.

use apimachinery::codec::{CodecFactory, FieldValidation};
use apimachinery::meta::{LabelSelector, ObjectMeta, Status};
use apimachinery::selector::Selector;
use apimachinery::{GroupVersionKind, Metadata, StoredObject, Str, Unstructured, Value, json};
use apimachinery_api::autoscaling::v1::Scale;

use crate::Rejection;

/// The replicas of a custom resource that lacks the field. No valid scale has this number.
pub(super) const ABSENT: i32 = i32::MIN;

/// Each path is like `.spec.replicas`.
#[derive(Clone)]
pub(in crate::registry) struct ScalePaths {
    wanted: Str,
    actual: Str,
    selector: Option<Str>,
}

impl ScalePaths {
    pub(in crate::registry) fn new(wanted: &str, actual: &str, selector: Option<&str>) -> Self {
        Self { wanted: wanted.into(), actual: actual.into(), selector: selector.map(Str::from) }
    }

    pub(super) fn wanted(&self) -> &str {
        &self.wanted
    }

    /// Makes sure that the type of `gvk` has the fields. A write to any other would be dropped.
    pub(in crate::registry) fn check(&self, codecs: &CodecFactory, gvk: &GroupVersionKind) -> apimachinery::Result<()> {
        let mut sample = Unstructured::new(gvk);
        sample.set(steps(&self.wanted), 1)?;
        sample.set(steps(&self.actual), 1)?;
        if let Some(selector) = &self.selector {
            sample.set(steps(selector), Value::Null)?;
        }
        codecs.decoder().field_validation(FieldValidation::Strict).decode(&json::to_vec(&sample)?)?;
        Ok(())
    }

    /// The scale of `object`. A type may leave out a zero, but in a custom resource an absent number is no zero.
    pub(super) fn read(&self, object: &Unstructured, is_custom: bool) -> Result<Scale, Rejection> {
        let own = object.read_metadata()?;
        let metadata = ObjectMeta {
            name: own.name.clone(),
            namespace: own.namespace.clone(),
            uid: own.uid.clone(),
            resource_version: own.resource_version.clone(),
            creation_timestamp: own.creation_timestamp,
            ..Default::default()
        };
        let mut scale = Scale { metadata, ..Default::default() };
        let number = |path: &str| object.get::<i32>(steps(path));
        scale.spec.replicas =
            number(&self.wanted).map_err(Status::internal)?.unwrap_or(if is_custom { ABSENT } else { 0 });
        scale.status.replicas = number(&self.actual).map_err(Status::internal)?.unwrap_or(0);
        if let Some(path) = &self.selector
            && let Some(selector) = object.get::<&Value>(steps(path)).map_err(Status::internal)?
        {
            scale.status.selector = selector_text(selector).map_err(Status::internal)?;
        }
        Ok(scale)
    }

    /// Gives `object` the replicas of `scale`, and its UID and resource version as preconditions.
    pub(super) fn write(&self, object: &mut Unstructured, scale: &Scale) -> Result<(), Rejection> {
        object.set(steps(&self.wanted), scale.spec.replicas)?;
        if !scale.metadata.resource_version.is_empty() {
            object.set_resource_version(&scale.metadata.resource_version);
        }
        if !scale.metadata.uid.is_empty() {
            object.set_uid(&scale.metadata.uid);
        }
        Ok(())
    }
}

pub(super) fn steps(path: &str) -> Vec<&str> {
    path.strip_prefix('.').unwrap_or(path).split('.').collect()
}

/// The field is the text itself, a `LabelSelector` as in a Deployment, or plain labels as in a ReplicationController.
fn selector_text(selector: &Value) -> apimachinery::Result<Str> {
    let structured: LabelSelector = match selector {
        Value::Null => return Ok(Str::new()),
        Value::Str(text) => return Ok(text.clone()),
        Value::Map(members) if members.values().all(|member| member.as_str().is_some()) => {
            LabelSelector { match_labels: selector.to_typed()?, ..Default::default() }
        }
        _ => selector.to_typed()?,
    };
    Ok(Selector::try_from(&structured)?.to_string().into())
}
