//! [`Query`]: the parameters of a URL, parsed and printed as Go does.

mod options;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub(super) use self::options::is_true;
use crate::{Error, Map, Reflect, Result, Str};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The parameters of a URL. It converts to and from any options type, through the type's shape.
///
/// It is parsed and printed without the `?`, and printed in the order of the names.
///
/// ```
/// use apimachinery::{meta::ListOptions, rest::Query};
///
/// let options = ListOptions { label_selector: "tier in (web)".into(), limit: 500, ..Default::default() };
/// let query = Query::from_options(&options)?.to_string();
/// assert_eq!(query, "labelSelector=tier+in+%28web%29&limit=500");
/// assert_eq!(query.parse::<Query>()?.to_options::<ListOptions>()?, options);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Query {
    parameters: Map<Vec<Str>>,
}

impl Query {
    /// A parameter for each field of the struct `options`, under its JSON name.
    ///
    /// A list repeats its parameter, and the fields of a nested struct stand beside the others. A
    /// field that a query cannot hold, such as a map, is an error unless it is empty.
    pub fn from_options<T: Reflect>(options: &T) -> Result<Self> {
        options::write(options.view())
    }

    /// The options that the parameters spell. Those that `T` lacks are for others, and are ignored.
    ///
    /// Of a repeated parameter the first counts, and any boolean but `false` and `0` is true.
    pub fn to_options<T: Reflect>(&self) -> Result<T> {
        let mut options = T::zero();
        options::read(self, options.place()).map(|()| options)
    }

    /// The first value of the parameter `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.get_all(name).first().map(Str::as_str)
    }

    /// Every value of the parameter `name`.
    pub fn get_all(&self, name: &str) -> &[Str] {
        self.parameters.get(name).map_or(&[], Vec::as_slice)
    }

    /// Adds a value after any that the parameter `name` has.
    pub fn append(&mut self, name: &str, value: &str) {
        self.parameters.get_or_insert_with(name, Vec::new).push(value.into());
    }

    /// Whether there are no parameters.
    pub fn is_empty(&self) -> bool {
        self.parameters.is_empty()
    }

    /// Each name with each of its values, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut parameters = Vec::from_iter(&self.parameters);
        parameters.sort_unstable_by_key(|(name, _)| *name);
        parameters.into_iter().flat_map(|(name, values)| values.iter().map(|value| (name.as_str(), value.as_str())))
    }

    pub(super) fn replace(&mut self, name: &str, value: &str) {
        self.parameters.insert(name, vec![value.into()]);
    }
}

/// Go drops a malformed parameter in silence. Here it is an error: a delete that has lost its
/// selector deletes everything.
impl FromStr for Query {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut query = Self::default();
        for pair in text.split('&').filter(|pair| !pair.is_empty()) {
            if pair.contains(';') {
                return Err(Error::syntax("the query has a `;`").with_hint("separate with `&`, or write it as %3B"));
            }
            let pair = pair.replace('+', " ");
            let (name, value) = pair.split_once('=').unwrap_or((&pair, ""));
            let name = unescape(name, "the query")?;
            query.append(&name, &unescape(value, "the query").map_err(|error| error.in_member(&name))?);
        }
        Ok(query)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "&" })?;
            write_escaped(f, name)?;
            f.write_str("=")?;
            write_escaped(f, value)?;
        }
        Ok(())
    }
}

fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for piece in utf8_percent_encode(text, ESCAPED) {
        f.write_str(if piece == "%20" { "+" } else { piece })?;
    }
    Ok(())
}

/// Undoes percent escapes in a part of a URL, which errors call `what`.
pub(super) fn unescape<'a>(text: &'a str, what: &str) -> Result<Cow<'a, str>> {
    let starts_with_hex = |rest: &str| rest.as_bytes().get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
    if !text.split('%').skip(1).all(starts_with_hex) {
        return Err(Error::syntax(format!("{what} has a malformed escape")).with_hint("write `%` as %25"));
    }
    percent_decode_str(text).decode_utf8().map_err(|_| Error::syntax(format!("{what} has escapes that are not UTF-8")))
}
