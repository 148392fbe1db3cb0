//! [`Service`]: a resource that is being served, and what it is started from.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use apimachinery::codec::CodecFactory;
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::scheme::Scheme;
use apimachinery::{GroupResource, GroupVersionKind, Value};

use super::Settings;
use crate::{BoxFuture, Call, Error, ErrorKind, Rejection, Response};

/// One resource in all its versions.
pub(super) trait Service: Send + Sync + 'static {
    fn resource(&self) -> &GroupResource;

    /// What discovery says of each version.
    fn mappings(&self) -> Vec<Mapping>;

    /// Answers a call for this resource. The values of `Warning` headers go into `warnings`, and are sent with a
    /// rejection too.
    fn serve<'a>(
        self: Arc<Self>,
        call: &'a Call,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<Response, Rejection>>;

    /// The `spec` of its CRD, if it is a custom resource.
    fn definition(&self) -> Option<&Arc<Value>> {
        None
    }

    fn streams(&self, _subresource: &str) -> bool {
        false
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn ready(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }

    fn end_watches(&self) {}
}

type Start = dyn FnOnce(&Arc<Context>) -> Result<Arc<dyn Service>, Error> + Send + Sync;

/// A resource of any type that is ready to be [added](super::Registry::add). A [`Resource`](super::Resource), a
/// [`CustomResource`](super::CustomResource) and a [`Computed`](super::Computed) convert into it.
pub struct Registration(Box<Start>);

impl Registration {
    pub(super) fn new(
        start: impl FnOnce(&Arc<Context>) -> Result<Arc<dyn Service>, Error> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(start))
    }

    pub(super) fn start(self, context: &Arc<Context>) -> Result<Arc<dyn Service>, Error> {
        (self.0)(context)
    }
}

impl fmt::Debug for Registration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registration").finish_non_exhaustive()
    }
}

/// What the services of a registry share.
pub(super) struct Context {
    pub(super) codecs: CodecFactory,
    pub(super) settings: Settings,
    /// Every resource of the scheme, served or not.
    known: Discovery,
}

impl Context {
    pub(super) fn new(scheme: Scheme, settings: Settings) -> Self {
        Self { known: Discovery::from_scheme(&scheme), codecs: CodecFactory::new(scheme), settings }
    }

    /// The versions in which objects of the kind `own` can be served, the best first. There is at least one.
    pub(super) fn mappings_of(&self, own: &GroupVersionKind) -> Result<Vec<Mapping>, Error> {
        let relatives = self.codecs.scheme().convertible(own);
        let mut mappings = Vec::new();
        for known in self.known.resources() {
            let gvk = known.gvk();
            let is_related = gvk == own || relatives.contains(gvk);
            if !is_related || gvk.is_internal() || gvk.group() != own.group() {
                continue;
            }
            // A built-in type names the subresources that kube-apiserver has, which need not be ours.
            let mapping = Mapping::new(known.gvr().clone(), gvk.kind(), known.is_namespaced())
                .with_singular(known.singular())
                .with_short_names(known.short_names())
                .with_categories(known.categories());
            mappings.push(mapping);
        }

        let kind = own.group_kind();
        let Some(best) = mappings.first() else {
            return Err(invalid(format!("the scheme has no resource for {kind}; add its versions with `resource`")));
        };
        let is_alike = |other: &Mapping| {
            other.gvr().resource() == best.gvr().resource() && other.is_namespaced() == best.is_namespaced()
        };
        if !mappings.iter().all(is_alike) {
            return Err(invalid(format!("the versions of {kind} differ in their plural or their scope")));
        }
        Ok(mappings)
    }
}

/// Says why a resource cannot be served.
pub(super) fn invalid(message: impl Into<Cow<'static, str>>) -> Error {
    Error::new(ErrorKind::Config, message)
}

/// As [`invalid`], for a reason that the core has found.
pub(super) fn unservable(mapping: &Mapping, error: apimachinery::Error) -> Error {
    invalid(format!("cannot serve `{}`", mapping.gvk())).with_source(error)
}
