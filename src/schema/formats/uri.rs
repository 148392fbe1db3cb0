//! [`Uri`]: what Go accepts as the target of a request, which is the server's format `uri`.

use crate::schema::text::split_while;

/// The parts as they are written.
#[cfg_attr(not(feature = "cel"), expect(dead_code, reason = "only rules look at the parts"))]
#[derive(Default)]
pub(crate) struct Uri<'a> {
    pub(crate) scheme: &'a str,
    /// With its port.
    pub(crate) host: &'a str,
    pub(crate) path: &'a str,
    pub(crate) query: &'a str,
}

impl<'a> Uri<'a> {
    /// An absolute URI or an absolute path. A `#` has no special meaning.
    pub(crate) fn of_request(text: &'a str) -> Option<Self> {
        if text == "*" {
            return Some(Self { path: text, ..Self::default() });
        }
        if text.bytes().any(|byte| byte.is_ascii_control()) {
            return None;
        }
        let (name, after) = split_while(text, |next| next.is_ascii_alphanumeric() || "+-.".contains(next));
        let has_scheme = name.starts_with(|first: char| first.is_ascii_alphabetic()) && after.starts_with(':');
        let (scheme, rest) = if has_scheme { (name, &after[1..]) } else { ("", text) };
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = match rest.strip_prefix("//") {
            Some(rest) if has_scheme => {
                let (authority, path) = split_while(rest, |next| next != '/');
                (host_of(authority)?, path)
            }
            _ if rest.starts_with('/') => ("", rest),
            // What follows the scheme is opaque, as in `mailto:`.
            _ => return has_scheme.then_some(Self { scheme, query, ..Self::default() }),
        };
        escapes(path).all(|byte| byte.is_some()).then_some(Self { scheme, host, path, query })
    }
}

fn host_of(authority: &str) -> Option<&str> {
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let is_plain = |next: char, others: &str| next.is_ascii_alphanumeric() || others.contains(next);
    let is_user = user.chars().all(|next| is_plain(next, "-._:~!$&'()*+,;=%@")) && escapes(user).all(|b| b.is_some());
    let port = match host.strip_prefix('[') {
        Some(rest) => {
            let (address, port) = rest.rsplit_once(']')?;
            address.split("%25").next()?.parse::<std::net::Ipv6Addr>().ok()?;
            port
        }
        None => host.rfind(':').map_or("", |colon| &host[colon..]),
    };
    let is_port = port.is_empty() || port.strip_prefix(':')?.bytes().all(|byte| byte.is_ascii_digit());
    let is_host = host.chars().all(|next| !next.is_ascii() || is_plain(next, "-._~!$&'()*+,;=:[]<>\"%"))
        && escapes(host).all(|byte| matches!(byte, Some(b'%' | 0x80..)));
    (is_user && is_port && is_host).then_some(host)
}

/// The byte that each `%` stands for, if it is well-formed.
fn escapes(text: &str) -> impl Iterator<Item = Option<u8>> {
    let byte = |digits: &str| u8::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    text.split('%').skip(1).map(move |after| after.get(..2).and_then(byte))
}
