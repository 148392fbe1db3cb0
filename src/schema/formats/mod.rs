//! [`Format`]: the formats of strings that kube-apiserver checks.
//!
//! Each check accepts what the server's does, which is often more than the format's standard allows.

mod email;
pub(crate) mod uri;

use std::net::{Ipv4Addr, Ipv6Addr};

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::text::split_while;
use crate::Str;
use crate::meta::Duration;

#[derive(Debug)]
pub(crate) struct Format {
    /// As the schema spells it.
    name: Str,
    accepts: fn(&str) -> bool,
}

impl Format {
    /// The format called `name`, or `None` for one that the server ignores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let accepts: fn(&str) -> bool = match name.replace('-', "").as_str() {
            "bsonobjectid" => |text| text.len() == 24 && is_hex(text),
            "byte" => is_base64,
            "cidr" => is_cidr,
            "creditcard" => is_credit_card,
            "date" => is_date,
            "datetime" => is_date_time,
            "duration" => |text| duration(text).is_some(),
            "email" => email::is_address,
            "hexcolor" => is_hex_color,
            "hostname" => is_hostname,
            "ipv4" => |text| text.contains('.') && address_bits(text).is_some(),
            "ipv6" => |text| text.parse::<Ipv6Addr>().is_ok(),
            "isbn" => |text| is_isbn10(text) || is_isbn13(text),
            "isbn10" => is_isbn10,
            "isbn13" => is_isbn13,
            "mac" => is_mac,
            "password" => |_| true,
            "rgbcolor" => is_rgb_color,
            "ssn" => |text| fits(&text.replace(' ', "-"), "000-00-0000"),
            "uri" => |text| uri::Uri::of_request(text).is_some(),
            "uuid" => is_uuid,
            "uuid3" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'3'),
            "uuid4" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'4' && is_variant(digits[16])),
            "uuid5" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'5' && is_variant(digits[16])),
            _ => return None,
        };
        Some(Self { name: name.into(), accepts })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn accepts(&self, text: &str) -> bool {
        (self.accepts)(text)
    }
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_hex_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    matches!(digits.len(), 3 | 6) && is_hex(digits)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is `layout` with any digit for each `0`.
fn fits(text: &str, layout: &str) -> bool {
    let matches = |(byte, wanted): (u8, u8)| if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
    text.len() == layout.len() && text.bytes().zip(layout.bytes()).all(matches)
}

/// A decimal number, with any number of leading zeros.
fn decimal(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| is_digits(text))
}

fn is_base64(text: &str) -> bool {
    let digits = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    !text.is_empty() && text.len().is_multiple_of(4) && digits.bytes().all(is_digit)
}

fn is_date(text: &str) -> bool {
    fits(text, "0000-00-00") && crate::base::rfc3339::parse(&format!("{text}T00:00:00Z")).is_ok()
}

/// RFC 3339, except that any character may start the fraction, the zone has no bounds, and whatever follows a
/// second `T` is ignored.
fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    let Some(date) = parts.next() else { return false };
    let Some((time, rest)) = parts.next().and_then(|time| time.split_at_checked(8)) else { return false };
    let offset = || {
        let (fraction, zone) = rest.split_at_checked(rest.len().checked_sub(6)?)?;
        (fits(zone, "+00:00") || fits(zone, "-00:00")).then_some(fraction)
    };
    let is_fraction = |text: &str| text.is_empty() || text.strip_prefix(|first| first != '\n').is_some_and(is_digits);
    is_date(date)
        && fits(time, "00:00:00")
        && time.split(':').zip(["23", "59", "59"]).all(|(part, max)| part <= max)
        && rest.strip_suffix(['Z', 'z']).or_else(offset).is_some_and(is_fraction)
}

/// Parses a duration into nanoseconds. Besides Go's syntax, the server accepts any text that has terms such as
/// `3 days` or `2wk` in it, and adds those up.
pub(crate) fn duration(text: &str) -> Option<i64> {
    const SECOND: i64 = 1_000_000_000;
    // The short names of each unit, the start of its long name, and its length.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3_600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    if let Ok(duration) = text.parse::<Duration>() {
        return Some(duration.as_nanos());
    }
    let mut total = None;
    let mut rest = text;
    while let Some(start) = rest.find(|next: char| next.is_ascii_digit()) {
        let (count, after) = split_while(&rest[start..], |next| next.is_ascii_digit());
        let (unit, after) = split_while(after.trim_ascii_start(), |next| next.is_ascii_alphabetic() || next == 'µ');
        rest = after;
        if unit.is_empty() {
            continue;
        }
        let count = count.parse::<i64>().ok()?;
        let unit = unit.to_ascii_lowercase();
        if let Some((.., nanos)) =
            UNITS.iter().find(|(short, stem, _)| short.contains(&&*unit) || unit.starts_with(stem))
        {
            total = Some(count.wrapping_mul(*nanos).wrapping_add(total.unwrap_or(0)));
        }
    }
    total
}

