//! Making owner references, and the rules for adding one to an object.

use crate::object::metadata::OwnerReference;
use crate::{Error, ErrorKind, Metadata, Object, Result};

impl OwnerReference {
    /// Points at `owner`, which does not manage the object.
    pub fn to(owner: &dyn Object) -> Result<Self> {
        let gvk = owner.gvk().filter(|gvk| !gvk.is_internal()).ok_or_else(|| {
            Error::new(ErrorKind::MissingKind, "the owner does not know its kind in a served version")
                .with_hint("convert it, or fill in an OwnerReference")
        })?;
        let metadata = metadata_of(owner)?;
        Ok(Self {
            api_version: gvk.api_version().into(),
            kind: gvk.kind().into(),
            name: metadata.name().into(),
            uid: metadata.uid().into(),
            ..Self::default()
        })
    }

    /// Points at `owner` as the controller, whose deletion in the foreground waits for the object.
    pub fn to_controller(owner: &dyn Object) -> Result<Self> {
        Ok(Self { controller: Some(true), block_owner_deletion: Some(true), ..Self::to(owner)? })
    }

    /// Whether this owner manages the object.
    pub fn is_controller(&self) -> bool {
        self.controller == Some(true)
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
        let rival = owners.iter().find(|other| other.is_controller()).filter(|other| !other.names_same(&self));
        if let Some(rival) = rival.filter(|_| self.is_controller()) {
            return Err(Error::invalid(format!("the object is already controlled by another {}", rival.kind)));
        }
        match owners.iter_mut().find(|other| other.names_same(&self)) {
            Some(same) if *same == self => return Ok(false),
            Some(same) => *same = self,
            None => owners.push(self),
        }
        object.set_owner_references(owners).map(|()| true)
    }
}

/// The garbage collector looks for an owner in the object's namespace, and deletes the object if
/// it finds none.
pub(crate) fn check_scope(owner: &dyn Object, namespace: &str) -> Result<()> {
    match metadata_of(owner)?.namespace() {
        own if own.is_empty() || own == namespace => Ok(()),
        _ if namespace.is_empty() => {
            Err(Error::invalid("an object without a namespace cannot have a namespaced owner")
                .with_hint("set its namespace first, if it is to have one"))
        }
        _ => Err(Error::invalid("the owner is in another namespace")),
    }
}

pub(crate) fn metadata_of(object: &dyn Object) -> Result<&dyn Metadata> {
    object.metadata().ok_or_else(|| Error::new(ErrorKind::WrongKind, "the object is of a kind without ObjectMeta"))
}
