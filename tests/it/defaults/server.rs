//! A scheme and a server with the generated CRD give the same defaults.

use apimachinery::meta::ObjectMeta;
use apimachinery::schema::{CrdBuilder, Definition};
use apimachinery::scheme::Scheme;
use apimachinery::{Map, Object, Reflect, Str, Unstructured, yaml};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "test.example.com", version = "v1", plural = "ovens", cluster)]
struct Oven {
    metadata: ObjectMeta,
    #[api(default = "wood")]
    fuel: Str,
    #[api(default = vec!["cook".into()])]
    users: Vec<Str>,
    #[api(default = Map::<i32>::from([("bread", 30)]))]
    minutes: Map<i32>,
    #[api(default = 2, minimum = 1)]
    racks: i32,
    #[api(default = 0)]
    repairs: i32,
    #[api(default = 400)]
    celsius: Option<i32>,
}

fn setup() -> (Scheme, Definition) {
    let scheme = Scheme::builder().resource::<Oven>().build().unwrap();
    let definition = Definition::new(&CrdBuilder::new::<Oven>(&scheme).build().unwrap()).unwrap();
    (scheme, definition)
}

fn oven(fields: &str) -> String {
    format!("{{apiVersion: test.example.com/v1, kind: Oven, metadata: {{name: a}}, {fields}}}")
}

#[test]
fn a_typed_object_gets_the_same_defaults_from_both() {
    let (scheme, definition) = setup();
    for fields in ["", "fuel: '', users: [], minutes: {}, racks: 0", "celsius: 0, repairs: 0", "fuel: gas, racks: 1"] {
        let mut local: Oven = yaml::from_str(&oven(fields)).unwrap();
        let mut sent = Unstructured::from_object(&local).unwrap();
        scheme.apply_defaults(&mut local).unwrap();
        definition.create(&mut sent).unwrap();
        assert_eq!(yaml::from_str::<Oven>(&yaml::to_string(&sent).unwrap()).unwrap(), local, "{fields}");
        assert_eq!((local.users.len(), local.minutes.len()), (1, 1));
    }
}

#[test]
fn the_server_refuses_an_empty_value_that_a_program_would_take_for_the_default() {
    let (_, definition) = setup();
    for (field, value) in [("fuel", "''"), ("users", "[]"), ("minutes", "{}"), ("racks", "0")] {
        let mut object: Unstructured = yaml::from_str(&oven(&format!("{field}: {value}"))).unwrap();
        let message = definition.create(&mut object).unwrap_err().status().message.clone();
        assert!(message.contains(&format!("{field}: Invalid value")), "{message}");
    }
}
