//! [`OpenApi`]: the documents under `/openapi/v3`.

mod operations;

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use super::components::Components;
use super::describe::Describer;
use super::{Node, node};
use crate::rest::Discovery;
use crate::rest::patch_type::PatchType;
use crate::scheme::Scheme;
use crate::{Bytes, Error, ErrorKind, GroupVersion, Map, Result, json};
use operations::Paths;

const ROOT: &str = "/openapi/v3";

const PATCH_TYPES: [PatchType; 4] = [PatchType::Json, PatchType::Merge, PatchType::Strategic, PatchType::Apply];

/// What a server answers under `/openapi/v3`: an index, and a document for each group and version.
///
/// kubectl reads them to explain fields, to compute patches, and to learn that the server validates
/// fields itself.
///
/// ```
/// use apimachinery::rest::Discovery;
/// use apimachinery::schema::OpenApi;
/// use apimachinery::{Object, Reflect, Value, json, meta::ObjectMeta, scheme::Scheme};
///
/// /// A flat bread with toppings.
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
/// struct Pizza {
///     metadata: ObjectMeta,
/// }
///
/// let scheme = Scheme::builder().resource::<Pizza>().build()?;
/// let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build()?;
///
/// let body = openapi.document("/openapi/v3/apis/restaurant.example.com/v1").unwrap();
/// let schemas = &json::from_slice::<Value>(&body)?["components"]["schemas"];
/// assert_eq!(schemas["com.example.restaurant.v1.Pizza"]["description"].as_str(), Some("A flat bread with toppings."));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone)]
pub struct OpenApi {
    /// By path.
    documents: Map<Bytes>,
}

/// The options of an [`OpenApi`].
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenApiBuilder<'a> {
    scheme: &'a Scheme,
    discovery: &'a Discovery,
    info: Node,
    patch_types: Vec<PatchType>,
}

impl OpenApi {
    /// Describes the resources, verbs and subresources of `discovery` with the types of `scheme`.
    pub fn builder<'a>(scheme: &'a Scheme, discovery: &'a Discovery) -> OpenApiBuilder<'a> {
        let info = node! { "title": "Kubernetes", "version": "unversioned" };
        OpenApiBuilder { scheme, discovery, info, patch_types: PATCH_TYPES.into() }
    }

    /// The JSON at `path`, which may end in a query. `None` is a 404.
    pub fn document(&self, path: &str) -> Option<Bytes> {
        let path = path.split_once('?').map_or(path, |(path, _)| path);
        self.documents.get(path.strip_suffix('/').unwrap_or(path)).cloned()
    }
}

impl OpenApiBuilder<'_> {
    /// Sets the name and the release of the server.
    pub fn info(self, title: &str, version: &str) -> Self {
        Self { info: node! { "title": title, "version": version }, ..self }
    }

    /// Sets the patches that the server takes, which start as all but CBOR. `kubectl apply` sends a
    /// strategic merge patch if that is among them.
    pub fn patch_types(self, patch_types: impl IntoIterator<Item = PatchType>) -> Self {
        Self { patch_types: patch_types.into_iter().collect(), ..self }
    }

    /// The documents, or an error whose [causes](Error::causes) are the errors of the first that has any.
    pub fn build(self) -> Result<OpenApi> {
        let mut documents = Map::new();
        let mut index = Node::new();
        for version in self.discovery.groups().flat_map(|group| self.discovery.versions(group)) {
            let prefix = match version.group() {
                "" => format!("api/{}", version.version()),
                group => format!("apis/{group}/{}", version.version()),
            };
            let body = json::to_vec(&self.document(version, &prefix)?)?;
            // Clients cache by URL, so it only has to change with the content.
            let mut hasher = DefaultHasher::new();
            hasher.write(&body);
            let url = format!("{ROOT}/{prefix}?hash={:016X}", hasher.finish());
            documents.insert(format!("{ROOT}/{prefix}"), body.into());
            index.insert(prefix, node! { "serverRelativeURL": url }.into());
        }
        documents.insert(ROOT, json::to_vec(&node! { "paths": index })?.into());
        Ok(OpenApi { documents })
    }

    fn document(&self, version: &GroupVersion, prefix: &str) -> Result<Node> {
        let describer = Describer::for_document(Components::new(self.scheme, version));
        let mut paths = Paths { options: self, version, prefix, describer, items: Node::new() };
        for mapping in self.discovery.resources().filter(|mapping| mapping.gvr().group_version() == *version) {
            paths.resource(mapping);
        }
        let (schemas, errors) = paths.describer.into_components();
        if !errors.is_empty() {
            let message = format!("the OpenAPI document of {version} cannot be made");
            return Err(Error::new(ErrorKind::Unsupported, message).with_causes(errors));
        }
        let components = node! { "schemas": schemas };
        Ok(node! { "openapi": "3.0.0", "info": self.info.clone(), "paths": paths.items, "components": components })
    }
}

impl fmt::Debug for OpenApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpenApi").field(&self.documents.keys().collect::<Vec<_>>()).finish()
    }
}
