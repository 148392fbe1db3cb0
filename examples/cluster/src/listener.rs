//! An HTTPS server on loopback, with a certificate made for the occasion.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Result;
use apimachinery::Bytes;
use apimachinery::meta::Status;
use http::header::CONTENT_TYPE;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

/// A response, whole or streamed.
pub type Response = http::Response<UnsyncBoxBody<Bytes, Infallible>>;

/// A bound port and its certificate.
pub struct Listener {
    socket: TcpListener,
    tls: TlsAcceptor,
    /// The self-signed certificate in PEM, for clients to trust.
    pub certificate: String,
    /// The port on 127.0.0.1.
    pub port: u16,
}

impl Listener {
    /// Binds `port` on 127.0.0.1, or any free one for 0. The certificate is for `names` as well.
    pub async fn bind(port: u16, names: &[&str]) -> Result<Self> {
        let names: Vec<String> = ["127.0.0.1", "localhost"].iter().chain(names).map(|&name| name.into()).collect();
        let made = rcgen::generate_simple_self_signed(names)?;
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[expect(deprecated, reason = "kube-rs builds ring already, and loopback needs no post-quantum exchange")]
        let config = ServerConfig::builder_with_provider(ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions()?.with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key.into())?;
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let port = socket.local_addr()?.port();
        Ok(Self { socket, tls: Arc::new(config).into(), certificate: made.cert.pem(), port })
    }

    /// Answers requests whose bodies have at most `max_bytes`, until the socket fails.
    pub async fn serve(
        self,
        max_bytes: usize,
        handle: impl Fn(http::Request<Bytes>) -> Response + Send + Sync + 'static,
    ) -> Result<()> {
        let handle = Arc::new(handle);
        loop {
            let ((stream, _), tls, handle) = (self.socket.accept().await?, self.tls.clone(), handle.clone());
            tokio::spawn(async move {
                let service = hyper::service::service_fn(|request| async {
                    Ok::<_, Infallible>(read(request, max_bytes).await.map_or_else(|status| refuse(&status), &*handle))
                });
                // A client that fails the handshake or hangs up has nobody to tell.
                if let Ok(stream) = tls.accept(stream).await {
                    _ = hyper::server::conn::http1::Builder::new()
                        .serve_connection(TokioIo::new(stream), service)
                        .await;
                }
            });
        }
    }
}

async fn read(request: http::Request<Incoming>, max_bytes: usize) -> Result<http::Request<Bytes>, Box<Status>> {
    let (head, body) = request.into_parts();
    match Limited::new(body, max_bytes).collect().await {
        Ok(body) => Ok(http::Request::from_parts(head, body.to_bytes())),
        Err(error) if error.is::<LengthLimitError>() => {
            Err(Status::request_too_large(format_args!("limit is {max_bytes}")).into())
        }
        Err(error) => Err(Status::bad_request(error).into()),
    }
}

/// A response with a whole body.
pub fn respond(code: u16, content_type: &'static str, body: Vec<u8>) -> Response {
    let mut response = Response::new(Full::from(body).boxed_unsync());
    *response.status_mut() = code.try_into().unwrap_or(http::StatusCode::INTERNAL_SERVER_ERROR);
    response.headers_mut().insert(CONTENT_TYPE, http::HeaderValue::from_static(content_type));
    response
}

/// A failure, in JSON.
pub fn refuse(status: &Status) -> Response {
    let body = apimachinery::json::to_vec(status).unwrap_or_default();
    respond(status.code.try_into().unwrap_or(500), "application/json", body)
}
