//! What kube-apiserver checks in metadata, label selectors and conditions.

use std::collections::HashSet;

use super::names::condition_reason_error;
use super::{FieldErrors, NameFormat, check_manager, quote};
use crate::meta::{Condition, LabelSelector, ManagedFieldsEntry, ObjectMeta, OwnerReference};
use crate::{FieldPath, GroupVersionKind, Map, Str};

/// The most that the keys and values of an object's annotations may add up to.
pub(crate) const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// The errors in the metadata of a new object, whose name must be a `name_format`.
///
/// As on a server, a `generateName` must have been turned into a name first. For an untyped
/// object, take [`object_meta`](crate::Metadata::object_meta).
///
/// ```
/// use apimachinery::meta::ObjectMeta;
/// use apimachinery::validation::{self, NameFormat};
///
/// let metadata = ObjectMeta { name: "web".into(), ..Default::default() };
/// let errors = validation::metadata("metadata", &metadata, true, NameFormat::DnsSubdomain);
/// assert_eq!(errors.to_string(), "metadata.namespace: Required value");
/// ```
pub fn metadata(
    path: impl Into<FieldPath>,
    meta: &ObjectMeta,
    namespaced: bool,
    name_format: NameFormat,
) -> FieldErrors {
    let path = path.into();
    let mut errors = FieldErrors::new();
    if !meta.generate_name.is_empty() {
        for message in name_format.prefix_errors(&meta.generate_name) {
            errors.invalid(path.field("generateName"), &meta.generate_name, message);
        }
    }
    match meta.name.as_str() {
        "" => errors.required(path.field("name"), "name or generateName is required"),
        name => errors.extend(name_format.validate(path.field("name"), name)),
    }
    match (namespaced, meta.namespace.as_str()) {
        (true, "") => errors.required(path.field("namespace"), ""),
        (true, namespace) => errors.extend(NameFormat::DnsLabel.validate(path.field("namespace"), namespace)),
        (false, "") => {}
        (false, _) => errors.forbidden(path.field("namespace"), "not allowed on this type"),
    }
    if meta.generation < 0 {
        errors.invalid(path.field("generation"), &meta.generation, "must be greater than or equal to 0");
    }
    errors.extend(labels(path.field("labels"), &meta.labels));
    errors.extend(annotations(path.field("annotations"), &meta.annotations));
    owners(&mut errors, &path.field("ownerReferences"), &meta.owner_references);
    finalizers(&mut errors, &path.field("finalizers"), &meta.finalizers);
    managers(&mut errors, &path.field("managedFields"), &meta.managed_fields);
    errors
}

/// The errors in replacing the metadata `old` by `new`. A server checks [`metadata`] as well.
pub fn metadata_update(path: impl Into<FieldPath>, new: &ObjectMeta, old: &ObjectMeta) -> FieldErrors {
    let path = path.into();
    let mut errors = FieldErrors::new();
    if old.deletion_timestamp.is_some() {
        let known: HashSet<&Str> = old.finalizers.iter().collect();
        let mut added = Vec::from_iter(new.finalizers.iter().filter(|name| !known.contains(name)));
        crate::base::order::sort(&mut added);
        added.dedup();
        if !added.is_empty() {
            let added = Vec::from_iter(added.into_iter().map(|name| quote(name))).join(", ");
            let rule = "no new finalizers can be added if the object is being deleted";
            errors.forbidden(path.field("finalizers"), format!("{rule}, found new finalizers []string{{{added}}}"));
        }
    }
    if new.resource_version.is_empty() {
        errors.invalid(path.field("resourceVersion"), "", "must be specified for an update");
    }
    if new.generation < 0 {
        errors.invalid(path.field("generation"), &new.generation, "must be greater than or equal to 0");
    }
    if new.generation < old.generation {
        errors.invalid(path.field("generation"), &new.generation, "must not be decremented");
    }
    macro_rules! immutable {
        ($($field:ident = $name:literal),*) => {$(
            if new.$field != old.$field {
                errors.invalid(path.field($name), &new.$field, "field is immutable");
            }
        )*};
    }
    immutable!(name = "name", namespace = "namespace", uid = "uid", creation_timestamp = "creationTimestamp");
    immutable!(deletion_timestamp = "deletionTimestamp", deletion_grace_period_seconds = "deletionGracePeriodSeconds");
    errors.extend(labels(path.field("labels"), &new.labels));
    errors.extend(annotations(path.field("annotations"), &new.annotations));
    owners(&mut errors, &path.field("ownerReferences"), &new.owner_references);
    managers(&mut errors, &path.field("managedFields"), &new.managed_fields);
    errors
}

