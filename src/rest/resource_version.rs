//! Comparing resource versions.

use std::cmp::Ordering;

use crate::{Error, Result};

/// Tells which of two resource versions is older. Both must be of the same resource in the same cluster.
///
/// A version that can be compared is a positive decimal number of any length, with no leading zero. Anything
/// else is an error. That includes `""` and `"0"`, which a request uses for "the latest" and "any". An
/// extension server may use versions that are not numbers, and those can only be tested for equality.
///
/// ```
/// use apimachinery::rest::compare_resource_versions;
///
/// assert!(compare_resource_versions("99", "100")?.is_lt());
/// assert!(compare_resource_versions("0", "100").is_err());
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn compare_resource_versions(a: &str, b: &str) -> Result<Ordering> {
    for (which, version) in [("first", a), ("second", b)] {
        if version.is_empty() || version.starts_with('0') || !version.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::invalid(format!("the {which} resource version cannot be compared"))
                .with_hint("it must be a positive number with no leading zero"));
        }
    }
    Ok(a.len().cmp(&b.len()).then_with(|| a.cmp(b)))
}

/// Whether `version` names one state of a collection. In a request, `""` is the latest state and `"0"` is any.
pub(super) fn names_a_state(version: &str) -> bool {
    !matches!(version, "" | "0")
}
