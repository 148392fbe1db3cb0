//! Conversion and admission webhooks, with Go's requests and against Go's answers.

use apimachinery::meta::{ObjectMeta, Status, UpdateOptions};
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::scheme::{Context, Scheme};
use apimachinery::validation::FieldErrors;
use apimachinery::webhook::{AdmissionResponse, AdmissionWebhook, ConversionWebhook, Operation};
use apimachinery::{
    Bytes, Error, Kind, Limits, Object, Reflect, Result, UnknownFields, Unstructured, Value, json, yaml,
};

use crate::kitchen::{Ticket, texts};
use crate::status::from_go;

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v1", kind = "Pizza")]
struct Old {
    metadata: ObjectMeta,
    size: i32,
    #[api(unknown)]
    unknown: UnknownFields,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v2", kind = "Pizza")]
struct New {
    metadata: ObjectMeta,
    inches: i32,
    #[api(unknown)]
    unknown: UnknownFields,
}

/// A scheme whose conversion to v2 ends with `edit`.
fn scheme(edit: impl Fn(&mut New) + Send + Sync + 'static) -> Scheme {
    let up = move |Old { metadata, size, unknown }, _: &Context<'_>| -> Result<New> {
        let mut new = New { metadata, inches: size, unknown };
        edit(&mut new);
        if size == 99 { Err(Error::invalid("too large")) } else { Ok(new) }
    };
    Scheme::builder()
        .hub::<New>()
        .spoke::<Old, New>(up, |New { metadata, inches, unknown }, _| Ok(Old { metadata, size: inches, unknown }))
        .validation(|metadata: &ObjectMeta, errors| {
            if metadata.name.is_empty() {
                errors.required("name", "");
            }
        })
        .validation(|pizza: &New, errors| {
            if pizza.inches < 0 {
                errors.invalid("inches", &pizza.inches, "must be positive");
            }
        })
        .update_validation(|new: &New, old: &New, errors| {
            if new.inches > old.inches {
                errors.forbidden("inches", "cannot grow");
            }
        })
        .build()
        .unwrap()
}

fn go(name: &str) -> String {
    from_go("reviews")[name].as_str().unwrap().to_owned()
}

fn text(answer: Result<Vec<u8>>) -> String {
    String::from_utf8(answer.unwrap()).unwrap()
}

