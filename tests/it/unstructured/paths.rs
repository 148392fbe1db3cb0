//! Paths that are written as text.

use apimachinery::validation::FieldError;
use apimachinery::{ErrorKind, FieldPath, Segment, Unstructured, Value, json};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn deployment() -> Unstructured {
    json::from_str(r#"{"spec":{"replicas":3,"ports":[{"name":"web"}]},"rules":[{"verb":"get"}]}"#).unwrap()
}

#[test]
fn text_is_read_step_by_step() {
    let root = FieldPath::new();
    for (text, path) in [
        ("", root.clone()),
        ("spec.replicas", root.field("spec").field("replicas")),
        ("a[0][12].b", root.field("a").index(0).index(12).field("b")),
        ("[0].op", root.index(0).field("op")),
        ("labels[app.kubernetes.io/name]", root.field("labels").key("app.kubernetes.io/name")),
        ("ports.80", root.field("ports").field("80")),
        ("a[007][-1][]", root.field("a").key("007").key("-1").key("")),
        ("a[b[0]].é", root.field("a").key("b[0]").field("é")),
    ] {
        assert_eq!(text.parse(), Ok(path.clone()), "{text}");
        assert_eq!(FieldPath::from(text), path, "{text}");
    }
}

#[test]
fn a_malformed_path_is_an_error_with_its_place() {
    for (text, message) in [
        (".spec", "character 1 of the field path has no name"),
        ("spec..replicas", "character 5 of the field path has no name"),
        ("spec.", "character 5 of the field path has no name"),
        ("spec.[0]", "character 5 of the field path has no name"),
        ("é[0", "character 2 of the field path has a `[` without a `]`"),
        ("a.b]", "character 2 of the field path has a `]` without a `[`"),
        ("a[0]b", "character 2 of the field path needs a `.` or a `[` after its `]`"),
        ("labels['a.b']", "character 7 of the field path has quotes around its key"),
        (r#"labels["a.b"]"#, "character 7 of the field path has quotes around its key"),
        (r"labels.a\.b", "character 7 of the field path ends in a backslash, which escapes nothing here"),
    ] {
        let error = text.parse::<FieldPath>().unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::Syntax, &*format!("the step at {message}")));
    }
}

#[test]
fn a_dotted_text_addresses_the_nested_field() {
    let mut object = deployment();
    assert_eq!(object.get(FieldPath::from("spec.ports[0].name")), Ok(Some("web")));
    object.set(FieldPath::from("spec.replicas"), 5).unwrap();
    assert_eq!(object.get(["spec", "replicas"]), Ok(Some(5)));
    assert_eq!(object.content().len(), 2);
    assert_eq!(FieldError::required("spec.ports[0].name", "").to_string(), "spec.ports[0].name: Required value");
}

#[test]
fn a_path_that_is_given_as_one_key_is_an_error() {
    let mut object = deployment();
    for key in ["spec.replicas", "metadata.name", "rules[0].verb", ".spec.replicas", "spec..replicas"] {
        assert_eq!(object.get::<i64>([key]).unwrap_err().kind(), ErrorKind::Invalid, "{key}");
        assert!(object.get_mut::<Value>([key]).is_err(), "{key}");
        assert!(object.set((key, "name"), 1).is_err(), "{key}");
        assert!(object.remove(FieldPath::new().field(key)).is_err(), "{key}");
    }
    for text in ["spec..replicas", "subjects[0", "roleRef..name", "metadata.labels['a.b']"] {
        assert!(object.set(FieldPath::from(text), 1).is_err(), "{text}");
    }
    assert_eq!(object, deployment());
}

#[test]
fn keys_with_dots_of_their_own_work() {
    let mut object = deployment();
    for path in [&["metadata", "labels", "app.kubernetes.io/name"][..], &["data", "spec.yaml"], &["example.com/a"]] {
        assert_eq!(object.get::<&str>(path), Ok(None));
        object.set(path, "web").unwrap();
        assert_eq!(object.get(path), Ok(Some("web")));
    }
    object.set(FieldPath::new().key("spec.old"), 1).unwrap();
    assert_eq!(object.get(["spec.old"]), Ok(Some(1)));
}

fn segment() -> impl Strategy<Value = Segment> {
    prop_oneof![
        "[a-zé0-9 /_-]{1,6}".prop_map(|name| Segment::Field(name.into())),
        // The printed form cannot tell a key from an index, nor from the steps that it may spell.
        "([a-z./ \\[][a-z0-9./ \\[]{0,6}\\]?)?".prop_map(|key| Segment::Key(key.into())),
        any::<usize>().prop_map(Segment::Index),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_printed_path_reads_back(segments in prop::collection::vec(segment(), 0..6)) {
        let path = FieldPath::from_iter(segments);
        assert_eq!(path.to_string().parse(), Ok(path));
    }

    #[test]
    fn any_text_prints_as_it_was_given(text in "[aé01+.\\[\\]]{0,10}") {
        assert_eq!(FieldPath::from(text.as_str()).to_string(), text);
    }
}
