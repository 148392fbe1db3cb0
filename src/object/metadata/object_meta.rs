//! [`ObjectMeta`] and its parts: what every stored object says about itself.

use crate::object::values::{FieldsV1, Time};
use crate::{Map, ObjectKey, Reflect, Str, UnknownFields, string_enum};

/// The identity and the bookkeeping of a stored object.
///
/// ```
/// use apimachinery::{json, meta::ObjectMeta};
///
/// let mut metadata = ObjectMeta { name: "web".into(), ..Default::default() };
/// metadata.labels.insert("tier", "front".into());
/// assert_eq!(json::to_string(&metadata)?, r#"{"name":"web","labels":{"tier":"front"}}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct ObjectMeta {
    /// Unique among the objects of its resource and namespace.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// A prefix from which the server makes up a name, if there is none.
    #[api(tag = 2, omit_empty)]
    pub generate_name: Str,
    /// Empty for objects that belong to the whole cluster.
    #[api(tag = 3, omit_empty)]
    pub namespace: Str,
    /// Servers no longer fill this in.
    #[api(tag = 4, omit_empty)]
    pub self_link: Str,
    /// Tells this object from earlier and later ones of the same name. Set by the server.
    #[api(tag = 5, omit_empty)]
    pub uid: Str,
    /// Changes with every write. Send it back to make an update conditional.
    #[api(tag = 6, omit_empty)]
    pub resource_version: Str,
    /// Counts the changes to the desired state. Set by the server.
    #[api(tag = 7, omit_empty)]
    pub generation: i64,
    /// When the server first stored the object.
    #[api(tag = 8, omit_empty, omit_zero)]
    pub creation_timestamp: Time,
    /// Set once deletion has been asked for: when the grace period ends.
    #[api(tag = 9, omit_empty)]
    pub deletion_timestamp: Option<Time>,
    /// The length of that grace period.
    #[api(tag = 10, omit_empty)]
    pub deletion_grace_period_seconds: Option<i64>,
    /// What selectors match.
    #[api(tag = 11, omit_empty)]
    pub labels: Map<Str>,
    /// Free-form data, which selectors do not see.
    #[api(tag = 12, omit_empty)]
    pub annotations: Map<Str>,
    /// The object is garbage once all of these are gone.
    #[api(tag = 13, omit_empty, list_keys = ["uid"])]
    pub owner_references: Vec<OwnerReference>,
    /// The clean-ups that are still due; deletion waits for the list to empty.
    #[api(tag = 14, omit_empty, list_type = "set", patch_strategy = "merge")]
    pub finalizers: Vec<Str>,
    /// Who set which fields, for server-side apply.
    #[api(tag = 17, omit_empty, list_type = "atomic")]
    pub managed_fields: Vec<ManagedFieldsEntry>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// These cannot fail. [`Metadata`](crate::Metadata) has their like for untyped objects too.
impl ObjectMeta {
    /// Whether deletion has been asked for, and waits for a finalizer or a grace period.
    pub fn is_being_deleted(&self) -> bool {
        self.deletion_timestamp.is_some()
    }

    /// Whether the finalizer `name` is there.
    pub fn contains_finalizer(&self, name: &str) -> bool {
        self.finalizers.iter().any(|finalizer| finalizer == name)
    }

    /// Adds the finalizer `name` unless it is there, and tells whether that is a change.
    pub fn insert_finalizer(&mut self, name: &str) -> bool {
        let is_new = !self.contains_finalizer(name);
        if is_new {
            self.finalizers.push(name.into());
        }
        is_new
    }

    /// Removes the finalizer `name`, however often it is there, and tells whether it was.
    pub fn drop_finalizer(&mut self, name: &str) -> bool {
        let count = self.finalizers.len();
        self.finalizers.retain(|finalizer| finalizer != name);
        self.finalizers.len() < count
    }

    /// The owner that manages the object.
    pub fn controller_reference(&self) -> Option<&OwnerReference> {
        self.owner_references.iter().find(|owner| owner.is_controller())
    }
}

impl From<&ObjectMeta> for ObjectKey {
    fn from(metadata: &ObjectMeta) -> Self {
        Self::new(&metadata.namespace, &metadata.name)
    }
}

/// Points at an owner, which is in the same namespace or in none.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug, map_type = "atomic")]
pub struct OwnerReference {
    /// The owner's group and version.
    #[api(tag = 5)]
    pub api_version: Str,
    /// The owner's kind.
    #[api(tag = 1)]
    pub kind: Str,
    /// The owner's name.
    #[api(tag = 3)]
    pub name: Str,
    /// The owner's UID.
    #[api(tag = 4)]
    pub uid: Str,
    /// True for the one owner that manages the object.
    #[api(tag = 6, omit_empty)]
    pub controller: Option<bool>,
    /// Whether deleting the owner in the foreground waits for this object.
    #[api(tag = 7, omit_empty)]
    pub block_owner_deletion: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

impl OwnerReference {
    /// Whether this owner manages the object.
    pub fn is_controller(&self) -> bool {
        self.controller == Some(true)
    }
}

/// The fields that one manager has set through one kind of operation.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct ManagedFieldsEntry {
    /// The name that the client gave itself.
    #[api(tag = 1, omit_empty)]
    pub manager: Str,
    /// How it set the fields.
    #[api(tag = 2, omit_empty)]
    pub operation: ManagedFieldsOperationType,
    /// The version in which the fields are named.
    #[api(tag = 3, omit_empty)]
    pub api_version: Str,
    /// When it last changed one of them.
    #[api(tag = 4, omit_empty)]
    pub time: Option<Time>,
    /// Always `FieldsV1`.
    #[api(tag = 6, omit_empty)]
    pub fields_type: Str,
    /// The set of fields.
    #[api(tag = 7, omit_empty)]
    pub fields_v1: Option<Box<FieldsV1>>,
    /// The subresource that it wrote to, if any.
    #[api(tag = 8, omit_empty)]
    pub subresource: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// How a manager came to own its fields.
    pub struct ManagedFieldsOperationType {
        /// By server-side apply.
        APPLY = "Apply",
        /// By any other write.
        UPDATE = "Update",
    }
}
