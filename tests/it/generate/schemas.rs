//! The schema that each form and option gets in a CRD, and what it then allows.

use std::fmt::Debug;

use apimachinery::schema::Definition;
use apimachinery::testing::any;
use apimachinery::{Metadata, Reflect, Unstructured, Value, yaml};

use super::assert_yaml;
use super::kinds::*;

trait Spec: Reflect + Clone + Debug + PartialEq {}
impl<T: Reflect + Clone + Debug + PartialEq> Spec for T {}

fn schema<T: Spec>() -> Value {
    let crd = Value::from(builder::<Holder<T>>().build().unwrap());
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"].clone()
}

#[track_caller]
fn assert_properties<T: Spec>(cases: &[(&str, &str)]) {
    let schema = schema::<T>();
    cases.iter().for_each(|(name, wanted)| assert_yaml(&schema["properties"][*name], wanted));
}

fn accepts<T: Spec>(spec: &str) -> bool {
    let text = format!("{{apiVersion: generated.example.com/v1, kind: Holder, metadata: {{name: a}}, spec: {spec}}}");
    let definition = Definition::new(&builder::<Holder<T>>().build().unwrap()).unwrap();
    definition.create(&mut yaml::from_str(&text).unwrap()).is_ok()
}

#[test]
fn integers_are_held_to_the_range_of_their_type() {
    assert_properties::<Leaves>(&[
        ("small", "{type: integer, format: int32, minimum: 0, maximum: 255}"),
        ("int", "{type: integer, format: int32, minimum: -2147483648, maximum: 2147483647}"),
        ("wide", "{type: integer, format: int64, minimum: 0, maximum: 4294967295}"),
        ("long", "{type: integer, format: int64}"),
        ("single", "{type: number, format: float}"),
    ]);
}

#[test]
fn a_scalar_with_a_syntax_is_held_to_it() {
    use apimachinery::meta::{Duration, IntOrString, Quantity, Time};
    for (text, is_valid) in [("1h30m", true), ("'0'", true), ("-.5µs", true), ("3d", false), ("'5'", false)] {
        assert_eq!(accepts::<Duration>(text), is_valid, "{text}");
    }
    for (text, is_valid) in [("100m", true), ("2", true), ("1.5Gi", true), ("'1e3'", true), ("1GB", false)] {
        assert_eq!(accepts::<Quantity>(text), is_valid, "{text}");
    }
    assert!(accepts::<IntOrString>("80") && accepts::<IntOrString>("http") && !accepts::<IntOrString>("true"));
    assert!(accepts::<Time>("'2026-01-02T03:04:05Z'") && !accepts::<Time>("noon"));
}

#[test]
fn a_field_is_required_if_it_is_always_written() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Presence {
        plain: bool,
        option: Option<bool>,
        #[api(omit_empty)]
        omitted: bool,
        #[api(optional)]
        excused: bool,
        #[api(required)]
        demanded: Option<bool>,
        #[api(default = 1, minimum = 1)]
        defaulted: i64,
    }
    assert_yaml(&schema::<Presence>()["required"], "[plain, demanded]");
    assert_yaml(&schema::<Lists>()["required"], "[slots, set, selectors, whole, flame]");
}

#[test]
fn options_become_keywords() {
    let byte = "type: integer, format: int32, minimum: 0";
    assert_properties::<Bounded>(&[
        ("count", "{type: integer, format: int32, minimum: -1, maximum: 100, exclusiveMaximum: true}"),
        ("share", "{type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 1.5}"),
        ("pairs", &format!("{{{byte}, maximum: 255, multipleOf: 2}}")),
        ("name", "{type: string, minLength: 2, maxLength: 8, pattern: '^[a-z]'}"),
        ("address", "{type: string, format: ipv4}"),
        ("bit", &format!("{{{byte}, maximum: 255, enum: [0, 1]}}")),
        ("tags", "{type: array, minItems: 1, maxItems: 2, items: {type: string, maxLength: 6}}"),
        (
            "limits",
            &format!(
                "{{type: object, minProperties: 1, maxProperties: 2, additionalProperties: {{{byte}, maximum: 9}}}}"
            ),
        ),
        (
            "port",
            "{type: integer, format: int32, minimum: 1024, maximum: 65535, description: A port that needs no privileges.}",
        ),
    ]);
}

#[test]
fn rules_keep_their_order_and_settings() {
    let schema = schema::<Ruled>();
    assert_yaml(
        &schema["x-kubernetes-validations"],
        "[{rule: self.min <= self.max, message: is above max, reason: FieldValueForbidden, fieldPath: .min}]",
    );
    assert_yaml(
        &schema["properties"]["max"]["x-kubernetes-validations"],
        r#"[{rule: self != 7, messageExpression: "'not ' + 'seven'"},
            {rule: "!oldSelf.hasValue() || self >= oldSelf.value()", optionalOldSelf: true}]"#,
    );
}

