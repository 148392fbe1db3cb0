//! [`Endpoint`]: the address of a webhook, and one exchange with it over HTTPS.

use std::sync::OnceLock;
use std::time::Duration;

use apimachinery_api::admissionregistration::v1::WebhookClientConfig;
use apimachinery_client::config::Pem;
use apimachinery_client::{Config, HttpTransport, Transport};
use http::Uri;
use http::header::{ACCEPT, CONTENT_TYPE};

/// A patch may replace a whole object of 3 MiB, and comes in base64.
const MAX_RESPONSE_BYTES: usize = 8 << 20;

pub(super) struct Endpoint {
    url: String,
    ca_bundle: Vec<u8>,
    timeout: Duration,
    /// Made on the first call, since most of a cluster's webhooks are for other resources. It has no credentials.
    transport: OnceLock<HttpTransport>,
}

impl Endpoint {
    pub(super) fn new(config: &WebhookClientConfig, timeout_seconds: Option<i32>) -> Self {
        Self {
            url: url(config),
            ca_bundle: config.ca_bundle.to_vec(),
            timeout: Duration::from_secs(timeout_seconds.unwrap_or(10).clamp(1, 30).unsigned_abs().into()),
            transport: OnceLock::new(),
        }
    }

    /// Posts `body`, and gives the body of a successful response.
    pub(super) async fn post(&self, body: Vec<u8>) -> Result<Vec<u8>, String> {
        let url: Uri = self.url.parse().map_err(|_| "its URL is malformed")?;
        let transport = self.transport(&url).map_err(|why| format!("could not get REST client: {why}"))?;
        let query = format!("?timeout={}s", self.timeout.as_secs());
        let request = http::Request::post(format!("{}{query}", url.path()))
            .header(CONTENT_TYPE, "application/json")
            .header(ACCEPT, "application/json")
            .body(body.into())
            .map_err(|_| "its URL is malformed")?;
        let outcome = tokio::time::timeout(self.timeout, exchange(transport, request)).await;
        let outcome = outcome.unwrap_or_else(|_| Err("context deadline exceeded".into()));
        outcome.map_err(|why| format!("failed to call webhook: Post \"{}{query}\": {why}", self.url))
    }

    fn transport(&self, url: &Uri) -> Result<&HttpTransport, String> {
        if let Some(transport) = self.transport.get() {
            return Ok(transport);
        }
        let (Some("https"), Some(authority)) = (url.scheme_str(), url.authority()) else {
            return Err("its URL must start with https://".into());
        };
        let mut config = Config::new(format!("https://{authority}").parse().map_err(|_| "its URL is malformed")?);
        if !self.ca_bundle.is_empty() {
            config.tls.certificate_authority = Some(Pem::Data(self.ca_bundle.clone()));
        }
        let transport = HttpTransport::new(config).map_err(|error| error.to_string())?;
        Ok(self.transport.get_or_init(|| transport.connect_timeout(self.timeout)))
    }
}

/// A service is reached by its name in the cluster's DNS, which is also the name that its certificate must have.
fn url(config: &WebhookClientConfig) -> String {
    match &config.service {
        Some(service) => {
            let port = service.port.unwrap_or(443);
            let path = service.path.as_deref().unwrap_or("");
            format!("https://{}.{}.svc:{port}{path}", service.name, service.namespace)
        }
        None => config.url.as_deref().unwrap_or("").to_owned(),
    }
}

/// The transport follows no redirect of a POST. An error page may echo the object, so it is not quoted.
async fn exchange(transport: &HttpTransport, request: http::Request<bytes::Bytes>) -> Result<Vec<u8>, String> {
    let response = transport.send(request).await.map_err(|error| error.to_string())?;
    if !response.status().is_success() {
        return Err(format!("the answer is {}", response.status()));
    }
    let mut body = response.into_body();
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next().await {
        let chunk = chunk.map_err(|error| error.to_string())?;
        if bytes.len() + chunk.len() > MAX_RESPONSE_BYTES {
            return Err(format!("the answer is larger than {} MiB", MAX_RESPONSE_BYTES >> 20));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_service_is_reached_by_its_name_in_the_cluster() {
        let cases = [
            (r#"{"service": {"namespace": "shop", "name": "oven"}}"#, "https://oven.shop.svc:443"),
            (r#"{"service": {"namespace": "a", "name": "b", "port": 8443, "path": "/c"}}"#, "https://b.a.svc:8443/c"),
        ];
        for (config, expected) in cases {
            assert_eq!(url(&apimachinery::json::from_str(config).unwrap()), expected);
        }
    }
}
