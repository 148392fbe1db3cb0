use apimachinery::schema::Schema;
use apimachinery::{Map, Value};

use super::{holding, paths, schema_of};

fn ruled(field: &str, rule: &str) -> Schema {
    schema_of(&format!("{{{field}, x-kubernetes-validations: [{{rule: {rule:?}}}]}}"))
}

#[test]
fn transition_rules_compare_with_the_old_value_and_never_ratchet() {
    const SET: &str = "type: array, x-kubernetes-list-type: set, items: {type: integer}";
    for (field, rule, old, new, is_valid) in [
        ("type: integer", "self >= oldSelf", "2", "3", true),
        ("type: integer", "self >= oldSelf", "2", "1", false),
        ("type: integer", "self >= oldSelf", "null", "1", true),
        ("type: integer", "self > oldSelf", "2", "2", false),
        ("type: integer", "self > 5", "2", "2", true),
        ("type: integer", "self > 5", "2", "3", false),
        (SET, "self == oldSelf", "[1, 2]", "[2, 1]", true),
        (SET, "self == oldSelf", "[1, 1]", "[2, 1]", false),
        (SET, "self == oldSelf", "[1, 2]", "[2, 3]", false),
    ] {
        let errors = ruled(field, rule).validate_update(&holding(new), &holding(old));
        assert_eq!(errors.is_empty(), is_valid, "{rule}, from {old} to {new}: {errors}");
    }
}

