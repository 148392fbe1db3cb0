//! [`Strategy`]: the settings and hooks of a resource, and the way into its writes.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::sync::Arc;
use std::{fmt, mem};

use super::endpoint::Endpoint;
use super::outcome::Outcome;
use super::rules::{CustomContent, Part, Rules, STATUS};
use super::stages::Write;
use super::typed::TypedContent;
use crate::codec::{CodecFactory, Negotiated};
use crate::patch::FieldManager;
use crate::rest::{Mapping, Request, Verb};
use crate::schema::Definition;
use crate::schema::type_schema::TypeSchema;
use crate::validation::{NameFormat, Rejection};
use crate::{Error, ErrorKind, Kind, Limits, Object, Reflect, Result, Unstructured};

/// How one version of a resource is written. Unless its hooks say otherwise, the rules are those that
/// kube-apiserver has for custom resources. It is cheap to clone.
///
/// `T` is the type that the server works with: the version's own, its hub, or [`Unstructured`] for a
/// resource that a [`Definition`] describes.
///
/// ```
/// use apimachinery::rest::{Mapping, Request};
/// use apimachinery::server::{Effect, Strategy};
/// use apimachinery::{Object, Reflect, codec::CodecFactory, meta::ObjectMeta, scheme::Scheme};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1", plural = "ovens", cluster)]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
/// }
///
/// let codecs = CodecFactory::new(Scheme::builder().resource::<Oven>().build()?);
/// let ovens = Strategy::<Oven>::new(&codecs, Mapping::of::<Oven>())?;
///
/// let request = Request::parse("POST", "/apis/example.com/v1/ovens")?;
/// let outcome = ovens.write(&request, |_| None, br#"{"metadata": {"generateName": "left-"}}"#, None)?;
/// assert_eq!((outcome.effect, outcome.code), (Effect::Create, 201));
/// assert!(outcome.object.metadata.name.starts_with("left-") && outcome.object.metadata.generation == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Strategy<T> {
    endpoint: Arc<Endpoint>,
    kind: PhantomData<fn() -> T>,
}

impl<T: Kind> Strategy<T> {
    /// For the version and the resource of `mapping`, whose kind is `T` or converts to it.
    ///
    /// Writes are validated by the schema options of that version's type, and by the scheme's validation
    /// functions. If the type has rules in CEL, this fails without the feature `cel`. A built-in kind is
    /// validated only by the functions, since kube-apiserver does not hold those kinds to their schemas.
    pub fn new(codecs: &CodecFactory, mapping: Mapping) -> Result<Self> {
        let version = codecs.scheme().registry().require(mapping.gvk())?;
        let schema = TypeSchema::new((version.shape)())?;
        if let Some(schema) = &schema {
            schema.require_evaluator()?;
        }
        Self::typed(codecs, mapping, schema)
    }

    /// As [`new`](Self::new), but only the scheme's validation functions validate.
    pub fn without_schema(codecs: &CodecFactory, mapping: Mapping) -> Result<Self> {
        Self::typed(codecs, mapping, None)
    }

    fn typed(codecs: &CodecFactory, mapping: Mapping, schema: Option<TypeSchema>) -> Result<Self> {
        let scheme = codecs.scheme();
        let gvk = mapping.gvk();
        let fields = FieldManager::new(scheme, gvk)?;
        if !scheme.gvks_of::<T>().contains(gvk) && !scheme.converts(gvk, TypeId::of::<T>()) {
            let message = format!("`{gvk}` does not convert to {}", type_name::<T>());
            return Err(Error::new(ErrorKind::Registration, message));
        }
        if Object::metadata(&T::zero()).is_none() {
            let message = format!("{} has no ObjectMeta, so it cannot be stored", type_name::<T>());
            return Err(Error::new(ErrorKind::Registration, message));
        }
        let content = TypedContent { scheme: scheme.clone(), gvk: gvk.clone(), schema };
        let rules = Rules::new(&gvk.group_kind(), mapping.is_namespaced(), content);
        Ok(Self { endpoint: Arc::new(Endpoint::new(codecs.clone(), mapping, rules, fields)), kind: PhantomData })
    }

