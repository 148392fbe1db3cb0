//! Applies that switch the variants of enums and drop optional fields, by managers of two versions. They are played against
//! `Strategy`, and against kube-apiserver with our conversion webhook.

use apimachinery::codec::{CodecFactory, FieldValidation};
use apimachinery::meta::ObjectMeta;
use apimachinery::patch::apply_body;
use apimachinery::scheme::Scheme;
use apimachinery::{Convert, Object, Reflect, Str, json, yaml};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "variants.example.com", version = "v2", plural = "stoves", cluster)]
pub struct Stove {
    pub metadata: ObjectMeta,
    pub spec: Spec,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Spec {
    source: Source,
    heat: Heat,
    #[api(omit_empty, list_keys = ["name"])]
    plates: Vec<Plate>,
    lid: Option<Lid>,
    #[api(optional)]
    legs: i32,
    #[api(omit_empty)]
    flue: Flue,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Flue {
    metres: i32,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Plate {
    name: Str,
    heat: Heat,
    source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Source {
    Mains,
    Bottle(Str),
    Tank { litres: Option<i32> },
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Heat {
    Wood { logs: i32, draught: Option<i32> },
    Gas { jets: i32, draught: Option<i32> },
    Coil { watts: Option<i32> },
}

/// The old version writes this enum without a discriminator.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Lid {
    Open,
    Glass { panes: i32 },
}

#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "variants.example.com", version = "v1", kind = "Stove", plural = "stoves", cluster)]
#[convert(with = Stove)]
pub struct OldStove {
    metadata: ObjectMeta,
    spec: OldSpec,
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = Spec)]
struct OldSpec {
    #[api(rename = "supply")]
    source: OldSource,
    heat: OldHeat,
    #[api(omit_empty, list_keys = ["name"])]
    plates: Vec<OldPlate>,
    lid: Option<OldLid>,
    #[api(optional)]
    legs: i32,
    #[api(omit_empty)]
    flue: Flue,
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = Plate)]
struct OldPlate {
    name: Str,
    heat: OldHeat,
    source: Option<OldSource>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = Source)]
enum OldSource {
    Mains,
    #[api(rename = "flask")]
    Bottle(Str),
    Tank {
        litres: Option<i32>,
    },
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[api(discriminator = "fuel")]
#[convert(with = Heat)]
enum OldHeat {
    Wood {
        #[api(rename = "billets")]
        logs: i32,
        draught: Option<i32>,
    },
    Gas {
        jets: i32,
        draught: Option<i32>,
    },
    Coil {
        watts: Option<i32>,
    },
}

#[derive(Clone, Debug, PartialEq, Reflect, Convert)]
#[convert(with = Lid)]
enum OldLid {
    Open,
    Glass { panes: i32 },
}

pub fn scheme() -> Scheme {
    Scheme::builder().resource::<Stove>().hub::<Stove>().spoke_of::<OldStove, Stove>().build().unwrap()
}

const SPECS: [&str; 4] = [
    "{source: {mains: {}}, heat: {type: Wood, logs: 1, draught: 2}, legs: 4, flue: {metres: 3}}",
    "{source: {bottle: red}, heat: {type: Gas, jets: 3, draught: 2},
      plates: [{name: a, heat: {type: Wood, logs: 4}, source: {mains: {}}}]}",
    "{source: {tank: {litres: 5}}, heat: {type: Coil},
      plates: [{name: a, heat: {type: Gas, jets: 0}, source: {tank: {}}}, {name: b, heat: {type: Coil, watts: 6}}]}",
    "{source: {bottle: ''}, heat: {type: Coil, watts: 7}, plates: [{name: b, heat: {type: Wood, logs: 0}}]}",
];

const LIDS: [&str; 2] = [
    "{source: {mains: {}}, heat: {type: Coil}, lid: {type: Open}}",
    "{source: {mains: {}}, heat: {type: Coil}, lid: {type: Glass, panes: 2}}",
];

/// The body of an apply in `version`, for a spec that is written as in v2.
pub fn body(version: &str, name: &str, spec: &str) -> Vec<u8> {
    let stove: Stove = yaml::from_str(&format!("{{metadata: {{name: {name}}}, spec: {spec}}}")).unwrap();
    let body = match version {
        "v1" => apply_body(&scheme().convert::<OldStove>(stove).unwrap()),
        _ => apply_body(&stove),
    };
    json::to_vec(&body.unwrap()).unwrap()
}

pub fn url(version: &str, name: &str, manager: &str) -> String {
    format!("/apis/variants.example.com/{version}/stoves/{name}?fieldManager={manager}")
}

/// Creates an object from each spec and switches it to each other one, in each pair of versions,
/// while another manager holds a label in either version. `apply` takes a URL and a body.
///
/// Gives a line for each switch that failed. One that succeeds must give the spec that was sent.
pub fn play(mut apply: impl FnMut(&str, &[u8]) -> (u16, Value)) -> Vec<String> {
    let mut failures = Vec::new();
    for (number, (from, to)) in switches().into_iter().enumerate() {
        for [first, bystander, second] in
            [["v1", "v2", "v1"], ["v2", "v1", "v2"], ["v1", "v1", "v2"], ["v1", "v2", "v2"], ["v2", "v2", "v1"]]
        {
            let name = format!("s{number}-{first}-{bystander}-{second}");
            let (code, answer) = apply(&url(first, &name, "cook"), &body(first, &name, from));
            assert_eq!(code, 201, "{name}: {answer}");

            let label = format!(
                "{{apiVersion: variants.example.com/{bystander}, kind: Stove, metadata: {{name: {name}, labels: {{a: b}}}}}}"
            );
            let (code, answer) = apply(&url(bystander, &name, "guest"), label.as_bytes());
            assert_eq!(code, 200, "{name}: {answer}");

            let sent = body(second, &name, to);
            let (code, answer) = apply(&url(second, &name, "cook"), &sent);
            if code != 200 {
                failures.push(format!("{name}: {code} {}", answer["message"].as_str().unwrap()));
                continue;
            }
            assert_eq!(spec_of(second, answer.to_string().as_bytes()), spec_of(second, &sent), "{name}");
            assert_eq!(answer["metadata"]["labels"]["a"], "b", "{name}");
            assert!(answer["metadata"]["annotations"].is_null(), "{name}: {answer}");
        }
    }
    failures
}

/// Decoding is strict, so it fails on what is left of another variant.
fn spec_of(version: &str, object: &[u8]) -> Spec {
    let decoder = CodecFactory::new(scheme()).decoder().field_validation(FieldValidation::Strict);
    match version {
        "v1" => scheme().convert::<Stove>(decoder.decode_as::<OldStove>(object).unwrap().into_object()).unwrap().spec,
        _ => decoder.decode_as::<Stove>(object).unwrap().into_object().spec,
    }
}

/// The switches of the lid come last, as numbers 12 and 13.
fn switches() -> Vec<(&'static str, &'static str)> {
    let mut switches = Vec::new();
    for specs in [&SPECS[..], &LIDS] {
        for from in specs {
            switches.extend(specs.iter().filter(|to| *to != from).map(|to| (*from, *to)));
        }
    }
    switches
}
