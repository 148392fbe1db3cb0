use apimachinery::scheme::Scheme;
use apimachinery::testing::RoundTrip;

use crate::api::{self, internal, v1alpha1, v1beta1};

#[test]
fn every_version_survives_every_format_and_conversion() -> Result<(), Box<dyn std::error::Error>> {
    RoundTrip::new(&Scheme::builder().install(api::register).build()?)
        .field::<internal::Topping>("quantity", 1..5)
        .field::<v1beta1::Topping>("quantity", proptest::option::of(1..5))
        // Counting keeps the order of first appearances only, so repeats must be side by side.
        .fix(|spec: &mut v1alpha1::PizzaSpec| spec.toppings.sort())
        .fix(|spec: &mut v1beta1::PizzaSpec| keep_first(&mut spec.toppings, |it| it.name.clone()))
        .fix(|spec: &mut internal::PizzaSpec| keep_first(&mut spec.toppings, |it| it.name.clone()))
        .run()?;
    Ok(())
}

fn keep_first<T>(items: &mut Vec<T>, name: fn(&T) -> apimachinery::Str) {
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(name(item)));
}

#[test]
fn toppings_are_counted_spelled_out_and_defaulted() {
    for (from, toppings, to, want) in [
        ("v1alpha1", "[b, a, b]", "v1beta1", r#"[{"name":"b","quantity":2},{"name":"a","quantity":1}]"#),
        ("v1beta1", "[{name: b, quantity: 2}, {name: a}]", "v1alpha1", r#"["b","b","a"]"#),
        ("v1beta1", "[{name: a}]", "v1beta1", r#"[{"name":"a","quantity":1}]"#),
        ("v1beta1", "[{name: a, quantity: 0}]", "v1alpha1", "spec.toppings[0].quantity: cannot convert"),
        ("v1beta1", "[{name: a, quantity: 5000}]", "v1alpha1", &r#""a","#.repeat(4999)),
        ("v1beta1", "[{name: a, quantity: 60000}, {name: b, quantity: 60000}]", "v1alpha1", "spec.toppings: cannot"),
    ] {
        let input = format!("apiVersion: {}/{from}\nkind: Pizza\nspec: {{toppings: {toppings}}}", api::GROUP);
        let output =
            crate::convert(input.as_bytes(), to).map_or_else(|it| it.to_string(), |it| String::from_utf8(it).unwrap());
        assert!(output.contains(want), "{output}");
    }
}

#[test]
fn the_crd_defaults_and_checks_a_quantity() -> Result<(), Box<dyn std::error::Error>> {
    let definition = apimachinery::schema::Definition::new(&crate::crd()?)?;
    let pizza = |topping: &str| {
        let head = "apiVersion: restaurant.example.com/v1beta1, kind: Pizza, metadata: {name: a}";
        apimachinery::yaml::from_str(&format!("{{{head}, spec: {{toppings: [{topping}]}}}}"))
    };
    let mut plain = pizza("{name: basil}")?;
    definition.create(&mut plain)?;
    assert_eq!(plain, pizza("{name: basil, quantity: 1}")?);
    assert!(definition.create(&mut pizza("{name: basil, quantity: 0}")?).is_err());
    Ok(())
}
