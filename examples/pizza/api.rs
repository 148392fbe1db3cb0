//! The group `restaurant.example.com`: two versions of `Pizza`, and the hub between them.

use apimachinery::meta::ObjectMeta;
use apimachinery::schema::{Column, CrdBuilder, WebhookAddress};
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::{Convert, Error, Object, Reflect, Result, Str, Unstructured};

pub const GROUP: &str = "restaurant.example.com";

/// The most portions that v1alpha1 spells out, so that a short document cannot fill the memory.
const MAX_PORTIONS: i64 = 100_000;

pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .hub::<internal::Pizza>()
        .spoke_of::<v1alpha1::Pizza, internal::Pizza>()
        .spoke_of::<v1beta1::Pizza, internal::Pizza>()
}

pub fn crd(conversion: WebhookAddress) -> Result<Unstructured> {
    CrdBuilder::new::<v1beta1::Pizza>(&Scheme::builder().install(register).build()?)
        .every_version(|version| version.status(true))
        .version("v1beta1", |version| version.column(Column::new("Topping", ".spec.toppings[0].name")))
        .version("v1alpha1", |version| version.deprecated("use v1beta1, whose toppings have a quantity"))
        .conversion_webhook(conversion)
        .build()
}

/// What the kitchen reports. It is the same in every version.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct PizzaStatus {
    #[api(tag = 1, omit_empty)]
    pub baked: bool,
}

pub mod internal {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "restaurant.example.com", internal)]
    pub struct Pizza {
        pub metadata: ObjectMeta,
        pub spec: PizzaSpec,
        pub status: PizzaStatus,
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
    #[object(group = "restaurant.example.com", version = "v1beta1", plural = "pizzas", short_names = ["pz"], namespaced)]
    #[convert(with = internal::Pizza)]
    pub struct Pizza {
        #[api(tag = 1)]
        pub metadata: ObjectMeta,
        #[api(tag = 2)]
        pub spec: PizzaSpec,
        #[api(tag = 3, omit_zero)]
        pub status: PizzaStatus,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::PizzaSpec)]
    pub struct PizzaSpec {
        #[api(tag = 1, list_keys = ["name"])]
        pub toppings: Vec<Topping>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::Topping)]
    pub struct Topping {
        #[api(tag = 1)]
        pub name: Str,
        /// How many portions.
        #[api(tag = 2, default = 1, minimum = 1)]
        #[convert(from = Some, into = checked)]
        pub quantity: Option<i32>,
    }

    fn checked(quantity: Option<i32>) -> Result<i32> {
        quantity.filter(|quantity| *quantity > 0).ok_or_else(|| Error::invalid("must be at least 1"))
    }
}

pub mod v1alpha1 {
    use std::collections::HashMap;

    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "restaurant.example.com", version = "v1alpha1", plural = "pizzas", short_names = ["pz"], namespaced)]
    #[convert(with = internal::Pizza)]
    pub struct Pizza {
        #[api(tag = 1)]
        pub metadata: ObjectMeta,
        #[api(tag = 2)]
        pub spec: PizzaSpec,
        #[api(tag = 3, omit_zero)]
        pub status: PizzaStatus,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Convert)]
    #[convert(with = internal::PizzaSpec)]
    pub struct PizzaSpec {
        /// Names, in which repeats count.
        #[api(tag = 1)]
        #[convert(from = spell_out, into = count)]
        pub toppings: Vec<Str>,
    }

    fn spell_out(toppings: Vec<internal::Topping>) -> Result<Vec<Str>> {
        if toppings.iter().map(|it| i64::from(it.quantity)).sum::<i64>() > MAX_PORTIONS {
            return Err(Error::invalid(format!("v1alpha1 holds at most {MAX_PORTIONS} portions")));
        }
        Ok(toppings.into_iter().flat_map(|it| (0..it.quantity).map(move |_| it.name.clone())).collect())
    }

    fn count(names: Vec<Str>) -> Vec<internal::Topping> {
        let mut toppings = Vec::new();
        let mut places = HashMap::new();
        for name in names {
            let place = *places.entry(name.clone()).or_insert_with(|| {
                toppings.push(internal::Topping { name, quantity: 0 });
                toppings.len() - 1
            });
            toppings[place].quantity += 1;
        }
        toppings
    }
}
