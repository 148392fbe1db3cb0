//! The grammars of `Accept` and `Content-Type`, as kube-apiserver reads them.

use crate::Map;
use crate::base::order;
use crate::codec::Format;

/// Up to this many entries, Go sorts an `Accept` by insertion.
const INSERTION_SORTED: usize = 12;

/// One entry of an `Accept`. It is read leniently, with case and without quoting.
pub(super) struct Range<'a> {
    main: &'a str,
    sub: &'a str,
    quality: f32,
    parameters: &'a str,
}

impl<'a> Range<'a> {
    /// The well-formed entries of `accept`, best first.
    pub(super) fn ranked(accept: &'a str) -> Vec<Self> {
        let mut ranges: Vec<Self> = accept.split(',').filter_map(Self::parse).collect();
        if ranges.len() > INSERTION_SORTED {
            let wildcards = |range: &Self| (range.main == "*", range.sub == "*");
            order::sort_by(&mut ranges, |a, b| b.quality.total_cmp(&a.quality).then(wildcards(a).cmp(&wildcards(b))));
            return ranges;
        }
        // `goes_before` is no total order, so the result depends on sorting just as Go does.
        for start in 1..ranges.len() {
            for at in (1..=start).rev() {
                if !ranges[at].goes_before(&ranges[at - 1]) {
                    break;
                }
                ranges.swap(at, at - 1);
            }
        }
        ranges
    }

    fn goes_before(&self, other: &Self) -> bool {
        self.quality > other.quality || (self.main != "*" && other.main == "*") || (self.sub != "*" && other.sub == "*")
    }

    fn parse(entry: &'a str) -> Option<Self> {
        let entry = trim(entry);
        let (essence, parameters) = entry.split_once(';').unwrap_or((entry, ""));
        let (main, sub) = match pair(essence, '/') {
            Some((main, sub)) => (main, trim(sub)),
            None if trim(essence.strip_suffix('/').unwrap_or(essence)) == "*" => ("*", "*"),
            None => return None,
        };
        let mut range = Self { main, sub, quality: 1.0, parameters };
        range.quality = range.spelled("q").map_or(1.0, |quality| quality.parse().unwrap_or(0.0));
        Some(range)
    }

    pub(super) fn covers(&self, format: Format) -> bool {
        let (main, sub) = format.media_type().split_once('/').unwrap_or_default();
        (self.main, self.sub) == ("*", "*") || (self.main == main && (self.sub == sub || self.sub == "*"))
    }

    pub(super) fn parameter(&self, name: &str) -> Option<&'a str> {
        self.spelled(name).map(trim)
    }

    fn spelled(&self, name: &str) -> Option<&'a str> {
        self.parameters.rsplit(';').filter_map(|text| pair(text, '=')).find(|(key, _)| *key == name).map(|it| it.1)
    }
}

/// The two sides of `separator`, the first of them trimmed. The separator may come again at the end.
fn pair(text: &str, separator: char) -> Option<(&str, &str)> {
    let (left, right) = text.split_once(separator).filter(|(_, right)| !right.is_empty())?;
    let right = right.strip_suffix(separator).unwrap_or(right);
    (!right.contains(separator)).then_some((trim(left), right))
}

fn trim(text: &str) -> &str {
    text.trim_matches(' ')
}

/// A `Content-Type`. It is read strictly, as RFC 2045 has it.
pub(super) struct ContentType<'a> {
    pub(super) essence: &'a str,
    /// The names are in lower case.
    pub(super) parameters: Map<String>,
}

impl<'a> ContentType<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let (essence, mut rest) = text.split_at(text.find(';').unwrap_or(text.len()));
        let mut parameters = Map::new();
        while !matches!(rest.trim(), "" | ";") {
            let (name, after) = token(rest.trim_start().strip_prefix(';')?.trim_start())?;
            let spelled = after.trim_start().strip_prefix('=')?.trim_start();
            let (value, after) = match spelled.strip_prefix('"') {
                Some(quoted) => unquote(quoted)?,
                None => token(spelled).map(|(value, after)| (value.to_owned(), after))?,
            };
            if *parameters.get_or_insert_with(&name.to_ascii_lowercase(), || value.clone()) != value {
                return None;
            }
            rest = after;
        }
        Some(Self { essence: essence.trim(), parameters })
    }
}

fn is_special(character: char) -> bool {
    r#"()<>@,;:\"/[]?="#.contains(character)
}

/// The token that `text` starts with, and the rest.
fn token(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|next: char| !next.is_ascii_graphic() || is_special(next)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

/// The string up to the closing quote, and the rest.
fn unquote(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => return Some((value, characters.as_str())),
            '\r' | '\n' => return None,
            '\\' if characters.as_str().starts_with(is_special) => value.push(characters.next()?),
            next => value.push(next),
        }
    }
}
