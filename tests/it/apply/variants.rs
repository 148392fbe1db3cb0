//! Who owns an enum's variant, and what happens when an apply names another.

use apimachinery::meta::{ObjectMeta, Status};
use apimachinery::patch::FieldManager;
use apimachinery::scheme::Scheme;
use apimachinery::{ErrorKind, Kind, Object, Reflect, Str, Unstructured, Value, yaml};

use super::{body_of, owners};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Lamp {
    metadata: ObjectMeta,
    power: Power,
    bulb: Bulb,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Power {
    Mains { volts: i32 },
    Battery { cells: Option<i32> },
    Crank(Option<i32>),
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Bulb {
    Wire { watts: i32, size: i32, maker: Str },
    Led { diodes: i32, size: Str, maker: Option<Str> },
}

fn lamps() -> FieldManager {
    FieldManager::new(&Scheme::builder().kind::<Lamp>().build().unwrap(), &Lamp::GVK).unwrap()
}

fn body(members: &str) -> Unstructured {
    body_of(&Lamp::GVK, members)
}

fn lamp(members: &str) -> Lamp {
    yaml::from_str(&format!("{{{members}}}")).unwrap()
}

#[test]
fn each_variant_replaces_each_other() {
    let bodies = [
        "power: {mains: {volts: 230}}, bulb: {type: Wire, watts: 40, size: 27, maker: a}",
        "power: {battery: {cells: 2}}, bulb: {type: Led, diodes: 3, size: small}",
        "power: {battery: {}}, bulb: {type: Led, diodes: 0, size: '', maker: b}",
        "power: {crank: null}, bulb: {type: Wire, watts: 0, size: 0, maker: ''}",
    ];
    for first in bodies {
        for second in bodies {
            let objects: [Box<dyn Object>; 2] = [lamp("").into(), Unstructured::default().into()];
            for mut object in objects {
                for members in [first, second] {
                    lamps().apply(&mut *object, &body(members), "a").unwrap();
                    let got: Lamp = Value::from(Unstructured::from_object(&*object).unwrap()).to_typed().unwrap();
                    let want = lamp(members);
                    assert_eq!((got.power, got.bulb), (want.power, want.bulb), "{first} then {second}");
                }
            }
        }
    }
}

#[test]
fn replacing_another_managers_variant_is_a_conflict_that_force_settles() {
    for (first, second, contested, left) in [
        ("power: {mains: {volts: 1}}", "power: {crank: 2}", &["power.mains.volts"][..], &["b: power.crank"][..]),
        (
            "bulb: {type: Led, diodes: 1, maker: m}",
            "bulb: {type: Wire}",
            &["bulb.diodes", "bulb.type"],
            &["a: bulb.maker", "b: bulb.type"],
        ),
    ] {
        let mut lamp = lamp("");
        lamps().apply(&mut lamp, &body(first), "a").unwrap();
        let error = lamps().apply(&mut lamp, &body(second), "b").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Conflict);
        assert_eq!(Vec::from_iter(error.causes().iter().map(|it| it.path().to_string())), contested);

        lamps().force_apply(&mut lamp, &body(second), "b").unwrap();
        assert_eq!(owners(&lamp.metadata), left);
    }
}

#[test]
fn a_body_that_mixes_variants_is_refused() {
    for (members, message) in [
        ("power: {mains: {}, battery: {}}", "power: expected exactly"),
        ("bulb: {type: Led, watts: 1}", "bulb.watts: this field belongs to another variant"),
        ("bulb: {diodes: 1}", "bulb.diodes: this field belongs to another variant"),
    ] {
        let status = Status::from(lamps().apply(&mut lamp(""), &body(members), "a").unwrap_err());
        assert!(status.message.starts_with(message), "{status:?}");
    }
}