#[test]
fn includes_searches_a_list_and_compares_any_other_value() {
    const SET: &str = "type: array, x-kubernetes-list-type: set, items: {type: integer}";
    for (field, value, call, wanted) in [
        ("type: array, items: {type: integer}", "[1, 2]", "self.includes(2)", true),
        ("type: array, items: {type: integer}", "[1, 2]", "self.includes(3)", false),
        ("type: array, items: {type: integer}", "[1, 2]", "self.includes(2.0)", true),
        ("type: array, items: {type: integer}", "[1, 2]", "self.includes('2')", false),
        ("type: array, items: {type: integer}", "[1, 2]", "self.includes([1, 2])", false),
        ("type: array, items: {type: integer}", "[]", "self.includes(1)", false),
        (SET, "[1, 2]", "self.includes(1)", true),
        ("type: integer", "1", "[[1], [2]].includes([self])", true),
        ("type: integer", "1", "self.includes(1)", true),
        ("type: string", r#""model-a""#, "self.includes('model-a')", true),
        ("type: string", r#""model-a""#, "self.includes('model')", false),
        ("type: integer", "1", "{'k': self}.includes('k')", false),
        ("type: integer", "1", "{'k': self}.includes({'k': 1})", true),
        ("type: integer", "1", "quantity('1k').includes(quantity('1000'))", true),
    ] {
        let errors = ruled(field, &format!("{call} == {wanted}")).validate(&holding(value));
        assert!(errors.is_empty(), "{call} of {value}: {errors}");
    }
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_reported() {
    let (parentheses, sum) = ("(".repeat(5000) + "true" + &")".repeat(5000), ["1"; 5000].join("+") + " > 0");
    let (members, negations) = ("self".to_owned() + &".a".repeat(5000), "[".repeat(5000));
    for (rule, want) in [
        ("self >", "rule compile error"),
        ("nonsense(self)", "nonsense"),
        ("self + 1", "wrong type"),
        ("self.size() == 1", "no such overload"),
        ("Message{a: 1} == 1", "no such overload"),
        ("'a'.matches('(?=a)')", "RE2"),
        (&parentheses, "rule compile error"),
        (&sum, "rule compile error"),
        (&members, "rule compile error"),
        (&negations, "rule compile error"),
    ] {
        let errors = ruled("type: integer", rule).validate(&holding("1"));
        assert_eq!(paths(&errors), ["a"], "{rule:.40}");
        assert!(errors[0].detail().contains(want), "{rule:.40}: {errors}");
    }
}

#[test]
fn the_deepest_rule_that_is_accepted_fits_the_stack() {
    type Nest = fn(usize) -> String;
    let shapes: [Nest; 5] = [
        |depth| "self".to_owned() + &" + 1".repeat(depth) + " > 0",
        |depth| "'a'".to_owned() + &".replace('a', 'a')".repeat(depth) + " == 'a'",
        |depth| "[1].all(i, v, ".repeat(depth) + "true" + &")".repeat(depth),
        |depth| "optional.none().orValue(".repeat(depth) + "true" + &")".repeat(depth),
        |depth| "self > 0".to_owned() + &" && self > 0".repeat(depth * 20),
    ];
    for shape in shapes {
        for depth in [8, 12, 16, 24, 32, 48, 62, 100] {
            let errors = ruled("type: integer", &shape(depth)).validate(&holding("1"));
            assert!(errors.iter().all(|error| depth > 24 && error.detail().contains("rule compile error")), "{errors}");
        }
    }
}

#[test]
fn a_costly_rule_is_stopped_even_where_its_error_would_be_absorbed() {
    let doubling =
        (0..8).fold("['x']".to_owned(), |inner, _| format!("{inner}.map(s, s+s+s+s+s+s+s+s+s+s+s+s+s+s+s+s)"));
    let object = Value::Map(Map::from_iter([("a", Value::from_iter(0..10_000))]));
    for rule in [
        "self.all(x, self.all(y, self.all(z, true)))",
        "self.all(x, self.all(y, x + y >= 0)) || true",
        "self.map(x, self).size() > 0",
        "self.distinct().size() > 0",
        "lists.range(1000000).all(x, lists.range(1000000).size() > 0)",
        "[self.map(x, 'xxxxxxxx').join()].all(s, s.replace('', s).size() > 0)",
        "[self.map(x, 'xxxxxxxx').join()].all(s, self.map(x, '').join(s).size() > 0)",
        "'a'.matches('\\\\pL{1000}\\\\pL{1000}' + '')",
        "'a'.matches('\\\\pL{1000}\\\\pL{1000}')",
        &format!("{doubling}.size() > 0"),
    ] {
        let errors = ruled("type: array, items: {type: integer}", rule).validate(&object);
        assert!(errors.to_string().contains("cost limit exceeded"), "{rule}: {errors}");
    }
}

#[test]
fn cheap_rules_add_up_to_the_budget_of_the_object() {
    // A loop is paid for in advance, so these cost much and take no time.
    let rule = format!("lists.range(1000).exists(x, true || {})", ["x > 0"; 500].join(" || "));
    let schema = schema_of(&format!(
        "{{type: array, items: {{type: integer, x-kubernetes-validations: [{{rule: {rule:?}}}]}}}}"
    ));
    let errors = schema.validate(&Value::Map(Map::from_iter([("a", Value::from_iter(0..100))])));
    assert_eq!(errors.len(), 1);
    assert!(errors[0].detail().contains("running out of cost budget"), "{errors}");
}

#[test]
fn the_sum_of_an_empty_list_is_the_zero_of_its_items() {
    const WAIT: &str = "{type: string, format: duration}";
    let list = |items: &str| format!("type: array, items: {items}");
    let steps = list(&format!("{{type: object, properties: {{max-wait: {WAIT}, load: {{type: number}}}}}}"));
    let optional = format!("type: object, properties: {{waits: {{{}}}}}", list(WAIT));
    let times = list("{type: string, format: date-time}");
    for (field, value, rule) in [
        (&list(WAIT), "[]", "self.sum() <= duration('1h')"),
        (&list(WAIT), "[1m]", "duration('0s') == self.filter(x, x > duration('1h')).sum()"),
        (&list(WAIT), "[]", "self.transformList(i, x, x + x).sum() + self.sort().sum() == duration('0s')"),
        (&list("{type: number}"), "[]", "self.sum() + 0.5 == 0.5"),
        (&list("{type: integer}"), "[]", "self.sum() + 1 == 1 && self.map(x, uint(x)).sum() + 1u == 1u"),
        (&list("{type: string}"), "[]", "self.map(x, duration(x)).sum() <= duration('1h')"),
        (&list(&format!("{{{}}}", list(WAIT))), "[[]]", "self.all(x, x.sum() == self.flatten().sum())"),
        (&steps, "[]", "self.map(x, x.max__dash__wait).sum() < duration('1s')"),
        (&steps, "[]", "self.map(x, has(x.load) ? x.load : 1.0).sum() * 2.0 == 0.0"),
        (&optional, "{}", "self.?waits.orValue([]).sum() < duration('1s')"),
        (&times, "[]", "self.map(x, x - self[0]).sum() < duration('1s')"),
        (&format!("type: object, additionalProperties: {WAIT}"), "{}", "self.map(k, self[k]).sum() < duration('1s')"),
    ] {
        let errors = ruled(field, rule).validate(&holding(value));
        assert!(errors.is_empty(), "{rule}: {errors}");
    }
}
