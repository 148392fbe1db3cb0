//! Reads the URLs of servers and proxies.
//!
//! A URL may hold a password, and a malformed one may hold it anywhere. So no message here quotes any part of one.

use http::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::Secret;

/// What cannot stand in a path as it is.
const ESCAPED_IN_PATH: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// A server's URL, with the name and the password taken out of it.
pub(super) struct Server {
    pub(super) url: Uri,
    pub(super) login: Option<(String, Secret)>,
}

/// Reads a URL, or a bare `host:port`, which means plain HTTP. The error continues a sentence about the setting.
pub(super) fn server(text: &str) -> Result<Server, &'static str> {
    let (scheme, rest, has_scheme) = match text.split_once("://") {
        Some((scheme, rest)) => (scheme.to_ascii_lowercase(), rest, true),
        None => ("http".to_owned(), text, false),
    };
    if scheme != "https" && scheme != "http" {
        return Err("must start with https:// or http://");
    }
    let parts = Parts::split(rest)?;
    if !has_scheme && !matches!(parts.path, "" | "/") {
        return Err("has a path but no scheme; start it with https://");
    }
    let path = utf8_percent_encode(parts.path, ESCAPED_IN_PATH);
    let url = format!("{scheme}://{}{path}", parts.host_and_port).parse().map_err(|_| "is not a URL")?;
    Ok(Server { url, login: parts.userinfo.map(login).transpose()? })
}

/// Checks a proxy's URL. The error continues a sentence about the setting.
pub(super) fn check_proxy(text: &str) -> Result<(), &'static str> {
    let (scheme, rest) = text.split_once("://").unwrap_or_default();
    if !["http", "https", "socks5"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
        return Err("must start with http://, https:// or socks5://");
    }
    Parts::split(rest)?;
    Ok(())
}

/// What follows a URL's scheme. The query and the fragment are left out, since each request has its own.
struct Parts<'a> {
    userinfo: Option<&'a str>,
    host_and_port: &'a str,
    path: &'a str,
}

impl<'a> Parts<'a> {
    fn split(text: &'a str) -> Result<Self, &'static str> {
        if text.contains(|character: char| character.is_ascii_control()) {
            return Err("holds a line break or another control character; remove it");
        }
        let text = text.split(['?', '#']).next().unwrap_or_default();
        if !has_valid_escapes(text) {
            return Err("has a % without two hexadecimal digits after it; write it as %25");
        }
        let (authority, path) = text.split_at(text.find('/').unwrap_or(text.len()));
        let (userinfo, host_and_port) = match authority.rsplit_once('@') {
            Some((userinfo, host_and_port)) => (Some(userinfo), host_and_port),
            None => (None, authority),
        };
        // A colon with no port after it means the scheme's port.
        let host_and_port = host_and_port.strip_suffix(':').unwrap_or(host_and_port);
        check_host_and_port(host_and_port)?;
        Ok(Self { userinfo, host_and_port, path })
    }
}

fn check_host_and_port(text: &str) -> Result<(), &'static str> {
    let Ok(authority) = text.parse::<http::uri::Authority>() else {
        return Err("has no valid host; write a name, an IPv4 address, or an IPv6 address in brackets");
    };
    let host = authority.host();
    if host.is_empty() {
        return Err("has no host");
    }
    if let Some(inside) = host.strip_prefix('[') {
        let address = inside.split(['%', ']']).next().unwrap_or_default();
        if address.parse::<std::net::Ipv6Addr>().is_err() {
            return Err("has something in brackets that is not an IPv6 address");
        }
    }
    // `Authority` takes a malformed port for none, which would send requests to port 443.
    let port = &text[host.len()..];
    let is_number = |digits: &str| !digits.starts_with('+') && digits.parse::<u16>().is_ok();
    if !port.is_empty() && !port.strip_prefix(':').is_some_and(is_number) {
        return Err("has a port that is not a number up to 65535");
    }
    Ok(())
}

fn has_valid_escapes(text: &str) -> bool {
    let starts_with_digits = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    text.split('%').skip(1).all(starts_with_digits)
}

fn login(userinfo: &str) -> Result<(String, Secret), &'static str> {
    let decode = |text| match percent_decode_str(text).decode_utf8() {
        Ok(text) => Ok(text.into_owned()),
        Err(_) => Err("has a name or a password that is not UTF-8"),
    };
    let (name, password) = userinfo.split_once(':').unwrap_or((userinfo, ""));
    Ok((decode(name)?, decode(password)?.into()))
}
