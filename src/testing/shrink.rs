//! [`Shrinker`]: the search for the simplest plan that still fails.

use std::mem;

use super::plan::{Plan, ShapeId};

/// Walks a plan, parents first, and tries simpler stand-ins for each node. It walks again for as
/// long as one is kept.
pub(super) struct Shrinker {
    plan: Plan,
    /// The child indices that lead to the node in hand; `None` when the search is over.
    cursor: Option<Vec<usize>>,
    /// How many stand-ins for that node have been rejected.
    rejected: usize,
    /// The node itself, while a stand-in is on trial.
    original: Option<Plan>,
    /// Whether this walk has kept a stand-in.
    progressed: bool,
}

impl Shrinker {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, cursor: Some(Vec::new()), rejected: 0, original: None, progressed: false }
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan still fails: keeps it and moves to a simpler one, if there is any.
    pub(super) fn simplify(&mut self) -> bool {
        if self.original.take().is_some() {
            self.progressed = true;
            self.rejected = 0;
        }
        self.propose()
    }

    /// The plan passes: moves to another simplification of the last that failed, or else to that one.
    pub(super) fn complicate(&mut self) -> bool {
        let (Some(original), Some(cursor)) = (self.original.take(), &self.cursor) else { return false };
        *node(&mut self.plan, cursor) = original;
        self.rejected += 1;
        self.propose();
        true
    }

    fn propose(&mut self) -> bool {
        while let Some(cursor) = &mut self.cursor {
            let current = node(&mut self.plan, cursor);
            if let Some(simpler) = stand_in(current, self.rejected) {
                self.original = Some(mem::replace(current, simpler));
                return true;
            }
            self.rejected = 0;
            let is_walk_over = !advance(&mut self.plan, cursor);
            if is_walk_over {
                if !self.progressed {
                    self.cursor = None;
                }
                self.progressed = false;
            }
        }
        false
    }
}

fn node<'a>(root: &'a mut Plan, cursor: &[usize]) -> &'a mut Plan {
    cursor.iter().fold(root, |plan, &index| &mut plan.children_mut()[index])
}

/// Moves to the next node, or else back to the root, returning false.
fn advance(root: &mut Plan, cursor: &mut Vec<usize>) -> bool {
    let mut next = 0;
    while next == node(root, cursor).children().len() {
        let Some(index) = cursor.pop() else { return false };
        next = index + 1;
    }
    cursor.push(next);
    true
}

/// The simpler form of `plan` with the given `rank`. The simplest, zero, has the rank 0.
fn stand_in(plan: &Plan, rank: usize) -> Option<Plan> {
    let Some(rank) = rank.checked_sub(1) else {
        return (!matches!(plan, Plan::Zero)).then_some(Plan::Zero);
    };
    match plan {
        Plan::Int(number) => {
            // Taking off a half, a quarter and so on finds the exact bound of a narrowed integer.
            let closer = (1..127).map(|shift| number / (1 << shift)).take_while(|step| *step != 0);
            let mut simplest = Vec::new();
            if !matches!(number, 0 | 1) {
                simplest.push(1);
            }
            if *number < -1 {
                simplest.push(-1);
            }
            simplest.into_iter().chain(closer.map(|step| number - step)).nth(rank).map(Plan::Int)
        }
        Plan::Float(number) => {
            let plain = [1.0, 0.5, 0.1, -1.0].into_iter().take_while(|plain| plain != number);
            plain.map(Plan::Float).nth(rank)
        }
        Plan::Text(text) => {
            let plain = ["a", "b"].into_iter().take_while(|plain| plain != text).map(String::from);
            let characters: Vec<char> = text.chars().collect();
            plain.chain(shorter(&characters).map(String::from_iter)).nth(rank).map(Plan::Text)
        }
        Plan::Items(items) => shorter(items).nth(rank).map(Plan::Items),
        Plan::Fields(id, fields) => {
            let mut nested = Vec::new();
            find_nested(*id, fields, &mut nested);
            nested.get(rank).map(|&plan| plan.clone())
        }
        Plan::Given(strategy, trail) => {
            let mut trail = trail.clone();
            trail.steps.push(rank);
            strategy.reaches(&trail).then(|| Plan::Given(strategy.clone(), trail))
        }
        Plan::Zero | Plan::Choice(..) | Plan::Entry(_) => None,
    }
}

/// `items` without a half, without a quarter, and so on down to single items.
fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let widths = std::iter::successors(Some(items.len() / 2), |width| Some(width / 2)).take_while(|width| *width > 0);
    widths.flat_map(move |width| {
        (0..items.len())
            .step_by(width)
            .map(move |start| [&items[..start], &items[items.len().min(start + width)..]].concat())
    })
}

/// The outermost structs of the type `id`: in a recursive type, each could stand for its ancestor.
fn find_nested<'a>(id: ShapeId, plans: &'a [Plan], found: &mut Vec<&'a Plan>) {
    for plan in plans {
        match plan {
            Plan::Fields(nested, _) if *nested == id => found.push(plan),
            _ => find_nested(id, plan.children(), found),
        }
    }
}
