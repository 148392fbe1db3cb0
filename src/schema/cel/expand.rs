//! Expanding the forms that Kubernetes has and the `cel` crate lacks: lazy `or` and `orValue`, and loops with two
//! variables.

use std::mem::take;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, Expr, ListExpr, LiteralValue, operators};

/// The name that a loop with two variables gives to each pair.
const PAIR: &str = "@pair";
const RESULT: &str = "@result";

/// Replaces `call`, and takes its operands, if it is one of those forms.
pub(super) fn expand(call: &mut CallExpr) -> Option<IdedExpr> {
    let target = call.target.as_deref_mut()?;
    match (call.func_name.as_str(), &mut call.args[..]) {
        // The alternative is evaluated only if it is needed.
        (name @ ("or" | "orValue"), [alternative]) => {
            let optional = || ident("@optional");
            let present = if name == "or" { optional() } else { method(optional(), "value") };
            let choice = global(operators::CONDITIONAL, [method(optional(), "hasValue"), present, take(alternative)]);
            Some(bind("@optional", take(target), choice))
        }
        (name, [IdedExpr { expr: Expr::Ident(key), .. }, IdedExpr { expr: Expr::Ident(value), .. }, rest @ ..]) => {
            two_variables(name, target, [key, value], rest)
        }
        _ => None,
    }
}

fn two_variables(name: &str, range: &mut IdedExpr, names: [&str; 2], rest: &mut [IdedExpr]) -> Option<IdedExpr> {
    let half = |index| global(operators::INDEX, [ident(PAIR), int(index)]);
    let scoped = |body: &mut IdedExpr| bind(names[0], half(0), bind(names[1], half(1), take(body)));
    let mut pairs = || global("@pairs", [take(range)]);
    Some(match (name, rest) {
        ("all" | "exists", [test]) => {
            let is_all = name == "all";
            let undecided = if is_all { ident(RESULT) } else { global(operators::LOGICAL_NOT, [ident(RESULT)]) };
            let operator = if is_all { operators::LOGICAL_AND } else { operators::LOGICAL_OR };
            let goes_on = global(operators::NOT_STRICTLY_FALSE, [undecided]);
            fold(pairs(), boolean(is_all), goes_on, global(operator, [ident(RESULT), scoped(test)]))
        }
        ("exists_one" | "existsOne", [test]) => {
            let matches = collect(pairs(), scoped(test), int(0));
            global(operators::EQUALS, [global("size", [matches]), int(1)])
        }
        ("transformList" | "transformMap" | "transformMapEntry", [filter @ .., item]) if filter.len() < 2 => {
            let filter = filter.first_mut().map_or_else(|| boolean(true), scoped);
            match name {
                "transformList" => collect(pairs(), filter, scoped(item)),
                "transformMap" => global("@map", [collect(pairs(), filter, list([half(0), scoped(item)]))]),
                _ => global("@map", [method(collect(pairs(), filter, global("@pairs", [scoped(item)])), "flatten")]),
            }
        }
        _ => return None,
    })
}

/// A loop that builds a list. It has exactly the form of the macro `map`, which the crate runs in linear time.
fn collect(pairs: IdedExpr, filter: IdedExpr, item: IdedExpr) -> IdedExpr {
    let append = global(operators::ADD, [ident(RESULT), list([item])]);
    fold(pairs, list([]), boolean(true), global(operators::CONDITIONAL, [filter, append, ident(RESULT)]))
}

fn fold(iter_range: IdedExpr, accu_init: IdedExpr, loop_cond: IdedExpr, loop_step: IdedExpr) -> IdedExpr {
    let parts = ComprehensionExpr {
        iter_range,
        iter_var: PAIR.into(),
        iter_var2: None,
        accu_var: RESULT.into(),
        accu_init,
        loop_cond,
        loop_step,
        result: ident(RESULT),
    };
    node(Expr::Comprehension(Box::new(parts)))
}

/// Evaluates `result` with `name` bound to `value`. CEL has no `let`, so this is a loop over an empty list.
pub(super) fn bind(name: &str, value: IdedExpr, result: IdedExpr) -> IdedExpr {
    let mut binding = fold(list([]), value, boolean(false), boolean(false));
    if let Expr::Comprehension(parts) = &mut binding.expr {
        parts.accu_var = name.into();
        parts.result = result;
    }
    binding
}

pub(super) fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

pub(super) fn ident(name: &str) -> IdedExpr {
    node(Expr::Ident(name.into()))
}

pub(super) fn int(number: i64) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Int(number.into())))
}

pub(super) fn global<const N: usize>(name: &str, args: [IdedExpr; N]) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.into(), target: None, args: args.into() }))
}

fn method(target: IdedExpr, name: &str) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.into(), target: Some(Box::new(target)), args: Vec::new() }))
}

fn boolean(flag: bool) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Boolean(flag.into())))
}

fn list<const N: usize>(items: [IdedExpr; N]) -> IdedExpr {
    node(Expr::List(ListExpr::new(items.into())))
}
