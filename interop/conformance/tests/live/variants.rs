//! kube-apiserver switches variants by apply, with our webhook converting its half-pruned objects.

#[path = "../../../../tests/it/server/variants.rs"]
mod script;

use apimachinery::meta::ObjectMeta;
use apimachinery::schema::{CrdBuilder, WebhookAddress};
use apimachinery::scheme::Scheme;
use apimachinery::webhook::ConversionWebhook;
use apimachinery::{Convert, Object, Reflect, Str};
use apimachinery_conformance::{Server, Webhook};
use serde_json::{Value, json};

/// Installs `definition`, with a webhook that converts by `scheme`.
fn install(server: &Server, scheme: &Scheme, definition: CrdBuilder) -> Webhook {
    let conversion = ConversionWebhook::new(scheme.clone());
    let webhook = Webhook::serve(move |review| conversion.handle(review).unwrap());
    let address = WebhookAddress::url(&webhook.url).ca_bundle(&webhook.certificate);
    server.install(&definition.conversion_webhook(address).build().unwrap().into());
    webhook
}

#[test]
fn variants_switch_with_managers_of_two_versions() {
    let (server, scheme) = (Server::connect(), script::scheme());
    let _webhook = install(&server, &scheme, CrdBuilder::new::<script::Stove>(&scheme));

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

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "variants.example.com", version = "v2", plural = "grills", cluster)]
struct Grill {
    metadata: ObjectMeta,
    fuel: Fuel,
    cook: Option<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Fuel {
    Coal { bags: i32, brand: Option<Str> },
    Gas { bottles: i32, brand: Option<Str> },
}

#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "variants.example.com", version = "v1", kind = "Grill")]
#[convert(with = Grill, ignore = [cook])]
struct OldGrill {
    metadata: ObjectMeta,
    fuel: OldFuel,
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = Fuel)]
enum OldFuel {
    #[convert(ignore = [brand])]
    Coal { bags: i32 },
    #[convert(ignore = [brand])]
    Gas { bottles: i32 },
}

#[test]
fn carried_fields_survive_a_switch() {
    let scheme = Scheme::builder().resource::<Grill>().hub::<Grill>().spoke_of::<OldGrill, Grill>();
    let scheme = scheme.carry::<OldGrill>("variants.example.com/carried").build().unwrap();
    let server = Server::connect();
    let _webhook = install(&server, &scheme, CrdBuilder::new::<Grill>(&scheme));
    let apply = |version: &str, manager: &str, mut body: Value| {
        body["apiVersion"] = format!("variants.example.com/{version}").into();
        body["kind"] = "Grill".into();
        body["metadata"]["name"] = "a".into();
        let url = format!("/apis/variants.example.com/{version}/grills/a?fieldManager={manager}");
        server.send("PATCH", &url, "application/apply-patch+yaml", body.to_string().as_bytes()).success()
    };

    apply("v2", "cook", json!({"cook": "Ada", "fuel": {"coal": {"bags": 1, "brand": "a"}}}));
    apply("v1", "guest", json!({"metadata": {"labels": {"a": "b"}}}));
    for fuel in
        [json!({"gas": {"bottles": 2, "brand": "b"}}), json!({"coal": {"bags": 3}}), json!({"gas": {"bottles": 4}})]
    {
        let grill = apply("v2", "cook", json!({"cook": "Ada", "fuel": fuel}));
        assert_eq!((&grill["fuel"], &grill["cook"]), (&fuel, &json!("Ada")));
        assert!(grill["metadata"]["annotations"].is_null(), "{grill}");
    }
    server.delete("/apis/variants.example.com/v2/grills");
}