/// Unicode letters and symbols are allowed. A name without dots may have a hyphen only as its second character.
fn is_hostname(text: &str) -> bool {
    let is_letter = |next: char| next.general_category_group() == GeneralCategoryGroup::Letter;
    let is_plain = |next: char| {
        next.is_ascii_digit() || is_letter(next) || next.general_category_group() == GeneralCategoryGroup::Symbol
    };
    let is_label = |label: &str| {
        label.starts_with(is_plain) && label.ends_with(is_plain) && label.chars().all(|c| c == '-' || is_plain(c))
    };
    if text.len() > 255 || text.split('.').any(|label| label.len() > 63) {
        return false;
    }
    if let Some((labels, top)) = text.rsplit_once('.') {
        return labels.split('.').all(is_label) && top.chars().count() > 1 && top.chars().all(is_letter);
    }
    let Some(rest) = text.strip_prefix(is_plain) else { return false };
    rest.strip_prefix('-').unwrap_or(rest).chars().all(is_plain)
}

/// The size of an address of either family, whose numbers may have leading zeros.
fn address_bits(text: &str) -> Option<u32> {
    let lenient_v4 = |text: &str| {
        let octets: Option<Vec<u8>> = text.splitn(5, '.').map(|part| decimal(part)?.try_into().ok()).collect();
        <[u8; 4]>::try_from(octets?).ok().map(Ipv4Addr::from)
    };
    if !text.contains(':') {
        return lenient_v4(text).map(|_| 32);
    }
    // The standard library refuses leading zeros, so each group is rewritten without them.
    let groups = text.splitn(10, ':').map(|group| match group.trim_start_matches('0') {
        _ if group.contains('.') => lenient_v4(group).map(|address| address.to_string()),
        "" if !group.is_empty() => Some("0".into()),
        digits => Some(digits.into()),
    });
    groups.collect::<Option<Vec<String>>>()?.join(":").parse::<Ipv6Addr>().ok().map(|_| 128)
}

fn is_cidr(text: &str) -> bool {
    let bits = text.split_once('/').and_then(|(address, prefix)| address_bits(address).zip(decimal(prefix)));
    bits.is_some_and(|(size, prefix)| prefix <= size)
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        text.split(separator).all(|group| group.len() == width && is_hex(group))
            && matches!(text.split(separator).count() * width / 2, 6 | 8 | 20)
    })
}

fn is_uuid(text: &str) -> bool {
    uuid_digits(text).is_some()
}

/// Each hyphen is optional.
fn uuid_digits(mut text: &str) -> Option<Vec<u8>> {
    let mut digits = Vec::with_capacity(32);
    for width in [8, 4, 4, 4, 12] {
        let rest = text.strip_prefix('-').filter(|_| !digits.is_empty()).unwrap_or(text);
        let (group, rest) = rest.split_at_checked(width).filter(|(group, _)| is_hex(group))?;
        digits.extend(group.bytes());
        text = rest;
    }
    text.is_empty().then_some(digits)
}

fn is_variant(digit: u8) -> bool {
    b"89abAB".contains(&digit)
}

/// The sum of the digits of an ISBN of `length`, each times the `weight` of its position.
fn isbn_sum(text: &str, length: usize, weight: fn(u32) -> u32) -> Option<u32> {
    let digits = Vec::from_iter(text.chars().filter(|next| *next != '-' && !next.is_ascii_whitespace()));
    if digits.len() != length {
        return None;
    }
    let mut sum = 0;
    for (at, digit) in (0..).zip(digits) {
        // The check digit of an ISBN-10 may be an X, for ten.
        let value = if length == 10 && at == 9 && digit == 'X' { 10 } else { digit.to_digit(10)? };
        sum += value * weight(at);
    }
    Some(sum)
}

fn is_isbn10(text: &str) -> bool {
    isbn_sum(text, 10, |at| at + 1).is_some_and(|sum| sum % 11 == 0)
}

fn is_isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |at| 1 + at % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

/// A known issuer's prefix and length, and Luhn's checksum. All but digits is ignored.
fn is_credit_card(text: &str) -> bool {
    const ISSUERS: [(&[&str], usize); 4] = [
        (&["4"], 13),
        (&["300", "301", "302", "303", "304", "305", "36", "38"], 14),
        (&["34", "37", "1800", "2131"], 15),
        (&["4", "35", "51", "52", "53", "54", "55", "6011", "65"], 16),
    ];
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    let has_issuer = ISSUERS
        .iter()
        .any(|(starts, length)| digits.len() == *length && starts.iter().any(|start| digits.starts_with(start)));
    if !has_issuer {
        return false;
    }
    let mut checksum = 0;
    for (index, digit) in digits.bytes().rev().enumerate() {
        let weight = if index % 2 == 0 { 1 } else { 2 };
        let product = u32::from(digit - b'0') * weight;
        checksum += product / 10 + product % 10;
    }
    checksum % 10 == 0
}

fn is_rgb_color(text: &str) -> bool {
    let is_channel = |part: &str| part.parse::<u8>().is_ok_and(|level| level.to_string() == part);
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')'));
    channels.is_some_and(|list| list.split(',').count() == 3 && list.split(',').map(str::trim_ascii).all(is_channel))
}
