use apimachinery::meta::ObjectMeta;
use apimachinery::schema::{prune_by_type, validate_by_type};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Unstructured, Value, yaml};

use super::{paths, value};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Oven {
    metadata: ObjectMeta,
    heat: Vec<Heat>,
    door: Door,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Heat {
    Cold,
    Wood { logs: i32 },
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Door {
    Shut,
    Open { degrees: i32 },
}

#[test]
fn the_payloads_of_enums_are_pruned_and_checked() {
    let scheme = Scheme::builder().kind::<Oven>().build().unwrap();
    let oven = |rest: &str| format!("{{apiVersion: example.com/v1, kind: Oven, metadata: {{name: a}}, {rest}}}");
    let given = oven("heat: [{type: Cold, logs: 1}, {type: Wood, log: 1}], door: {open: {degrees: x, ajar: true}}");
    let mut object: Unstructured = yaml::from_str(&given).unwrap();

    let findings = prune_by_type(&scheme, &mut object).unwrap();
    let unknown = Vec::from_iter(findings.iter().map(|it| it.path().to_string()));
    assert_eq!(unknown, ["door.open.ajar", "heat[0].logs", "heat[1].log"]);
    assert_eq!(paths(&validate_by_type(&scheme, &object).unwrap()), ["heat[1].logs", "door.open.degrees"]);
    assert_eq!(Value::from(object), value(&oven("heat: [{type: Cold}, {type: Wood}], door: {open: {degrees: x}}")));
}
