//! The value of `sum()` on an empty list.
//!
//! It is the zero of the items' type, which an empty list cannot show. The server knows that type
//! from checking the rule against the schema, so this follows types through the rule in the same way.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};
use cel::common::types::{CelDouble, CelDuration, CelInt, CelUInt};
use cel::common::value::Val;
use chrono::TimeDelta;

use super::declaration::{Declaration, DeclaredType};
use super::escape::unescape;

/// The variable that holds the zero for the call of `sum` with this id.
pub(super) fn zero_name(call_id: u64) -> String {
    format!("@zero{call_id}")
}

/// The name and the zero for each call of `sum` in `rule`, where `self` is declared by `schema`.
pub(super) fn zeros(rule: &IdedExpr, schema: Option<&dyn Declaration>) -> Vec<(String, Box<dyn Val>)> {
    let declared = schema.map_or(Type::Other, Type::of);
    let variables = vec![("self", declared.clone()), ("oldSelf", declared)];
    let mut inference = Inference { variables, zeros: Vec::new() };
    inference.expression(rule);
    inference.zeros
}

/// As much of an expression's type as a sum can depend on. An optional counts as its content.
#[derive(Clone)]
enum Type<'a> {
    Double,
    Uint,
    Duration,
    Timestamp,
    /// A list or a map, with the type of its values.
    Collection(Box<Type<'a>>),
    Object(&'a dyn Declaration),
    /// An integer, or anything that cannot be summed.
    Other,
}

impl<'a> Type<'a> {
    fn of(schema: &'a dyn Declaration) -> Self {
        if let Some(items) = schema.items() {
            return Self::collection(Self::of(items));
        }
        if let Some(values) = schema.map_values() {
            return Self::collection(Self::of(values));
        }
        match (schema.declared_type(), schema.format()) {
            (DeclaredType::Object, _) => Self::Object(schema),
            (DeclaredType::Number, _) => Self::Double,
            (DeclaredType::String, Some("duration")) => Self::Duration,
            (DeclaredType::String, Some("date" | "date-time")) => Self::Timestamp,
            _ => Self::Other,
        }
    }

    fn collection(values: Self) -> Self {
        Self::Collection(Box::new(values))
    }

    /// The one type that `alternatives` share. The literal `[]` does not show it, so another must.
    fn common(alternatives: impl IntoIterator<Item = Self>) -> Self {
        alternatives
            .into_iter()
            .reduce(|first, next| if first.is_known() { first } else { next })
            .unwrap_or(Self::Other)
    }

    fn is_known(&self) -> bool {
        match self {
            Self::Collection(values) => values.is_known(),
            Self::Other => false,
            _ => true,
        }
    }

    fn item(self) -> Self {
        match self {
            Self::Collection(values) => *values,
            _ => Self::Other,
        }
    }

    fn member(self, name: &str) -> Self {
        match self {
            Self::Object(schema) => schema.member(&unescape(name)).map_or(Self::Other, Self::of),
            other => other.item(),
        }
    }

    fn zero(&self) -> Box<dyn Val> {
        match self {
            Self::Double => Box::new(CelDouble::from(0.0)),
            Self::Uint => Box::new(CelUInt::from(0)),
            Self::Duration => Box::new(CelDuration::from(TimeDelta::zero())),
            _ => Box::new(CelInt::from(0)),
        }
    }
}

struct Inference<'a> {
    /// The names in scope, innermost last.
    variables: Vec<(&'a str, Type<'a>)>,
    zeros: Vec<(String, Box<dyn Val>)>,
}

