//! What kube-apiserver checks in the options of a write.

use super::{FieldErrors, is_visible};
use crate::FieldPath;
#[cfg(feature = "patch")]
use crate::{GroupKind, Str, validation::Rejection};

pub(crate) const MAX_MANAGER_BYTES: usize = 128;

pub(crate) fn is_manager_character(character: char) -> bool {
    character == ' ' || is_visible(character)
}

pub(crate) fn check_manager(path: impl Into<FieldPath>, manager: &str, errors: &mut FieldErrors) {
    let path = path.into();
    if manager.len() > MAX_MANAGER_BYTES {
        errors.too_long(&path, MAX_MANAGER_BYTES);
    }
    // Each error shows the whole name, so their number is bounded.
    for (at, character) in manager.char_indices().take(MAX_MANAGER_BYTES) {
        if !is_manager_character(character) {
            let code = u32::from(character);
            errors.invalid(&path, manager, format!("invalid character U+{code:04X} (at position {at})"));
        }
    }
}

#[cfg(feature = "patch")]
pub(crate) fn check_dry_run(modes: &Vec<Str>, errors: &mut FieldErrors) {
    if modes.iter().any(|mode| mode != "All") {
        errors.not_supported("dryRun", modes, ["All"]);
    }
}

/// Refuses options of the kind `kind`, if they have `errors`.
#[cfg(feature = "patch")]
pub(crate) fn judge_options(kind: &str, errors: FieldErrors) -> Result<(), Rejection> {
    errors.into_result().map_err(|errors| Rejection::new(&GroupKind::new("meta.k8s.io", kind), "", errors))
}
