//! The options of each verb.

use crate::Str;
use crate::codec::FieldValidation;
use crate::meta::{DeleteOptions, ListOptions, ResourceVersionMatch, UpdateOptions};
use crate::rest::{Request, Verb};
use crate::validation::{self, FieldErrors, Rejection};

/// The options of a list, a watch or the delete of a collection. Options that contradict each other are a
/// 422, as in kube-apiserver. [`Filter`](super::Filter) checks the selectors.
///
/// ```
/// use apimachinery::{rest::Request, server};
///
/// let request = Request::parse("GET", "/api/v1/pods?resourceVersionMatch=Exact")?;
/// assert_eq!(server::list_options(&request).unwrap_err().status().code, 422);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn list_options(request: &Request) -> Result<ListOptions, Rejection> {
    let mut options: ListOptions = request.options()?;
    // The old form of a watch says so in its path.
    options.watch |= request.verb() == Some(Verb::Watch);
    let mut errors = FieldErrors::new();
    if options.watch {
        check_watch(&options, &mut errors);
    } else {
        check_list(&options, &mut errors);
    }
    validation::judge_options("ListOptions", errors)?;
    Ok(options)
}

const MATCH: &str = "resourceVersionMatch";
const MATCH_WITH_CONTINUE: &str = "resourceVersionMatch is forbidden when continue is provided";

fn check_list(options: &ListOptions, errors: &mut FieldErrors) {
    let wanted = &options.resource_version_match;
    if !wanted.as_str().is_empty() {
        if options.resource_version.is_empty() {
            errors.forbidden(MATCH, "resourceVersionMatch is forbidden unless resourceVersion is provided");
        }
        if !options.r#continue.is_empty() {
            errors.forbidden(MATCH, MATCH_WITH_CONTINUE);
        }
        if *wanted != ResourceVersionMatch::EXACT && *wanted != ResourceVersionMatch::NOT_OLDER_THAN {
            errors.not_supported(MATCH, wanted, ["Exact", "NotOlderThan", ""]);
        }
        if *wanted == ResourceVersionMatch::EXACT && options.resource_version == "0" {
            errors.forbidden(MATCH, r#"resourceVersionMatch "exact" is forbidden for resourceVersion "0""#);
        }
    }
    if options.send_initial_events.is_some() {
        errors.forbidden("sendInitialEvents", "sendInitialEvents is forbidden for list");
    }
}

fn check_watch(options: &ListOptions, errors: &mut FieldErrors) {
    let wanted = &options.resource_version_match;
    let is_supported = *wanted == ResourceVersionMatch::NOT_OLDER_THAN;
    if options.send_initial_events.is_some() && !is_supported {
        errors.forbidden(MATCH, "sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
    }
    if wanted.as_str().is_empty() {
        return;
    }
    if options.send_initial_events.is_none() {
        errors.forbidden(MATCH, "resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
    }
    if !is_supported {
        errors.not_supported(MATCH, wanted, ["NotOlderThan"]);
    }
    if !options.r#continue.is_empty() {
        errors.forbidden(MATCH, MATCH_WITH_CONTINUE);
    }
}

/// The checked options of a create or an update, which have the same.
pub(super) struct WriteOptions {
    pub(super) manager: Str,
    pub(super) field_validation: FieldValidation,
}

impl WriteOptions {
    /// `kind` is the name of the options in a rejection.
    pub(super) fn read(request: &Request, kind: &str, user_agent: &str) -> Result<Self, Rejection> {
        let UpdateOptions { dry_run, field_manager, field_validation, .. } = request.options()?;
        let mut errors = FieldErrors::new();
        validation::check_manager("fieldManager", &field_manager, &mut errors);
        validation::check_dry_run(&dry_run, &mut errors);
        let field_validation = FieldValidation::from_option(&field_validation, &mut errors);
        validation::judge_options(kind, errors)?;
        Ok(Self { manager: manager_or(field_manager, user_agent), field_validation })
    }
}

pub(super) fn check_delete(options: &DeleteOptions) -> Result<(), Rejection> {
    const POLICIES: [&str; 3] = ["Foreground", "Background", "Orphan"];
    let mut errors = FieldErrors::new();
    if let Some(policy) = &options.propagation_policy {
        if options.orphan_dependents.is_some() {
            errors.invalid("propagationPolicy", policy, "orphanDependents and deletionPropagation cannot be both set");
        }
        if !POLICIES.contains(&policy.as_str()) {
            errors.not_supported("propagationPolicy", policy, POLICIES.into_iter().chain(["nil"]));
        }
    }
    validation::check_dry_run(&options.dry_run, &mut errors);
    validation::judge_options("DeleteOptions", errors)
}

/// A client that names no manager is known by its product.
pub(super) fn manager_or(named: Str, user_agent: &str) -> Str {
    if !named.is_empty() {
        return named;
    }
    let product = user_agent.split('/').next().unwrap_or_default();
    let product: String = product.chars().filter(|&next| validation::is_manager_character(next)).collect();
    product[..product.floor_char_boundary(validation::MAX_MANAGER_BYTES)].into()
}
