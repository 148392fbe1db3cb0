//! Enums whose variant is named by a member beside its fields.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::patch::{FieldManager, Patch, PatchType, apply_body};
use apimachinery::scheme::{Context, Scheme};
use apimachinery::testing::RoundTrip;
use apimachinery::{Error, ErrorKind, Kind, Object, Reflect, Str, UnknownFields, Value, json, yaml};

use super::{assert_json, assert_protobuf};

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Heat {
    #[api(tag = 1)]
    Cold,
    #[api(tag = 2)]
    Wood {
        #[api(tag = 1, default = 3, minimum = 1)]
        logs: i32,
        #[api(tag = 2)]
        backup: Option<Box<Heat>>,
    },
    #[api(tag = 3, rename = "gas")]
    Gas(Box<Burner>),
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Burner {
    #[api(tag = 1)]
    valve: Str,
    #[api(unknown)]
    rest: UnknownFields,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Oven {
    #[api(tag = 1)]
    heats: Vec<Heat>,
}

const WOOD: Heat = Heat::Wood { logs: 2, backup: None };

fn scheme() -> Scheme {
    Scheme::builder().kind::<Oven>().build().unwrap()
}

#[test]
fn the_discriminator_is_written_first() {
    assert_json(&Heat::Cold, r#"{"type":"Cold"}"#);
    assert_json(&WOOD, r#"{"type":"Wood","logs":2}"#);
    assert_json(&Heat::Gas(Box::default()), r#"{"type":"gas","valve":""}"#);
}

#[test]
fn protobuf_has_no_discriminator() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Holder {
        #[api(tag = 1)]
        heat: Heat,
    }
    assert_protobuf(&Holder { heat: WOOD }, b"\x0a\x04\x12\x02\x08\x02");
}

#[test]
fn it_is_read_wherever_it_stands() {
    assert_eq!(json::from_str(r#"{"logs": 2, "type": "Wood"}"#), Ok(WOOD));
    assert_eq!(yaml::from_str::<Value>("{logs: 2, type: Wood}").unwrap().to_typed(), Ok(WOOD));
    let kept: Heat = json::from_str(r#"{"colour": "blue", "type": "gas"}"#).unwrap();
    assert_eq!(json::to_string(&kept).unwrap(), r#"{"type":"gas","valve":"","colour":"blue"}"#);
}

#[test]
fn a_bad_discriminator_is_an_error_at_its_place() {
    for (text, wanted) in [
        (r#"{"logs":2}"#, "column 1: type: missing; expected one of `Cold`, `Wood`, `gas`"),
        (r#"{"type":"Wod"}"#, "column 9: type: expected one of `Cold`, `Wood`, `gas`; did you mean `Wood`?"),
        (r#"{"type":1}"#, "column 9: type: expected a string, found a number"),
        (r#"{"type":"Cold","type":"Wood"}"#, "column 16: type: names two different variants"),
        (r#"{"type":"Wood","logs":[]}"#, "column 23: logs: expected an integer, found a list"),
        (r#""Cold""#, "column 1: expected an object, found a string"),
    ] {
        assert_eq!(json::from_str::<Heat>(text).unwrap_err().to_string(), format!("line 1, {wanted}"));
    }
}

#[test]
fn findings_and_defaults_reach_the_fields_of_a_variant() {
    let text = br#"{"heats": [{"type": "Cold", "logs": 1}, {"logs": 1, "type": "Wood", "logs": 0, "type": "Wood"}]}"#;
    let decoded = CodecFactory::new(scheme()).decoder().with_defaults(true).decode_as::<Oven>(text).unwrap();
    let paths: Vec<String> = decoded.findings().iter().map(|finding| finding.path().to_string()).collect();
    assert_eq!(paths, ["heats[0].logs", "heats[1].logs", "heats[1].type"]);
    assert_eq!(decoded.object().heats, [Heat::Cold, Heat::Wood { logs: 3, backup: None }]);
}

#[test]
fn it_survives_every_format() {
    RoundTrip::new(&scheme()).run().unwrap();
}

#[test]
fn patches_merge_and_switch_variants() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Stove {
        metadata: ObjectMeta,
        heat: Heat,
    }
    let stove = |heat| Stove { metadata: ObjectMeta { name: "a".into(), ..ObjectMeta::default() }, heat };
    let backed = |backup| Heat::Wood { logs: 2, backup: Some(Box::new(backup)) };
    let gas = Heat::Gas(Box::new(Burner { valve: "open".into(), ..Burner::default() }));
    let fields = FieldManager::new(&Scheme::builder().kind::<Stove>().build().unwrap(), &Stove::GVK).unwrap();
    let mut applied = stove(Heat::Cold);
    for heat in [backed(WOOD), backed(gas.clone()), gas, WOOD] {
        let (mut patched, wanted) = (stove(applied.heat.clone()), stove(heat));
        Patch::between(PatchType::Strategic, &patched, &wanted).unwrap().apply(&mut patched).unwrap();
        fields.force_apply(&mut applied, &apply_body(&wanted).unwrap(), "cook").unwrap();
        assert_eq!([&patched.heat, &applied.heat], [&wanted.heat; 2]);
    }
}

#[test]
fn nesting_ends_at_the_depth_limit() {
    let nested = |depth| format!(r#"{}null{}"#, r#"{"backup":"#.repeat(depth), r#","type":"Wood"}"#.repeat(depth));
    assert!(json::from_str::<Heat>(&nested(100)).is_ok());
    assert_eq!(json::from_str::<Heat>(&nested(100_000)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_payload_with_a_field_like_the_discriminator_fails_the_scheme() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(discriminator = "valve")]
    enum Clash {
        Gas(Burner),
    }
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Stove {
        clash: Clash,
    }
    let error = Scheme::builder().kind::<Stove>().build().unwrap_err();
    assert!(error.to_string().contains("a variant of Clash has a field called `valve`"), "{error}");
}

#[test]
fn carried_fields_return_only_to_their_own_variant() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v2", kind = "Stove")]
    struct New {
        metadata: ObjectMeta,
        heat: Heat,
    }
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1", kind = "Stove")]
    struct Old {
        metadata: ObjectMeta,
        is_lit: bool,
    }
    let up = |old: Old, _: &Context<'_>| {
        Ok::<_, Error>(New { metadata: old.metadata, heat: if old.is_lit { WOOD } else { Heat::Cold } })
    };
    let down =
        |new: New, _: &Context<'_>| Ok::<_, Error>(Old { metadata: new.metadata, is_lit: new.heat != Heat::Cold });
    let scheme = Scheme::builder().hub::<New>().spoke(up, down).carry::<Old>("example.com/carried").build().unwrap();
    for heat in [Heat::Wood { logs: 2, backup: Some(Box::new(Heat::Cold)) }, Heat::Gas(Box::default())] {
        let old: Old = scheme.convert(New { metadata: ObjectMeta::default(), heat: heat.clone() }).unwrap();
        assert_eq!(scheme.convert::<New>(old.clone()).unwrap().heat, heat);
        assert_eq!(scheme.convert::<New>(Old { is_lit: false, ..old }).unwrap().heat, Heat::Cold);
    }
}
