//! [`Crds`]: the CustomResourceDefinitions that an operator owns.

use apimachinery::schema::CrdBuilder;
use apimachinery::scheme::Scheme;
use apimachinery::{Metadata, Unstructured};

use crate::Error;
use crate::serving::config_error;
use crate::webhook::{Configuration, custom_kinds, custom_resources};

/// The CRDs of a scheme's custom resources. A `Scheme` converts to this with `into`.
///
/// The version that is stored is the hub if that is served, and otherwise the scheme's preferred version. Kinds in
/// Kubernetes' own groups get no CRD. A kind that has a hub but no resource is an error, since its plural is unknown.
///
/// ```
/// use apimachinery::schema::{Column, CrdBuilder};
/// use apimachinery::{Object, Reflect, meta::ObjectMeta, scheme::Scheme};
/// use apimachinery_runtime::manifests::Crds;
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
/// struct Pizza {
///     metadata: ObjectMeta,
///     slices: u8,
/// }
///
/// let scheme = Scheme::builder().resource::<Pizza>().build()?;
/// let pizzas = CrdBuilder::new::<Pizza>(&scheme).every_version(|it| it.column(Column::new("Slices", ".slices")));
/// let crds = Crds::new(scheme).with(pizzas);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Crds {
    scheme: Scheme,
    given: Vec<CrdBuilder>,
}

impl Crds {
    /// A CRD for each custom resource of `scheme`.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, given: Vec::new() }
    }

    /// Has `builder` make the CRD of its kind, to choose the stored version or to add columns. The conversion webhook
    /// is still added to it.
    pub fn with(mut self, builder: CrdBuilder) -> Self {
        self.given.retain(|earlier| earlier.stored().group_kind() != builder.stored().group_kind());
        self.given.push(builder);
        self
    }

    /// The definitions, in the order of their names.
    pub(super) fn build(&self, webhooks: Option<&Configuration<'_>>) -> Result<Vec<Unstructured>, Error> {
        let mut builders = self.given.clone();
        for resource in custom_resources(&self.scheme, &[]) {
            if self.given.iter().any(|builder| builder.stored().group_kind() == resource.kind()) {
                continue;
            }
            // The hub holds every field, and it does not change when a version is added.
            let hub = resource.versions.iter().find(|version| self.scheme.hub_of(version) == Some(version));
            if let Some(stored) = hub.or(resource.versions.first()) {
                builders.push(CrdBuilder::for_kind(&self.scheme, stored)?);
            }
        }
        self.check_none_is_missing(&builders)?;

        let mut crds = Vec::new();
        for builder in builders {
            let built = match webhooks {
                Some(webhooks) => webhooks.build_crd(builder),
                None => builder.build(),
            };
            crds.push(built.map_err(|error| config_error("cannot make the manifests").with_source(error))?);
        }
        crds.sort_by(|a, b| a.name().cmp(b.name()));
        Ok(crds)
    }

    /// `hub` and `spoke` register a kind without its resource, and it would silently get no CRD.
    fn check_none_is_missing(&self, builders: &[CrdBuilder]) -> Result<(), Error> {
        for gvk in custom_kinds(&self.scheme) {
            let has_crd = builders.iter().any(|builder| builder.stored().group_kind() == gvk.group_kind());
            if !has_crd && self.scheme.hub_of(&gvk).is_some() {
                return Err(config_error(format!(
                    "cannot make a CRD for `{gvk}`, since the scheme does not know its resource; \
                     register it with `SchemeBuilder::resource`, or give `crds` a scheme without it"
                )));
            }
        }
        Ok(())
    }
}

impl From<Scheme> for Crds {
    fn from(scheme: Scheme) -> Self {
        Self::new(scheme)
    }
}

impl From<&Scheme> for Crds {
    fn from(scheme: &Scheme) -> Self {
        Self::new(scheme.clone())
    }
}
