//! Conversion between versions: the Pizza example, and a scheme that carries what old versions lack.

#[path = "../../examples/pizza/api.rs"]
#[allow(dead_code, reason = "the example uses the rest")]
mod pizza;
#[path = "../../tests/it/versions.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod versions;

use std::collections::HashSet;

use apimachinery::scheme::Scheme;
use apimachinery::testing::RoundTrip;
use apimachinery::{Metadata, Str};

use self::pizza::{internal, v1alpha1, v1beta1};
use self::versions::{Hub, Icebox, V1, V2};

const CARRIED: &str = "cold.example.com/carried";

thread_local! {
    static FRIDGES: Scheme =
        versions::fridges().carry::<V1>(CARRIED).carry::<Icebox>("legacy.example.com/carried").build().unwrap();
    static KITS: [RoundTrip; 2] = [pizzas(), FRIDGES.with(fridges)];
}

/// Every object survives every version, and no text in the carrying annotation fails a conversion.
pub fn conversion(input: &[u8]) {
    match input {
        [] => {}
        [b'{', ..] => annotated(&String::from_utf8_lossy(input)),
        [choice, rest @ ..] => KITS.with(|kits| kits[usize::from(choice % 2)].fuzz(rest)).unwrap(),
    }
}

fn annotated(text: &str) {
    let mut old: V1 = versions::parse("{metadata: {name: a}, kelvin: 275, drawers: [{name: top}, {name: low}]}");
    old.set_annotation(CARRIED, text);
    let new: V2 = FRIDGES.with(|scheme| scheme.convert(old)).unwrap();
    assert_eq!(new.metadata.name, "a");
}

fn pizzas() -> RoundTrip {
    RoundTrip::new(&Scheme::builder().install(pizza::register).build().unwrap())
        .field::<internal::Topping>("quantity", 1..5)
        .field::<v1beta1::Topping>("quantity", 1..5)
        // Counting keeps the order of first appearances only, so repeats must be side by side.
        .fix(|spec: &mut v1alpha1::PizzaSpec| spec.toppings.sort())
        .fix(|spec: &mut v1beta1::PizzaSpec| keep_first(&mut spec.toppings, |it| it.name.clone()))
        .fix(|spec: &mut internal::PizzaSpec| keep_first(&mut spec.toppings, |it| it.name.clone()))
}

fn keep_first<T>(items: &mut Vec<T>, name: fn(&T) -> Str) {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(name(item)));
}

/// Every version can hold these temperatures.
fn fridges(scheme: &Scheme) -> RoundTrip {
    RoundTrip::new(scheme)
        .field::<Hub>("kelvin", 0..1000_i64)
        .field::<V1>("kelvin", 0..1000_i64)
        .field::<Icebox>("kelvin", 0..1000_i64)
}
