//! [`CrdBuilder`]: a CustomResourceDefinition for every version of a kind.

mod json_path;
mod version;
mod webhook;

pub use version::{Column, CrdVersion};
pub use webhook::WebhookAddress;

use super::describe::Describer;
use super::{Node, are_alike, node};
use crate::reflect::{Note, Shape};
use crate::scheme::{ResourceInfo, Scheme};
use crate::{Error, ErrorKind, GroupVersionKind, Resource, Result, Segment, Str, Unstructured, Value};

const SCHEMA: &str = "openAPIV3Schema";

/// Makes the CustomResourceDefinition of a kind, with each of its versions in a scheme.
///
/// ```
/// use apimachinery::schema::{Column, CrdBuilder};
/// use apimachinery::{Object, Reflect, meta::ObjectMeta, scheme::Scheme};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
/// struct Pizza {
///     metadata: ObjectMeta,
///     #[api(minimum = 1, maximum = 12)]
///     slices: u8,
/// }
///
/// let scheme = Scheme::builder().resource::<Pizza>().build()?;
/// let crd = CrdBuilder::new::<Pizza>(&scheme)
///     .every_version(|version| version.column(Column::new("Slices", ".slices")))
///     .build()?;
/// assert_eq!(crd.get(["metadata", "name"])?, Some("pizzas.restaurant.example.com"));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CrdBuilder {
    scheme: Scheme,
    stored: GroupVersionKind,
    name: String,
    /// All of the spec but its versions and their conversion.
    spec: Node,
    /// In order of priority.
    versions: Vec<(GroupVersionKind, CrdVersion)>,
    conversion: Option<Conversion>,
    errors: Vec<Error>,
}

#[derive(Clone, Debug)]
enum Conversion {
    None,
    Webhook(WebhookAddress),
}

impl CrdBuilder {
    /// `Stored` is the version that the server stores. It also gives the names and the scope.
    pub fn new<Stored: Resource>(scheme: &Scheme) -> Self {
        Self::from_resource(scheme, &ResourceInfo::of::<Stored>(Some(Stored::LIST_GVK)), Stored::GVK)
    }

    /// [`new`](Self::new), for a stored version that is known only at run time. It fails unless the scheme has some
    /// version of the kind as a [resource](crate::scheme::SchemeBuilder::resource).
    pub fn for_kind(scheme: &Scheme, stored: &GroupVersionKind) -> Result<Self> {
        let own = scheme.resources().find(|resource| resource.gvk == *stored);
        match own.or_else(|| scheme.resources().find(|resource| resource.gvk.group_kind() == stored.group_kind())) {
            Some(resource) => Ok(Self::from_resource(scheme, resource, stored.clone())),
            None => Err(unsupported(format!("`{stored}` is no resource of the scheme"), "register it with `resource`")),
        }
    }

    fn from_resource(scheme: &Scheme, resource: &ResourceInfo, stored: GroupVersionKind) -> Self {
        let plural = resource.gvr.resource();
        let mut names = node! { "kind": stored.kind(), "plural": plural, "singular": resource.singular };
        if let Some(list) = &resource.list_gvk {
            names.insert("listKind", list.kind().into());
        }
        for (key, values) in [("shortNames", resource.short_names), ("categories", resource.categories)] {
            if !values.is_empty() {
                names.insert(key, values.iter().copied().collect());
            }
        }
        let scope = if resource.namespaced { "Namespaced" } else { "Cluster" };
        let gvks = scheme.versions(stored.group()).iter().map(|version| version.with_kind(stored.kind()));
        Self {
            scheme: scheme.clone(),
            name: format!("{plural}.{}", stored.group()),
            spec: node! { "group": stored.group(), "scope": scope, "names": names },
            versions: gvks.filter(|gvk| scheme.recognizes(gvk)).map(|gvk| (gvk, CrdVersion::new())).collect(),
            conversion: None,
            errors: Vec::new(),
            stored,
        }
    }

    /// The kind, in the version that the server stores.
    pub fn stored(&self) -> &GroupVersionKind {
        &self.stored
    }

    /// Changes the settings of the version called `name`.
    pub fn version(mut self, name: &str, change: impl FnOnce(CrdVersion) -> CrdVersion) -> Self {
        match self.versions.iter_mut().find(|(gvk, _)| gvk.version() == name) {
            Some((_, version)) => *version = change(version.clone()),
            None => {
                self.errors.push(unsupported(format!("the scheme has no version {name} of the kind"), "register it"))
            }
        }
        self
    }

