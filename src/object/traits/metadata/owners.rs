//! Making owner references, and the rules for adding one to an object.

use crate::object::metadata::OwnerReference;
use crate::object::traits::members;
use crate::{Error, ErrorKind, GroupVersionKind, Metadata, Object, Result, Str};

impl OwnerReference {
    /// Points at `owner`, which does not manage the object.
    ///
    /// A [`Foreign`](crate::Foreign) can be an owner if it writes its `apiVersion` and `kind`, as
    /// the types of k8s-openapi and kube-rs do.
    pub fn to(owner: &dyn Object) -> Result<Self> {
        let gvk = owner.gvk().or_else(|| written_gvk(owner)).filter(|gvk| !gvk.is_internal()).ok_or_else(|| {
            Error::new(ErrorKind::MissingKind, "the owner does not know its kind in a served version")
                .with_hint("convert it, or fill in an OwnerReference")
        })?;
        Ok(Self {
            api_version: gvk.api_version().into(),
            kind: gvk.kind().into(),
            name: metadata_text(owner, "name")?,
            uid: metadata_text(owner, "uid")?,
            ..Self::default()
        })
    }

    /// Points at `owner` as the controller, whose deletion in the foreground waits for the object.
    pub fn to_controller(owner: &dyn Object) -> Result<Self> {
        Ok(Self { controller: Some(true), block_owner_deletion: Some(true), ..Self::to(owner)? })
    }

    /// Whether both name one group, kind and name. The version and the UID may differ, since an
    /// owner that was deleted and made again takes its own place.
    pub(crate) fn names_same(&self, other: &Self) -> bool {
        fn group(api_version: &str) -> Option<&str> {
            let (group, version) = api_version.split_once('/').unwrap_or_default();
            (!version.contains('/')).then_some(group)
        }
        let is_same_group = group(&self.api_version).is_some_and(|own| Some(own) == group(&other.api_version));
        is_same_group && self.kind == other.kind && self.name == other.name
    }

    /// Puts this in the place of any reference to the same owner, and tells whether that is a change.
    pub(crate) fn set_on(self, object: &mut (impl Metadata + ?Sized)) -> Result<bool> {
        let mut owners = object.owner_references()?.into_owned();
        if self.is_controller()
            && let Some(controller) = owners.iter().find(|other| other.is_controller())
            && !controller.names_same(&self)
        {
            return Err(Error::invalid(format!("the object is already controlled by another {}", controller.kind)));
        }
        match owners.iter_mut().find(|other| other.names_same(&self)) {
            Some(same) if *same == self => return Ok(false),
            Some(same) => *same = self,
            None => owners.push(self),
        }
        object.set_owner_references(owners)?;
        Ok(true)
    }
}

/// The garbage collector looks for an owner in the object's namespace, and deletes the object if
/// it finds none.
pub(super) fn check_scope(owner: &dyn Object, namespace: &str) -> Result<()> {
    let owner_namespace = metadata_text(owner, "namespace")?;
    if owner_namespace.is_empty() || owner_namespace == namespace {
        return Ok(());
    }
    if namespace.is_empty() {
        return Err(Error::invalid("an object without a namespace cannot have a namespaced owner")
            .with_hint("set its namespace first, if it is to have one"));
    }
    Err(Error::invalid("the owner is in another namespace"))
}

/// The identity that a serde-only object writes into its JSON.
fn written_gvk(owner: &dyn Object) -> Option<GroupVersionKind> {
    let api_version = members::text(owner, &["apiVersion"]);
    let kind = members::text(owner, &["kind"]);
    let gvk = GroupVersionKind::from_type_meta(&api_version, &kind).ok()?;
    (!gvk.version().is_empty() && !gvk.kind().is_empty()).then_some(gvk)
}

fn metadata_text(owner: &dyn Object, field: &str) -> Result<Str> {
    // Where only serde knows the metadata, a name is what tells it from that of a list.
    if owner.metadata().is_none() && members::text(owner, &["metadata", "name"]).is_empty() {
        return Err(Error::new(ErrorKind::WrongKind, "the owner has no ObjectMeta with a name"));
    }
    Ok(members::text(owner, &["metadata", field]))
}
