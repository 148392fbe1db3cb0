//! [`FieldManager`]: the server's side of apply.

mod kubectl;
mod ownership;

use std::fmt;
use std::sync::Arc;

use self::kubectl::{KUBECTL, refresh_last_applied};
use super::check::check;
use super::extract::extract;
use super::field_set::FieldSet;
use super::in_apply;
use super::managed_fields::{Identifier, Managers, reconcile};
use super::versions::{Source, Version, Versions, copy_entries, set_entries};
use crate::meta::{ManagedFieldsEntry, Time};
use crate::scheme::Scheme;
use crate::{Error, GroupVersionKind, Object, Result, Str, Unstructured, Value};

/// Merges applies and keeps `metadata.managedFields`, for one version of a kind and one subresource.
///
/// Objects may be [`Unstructured`] or of any type that converts to that version, such as an internal hub.
/// Build it once for each endpoint; clones share its tables.
///
/// ```
/// use apimachinery::meta::{ObjectMeta, Status};
/// use apimachinery::patch::FieldManager;
/// use apimachinery::scheme::Scheme;
/// use apimachinery::{Kind, Object, Reflect, yaml};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: Option<i32>,
/// }
///
/// let fields = FieldManager::new(&Scheme::builder().kind::<Oven>().build()?, &Oven::GVK)?;
/// let body = |degrees| yaml::from_str(&format!("{{apiVersion: example.com/v1, kind: Oven, degrees: {degrees}}}"));
///
/// let mut oven = Oven::default();
/// fields.apply(&mut oven, &body(220)?, "baker")?;
/// let conflict = Status::from(fields.apply(&mut oven, &body(180)?, "cook").unwrap_err());
/// assert_eq!(conflict.message, r#"Apply failed with 1 conflict: conflict with "baker": .degrees"#);
///
/// fields.force_apply(&mut oven, &body(180)?, "cook")?;
/// assert_eq!(oven.degrees, Some(180));
/// assert_eq!(oven.metadata.managed_fields[0].manager, "cook");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone)]
pub struct FieldManager {
    versions: Arc<Versions>,
    subresource: Str,
    reset: FieldSet,
    /// Whether this is a custom resource with the status subresource.
    pub(super) has_status: bool,
    clock: Arc<dyn Fn() -> Time + Send + Sync>,
}

impl FieldManager {
    /// For requests in the version `gvk`. The scheme gives its type and defaults, and converts for the
    /// managers that used another version.
    pub fn new(scheme: &Scheme, gvk: &GroupVersionKind) -> Result<Self> {
        Versions::of_scheme(scheme, gvk).map(Self::with_versions)
    }

    pub(super) fn with_versions(versions: Versions) -> Self {
        Self {
            versions: Arc::new(versions),
            subresource: Str::new(),
            reset: FieldSet::default(),
            has_status: false,
            clock: Arc::new(Time::now),
        }
    }

    /// Records the writes as made through a subresource, such as `status`.
    #[must_use]
    pub fn subresource(mut self, name: &str) -> Self {
        self.subresource = name.into();
        self
    }