impl<'a> Inference<'a> {
    fn expression(&mut self, expression: &'a IdedExpr) -> Type<'a> {
        match &expression.expr {
            Expr::Ident(name) => {
                let variable = self.variables.iter().rfind(|(known, _)| known == name);
                variable.map_or(Type::Other, |(_, found)| found.clone())
            }
            Expr::Literal(LiteralValue::Double(_)) => Type::Double,
            Expr::Literal(LiteralValue::UInt(_)) => Type::Uint,
            Expr::Select(select) => self.expression(&select.operand).member(&select.field),
            Expr::List(list) => Type::collection(Type::common(self.each(&list.elements))),
            Expr::Map(map) => {
                let mut values = Vec::new();
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.expression(&entry.key);
                        values.push(self.expression(&entry.value));
                    }
                }
                Type::collection(Type::common(values))
            }
            Expr::Comprehension(parts) => self.comprehension(parts),
            Expr::Call(call) => self.call(expression.id, call),
            Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => Type::Other,
        }
    }

    fn each(&mut self, expressions: &'a [IdedExpr]) -> Vec<Type<'a>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn comprehension(&mut self, parts: &'a ComprehensionExpr) -> Type<'a> {
        let item = self.expression(&parts.iter_range).item();
        let initial = self.expression(&parts.accu_init);
        let outer = self.variables.len();

        self.variables.extend([(&*parts.accu_var, initial.clone()), (&*parts.iter_var, item)]);
        self.expression(&parts.loop_cond);
        let step = self.expression(&parts.loop_step);
        self.variables.truncate(outer);

        self.variables.push((&parts.accu_var, Type::common([initial, step])));
        let result = self.expression(&parts.result);
        self.variables.truncate(outer);
        result
    }

    fn call(&mut self, id: u64, call: &'a CallExpr) -> Type<'a> {
        let target = call.target.as_deref().map(|target| self.expression(target));
        let outer = self.variables.len();
        if let Some((range, [key, value])) = target.as_ref().zip(loop_variables(call)) {
            self.variables.extend([(key, Type::Other), (value, range.clone().item())]);
        }
        let mut operands = Vec::from_iter(target);
        operands.extend(self.each(&call.args));
        self.variables.truncate(outer);

        let result = result_of(call, operands);
        if call.func_name == "sum" {
            self.zeros.push((zero_name(id), result.zero()));
        }
        result
    }
}

/// The names that a loop with two variables declares. The parser leaves such a loop as a call.
fn loop_variables(call: &CallExpr) -> Option<[&str; 2]> {
    match &call.args[..] {
        [IdedExpr { expr: Expr::Ident(key), .. }, IdedExpr { expr: Expr::Ident(value), .. }, _, ..]
            if call.func_name != "replace" =>
        {
            Some([key, value])
        }
        _ => None,
    }
}

/// `operands` are the types of the receiver, if there is one, and of the arguments.
fn result_of<'a>(call: &CallExpr, operands: Vec<Type<'a>>) -> Type<'a> {
    use operators::{ADD, CONDITIONAL, DIVIDE, INDEX, MODULO, MULTIPLY, NEGATE, OPT_INDEX, OPT_SELECT, SUBSTRACT};

    let first = operands.first().cloned().unwrap_or(Type::Other);
    let last = operands.last().cloned().unwrap_or(Type::Other);
    match (call.func_name.as_str(), &operands[..]) {
        ("double" | "asApproximateFloat", _) => Type::Double,
        ("uint", _) => Type::Uint,
        ("duration", _) | (SUBSTRACT, [Type::Timestamp, Type::Timestamp]) => Type::Duration,
        ("timestamp", _) | (ADD, [_, Type::Timestamp]) => Type::Timestamp,
        (ADD | SUBSTRACT | MULTIPLY | DIVIDE | MODULO | NEGATE | CONDITIONAL | "or" | "orValue", _) => {
            Type::common(operands)
        }
        (INDEX | OPT_INDEX | "sum" | "min" | "max" | "first" | "last" | "flatten", _) => first.item(),
        (OPT_SELECT, _) => match call.args.last().map(|name| &name.expr) {
            Some(Expr::Literal(LiteralValue::String(name))) => first.member(name.inner()),
            _ => Type::Other,
        },
        ("value" | "distinct" | "reverse" | "slice" | "sort" | "@sortByAssociatedKeys" | "unwrapOpt", _) => first,
        ("of" | "ofNonZeroValue" | "unwrap" | "transformMapEntry", _) => last,
        ("transformList" | "transformMap", _) => Type::collection(last),
        _ => Type::Other,
    }
}