#[test]
fn lists_and_maps_say_how_they_merge() {
    let properties = &schema::<Lists>()["properties"];
    assert_yaml(&properties["slots"]["x-kubernetes-list-type"], "map");
    assert_yaml(&properties["slots"]["x-kubernetes-list-map-keys"], "[name, protocol]");
    assert_yaml(&properties["slots"]["items"]["properties"]["protocol"], "{type: string, default: TCP, minLength: 1}");
    assert!(properties["set"]["x-kubernetes-patch-strategy"].is_null());
    assert_yaml(
        &properties["whole"],
        "{type: object, nullable: true, x-kubernetes-map-type: atomic, additionalProperties: {type: boolean}}",
    );
}

#[test]
fn a_key_without_a_default_is_required_in_its_list() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Burners(#[api(list_keys = ["note"])] Vec<Burner>);
    assert_yaml(&schema::<Burners>()["items"]["required"], "[flame, note]");
    assert_yaml(&schema::<Lists>()["properties"]["slots"]["items"]["required"], "[name]");
}

#[test]
fn untyped_content_is_preserved() {
    let object = "type: object, x-kubernetes-preserve-unknown-fields: true";
    assert_properties::<Loose>(&[
        ("value", "{nullable: true, x-kubernetes-preserve-unknown-fields: true}"),
        ("raw", "{nullable: true, x-kubernetes-preserve-unknown-fields: true}"),
        ("object", &format!("{{{object}}}")),
        ("open", &format!("{{{object}, required: [known], properties: {{known: {{type: boolean}}}}}}")),
        ("template", &format!("{{{object}, x-kubernetes-embedded-resource: true}}")),
        ("either", "{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}"),
        ("children", &format!("{{type: array, maxItems: 3, items: {{{object}}}}}")),
    ]);
}

#[test]
fn a_serde_only_field_has_the_schema_that_it_is_given() {
    assert_yaml(&schema::<Host>(), "{type: object, properties: {address: {type: string, format: ipv4}}}");
}

#[test]
fn a_plain_enum_lists_and_explains_its_values() {
    let text = r#"type: string, description: "How it is baked.\n\nValues:\n- `Thin`: Crisp.""#;
    assert_properties::<Choices>(&[
        ("optional", &format!("{{{text}, enum: [Thin, Deep]}}")),
        ("usual", &format!("{{{text}, enum: [Thin, Deep], default: Deep}}")),
        ("nullable", &format!("{{{text}, nullable: true, allOf: [{{enum: [Thin, Deep]}}]}}")),
    ]);
    assert!(accepts::<Vec<Option<Crust>>>("[Thin, null]") && !accepts::<Vec<Option<Crust>>>("[Soggy]"));
}

#[test]
fn an_enum_with_payloads_takes_exactly_one_variant() {
    for (spec, is_valid) in [
        ("{nothing: {}}", true),
        ("{maybe: null}", true),
        ("{placed: {shelf: 1}}", true),
        ("{}", false),
        ("{named: much too long}", false),
        ("{named: a, nothing: {}}", false),
        ("{placed: {}}", false),
    ] {
        assert_eq!(accepts::<Keyed>(spec), is_valid, "{spec}");
    }
}

#[test]
fn a_discriminator_decides_which_fields_are_needed_and_allowed() {
    for (spec, is_valid) in [
        ("{type: 'Off'}", true),
        ("{type: Wood, logs: 1, note: oak}", true),
        ("{type: Gas, flame: true, note: low}", true),
        ("{logs: 1}", false),
        ("{type: Coal}", false),
        ("{type: Wood}", false),
        ("{type: Wood, logs: 1, flame: true}", false),
        ("{type: 'Off', note: cold}", false),
    ] {
        assert_eq!(accepts::<Heat>(spec), is_valid, "{spec}");
    }
}

#[test]
fn a_schema_prunes_nothing_that_its_type_writes() {
    fn accepted<T: Spec>() -> usize {
        let definition = Definition::new(&builder::<Holder<T>>().build().unwrap()).unwrap();
        let is_accepted = |seed: &u32| {
            let noise = (1..600).map(|at: u32| (at.wrapping_mul(*seed).wrapping_mul(2_654_435_761) >> 23) as u8);
            let spec = any::<T>().from_bytes(&noise.collect::<Vec<_>>()).unwrap();
            let mut object = Unstructured::from_object(&Holder { metadata: Default::default(), spec }).unwrap();
            object.set_name("a");
            definition.create(&mut object).inspect(|pruned| assert_eq!(pruned, &[])).is_ok()
        };
        (0..100).filter(is_accepted).count()
    }
    for count in [accepted::<Leaves>(), accepted::<Choices>(), accepted::<Lists>(), accepted::<Loose>()] {
        assert!(count >= 10, "{count}");
    }
}
