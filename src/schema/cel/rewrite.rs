//! [`Program`]: a parsed rule, rewritten so that it pays for its work as it runs.

use std::mem::{replace, take};
use std::sync::Arc;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};

use super::escape::unescape;
use super::expand::{bind, expand, global, ident, int, node};
use super::library::LIBRARY;
use super::meter::{BYTES_PER_UNIT, NODE};
use super::sums::zero_name;
use crate::schema::pattern::Pattern;

/// The crate's parser and evaluator recurse, with large frames.
const MAX_DEPTH: u16 = 64;
const MAX_SOURCE_BYTES: usize = 100_000;

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) root: IdedExpr,
    /// The cost of evaluating each node once.
    pub(super) cost: u64,
    pub(super) uses_old_self: bool,
    /// The regular expressions that were literals, and are now variables of these names.
    pub(super) patterns: Vec<(String, Arc<Pattern>)>,
    /// The rule as it was parsed, if it takes a sum. The types of its sums are found from this.
    pub(super) parsed_with_sums: Option<IdedExpr>,
    /// Whether this is an expression of admission, and not a schema's rule. It has `variables`, and no escapes.
    is_free: bool,
    /// The names that it selects from `variables`. Each is now an identifier with [`VARIABLE_PREFIX`].
    pub(super) variables: Vec<String>,
    /// Whether one of its loops has a variable that is itself called `variables`.
    hides_variables: bool,
    /// Each of its calls, with zeros for operands. Evaluating one shows whether the function exists.
    pub(super) probes: Vec<IdedExpr>,
}

pub(super) const VARIABLE_PREFIX: &str = "@variable:";

impl Program {
    pub(super) fn new(source: &str) -> Result<Self, String> {
        Self::parse(source, false)
    }

    pub(super) fn free(source: &str) -> Result<Self, String> {
        Self::parse(source, true)
    }

    fn parse(source: &str, is_free: bool) -> Result<Self, String> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err("the expression is too long".into());
        }
        let parser = LIBRARY.env().parser().max_recursion_depth(MAX_DEPTH);
        let mut root = parser.parse(source).map_err(|errors| {
            let first = errors.errors.first().map(|error| format!("{}:{}: {}", error.pos.0, error.pos.1, error.msg));
            first.unwrap_or_default()
        })?;
        let parsed_with_sums = source.contains("sum").then(|| root.clone());
        let mut program = Self { parsed_with_sums, is_free, ..Self::default() };
        program.visit(&mut root);
        if is_free && program.hides_variables {
            return Err("a loop's variable is called `variables`".into());
        }
        Ok(Self { root, ..program })
    }

    fn visit(&mut self, expression: &mut IdedExpr) {
        if let Expr::Call(call) = &mut expression.expr
            && let Some(expanded) = expand(call)
        {
            *expression = expanded;
        }
        self.cost += NODE;
        match &mut expression.expr {
            Expr::Ident(name) => self.uses_old_self |= name == "oldSelf",
            Expr::Literal(LiteralValue::String(text)) => self.cost += (text.inner().len() / BYTES_PER_UNIT) as u64,
            Expr::Literal(LiteralValue::Bytes(bytes)) => self.cost += (bytes.inner().len() / BYTES_PER_UNIT) as u64,
            Expr::Select(select) if self.is_free && !select.test && is_variables(&select.operand) => {
                let name = take(&mut select.field);
                *expression = ident(&format!("{VARIABLE_PREFIX}{name}"));
                self.variables.push(name);
            }
            Expr::Select(select) if self.is_free => {
                let is_name = is_qualified_name(&select.operand);
                self.visit(&mut select.operand);
                if !is_name {
                    *select.operand = global("@members", [take(&mut *select.operand)]);
                }
            }
            Expr::Select(select) => {
                select.field = unescape(&select.field);
                self.visit(&mut select.operand);
            }
            Expr::List(list) => {
                for item in &mut list.elements {
                    self.metered("@keep", item);
                }
            }
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        self.metered("@keep", &mut entry.key);
                        self.metered("@keep", &mut entry.value);
                    }
                }
            }
            Expr::Comprehension(parts) => self.comprehension(parts),
            Expr::Call(call) => {
                if call.func_name == "sum" && call.args.is_empty() {
                    call.func_name = "@sum".into();
                    call.args.push(ident(&zero_name(expression.id)));
                }
                *expression = self.call(take(call));
            }
            // A message literal fails before its fields are evaluated, since no such type is known.
            Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => {}
        }
    }

    fn metered(&mut self, meter: &str, expression: &mut IdedExpr) {
        self.visit(expression);
        *expression = global(meter, [take(expression)]);
    }

    fn comprehension(&mut self, parts: &mut ComprehensionExpr) {
        self.hides_variables |= parts.iter_var == "variables" || parts.accu_var == "variables";
        self.visit(&mut parts.iter_range);
        let before = self.cost;
        self.visit(&mut parts.loop_cond);
        self.visit(&mut parts.loop_step);
        parts.iter_range = global("@loop", [take(&mut parts.iter_range), int((self.cost - before) as i64)]);
        // A loop whose result is not its accumulator is a binding, which copies both its value and its result.
        if !is_accumulator(&parts.result) {
            self.metered("@read", &mut parts.accu_init);
            self.metered("@read", &mut parts.result);
        }
    }

    fn call(&mut self, mut call: CallExpr) -> IdedExpr {
        self.prepare(&mut call);
        let name = call.func_name.clone();
        if self.is_free && name.starts_with(char::is_alphabetic) {
            let target = call.target.as_ref().map(|_| Box::new(int(0)));
            let args = vec![int(0); call.args.len()];
            self.probes.push(node(Expr::Call(CallExpr { func_name: name.clone(), target, args })));
        }
        // The step of a macro must keep its form, and its new items are charged for as a literal's.
        let is_step = call.args.first().is_some_and(is_accumulator);
        let is_operator = name.starts_with(['_', '-']);
        for (index, operand) in call.target.as_deref_mut().into_iter().chain(&mut call.args).enumerate() {
            match meter_of(&name, index) {
                Some(_) if is_step || (is_operator && matches!(operand.expr, Expr::Literal(_))) => self.visit(operand),
                Some(meter) => self.metered(meter, operand),
                None => self.visit(operand),
            }
        }
        if self.is_free
            && matches!(name.as_str(), operators::OPT_SELECT | operators::INDEX | operators::OPT_INDEX)
            && let Some(operand) = call.args.first_mut()
        {
            *operand = global("@members", [take(operand)]);
        }
        finish(call)
    }

    /// Resolves the names that a call has: its namespace, an escaped field, a literal pattern.
    #[inline(never)]
    fn prepare(&mut self, call: &mut CallExpr) {
        if let Some(Expr::Ident(namespace)) = call.target.as_deref().map(|target| &target.expr) {
            let qualified = format!("{namespace}.{}", call.func_name);
            if LIBRARY.has_global(&qualified) {
                call.func_name = qualified;
                call.target = None;
            }
        }
        // The receiver of a method is its first operand.
        let index = if call.target.is_some() { 0 } else { 1 };
        let Some(second) = call.args.get_mut(index) else { return };
        let Expr::Literal(LiteralValue::String(text)) = &mut second.expr else { return };
        match call.func_name.as_str() {
            operators::OPT_SELECT if !self.is_free => *text = unescape(text.inner()).into(),
            "matches" | "find" | "findAll" if let Ok(pattern) = Pattern::new(text.inner()) => {
                let name = format!("@pattern{}", self.patterns.len());
                *second = ident(&name);
                self.patterns.push((name, Arc::new(pattern)));
            }
            _ => {}
        }
    }
}

