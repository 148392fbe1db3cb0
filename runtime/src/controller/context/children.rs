//! The objects that the reconciled object owns.

use std::sync::Arc;

use apimachinery::meta::{OwnerReference, PartialObjectMetadata};
use apimachinery::{Metadata, Object, ObjectKey, Reflect, StoredObject, Str};

use super::{Context, MAX_CONFLICTS, Scope};
use crate::controller::action::Deleted;
use crate::controller::kinds::Kind;
use crate::controller::triggers::controller_of;
use crate::{Error, ErrorKind};

/// Children. Their kind must be declared with [`Controller::owns`](crate::Controller::owns).
impl<T: Object + Reflect> Context<T> {
    /// Creates or changes `child` by a forced apply, with the reconciled object as its controlling owner. A child
    /// without a namespace goes to that of its owner.
    ///
    /// It is an error if an object of that name exists and has another owner, or none. Taking it over would have
    /// the garbage collector delete someone else's object.
    pub async fn apply_owned<U: Object + Reflect + Clone>(&self, child: &U) -> Result<U, Error> {
        let kind = self.scope.surroundings.kinds.owned_as::<U>(child.gvk())?;
        let mut child = child.clone();
        let key = self.scope.adopt(kind, &mut child)?;
        if key.name().is_empty() {
            return Err(about_child(kind, &key, "an apply needs a name; `create_owned` can have one generated"));
        }
        let api = self.scope.surroundings.api(&kind.mapping, key.namespace()).force();
        let mut existing = kind.cache.get(&key).await?;
        let mut conflicts = 0;
        loop {
            let mut pinned = child.clone();
            match &existing {
                Some(existing) => self.scope.pin_to_own(kind, &**existing, &mut pinned)?,
                None => pin_to_absence(&mut pinned)?,
            }
            let error = match api.apply(&pinned).await {
                Err(error) if error.is_conflict() && conflicts < MAX_CONFLICTS => error,
                outcome => return outcome,
            };
            conflicts += 1;
            let live = self.scope.fetch(kind, &key).await?;
            // The conflict is then with a version that the caller has put into the child.
            if version_of(live.as_deref()) == version_of(existing.as_deref()) {
                return Err(error);
            }
            existing = live;
        }
    }

    /// Creates `child` as [`apply_owned`](Self::apply_owned) would. Unlike that, it can leave the name to the
    /// server, by `generate_name`.
    ///
    /// It is an error if the child is outside the namespaces or the label selectors of its watch. It would never be
    /// [found](Self::owned), and each reconcile would create another.
    pub async fn create_owned<U: Object + Reflect + Clone>(&self, child: &U) -> Result<U, Error> {
        let kind = self.scope.surroundings.kinds.owned_as::<U>(child.gvk())?;
        let mut child = child.clone();
        let key = self.scope.adopt(kind, &mut child)?;
        if !kind.cache.selects(key.namespace(), &(&child as &dyn Object).read_metadata()?.labels) {
            return Err(about_child(kind, &key, "it is outside the namespaces or the labels that are watched"));
        }
        self.scope.surroundings.api(&kind.mapping, key.namespace()).create(&child).await
    }

    /// The cached objects of the type `U` whose controlling owner is the reconciled object.
    pub async fn owned<U: Object + Reflect>(&self) -> Result<Vec<Arc<U>>, Error> {
        let kind = self.scope.surroundings.kinds.owned_and_cached::<U>()?;
        let cache = kind.cache.typed::<U>().expect("the cache was chosen by its type");
        let mut children = cache.owned_by(&self.scope.uid()?).await?;
        children.retain(|child| self.scope.can_own(&**child));
        Ok(children)
    }

    /// Deletes the child `name` of the type `U`, and tells whether there was one. An object of that name that has
    /// another owner stays.
    pub async fn delete_owned<U: Object + Reflect>(&self, name: &str) -> Result<bool, Error> {
        let kind = self.scope.surroundings.kinds.owned_and_cached::<U>()?;
        self.scope.delete_child(kind, name).await
    }
}

impl Scope {
    fn uid(&self) -> Result<Str, Error> {
        uid_of(&*self.object)
    }

    /// Anyone can copy our UID into an object in another namespace, but Kubernetes ignores such a reference.
    fn can_own(&self, child: &dyn Object) -> bool {
        self.key.namespace().is_empty() || self.key.namespace() == child.key().namespace()
    }

