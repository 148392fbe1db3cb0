//! The objects that the reconciled object owns.

use std::sync::Arc;

use apimachinery::meta::{OwnerReference, PartialObjectMetadata};
use apimachinery::{Metadata, Object, ObjectKey, Reflect, StoredObject, Str};

use super::{Context, Scope};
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
        self.scope.pin_to_own(kind, &key, &mut child).await?;
        self.scope.surroundings.api(&kind.mapping, key.namespace()).force().apply(&child).await
    }

    /// Creates `child` as [`apply_owned`](Self::apply_owned) would. Unlike that, it can leave the name to the
    /// server, by `generate_name`.
    pub async fn create_owned<U: Object + Reflect + Clone>(&self, child: &U) -> Result<U, Error> {
        let kind = self.scope.surroundings.kinds.owned_as::<U>(child.gvk())?;
        let mut child = child.clone();
        let key = self.scope.adopt(kind, &mut child)?;
        self.scope.surroundings.api(&kind.mapping, key.namespace()).create(&child).await
    }

    /// The cached objects of the type `U` whose controlling owner is the reconciled object.
    pub async fn owned<U: Object + Reflect>(&self) -> Result<Vec<Arc<U>>, Error> {
        let kind = self.scope.surroundings.kinds.owned_and_cached::<U>()?;
        let cache = kind.cache.typed::<U>().expect("the cache was chosen by its type");
        cache.owned_by(&self.scope.uid()?).await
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

    /// Gives `child` its namespace and its owner, and returns its key.
    fn adopt(&self, kind: &Kind, child: &mut dyn Object) -> Result<ObjectKey, Error> {
        let owner = self.object.read_metadata()?;
        let refuse = |reason: &str| Err(about_child(kind, &child.key(), reason));
        // Cleaning up is no time for new children: a foreground deletion would wait for them for ever.
        if owner.is_being_deleted() {
            return refuse("its owner is being deleted");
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

    /// Checks that any object with the key is our child. Its UID then goes into `child`, so that the server refuses
    /// the apply if another has taken its place.
    async fn pin_to_own(&self, kind: &Kind, key: &ObjectKey, child: &mut dyn Object) -> Result<(), Error> {
        if key.name().is_empty() {
            return Err(about_child(kind, key, "an apply needs a name; `create_owned` can have one generated"));
        }
        let Some(existing) = self.find(kind, key).await? else { return Ok(()) };
        let own_uid = self.uid()?;
        match controller_of(&*existing) {
            Some(owner) if owner.uid == own_uid => {
                let uid = uid_of(&*existing)?;
                Ok(child.edit_metadata(|metadata| metadata.uid = uid)?)
            }
            Some(owner) => {
                let reason = format!("it belongs to another owner, a {:?} called {:?}", owner.kind, owner.name);
                Err(about_child(kind, key, &reason))
            }
            None => {
                Err(about_child(kind, key, "it exists and has no owner; delete it, or give it the owner reference"))
            }
        }
    }

    /// A cache with selectors does not hold every object, so a miss is put to the server.
    async fn find(&self, kind: &Kind, key: &ObjectKey) -> Result<Option<Arc<dyn Object>>, Error> {
        if let Some(cached) = kind.cache.get(key).await? {
            return Ok(Some(cached));
        }
        let api = self.surroundings.api::<PartialObjectMetadata>(&kind.mapping, key.namespace());
        Ok(api.get_optional(key.name()).await?.map(|object| Arc::new(object) as Arc<dyn Object>))
    }

    async fn delete_child(&self, kind: &Kind, name: &str) -> Result<bool, Error> {
        let children = kind.cache.owned_by(&self.uid()?).await?;
        let mut was_there = false;
        // The children of a cluster-scoped owner may have one name in several namespaces.
        for child in children.iter().filter(|child| child.key().name() == name) {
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

fn about_child(kind: &Kind, key: &ObjectKey, reason: &str) -> Error {
    let kind = kind.mapping.gvk().kind();
    Error::new(ErrorKind::Request, format!("cannot write the {kind} {:?} as a child: {reason}", key.to_string()))
}