    /// Changes the settings of all versions.
    pub fn every_version(mut self, mut change: impl FnMut(CrdVersion) -> CrdVersion) -> Self {
        for (_, version) in &mut self.versions {
            *version = change(version.clone());
        }
        self
    }

    /// Has the server call `webhook` to convert between versions.
    pub fn conversion_webhook(self, webhook: WebhookAddress) -> Self {
        Self { conversion: Some(Conversion::Webhook(webhook)), ..self }
    }

    /// Accepts versions that differ and have no webhook. The server then converts an object by
    /// changing its `apiVersion`, and drops the fields that the other version lacks.
    pub fn without_conversion(self) -> Self {
        Self { conversion: Some(Conversion::None), ..self }
    }

    /// The definition, or an error whose [causes](Error::causes) are all the errors found. Their
    /// paths start with the version.
    pub fn build(self) -> Result<Unstructured> {
        let mut errors = self.errors.clone();
        errors.extend(self.identity_errors());
        let mut versions = Vec::new();
        for (gvk, settings) in &self.versions {
            let mut describer = Describer::default();
            let shape = (self.scheme.registry().require(gvk)?.shape)();
            let mut entry = describer.within(Segment::member(gvk.version()), |describer| {
                let schema = root(describer, shape);
                describer.check_compiles(&schema);
                settings.entry(schema, describer)
            });
            entry.extend(node! { "name": gvk.version(), "storage": *gvk == self.stored });
            versions.push(Value::from(entry));
            errors.append(&mut describer.errors);
        }
        let mut spec = self.spec;
        let differ = |pair: &[Value]| !are_alike(&pair[0]["schema"][SCHEMA], &pair[1]["schema"][SCHEMA]);
        match &self.conversion {
            Some(Conversion::Webhook(webhook)) => match webhook.conversion() {
                Ok(conversion) => {
                    spec.insert("conversion", conversion.into());
                }
                Err(error) => errors.push(error),
            },
            None if versions.windows(2).any(differ) => errors.push(unsupported(
                "the versions have different schemas, and the server would drop what one lacks",
                "add a `conversion_webhook`, or accept that with `without_conversion`",
            )),
            _ => {}
        }
        if !errors.is_empty() {
            let message = format!("the CustomResourceDefinition {} cannot be made", self.name);
            return Err(Error::new(ErrorKind::Unsupported, message).with_causes(errors));
        }
        spec.insert("versions", versions.into());
        let metadata = node! { "name": self.name };
        let crd = node! {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": metadata,
            "spec": spec,
        };
        Ok(crd.into())
    }

    fn identity_errors(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        if !self.stored.group().contains('.') {
            errors.push(unsupported("the group of a custom resource needs a dot", "use a domain of yours"));
        }
        if !self.versions.iter().any(|(gvk, _)| *gvk == self.stored) {
            errors.push(unsupported(format!("the scheme does not serve `{}`", self.stored), "register it"));
        }
        let is_version = |gvk: &GroupVersionKind| self.versions.iter().any(|(known, _)| known == gvk);
        for other in self.scheme.resources().filter(|other| is_version(&other.gvk)) {
            let scope = Str::from(if other.namespaced { "Namespaced" } else { "Cluster" });
            let name = format!("{}.{}", other.gvr.resource(), other.gvr.group());
            if name != self.name || self.spec.get("scope") != Some(&scope.into()) {
                let message = format!("{} has another plural or scope than the stored version", other.gvk.version());
                errors.push(unsupported(message, "give all versions the same"));
            }
        }
        errors
    }
}

fn unsupported(message: impl Into<String>, hint: &'static str) -> Error {
    Error::new(ErrorKind::Unsupported, message.into()).with_hint(hint)
}

/// The schema of a whole custom resource.
fn root(describer: &mut Describer<'_>, shape: Shape) -> Node {
    let Shape::Struct(kind) = shape else {
        describer.report("only serde knows the fields of this kind", "derive `Reflect` on it");
        return Node::new();
    };
    let is_constraint = |note: &Note| !matches!(note, Note::Description(_) | Note::Required(_));
    if kind.member("metadata").is_some_and(|metadata| metadata.own_notes().iter().any(is_constraint)) {
        let hint = "put a rule on the kind, which can read `self.metadata.name` and `generateName`";
        describer.within(Segment::member("metadata"), |it| it.report("the server owns this schema", hint));
    }
    let mut schema = describer.kind(kind);
    if let Some(Value::List(required)) = schema.remove("required") {
        // An object is created without its status.
        let required: Vec<Value> = required.iter().filter(|name| name.as_str() != Some("status")).cloned().collect();
        if !required.is_empty() {
            schema.insert("required", required.into());
        }
    }
    schema
}
