//! [`Definition`], a compiled CustomResourceDefinition.

use std::sync::Arc;

use super::Schema;
use super::resource::{Extent, ResourceCheck};
use super::scale::Scale;
use super::structural::compile::Compiler;
use super::structural::keywords::{Keywords, missing};
use crate::validation::FieldErrors;
use crate::{Error, ErrorKind, GroupKind, Result, Str, Unstructured, Value};

/// A CustomResourceDefinition, compiled: it treats an object as kube-apiserver would. It is cheap
/// to clone.
///
/// ```
/// use apimachinery::{Unstructured, schema::Definition, yaml};
///
/// let definition = Definition::new(&yaml::from_str(
///     "
/// apiVersion: apiextensions.k8s.io/v1
/// kind: CustomResourceDefinition
/// spec:
///   group: example.com
///   names: {kind: Pizza, plural: pizzas}
///   scope: Cluster
///   versions:
///   - name: v1
///     served: true
///     schema:
///       openAPIV3Schema: {type: object, properties: {slices: {type: integer, default: 8, maximum: 12}}}",
/// )?)?;
///
/// let mut pizza: Unstructured = yaml::from_str("{apiVersion: example.com/v1, kind: Pizza, metadata: {name: a}}")?;
/// definition.create(&mut pizza)?;
/// assert_eq!(pizza.get(["slices"])?, Some(8));
///
/// let mut bigger = pizza.clone();
/// bigger.set(["slices"], 16)?;
/// let rejection = definition.update(&mut bigger, &pizza).unwrap_err();
/// assert_eq!(rejection.status().code, 422);
/// assert_eq!(rejection.errors()[0].path().to_string(), "slices");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Definition {
    kind: GroupKind,
    is_namespaced: bool,
    /// Those that are served.
    pub(crate) versions: Arc<[Arc<Version>]>,
    /// The names of all versions, served or not.
    pub(crate) version_names: Arc<[Str]>,
    /// Whether a webhook converts between them. Otherwise only `apiVersion` changes.
    pub(crate) has_webhook: bool,
    /// The name and schema of the version that objects are stored in, which need not be served.
    stored: Option<(Str, Schema)>,
}

#[derive(Debug)]
pub(crate) struct Version {
    pub(crate) name: Str,
    pub(crate) schema: Schema,
    /// Whether `status` is a subresource, which a write to the object itself cannot change.
    pub(crate) has_status: bool,
    scale: Option<Scale>,
    is_served: bool,
    is_stored: bool,
}

impl Definition {
    /// Compiles `crd`. An error has the path of the field that is wrong.
    ///
    /// This refuses what cannot be compiled, which is less than a server refuses of a CRD.
    pub fn new(crd: &Unstructured) -> Result<Self> {
        if (crd.api_version(), crd.kind()) != ("apiextensions.k8s.io/v1", "CustomResourceDefinition") {
            let message = "expected a CustomResourceDefinition of apiextensions.k8s.io/v1";
            return Err(Error::new(ErrorKind::WrongKind, message));
        }
        Keywords(crd.content()).within("spec", |spec| {
            let kind = spec.within("names", |names| names.required_text("kind"))?;
            let scope = spec.choice("scope", [("Namespaced", true), ("Cluster", false)])?;
            let mut compiler = Compiler::default();
            let versions = spec.each("versions", |version| Version::new(version, &mut compiler))?;
            if versions.is_empty() {
                return Err(missing("versions"));
            }
            let versions = Vec::from_iter(versions.into_iter().flatten());
            let stored = versions.iter().find(|version| version.is_stored);
            Ok(Self {
                stored: stored.map(|version| (version.name.clone(), version.schema.clone())),
                kind: GroupKind::new(spec.required_text("group")?, kind),
                is_namespaced: scope.ok_or_else(|| missing("scope"))?,
                versions: versions.into_iter().filter(|version| version.is_served).map(Arc::new).collect(),
                version_names: spec.each("versions", |it| Ok(Keywords::of(it)?.required_text("name")?.into()))?.into(),
                has_webhook: spec.get("conversion").is_some_and(|it| it["strategy"].as_str() == Some("Webhook")),
            })
        })
    }

    /// The kind that it defines.
    pub fn group_kind(&self) -> &GroupKind {
        &self.kind
    }

    /// The schema of `version`, if that is served.
    pub fn schema(&self, version: &str) -> Option<&Schema> {
        self.versions.iter().find(|served| served.name == version).map(|served| &served.schema)
    }

    /// Whether a webhook converts between the versions. Otherwise a server changes only `apiVersion`.
    pub fn has_conversion_webhook(&self) -> bool {
        self.has_webhook
    }

    pub(crate) fn is_namespaced(&self) -> bool {
        self.is_namespaced
    }

    /// The stored version, if it is not `version` and objects get there without a webhook.
    pub(crate) fn stored_apart_from(&self, version: &Version) -> Option<&(Str, Schema)> {
        self.stored.as_ref().filter(|(name, _)| !self.has_webhook && *name != version.name)
    }

    /// The version that `object` is in.
    pub(crate) fn version_of(&self, object: &Unstructured) -> Result<&Arc<Version>> {
        let (group, name) = object.api_version().split_once('/').unwrap_or_default();
        if (group, object.kind()) != (self.kind.group(), self.kind.kind()) {
            return Err(Error::new(ErrorKind::WrongKind, format!("expected an object of kind {}", self.kind)));
        }
        self.versions.iter().find(|version| version.name == name).ok_or_else(|| {
            let served = Vec::from_iter(self.versions.iter().map(|version| version.name.as_str())).join(", ");
            let error = Error::new(ErrorKind::NotRegistered, format!("{} is not served in this version", self.kind));
            if served.is_empty() { error } else { error.with_hint(format!("use {served}")) }.in_member("apiVersion")
        })
    }
}

impl Version {
    /// Starts to validate an object whose metadata has the errors `earlier`.
    pub(crate) fn check(&self, extent: Extent, earlier: FieldErrors) -> ResourceCheck<'_> {
        ResourceCheck::new(&self.schema, self.scale.as_ref(), extent, earlier)
    }

    /// Nothing for one that is neither served nor stored.
    fn new(version: &Value, compiler: &mut Compiler) -> Result<Option<Self>> {
        const SCHEMA: &str = "openAPIV3Schema";
        let version = Keywords::of(version)?;
        let name = version.required_text("name")?.into();
        let is_served = version.flag("served")?;
        let is_stored = version.flag("storage")?;
        if !is_served && !is_stored {
            return Ok(None);
        }
        let schema = version.within("schema", |holder| {
            holder.read(SCHEMA, |schema| Schema::compile(schema, compiler))?.ok_or_else(|| missing(SCHEMA))
        })?;
        let subresources = version.read("subresources", |subresources| {
            let subresources = Keywords::of(subresources)?;
            Ok((subresources.get("status").is_some(), subresources.read("scale", Scale::new)?))
        });
        let (has_status, scale) = subresources?.unwrap_or_default();
        Ok(Some(Self { name, schema, has_status, scale, is_served, is_stored }))
    }
}
