//! What a delete does to an object: remove it, or mark it for its finalizers or its grace period.

use crate::Str;
use crate::meta::{DeleteOptions, DeletionPropagation, ObjectMeta, Time};

const ORPHAN: &str = "orphan";
const FOREGROUND: &str = "foregroundDeletion";

/// What becomes of the object.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Removed,
    /// It stays for now, with the metadata that it has been given.
    Marked,
    /// Its grace period is running, and this delete does not shorten it.
    Waiting,
}

/// Gives the seconds of grace for the seconds that the client asks for, or nothing if there is no grace.
pub(super) type GracePeriod<'a> = &'a dyn Fn(Option<i64>) -> Option<i64>;

/// Edits `meta` as a delete with `options` does. `grace_period` is given for a kind that is deleted gracefully.
pub(super) fn delete(
    meta: &mut ObjectMeta,
    options: &DeleteOptions,
    grace_period: Option<GracePeriod<'_>>,
    now: Time,
) -> Fate {
    let requested = options.grace_period_seconds.map(without_negative);
    let mut seconds = None;
    if let Some(grace_period) = grace_period {
        match (meta.deletion_timestamp, meta.deletion_grace_period_seconds.map(without_negative)) {
            (None, _) => {
                seconds = grace_period(requested).map(without_negative);
                if let Some(seconds) = seconds {
                    mark(meta, after(now, seconds), seconds);
                }
            }
            (Some(_), None | Some(0)) => {}
            (Some(deadline), Some(running)) => {
                let Some(shorter) = requested.filter(|requested| *requested < running) else { return Fate::Waiting };
                // The shorter period counts from the first delete. If it has run out already, the object
                // still gets a second, since only a client that asks for 0 may skip the grace.
                let deadline = after(deadline, shorter - running);
                let remaining = if deadline < now { shorter.min(1) } else { shorter };
                mark(meta, deadline.max(now), remaining);
                seconds = Some(remaining);
            }
        }
    }
    set_propagation(&mut meta.finalizers, options);
    if meta.finalizers.is_empty() && seconds.unwrap_or(0) == 0 {
        return Fate::Removed;
    }
    if seconds.is_none() {
        mark(meta, meta.deletion_timestamp.map_or(now, |deadline| deadline.min(now)), 0);
    }
    Fate::Marked
}

/// Whether an update from `stored` to `new` takes away the last thing that a deleted object waits for.
pub(super) fn is_released(new: &ObjectMeta, stored: &ObjectMeta) -> bool {
    let has_grace = stored.deletion_grace_period_seconds.is_some_and(|seconds| seconds != 0);
    stored.deletion_timestamp.is_some() && !has_grace && new.finalizers.is_empty()
}

fn mark(meta: &mut ObjectMeta, deadline: Time, grace_seconds: i64) {
    // Controllers that watch only for new generations must see the deletion too.
    if meta.deletion_timestamp.is_none() {
        meta.generation = meta.generation.saturating_add(1);
    }
    meta.deletion_timestamp = Some(deadline);
    meta.deletion_grace_period_seconds = Some(grace_seconds);
}

/// A negative period counts as the shortest graceful one.
fn without_negative(seconds: i64) -> i64 {
    if seconds < 0 { 1 } else { seconds }
}

/// A client may ask for any period, and a time past the year 9999 could not be read back.
fn after(time: Time, seconds: i64) -> Time {
    const LAST_SECOND_OF_9999: i64 = 253_402_300_799;
    Time::from_unix_seconds(time.unix_seconds().saturating_add(seconds).clamp(0, LAST_SECOND_OF_9999))
}

/// The garbage collector learns from a finalizer what is to become of the dependents. Without a
/// policy, the object's own finalizer stands.
fn set_propagation(finalizers: &mut Vec<Str>, options: &DeleteOptions) {
    let wanted = match (options.orphan_dependents, &options.propagation_policy) {
        (None, None) => return,
        (Some(orphans), _) => orphans.then_some(ORPHAN),
        (_, Some(policy)) if *policy == DeletionPropagation::ORPHAN => Some(ORPHAN),
        (_, Some(policy)) => (*policy == DeletionPropagation::FOREGROUND).then_some(FOREGROUND),
    };
    let is_policy = |finalizer: &str| finalizer == ORPHAN || finalizer == FOREGROUND;
    if finalizers.iter().map(Str::as_str).find(|finalizer| is_policy(finalizer)) == wanted {
        return;
    }
    finalizers.retain(|finalizer| !is_policy(finalizer));
    if let Some(wanted) = wanted {
        finalizers.push(wanted.into());
    }
}
