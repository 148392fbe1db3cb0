//! [`JsonPath`]: Kubernetes' dialect of JSONPath, as far as a column can use it. A column shows only the first match.

use std::cmp::Ordering;

use apimachinery::{Map, Value};

/// A path of more steps leads deeper than any object is. The bound keeps the search's recursion shallow.
const MAX_STEPS: usize = 100;

pub(super) struct JsonPath(Vec<Step>);

enum Step {
    /// `.name` or `['name']`
    Member(String),
    /// `.*` or `[*]`
    Each,
    /// `..`: the value itself and all that is within it.
    Descendants,
    /// `[2]`, or `[-1]` for the last item.
    Item(i64),
    /// `[1:3]`, where either end may be left out.
    Slice(Option<i64>, Option<i64>),
    /// `[?(@.type == "Ready")]`, or `[?(@.type)]` for the items that have the field.
    Filter(JsonPath, Option<Comparison>),
}

struct Comparison {
    holds: fn(Ordering) -> bool,
    operand: Value,
}

impl JsonPath {
    pub(super) fn parse(mut text: &str) -> Option<Self> {
        let mut steps = Vec::new();
        while !text.is_empty() {
            if steps.len() == MAX_STEPS {
                return None;
            }
            if text.starts_with("..") {
                steps.push(Step::Descendants);
                text = &text[1..];
            } else if text == "." || text.starts_with(".[") {
                text = &text[1..];
            } else if let Some(rest) = text.strip_prefix('.') {
                let (name, rest) = member(rest);
                steps.push(if name == "*" { Step::Each } else { Step::Member(name) });
                text = rest;
            } else if let Some(rest) = text.strip_prefix("[?(") {
                let (condition, rest) = rest.split_once(")]")?;
                steps.push(filter(condition)?);
                text = rest;
            } else {
                let (inside, rest) = text.strip_prefix('[')?.split_once(']')?;
                steps.push(bracket(inside.trim())?);
                text = rest;
            }
        }
        Some(Self(steps))
    }

    pub(super) fn first<'a>(&self, object: &'a Map<Value>) -> Option<&'a Value> {
        match self.0.as_slice() {
            [Step::Member(name), rest @ ..] => first(rest, object.get(name)?),
            [Step::Each, rest @ ..] => object.values().find_map(|member| first(rest, member)),
            [Step::Descendants, ..] => object.values().find_map(|member| first(&self.0, member)),
            _ => None,
        }
    }
}

/// The name at the start of `text`, in which a backslash escapes a dot, and what follows it.
fn member(text: &str) -> (String, &str) {
    let mut name = String::new();
    let mut characters = text.chars();
    while !characters.as_str().starts_with(['.', '[']) {
        match characters.next() {
            Some('\\') => name.extend(characters.next()),
            Some(plain) => name.push(plain),
            None => break,
        }
    }
    (name, characters.as_str())
}

fn bracket(inside: &str) -> Option<Step> {
    if let Some(name) = unquote(inside) {
        return Some(Step::Member(name.replace('\\', "")));
    }
    if inside == "*" {
        return Some(Step::Each);
    }
    let bound = |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
    match inside.split_once(':') {
        Some((start, end)) => Some(Step::Slice(bound(start)?, bound(end)?)),
        None => inside.parse().ok().map(Step::Item),
    }
}

fn filter(condition: &str) -> Option<Step> {
    let condition = condition.trim().strip_prefix('@')?;
    let Some(at) = condition.find(['=', '!', '<', '>']) else {
        return Some(Step::Filter(JsonPath::parse(condition)?, None));
    };
    let (path, rest) = condition.split_at(at);
    let operand = rest.trim_start_matches(['=', '!', '<', '>']);
    let holds = match &rest[..rest.len() - operand.len()] {
        "==" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return None,
    };
    let operand = match (operand.trim(), unquote(operand.trim())) {
        (_, Some(text)) => Value::from(text),
        ("true", _) => Value::Bool(true),
        ("false", _) => Value::Bool(false),
        (number, _) => Value::Float(number.parse().ok()?),
    };
    Some(Step::Filter(JsonPath::parse(path.trim_end())?, Some(Comparison { holds, operand })))
}

fn unquote(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

fn first<'a>(steps: &[Step], value: &'a Value) -> Option<&'a Value> {
    let Some((step, rest)) = steps.split_first() else { return Some(value) };
    let items = value.as_list().unwrap_or_default();
    let mut children = items.iter().chain(value.as_map().into_iter().flat_map(Map::values));
    let position = |index: i64| usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok();
    match step {
        Step::Member(name) => first(rest, value.as_map()?.get(name)?),
        Step::Each => children.find_map(|child| first(rest, child)),
        Step::Descendants => first(rest, value).or_else(|| children.find_map(|child| first(steps, child))),
        Step::Item(index) => first(rest, items.get(position(*index)?)?),
        Step::Slice(start, end) => {
            let range = start.map_or(Some(0), position)?..end.map_or(Some(items.len()), position)?;
            items.get(range)?.iter().find_map(|item| first(rest, item))
        }
        Step::Filter(path, comparison) => {
            let passes = |found: &Value| comparison.as_ref().is_none_or(|comparison| comparison.passes(found));
            let mut passing = items.iter().filter(|item| first(&path.0, item).is_some_and(passes));
            passing.find_map(|item| first(rest, item))
        }
    }
}

impl Comparison {
    fn passes(&self, value: &Value) -> bool {
        let order = match (value, &self.operand) {
            (Value::Str(left), Value::Str(right)) => Some(left.cmp(right)),
            (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
            (left, Value::Float(right)) => left.as_f64().and_then(|left| left.partial_cmp(right)),
            _ => None,
        };
        order.is_some_and(self.holds)
    }
}
