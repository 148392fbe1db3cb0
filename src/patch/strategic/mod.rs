//! Strategic merge patch. It has no specification but Go's behaviour, which this follows
//! wherever that gives the right result.

mod diff;
mod key;
mod merge;
mod rule;
mod three_way;

pub(super) use rule::Rule;
pub(super) use three_way::three_way;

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
pub(super) fn apply(
    document: &mut Map<Value>,
    patch: Map<Value>,
    rule: Rule,
    merges_ambiguous: bool,
    limits: &Limits,
) -> Result<()> {
    let mut merger = Merger::new(Onto::Document, limits);
    merger.refuses_ambiguous = !merges_ambiguous;
    merger.maps(document, patch, rule)
}

/// The patch that Go computes, unless that would not turn `original` into `modified`.
pub(super) fn diff(original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
    Differ::TWO_WAY.object(original, modified, rule)
}

/// Like [`diff`], but it holds nothing that is unchanged, and it replaces a value that it cannot compare.
pub(super) fn exact_diff(original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
    Differ { is_minimal: true, replaces_freely: true, ..Differ::TWO_WAY }.object(original, modified, rule)
}

/// The `$patch` member of `value`, if that is a map.
fn directive(value: &Value) -> Option<&Value> {
    value.as_map()?.get(PATCH)
}

fn is_deletion(item: &Value) -> bool {
    item[PATCH].as_str() == Some(DELETE)
}
