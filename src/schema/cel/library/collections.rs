//! Functions of lists, sets and maps.

use std::cmp::Ordering;
use std::collections::HashMap;

use cel::ExecutionError;
use cel::common::types::{CelInt, CelList, CelMap, CelMapKey, CelOptional, Kind};
use cel::common::value::{CowVal, Val};

use super::{ANY, LIST, Library};
use crate::schema::cel::unordered::{Bag, are_equal};
use crate::schema::cel::values::{Outcome, boolean, function_error, int, items, mismatch, optional};

pub(super) fn add(library: &mut Library) {
    library.global("@equals", [ANY, ANY], |args| boolean(are_equal(&*args[0], &*args[1])));
    library.global("@pairs", [ANY], |args| pairs(&*args[0]));
    library.global("@map", [LIST], |args| map_of_pairs(&*args[0]));

    library.method(LIST, "isSorted", [], |args| is_sorted(&*args[0]));
    library.method(LIST, "min", [], |args| extreme(&*args[0], "min", Ordering::Less));
    library.method(LIST, "max", [], |args| extreme(&*args[0], "max", Ordering::Greater));
    library.method(LIST, "@sum", [ANY], |args| sum(&*args[0], &*args[1]));
    library.method(LIST, "indexOf", [ANY], |args| int(places(&*args[0], &*args[1]).next().unwrap_or(-1)));
    library.method(LIST, "lastIndexOf", [ANY], |args| int(places(&*args[0], &*args[1]).last().unwrap_or(-1)));
    library.method(ANY, "includes", [ANY], |args| boolean(includes(&*args[0], &*args[1])));
    library.method(LIST, "first", [], |args| optional(items(&*args[0]).next().map(|item| item.clone_as_boxed())));
    library.method(LIST, "last", [], |args| optional(items(&*args[0]).last().map(|item| item.clone_as_boxed())));
    library.method(LIST, "unwrapOpt", [], |args| unwrap(&*args[0]));
    library.global("optional.unwrap", [LIST], |args| unwrap(&*args[0]));

    library.global("sets.contains", [LIST, LIST], |args| boolean(Bag::of(&*args[0]).holds_all(&*args[1])));
    library.global("sets.equivalent", [LIST, LIST], |args| {
        boolean(Bag::of(&*args[0]).holds_all(&*args[1]) && Bag::of(&*args[1]).holds_all(&*args[0]))
    });
    library.global("sets.intersects", [LIST, LIST], |args| {
        let bag = Bag::of(&*args[0]);
        boolean(items(&*args[1]).any(|item| bag.holds(item)))
    });
}

fn compare(left: &dyn Val, right: &dyn Val) -> Result<Ordering, ExecutionError> {
    left.as_comparer().ok_or_else(mismatch)?.compare(right)
}

/// Every pair of neighbours is compared, so that items which have no order are always an error.
fn is_sorted<'b, 'v>(list: &dyn Val) -> Outcome<'b, 'v> {
    let mut is_sorted = true;
    for (item, next) in items(list).zip(items(list).skip(1)) {
        if compare(item, next)?.is_gt() {
            is_sorted = false;
        }
    }
    boolean(is_sorted)
}

fn extreme<'b, 'v>(list: &(dyn Val + 'v), name: &str, wanted: Ordering) -> Outcome<'b, 'v> {
    let mut best = items(list).next().ok_or_else(|| function_error(format_args!("{name} called on empty list")))?;
    for item in items(list) {
        if compare(item, best)? == wanted {
            best = item;
        }
    }
    Ok(best.clone_as_boxed().into())
}

fn sum<'b, 'v>(list: &(dyn Val + 'v), zero: &(dyn Val + 'v)) -> Outcome<'b, 'v> {
    let Some(first) = items(list).next() else { return Ok(zero.clone_as_boxed().into()) };
    // Strings and lists can be added too, but their sum would take quadratic time.
    if first.as_sizer().is_some() {
        return Err(mismatch());
    }
    let mut total = first.clone_as_boxed();
    for item in items(list).skip(1) {
        let next = total.as_adder().ok_or_else(mismatch)?.add(item)?.into_owned();
        total = next;
    }
    Ok(total.into())
}

fn places(list: &dyn Val, wanted: &dyn Val) -> impl Iterator<Item = i64> {
    (0..).zip(items(list)).filter(|(_, item)| are_equal(*item, wanted)).map(|(index, _)| index)
}

/// A list includes its items, and any other value includes only itself.
fn includes(target: &dyn Val, wanted: &dyn Val) -> bool {
    if target.get_type().kind() == Kind::List {
        items(target).any(|item| are_equal(item, wanted))
    } else {
        are_equal(target, wanted)
    }
}

fn unwrap<'b, 'v>(list: &(dyn Val + 'v)) -> Outcome<'b, 'v> {
    let mut present = Vec::new();
    for item in items(list) {
        let optional = item.downcast_ref::<CelOptional>().ok_or_else(mismatch)?;
        if let Some(value) = optional.inner() {
            present.push(value.clone_as_boxed());
        }
    }
    Ok(CowVal::owned(CelList::from(present)))
}

/// A list of `[key, value]` for a map, and of `[index, item]` for a list.
fn pairs<'b, 'v>(range: &(dyn Val + 'v)) -> Outcome<'b, 'v> {
    let pair = |key, value: &(dyn Val + 'v)| Box::new(CelList::from(vec![key, value.clone_as_boxed()])) as Box<dyn Val>;
    range.as_iterable().ok_or_else(mismatch)?;
    let pairs: Vec<_> = match range.downcast_ref::<CelMap>() {
        Some(map) => map.inner().iter().map(|(key, value)| pair(key.inner().clone_as_boxed(), &**value)).collect(),
        None => (0..).zip(items(range)).map(|(index, item)| pair(Box::new(CelInt::from(index)), item)).collect(),
    };
    Ok(CowVal::owned(CelList::from(pairs)))
}

fn map_of_pairs<'b, 'v>(pairs: &(dyn Val + 'v)) -> Outcome<'b, 'v> {
    let mut entries = HashMap::new();
    for pair in items(pairs) {
        let (key, value) = items(pair).next().zip(items(pair).last()).ok_or_else(mismatch)?;
        if entries.insert(CelMapKey::try_from(key.clone_as_boxed())?, value.clone_as_boxed()).is_some() {
            return Err(function_error("insert failed: the key already exists"));
        }
    }
    Ok(CowVal::owned(CelMap::from(entries)))
}