fn pizza(metadata: &str, rest: &str) -> String {
    format!(r#"{{"apiVersion":"g/v1","kind":"Pizza","metadata":{{"name":"n"{metadata}}}{rest}}}"#)
}

fn convert(webhook: &ConversionWebhook, objects: &[&str]) -> Value {
    let request = format!(r#"{{"uid":"7","desiredAPIVersion":"g/v2","objects":[{}]}}"#, objects.join(","));
    let body = format!(r#"{{"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/v1","request":{request}}}"#);
    json::from_str::<Value>(&text(webhook.handle(body.as_bytes()))).unwrap()["response"].clone()
}

fn failure(response: &Value) -> &str {
    assert_eq!((response["uid"].as_str(), response["result"]["status"].as_str()), (Some("7"), Some("Failure")));
    assert!(response["convertedObjects"].is_null());
    response["result"]["message"].as_str().unwrap()
}

#[test]
fn reviews_are_answered_in_their_version_with_gos_bytes() {
    for version in ["k8s.io/v1\"", "k8s.io/v1beta1\""] {
        let go = |name| go(name).replacen("k8s.io/v1\"", version, 1);
        let answer = ConversionWebhook::new(scheme(|_| {})).handle(go("conversion_request").as_bytes());
        assert_eq!(text(answer), go("conversion_response"));
        let admission = AdmissionWebhook::new(scheme(|_| {}));
        assert_eq!(text(admission.validate(go("update").as_bytes())), go("invalid"));
        assert_eq!(text(admission.validate(go("delete").as_bytes())), go("allowed"));
    }
}

#[test]
fn objects_keep_their_order_and_those_in_the_version_pass_untouched() {
    let there = r#"{"apiVersion":"g/v2","kind":"Unheard","inches":"x"}"#;
    let objects = [&pizza("", r#","size":1"#), there, &pizza("", r#","size":2"#)];
    let converted = &convert(&ConversionWebhook::new(scheme(|_| {})), &objects)["convertedObjects"];
    assert_eq!([0, 2].map(|index| converted[index]["inches"].as_i64()), [Some(1), Some(2)]);
    assert_eq!(converted[1], json::from_str::<Value>(there).unwrap());
}

#[test]
fn a_failure_names_the_object() {
    let webhook = ConversionWebhook::new(scheme(|_| {}));
    for (object, start, end) in [
        (pizza(r#","namespace":"shop""#, r#","size":99"#), r#"objects[1] "shop/n": "#, "too large"),
        (pizza("", r#","size":"x""#), r#"objects[1] "n": "#, "found a string"),
        (pizza("", "").replace("Pizza", "Soup"), r#"objects[1] "n": "#, "no kind Soup"),
        ("null".into(), "objects[1]: ", "expected an object"),
    ] {
        let response = convert(&webhook, &[&pizza("", ""), &object]);
        assert!(failure(&response).starts_with(start) && failure(&response).contains(end), "{response:?}");
    }
}

#[test]
fn only_labels_and_annotations_may_change() {
    let original = pizza(r#","finalizers":["f"],"novel":1,"labels":{"a":"b"}"#, "");
    let with = |edit: fn(&mut New)| convert(&ConversionWebhook::new(scheme(edit)), &[&original]);
    let response = with(|new| {
        new.metadata = ObjectMeta { name: "n".into(), annotations: [("A.b/c", "d")].into(), ..Default::default() };
    });
    assert_eq!(
        json::to_string(&response["convertedObjects"][0]["metadata"]).unwrap(),
        r#"{"annotations":{"A.b/c":"d"},"finalizers":["f"],"name":"n","novel":1}"#
    );
    for (response, path) in [
        (with(|new| new.metadata.name = "m".into()), "metadata.name:"),
        (with(|new| new.metadata.namespace = "m".into()), "metadata.namespace:"),
        (with(|new| new.metadata.uid = "m".into()), "metadata.uid:"),
        (with(|new| new.metadata.labels = [("a", "b".repeat(64))].into()), "metadata.labels[a]:"),
        (with(|new| new.metadata.annotations = [("a", "b".repeat(256 << 10))].into()), "metadata.annotations:"),
    ] {
        assert!(failure(&response).contains(path), "{response:?}");
    }
}

#[test]
fn new_label_keys_are_judged_as_in_go() {
    for (key, valid) in from_go("labelKeys") {
        let label = key.clone();
        let scheme = scheme(move |new| drop(new.metadata.labels.insert(&label, "".into())));
        let response = convert(&ConversionWebhook::new(scheme), &[&pizza("", "")]);
        assert_eq!(Some(response["result"]["status"].as_str() == Some("Success")), valid.as_bool(), "{key}");
    }
}

#[test]
fn unknown_fields_survive_or_fail_the_review() {
    let object = pizza("", r#","oven":{"wood":true}"#);
    let kept = convert(&ConversionWebhook::new(scheme(|_| {})), &[&object]);
    assert_eq!(kept["convertedObjects"][0]["oven"]["wood"], Value::Bool(true));
    let forgetful = ConversionWebhook::new(scheme(|new| new.unknown = UnknownFields::default()));
    assert!(failure(&convert(&forgetful, &[&object])).contains("oven: this unknown field would be lost"));
    assert_eq!(convert(&forgetful.drop_unknown(true), &[&object])["result"]["status"].as_str(), Some("Success"));
}

#[test]
fn what_is_no_review_is_a_400() {
    let (conversion, admission) = (ConversionWebhook::new(Scheme::default()), AdmissionWebhook::new(Scheme::default()));
    let bad = |request: &str, response: &str, other: &str| {
        let edits = [go(request).replace(r#""uid":"7""#, r#""uid":"""#), go(request).replace("io/v1", "io/v9")];
        ["", "{", "[]", "null", "{}"].map(String::from).into_iter().chain(edits).chain([go(response), go(other)])
    };
    for body in bad("conversion_request", "conversion_response", "update") {
        assert_eq!(Status::from(conversion.handle(body.as_bytes()).unwrap_err()).code, 400, "{body}");
    }
    for body in bad("update", "allowed", "conversion_request") {
        assert_eq!(Status::from(admission.validate(body.as_bytes()).unwrap_err()).code, 400, "{body}");
    }
}

#[test]
fn gos_admission_request_is_read_whole() {
    let webhook = AdmissionWebhook::new(scheme(|_| {}));
    let request = webhook.read(go("update").as_bytes()).unwrap();
    assert_eq!([request.uid(), request.name(), request.namespace()], ["7", "n", "shop"]);
    assert_eq!((request.operation(), request.is_dry_run()), (&Operation::UPDATE, true));
    assert_eq!((request.gvk(), request.request_gvk()), (Old::GVK, New::GVK));
    assert_eq!([request.gvr().version(), request.request_gvr().version()], ["v1", "v2"]);
    assert_eq!([request.subresource(), request.request_subresource()], ["status"; 2]);
    let user = json::to_string(request.user_info()).unwrap();
    assert_eq!(user, r#"{"username":"ann","uid":"1","groups":["cooks"],"extra":{"k":["v"]}}"#);
    assert_eq!(request.options::<UpdateOptions>().unwrap().unwrap().field_manager, "kubectl");
    assert_eq!(request.object::<Old>().unwrap().unwrap().size, -1);
    assert_eq!(request.old_object::<New>().unwrap().unwrap().inches, 1);
    assert_eq!(request.object::<Unstructured>().unwrap().unwrap().api_version(), "g/v1");
    assert_eq!(request.object::<Ticket>().unwrap_err().path().segments().len(), 1);

    let delete = webhook.read(go("delete").as_bytes()).unwrap();
    assert_eq!((delete.object::<Old>(), delete.options::<UpdateOptions>()), (Ok(None), Ok(None)));
    assert_eq!(delete.raw_object(), None);
}

#[test]
fn admission_responses_are_gos_bytes() {
    let request = AdmissionWebhook::new(Scheme::default()).read(go("update").as_bytes()).unwrap();
    let patch = r#"[{"op":"remove","path":"/size"}]"#;
    let mut errors = FieldErrors::new();
    errors.invalid("inches", &-1, "must be positive");
    for (response, name) in [
        (AdmissionResponse::allow().json_patch("[]"), "allowed"),
        (AdmissionResponse::from_errors(FieldErrors::new()), "allowed"),
        (AdmissionResponse::allow().json_patch(patch).audit("k", "v").warn("a < b"), "patched"),
        (AdmissionResponse::deny("no").json_patch(patch), "denied"),
        (AdmissionResponse::from_errors(errors), "invalid"),
    ] {
        assert_eq!(text(request.answer(response)), go(name));
    }
}

#[test]
fn what_goes_wrong_in_admission_is_a_denial() {
    let (webhook, update) = (AdmissionWebhook::new(scheme(|_| {})), go("update"));
    for (answer, code) in [
        (AdmissionWebhook::new(Scheme::default()).validate(update.as_bytes()), 400),
        (webhook.validate(update.replace("UPDATE", "EAT").as_bytes()), 400),
        (webhook.validate(go("delete").replace("DELETE", "CREATE").as_bytes()), 400),
        (webhook.handle(update.as_bytes(), |_| Err(Error::invalid("no"))), 400),
        (webhook.handle(update.as_bytes(), |_| Ok(AdmissionResponse::allow().json_patch("{}"))), 500),
    ] {
        let response = &json::from_str::<Value>(&text(answer)).unwrap()["response"];
        assert_eq!((response["allowed"].as_bool(), response["status"]["code"].as_i64()), (Some(false), Some(code)));
    }
}

#[test]
fn a_spoke_is_validated_by_its_own_functions_and_by_its_hubs() {
    let (scheme, sized) = (scheme(|_| {}), |size| Old { size, ..Default::default() });
    let rejection = scheme.validate_update(&sized(-1), &New { inches: -2, ..Default::default() }).unwrap_err();
    assert_eq!(
        texts(rejection.errors()),
        [
            "metadata.name: Required value",
            "inches: Invalid value: -1: must be positive",
            "inches: Forbidden: cannot grow"
        ]
    );
    // This one does not convert.
    assert_eq!(texts(scheme.validate_create(&sized(99)).unwrap_err().errors()), ["metadata.name: Required value"]);
    let named = Old { metadata: ObjectMeta { name: "n".into(), ..Default::default() }, ..sized(99) };
    assert_eq!(scheme.validate_create(&named).unwrap_err().status().code, 500);
}

#[test]
fn an_internal_hub_validates_and_is_never_sent() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "g", internal, kind = "Pizza")]
    struct Hub {
        old: Old,
    }
    let scheme = Scheme::builder()
        .hub::<Hub>()
        .spoke::<Old, Hub>(|old, _| Ok(Hub { old }), |hub, _| Ok(hub.old))
        .validation(|_: &Hub, errors| errors.forbidden("old", ""))
        .build()
        .unwrap();
    let rejection = scheme.validate_create(&Old::default()).unwrap_err();
    assert_eq!(rejection.to_string(), r#"Pizza.g "" is invalid: old: Forbidden"#);
    for desired in ["g/__internal", "", "a/b/c"] {
        let body = go("conversion_request").replace("g/v2", desired);
        let answer: Value =
            json::from_str(&text(ConversionWebhook::new(scheme.clone()).handle(body.as_bytes()))).unwrap();
        assert!(failure(&answer["response"]).starts_with("desiredAPIVersion"), "{answer:?}");
    }
}

#[test]
fn half_pruned_enums_convert_as_they_are() {
    let webhook = ConversionWebhook::new(crate::server::variants::scheme());
    let convert = |object: &Value, version: &str| {
        let object = json::to_string(object).unwrap();
        let request =
            format!(r#"{{"uid":"7","desiredAPIVersion":"variants.example.com/{version}","objects":[{object}]}}"#);
        let body =
            format!(r#"{{"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/v1","request":{request}}}"#);
        json::from_str::<Value>(&text(webhook.handle(body.as_bytes()))).unwrap()["response"].clone()
    };
    let stove = |spec: &str| -> Value {
        let head = "apiVersion: variants.example.com/v1, kind: Stove, metadata: {name: a, resourceVersion: '5'}";
        yaml::from_str(&format!("{{{head}, spec: {spec}}}")).unwrap()
    };
    for (old, new) in [
        // Merged, and not yet pruned.
        ("{supply: {flask: a, tank: {litres: 1}}}", "{source: {bottle: a, tank: {litres: 1}}}"),
        ("{heat: {fuel: Gas, jets: 1, billets: 2}}", "{heat: {type: Gas, jets: 1, logs: 2}}"),
        (
            "{plates: [{name: a, heat: {fuel: Coil}, source: {mains: {}, flask: b}}]}",
            "{plates: [{name: a, heat: {type: Coil}, source: {mains: {}, bottle: b}}]}",
        ),
        // Pruned too far. No variant is made up.
        ("null", "{}"),
        ("{legs: 0, flue: {metres: 0}}", "{legs: 0, flue: {metres: 0}}"),
        ("{supply: null, heat: null, lid: null}", "{}"),
        ("{supply: {tank: null}}", "{source: {tank: {}}}"),
        ("{supply: {}, heat: {draught: 1}}", "{source: {}, heat: {draught: 1}}"),
        ("{supply: {mains: {}}, heat: {billets: 1}}", "{source: {mains: {}}, heat: {type: Wood, logs: 1}}"),
    ] {
        let response = convert(&stove(old), "v2");
        assert_eq!(response["convertedObjects"][0]["spec"], yaml::from_str::<Value>(new).unwrap(), "{response:?}");
    }

    // What no apply leads to is still refused.
    for spec in ["{supply: {coal: {}}}", "{heat: {fuel: Coal}}", "{heat: {fuel: Gas, colour: blue}}", "{supply: 1}"] {
        assert!(failure(&convert(&stove(spec), "v2")).contains("spec."), "{spec}");
    }

    // One discriminator cannot name two variants, so this does not come back, unless it has been stored since.
    let mut mixed = convert(&stove("{lid: {open: {}, glass: {panes: 1}}}"), "v2")["convertedObjects"][0].clone();
    assert_eq!(mixed["spec"]["lid"], yaml::from_str::<Value>("{type: null, panes: 1}").unwrap());
    assert!(failure(&convert(&mixed, "v1")).contains("in separate applies"));
    let metadata = mixed.as_map_mut().unwrap().get_mut("metadata").unwrap();
    metadata.as_map_mut().unwrap().insert("resourceVersion", "6".into());
    assert_eq!(convert(&mixed, "v1")["result"]["status"].as_str(), Some("Success"));
}

#[test]
fn an_admission_review_may_hold_the_two_largest_objects_and_no_more() {
    let webhook = AdmissionWebhook::new(scheme(|_| {}));
    let object = pizza("", &format!(r#","text":"{}""#, r"\u003c".repeat(3 << 20)));
    let request = format!(r#"{{"uid":"7","operation":"UPDATE","object":{object},"oldObject":{object}}}"#);
    let review = format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{request}}}"#);
    assert_eq!(webhook.read(review.as_bytes()).unwrap().raw_object(), Some(object.as_bytes()));
    assert_eq!(Status::from(webhook.validate(&vec![b' '; (40 << 20) + 1]).unwrap_err()).code, 413);
}

#[test]
fn each_object_of_a_conversion_review_has_a_limit_of_its_own() {
    let sized = |bytes: usize| pizza("", &format!(r#","text":"{}""#, "a".repeat(bytes)));
    let response = convert(&ConversionWebhook::new(scheme(|_| {})), &[&sized(20 << 20)]);
    assert!(failure(&response).ends_with("the limit max_frame_bytes is 20971520"));

    let webhook = ConversionWebhook::new(scheme(|_| {})).limits(Limits::new().max_frame_bytes(1000));
    assert_eq!(convert(&webhook, &[sized(900).as_str(); 5])["convertedObjects"].as_list().unwrap().len(), 5);
}

#[test]
fn a_warning_with_a_line_break_reaches_the_client() {
    let request = AdmissionWebhook::new(Scheme::default()).read(go("update").as_bytes()).unwrap();
    assert!(text(request.answer(AdmissionResponse::allow().warn("one\ntwo"))).contains(r#""warnings":["one two"]"#));
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v1")]
struct Gateway {
    #[api(omit_empty, list_keys = ["port", "protocol"])]
    listeners: Vec<Listener>,
    #[api(omit_empty)]
    spares: Vec<Listener>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Listener {
    port: i32,
    #[api(default = "TCP")]
    protocol: Option<String>,
    tls: bool,
}

#[test]
fn an_update_pairs_the_items_of_a_list_by_their_keys() {
    let scheme = Scheme::builder().kind::<Gateway>().update_validation(|new: &Listener, old: &Listener, errors| {
        if new.tls != old.tls {
            errors.forbidden("tls", "is immutable");
        }
    });
    let scheme = scheme.build().unwrap();
    let gateway = |text: &str| yaml::from_str::<Gateway>(text).unwrap();
    let old = gateway("{listeners: [{port: 1}, {port: 2, tls: true}], spares: [{port: 3}]}");
    for (new, want) in [
        ("listeners: [{port: 2, tls: true}, {port: 1}]", &[][..]),
        ("listeners: [{port: 2, protocol: UDP}, {port: 4, tls: true}]", &[]),
        ("spares: [{port: 3, tls: true}]", &[]),
        ("listeners: [{port: 2, protocol: TCP}]", &["listeners[0].tls: Forbidden: is immutable"]),
    ] {
        let errors = scheme.validate_update(&gateway(new), &old).err().map(|it| texts(it.errors()));
        assert_eq!(errors.unwrap_or_default(), want, "{new}");
    }
}

#[test]
fn a_mutation_leaves_unknown_fields_with_their_item() {
    let items = r#"[{"port":1,"tls":false,"future":"one"},{"port":2,"tls":false,"future":"two"}]"#;
    for list in ["listeners", "spares"] {
        let object = format!(r#"{{"apiVersion":"g/v1","kind":"Gateway","{list}":{items}}}"#);
        let request = format!(r#"{{"uid":"7","operation":"CREATE","object":{object}}}"#);
        let review = format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{request}}}"#);
        let answer = AdmissionWebhook::new(Scheme::default()).handle(review.as_bytes(), |request| {
            let mut gateway: Gateway = request.object()?.unwrap();
            let items = if list == "spares" { &mut gateway.spares } else { &mut gateway.listeners };
            items.remove(0);
            items[0].tls = true;
            request.allow_as(&gateway)
        });
        let patch: Bytes = json::from_str::<Value>(&text(answer)).unwrap()["response"]["patch"].to_typed().unwrap();
        let patch = Patch::new(PatchType::Json, json::from_slice::<Value>(&patch).unwrap());
        let patched = Patcher::new().apply(&patch, json::from_str(&object).unwrap()).unwrap();
        assert_eq!(patched[list], yaml::from_str::<Value>("[{port: 2, tls: true, future: two}]").unwrap(), "{list}");
    }
}
