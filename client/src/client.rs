//! [`Client`]: a server, and the settings for talking to it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::rest::{Mapping, RefreshingMapper, RestMapper};
use apimachinery::{GroupVersionKind, Object, Reflect, Resource, Scope, Unstructured};
use bytes::Bytes;
use http::HeaderValue;

use crate::send::{RateLimit, Sender};
use crate::{Api, Body, Config, Error, ErrorKind, HttpTransport, Result, Transport, discovery};

/// Talks to one cluster. It is cheap to clone, and the clones share their connections.
///
/// ```no_run
/// use apimachinery_api::core::v1::Pod;
/// use apimachinery_client::Client;
///
/// # async fn run() -> apimachinery_client::Result<()> {
/// let client = Client::connect().await?;
/// let web = client.api::<Pod>().namespace("shop").get("web").await?;
/// println!("{}", web.status.phase);
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Client {
    sender: Arc<Sender>,
    mapper: Arc<RefreshingMapper>,
}

impl Client {
    /// A client for the current context of the kubeconfig, or else for the pod's service account. See
    /// [`Config::infer`]. The first request makes the first connection.
    pub async fn connect() -> Result<Self> {
        // This reads files, the system's certificates among them.
        match tokio::task::spawn_blocking(|| Self::new(Config::infer()?)).await {
            Ok(outcome) => outcome,
            Err(error) => Err(Error::new(ErrorKind::Config, "cannot read the configuration").with_source(error)),
        }
    }

    /// A client for the server that `config` describes.
    pub fn new(config: Config) -> Result<Self> {
        let namespace = config.namespace.clone();
        Ok(Self::from_transport(HttpTransport::new(config)?).with_namespace(&namespace))
    }

    /// A client that sends its requests through `transport`. Its namespace is `default`.
    pub fn from_transport(transport: impl Transport) -> Self {
        Self { sender: Arc::new(Sender::new(Arc::new(transport))), mapper: Arc::new(discovery::new_mapper()) }
    }

    /// A client like this one, whose requests go through the middleware that `wrap` makes. The middleware sees
    /// each attempt at a request. See [`Transport`] for an example.
    pub fn wrap_transport<T: Transport>(&self, wrap: impl FnOnce(Arc<dyn Transport>) -> T) -> Self {
        let mut client = self.clone();
        client.settings().transport = Arc::new(wrap(self.sender.transport.clone()));
        client
    }

    /// Sets the namespace of requests that name none.
    pub fn with_namespace(mut self, namespace: &str) -> Self {
        self.settings().namespace = namespace.into();
        self
    }

    /// Sets the name under which the server records the fields that this client writes. By default it is the
    /// name of the program's file. A program that applies objects should set it, and never change it.
    pub fn with_field_manager(mut self, name: &str) -> Self {
        self.settings().field_manager = name.into();
        self
    }