    /// Makes `status` a subresource: it is written there alone, and nothing else is.
    pub fn status<S: 'static>(self, status: fn(&mut T) -> &mut S) -> Self {
        self.subresource(STATUS, status)
    }

    /// As [`status`](Self::status), for another top-level field. `name` is the name of that field in JSON,
    /// and of the subresource.
    pub fn subresource<S: 'static>(self, name: &str, field: fn(&mut T) -> &mut S) -> Self {
        let swap = move |left: &mut dyn Object, right: &mut dyn Object| {
            if let (Some(left), Some(right)) = (left.downcast_mut(), right.downcast_mut()) {
                mem::swap(field(left), field(right));
            }
        };
        self.with(|endpoint| endpoint.add_part(Part { name: name.into(), swap: Arc::new(swap) }))
    }
}

impl Strategy<Unstructured> {
    /// For the version and the resource of `mapping`, whose kind `definition` describes. It has the
    /// `status` subresource if that version does.
    pub fn for_definition(definition: &Definition, mapping: Mapping) -> Result<Self> {
        let version = definition.version_of(&Unstructured::new(mapping.gvk()))?;
        if mapping.is_namespaced() != definition.is_namespaced() {
            let message =
                format!("the mapping and the definition of {} differ in their scope", definition.group_kind());
            return Err(Error::new(ErrorKind::Registration, message));
        }
        let content = CustomContent::new(definition, version);
        let fields = FieldManager::for_definition(definition, mapping.gvk().version())?;
        let mut endpoint = Endpoint::new(CodecFactory::default(), mapping, content.rules(), fields);
        endpoint.custom = Some(content);
        Ok(Self { endpoint: Arc::new(endpoint), kind: PhantomData })
    }
}

/// Settings and hooks. A hook must have no side effects, since a write may be retried or be a dry run.
impl<T: Object + Reflect + Clone> Strategy<T> {
    /// Sets what a name must be, instead of a DNS subdomain.
    pub fn name_format(self, name_format: NameFormat) -> Self {
        self.with(|endpoint| endpoint.rules.name_format = name_format)
    }

    /// Replaces [`Limits::for_server`], by which a body may have 3 MiB.
    pub fn limits(self, limits: Limits) -> Self {
        self.with(|endpoint| endpoint.limits = limits)
    }

    /// Has `prepare` edit each new object before it is validated. By then the object has its name and its
    /// UID, and its status has been cleared.
    pub fn prepare_for_create(self, prepare: impl Fn(&mut T) + Send + Sync + 'static) -> Self {
        let hook = move |new: &mut dyn Object, old: Option<&dyn Object>| {
            if let (Some(new), None) = (new.downcast_mut(), old) {
                prepare(new);
            }
        };
        self.with(|endpoint| endpoint.rules.prepare_hooks.push(Arc::new(hook)))
    }

    /// Has `prepare` edit each update before it is validated, and before its generation is decided. It gets
    /// the new object and then the stored one. It does not run for a write to `status` or a like subresource.
    pub fn prepare_for_update(self, prepare: impl Fn(&mut T, &T) + Send + Sync + 'static) -> Self {
        let hook = move |new: &mut dyn Object, old: Option<&dyn Object>| {
            if let (Some(new), Some(old)) = (new.downcast_mut(), old.and_then(|old| old.downcast_ref())) {
                prepare(new, old);
            }
        };
        self.with(|endpoint| endpoint.rules.prepare_hooks.push(Arc::new(hook)))
    }

    /// Sends the client what `warnings` gives for a valid object and, on an update, the stored one. It does
    /// not run for a write to `status` or a like subresource.
    pub fn warnings(self, warnings: impl Fn(&T, Option<&T>) -> Vec<String> + Send + Sync + 'static) -> Self {
        let hook = move |new: &dyn Object, old: Option<&dyn Object>| match new.downcast_ref() {
            Some(new) => warnings(new, old.and_then(|old| old.downcast_ref())),
            None => Vec::new(),
        };
        self.with(|endpoint| endpoint.warning_hooks.push(Arc::new(hook)))
    }

    /// Gives deleted objects a grace period, as pods have. `seconds` gets the object and the period that the
    /// client asks for, and gives the period to grant, or `None` for no grace.
    ///
    /// The object is marked, and stays until a later delete asks for 0 seconds. A later delete may shorten
    /// the period, but not lengthen it.
    pub fn graceful_deletion(self, seconds: impl Fn(&T, Option<i64>) -> Option<i64> + Send + Sync + 'static) -> Self {
        let hook = move |object: &dyn Object, requested| seconds(object.downcast_ref()?, requested);
        self.with(|endpoint| endpoint.grace_hook = Some(Arc::new(hook)))
    }

