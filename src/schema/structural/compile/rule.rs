//! Reading an entry of `x-kubernetes-validations`.

use std::collections::HashMap;
use std::sync::Arc;

use crate::schema::cel::Expression;
use crate::schema::structural::keywords::Keywords;
use crate::schema::structural::node::Node;
use crate::schema::structural::rule::{Reason, Rule};
use crate::schema::text::{control_character, split_while};
use crate::{Error, Result, Segment, Str, Value};

/// The expressions of a CRD by their text, so that each is parsed once.
pub(super) type Expressions = HashMap<Str, Arc<Expression>>;

pub(super) fn compile(rule: &Value, node: &Node, expressions: &mut Expressions) -> Result<Rule> {
    const REASONS: [(&str, Reason); 4] = [
        ("FieldValueInvalid", Reason::Invalid),
        ("FieldValueForbidden", Reason::Forbidden),
        ("FieldValueRequired", Reason::Required),
        ("FieldValueDuplicate", Reason::Duplicate),
    ];
    let keywords = Keywords::of(rule)?;
    let source = keywords.required_text("rule")?;
    let mut share = |source: &str| {
        Arc::clone(expressions.entry(source.into()).or_insert_with(|| Arc::new(Expression::new(source))))
    };
    let field_path = field_path(keywords.text("fieldPath")?.unwrap_or_default(), node).ok_or_else(|| {
        Error::invalid("must lead to a field of the schema, as .a.b or ['a.b'] would").in_member("fieldPath")
    });
    Ok(Rule {
        condition: share(source),
        message_expression: keywords.text("messageExpression")?.map(share),
        has_optional_old_self: keywords.flag("optionalOldSelf")?,
        source: source.trim().into(),
        message: keywords.text("message")?.map(|message| message.trim().into()),
        reason: keywords.choice("reason", REASONS)?.unwrap_or(Reason::Invalid),
        field_path: field_path?,
    })
}

/// Parses a rule's `fieldPath`. `None` if it is malformed, or leads to no field below `node`.
fn field_path(mut text: &str, mut node: &Node) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    while !text.is_empty() {
        let (name, rest) = match text.strip_prefix("['") {
            Some(rest) => quoted_name(rest)?,
            None => {
                let (name, rest) = split_while(text.strip_prefix('.')?, |next| !".[]".contains(next));
                (name.into(), rest)
            }
        };
        let is_field = node.properties.contains_key(&name);
        node = node.member(&name)?;
        segments.push(match (is_field, segments.is_empty()) {
            (true, _) => Segment::Field(name.into()),
            // The server puts a dot before the whole, even if that starts with a key.
            (false, true) => Segment::Field(format!("[{name}]").into()),
            (false, false) => Segment::Key(name.into()),
        });
        text = rest;
    }
    Some(segments)
}

/// After `['`: the name, and what follows `']`.
fn quoted_name(text: &str) -> Option<(String, &str)> {
    let mut name = String::new();
    let mut characters = text.chars();
    loop {
        name.push(match characters.next()? {
            '\'' => return Some((name, characters.as_str().strip_prefix(']')?)),
            '\\' => match characters.next()? {
                plain @ ('\'' | '\\') => plain,
                letter => control_character(letter)?,
            },
            plain => plain,
        });
    }
}
