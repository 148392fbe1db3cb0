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

enum Step {
    Member(String),
    /// An index, a slice, a filter or a wildcard.
    Each,
}

/// The error says what to do.
pub(super) fn find(root: &Value, path: &str) -> Result<Found, String> {
    let steps = steps(path).ok_or("write it like `.spec.size` or `.status.conditions[0].reason`")?;
    let metadata = Value::from(Describer::default().value(ObjectMeta::shape()));
    let mut schema = root;
    for (depth, step) in steps.iter().enumerate() {
        let candidates = match step {
            Step::Member(name) if depth == 0 && name == "metadata" => [&metadata; 2],
            Step::Member(name) => [&schema["properties"][name.as_str()], &schema["additionalProperties"]],
            Step::Each => [&schema["items"], &schema["additionalProperties"]],
        };
        schema = match (candidates.into_iter().find(|it| !it.is_null()), step) {
            (Some(inner), _) => inner,
            (None, _) if !schema[PRESERVE].is_null() => return Ok(Found::default()),
            (None, Step::Member(name)) => {
                let known = schema["properties"].as_map().into_iter().flat_map(|it| it.keys()).map(|it| it.as_str());
                return Err(did_you_mean(name, known).unwrap_or_else(|| format!("the schema has no `{name}` there")));
            }
            (None, Step::Each) => return Err("only a list or a map takes brackets".into()),
        };
    }
    let type_name = TYPES.into_iter().find(|name| schema["type"].as_str() == Some(name)).unwrap_or_default();
    Ok(Found { type_name, is_time: schema["format"].as_str() == Some("date-time") })
}

/// `None` if the path is malformed.
fn steps(path: &str) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), path);
    if !path.starts_with('.') {
        return None;
    }
    while !rest.is_empty() {
        let (step, length) = if rest.starts_with('[') { bracket(rest)? } else { member(rest)? };
        steps.push(step);
        rest = &rest[length..];
    }
    Some(steps)
}

/// The `.name` that `text` starts with, and its length.
fn member(text: &str) -> Option<(Step, usize)> {
    let (mut name, mut characters) = (String::new(), text.strip_prefix('.')?.chars());
    while !characters.as_str().is_empty() && !characters.as_str().starts_with(['.', '[']) {
        name.push(match characters.next()? {
            '\\' => characters.next()?,
            plain => plain,
        });
    }
    let length = text.len() - characters.as_str().len();
    match &*name {
        "" => None,
        "*" => Some((Step::Each, length)),
        _ => Some((Step::Member(name), length)),
    }
}

/// The `[..]` that `text` starts with, and its length.
fn bracket(text: &str) -> Option<(Step, usize)> {
    let end = if text.starts_with("[?(") { text.find(")]")? + 1 } else { text.find(']')? };
    let quoted = text[1..end].strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
    Some((quoted.map_or(Step::Each, |name| Step::Member(name.replace('\\', ""))), end + 1))
}
