use apimachinery_client::{Body, Bytes, Client, Error, ErrorKind, ResponseFuture, Transport, http};
use futures::TryStreamExt;
use http_body_util::BodyExt;

/// Both clients, on the connections and the credentials of kube-rs.
pub fn clients(mut config: kube::Config) -> kube::Result<(Client, kube::Client)> {
    // kube-rs would repeat a write after a 503 or a 504, although it may have happened.
    config.default_retry = false;
    let theirs = kube::Client::try_from(config)?;
    let ours = Client::from_transport(KubeTransport(theirs.clone())).with_namespace(theirs.default_namespace());
    Ok((ours, theirs))
}

struct KubeTransport(kube::Client);

impl Transport for KubeTransport {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            let response = self.0.send(request.map(Into::into)).await.map_err(interrupted)?;
            Ok(response.map(|body| Body::from_stream(body.into_data_stream().map_err(interrupted))))
        })
    }
}

/// A `kube::Error` does not say whether the request was sent, so it is never `Connect`.
fn interrupted(error: kube::Error) -> Error {
    Error::new(ErrorKind::Interrupted, "the request through kube-rs failed").with_source(error)
}
