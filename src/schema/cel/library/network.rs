//! Kubernetes' libraries of URLs, IP addresses and CIDR ranges.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use cel::ExecutionError;
use cel::common::types::{CelMap, CelMapKey};
use cel::common::value::CowVal;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{ANY, Library, STRING};
use crate::schema::cel::meter::charge;
use crate::schema::cel::values::{
    Native, Outcome, boolean, declare, function_error, int, native, opaque, string, string_list, text,
};
use crate::schema::formats::uri::Uri;
use crate::validation::quote;

declare!(Url = "kubernetes.URL");
declare!(IpAddr = "net.IP");
declare!(Cidr = "net.CIDR");

type Read<T> = Result<T, ExecutionError>;

/// What is escaped in a path, beside all that is not ASCII.
const IN_PATH: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

#[derive(Clone, Debug, PartialEq)]
struct Url(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cidr {
    address: IpAddr,
    bits: u32,
}

pub(super) fn add(library: &mut Library) {
    let this = Url::cel_type();
    library.global("isURL", [STRING], |args| boolean(Uri::of_request(text(&args, 0)?).is_some()));
    library.global("url", [STRING], |args| {
        Uri::of_request(text(&args, 0)?).ok_or_else(not_a_url)?;
        opaque(Url(text(&args, 0)?.into()))
    });
    library.method(this, "getScheme", [], |args| string(url(&args)?.scheme.to_ascii_lowercase()));
    library.method(this, "getHost", [], |args| string(url(&args)?.host));
    library.method(this, "getHostname", [], |args| string(split_host(url(&args)?.host).0));
    library.method(this, "getPort", [], |args| string(split_host(url(&args)?.host).1));
    library
        .method(this, "getEscapedPath", [], |args| string(utf8_percent_encode(url(&args)?.path, IN_PATH).to_string()));
    library.method(this, "getQuery", [], |args| query(url(&args)?.query));

    let this = IpAddr::cel_type();
    library.global("ip", [STRING], |args| opaque(ip(&args, 0)?));
    library.global("isIP", [STRING], |args| boolean(ip(&args, 0).is_ok()));
    library.global("ip.isCanonical", [STRING], |args| boolean(ip(&args, 0)?.to_string() == text(&args, 0)?));
    library.global("string", [this], |args| string(ip(&args, 0)?.to_string()));
    library.method(this, "family", [], |args| int(if ip(&args, 0)?.is_ipv4() { 4 } else { 6 }));
    library.method(this, "isUnspecified", [], |args| boolean(ip(&args, 0)?.is_unspecified()));
    library.method(this, "isLoopback", [], |args| boolean(ip(&args, 0)?.is_loopback()));
    library.method(this, "isLinkLocalUnicast", [], |args| boolean(is_link_local(ip(&args, 0)?)));
    library.method(this, "isLinkLocalMulticast", [], |args| match ip(&args, 0)? {
        IpAddr::V4(address) => boolean(matches!(address.octets(), [224, 0, 0, _])),
        IpAddr::V6(address) => boolean(address.segments()[0] & 0xff0f == 0xff02),
    });
    library.method(this, "isGlobalUnicast", [], |args| {
        let address = ip(&args, 0)?;
        let is_special = address.is_unspecified() || address.is_loopback() || address == Ipv4Addr::BROADCAST;
        boolean(!(is_special || address.is_multicast() || is_link_local(address)))
    });

    let this = Cidr::cel_type();
    library.global("cidr", [STRING], |args| opaque(cidr(&args, 0)?));
    library.global("isCIDR", [STRING], |args| boolean(cidr(&args, 0).is_ok()));
    library
        .global("string", [this], |args| cidr(&args, 0).and_then(|it| string(format!("{}/{}", it.address, it.bits))));
    library.method(this, "ip", [], |args| opaque(cidr(&args, 0)?.address));
    library.method(this, "prefixLength", [], |args| int(cidr(&args, 0)?.bits.into()));
    library.method(this, "masked", [], |args| opaque(cidr(&args, 0)?.masked()));
    library.method(this, "containsIP", [ANY], |args| boolean(cidr(&args, 0)?.contains(ip(&args, 1)?)));
    library.method(this, "containsCIDR", [ANY], |args| {
        let outer = cidr(&args, 0)?;
        let inner = cidr(&args, 1)?;
        boolean(outer.bits <= inner.bits && outer.contains(inner.address))
    });
}

fn not_a_url() -> ExecutionError {
    function_error("URL parse error during conversion from string")
}

/// Its parts, with any fragment left out.
fn url<'a>(args: &'a [CowVal<'_, '_>]) -> Read<Uri<'a>> {
    let Url(text) = native(args, 0)?;
    charge(text.len() as u64)?;
    Uri::of_request(text.split('#').next().unwrap_or_default()).ok_or_else(not_a_url)
}

fn split_host(host: &str) -> (&str, &str) {
    let (name, port) = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).unwrap_or((host, ""));
    (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
}

fn query<'b, 'v>(query: &str) -> Outcome<'b, 'v> {
    let decode = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
    let mut values = HashMap::<String, Vec<String>>::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        values.entry(decode(key)).or_default().push(decode(value));
    }
    let entries = values.into_iter().map(|(key, values)| (CelMapKey::from(key), string_list(values)));
    Ok(CowVal::owned(CelMap::from(HashMap::from_iter(entries))))
}

/// An address, or the text of one.
fn ip(args: &[CowVal<'_, '_>], index: usize) -> Read<IpAddr> {
    native(args, index).copied().or_else(|_| parse_ip(text(args, index)?))
}

fn parse_ip(text: &str) -> Read<IpAddr> {
    match text.parse() {
        Ok(IpAddr::V6(address)) if address.to_ipv4_mapped().is_some() => {
            Err(function_error(format_args!("IPv4-mapped IPv6 address {} is not allowed", quote(text))))
        }
        Ok(address) => Ok(address),
        Err(_) => {
            Err(function_error(format_args!("IP Address {} parse error during conversion from string", quote(text))))
        }
    }
}

fn is_link_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// A range, or the text of one.
fn cidr(args: &[CowVal<'_, '_>], index: usize) -> Read<Cidr> {
    let malformed = || function_error("network address parse error during conversion from string");
    native(args, index).copied().or_else(|_| Cidr::parse(text(args, index)?).ok_or_else(malformed))
}

impl Cidr {
    fn parse(text: &str) -> Option<Self> {
        let (address, digits) = text.split_once('/')?;
        let address = parse_ip(address).ok()?;
        let bits = digits.parse::<u32>().ok()?;
        let max_bits = if address.is_ipv4() { 32 } else { 128 };
        // Printing the number again rules out a sign and leading zeros.
        if bits > max_bits || bits.to_string() != digits {
            return None;
        }
        Some(Self { address, bits })
    }

    fn masked(self) -> Self {
        let address = match self.address {
            IpAddr::V4(address) => (address & Ipv4Addr::from(!u32::MAX.unbounded_shr(self.bits))).into(),
            IpAddr::V6(address) => (address & Ipv6Addr::from(!u128::MAX.unbounded_shr(self.bits))).into(),
        };
        Self { address, ..self }
    }

    fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }
}
