//! [`ResourcePath`]: the URL path of a collection, an object or a subresource.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::validation::NameFormat;
use crate::{Error, GroupVersionResource, Resource, Result, Scope, Str};

/// What Go escapes within one segment of a path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b',')
    .remove(b':')
    .remove(b';')
    .remove(b'=')
    .remove(b'@');

/// After `namespaces/NAME`, a server takes these for subresources and all else for resources.
pub(super) const NAMESPACE_SUBRESOURCES: [&str; 2] = ["status", "finalize"];

/// Right after the version, a server takes these for verbs.
const PATH_VERBS: [&str; 2] = ["watch", "proxy"];

/// Builds the URL path of a collection, an object or a subresource.
///
/// A name stays a name: what a server would read as another object's path is refused, and the rest
/// is escaped.
///
/// ```
/// use apimachinery::{GroupVersionResource, rest::ResourcePath};
///
/// let deployments = GroupVersionResource::new("apps", "v1", "deployments");
/// let shop = ResourcePath::new(&deployments, true).namespace("shop");
/// assert_eq!(shop.build()?, "/apis/apps/v1/namespaces/shop/deployments");
///
/// let scale = shop.clone().name("web").subresource("scale");
/// assert_eq!(scale.build()?, "/apis/apps/v1/namespaces/shop/deployments/web/scale");
/// assert!(shop.name("../secrets").build().is_err());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ResourcePath {
    gvr: GroupVersionResource,
    pub(super) namespaced: bool,
    pub(super) namespace: Option<Str>,
    pub(super) name: Option<Str>,
    pub(super) subresource: Option<Str>,
    subpath: Option<Str>,
}

impl ResourcePath {
    /// The whole collection of a resource, across all namespaces.
    pub fn new(gvr: &GroupVersionResource, namespaced: bool) -> Self {
        Self { gvr: gvr.clone(), namespaced, namespace: None, name: None, subresource: None, subpath: None }
    }

    /// The whole collection of the type `R`.
    pub fn of<R: Resource>() -> Self {
        Self::new(&R::gvr(), R::Scope::NAMESPACED)
    }

    /// Within one namespace. A cluster-scoped resource ignores it, as with `kubectl -n`.
    ///
    /// The empty string is refused rather than taken for all namespaces.
    pub fn namespace(mut self, namespace: &str) -> Self {
        self.namespace = self.namespaced.then(|| namespace.into());
        self
    }

    /// One object.
    pub fn name(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// A subresource of the object, such as `status` or `log`.
    pub fn subresource(mut self, subresource: &str) -> Self {
        self.subresource = Some(subresource.into());
        self
    }

    /// What follows a subresource such as `proxy`: unescaped segments, with `/` between them.
    pub fn subpath(mut self, subpath: &str) -> Self {
        self.subpath = Some(subpath.into());
        self
    }

    /// The path, escaped and with its leading `/`.
    pub fn build(&self) -> Result<String> {
        self.check_parts()?;
        let mut path = String::with_capacity(96);
        match self.gvr.group() {
            "" => path.push_str("/api"),
            group => {
                path.push_str("/apis");
                push_name(&mut path, "group", group)?;
            }
        }
        push_name(&mut path, "version", self.gvr.version())?;
        if let Some(namespace) = &self.namespace {
            path.push_str("/namespaces");
            push_name(&mut path, "namespace", namespace)?;
        }
        push_name(&mut path, "resource", self.gvr.resource())?;
        for (role, part) in [("name", &self.name), ("subresource", &self.subresource)] {
            if let Some(part) = part {
                push_name(&mut path, role, part)?;
            }
        }
        if let Some(subpath) = &self.subpath {
            for segment in subpath.strip_prefix('/').unwrap_or(subpath).split('/') {
                if matches!(segment, "." | "..") {
                    return Err(Error::invalid("the subpath may not have a segment `.` or `..`"));
                }
                push_segment(&mut path, segment);
            }
        }
        Ok(path)
    }

    /// Refuses combinations that a server would split up differently.
    fn check_parts(&self) -> Result<()> {
        let resource = self.gvr.resource();
        let subresource = self.subresource.as_deref();
        let in_namespace = self.namespace.is_some();
        let message = if self.subpath.is_some() && subresource.is_none() {
            "a subpath needs a subresource"
        } else if subresource.is_some() && self.name.is_none() {
            "a subresource needs a name"
        } else if self.name.is_some() && self.namespaced && !in_namespace {
            "an object of a namespaced resource needs a namespace"
        } else if !in_namespace && PATH_VERBS.contains(&resource) {
            "a server would take this resource for a verb"
        } else if in_namespace && NAMESPACE_SUBRESOURCES.contains(&resource) {
            "a server would take this resource for a subresource of the namespace"
        } else if !in_namespace
            && resource == "namespaces"
            && subresource.is_some_and(|name| !NAMESPACE_SUBRESOURCES.contains(&name))
        {
            "the subresources of a namespace are `status` and `finalize`"
        } else {
            return Ok(());
        };
        Err(Error::invalid(message))
    }
}

pub(super) fn check_name(role: &str, name: &str) -> Result<()> {
    if name.is_empty() {
        return Err(Error::invalid(format!("the {role} in a path may not be empty")));
    }
    match NameFormat::PathSegment.problems(name).pop() {
        Some(reason) => Err(Error::invalid(format!("the {role} in a path {reason}"))),
        None => Ok(()),
    }
}

fn push_name(path: &mut String, role: &str, name: &str) -> Result<()> {
    check_name(role, name)?;
    push_segment(path, name);
    Ok(())
}

fn push_segment(path: &mut String, segment: &str) {
    path.push('/');
    path.extend(utf8_percent_encode(segment, ESCAPED));
}
