//! Reading an `openAPIV3Schema` into [`Node`]s.

mod rule;

use std::collections::HashMap;
use std::sync::Arc;

use self::rule::Expressions;
use super::keywords::Keywords;
use super::node::{Additional, Bound, Constraints, Count, Holds, ListType, Node, Type};
use crate::schema::formats::Format;
use crate::schema::pattern::Pattern;
use crate::{Error, ErrorKind, Limits, Map, Result, Str, Value};

/// JSON Schema has these, and a CRD may not.
const UNSUPPORTED: [&str; 6] = ["$ref", "additionalItems", "definitions", "dependencies", "id", "patternProperties"];

const CONSTRAINTS: [&str; 15] = [
    "allOf",
    "anyOf",
    "enum",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
    "not",
    "oneOf",
    "pattern",
];

/// A short pattern can compile to megabytes: `\pL{1000}` alone asks for 700,000.
const MAX_PATTERN_STATES: u64 = 16_000_000;

/// Shares patterns and rules among the nodes that repeat them, as generated schemas do.
#[derive(Default)]
pub(crate) struct Compiler {
    patterns: HashMap<Str, Arc<Pattern>>,
    pattern_states: u64,
    expressions: Expressions,
}

/// Where a node lies.
#[derive(Clone, Copy, Default)]
struct Level {
    depth: usize,
    /// Within `allOf` or its like, where nodes restrict values and need no type.
    is_junction: bool,
}

impl Compiler {
    pub(crate) fn root(&mut self, schema: &Value) -> Result<Node> {
        let mut root = *self.node(schema, Level::default())?;
        root.is_resource = true;
        Ok(root)
    }

    /// The result is boxed, to keep the frames of this recursion small.
    fn node(&mut self, schema: &Value, level: Level) -> Result<Box<Node>> {
        if level.depth > Limits::DEFAULT.max_depth {
            return Err(Error::new(ErrorKind::Limit, "the schema is nested too deeply"));
        }
        let keywords = Keywords::of(schema)?;
        let mut node = own_keywords(keywords, level)?;
        let below = Level { depth: level.depth + 1, ..level };
        self.children(&mut node, keywords, below)?;
        if CONSTRAINTS.iter().any(|name| keywords.get(name).is_some()) {
            let mut constraints = self.constraints(keywords)?;
            self.junctions(&mut constraints, keywords, Level { is_junction: true, ..below })?;
            node.constraints = Some(constraints);
        }
        node.rules =
            keywords.each("x-kubernetes-validations", |entry| rule::compile(entry, &node, &mut self.expressions))?;
        summarize(&mut node);
        Ok(node)
    }

    fn children(&mut self, node: &mut Node, keywords: Keywords<'_>, level: Level) -> Result<()> {
        let properties = keywords.read("properties", |properties| {
            let mut nodes = Map::new();
            for (name, schema) in Keywords::of(properties)?.entries() {
                nodes.insert(name, *self.node(schema, level).map_err(|error| error.in_member(name))?);
            }
            Ok(nodes)
        });
        node.properties = properties?.unwrap_or_default();
        let additional = keywords.read("additionalProperties", |schema| match schema {
            Value::Bool(is_allowed) => Ok(Additional::Allowed(*is_allowed)),
            schema => self.node(schema, level).map(Additional::Schema),
        });
        node.additional = additional?.unwrap_or_default();
        node.items = keywords.read("items", |schema| self.node(schema, level))?;
        if node.r#type == Some(Type::Array) && node.items.is_none() && !level.is_junction {
            return Err(Error::invalid("an array must say what its items are").in_member("items"));
        }
        Ok(())
    }

    fn junctions(&mut self, constraints: &mut Constraints, keywords: Keywords<'_>, level: Level) -> Result<()> {
        let Constraints { all_of, any_of, one_of, not, .. } = constraints;
        for (name, nodes) in [("allOf", all_of), ("anyOf", any_of), ("oneOf", one_of)] {
            *nodes = keywords.each(name, |schema| self.node(schema, level).map(|node| *node))?;
        }
        *not = keywords.read("not", |schema| self.node(schema, level))?;
        Ok(())
    }

    fn constraints(&mut self, keywords: Keywords<'_>) -> Result<Box<Constraints>> {
        let bound = |name, exclusive| -> Result<_> {
            let is_exclusive = keywords.flag(exclusive)?;
            Ok(keywords.number(name)?.map(|limit| Bound { limit, is_exclusive }))
        };
        let count = |min, max| -> Result<_> { Ok(Count { min: keywords.count(min)?, max: keywords.count(max)? }) };
        let pattern = keywords.text("pattern")?.map(|source| self.pattern(source)).transpose();
        Ok(Box::new(Constraints {
            choices: keywords.each("enum", |choice| Ok(choice.clone()))?,
            minimum: bound("minimum", "exclusiveMinimum")?,
            maximum: bound("maximum", "exclusiveMaximum")?,
            multiple_of: keywords.number("multipleOf")?,
            length: count("minLength", "maxLength")?,
            items: count("minItems", "maxItems")?,
            properties: count("minProperties", "maxProperties")?,
            pattern: pattern.map_err(|error| error.in_member("pattern"))?,
            ..Constraints::default()
        }))
    }

    fn pattern(&mut self, source: &str) -> Result<Arc<Pattern>> {
        if let Some(known) = self.patterns.get(source) {
            return Ok(Arc::clone(known));
        }
        let pattern = Arc::new(Pattern::new(source)?);
        self.pattern_states = self.pattern_states.saturating_add(pattern.size());
        if self.pattern_states > MAX_PATTERN_STATES {
            let error = Error::new(ErrorKind::Limit, "the patterns up to this one are too large to compile");
            return Err(error.with_hint("use maxLength in place of a count such as {1,1000}"));
        }
        self.patterns.insert(source.into(), Arc::clone(&pattern));
        Ok(pattern)
    }
}

