//! The rules for Pizza, which the API server enforces.

use apimachinery::scheme::{Scheme, SchemeBuilder};

use crate::pizza::{self, internal};

/// Both versions, their hub and their validation.
pub fn scheme() -> SchemeBuilder {
    Scheme::builder().install(pizza::register).validation(|topping: &internal::Topping, errors| {
        if topping.name == "pineapple" {
            errors.forbidden("name", "not in this restaurant");
        }
    })
}
