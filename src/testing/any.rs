//! [`any`]: values of one type, for property tests and fuzz targets of one's own.

use std::cell::OnceCell;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::rc::Rc;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::draw::{Density, draw};
use super::entropy::Entropy;
use super::outcome::{Failure, Step, StepError};
use super::overrides::{Overrides, Type};
use super::plan::Plan;
use super::shrink::Shrinker;
use super::slot::Slot;
use crate::{Reflect, Result};

/// A proptest strategy for any reflected type, made from its shape.
///
/// ```
/// use apimachinery::testing::{any, proptest::prelude::*};
/// use apimachinery::meta::ObjectMeta;
///
/// proptest!(|(metadata in any::<ObjectMeta>().field::<ObjectMeta>("name", "[a-z]{1,8}"))| {
///     prop_assert!((1..=8).contains(&metadata.name.len()));
/// });
/// ```
pub fn any<T: Reflect>() -> Any<T> {
    Any { overrides: Rc::default(), checked: OnceCell::new(), marker: PhantomData }
}

/// The strategy that [`any`] returns. An override that is wrong makes it fail to generate.
#[must_use]
pub struct Any<T> {
    overrides: Rc<Overrides>,
    checked: OnceCell<Result<(), String>>,
    marker: PhantomData<fn() -> T>,
}

impl<T: Reflect> Any<T> {
    /// See [`RoundTrip::strategy`](super::RoundTrip::strategy).
    pub fn strategy(self, strategy: impl Strategy<Value: Reflect> + 'static) -> Self {
        self.with(|overrides| overrides.add_type(strategy))
    }

    /// See [`RoundTrip::field`](super::RoundTrip::field).
    pub fn field<Owner: Reflect>(self, name: &str, strategy: impl Strategy<Value: Reflect> + 'static) -> Self {
        self.with(|overrides| overrides.add_field(Type::of::<Owner>(), name, strategy))
    }

    /// See [`RoundTrip::fix`](super::RoundTrip::fix).
    pub fn fix<Part: Reflect>(self, fix: impl Fn(&mut Part) + 'static) -> Self {
        self.with(|overrides| overrides.add_fix(fix))
    }

    /// The value that a fuzzer's input stands for. Any bytes will do, and none give the simplest value.
    ///
    /// ```
    /// use apimachinery::{meta::ObjectMeta, testing::any};
    ///
    /// assert_eq!(any::<ObjectMeta>().from_bytes(b"")?, ObjectMeta::default());
    /// assert_ne!(any::<ObjectMeta>().from_bytes(b"some bytes")?, ObjectMeta::default());
    /// # Ok::<(), apimachinery::testing::Failure>(())
    /// ```
    pub fn from_bytes(&self, bytes: &[u8]) -> Result<T, Failure> {
        let plan = self.plan(&mut Entropy::Bytes(bytes))?;
        build(&self.overrides, &plan)
            .map_err(|error| Failure::without_object(StepError::new(Step::Generate, error), None))
    }

    fn with(mut self, add: impl FnOnce(&mut Overrides)) -> Self {
        add(Rc::make_mut(&mut self.overrides));
        Self { checked: OnceCell::new(), ..self }
    }

    fn plan(&self, entropy: &mut Entropy<'_>) -> Result<Plan, Failure> {
        let root = Type::of::<T>();
        self.checked.get_or_init(|| self.overrides.check(&[root])).clone().map_err(Failure::setup)?;
        Ok(draw(&self.overrides, root.id, root.shape, Density::random(entropy), entropy))
    }
}

fn build<T: Reflect>(overrides: &Overrides, plan: &Plan) -> Result<T> {
    let mut value = T::zero();
    overrides.build(plan, T::shape(), Slot::Whole(&mut value))?;
    Ok(value)
}

impl<T: Reflect + Debug> Strategy for Any<T> {
    type Tree = AnyTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
        let plan = self.plan(&mut Entropy::seeded(seed)).map_err(|failure| failure.to_string())?;
        Ok(AnyTree { overrides: self.overrides.clone(), shrinker: Shrinker::new(plan), marker: PhantomData })
    }
}

impl<T> Clone for Any<T> {
    fn clone(&self) -> Self {
        Self { overrides: self.overrides.clone(), checked: self.checked.clone(), marker: PhantomData }
    }
}

impl<T> Debug for Any<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "any::<{}>()", std::any::type_name::<T>())
    }
}

/// One value of an [`Any`], as proptest shrinks it. Asking for the value panics if an override fails.
pub struct AnyTree<T> {
    overrides: Rc<Overrides>,
    shrinker: Shrinker,
    marker: PhantomData<fn() -> T>,
}

impl<T: Reflect + Debug> ValueTree for AnyTree<T> {
    type Value = T;

    fn current(&self) -> T {
        build(&self.overrides, self.shrinker.plan()).unwrap_or_else(|error| panic!("an override failed: {error}"))
    }

    fn simplify(&mut self) -> bool {
        self.shrinker.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.shrinker.complicate()
    }
}

impl<T> Debug for AnyTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyTree").finish_non_exhaustive()
    }
}
