//! The options of create, update and delete.

use crate::Str;
use crate::codec::FieldValidation;
use crate::meta::{DeleteOptions, UpdateOptions};
use crate::rest::Request;
use crate::validation::{self, FieldErrors, Rejection};

/// The checked options of a create or an update, which have the same.
pub(super) struct WriteOptions {
    pub(super) manager: Str,
    pub(super) field_validation: FieldValidation,
}

impl WriteOptions {
    /// `kind` is the name of the options in a refusal.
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
