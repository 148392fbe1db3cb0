//! Label and field selectors. The expected values are Go's, unless a test says otherwise.

use apimachinery::meta::{LabelSelector, ObjectMeta};
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::{ErrorKind, Limits, Map, Metadata, Str, Unstructured, json};

use crate::kitchen::{Oven, oven_json};
use crate::meta::rows;

#[test]
fn every_label_vector_holds() {
    for row in rows("selectors.jsonl") {
        let (name, parsed) = (&row["name"], row["selector"].as_str().unwrap().parse::<Selector>());
        assert_eq!(parsed.is_err(), row["error"].is_string(), "{name}");
        let Ok(selector) = parsed else { continue };
        let labels: Map<Str> = json::from_str(&row["labels"].to_string()).unwrap();
        let (mut typed, mut untyped) = (ObjectMeta::default(), Unstructured::default());
        typed.set_labels(labels.clone()).unwrap();
        untyped.set_labels(labels.clone()).unwrap();
        let answers = [selector.matches_labels(&labels), selector.matches(&typed), selector.matches(&untyped)];
        assert_eq!(answers, [row["want"].as_bool().unwrap(); 3], "{name}");
        assert_eq!(row["canonical"], selector.to_string(), "{name}");
    }
}

#[test]
fn every_field_vector_holds() {
    for row in rows("field_selectors.jsonl") {
        let (name, parsed) = (&row["name"], row["selector"].as_str().unwrap().parse::<FieldSelector>());
        assert_eq!(parsed.is_err(), row["error"].is_string(), "{name}");
        let Ok(selector) = parsed else { continue };
        assert_eq!(row["want"], selector.matches_with(|field| row["fields"][field].as_str()), "{name}");
        assert_eq!(row["canonical"], selector.to_string(), "{name}");
    }
}

#[test]
fn errors_have_their_place() {
    for (text, want) in [
        ("a=b,", "line 1, column 5: the selector ends where a label key should follow"),
        ("a in b", "line 1, column 6: expected `(`"),
        ("a in (b c)", "line 1, column 9: expected `,` or `)`"),
        ("a=b c", "line 1, column 5: expected `,` or the end"),
        ("!a=b", "line 1, column 3: expected `,` or the end; `!` goes with a key alone"),
        ("a not in (b)", "line 1, column 3: expected one of"),
        ("a,\n b>x", "line 2, column 4: `>` and `<` compare with an integer"),
        ("a=-b", "line 1, column 3: invalid label value: a valid label must be"),
        // Go takes a NUL for the end, and drops the rest.
        ("a\0,b", "line 1, column 1: invalid label key: name part must"),
    ] {
        let error = text.parse::<Selector>().unwrap_err().to_string();
        assert!(error.starts_with(want), "{text}: {error}");
    }
    for (text, column) in [("a=b,c", 5), ("é=b=c", 4), (r"a=b,c!=\x", 8), (r"a=\", 3)] {
        assert_eq!(text.parse::<FieldSelector>().unwrap_err().position().unwrap().column, column, "{text}");
    }
}

#[test]
fn length_is_limited() {
    let limits = Limits::new().max_selector_bytes(3);
    assert!(Selector::parse_with("a=b", &limits).is_ok());
    for error in [Selector::parse_with("a=bc", &limits).err(), FieldSelector::parse_with("a=bc", &limits).err()] {
        assert!(error.is_some_and(|it| it.kind() == ErrorKind::Limit && it.message().contains("max_selector_bytes")));
    }
}

#[test]
fn a_structured_selector_picks_the_same() {
    let expression = |operator| format!(r#""matchExpressions":[{{"key":"a","operator":"{operator}","values":["2"]}}]"#);
    for (text, want) in [
        ("", "{}".to_owned()),
        ("a==1,a=1", r#"{"matchLabels":{"a":"1"}}"#.to_owned()),
        // Go refuses the first of these, and loses a term of the second.
        ("a!=2", format!("{{{}}}", expression("NotIn"))),
        ("a=1,a=2", format!(r#"{{"matchLabels":{{"a":"1"}},{}}}"#, expression("In"))),
    ] {
        let structured = LabelSelector::try_from(&text.parse::<Selector>().unwrap()).unwrap();
        assert_eq!(json::to_string(&structured).unwrap(), want);
    }
    assert!(LabelSelector::try_from(&"a>1".parse::<Selector>().unwrap()).is_err());

    let unknown: LabelSelector = json::from_str(&format!("{{{}}}", expression("Gt"))).unwrap();
    assert_eq!(Selector::try_from(&unknown).unwrap_err().path().to_string(), "matchExpressions[0].operator");
}

#[test]
fn exact_values_are_what_an_index_can_use() {
    let labels: Selector = "a in (1),b in (1,2),c!=1".parse().unwrap();
    assert_eq!(["a", "b", "c", "d"].map(|key| labels.exact_value(key)), [Some("1"), None, None, None]);
    let fields: FieldSelector = "metadata.name!=a,spec.fuel=gas".parse().unwrap();
    assert_eq!(["metadata.name", "spec.fuel"].map(|field| fields.exact_value(field)), [None, Some("gas")]);
    assert!(fields.check_fields(&["spec.fuel"]).is_ok());
    assert_eq!(fields.check_fields(&[]).unwrap_err().to_string(), "field label not supported: spec.fuel");
}

#[test]
fn fields_are_read_from_typed_and_untyped_objects_alike() {
    let text = oven_json(r#""metadata":{"name":"a"},"spec":{"celsius":250,"notes":{"door":"open"},"fan":true}"#);
    let (typed, untyped): (Oven, Unstructured) = (json::from_str(&text).unwrap(), json::from_str(&text).unwrap());
    for (text, want) in [
        ("metadata.name=a,spec.celsius=250", true),
        ("spec.notes.door=open,spec.fan=true", true),
        ("metadata.namespace=,spec.absent.deeper=,spec=,spec.celsius.deeper=", true),
        ("metadata.name!=a", false),
        ("spec.fuel=gas", false),
    ] {
        let selector: FieldSelector = text.parse().unwrap();
        assert_eq!([selector.matches(&typed), selector.matches(&untyped)], [want; 2], "{text}");
    }
}