    /// Whether an update without a `resourceVersion` replaces whatever is stored. By default it is refused.
    pub fn unconditional_updates(self, allow: bool) -> Self {
        self.with(|endpoint| endpoint.allows_unconditional_updates = allow)
    }

    /// Whether a PUT creates an object that is absent. By default it is a 404.
    pub fn create_on_update(self, allow: bool) -> Self {
        self.with(|endpoint| endpoint.creates_on_update = allow)
    }

    /// Whether the [answer](Outcome::answer) to a delete is always the object. By default it is a `Status`
    /// if the object is gone.
    pub fn return_deleted_object(self, always: bool) -> Self {
        self.with(|endpoint| endpoint.returns_deleted_object = always)
    }

    fn with(mut self, change: impl FnOnce(&mut Endpoint)) -> Self {
        change(Arc::make_mut(&mut self.endpoint));
        self
    }
}

/// Serving requests. `header` looks up a header by its name in lower case.
impl<T: Object + Reflect + Clone> Strategy<T> {
    /// The resource, for discovery.
    pub fn mapping(&self) -> &Mapping {
        &self.endpoint.mapping
    }

    /// Whether the URL of `request` is one of this resource's, in this version.
    pub fn serves(&self, request: &Request) -> bool {
        self.endpoint.serves(request)
    }

    /// How to answer `request`: in this version, and in the format and the view that it asks for.
    pub fn negotiate<'a>(&self, request: &Request, header: impl Fn(&str) -> Option<&'a str>) -> Result<Negotiated> {
        let gvk = self.mapping().gvk();
        let formats = self.endpoint.codecs.endpoint_for(gvk);
        let accept = header("accept").unwrap_or_default();
        let mut negotiated = match request.verb() {
            Some(Verb::Watch) => formats.negotiate_watch(accept)?,
            _ => formats.negotiate(accept)?,
        };
        // No scheme converts a custom resource. `read_stored` gives it its version.
        if self.endpoint.custom.is_none() {
            negotiated = negotiated.to_version(gvk.group_version());
        }
        let user_agent = header("user-agent").unwrap_or_default();
        Ok(negotiated.pretty_for(request.query().get("pretty"), user_agent).table_options(request.options()?))
    }

    /// `stored` as a get, a list or a watch in this version shows it. A custom resource is moved to this
    /// version, pruned and defaulted. If a webhook converts it, call that first. A typed object stays as it is.
    pub fn read_stored(&self, mut stored: T) -> Result<T, Rejection> {
        self.endpoint.read_stored(&mut stored)?;
        Ok(stored)
    }

    /// Carries out a create, an update, a patch or a delete on `stored`, the object that `request`
    /// names, if there is one. These are all three stages, with no admission between them.
    pub fn write<'a>(
        &self,
        request: &'a Request,
        header: impl Fn(&str) -> Option<&'a str>,
        body: &'a [u8],
        stored: Option<&'a T>,
    ) -> Result<Outcome<T>, Rejection> {
        self.decode(request, header, body)?.propose(stored)?.validate()
    }

    /// The first stage of a write. It checks the verb and the options, and decodes, defaults and converts
    /// the body. A verb that the mapping lacks is a 405.
    pub fn decode<'a>(
        &self,
        request: &Request,
        header: impl Fn(&str) -> Option<&'a str>,
        body: &[u8],
    ) -> Result<Write<T>, Rejection> {
        Write::decode(&self.endpoint, request, &header, body)
    }

    /// The first stage of a write through a subresource whose body is of another kind, as that of `scale` is.
    /// The mapping must list the subresource.
    ///
    /// The server decodes the body itself, and makes `edited` from a copy of the stored object. From there on
    /// it is an update, which is recorded and validated as one through that subresource.
    pub fn replace_through<'a>(
        &self,
        request: &Request,
        header: impl Fn(&str) -> Option<&'a str>,
        edited: T,
    ) -> Result<Write<T>, Rejection> {
        Write::replacing(&self.endpoint, request, header("user-agent").unwrap_or_default(), edited)
    }
}

impl<T> fmt::Debug for Strategy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("mapping", &self.endpoint.mapping).finish_non_exhaustive()
    }
}
