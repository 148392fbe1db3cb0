//! Requests to a cluster. kube-rs brings the connection and the credentials, and nothing else.

use anyhow::Result;
use apimachinery::Bytes;
use apimachinery::meta::Status;
use apimachinery::rest::{Discovery, Request};
use http::header::{ACCEPT, CONTENT_TYPE, RETRY_AFTER};
use http_body_util::BodyExt;

/// A connection to the cluster of the current kubeconfig.
#[derive(Clone)]
pub struct Connection(pub kube::Client);

/// The body of a successful response, as it arrives.
pub struct Incoming {
    /// The response's `Content-Type`.
    pub content_type: String,
    body: kube::client::Body,
}

impl Connection {
    /// Reads the kubeconfig, or the pod's service account.
    pub async fn open() -> Result<Self> {
        Ok(Self(kube::Client::try_default().await?))
    }

    /// Sends a request without a body. If the server refuses, the error is a [`Status`].
    pub async fn send(&self, request: &Request, accept: &str) -> Result<Incoming> {
        self.exchange(head(request).header(ACCEPT, accept).body(Vec::new())?).await
    }

    /// Sends `body`, and reads the whole answer.
    pub async fn write(&self, request: &Request, content_type: &str, body: Vec<u8>) -> Result<Bytes> {
        self.exchange(head(request).header(CONTENT_TYPE, content_type).body(body)?).await?.whole().await
    }

    /// Loads the server's groups, versions and resources.
    pub async fn discover(&self) -> apimachinery::Result<Discovery> {
        // anyhow's usual conversion to a box would hide the type of the error within.
        let get = async |path: String| {
            self.document(&path).await.map_err(anyhow::Error::reallocate_into_boxed_dyn_error_without_backtrace)
        };
        Discovery::load_async(get).await
    }

    async fn document(&self, path: &str) -> Result<Option<Bytes>> {
        match self.send(&Request::parse("GET", path)?, Discovery::ACCEPT).await {
            Ok(incoming) => incoming.whole().await.map(Some),
            Err(error) if error.downcast_ref().is_some_and(Status::is_not_found) => Ok(None),
            Err(error) => Err(error),
        }
    }

    async fn exchange(&self, request: http::Request<Vec<u8>>) -> Result<Incoming> {
        let (head, body) = self.0.send(request.map(Into::into)).await?.into_parts();
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let incoming = Incoming { content_type: header(CONTENT_TYPE).to_owned(), body };
        if head.status.is_success() {
            return Ok(incoming);
        }
        let status = Status::from_response(head.status.as_u16(), &incoming.whole().await?);
        Err(status.with_retry_after_header(header(RETRY_AFTER)).into())
    }
}

fn head(request: &Request) -> http::request::Builder {
    http::Request::builder().method(request.method()).uri(request.uri())
}

impl Incoming {
    /// The next piece, or `None` at the end.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>> {
        Ok(self.body.frame().await.transpose()?.map(|frame| frame.into_data().unwrap_or_default()))
    }

    /// All the rest.
    pub async fn whole(self) -> Result<Bytes> {
        Ok(self.body.collect().await?.to_bytes())
    }
}
