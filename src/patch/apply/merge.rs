//! Merges the body of an apply into the live object. Nothing is removed here but a variant that
//! another one replaces.

use std::mem;

use super::changes::{Pair, pair_up};
use super::structure::{Form, ListRule, Type, groups};
use super::variants;
use crate::{Result, Value};

/// `body` has been [checked](super::check::check). Its `null` leaves a map or a list as it is, unless
/// that is empty or atomic.
pub(super) fn merge(live: &mut Value, body: &Value, ty: Type<'_>) -> Result<()> {
    let applied_enum = ty.variants().zip(body.as_map());
    match (ty.form(body), &mut *live) {
        (Form::Map, Value::Map(entries)) if !entries.is_empty() => {
            if let Some((shape, applied)) = applied_enum {
                variants::make_way(entries, applied, shape);
            }
            for (name, value) in body.as_map().into_iter().flatten() {
                let place = entries.get_or_insert_with(name, Value::default);
                merge(place, value, ty.entry(name).0).map_err(|error| error.in_member(name))?;
            }
        }
        (Form::List(rule), Value::List(items)) if !items.is_empty() => {
            let applied = body.as_list().unwrap_or_default();
            **items = merge_items(mem::take(&mut **items), applied, rule, ty.at(rule.items))?;
        }
        (_, live) => *live = body.clone(),
    }
    if let (Some((shape, applied)), Some(merged)) = (applied_enum, live.as_map()) {
        variants::check_fields(merged, applied, shape)?;
    }
    Ok(())
}

fn merge_items(mut live: Vec<Value>, applied: &[Value], rule: &ListRule, ty: Type<'_>) -> Result<Vec<Value>> {
    // For each live item, the index of the applied item that replaces it.
    let mut replacement = vec![None; live.len()];
    // For each applied item, the index of the live item that it is merged into.
    let mut base = vec![None; applied.len()];
    let live_index = rule.index(&live)?;
    let applied_index = rule.index(applied)?;
    for pair in pair_up(groups(&live_index), groups(&applied_index), |old, new| old[0].0.cmp(&new[0].0)) {
        if let Pair::Both(group, &[(_, applied_at)]) = pair {
            for &(_, live_at) in group {
                replacement[live_at] = Some(applied_at);
            }
            // Duplicates are all replaced, and none of them is merged.
            base[applied_at] = if let [(_, live_at)] = *group { Some(live_at) } else { None };
        }
    }
    let order = interleave(&replacement, applied.len());
    let mut merged = Vec::with_capacity(order.len());
    for source in order {
        match source {
            Source::Live(at) => merged.push(mem::take(&mut live[at])),
            Source::Applied(at) => {
                let mut item = match base[at] {
                    Some(live_at) => mem::take(&mut live[live_at]),
                    None => Value::Null,
                };
                merge(&mut item, &applied[at], ty).map_err(|error| error.in_item(base[at].unwrap_or(at)))?;
                merged.push(item);
            }
        }
    }
    Ok(merged)
}

/// The list that an item of the merged list comes from, with its index there.
enum Source {
    Live(usize),
    Applied(usize),
}

/// The order of the merged list. The applied items keep theirs, and so do the other live items, each
/// of which comes as early as the shared items allow.
fn interleave(replacement: &[Option<usize>], applied: usize) -> Vec<Source> {
    let mut shared: Vec<usize> = replacement.iter().flatten().copied().collect();
    shared.sort_unstable();
    let mut order = Vec::with_capacity(replacement.len() + applied);
    // The first applied item that has no place yet, and the shared items from that one on.
    let mut next = 0;
    let mut shared = &shared[..];
    for (live_at, &replaced_by) in replacement.iter().enumerate() {
        shared = &shared[shared.partition_point(|&at| at < next)..];
        let end = match (replaced_by, shared.first()) {
            (None, _) => {
                order.push(Source::Live(live_at));
                continue;
            }
            (Some(at), Some(&awaited)) if at == awaited => at + 1,
            // It is out of turn, and comes where the body has it.
            (Some(_), Some(_)) => continue,
            // With no shared item left to wait for, Kubernetes fills the place with the next new one.
            (Some(_), None) => applied.min(next + 1),
        };
        order.extend((next..end).map(Source::Applied));
        next = end;
    }
    order.extend((next..applied).map(Source::Applied));
    order
}
