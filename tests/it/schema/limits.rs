use apimachinery::schema::Schema;
use apimachinery::{ErrorKind, Map, Value};

use super::{holding, schema_of, value};

fn with(mut object: Value, name: &str, member: Value) -> Value {
    object.as_map_mut().unwrap().insert(name, member);
    object
}

#[test]
fn the_deepest_schema_and_object_fit_the_stack() {
    let level = "{type: object, minProperties: 1, x-kubernetes-embedded-resource: false}";
    let leaf = "{type: array, default: [1, 1], x-kubernetes-list-type: set, items: {type: integer}}";
    let nest = |depth| (0..depth).fold(value(leaf), |inner, _| with(value(level), "additionalProperties", inner));
    let mut object = (0..255).fold(Value::Null, |inner, _| with(value("{}"), "a", inner));
    let schema = Schema::new(&nest(255)).unwrap();
    assert_eq!(schema.prune(&mut object).unwrap(), []);
    let old = object.clone();
    schema.apply_defaults(&mut object).unwrap();
    assert_eq!(schema.validate_update(&object, &old)[0].path().segments().len(), 256);
    assert_eq!(Schema::new(&nest(256)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn nested_alternatives_are_not_tried_exponentially_often() {
    let nested = (0..100).fold("{maximum: 0}".to_owned(), |inner, _| format!("{{anyOf: [{inner}, {{enum: [0]}}]}}"));
    let errors = schema_of(&format!("{{type: integer, allOf: [{nested}]}}")).validate(&holding("1"));
    assert!(errors.to_string().contains("less than or equal to 0"), "{errors}");
}

#[test]
fn defaults_that_multiply_are_refused() {
    let level = |inner| format!("{{type: array, default: [{}], items: {inner}}}", ["null"; 100].join(","));
    let schema = schema_of(&(0..6).fold(format!("{{type: string, default: {}}}", "x".repeat(500)), |it, _| level(it)));
    assert_eq!(schema.apply_defaults(&mut value("{}")).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_long_key_above_many_faults_cuts_the_report_short() {
    let schema = schema_of("{type: object, additionalProperties: {type: array, items: {type: string}}}");
    let entries = Map::from_iter([("k".repeat(1 << 20), Value::from(vec![1; 100_000]))]);
    let errors = schema.validate(&with(value("{}"), "a", entries.into()));
    assert!(errors.len() < 20);
    assert_eq!(errors.last().unwrap().detail(), "there are too many errors to list them all");
}

#[test]
fn a_wide_schema_over_a_long_list_is_stopped() {
    let names = Value::from_iter((0..20_000).map(|number| format!("name{number}")));
    for (keyword, width, item) in [
        ("enum", names.clone(), Value::Bool(true)),
        ("required", names, value("{}")),
        ("allOf", Value::from(vec![value("{}"); 20_000]), Value::Bool(true)),
    ] {
        let items =
            with(value("{x-kubernetes-preserve-unknown-fields: true}"), "not", with(value("{}"), keyword, width));
        let list = with(value("{type: array}"), "items", items);
        let schema = Schema::new(&with(value("{type: object}"), "additionalProperties", list)).unwrap();
        let errors = schema.validate(&with(value("{}"), "a", Value::from(vec![item; 2000])));
        assert!(errors.last().unwrap().detail().contains("too many checks"), "{keyword}");
    }
}

#[test]
fn a_large_object_is_allowed_more_checks() {
    let choices = Vec::from_iter((0..1000).map(|number| number.to_string())).join(", ");
    let schema = schema_of(&format!("{{type: array, items: {{type: integer, enum: [{choices}]}}}}"));
    assert!(schema.validate(&with(value("{}"), "a", Value::from(vec![0; 100_000]))).is_empty());
}

#[test]
fn patterns_that_are_too_large_together_are_refused() {
    let patterns = Vec::from_iter((0..100).map(|number| format!(r"{{pattern: '\pL{{1000}}{number}'}}"))).join(", ");
    let error = Schema::new(&value(&format!("{{type: object, allOf: [{patterns}]}}"))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
