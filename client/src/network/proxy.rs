//! [`Proxy`]: which proxy leads to a server, and the tunnel through it.

use std::fmt;
use std::future::{Ready, ready};
use std::io;
use std::net::IpAddr;
use std::task::{Context, Poll};

use http::header::PROXY_AUTHORIZATION;
use http::{HeaderMap, Uri};
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use tower_service::Service;

use super::endpoint::Endpoint;
use crate::config::Secret;
use crate::credentials::invalid;
use crate::{Connection, Result};

const SOCKS_PORT: u16 = 1080;

pub(super) struct Proxy {
    /// Where it listens. For SOCKS, the scheme here is `http`, which stands for no TLS.
    endpoint: Endpoint,
    is_socks: bool,
    intercept: Intercept,
    /// The setting that chose it, since a forgotten variable is a common surprise.
    setting: &'static str,
}

impl Proxy {
    /// The proxy at `url`, or else the one that the `environment` has for `server`.
    pub(super) fn choose(
        url: Option<&Secret>,
        server: &Endpoint,
        environment: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Self>> {
        if let Some(url) = url.filter(|url| !url.expose().is_empty()) {
            return Self::parse(url.expose(), "proxy-url", server).map(Some);
        }
        let variable = |names: [&'static str; 2]| {
            names.into_iter().find_map(|name| Some((name, environment(name).filter(|value| !value.trim().is_empty())?)))
        };
        let names = if server.is_tls() { ["HTTPS_PROXY", "https_proxy"] } else { ["HTTP_PROXY", "http_proxy"] };
        let Some((name, url)) = variable(names) else {
            return Ok(None);
        };
        let (_, exceptions) = variable(["NO_PROXY", "no_proxy"]).unwrap_or_default();
        if is_loopback(server.host()) || is_exception(&exceptions, server)? {
            return Ok(None);
        }
        Self::parse(&url, name, server).map(Some)
    }

    fn parse(url: &str, setting: &'static str, server: &Endpoint) -> Result<Self> {
        // The URL may have a password, so it is not quoted.
        let unusable = || invalid(format!("{setting} is not the URL of an http, https or socks5 proxy"));
        let intercept = Matcher::builder().all(url.trim()).build_lossy().intercept(&server.root()?);
        let intercept = intercept.ok_or_else(unusable)?;
        let mut url = intercept.uri().clone();
        let is_socks = matches!(url.scheme_str(), Some("socks5" | "socks5h"));
        if is_socks && let Some(authority) = url.authority() {
            let has_port = authority.as_str() != authority.host();
            let address = if has_port { authority.to_string() } else { format!("{authority}:{SOCKS_PORT}") };
            url = format!("http://{address}").parse().map_err(|_| unusable())?;
        }
        let endpoint = Endpoint::new(&url).map_err(|_| unusable())?;
        Ok(Self { endpoint, is_socks, intercept, setting })
    }

    pub(super) fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// The headers to add to a request that this proxy forwards. A SOCKS proxy forwards none.
    pub(super) fn forwarding_headers(&self) -> Option<HeaderMap> {
        let authorization = self.intercept.basic_auth().map(|value| (PROXY_AUTHORIZATION, value.clone()));
        (!self.is_socks).then(|| authorization.into_iter().collect())
    }

    /// Asks the proxy at the other end of `stream` to connect it to `server`. The proxy resolves the name.
    pub(super) async fn tunnel(
        &self,
        stream: Box<dyn Connection>,
        server: Uri,
    ) -> Result<Box<dyn Connection>, Box<dyn std::error::Error + Send + Sync>> {
        let url = self.intercept.uri().clone();
        let connector = Connected(Some(stream));
        let stream = if self.is_socks {
            let mut socks = SocksV5::new(url, connector);
            if let Some((name, password)) = self.intercept.raw_auth() {
                socks = socks.with_auth(name.to_owned(), password.to_owned());
            }
            socks.call(server).await?
        } else {
            let mut tunnel = Tunnel::new(url, connector);
            if let Some(authorization) = self.intercept.basic_auth() {
                tunnel = tunnel.with_auth(authorization.clone());
            }
            tunnel.call(server).await?
        };
        Ok(stream.into_inner())
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the proxy {}:{} (from {})", self.endpoint.host(), self.endpoint.port(), self.setting)
    }
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
}

/// Whether `server` is in the list of `NO_PROXY`, as Go reads it.
fn is_exception(list: &str, server: &Endpoint) -> Result<bool> {
    // The matcher has curl's rules. Go's also allow a port and `*.name`, and take `.name` for subdomains only.
    let port = format!(":{}", server.port());
    let mut entries = Vec::new();
    for mut entry in list.split(',').map(str::trim) {
        if entry.parse::<IpAddr>().is_err() {
            entry = entry.strip_suffix(&port).unwrap_or(entry).trim_matches(['[', ']']);
        }
        if entry.starts_with("*.") {
            entry = &entry[1..];
        }
        if !entry.strip_prefix('.').is_some_and(|name| name.eq_ignore_ascii_case(server.host())) {
            entries.push(entry);
        }
    }
    let matcher = Matcher::builder().all("proxy.invalid").no(entries.join(",")).build_lossy();
    Ok(matcher.intercept(&server.root()?).is_none())
}

/// Gives hyper-util's tunnels, which expect to connect by themselves, a stream that is connected already.
struct Connected(Option<Box<dyn Connection>>);

impl Service<Uri> for Connected {
    type Response = TokioIo<Box<dyn Connection>>;
    type Error = io::Error;
    type Future = Ready<io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Uri) -> Self::Future {
        ready(self.0.take().map(TokioIo::new).ok_or_else(|| io::ErrorKind::NotConnected.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which proxy `variables` choose for `server`. Nothing is dialed.
    fn chosen(server: &str, variables: &[(&str, &str)]) -> Option<String> {
        let server = Endpoint::new(&server.parse().unwrap()).unwrap();
        let environment = |name: &str| variables.iter().find(|entry| entry.0 == name).map(|entry| entry.1.to_owned());
        Proxy::choose(None, &server, environment).unwrap().map(|proxy| proxy.to_string())
    }

    #[test]
    fn the_scheme_of_the_server_picks_the_variable() {
        let variables = [("HTTPS_PROXY", ""), ("https_proxy", "socks5://a.test"), ("HTTP_PROXY", "b.test:3128")];
        assert_eq!(chosen("https://k.test", &variables).unwrap(), "the proxy a.test:1080 (from https_proxy)");
        assert_eq!(chosen("http://k.test", &variables).unwrap(), "the proxy b.test:3128 (from HTTP_PROXY)");
        assert_eq!(chosen("https://k.test", &[("HTTP_PROXY", "b.test"), ("ALL_PROXY", "b.test")]), None);
    }

    #[test]
    fn no_proxy_and_loopback_are_reached_directly() {
        for (server, exceptions, is_direct) in [
            ("localhost:6443", "", true),
            ("127.0.0.2", "", true),
            ("[::1]:6443", "", true),
            ("api.k.test", "", false),
            ("api.k.test", "*", true),
            ("api.k.test", "other.test, K.test", true),
            ("api.k.test", ".k.test", true),
            ("api.k.test", "*.k.test", true),
            ("k.test", ".k.test", false),
            ("kk.test", "k.test", false),
            ("k.test:6443", "k.test:6443", true),
            ("k.test:6443", "k.test:443", false),
            ("192.0.2.7", "*", true),
            ("192.0.2.7", "192.0.2.0/24", true),
            ("192.0.2.7", "192.0.2.8/29", false),
            ("192.0.2.7", "192.0.2.7:443", true),
            ("[2001:db8::443]", "2001:db8::443", true),
            ("[2001:db8::1]", "[2001:db8::1]:443", true),
            ("[2001:db8::1]", "2001:db8::/32", true),
        ] {
            let proxy = chosen(&format!("https://{server}"), &[("HTTPS_PROXY", "p.test"), ("no_proxy", exceptions)]);
            assert_eq!(proxy.is_none(), is_direct, "{server} with {exceptions:?}");
        }
    }
}
