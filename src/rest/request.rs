//! [`Request`]: a method and a URL, and what they ask of which objects.

use std::fmt;
use std::str::FromStr;

use super::path::{NAMESPACE_SUBRESOURCES, check_name};
use super::query::{is_true, unescape};
use super::{Query, ResourcePath};
use crate::meta::ListOptions;
use crate::selector::{FieldSelector, Selector};
use crate::{Error, GroupVersionResource, Reflect, Result, Str};

const FIELD_SELECTOR: &str = "fieldSelector";
const NAME_FIELD: &str = "metadata.name";

/// What a [`Request`] does to a resource. It prints as discovery and RBAC spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verb {
    /// Reads one object.
    Get,
    /// Reads a collection.
    List,
    /// Follows the changes to a collection or to one object.
    Watch,
    /// Adds an object to a collection, or posts to a subresource.
    Create,
    /// Replaces an object.
    Update,
    /// Edits an object, also by server-side apply.
    Patch,
    /// Deletes one object.
    Delete,
    /// Deletes a collection.
    DeleteCollection,
    /// A path with the legacy prefix `proxy/`. Today's requests use the subresource `proxy`.
    Proxy,
}

impl Verb {
    /// The name in discovery and RBAC, such as `deletecollection`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Get => "get",
            Self::List => "list",
            Self::Watch => "watch",
            Self::Create => "create",
            Self::Update => "update",
            Self::Patch => "patch",
            Self::Delete => "delete",
            Self::DeleteCollection => "deletecollection",
            Self::Proxy => "proxy",
        }
    }

    const fn method(self) -> &'static str {
        match self {
            Self::Get | Self::List | Self::Watch | Self::Proxy => "GET",
            Self::Create => "POST",
            Self::Update => "PUT",
            Self::Patch => "PATCH",
            Self::Delete | Self::DeleteCollection => "DELETE",
        }
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Reads the name in discovery and RBAC.
impl FromStr for Verb {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        use Verb::*;
        let verbs = [Get, List, Watch, Create, Update, Patch, Delete, DeleteCollection, Proxy];
        let found = verbs.into_iter().find(|verb| verb.as_str() == name);
        found.ok_or_else(|| Error::invalid(format!("expected one of {}", verbs.map(Self::as_str).join(", "))))
    }
}

/// A method and a URL, and what they mean. A client makes one with [`ResourcePath::request`], and a
/// server with [`parse`](Self::parse).
///
/// ```
/// use apimachinery::rest::{Request, ResourcePath, Verb};
/// use apimachinery::{GroupVersionResource, meta::ListOptions};
///
/// let pods = ResourcePath::new(&GroupVersionResource::new("", "v1", "pods"), true);
/// let options = ListOptions { resource_version: "7".into(), ..Default::default() };
/// let sent = pods.namespace("shop").request(Verb::Watch)?.with_options(&options)?;
/// assert_eq!(sent.uri(), "/api/v1/namespaces/shop/pods?resourceVersion=7&watch=true");
///
/// let received = Request::parse(sent.method(), &sent.uri())?;
/// assert_eq!((received.verb(), received.namespace()), (Some(Verb::Watch), Some("shop")));
/// assert_eq!(received.options::<ListOptions>()?.resource_version, "7");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    method: Str,
    escaped_path: String,
    path: String,
    query: Query,
    target: Option<Target>,
}

/// What a request for a resource addresses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Target {
    verb: Option<Verb>,
    gvr: GroupVersionResource,
    namespace: Option<Str>,
    name: Option<Str>,
    subresource: Option<Str>,
    subpath: Option<Str>,
}

