//! The methods of `authorizer`. Kubernetes has checked the order of the calls, so one type serves for all steps.

use cel::common::value::CowVal;

use super::{Library, STRING};
use crate::Str;
use crate::schema::cel::access::{AccessCheck, Question};
use crate::schema::cel::values::{Native, Outcome, boolean, declare, function_error, native, opaque, text};

declare!(Question = "kubernetes.authorization.Authorizer");

pub(super) fn add(library: &mut Library) {
    let this = Question::cel_type();
    library.method(this, "path", [STRING], |args| require(&args, "path", |check| &mut check.path));
    library.method(this, "group", [STRING], |args| set(&args, |check| &mut check.group));
    library.method(this, "resource", [STRING], |args| require(&args, "resource", |check| &mut check.resource));
    library.method(this, "subresource", [STRING], |args| set(&args, |check| &mut check.subresource));
    library.method(this, "namespace", [STRING], |args| set(&args, |check| &mut check.namespace));
    library.method(this, "name", [STRING], |args| set(&args, |check| &mut check.name));
    library.method(this, "fieldSelector", [STRING], |args| set(&args, |check| &mut check.field_selector));
    library.method(this, "labelSelector", [STRING], |args| set(&args, |check| &mut check.label_selector));
    library.method(this, "serviceAccount", [STRING, STRING], |args| {
        let mut question = native::<Question>(&args, 0)?.clone();
        question.check.service_account = Some((text(&args, 1)?.into(), text(&args, 2)?.into()));
        opaque(question)
    });
    library.method(this, "check", [STRING], |args| {
        let mut question = native::<Question>(&args, 0)?.clone();
        question.check.verb = text(&args, 1)?.into();
        let answer = question.answers.ask(question.check.clone());
        question.is_allowed = answer.ok_or_else(|| function_error("an access check has no answer"))?;
        opaque(question)
    });
    library.method(this, "allowed", [], |args| boolean(native::<Question>(&args, 0)?.is_allowed));
    // A check that fails gets no answer, and so never comes this far.
    library.method(this, "errored", [], |_| boolean(false));
    for name in ["reason", "error"] {
        library.method(this, name, [], |args| {
            native::<Question>(&args, 0)?.answers.miss();
            Err(function_error("the reason for an access decision is not known"))
        });
    }
}

fn set<'b, 'v>(args: &[CowVal<'b, 'v>], part: fn(&mut AccessCheck) -> &mut Str) -> Outcome<'b, 'v> {
    let mut question = native::<Question>(args, 0)?.clone();
    *part(&mut question.check) = text(args, 1)?.into();
    opaque(question)
}

fn require<'b, 'v>(args: &[CowVal<'b, 'v>], name: &str, part: fn(&mut AccessCheck) -> &mut Str) -> Outcome<'b, 'v> {
    if text(args, 1)?.trim().is_empty() {
        return Err(function_error(format_args!("{name} must not be empty")));
    }
    set(args, part)
}
