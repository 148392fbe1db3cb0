//! Reading a server's documents, which the caller fetches.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{CODECS, Discovery, aggregated, legacy};
use crate::meta::{APIGroupList, APIResourceList, APIVersions, Status};
use crate::{Error, ErrorKind, GroupVersion, GroupVersionKind, Kind, Object, Result};

impl Discovery {
    /// The `Accept` header for discovery requests. It asks for the aggregated form, and lets an
    /// older server answer in the legacy one.
    pub const ACCEPT: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
        application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,\
        application/json";

    /// Reads discovery in whichever form and format the server answers.
    ///
    /// `get` is given a path, and returns the body or `None` for a 404. It is called for `/api` and
    /// `/apis`, and in the legacy form for each version as well. Only those two must succeed. Any
    /// other error is among the [failures](Self::failures). Either way, the error of `get` stays as
    /// the [source](Error::find_source).
    ///
    /// ```
    /// use apimachinery::{meta::Status, rest::Discovery};
    ///
    /// let error = Discovery::load(|_| Err::<Option<Vec<u8>>, _>(Status::unauthorized(""))).unwrap_err();
    /// assert!(error.find_source::<Status>().is_some_and(Status::is_unauthorized));
    /// ```
    pub fn load<B, E>(mut get: impl FnMut(&str) -> Result<Option<B>, E>) -> Result<Self>
    where
        B: AsRef<[u8]>,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        let mut reader = DiscoveryReader::new();
        while let Some(path) = reader.next_path() {
            reader.receive(&path, get(&path))?;
        }
        reader.finish()
    }

    /// [`load`](Self::load), with an asynchronous `get`. It makes one request at a time. A
    /// [`DiscoveryReader`] lets you make them together.
    pub async fn load_async<B, E, F>(mut get: impl FnMut(String) -> F) -> Result<Self>
    where
        B: AsRef<[u8]>,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
        F: Future<Output = Result<Option<B>, E>>,
    {
        let mut reader = DiscoveryReader::new();
        while let Some(path) = reader.next_path() {
            reader.receive(&path, get(path.clone()).await)?;
        }
        reader.finish()
    }

    /// [`load`](Self::load), for an error type that cannot be a source, such as one that is not `Send`. Only
    /// its text is kept.
    pub fn fetch<B: AsRef<[u8]>, E: Display>(mut get: impl FnMut(&str) -> Result<Option<B>, E>) -> Result<Self> {
        Self::load(|path| get(path).map_err(|error| error.to_string()))
    }

    /// [`fetch`](Self::fetch), with an asynchronous `get`.
    pub async fn fetch_async<B, E, F>(mut get: impl FnMut(String) -> F) -> Result<Self>
    where
        B: AsRef<[u8]>,
        E: Display,
        F: Future<Output = Result<Option<B>, E>>,
    {
        let get = |path| {
            let response = get(path);
            async move { response.await.map_err(|error| error.to_string()) }
        };
        Self::load_async(get).await
    }
}

/// Says which discovery documents are still needed, and takes them in any order.
///
/// ```
/// use apimachinery::rest::DiscoveryReader;
///
/// let mut reader = DiscoveryReader::new();
/// assert_eq!(reader.pending(), ["/api", "/apis"]);
/// reader.receive("/apis", Ok::<_, &str>(Some(r#"{"kind": "APIGroupList", "apiVersion": "v1", "groups": []}"#)))?;
/// reader.receive("/api", Ok::<_, &str>(Some(r#"{"kind": "APIVersions", "versions": ["v1"]}"#)))?;
///
/// assert_eq!(reader.pending(), ["/api/v1"]);
/// reader.receive("/api/v1", Err::<Option<&str>, _>("timed out"))?;
/// let discovery = reader.finish()?;
/// let (_, why) = discovery.failures().next().unwrap();
/// assert_eq!(why.to_string(), "the resources of v1 are unknown: timed out");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Debug)]
pub struct DiscoveryReader {
    discovery: Discovery,
    pending: BTreeMap<String, Request>,
}

#[derive(Clone, Debug)]
enum Request {
    Core,
    Groups,
    Resources(GroupVersion),
}

impl Default for DiscoveryReader {
    fn default() -> Self {
        Self::new()
    }
}

impl DiscoveryReader {
    /// Starts with `/api` and `/apis` pending.
    pub fn new() -> Self {
        let pending = [("/api".into(), Request::Core), ("/apis".into(), Request::Groups)].into();
        Self { discovery: Discovery::default(), pending }
    }

    /// The paths to fetch, with [`Discovery::ACCEPT`]. Their answers may add others.
    pub fn pending(&self) -> Vec<String> {
        self.pending.keys().cloned().collect()
    }

    fn next_path(&self) -> Option<String> {
        self.pending.keys().next().cloned()
    }

