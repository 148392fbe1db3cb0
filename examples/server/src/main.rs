//! An API server for Pizza.

#[path = "../../pizza/api.rs"]
#[allow(dead_code, reason = "the file also describes Pizza as a CRD")]
mod api;

use api::internal::{Pizza, PizzaSpec, Topping};
use apimachinery::scheme::Scheme;
use apimachinery::validation::FieldErrors;
use apimachinery_apiserver::registry::{Column, Resource};
use apimachinery_apiserver::{ApiServer, Error, Options};

#[tokio::main]
async fn main() -> Result<(), Error> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let scheme = Scheme::builder()
        .resource::<api::v1beta1::Pizza>()
        .resource::<api::v1alpha1::Pizza>()
        .install(api::register)
        .validation(validate_topping)
        .validation(validate_spec)
        .build()?;
    let pizzas = Resource::<Pizza>::new()
        .storage_version("v1beta1")
        .status(|pizza| &mut pizza.status)
        .column(Column::string("Toppings", toppings))
        .column(Column::boolean("Baked", |pizza: &Pizza| pizza.status.baked))
        .column(Column::age());
    ApiServer::new(scheme, Options::from_args()).resource(pizzas).run().await
}

/// v1alpha1 spells out each portion. One pizza with too many would break every list in that version.
fn validate_spec(spec: &PizzaSpec, errors: &mut FieldErrors) {
    let portions: i64 = spec.toppings.iter().map(|topping| i64::from(topping.quantity)).sum();
    if portions > 100 {
        errors.forbidden("toppings", "a pizza holds at most 100 portions");
    }
}

fn validate_topping(topping: &Topping, errors: &mut FieldErrors) {
    if topping.name == "pineapple" {
        errors.forbidden("name", "not in this restaurant");
    }
}

fn toppings(pizza: &Pizza) -> String {
    let names: Vec<&str> = pizza.spec.toppings.iter().map(|topping| topping.name.as_str()).collect();
    names.join(",")
}