/// The errors in the keys and values of labels.
pub fn labels(path: impl Into<FieldPath>, labels: &Map<Str>) -> FieldErrors {
    let path = path.into();
    let mut errors = FieldErrors::new();
    for (key, value) in labels {
        errors.extend(NameFormat::LabelKey.validate(&path, key));
        errors.extend(NameFormat::LabelValue.validate(&path, value));
    }
    errors
}

/// The errors in the keys of annotations, and in their total size. No value is shown.
pub fn annotations(path: impl Into<FieldPath>, annotations: &Map<Str>) -> FieldErrors {
    let path = path.into();
    let mut errors = FieldErrors::new();
    for key in annotations.keys() {
        for message in annotation_key_errors(key) {
            errors.invalid(&path, key, message);
        }
    }
    if annotations.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        errors.too_long(path, MAX_ANNOTATION_BYTES);
    }
    errors
}

/// Unlike a label's key, an annotation's may have capitals in its prefix.
pub(crate) fn annotation_key_errors(key: &str) -> Vec<String> {
    let lowered: String = key.chars().filter_map(|character| character.to_lowercase().next()).collect();
    NameFormat::LabelKey.problems(&lowered)
}

/// The errors in a label selector.
pub fn label_selector(path: impl Into<FieldPath>, selector: &LabelSelector) -> FieldErrors {
    let path = path.into();
    let mut errors = labels(path.field("matchLabels"), &selector.match_labels);
    for (index, term) in selector.match_expressions.iter().enumerate() {
        let path = path.field("matchExpressions").index(index);
        let values = path.field("values");
        match (term.operator.as_str(), term.values.is_empty()) {
            ("In" | "NotIn", false) | ("Exists" | "DoesNotExist", true) => {}
            ("In" | "NotIn", true) => errors.required(&values, "must be specified when `operator` is 'In' or 'NotIn'"),
            ("Exists" | "DoesNotExist", false) => {
                errors.forbidden(&values, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
            }
            _ => errors.invalid(path.field("operator"), &term.operator, "not a valid selector operator"),
        }
        errors.extend(NameFormat::LabelKey.validate(path.field("key"), &term.key));
        for (index, value) in term.values.iter().enumerate() {
            errors.extend(NameFormat::LabelValue.validate(values.index(index), value));
        }
    }
    errors
}

/// The errors in a list of conditions.
pub fn conditions(path: impl Into<FieldPath>, conditions: &[Condition]) -> FieldErrors {
    const STATUSES: [&str; 3] = ["False", "True", "Unknown"];
    let path = path.into();
    let mut errors = FieldErrors::new();
    let mut types = HashSet::new();
    for (index, condition) in conditions.iter().enumerate() {
        let field = |name| path.index(index).field(name);
        if !types.insert(&condition.r#type) {
            errors.duplicate(path.index(index), &condition.r#type);
        }
        if condition.r#type.is_empty() {
            errors.required(field("type"), "is required");
        } else {
            errors.extend(NameFormat::LabelKey.validate(field("type"), &condition.r#type));
        }
        if condition.status.as_str().is_empty() {
            errors.required(field("status"), "");
        } else if !STATUSES.contains(&condition.status.as_str()) {
            errors.not_supported(field("status"), &condition.status, STATUSES);
        }
        if condition.observed_generation < 0 {
            let generation = &condition.observed_generation;
            errors.invalid(field("observedGeneration"), generation, "must be greater than or equal to zero");
        }
        if condition.last_transition_time.is_zero() {
            errors.required(field("lastTransitionTime"), "");
        }
        match condition_reason_error(&condition.reason) {
            _ if condition.reason.is_empty() => errors.required(field("reason"), ""),
            Some(message) => errors.invalid(field("reason"), &condition.reason, message),
            None => {}
        }
        for (name, text, max) in [("reason", &condition.reason, 1 << 10), ("message", &condition.message, 32 << 10)] {
            if text.len() > max {
                errors.too_long(field(name), max);
            }
        }
    }
    errors
}

fn owners(errors: &mut FieldErrors, path: &FieldPath, owners: &Vec<OwnerReference>) {
    let mut first_controller = None;
    let mut further_controllers = 0;
    for (index, owner) in owners.iter().enumerate() {
        let owner_path = path.index(index);
        let gvk = GroupVersionKind::from_type_meta(&owner.api_version, &owner.kind).ok();
        if owner.api_version.is_empty() {
            errors.required(owner_path.field("apiVersion"), "must not be empty");
        } else if gvk.as_ref().is_none_or(|gvk| gvk.version().is_empty()) {
            let rule = "must be <group>/<version> or <version>";
            errors.invalid(owner_path.field("apiVersion"), &owner.api_version, rule);
        }
        for (name, text) in [("kind", &owner.kind), ("name", &owner.name), ("uid", &owner.uid)] {
            if text.is_empty() {
                errors.required(owner_path.field(name), "must not be empty");
            }
        }
        if let Some(event) = gvk.filter(|gvk| *gvk == GroupVersionKind::from_static("", "v1", "Event")) {
            errors.invalid(&owner_path, owner, format_args!("{event} is disallowed from being an owner"));
        }
        if !owner.is_controller() {
            continue;
        }
        let name = format!("{}/{}", owner.kind, owner.name);
        let Some(first) = &first_controller else {
            first_controller = Some(name);
            continue;
        };
        // Each of these errors shows the whole list, so there must not be one for each entry.
        further_controllers += 1;
        if further_controllers <= 8 {
            let rule = "Only one reference can have Controller set to true";
            errors.invalid(path, owners, format_args!("{rule}. Found \"true\" in references for {first} and {name}"));
        }
    }
}

fn finalizers(errors: &mut FieldErrors, path: &FieldPath, finalizers: &Vec<Str>) {
    errors.extend(finalizers.iter().flat_map(|name| NameFormat::LabelKey.validate(path, name)));
    if ["orphan", "foregroundDeletion"].iter().all(|name| finalizers.iter().any(|finalizer| finalizer == name)) {
        errors.invalid(path, finalizers, "finalizer orphan and foregroundDeletion cannot be both set");
    }
}

fn managers(errors: &mut FieldErrors, path: &FieldPath, entries: &[ManagedFieldsEntry]) {
    for (index, entry) in entries.iter().enumerate() {
        let field = |name| path.index(index).field(name);
        match entry.operation.as_str() {
            "Apply" | "Update" => {}
            "" => errors.required(field("operation"), "must not be empty"),
            _ => errors.not_supported(field("operation"), &entry.operation, ["Apply", "Update"]),
        }
        if !matches!(entry.fields_type.as_str(), "" | "FieldsV1") {
            errors.invalid(field("fieldsType"), &entry.fields_type, "must be `FieldsV1`");
        }
        check_manager(field("manager"), &entry.manager, errors);
        if entry.subresource.len() > 256 {
            errors.too_long(field("subresource"), 256);
        }
    }
}