    /// Takes the outcome of fetching `path`: its body, `None` for a 404, or the reason it failed.
    ///
    /// An error at `/api` or `/apis` is returned, and leaves the path pending for another try. An error
    /// at one version becomes one of the [failures](Discovery::failures). Either way, the error in
    /// `outcome` stays as the [source](Error::find_source).
    pub fn receive(
        &mut self,
        path: &str,
        outcome: Result<Option<impl AsRef<[u8]>>, impl Into<Box<dyn std::error::Error + Send + Sync>>>,
    ) -> Result<()> {
        let Some(request) = self.pending.get(path).cloned() else {
            return Err(Error::invalid(format!("{} is not a pending discovery request", path.escape_debug())));
        };
        let read: Result<(), Box<dyn std::error::Error + Send + Sync>> = match outcome {
            Ok(body) => self.read(&request, body.as_ref().map(AsRef::as_ref)).map_err(Into::into),
            Err(error) => Err(error.into()),
        };
        if let Err(source) = read {
            let Request::Resources(id) = &request else {
                let message = format!("cannot read discovery at {path}: {source}");
                return Err(Error::new(ErrorKind::Discovery, message).with_source(source));
            };
            let version = self.discovery.version_mut(id);
            version.error = Some(version.unknown(&source).with_source(source));
        }
        self.pending.remove(path);
        Ok(())
    }

    /// [`receive`](Self::receive), for an error type that cannot be a source. Only its text is kept.
    pub fn add(&mut self, path: &str, outcome: Result<Option<impl AsRef<[u8]>>, impl Display>) -> Result<()> {
        self.receive(path, outcome.map_err(|error| error.to_string()))
    }

    /// What was read. Versions that are still pending count as [failures](Discovery::failures).
    pub fn finish(mut self) -> Result<Discovery> {
        for (path, request) in &self.pending {
            let Request::Resources(version) = request else {
                return Err(Error::new(ErrorKind::Discovery, format!("{path} has not been read")));
            };
            self.discovery.version_mut(version).fail("they were not fetched");
        }
        self.discovery.put_core_first();
        Ok(self.discovery)
    }

    fn read(&mut self, request: &Request, body: Option<&[u8]>) -> Result<()> {
        match (request, body) {
            // An extension server has no core group.
            (Request::Core, None) => Ok(()),
            (_, None) => Err(Error::new(ErrorKind::Discovery, "the document was not found")),
            (Request::Core, Some(body)) => self.read_root(body, APIVersions::GVK),
            (Request::Groups, Some(body)) => self.read_root(body, APIGroupList::GVK),
            (Request::Resources(version), Some(body)) => self.read_resources(body, version),
        }
    }

    /// Reads `/api` or `/apis`, whose legacy form is of the kind `legacy`.
    fn read_root(&mut self, body: &[u8], legacy: GroupVersionKind) -> Result<()> {
        let document = match decode(body, &legacy)?.downcast::<aggregated::Document>() {
            Ok(document) => {
                document.add_to(&mut self.discovery);
                return Ok(());
            }
            Err(other) => other,
        };
        if legacy == APIVersions::GVK {
            let core: APIVersions = expect(document)?;
            self.discovery.server_addresses = core.server_address_by_client_cidrs;
            for version in &core.versions {
                self.request(GroupVersion::new("", version));
            }
        } else {
            let list: APIGroupList = expect(document)?;
            // Any object that names no kind would pass for an empty list.
            if list.groups.is_empty() && !list._unknown.is_empty() {
                return Err(Error::new(ErrorKind::WrongKind, "the document lists no groups"));
            }
            for version in list.groups.iter().flat_map(legacy::versions_of) {
                self.request(version);
            }
        }
        Ok(())
    }

    fn request(&mut self, id: GroupVersion) {
        let version = self.discovery.version_mut(&id);
        if !is_segment(id.version()) || !(id.group().is_empty() || is_segment(id.group())) {
            return version.fail("its name cannot be part of a URL");
        }
        let root = if id.group().is_empty() { "api" } else { "apis" };
        self.pending.insert(format!("/{root}/{id}"), Request::Resources(id));
    }

    fn read_resources(&mut self, body: &[u8], id: &GroupVersion) -> Result<()> {
        let list: APIResourceList = expect(decode(body, &APIResourceList::GVK)?)?;
        if list.group_version != id.to_string() {
            return Err(Error::invalid("the document is about another version").in_member("groupVersion"));
        }
        legacy::read_resources(list, self.discovery.version_mut(id));
        Ok(())
    }
}

/// Whether a name that the server chose is safe to put in the path of a request.
fn is_segment(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
}

/// The core group's documents have no `apiVersion`, and those of some extension servers no `kind`.
fn decode(body: &[u8], default: &GroupVersionKind) -> Result<Box<dyn Object>> {
    Ok(CODECS.decoder().default_gvk(default.clone()).decode(body)?.into_object())
}

fn expect<T: Kind>(document: Box<dyn Object>) -> Result<T> {
    let other = match document.downcast() {
        Ok(document) => return Ok(document),
        Err(other) => other,
    };
    if let Some(status) = other.downcast_ref::<Status>() {
        let message = format!("the server answered with status {}", status.code);
        return Err(Error::new(ErrorKind::WrongKind, message).with_source(status.clone()));
    }
    let found = other.gvk();
    let found = found.as_ref().map_or("another kind", GroupVersionKind::kind);
    Err(Error::new(ErrorKind::WrongKind, format!("expected {}, found {}", T::GVK.kind(), found.escape_debug())))
}