/// What charges for operand number `index` of the function `name`.
fn meter_of(name: &str, index: usize) -> Option<&'static str> {
    use operators::*;
    Some(match (name, index) {
        (CONDITIONAL | LOGICAL_AND | LOGICAL_OR | LOGICAL_NOT | NOT_STRICTLY_FALSE | OPT_SELECT, _)
        | (INDEX | OPT_INDEX | "type" | "dyn" | "hasValue", 0) => return None,
        (ADD | "@pairs" | "@map", _) => "@keep",
        (IN, 1) => "@search",
        ("size", _) => "@measure",
        ("distinct", _) => "@pairwise",
        ("split", 0) => "@bytewise",
        _ => "@read",
    })
}

/// Charges for the calls whose work or result is more than their operands, and brings in our own `==`.
#[inline(never)]
fn finish(mut call: CallExpr) -> IdedExpr {
    correct(&mut call);
    let factor = match call.func_name.as_str() {
        operators::EQUALS | operators::NOT_EQUALS => {
            let is_negated = replace(&mut call.func_name, "@equals".into()) == operators::NOT_EQUALS;
            let equals = node(Expr::Call(call));
            return if is_negated { global(operators::LOGICAL_NOT, [equals]) } else { equals };
        }
        operators::OPT_SELECT | operators::OPT_INDEX => return global("@read", [node(Expr::Call(call))]),
        "lists.range" | "format" => return global("@keep", [node(Expr::Call(call))]),
        "replace" => call.args.get_mut(1),
        "join" | "indexOf" | "lastIndexOf" | "includes" => call.args.first_mut(),
        _ => None,
    };
    let Some((target, factor)) = call.target.as_deref_mut().zip(factor) else { return node(Expr::Call(call)) };
    // These calls cost the product of two lengths. The argument is bound to a name, so that it is evaluated once.
    let factor = replace(factor, ident("@factor"));
    *target = global("@product", [take(target), ident("@factor")]);
    bind("@factor", factor, node(Expr::Call(call)))
}

/// Whether a selection from `expression` makes one name, as in `authorizer.requestResource` or the type `net.IP`.
fn is_qualified_name(expression: &IdedExpr) -> bool {
    match &expression.expr {
        Expr::Ident(name) => matches!(name.as_str(), "authorizer" | "google" | "kubernetes" | "net"),
        Expr::Select(select) => is_qualified_name(&select.operand),
        _ => false,
    }
}

fn is_variables(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Ident(name) if name == "variables")
}

fn is_accumulator(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Ident(name) if name == "@result")
}

/// Redirects a call in which the `cel` crate and the server disagree to one of the library's corrections.
fn correct(call: &mut CallExpr) {
    match (call.func_name.as_str(), call.target.as_deref_mut(), &mut call.args[..]) {
        ("duration", None, [_]) | ("indexOf" | "lastIndexOf", Some(_), [_, _]) => call.func_name.insert(0, '@'),
        ("string", None, [value]) => *value = global("@printed", [take(value)]),
        ("format", Some(_), [values]) => *values = global("@spelled", [take(values)]),
        (name, Some(time), []) if name.starts_with("get") => *time = global("@utc", [take(time)]),
        _ => {}
    }
}
