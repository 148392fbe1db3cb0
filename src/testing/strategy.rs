//! [`ErasedStrategy`]: a user's proptest strategy as a part of a plan.
//!
//! A plan has to be cloned, and proptest's value trees cannot be. So the plan holds a [`Trail`], from
//! which the tree is made again whenever its value is needed.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::entropy::Entropy;
use super::slot::Slot;
use crate::{Error, Reflect, Result};

/// Bounds the search for the simplest value, since a strategy may never stop simplifying.
const MAX_SIMPLIFICATIONS: usize = 1000;

/// The way to one value of a strategy.
#[derive(Clone)]
pub(super) struct Trail {
    pub(super) seed: u64,
    /// For each call of `simplify`, the number of calls of `complicate` that followed it.
    pub(super) steps: Vec<usize>,
}

/// A strategy, with its type erased.
pub(super) trait ErasedStrategy {
    /// Whether the strategy can shrink along `trail`.
    fn reaches(&self, trail: &Trail) -> bool;
    /// Puts the value at the end of `trail` into `slot`, or else the simplest value.
    fn put(&self, trail: Option<&Trail>, slot: Slot<'_>) -> Result<()>;
}

impl<S: Strategy<Value: Reflect>> ErasedStrategy for S {
    fn reaches(&self, trail: &Trail) -> bool {
        new_tree(self, trail.seed).is_ok_and(|mut tree| follow(&mut tree, trail))
    }

    fn put(&self, trail: Option<&Trail>, slot: Slot<'_>) -> Result<()> {
        let mut tree = new_tree(self, trail.map_or(0, |trail| trail.seed))?;
        if let Some(trail) = trail {
            follow(&mut tree, trail);
        } else {
            for _ in 0..MAX_SIMPLIFICATIONS {
                if !tree.simplify() {
                    break;
                }
            }
        }
        slot.put(tree.current())
    }
}

fn new_tree<S: Strategy>(strategy: &S, seed: u64) -> Result<S::Tree> {
    // XorShift takes a seed of 16 bytes.
    let mut entropy = Entropy::seeded(seed);
    let seed = [entropy.word().to_le_bytes(), entropy.word().to_le_bytes()];
    let rng = TestRng::from_seed(RngAlgorithm::XorShift, seed.as_flattened());
    strategy
        .new_tree(&mut TestRunner::new_with_rng(Config::default(), rng))
        .map_err(|reason| Error::invalid(format!("the strategy gave no value: {reason}")))
}

/// Shrinks `tree` along `trail`, and says whether it got to the end.
fn follow(tree: &mut impl ValueTree, trail: &Trail) -> bool {
    for &complications in &trail.steps {
        if !tree.simplify() {
            return false;
        }
        for _ in 0..complications {
            if !tree.complicate() {
                return false;
            }
        }
    }
    true
}