    /// Sets how long one request may take, with its retries; 70 seconds by default. Each page of a list is one
    /// request. For a watch or a followed log, it bounds only the start. The time that a person takes to sign in to
    /// an interactive exec plugin does not count.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.settings().timeout = timeout;
        self
    }

    /// Holds this client and its later clones to `per_second` requests, after a first `burst`. Both count as at
    /// least one. By default there is no limit, since a server protects itself with a 429.
    pub fn with_rate_limit(mut self, per_second: u32, burst: u32) -> Self {
        self.settings().rate_limit = Some(Arc::new(RateLimit::new(per_second, burst)));
        self
    }

    /// Replaces the `User-Agent`, which by default names the program and this library.
    pub fn with_user_agent(mut self, user_agent: HeaderValue) -> Self {
        self.settings().user_agent = user_agent;
        self
    }

    fn settings(&mut self) -> &mut Sender {
        Arc::make_mut(&mut self.sender)
    }

    /// The namespace of requests that name none.
    pub fn namespace(&self) -> &str {
        &self.sender.namespace
    }

    /// The name under which the server records the fields that this client writes.
    pub fn field_manager(&self) -> &str {
        &self.sender.field_manager
    }

    /// The verbs for the kind `T`, in the client's namespace if it has namespaces. This needs no discovery.
    pub fn api<T: Resource>(&self) -> Api<T, T::Scope> {
        Api::new(self.sender.clone(), T::GVK, T::gvr(), T::Scope::NAMESPACED)
    }

    /// The verbs for the resource that `mapping` describes, with objects of the type `T`. That may be
    /// [`Unstructured`], a [`Foreign`](apimachinery::Foreign) or a typed kind.
    ///
    /// The scope is known only at run time. As with `kubectl -n`, a cluster-scoped resource ignores a namespace.
    pub fn api_for<T: Object + Reflect>(&self, mapping: &Mapping) -> Api<T> {
        Api::new(self.sender.clone(), mapping.gvk().clone(), mapping.gvr().clone(), mapping.is_namespaced())
    }

    /// The verbs for any kind that the server has, with [`Unstructured`] objects.
    pub async fn unstructured(&self, gvk: &GroupVersionKind) -> Result<Api<Unstructured>> {
        Ok(self.api_for(&self.mapping(gvk).await?))
    }

    /// The resource of a kind. Discovery is read once, and again after a miss, so a new CRD is found.
    pub async fn mapping(&self, gvk: &GroupVersionKind) -> Result<Mapping> {
        discovery::find(&self.sender, &self.mapper, &|mapper| mapper.for_kind(gvk)).await
    }

    /// The resource that kubectl would take `name` for, such as `deploy` or `pizzas.example.com`.
    pub async fn resolve(&self, name: &str) -> Result<Mapping> {
        discovery::find(&self.sender, &self.mapper, &|mapper| mapper.resolve(name)).await
    }

    /// All that the server has at this moment.
    pub async fn discover(&self) -> Result<RestMapper> {
        discovery::all(&self.sender, &self.mapper).await
    }

    /// The body at `path`, such as `/version` or `/readyz?verbose`.
    pub async fn get_raw(&self, path: &str) -> Result<Bytes> {
        let request = http::Request::get(path).body(Bytes::new());
        let request =
            request.map_err(|error| Error::new(ErrorKind::Request, "the path is malformed").with_source(error))?;
        Ok(self.request(request).await?.into_body())
    }

    /// Sends any request, and reads up to 64 MiB of the response. Its URI is a path and a query. A code that is
    /// no success is an error.
    pub async fn request(&self, request: http::Request<impl Into<Bytes>>) -> Result<http::Response<Bytes>> {
        let request = relative(request.map(Into::into))?;
        self.sender.fetch(&request).await.map_err(|error| in_request(error, &request))
    }

    /// [`request`](Self::request), with a body that is read as it comes. Nothing bounds its size or its time.
    pub async fn request_stream(&self, request: http::Request<impl Into<Bytes>>) -> Result<http::Response<Body>> {
        let request = relative(request.map(Into::into))?;
        let reply = self.sender.open(&request).await.map_err(|error| in_request(error, &request))?;
        Ok(reply.into_response())
    }
}

/// The credentials are for one server, so a request cannot name another.
fn relative(request: http::Request<Bytes>) -> Result<http::Request<Bytes>> {
    if request.uri().authority().is_some() || !request.uri().path().starts_with('/') {
        return Err(Error::new(
            ErrorKind::Request,
            "the URI of a request is a path that starts with `/`, with no host",
        ));
    }
    Ok(request)
}

/// The query is left out, because a command or a proxied URL may have a secret in it.
fn in_request(error: Error, request: &http::Request<Bytes>) -> Error {
    error.during(format_args!("{} {}", request.method(), request.uri().path()))
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut client = f.debug_struct("Client");
        client.field("namespace", &self.namespace()).field("field_manager", &self.field_manager());
        client.finish_non_exhaustive()
    }
}
