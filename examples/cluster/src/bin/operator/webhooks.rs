//! The three webhooks.

use apimachinery::meta::Status;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse, AdmissionWebhook, ConversionWebhook};
use apimachinery::{Bytes, Result};
use kitchen::listener::{Response, refuse, respond};
use kitchen::pizza::internal::{Pizza, Topping};

pub struct Webhooks {
    admission: AdmissionWebhook,
    conversion: ConversionWebhook,
}

impl Webhooks {
    pub fn new(scheme: &Scheme) -> Self {
        Self { admission: AdmissionWebhook::new(scheme.clone()), conversion: ConversionWebhook::new(scheme.clone()) }
    }

    pub fn answer(&self, request: &http::Request<Bytes>) -> Response {
        let review = match request.uri().path() {
            "/convert" => self.conversion.handle(request.body()),
            "/validate" => self.admission.validate(request.body()),
            "/mutate" => self.admission.handle(request.body(), add_cheese),
            _ => return refuse(&Status::not_served()),
        };
        review.map_or_else(|error| refuse(&error.into()), |body| respond(200, "application/json", body))
    }
}

/// Written once, for the hub. The patch is for the version that was sent.
fn add_cheese(request: &AdmissionRequest) -> Result<AdmissionResponse> {
    let Some(mut pizza) = request.object::<Pizza>()? else { return Ok(AdmissionResponse::allow()) };
    if pizza.spec.toppings.is_empty() {
        pizza.spec.toppings.push(Topping { name: "mozzarella".into(), quantity: 1 });
    }
    request.allow_as(&pizza)
}
