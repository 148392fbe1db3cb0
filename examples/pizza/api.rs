//! The group `restaurant.example.com`: two versions of `Pizza`, and the hub between them.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Convert, Error, FieldPath, Object, Reflect, Result, Str};

pub const GROUP: &str = "restaurant.example.com";

/// The most of one topping. v1alpha1 spells out each portion, so there has to be a limit.
pub const MAX_QUANTITY: i32 = 1000;

pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .hub::<internal::Pizza>()
        .spoke_of::<v1alpha1::Pizza, internal::Pizza>()
        .spoke_of::<v1beta1::Pizza, internal::Pizza>()
}

pub mod internal {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "restaurant.example.com", internal)]
    pub struct Pizza {
        pub metadata: ObjectMeta,
        pub spec: PizzaSpec,
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub struct PizzaSpec {
        pub toppings: Vec<Topping>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub struct Topping {
        pub name: Str,
        pub quantity: i32,
    }
}

pub mod v1beta1 {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "restaurant.example.com", version = "v1beta1", plural = "pizzas", namespaced)]
    #[convert(with = internal::Pizza)]
    pub struct Pizza {
        #[api(tag = 1)]
        pub metadata: ObjectMeta,
        #[api(tag = 2)]
        pub spec: PizzaSpec,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::PizzaSpec)]
    pub struct PizzaSpec {
        #[api(tag = 1)]
        pub toppings: Vec<Topping>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::Topping)]
    pub struct Topping {
        #[api(tag = 1)]
        pub name: Str,
        #[api(tag = 2, default = 1)]
        #[convert(from = Some, into = checked)]
        pub quantity: Option<i32>,
    }

    fn checked(quantity: Option<i32>) -> Result<i32> {
        let allowed = quantity.filter(|quantity| (1..=MAX_QUANTITY).contains(quantity));
        allowed.ok_or_else(|| Error::invalid(format!("must be from 1 to {MAX_QUANTITY}")))
    }
}

pub mod v1alpha1 {
    use std::collections::HashMap;

    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "restaurant.example.com", version = "v1alpha1", plural = "pizzas", namespaced)]
    #[convert(with = internal::Pizza)]
    pub struct Pizza {
        #[api(tag = 1)]
        pub metadata: ObjectMeta,
        #[api(tag = 2)]
        pub spec: PizzaSpec,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::PizzaSpec)]
    pub struct PizzaSpec {
        /// Names, in which repeats count.
        #[api(tag = 1)]
        #[convert(from = spell_out, into = count)]
        pub toppings: Vec<Str>,
    }

    fn spell_out(toppings: Vec<internal::Topping>) -> Vec<Str> {
        toppings.into_iter().flat_map(|it| std::iter::repeat_n(it.name, it.quantity as usize)).collect()
    }

    fn count(names: Vec<Str>) -> Result<Vec<internal::Topping>> {
        let (mut toppings, mut places) = (Vec::new(), HashMap::new());
        for (index, name) in names.into_iter().enumerate() {
            let place = *places.entry(name.clone()).or_insert_with(|| {
                toppings.push(internal::Topping { name, quantity: 0 });
                toppings.len() - 1
            });
            toppings[place].quantity += 1;
            if toppings[place].quantity > MAX_QUANTITY {
                return Err(Error::invalid("too many repeats").within(&FieldPath::new().index(index)));
            }
        }
        Ok(toppings)
    }
}
