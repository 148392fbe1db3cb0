//! Which fields of a type a server insists on.

use crate::reflect::{Field, Shape, StructShape};
use crate::schema::structural::place::Place;

/// The fields of built-in types that OpenAPI calls required, and that kube-apiserver does without:
/// it reads an absent field as its zero value, and for these the zero value is valid.
const VALID_WHEN_ZERO: &[(&str, &str)] = &[
    ("CSIDriver", "spec"),
    ("CSINode", "spec"),
    ("CSINodeSpec", "drivers"),
    ("CustomResourceDefinitionVersion", "served"),
    ("CustomResourceDefinitionVersion", "storage"),
    ("DeviceCapacity", "value"),
    ("Event", "involvedObject"),
    ("FieldSelectorRequirement", "operator"),
    ("ForZone", "name"),
    ("HTTPHeader", "value"),
    ("ISCSIPersistentVolumeSource", "lun"),
    ("ISCSIVolumeSource", "lun"),
    ("LimitRangeSpec", "limits"),
    ("PodFailurePolicy", "rules"),
    ("PreferredSchedulingTerm", "preference"),
    ("ResourcePool", "generation"),
    ("ScaleIOPersistentVolumeSource", "secretRef"),
    ("ScaleIOVolumeSource", "secretRef"),
    ("SleepAction", "seconds"),
    ("Sysctl", "value"),
    ("TokenRequest", "audience"),
];

/// Whether a new object is refused if the struct at `place` lacks `field`.
pub(crate) fn is_required(shape: &'static StructShape, field: &Field, place: &Place<'_>) -> bool {
    if !field.is_required() || shape.schema_default(field.name).is_ok_and(|default| default.is_some()) {
        return false;
    }
    // The status of a new object is discarded, and its metadata has checks of its own.
    if matches!(place.top().unwrap_or(field.name), "status" | "metadata") {
        return false;
    }
    if !Shape::Struct(shape).is_built_in() {
        return true;
    }
    // The server asks nothing of these parts of a template either.
    let is_unchecked = place.is_within("status") || place.is_within("metadata");
    !is_unchecked && !VALID_WHEN_ZERO.contains(&(shape.name, field.name))
}
