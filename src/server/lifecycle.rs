//! The server's part of an object's metadata, from its creation to its deletion.

use std::fmt::Display;
use std::mem;

use super::{Effect, Outcome, Strategy, identity, namespace_of};
use crate::meta::{
    DeleteOptions, DeletionPropagation, ManagedFieldsEntry, ObjectMeta, Preconditions, Status, StatusReason, Time,
};
use crate::rest::Request;
use crate::validation::{self, FieldError, FieldErrors, Rejection};
use crate::{Error, ErrorKind, GroupKind, Kind, Result, Str};

impl<T: Kind> Strategy<T> {
    /// Makes `object` agree with the URL that it was sent to.
    pub(super) fn place(&self, object: &mut T, request: &Request) -> Result<(), Rejection> {
        let (meta, namespace) = (meta_mut(object)?, namespace_of(request).unwrap_or_default());
        if !namespace.is_empty() && !meta.namespace.is_empty() && meta.namespace != namespace {
            let problem = "the namespace of the provided object does not match the namespace sent on the request";
            return Err(Status::bad_request(problem).into());
        }
        meta.namespace = namespace.into();
        match request.name() {
            Some(name) if meta.name != name => {
                let problem =
                    format!("the name of the object ({}) does not match the name on the URL ({name})", meta.name);
                Err(Status::bad_request(problem).into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn create(&self, mut object: T) -> Result<Outcome<T>, Rejection> {
        self.swap_status.iter().for_each(|swap| swap(&mut object, &mut T::zero()));
        let meta = meta_mut(&mut object)?;
        (meta.uid, meta.creation_timestamp, meta.generation) = (identity::uid(), Time::now(), 1);
        (meta.deletion_timestamp, meta.deletion_grace_period_seconds, meta.self_link) = Default::default();
        if meta.name.is_empty() && !meta.generate_name.is_empty() {
            meta.name = identity::name(&meta.generate_name);
        }
        let has_version = !meta.resource_version.is_empty();
        self.validate(&object, None)?;
        if has_version {
            let problem = "resourceVersion should not be set on objects to be created";
            return Err(Status::failure(500, StatusReason::UNKNOWN, problem).into());
        }
        Ok(Outcome { code: 201, ..outcome(Effect::Create, object) })
    }

    /// An apply with a UID is meant for an object that exists.
    pub(super) fn create_by_apply(&self, mut object: T) -> Result<Outcome<T>, Rejection> {
        let meta = meta_mut(&mut object)?;
        if !meta.uid.is_empty() {
            let why = format!(
                "uid mismatch: the provided object specified UID {}, and no existing object was found",
                meta.uid
            );
            return Err(self.conflict(meta, why));
        }
        meta.resource_version = Default::default();
        self.create(object)
    }

    /// In a patch, a UID is no precondition but a change.
    pub(super) fn update_by_patch(&self, new: T, old: &T, is_status: bool) -> Result<Outcome<T>, Rejection> {
        let (sent, stored) = (meta(&new)?, meta(old)?);
        if !is_status && !sent.uid.is_empty() && sent.uid != stored.uid {
            let error = FieldError::invalid("metadata.uid", &sent.uid, "field is immutable");
            return Err(Rejection::new(&self.mapping.gvk().group_kind(), &stored.name, error.into()));
        }
        self.update(new, old, is_status)
    }

    pub(super) fn update(&self, mut new: T, old: &T, is_status: bool) -> Result<Outcome<T>, Rejection> {
        let stored = meta(old)?;
        self.check_lock(meta(&new)?, stored)?;
        let mut kept = old.clone();
        self.swap_status.iter().for_each(|swap| swap(&mut new, &mut kept));
        if is_status {
            meta_mut(&mut kept)?.managed_fields = mem::take(&mut meta_mut(&mut new)?.managed_fields);
            new = kept;
        }

        let sent = mem::replace(meta_mut(&mut new)?, stored.clone());
        let is_new_generation = !is_status && new != *old;
        *meta_mut(&mut new)? = ObjectMeta {
            uid: stored.uid.clone(),
            generation: stored.generation.saturating_add(is_new_generation.into()),
            creation_timestamp: stored.creation_timestamp,
            deletion_timestamp: stored.deletion_timestamp.or(sent.deletion_timestamp),
            deletion_grace_period_seconds: sent.deletion_grace_period_seconds.or(stored.deletion_grace_period_seconds),
            self_link: Default::default(),
            ..sent
        };
        self.validate(&new, Some(old))?;
        Ok(match meta(&new)? {
            meta if meta.deletion_timestamp.is_some() && meta.finalizers.is_empty() => outcome(Effect::Delete, new),
            _ if only_times_differ(&mut new, old)? => outcome(Effect::None, old.clone()),
            _ => outcome(Effect::Update, new),
        })
    }

    /// An object with finalizers is only marked. The update that takes the last one deletes it.
    pub(super) fn remove(&self, old: &T, options: &DeleteOptions) -> Result<Outcome<T>, Rejection> {
        let mut object = old.clone();
        let meta = meta_mut(&mut object)?;
        let Preconditions { uid, resource_version, .. } = options.preconditions.as_deref().cloned().unwrap_or_default();
        for (name, wanted, actual) in
            [("UID", uid, &meta.uid), ("ResourceVersion", resource_version, &meta.resource_version)]
        {
            if let Some(wanted) = wanted.filter(|wanted| wanted != actual) {
                return Err(self.conflict(meta, failed_precondition(name, &wanted, actual)));
            }
        }
        let is_changed = set_propagation(&mut meta.finalizers, options);
        let effect = match meta.deletion_timestamp {
            _ if meta.finalizers.is_empty() => Effect::Delete,
            Some(_) if is_changed => Effect::Update,
            Some(_) => Effect::None,
            None => {
                (meta.deletion_timestamp, meta.deletion_grace_period_seconds) = (Some(Time::now()), Some(0));
                meta.generation = meta.generation.saturating_add(1);
                Effect::Update
            }
        };
        Ok(outcome(effect, object))
    }

    fn check_lock(&self, sent: &ObjectMeta, stored: &ObjectMeta) -> Result<(), Rejection> {
        if !sent.uid.is_empty() && sent.uid != stored.uid {
            return Err(self.conflict(stored, failed_precondition("UID", &sent.uid, &stored.uid)));
        }
        if sent.resource_version.is_empty() {
            let error = FieldError::invalid("metadata.resourceVersion", &0, "must be specified for an update");
            // kube-apiserver names the resource here, and not the kind.
            let gvr = self.mapping.gvr();
            return Err(Rejection::new(&GroupKind::new(gvr.group(), gvr.resource()), &stored.name, error.into()));
        }
        if sent.resource_version != stored.resource_version {
            let why = "the object has been modified; please apply your changes to the latest version and try again";
            return Err(self.conflict(stored, why));
        }
        Ok(())
    }

    fn validate(&self, new: &T, old: Option<&T>) -> Result<(), Rejection> {
        let (sent, scheme) = (meta(new)?, self.codecs.scheme());
        let mut errors = FieldErrors::new();
        if let Some(old) = old {
            errors.extend(validation::metadata_update("metadata", sent, meta(old)?));
        }
        let more = validation::metadata("metadata", sent, self.mapping.is_namespaced(), self.name_format);
        let seen: std::collections::HashSet<String> = errors.iter().map(FieldError::to_string).collect();
        errors.extend(more.into_iter().filter(|error| !seen.contains(&error.to_string())));
        match old.map_or_else(|| scheme.validate_create(new), |old| scheme.validate_update(new, old)) {
            Err(rejection) if rejection.errors().is_empty() => return Err(rejection),
            Err(rejection) => errors.extend(rejection.errors().clone()),
            Ok(()) => {}
        }
        errors.into_result().map_err(|errors| Rejection::new(&self.mapping.gvk().group_kind(), &sent.name, errors))
    }

    fn conflict(&self, meta: &ObjectMeta, why: impl Display) -> Rejection {
        Status::conflict(&self.mapping.gvr().group_resource(), &meta.name, why).into()
    }
}

fn outcome<T>(effect: Effect, object: T) -> Outcome<T> {
    Outcome { effect, object, code: 200, findings: Vec::new() }
}

/// The garbage collector learns from a finalizer what is to become of the dependents. Without a
/// policy, the object's own finalizer stands. Tells whether anything changed.
fn set_propagation(finalizers: &mut Vec<Str>, options: &DeleteOptions) -> bool {
    const ORPHAN: &str = "orphan";
    const FOREGROUND: &str = "foregroundDeletion";
    let wanted = match (options.orphan_dependents, &options.propagation_policy) {
        (None, None) => return false,
        (Some(orphans), _) => orphans.then_some(ORPHAN),
        (_, Some(policy)) if *policy == DeletionPropagation::ORPHAN => Some(ORPHAN),
        (_, Some(policy)) => (*policy == DeletionPropagation::FOREGROUND).then_some(FOREGROUND),
    };
    let is_policy = |finalizer: &str| finalizer == ORPHAN || finalizer == FOREGROUND;
    if finalizers.iter().map(Str::as_str).find(|finalizer| is_policy(finalizer)) == wanted {
        return false;
    }
    finalizers.retain(|finalizer| !is_policy(finalizer));
    finalizers.extend(wanted.map(Str::from));
    true
}

fn failed_precondition(name: &str, wanted: &str, actual: &str) -> String {
    format!("Precondition failed: {name} in precondition: {wanted}, {name} in object meta: {actual}")
}

/// A write to a field that is put back moves the time of its manager, and nothing else.
fn only_times_differ<T: Kind>(new: &mut T, old: &T) -> Result<bool> {
    let entries = &meta(old)?.managed_fields;
    let sent = mem::replace(&mut meta_mut(new)?.managed_fields, entries.clone());
    let timeless = |entry: &ManagedFieldsEntry| ManagedFieldsEntry { time: None, ..entry.clone() };
    let is_same = new == old && sent.iter().map(timeless).eq(entries.iter().map(timeless));
    meta_mut(new)?.managed_fields = sent;
    Ok(is_same)
}

fn meta<T: Kind>(object: &T) -> Result<&ObjectMeta> {
    object.metadata_field().and_then(|field| field.downcast_ref()).ok_or_else(no_metadata::<T>)
}

pub(super) fn meta_mut<T: Kind>(object: &mut T) -> Result<&mut ObjectMeta> {
    object.metadata_field_mut().and_then(|field| field.downcast_mut()).ok_or_else(no_metadata::<T>)
}

fn no_metadata<T>() -> Error {
    Error::new(
        ErrorKind::Registration,
        format!("{} has no ObjectMeta, so it cannot be stored", std::any::type_name::<T>()),
    )
}
