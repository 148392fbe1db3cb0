//! [`Watch`]: which objects a cache keeps, and how.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::PartialObjectMetadata;
use apimachinery::rest::Mapping;
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::{GroupVersionKind, GroupVersionResource, Object, ObjectKey, Reflect, Resource, Str};

use super::event::{Event, Filter};
use super::object_type::ObjectType;
use super::source::{Source, Transform};
use crate::{Error, ErrorKind, Permission};

const SHORTEST_RESYNC: Duration = Duration::from_secs(1);

/// Which objects a cache keeps, and how. It is only a description, which
/// [`Informers::cache`](super::Informers::cache) starts.
///
/// ```
/// use apimachinery_api::core::v1::{Pod, Secret};
/// use apimachinery_runtime::cache::{Watch, filters};
///
/// let web_pods = Watch::<Pod>::new().namespaces(["shop"]).labels("tier=web").filter(filters::labels_changed);
/// let secret_names = Watch::<Secret>::new().metadata();
/// ```
///
/// A mistake, such as a malformed selector, is the error of the cache's reads and of its health.
#[must_use]
pub struct Watch<T> {
    erased: DynWatch,
    object: PhantomData<fn() -> T>,
}

/// A [`Watch`] of any type.
#[derive(Clone)]
pub(crate) struct DynWatch {
    object_type: ObjectType,
    mapping: Mapping,
    namespaces: Namespaces,
    labels: Vec<String>,
    fields: Vec<String>,
    transforms: Vec<Transform>,
    /// Whether [`Watch::metadata`] came after functions that take the whole object.
    has_stranded_functions: bool,
    pub(super) is_packed: bool,
    pub(super) filters: Vec<Filter>,
    pub(super) resync: Option<Duration>,
}

#[derive(Clone, Debug)]
enum Namespaces {
    /// Those of the [`Informers`](super::Informers).
    Default,
    All,
    Named(BTreeSet<Str>),
}

impl<T: Resource> Watch<T> {
    /// All objects of the kind `T`, in the namespaces of the [`Informers`](super::Informers).
    pub fn new() -> Self {
        Self::of(&Mapping::of::<T>())
    }
}

impl<T: Object + Reflect> Watch<T> {
    /// All objects of the resource that `mapping` describes. `T` may be [`Unstructured`](apimachinery::Unstructured),
    /// a [`Foreign`](apimachinery::Foreign) or a typed kind.
    pub fn of(mapping: &Mapping) -> Self {
        Self { erased: DynWatch::new(ObjectType::of::<T>(), mapping.clone()), object: PhantomData }
    }

    /// Keeps only the metadata of each object, and the server sends no more than that. Call it before
    /// [`transform`](Self::transform) and [`filter`](Self::filter).
    pub fn metadata(self) -> Watch<PartialObjectMetadata> {
        let mut erased = self.erased;
        let has_functions = !erased.transforms.is_empty() || !erased.filters.is_empty();
        erased.has_stranded_functions |= has_functions && TypeId::of::<T>() != TypeId::of::<PartialObjectMetadata>();
        erased.object_type = ObjectType::of::<PartialObjectMetadata>();
        Watch { erased, object: PhantomData }
    }

    /// Only objects in these namespaces, of which there must be at least one. Each namespace has its own watch, so
    /// a Role in each is enough. A kind without namespaces ignores this.
    pub fn namespaces(mut self, namespaces: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        self.erased.namespaces = Namespaces::Named(namespaces.into_iter().map(Into::into).collect());
        self
    }

    /// Objects in all namespaces, even if the [`Informers`](super::Informers) have default ones.
    pub fn all_namespaces(mut self) -> Self {
        self.erased.namespaces = Namespaces::All;
        self
    }

    /// Only objects whose labels match, such as `tier=web`. Each call narrows the watch further.
    pub fn labels(mut self, selector: impl Display) -> Self {
        self.erased.labels.push(selector.to_string());
        self
    }

    /// Only objects whose fields match, such as `spec.nodeName=a`. Each call narrows the watch further.
    pub fn fields(mut self, selector: impl Display) -> Self {
        self.erased.fields.push(selector.to_string());
        self
    }

    /// Edits each object before it is stored, usually to drop what is not needed. Transforms run in the order of
    /// the calls. If one panics, the object is set aside as if it did not decode.
    ///
    /// An update of a transformed object would remove those parts from the server too, so write it with a patch.
    pub fn transform(mut self, edit: fn(&mut T)) -> Self {
        self.erased.transforms.push(Transform::new(edit));
        self
    }

    /// Keeps the objects encoded, and decodes one each time that it is read. That takes about a third of the
    /// memory and loses nothing. It holds for all caches that share this one's informer.
    pub fn packed(mut self) -> Self {
        self.erased.is_packed = true;
        self
    }

    /// Holds back the events for which `passes` is false. It changes neither what the cache keeps nor the events of
    /// other caches. An event must pass every filter. [`filters`](super::filters) has the common ones.
    pub fn filter(mut self, passes: impl Fn(&Event<T>) -> bool + Send + Sync + 'static) -> Self {
        self.erased.filters.push(Arc::new(move |event| passes(&event.typed())));
        self
    }

    /// Adds an [`Event::Resynced`] for every object each `period`, which is at least a second. It asks nothing of
    /// the server.
    pub fn resync(mut self, period: Duration) -> Self {
        self.erased.resync = Some(period.max(SHORTEST_RESYNC));
        self
    }

