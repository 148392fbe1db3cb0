//! kube-apiserver switches variants by apply, with our webhook converting its half-pruned objects.

#[path = "../../../../tests/it/server/variants.rs"]
mod script;

use apimachinery::schema::{CrdBuilder, WebhookAddress};
use apimachinery::webhook::ConversionWebhook;
use apimachinery_conformance::{Server, Webhook};

#[test]
fn variants_switch_with_managers_of_two_versions() {
    let (server, scheme) = (Server::connect(), script::scheme());
    let conversion = ConversionWebhook::new(scheme.clone());
    let webhook = Webhook::serve(move |review| conversion.handle(review).unwrap());
    let address = WebhookAddress::url(&webhook.url).ca_bundle(&webhook.certificate);
    server.install(&CrdBuilder::new::<script::Stove>(&scheme).conversion_webhook(address).build().unwrap().into());

    let failures = script::play(|url, body| {
        let reply = server.send("PATCH", url, "application/apply-patch+yaml", body);
        (reply.code, reply.body)
    });
    server.delete("/apis/variants.example.com/v2/stoves");

    // Only the lid fails, which the versions write in different forms, and only in an apply that
    // changes its version too. The error says what to do.
    let names: Vec<&str> = failures.iter().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(names, ["s12-v2-v2-v1", "s13-v2-v2-v1"], "{failures:#?}");
    assert!(failures.iter().all(|line| line.contains("in separate applies")), "{failures:#?}");
}
