//! What the server does with a custom resource that is created or updated.

use std::collections::HashSet;
use std::mem;

use super::Definition;
use super::definition::Version;
use super::structural::place::Place;
use super::structural::prune::read_metadata;
use super::structural::report::ErrorReport;
use super::structural::validate::{ratchet as previous, values as check};
use crate::meta::ObjectMeta;
use crate::validation::{self, FieldErrors, NameFormat, Rejection};
use crate::{Error, ErrorKind, Map, Metadata, Result, Str, Unstructured, Value, json};

/// The members of `metadata` that the server sets, whatever a new object says.
const SERVER_SET: [&str; 7] = [
    "uid",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "resourceVersion",
    "generation",
    "selfLink",
];

#[derive(Clone, Copy)]
enum Write<'a> {
    Create,
    Update(&'a Value),
    UpdateStatus(&'a Value),
    /// The outcome of an apply, and the object that was there.
    Applied(Option<&'a Value>),
    AppliedStatus(&'a Value),
}

impl Definition {
    /// Makes `object` what the server would answer a create with, or says why it would refuse.
    /// Gives a finding for each field that was dropped: those that its version lacks, and those that
    /// the stored version does.
    ///
    /// The metadata that a server sets, such as `uid`, is removed. What a request would supply may be
    /// absent, and stays so: the namespace, and the name if there is a `generateName`.
    pub fn create(&self, object: &mut Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Write::Create)
    }

    /// As [`create`](Self::create), for replacing the stored object `old`, which is in the same version.
    ///
    /// Transition rules apply, and a value that has not changed may stay invalid. The metadata that
    /// a server sets is taken from `old`.
    pub fn update(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Write::Update(&old.clone().into()))
    }

    /// As [`update`](Self::update), through the `status` subresource: all else is taken from `old`.
    pub fn update_status(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Write::UpdateStatus(&old.clone().into()))
    }

    /// As [`create`](Self::create) or, with `old`, [`update`](Self::update), for the outcome of a
    /// server-side apply. The server validates that before it prunes it, so a `null` is refused.
    pub fn applied(&self, object: &mut Unstructured, old: Option<&Unstructured>) -> Result<Vec<Error>, Rejection> {
        self.write(object, Write::Applied(old.map(|old| old.clone().into()).as_ref()))
    }

    /// As [`applied`](Self::applied), through the `status` subresource.
    pub fn applied_status(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Write::AppliedStatus(&old.clone().into()))
    }

    fn write(&self, object: &mut Unstructured, write: Write<'_>) -> Result<Vec<Error>, Rejection> {
        let version = self.version_of(object)?;
        if matches!(write, Write::UpdateStatus(_) | Write::AppliedStatus(_)) && !version.has_status {
            return Err(Error::invalid("this version has no status subresource").into());
        }
        let mut value = Value::from(mem::take(object));
        let outcome = self.admit(version, &mut value, write);
        *object = mem::take(value.make_map()).into();
        match outcome? {
            (findings, errors) if errors.is_empty() => Ok(findings),
            (_, errors) => Err(Rejection::new(self.group_kind(), object.name(), errors)),
        }
    }

    fn admit(&self, version: &Version, object: &mut Value, write: Write<'_>) -> Result<(Vec<Error>, FieldErrors)> {
        let is_applied = matches!(write, Write::Applied(_) | Write::AppliedStatus(_));
        let mut findings = if is_applied { Vec::new() } else { version.schema.prune(object)? };
        version.schema.apply_defaults(object)?;
        if !self.is_namespaced() {
            metadata_of(object).remove("namespace");
        }
        drop_repeated_owners(metadata_of(object));
        let mut faults = ErrorReport::default();
        match write {
            Write::Create | Write::Applied(None) => self.check_new(version, object, &mut faults)?,
            Write::Update(old) | Write::Applied(Some(old)) => check_update(version, object, old, &mut faults)?,
            Write::UpdateStatus(old) | Write::AppliedStatus(old) => check_status(version, object, old, &mut faults),
        }
        if is_applied {
            findings = version.schema.prune(object)?;
        }
        let errors = faults.finish();
        if errors.is_empty() {
            findings.extend(self.store_and_read(version, object)?);
        }
        Ok((findings, errors))
    }

    /// The answer to a write is read back from storage. Gives a finding for each field lost on the way.
    fn store_and_read(&self, version: &Version, object: &mut Value) -> Result<Vec<Error>> {
        let Some((name, stored)) = self.stored_apart_from(version) else {
            // A status that was dropped gets its default.
            if version.has_status {
                version.schema.apply_defaults(object)?;
            }
            return Ok(Vec::new());
        };
        let lost = stored.prune(object)?;
        stored.apply_defaults(object)?;
        version.schema.prune(object)?;
        let explain = |finding: Error| {
            let message = format!("lost on the way to {name}, the stored version: {}", finding.message());
            Error::new(ErrorKind::UnknownField, message).within(finding.path())
        };
        Ok(lost.into_iter().map(explain).collect())
    }

    fn check_new(&self, version: &Version, object: &mut Value, faults: &mut ErrorReport) -> Result<()> {
        if version.has_status {
            object.make_map().remove("status");
        }
        metadata_of(object).retain(|name, _| !SERVER_SET.contains(&name.as_str()));
        let mut metadata = checked_metadata(&object["metadata"])?;
        let is_generated = metadata.name.is_empty() && !metadata.generate_name.is_empty();
        if is_generated {
            metadata.name = generated_name(&metadata.generate_name);
            metadata_of(object).insert("name", (&metadata.name).into());
        }
        let has_namespace = !metadata.namespace.is_empty();
        faults.add_all(validation::metadata("metadata", &metadata, has_namespace, NameFormat::DnsSubdomain));
        check_content(version, object, None, faults);
        if is_generated {
            metadata_of(object).remove("name");
        }
        Ok(())
    }
}