    /// Gives `child` its namespace and its owner, and returns its key.
    fn adopt(&self, kind: &Kind, child: &mut dyn Object) -> Result<ObjectKey, Error> {
        let owner = self.object.read_metadata()?;
        let refuse = |reason: &str| Err(about_child(kind, &child.key(), reason));
        // Cleaning up is no time for new children: a foreground deletion would wait for them for ever.
        if owner.is_being_deleted() {
            let reason = "its owner is being deleted";
            return Err(about_child(kind, &child.key(), reason).with_source(Deleted(reason)));
        }
        let own_key = child.key();
        let namespace = match (kind.mapping.is_namespaced(), own_key.namespace(), self.key.namespace()) {
            (false, _, "") => "",
            (false, _, _) => return refuse("a namespaced object cannot own one that is not"),
            (true, "", "") => return refuse("it needs a namespace, since its owner has none"),
            (true, "", namespace) | (true, namespace, "") => namespace,
            (true, own, owners) if own == owners => own,
            (true, _, _) => return refuse("its owner is in another namespace"),
        };

        let gvk = self.surroundings.kinds.primary.mapping.gvk();
        let reference = OwnerReference {
            api_version: gvk.group_version().to_string().into(),
            kind: gvk.kind().into(),
            name: owner.name.clone(),
            uid: owner.uid.clone(),
            controller: Some(true),
            block_owner_deletion: Some(true),
            ..OwnerReference::default()
        };
        child.edit_metadata(|metadata| {
            metadata.namespace = namespace.into();
            metadata.set_owner_reference(reference)
        })??;
        Ok(child.key())
    }

    /// Checks that `existing` is our child. Its UID and version then go into `child`, so that the server refuses the
    /// apply if it has been replaced or orphaned since.
    fn pin_to_own(&self, kind: &Kind, existing: &dyn Object, child: &mut dyn Object) -> Result<(), Error> {
        let key = &existing.key();
        let own_uid = self.uid()?;
        match controller_of(existing) {
            Some(owner) if owner.uid == own_uid => {
                let uid = uid_of(existing)?;
                child.edit_metadata(|metadata| {
                    metadata.uid = uid;
                    if metadata.resource_version.is_empty() {
                        metadata.resource_version = existing.read_resource_version();
                    }
                })?;
                Ok(())
            }
            Some(owner) => {
                let reason = format!("it belongs to another owner, a {:?} called {:?}", owner.kind, owner.name);
                Err(self.name_is_taken(kind, key, &reason))
            }
            None => Err(self.name_is_taken(
                kind,
                key,
                "it exists and has no owner; delete it, or give it the owner reference",
            )),
        }
    }

    /// Only the owner's user can cure this, and they see events and not our log.
    fn name_is_taken(&self, kind: &Kind, key: &ObjectKey, reason: &str) -> Error {
        let error = about_child(kind, key, reason);
        self.record(true, "NameTaken", &error.to_string());
        error
    }

    async fn fetch(&self, kind: &Kind, key: &ObjectKey) -> Result<Option<Arc<dyn Object>>, Error> {
        let api = self.surroundings.api::<PartialObjectMetadata>(&kind.mapping, key.namespace());
        Ok(api.get_optional(key.name()).await?.map(|object| Arc::new(object) as Arc<dyn Object>))
    }

    async fn delete_child(&self, kind: &Kind, name: &str) -> Result<bool, Error> {
        let children = kind.cache.owned_by(&self.uid()?).await?;
        let mut was_there = false;
        // The children of a cluster-scoped owner may have one name in several namespaces.
        for child in children.iter().filter(|child| child.key().name() == name && self.can_own(&***child)) {
            let api = self.surroundings.api::<PartialObjectMetadata>(&kind.mapping, child.key().namespace());
            match api.delete(name).if_uid(&uid_of(&**child)?).await {
                Ok(_) => was_there = true,
                Err(error) if error.is_not_found() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(was_there)
    }
}

pub(super) fn uid_of(object: &dyn Object) -> Result<Str, Error> {
    match object.metadata() {
        Some(metadata) => Ok(metadata.uid().into()),
        None => Ok(object.read_metadata()?.uid.clone()),
    }
}

/// Lets the apply of `child` create it, and makes it a conflict if there is an object that the cache lacks.
fn pin_to_absence(child: &mut dyn Object) -> Result<(), Error> {
    // A server ignores the version in an apply that creates. No object has this one, which is that of an empty store.
    Ok(child.edit_metadata(|metadata| metadata.resource_version = "1".into())?)
}

fn version_of(object: Option<&dyn Object>) -> Option<Str> {
    object.map(|object| object.read_resource_version())
}

fn about_child(kind: &Kind, key: &ObjectKey, reason: &str) -> Error {
    let kind = kind.mapping.gvk().kind();
    Error::new(ErrorKind::Request, format!("cannot write the {kind} {:?} as a child: {reason}", key.to_string()))
}