impl ResourcePath {
    /// The request that applies `verb` here.
    ///
    /// To list or watch one object selects it from its collection, and to create one posts to its
    /// collection. A verb never widens: `Delete` without a name is an error, and so is
    /// `DeleteCollection` with one.
    pub fn request(&self, verb: Verb) -> Result<Request> {
        let mut path = self.build()?;
        let has_name = self.name.is_some();
        let has_subresource = self.subresource.is_some();
        let refuse = |reason: &str| Err(Error::invalid(format!("the verb {verb} {reason}")));
        let mut query = Query::default();
        match verb {
            Verb::Proxy => {
                return refuse("is no longer served").map_err(|it| it.with_hint("use the subresource `proxy`"));
            }
            Verb::Get | Verb::Update | Verb::Patch | Verb::Delete if !has_name => return refuse("needs a name"),
            Verb::DeleteCollection if has_name => return refuse("takes no name"),
            Verb::List | Verb::Watch if has_subresource => return refuse("takes no subresource"),
            Verb::Create | Verb::DeleteCollection if self.namespaced && self.namespace.is_none() => {
                return refuse("needs a namespace");
            }
            Verb::List | Verb::Watch | Verb::Create if !has_subresource => {
                if let Some(name) = &self.name {
                    path.truncate(path.rfind('/').unwrap_or_default());
                    if verb != Verb::Create {
                        query.append(FIELD_SELECTOR, &FieldSelector::default().equals(NAME_FIELD, name)?.to_string());
                    }
                }
            }
            _ => {}
        }
        if verb == Verb::Watch {
            query.append("watch", "true");
        }
        Request::new(verb.method(), path, query)
    }
}

impl Request {
    /// Reads a request as kube-apiserver does. `uri` is the path and the query, as they were sent.
    ///
    /// A path whose group, version, namespace, resource, name or subresource is empty, `.` or `..`,
    /// or still has a `%` once unescaped, is refused. What a server then stores under those names
    /// cannot be another object's.
    pub fn parse(method: &str, uri: &str) -> Result<Self> {
        if !uri.starts_with('/') && uri != "*" {
            return Err(Error::syntax("the request's path does not start with `/`"));
        }
        let (path, query) = uri.split_once('?').unwrap_or((uri, ""));
        Self::new(method, path.to_owned(), query.parse()?)
    }

    fn new(method: &str, escaped_path: String, query: Query) -> Result<Self> {
        // Go unescapes first and splits after, so `%2F` separates segments too.
        let path = unescape(&escaped_path, "the path")?.into_owned();
        let target = Target::parse(method, &path, &query)?;
        Ok(Self { method: method.into(), escaped_path, path, query, target })
    }

    /// Adds the [parameters](Query::from_options) of `options`.
    pub fn with_options<T: Reflect>(self, options: &T) -> Result<Self> {
        self.with_query(&Query::from_options(options)?)
    }

    /// Adds parameters. A field selector narrows any that the request has, and parameters that
    /// would turn it into another verb are refused.
    pub fn with_query(mut self, more: &Query) -> Result<Self> {
        let verb = self.verb();
        for (name, value) in more.iter() {
            match (name, self.query.get(name)) {
                // What is there goes first, out of the reach of a trailing backslash.
                (FIELD_SELECTOR, Some(own)) => self.query.replace(name, &format!("{own},{value}")),
                ("watch", Some(own)) if own == value => {}
                _ => self.query.append(name, value),
            }
        }
        let request = Self::new(&self.method, self.escaped_path, self.query)?;
        if request.verb() != verb {
            return Err(Error::invalid("the options turn a list into a watch").with_hint("use Verb::Watch"));
        }
        Ok(request)
    }

    /// The HTTP method.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The path and the query, escaped: what goes after the server's address.
    pub fn uri(&self) -> String {
        let separator = if self.query.is_empty() { "" } else { "?" };
        format!("{}{separator}{}", self.escaped_path, self.query)
    }

    /// The path, unescaped.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The parameters.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The [options](Query::to_options) that the parameters spell.
    pub fn options<T: Reflect>(&self) -> Result<T> {
        self.query.to_options()
    }

    /// The resource; `None` for other URLs, such as `/healthz` and those of discovery.
    pub fn gvr(&self) -> Option<&GroupVersionResource> {
        Some(&self.target.as_ref()?.gvr)
    }