fn check_update(version: &Version, object: &mut Value, old: &Value, faults: &mut ErrorReport) -> Result<()> {
    if version.has_status {
        copy_member(object.make_map(), old, "status");
    }
    let is_changed = !content(object).eq(content(old));
    let metadata = metadata_of(object);
    for name in SERVER_SET.into_iter().chain(["namespace"]) {
        let is_overruled =
            matches!(name, "creationTimestamp" | "deletionTimestamp") && !old["metadata"][name].is_null();
        if is_overruled || name == "generation" || !metadata.contains_key(name) {
            copy_member(metadata, &old["metadata"], name);
        }
    }
    if let (true, Some(Value::Int(generation))) = (is_changed, metadata.get_mut("generation")) {
        *generation = generation.saturating_add(1);
    }
    let mut metadata = checked_metadata(&object["metadata"])?;
    // Whether it is the latest is for storage to say.
    metadata.resource_version = "1".into();
    faults.add_all(validation::metadata_update("metadata", &metadata, &checked_metadata(&old["metadata"])?));
    check_content(version, object, Some(old), faults);
    let has_namespace = !metadata.namespace.is_empty();
    faults.add_all(validation::metadata("metadata", &metadata, has_namespace, NameFormat::PathSegment));
    Ok(())
}

fn check_status(version: &Version, object: &mut Value, old: &Value, faults: &mut ErrorReport) {
    let given = mem::replace(object, old.clone());
    copy_member(object.make_map(), &given, "status");
    copy_member(metadata_of(object), &given["metadata"], "managedFields");
    let node = version.schema.root().properties.get("status");
    if let Some((node, status)) = node.zip(previous::member(Some(object), "status")) {
        // The server checks the status on its own, so the texts of its errors leave that step out.
        let mut own = ErrorReport::default();
        check::check(node, status, previous::member(Some(old), "status"), &Place::Root, &mut own);
        faults.add_all(own.finish().into_iter().map(|error| error.within(&"status".into())).collect());
    }
    version.scale.iter().for_each(|scale| faults.add_all(scale.check_status(object)));
    version.schema.check_lists_and_rules(object, Some(old), faults);
}

fn check_content(version: &Version, object: &Value, old: Option<&Value>, faults: &mut ErrorReport) {
    version.schema.check_values(object, old, faults);
    if let Some(scale) = &version.scale {
        faults.add_all(scale.check_spec(object));
        faults.add_all(scale.check_status(object));
    }
    version.schema.check_lists_and_rules(object, old, faults);
}

/// Without `managedFields`, which the server replaces where they are malformed.
pub(super) fn checked_metadata(metadata: &Value) -> Result<ObjectMeta> {
    let (metadata, _) = read_metadata(metadata).map_err(|error| error.in_member("metadata"))?;
    Ok(ObjectMeta { managed_fields: Vec::new(), ..metadata })
}

/// A stand-in of the length that the server's would have.
pub(super) fn generated_name(prefix: &str) -> Str {
    format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(58)]).into()
}

fn metadata_of(object: &mut Value) -> &mut Map<Value> {
    object.make_map().get_or_insert_with("metadata", Value::default).make_map()
}

/// Only references that are equal in every member count as one.
fn drop_repeated_owners(metadata: &mut Map<Value>) {
    if let Some(Value::List(owners)) = metadata.get_mut("ownerReferences")
        && owners.len() > 1
    {
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(json::to_string(owner).unwrap_or_default()));
    }
}

fn content(object: &Value) -> impl Iterator<Item = (&Str, &Value)> {
    object.as_map().into_iter().flatten().filter(|(name, _)| *name != "metadata")
}

/// Makes `name` in `to` what it is in `from`, be that absent.
fn copy_member(to: &mut Map<Value>, from: &Value, name: &str) {
    match previous::member(Some(from), name) {
        Some(value) => to.insert(name, value.clone()),
        None => to.remove(name),
    };
}