/// Reads the keywords that hold no nested schema.
fn own_keywords(keywords: Keywords<'_>, level: Level) -> Result<Box<Node>> {
    if let Some(name) = UNSUPPORTED.iter().find(|name| keywords.get(name).is_some()) {
        return Err(Error::invalid("not supported in the schema of a custom resource").in_member(name));
    }
    if keywords.flag("uniqueItems")? {
        let error = Error::invalid("not supported in the schema of a custom resource");
        return Err(error.with_hint("use x-kubernetes-list-type: set").in_member("uniqueItems"));
    }
    let types = [Type::Object, Type::Array, Type::String, Type::Integer, Type::Number, Type::Boolean];
    let declared = keywords.choice("type", types.map(|r#type| (r#type.name(), r#type)))?;
    let node = Node {
        r#type: if keywords.flag("x-kubernetes-int-or-string")? { Some(Type::IntOrString) } else { declared },
        is_nullable: keywords.flag("nullable")?,
        list_type: list_type(keywords)?,
        is_atomic_map: keywords.choice("x-kubernetes-map-type", [("granular", false), ("atomic", true)])? == Some(true),
        preserves_unknown: keywords.flag("x-kubernetes-preserve-unknown-fields")?,
        is_resource: keywords.flag("x-kubernetes-embedded-resource")?,
        default: keywords.get("default").cloned(),
        required: keywords.names("required")?,
        format: keywords.text("format")?.and_then(Format::named),
        ..Node::default()
    };
    if node.r#type.is_none() && !node.preserves_unknown && !level.is_junction {
        let hint = "give one, or set x-kubernetes-preserve-unknown-fields to allow any value";
        return Err(Error::invalid("a structural schema needs a type here").with_hint(hint).in_member("type"));
    }
    Ok(Box::new(node))
}

fn list_type(keywords: Keywords<'_>) -> Result<ListType> {
    const KEYS: &str = "x-kubernetes-list-map-keys";
    let choices = [("atomic", ListType::Atomic), ("set", ListType::Set), ("map", ListType::Map(keywords.names(KEYS)?))];
    match keywords.choice("x-kubernetes-list-type", choices)?.unwrap_or_default() {
        ListType::Map(keys) if keys.is_empty() => Err(Error::invalid("a list of type map needs keys").in_member(KEYS)),
        list_type => Ok(list_type),
    }
}

/// Records what `node` and its children hold, for the passes to look up.
fn summarize(node: &mut Node) {
    let mut holds = Holds {
        defaults: node.default.is_some(),
        resources: node.is_resource,
        unique_lists: node.list_type != ListType::Atomic,
        rules: !node.rules.is_empty(),
    };
    for child in node.properties.values().chain(node.values()).chain(node.items.as_deref()).chain(node.all_of()) {
        holds.defaults |= child.holds.defaults;
        holds.resources |= child.holds.resources;
        holds.unique_lists |= child.holds.unique_lists;
        holds.rules |= child.holds.rules;
    }
    node.holds = holds;
    let defaulted = node.properties.iter().filter(|(_, property)| property.default.is_some());
    node.defaulted = defaulted.map(|(name, _)| name.clone()).collect();
}
