//! Kubernetes' order of API versions.

use std::cmp::Ordering;

/// Orders API versions by Kubernetes' preference, the preferred one being the greater.
///
/// Stable versions beat betas, and betas alphas; among equals the higher number wins. Any other
/// name ranks below those, the alphabetically first highest.
///
/// ```
/// use apimachinery::compare_versions;
///
/// let mut versions = ["v1alpha1", "v2", "edge", "v11beta1", "v1", "v10"];
/// versions.sort_by(|a, b| compare_versions(b, a));
/// assert_eq!(versions, ["v10", "v2", "v1", "v11beta1", "v1alpha1", "edge"]);
/// ```
pub fn compare_versions(a: &str, b: &str) -> Ordering {
    match (rank(a), rank(b)) {
        (None, None) => b.cmp(a),
        (a, b) => a.cmp(&b),
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stability {
    Alpha,
    Beta,
    Stable,
}

/// The stability and the two numbers of a name such as `v2beta1`.
fn rank(version: &str) -> Option<(Stability, i64, i64)> {
    let number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?;
    let rest = version.strip_prefix('v')?;
    for (word, stability) in [("alpha", Stability::Alpha), ("beta", Stability::Beta)] {
        if let Some((major, minor)) = rest.split_once(word) {
            return Some((stability, number(major)?, number(minor)?));
        }
    }
    Some((Stability::Stable, number(rest)?, 0))
}
