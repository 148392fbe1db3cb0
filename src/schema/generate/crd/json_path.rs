//! Following a JSONPath through a schema.

use crate::Reflect;
use crate::Value;
use crate::base::error::did_you_mean;
use crate::meta::ObjectMeta;
use crate::schema::generate::PRESERVE;
use crate::schema::generate::describe::Describer;

const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];

/// What a path leads to.
#[derive(Default)]
pub(super) struct Found {
    /// Empty if the schema does not say.
    pub(super) type_name: &'static str,
    pub(super) is_time: bool,
}

enum Selector {
    Member(String),
    /// An index, a slice, a filter or a wildcard.
    Each,
}

/// What `path` leads to in the schema `root`. The error is a hint for the user.
pub(super) fn find(root: &Value, path: &str) -> Result<Found, String> {
    let selectors = selectors(path).ok_or("write it like `.spec.size` or `.status.conditions[0].reason`")?;
    let metadata = Value::from(Describer::default().value(ObjectMeta::shape()));
    let mut schema = root;
    for (depth, selector) in selectors.iter().enumerate() {
        let candidates = match selector {
            Selector::Member(name) if depth == 0 && name == "metadata" => [&metadata; 2],
            Selector::Member(name) => [&schema["properties"][name.as_str()], &schema["additionalProperties"]],
            Selector::Each => [&schema["items"], &schema["additionalProperties"]],
        };
        schema = match (candidates.into_iter().find(|it| !it.is_null()), selector) {
            (Some(inner), _) => inner,
            (None, _) if !schema[PRESERVE].is_null() => return Ok(Found::default()),
            (None, Selector::Member(name)) => {
                let known = schema["properties"].as_map().into_iter().flat_map(|it| it.keys()).map(|it| it.as_str());
                return Err(did_you_mean(name, known).unwrap_or_else(|| format!("the schema has no `{name}` there")));
            }
            (None, Selector::Each) => return Err("only a list or a map takes brackets".into()),
        };
    }
    let type_name = TYPES.into_iter().find(|name| schema["type"].as_str() == Some(name)).unwrap_or_default();
    Ok(Found { type_name, is_time: schema["format"].as_str() == Some("date-time") })
}

/// `None` if the path is malformed.
fn selectors(path: &str) -> Option<Vec<Selector>> {
    let mut selectors = Vec::new();
    let mut rest = path;
    if !path.starts_with('.') {
        return None;
    }
    while !rest.is_empty() {
        let (selector, length) = if rest.starts_with('[') { bracket(rest)? } else { member(rest)? };
        selectors.push(selector);
        rest = &rest[length..];
    }
    Some(selectors)
}

/// The `.name` that `text` starts with, and its length.
fn member(text: &str) -> Option<(Selector, usize)> {
    let mut name = String::new();
    let mut characters = text.strip_prefix('.')?.chars();
    while !characters.as_str().is_empty() && !characters.as_str().starts_with(['.', '[']) {
        name.push(match characters.next()? {
            '\\' => characters.next()?,
            plain => plain,
        });
    }
    let length = text.len() - characters.as_str().len();
    match &*name {
        "" => None,
        "*" => Some((Selector::Each, length)),
        _ => Some((Selector::Member(name), length)),
    }
}

/// The `[..]` that `text` starts with, and its length.
fn bracket(text: &str) -> Option<(Selector, usize)> {
    let end = if text.starts_with("[?(") { text.find(")]")? + 1 } else { text.find(']')? };
    let quoted = text[1..end].strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
    Some((quoted.map_or(Selector::Each, |name| Selector::Member(name.replace('\\', ""))), end + 1))
}
