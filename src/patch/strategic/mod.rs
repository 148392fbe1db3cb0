//! Strategic merge patch. It has no specification but Go's behaviour, which this follows.

mod agreement;
mod diff;
mod key;
mod list;
mod merge;
mod order;
mod rule;

pub(super) use rule::Rule;

use self::diff::Differ;
use self::merge::{Merger, Onto};
use crate::{Limits, Map, Result, Value};

/// Says `replace` or `delete` of the map or the list that it is in.
const PATCH: &str = "$patch";
const REPLACE: &str = "replace";
const DELETE: &str = "delete";
/// Lists the members of its map that stay.
const RETAIN_KEYS: &str = "$retainKeys";
/// With a slash and the name of a list: the keys of its items, in order.
const SET_ORDER: &str = "$setElementOrder";
/// With a slash and the name of a list of scalars: the items to remove.
const DELETE_FROM: &str = "$deleteFromPrimitiveList";

/// After an error, `document` is partly patched.
pub(super) fn apply(document: &mut Map<Value>, patch: Map<Value>, rule: Rule, limits: &Limits) -> Result<()> {
    Merger::new(Onto::Document, limits).maps(document, patch, rule)
}

/// The patch that Go computes.
pub(super) fn diff(original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
    Differ::TWO_WAY.object(original, modified, rule)
}

/// Like [`diff`], but it holds nothing that is unchanged, and it replaces what cannot be merged.
pub(super) fn exact_diff(original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
    Differ { exact: true, ..Differ::TWO_WAY }.object(original, modified, rule)
}

/// Sets what `modified` has and `current` lacks, and removes what was dropped since `original`.
pub(super) fn three_way(
    [original, modified, current]: [&Map<Value>; 3],
    rule: Rule,
    overwrite: bool,
    limits: &Limits,
) -> Result<Map<Value>> {
    let changes = Differ { removals: false, ..Differ::TWO_WAY }.object(current, modified, rule)?;
    let mut patch = Differ { changes: false, ..Differ::TWO_WAY }.object(original, modified, rule)?;
    Merger::new(Onto::Patch, limits).maps(&mut patch, changes, rule)?;
    if !overwrite {
        let theirs = Differ { order: false, ..Differ::TWO_WAY }.object(original, current, rule)?;
        agreement::check(&patch, &theirs, rule)?;
    }
    Ok(patch)
}

/// The `$patch` member of `value`, if that is a map.
fn directive(value: &Value) -> Option<&Value> {
    value.as_map()?.get(PATCH)
}

fn is_deletion(item: &Value) -> bool {
    item[PATCH].as_str() == Some(DELETE)
}