    /// Names a field that this endpoint does not write: `["status"]` for a resource with that
    /// subresource, `["spec"]` for the subresource. Nothing in it is claimed or conflicts. Putting its
    /// old value back is left to the server.
    #[must_use]
    pub fn reset_field<'a>(mut self, path: impl IntoIterator<Item = &'a str>) -> Self {
        self.reset = self.reset.union(&FieldSet::of_field(&Vec::from_iter(path)));
        self
    }

    /// Takes the entries' times from `clock` instead of the system's.
    #[must_use]
    pub fn clock(mut self, clock: impl Fn() -> Time + Send + Sync + 'static) -> Self {
        self.clock = Arc::new(clock);
        self
    }

    /// The version and kind of the requests.
    pub fn gvk(&self) -> &GroupVersionKind {
        &self.versions.own().gvk
    }

    /// Merges `body` into `object`, removes what `manager` no longer sends and nobody else owns, and
    /// applies defaults. To create an object, start from an empty one. On an error it stays as it was.
    ///
    /// Changing a field that another manager owns is an [`ErrorKind::Conflict`](crate::ErrorKind::Conflict), whose
    /// [`Status`](crate::meta::Status) is kube-apiserver's 409.
    pub fn apply(&self, object: &mut dyn Object, body: &Unstructured, manager: &str) -> Result<()> {
        self.apply_with(object, body, manager, false)
    }

    /// [`apply`](Self::apply), taking conflicting fields from their owners.
    pub fn force_apply(&self, object: &mut dyn Object, body: &Unstructured, manager: &str) -> Result<()> {
        self.apply_with(object, body, manager, true)
    }

    /// Records any other write, by setting the `managedFields` of `new`: a replace or a patch of `old`,
    /// or without `old` a create. `manager` takes every field that it changed. Apply defaults first.
    ///
    /// Valid `managedFields` that `new` came with replace those of `old`, and `[{}]` clears them, except
    /// through a subresource. An object without any is not tracked until its next apply.
    ///
    /// On an error the write is not recorded, and `new` has the `managedFields` of `old`. A server stores
    /// it all the same, so that no manager loses its fields and the object can still be repaired.
    pub fn update(&self, old: Option<&dyn Object>, new: &mut dyn Object, manager: &str) -> Result<()> {
        match self.updated_entries(old, new, manager) {
            Ok(entries) => set_entries(new, entries),
            Err(error) => {
                match old {
                    Some(old) => copy_entries(old, new)?,
                    None => set_entries(new, Vec::new())?,
                }
                Err(error)
            }
        }
    }

    /// [`update`](Self::update) for a server, which stores a write even if it cannot record the owners.
    /// An error becomes a warning for the client.
    pub(crate) fn update_or_warn(
        &self,
        old: Option<&dyn Object>,
        new: &mut dyn Object,
        manager: &str,
    ) -> Option<Error> {
        let error = self.update(old, new, manager).err()?;
        Some(
            Error::new(error.kind(), format!("this write is not recorded in metadata.managedFields: {error}"))
                .with_source(error),
        )
    }

    /// What `manager` has applied to `object` and still owns, as a body to edit and apply again. It is
    /// in the version that the manager used, and holds the object's name even if the manager owns nothing.
    pub fn extract(&self, object: &dyn Object, manager: &str) -> Result<Unstructured> {
        let (value, entries) = self.versions.open(object)?;
        let claim = Managers::read(&entries?)?.0.remove(&self.identify(manager, false));
        let version = claim.as_ref().map(|claim| self.versions.find(&claim.version)).transpose()?.flatten();
        let (version, mut fields) = match version.zip(claim) {
            Some((version, claim)) => (version, claim.fields),
            None => (self.versions.own(), FieldSet::default()),
        };
        reconcile(&mut fields, version.root());
        for name in ["name", "namespace"] {
            fields = fields.union(&FieldSet::of_field(&["metadata", name]));
        }
        let value = self.versions.convert(value, self.versions.own(), version)?;
        let mut body = Unstructured::try_from(extract(&value, &fields, version.root())?)?;
        body.set_gvk(&version.gvk);
        Ok(body)
    }

    /// The names of the object's own fields, in every version.
    #[cfg(feature = "server")]
    pub(crate) fn top_level_fields(&self) -> impl Iterator<Item = &str> {
        let rules = self.versions.all().filter_map(|version| version.root().node.map.as_ref());
        rules.flat_map(|rule| rule.fields.keys()).map(Str::as_str)
    }

    /// Where the types of this endpoint come from.
    pub(in crate::patch) fn source(&self) -> &Source {
        &self.versions.source
    }

    /// All of `object`, in the version of the requests.
    pub(in crate::patch) fn document_of(&self, object: &dyn Object) -> Result<Value> {
        let (mut document, entries) = self.versions.open(object)?;
        if let Ok(entries) = entries
            && !entries.is_empty()
        {
            let metadata = document.make_map().get_or_insert_with("metadata", Value::default);
            metadata.make_map().insert("managedFields", Value::from_typed(&entries)?);
        }
        Ok(document)
    }

    /// The fields that this endpoint does not write, as a manager of `version` sees them.
    fn reset_in(&self, version: &Version) -> FieldSet {
        // kube-apiserver tells a custom resource's field manager the reset fields of its own version only.
        if !self.has_status || version.name != self.versions.own().name {
            return self.reset.clone();
        }
        match self.subresource.as_str() {
            "" => self.reset.union(&FieldSet::of_field(&["status"])),
            "status" => self.reset.union(&FieldSet::of_field(&["spec"])),
            _ => self.reset.clone(),
        }
    }

    fn identify(&self, manager: &str, is_update: bool) -> Identifier {
        Identifier {
            name: if manager.is_empty() { "unknown" } else { manager }.into(),
            updated_in: is_update.then(|| self.versions.own().name.clone()),
            subresource: self.subresource.clone(),
        }
    }

    fn apply_with(&self, object: &mut dyn Object, body: &Unstructured, manager: &str, force: bool) -> Result<()> {
        let checked = self.check_body(body)?;
        let (live, entries) = self.versions.open(object)?;
        let entries = entries.map_err(in_apply)?;
        let mut managers = Managers::read(&entries).map_err(in_apply)?;
        // An object that has not been tracked gives all that it has to a placeholder, so that the applier can conflict.
        if managers.0.is_empty() {
            let id = self.identify("before-first-apply", true);
            self.record_update(&self.versions.empty()?, &live, id, &mut managers).map_err(in_apply)?;
        }
        let id = self.identify(manager, false);
        let merged = self.record_apply(&live, &checked, &id, force, &mut managers).map_err(in_apply)?;
        // An unchanged typed object needs no decoding. An untyped one may still lack its defaults.
        let mut new = match merged {
            None if !object.is::<Unstructured>() => object.erased_clone(),
            merged => self.versions.close(merged.unwrap_or(live), object)?,
        };
        if manager == KUBECTL {
            refresh_last_applied(&mut *new, body)?;
        }

        let new_entries = managers.write()?;
        // Defaults and encoding may have undone the change. The entries then keep their times, so the write is a no-op.
        if differ_only_in_time(&entries, &new_entries) {
            set_entries(&mut *new, entries)?;
            if *new == *object {
                return Ok(());
            }
        }
        set_entries(&mut *new, new_entries)?;
        object.erased_assign(new);
        Ok(())
    }

    fn check_body(&self, body: &Unstructured) -> Result<Value> {
        let own = self.versions.own();
        if own.name != body.api_version() || own.gvk.kind() != body.kind() {
            return Err(self.versions.wrong_kind("body", body));
        }
        let mut checked = body.clone();
        if let Ok(Some(entries)) = checked.remove(["metadata", "managedFields"])
            && !entries.is_null()
        {
            return Err(Error::invalid("metadata.managedFields must be nil").with_hint("leave it out of an apply"));
        }
        let checked = Value::from(checked);
        check(&checked, own.root()).map_err(in_apply)?;
        Ok(checked)
    }

    fn updated_entries(
        &self,
        old: Option<&dyn Object>,
        new: &dyn Object,
        manager: &str,
    ) -> Result<Vec<ManagedFieldsEntry>> {
        let (after, sent) = self.versions.open(new)?;
        let (before, stored) = match old {
            Some(old) => self.versions.open(old)?,
            None => (self.versions.empty()?, Ok(Vec::new())),
        };
        // A client that knows nothing of managedFields, or garbles them, must not wipe them.
        let sent = sent.ok().filter(|_| self.subresource.is_empty()).unwrap_or_default();
        let mut managers = match Managers::read(&sent) {
            _ if sent == [ManagedFieldsEntry::default()] => Managers::default(),
            Ok(managers) if !managers.0.is_empty() => managers,
            _ => Managers::read(&stored?)?,
        };
        if old.is_none() || !managers.0.is_empty() {
            self.record_update(&before, &after, self.identify(manager, true), &mut managers)?;
        }
        managers.write()
    }
}

fn differ_only_in_time(old: &[ManagedFieldsEntry], new: &[ManagedFieldsEntry]) -> bool {
    let is_alike = |(old, new): (&ManagedFieldsEntry, &ManagedFieldsEntry)| {
        *old == ManagedFieldsEntry { time: old.time, ..new.clone() }
    };
    let pairs = || old.iter().zip(new);
    old.len() == new.len() && pairs().any(|(old, new)| old.time != new.time) && pairs().all(is_alike)
}

impl fmt::Debug for FieldManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("FieldManager");
        fields.field("gvk", self.gvk()).field("subresource", &self.subresource).finish_non_exhaustive()
    }
}
