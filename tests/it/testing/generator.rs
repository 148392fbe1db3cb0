//! `any`, under proptest's own runner and on raw bytes.

use apimachinery::Reflect;
use apimachinery::testing::proptest::prelude::{Just, Strategy};
use apimachinery::testing::proptest::strategy::ValueTree;
use apimachinery::testing::proptest::test_runner::{TestCaseError, TestError, TestRunner};
use apimachinery::testing::{Step, any};

use super::{Grams, Pantry, Rack, Recipe, Spec, Speed};
use crate::kitchen::OvenSpec;

fn smallest<S: Strategy>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let test = |value| if fails(&value) { Err(TestCaseError::fail("planted")) } else { Ok(()) };
    match TestRunner::deterministic().run(&strategy, test) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("nothing failed: {other:?}"),
    }
}

fn values<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..300).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn proptest_shrinks_to_a_minimal_value() {
    let spec = smallest(any::<Spec>(), |spec| spec.racks.iter().any(|rack| rack.count >= Some(300)));
    assert_eq!(spec, Spec { racks: vec![Rack { count: Some(300), ..Rack::default() }], ..Spec::default() });
    assert_eq!(smallest(any::<String>(), |text| text.contains('\n')), "\n");
}

#[test]
fn a_recursive_value_shrinks_to_the_level_that_fails() {
    fn is_hot(oven: &OvenSpec) -> bool {
        oven.celsius > 500 || oven.shelves.iter().any(is_hot)
    }
    let oven = smallest(any::<OvenSpec>(), |oven| oven.shelves.iter().any(is_hot));
    assert_eq!(oven.shelves, [OvenSpec { celsius: 501, ..OvenSpec::default() }]);
}

#[test]
fn values_reach_the_edges() {
    let specs = values(any::<Spec>());
    let wanted: &[fn(&Spec) -> bool] = &[
        |spec| spec.lid.is_none(),
        |spec| spec.lid == Some(false),
        |spec| spec.seconds == i64::MIN || spec.seconds == i64::MAX,
        |spec| !spec.fuel.is_ascii(),
        |spec| spec.fuel.len() > 127,
        |spec| spec.racks.is_empty(),
        |spec| spec.racks.windows(2).any(|pair| pair[0].food == pair[1].food && !pair[0].food.is_empty()),
    ];
    for (index, is_wanted) in wanted.iter().enumerate() {
        assert!(specs.iter().any(is_wanted), "case {index}");
    }
    assert!(values(any::<Recipe>()).iter().any(|recipe| matches!(recipe, Recipe::Mix { speed: Speed::Fast, .. })));
}

#[test]
fn overrides_reach_newtypes_enums_and_collections() {
    let pantries = any::<Pantry>()
        .strategy((1..9_u16).prop_map(Grams))
        .fix(|grams: &mut Grams| grams.0 *= 100)
        .strategy(Just(Speed::Fast))
        .fix(|list: &mut Vec<u64>| list.sort());
    for pantry in values(pantries) {
        assert!((100..900).contains(&pantry.grams.0) && pantry.grams.0 % 100 == 0);
        assert!(!matches!(pantry.recipe, Recipe::Mix { speed: Speed::Slow, .. }));
        assert!(pantry.list.unwrap_or_default().is_sorted());
    }
}

#[test]
fn a_field_takes_a_copy_of_any_shape() {
    for pantry in values(any::<Pantry>()).into_iter().take(40) {
        let given = any::<Holder>().field::<Holder>("pantries", Just(vec![pantry.clone()]));
        assert_eq!(given.from_bytes(b"").unwrap().pantries, [pantry]);
    }

    #[derive(Reflect)]
    struct Holder {
        pantries: Vec<Pantry>,
    }
}

#[test]
fn any_bytes_give_a_bounded_value_within_the_overrides() {
    let ovens = any::<OvenSpec>().field::<OvenSpec>("celsius", 1..9);
    for byte in [0, 1, 6, 0x7E, 0xFE, 0xFF] {
        let oven = ovens.from_bytes(&vec![byte; 100_000]).unwrap();
        assert!((1..9).contains(&oven.celsius));
        assert_eq!(oven, ovens.from_bytes(&vec![byte; 100_000]).unwrap());
    }
}

#[test]
fn a_wrong_override_stops_generation() {
    let wrong = any::<Spec>().field::<Spec>("colour", 0..9);
    assert_eq!(wrong.from_bytes(b"").unwrap_err().step(), &Step::Setup);
    assert!(wrong.new_tree(&mut TestRunner::deterministic()).unwrap_err().to_string().contains("`colour`"));
}
