//! Adding to the selectors of a list, a watch or a deletion.

use std::fmt::Display;

use apimachinery::Str;

/// Makes `selector` demand `more` as well.
pub(super) fn narrow(selector: &mut Str, more: &dyn Display) {
    let more = more.to_string();
    if selector.is_empty() {
        *selector = more.into();
    } else if !more.trim().is_empty() {
        *selector = format!("{selector},{more}").into();
    }
}