    /// The verb; `None` without a resource, and for a method such as `OPTIONS`.
    pub fn verb(&self) -> Option<Verb> {
        self.target.as_ref()?.verb
    }

    /// The namespace. A request for one Namespace object is within that namespace.
    pub fn namespace(&self) -> Option<&str> {
        self.target.as_ref()?.namespace.as_deref()
    }

    /// The name, from the path or else from the `metadata.name` that a list or a watch selects.
    pub fn name(&self) -> Option<&str> {
        self.target.as_ref()?.name.as_deref()
    }

    /// The subresource.
    pub fn subresource(&self) -> Option<&str> {
        self.target.as_ref()?.subresource.as_deref()
    }

    /// What follows the subresource, or the name with [`Verb::Proxy`], without slashes at its end.
    /// It is the client's text, and may hold `..`.
    pub fn subpath(&self) -> Option<&str> {
        self.target.as_ref()?.subpath.as_deref()
    }
}

impl Target {
    fn parse(method: &str, path: &str, query: &Query) -> Result<Option<Self>> {
        let segments: Vec<&str> = path.trim_matches('/').split('/').collect();
        let (group, version, rest) = match segments.as_slice() {
            ["api", version, rest @ ..] if !rest.is_empty() => (None, *version, rest),
            ["apis", group, version, rest @ ..] if !rest.is_empty() => (Some(*group), *version, rest),
            _ => return Ok(None),
        };
        let (verb, rest) = match (rest, method) {
            (["watch", rest @ ..], _) => (Some(Verb::Watch), rest),
            (["proxy", rest @ ..], _) => (Some(Verb::Proxy), rest),
            (_, "GET" | "HEAD") => (Some(Verb::Get), rest),
            _ => (
                [Verb::Create, Verb::Update, Verb::Patch, Verb::Delete].into_iter().find(|it| it.method() == method),
                rest,
            ),
        };
        let (namespace, rest) = match rest {
            ["namespaces", namespace, next, ..] if !NAMESPACE_SUBRESOURCES.contains(next) => {
                (Some(*namespace), &rest[2..])
            }
            ["namespaces", namespace, ..] => (Some(*namespace), rest),
            _ => (None, rest),
        };
        let mut rest = rest.iter().copied();
        let resource = rest.next().ok_or_else(|| Error::syntax("the path has a verb but no resource"))?;
        let name = rest.next();
        let subresource = if verb == Some(Verb::Proxy) { None } else { rest.next() };
        let subpath = Vec::from_iter(rest).join("/");

        let roles = ["group", "version", "namespace", "resource", "name", "subresource"];
        let parts = [group, Some(version), namespace, Some(resource), name, subresource];
        for (role, part) in roles.into_iter().zip(parts) {
            if let Some(part) = part {
                check_name(role, part)?;
            }
        }

        let (verb, name) = match (verb, name) {
            (Some(Verb::Get), None) if query.get("watch").is_some_and(is_true) => (Some(Verb::Watch), selected(query)),
            (Some(Verb::Get), None) => (Some(Verb::List), selected(query)),
            (Some(Verb::Delete), None) => (Some(Verb::DeleteCollection), None),
            _ => (verb, name.map(Str::from)),
        };
        Ok(Some(Self {
            verb,
            gvr: GroupVersionResource::new(group.unwrap_or_default(), version, resource),
            namespace: namespace.map(Str::from),
            name,
            subresource: subresource.map(Str::from),
            subpath: (!subpath.is_empty()).then(|| subpath.into()),
        }))
    }
}

/// The one name that a list or a watch is limited to. Authorization rests on it, so it counts only
/// if all the options are well-formed.
fn selected(query: &Query) -> Option<Str> {
    let fields: FieldSelector = query.get(FIELD_SELECTOR)?.parse().ok()?;
    let name = fields.exact_value(NAME_FIELD).filter(|name| check_name("name", name).is_ok())?;
    query.to_options::<ListOptions>().ok()?.label_selector.parse::<Selector>().ok()?;
    Some(name.into())
}