    pub(crate) fn erased(self) -> DynWatch {
        self.erased
    }
}

impl DynWatch {
    fn new(object_type: ObjectType, mapping: Mapping) -> Self {
        Self {
            object_type,
            mapping,
            namespaces: Namespaces::Default,
            labels: Vec::new(),
            fields: Vec::new(),
            transforms: Vec::new(),
            has_stranded_functions: false,
            is_packed: false,
            filters: Vec::new(),
            resync: None,
        }
    }

    pub(crate) fn mapping(&self) -> &Mapping {
        &self.mapping
    }

    /// The kind on the server, also if only its metadata is kept.
    pub(crate) fn gvk(&self) -> &GroupVersionKind {
        self.mapping.gvk()
    }

    pub(crate) fn gvr(&self) -> &GroupVersionResource {
        self.mapping.gvr()
    }

    pub(crate) fn is_namespaced(&self) -> bool {
        self.mapping.is_namespaced()
    }

    /// The Rust type of the objects.
    pub(crate) fn type_id(&self) -> TypeId {
        self.object_type.id
    }

    pub(crate) fn permission(&self) -> Permission {
        let permission = Permission::new(self.gvr().group_resource(), self.is_namespaced(), ["get", "list", "watch"]);
        match &self.namespaces {
            Namespaces::Default => permission,
            Namespaces::All => permission.all_namespaces(),
            Namespaces::Named(namespaces) => permission.namespaces(namespaces),
        }
    }

    /// The selectors in a canonical form, if a change can take an object out of them.
    pub(crate) fn changeable_selectors(&self) -> Option<String> {
        let labels: Selector = joined(&self.labels).parse().ok()?;
        let fields: FieldSelector = joined(&self.fields).parse().ok()?;
        let is_by_key = fields.terms().iter().all(|it| matches!(it.field(), "metadata.name" | "metadata.namespace"));
        (!labels.is_empty() || !is_by_key).then(|| format!("{labels};{fields}"))
    }

    pub(crate) fn has_filters(&self) -> bool {
        !self.filters.is_empty()
    }

    /// A watch of the same informers, which has every change and no resyncs.
    pub(crate) fn unfiltered(&self) -> Self {
        Self { filters: Vec::new(), resync: None, ..self.clone() }
    }

    /// The metadata of the objects in the same namespaces that match `labels`, in place of the selectors.
    pub(crate) fn metadata_matching(&self, labels: String) -> Self {
        let everything = Self::new(ObjectType::of::<PartialObjectMetadata>(), self.mapping.clone());
        Self { namespaces: self.namespaces.clone(), labels: vec![labels], ..everything }
    }

    /// Only the object `key`, whether or not it matches the selectors.
    pub(crate) fn only(&self, key: &ObjectKey) -> Result<Self, Error> {
        Ok(Self {
            namespaces: Namespaces::Named([key.namespace().into()].into()),
            labels: Vec::new(),
            fields: vec![FieldSelector::default().equals("metadata.name", key.name())?.to_string()],
            ..self.unfiltered()
        })
    }

    /// What to follow, sorted by namespace. `defaults` is `None` for all namespaces.
    pub(super) fn sources(&self, defaults: Option<&BTreeSet<Str>>) -> Result<Vec<Source>, Error> {
        if self.has_stranded_functions {
            return Err(self.mistake("call `metadata` before `transform` and `filter`"));
        }
        let labels = joined(&self.labels).parse();
        let fields = joined(&self.fields).parse();
        let everywhere = Source {
            object_type: self.object_type,
            mapping: self.mapping.clone(),
            namespace: None,
            labels: labels.map_err(|error| self.mistake("the label selector is malformed").with_source(error))?,
            fields: fields.map_err(|error| self.mistake("the field selector is malformed").with_source(error))?,
            transforms: self.transforms.clone(),
        };
        let namespaces = match &self.namespaces {
            _ if !self.is_namespaced() => None,
            Namespaces::Default => defaults,
            Namespaces::All => None,
            Namespaces::Named(namespaces) => Some(namespaces),
        };
        let Some(namespaces) = namespaces else { return Ok(vec![everywhere]) };
        if namespaces.is_empty() {
            return Err(self.mistake("the list of namespaces is empty"));
        }
        if namespaces.contains("") {
            return Err(self.mistake("the name of a namespace is empty"));
        }
        let within = |namespace: &Str| Source { namespace: Some(namespace.clone()), ..everywhere.clone() };
        Ok(namespaces.iter().map(within).collect())
    }

    fn mistake(&self, why: &str) -> Error {
        Error::new(ErrorKind::Config, format!("cannot watch {}: {why}", self.gvr().group_resource()))
    }
}

/// One selector that demands all of `selectors`.
fn joined(selectors: &[String]) -> String {
    let parts: Vec<&str> = selectors.iter().map(String::as_str).filter(|text| !text.trim().is_empty()).collect();
    parts.join(",")
}

impl<T: Resource> Default for Watch<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Watch<T> {
    fn clone(&self) -> Self {
        Self { erased: self.erased.clone(), object: PhantomData }
    }
}

impl<T> fmt::Debug for Watch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased.fmt(f)
    }
}

impl fmt::Debug for DynWatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch")
            .field("kind", self.gvk())
            .field("namespaces", &self.namespaces)
            .field("labels", &self.labels)
            .field("fields", &self.fields)
            .finish_non_exhaustive()
    }
}
