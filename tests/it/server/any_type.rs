//! Serving types that no CRD describes, and values that no JSON body shows.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Scheme;
use apimachinery::server::{Filter, Strategy};
use apimachinery::validation::Rejection;
use apimachinery::{Foreign, GroupVersionKind, Object, Reflect, Resource, StoredObject};
use serde_json::json;

fn strategy<T: Resource>() -> Strategy<T> {
    let codecs = CodecFactory::new(Scheme::builder().resource::<T>().build().unwrap());
    Strategy::new(&codecs, Mapping::of::<T>()).unwrap()
}

fn post() -> Request {
    Request::parse("POST", "/apis/example.com/v1/things").unwrap()
}

fn paths(rejection: Rejection) -> Vec<String> {
    assert_eq!(rejection.status().code, 422, "{rejection}");
    rejection.errors().into_iter().map(|error| error.path().to_string()).collect()
}

/// The paths of the errors in creating an object with this `spec`.
fn errors<T: Resource>(spec: serde_json::Value) -> Vec<String> {
    let body = json!({"metadata": {"name": "a"}, "spec": spec}).to_string();
    strategy::<T>().write(&post(), |_| None, body.as_bytes(), None).err().map(paths).unwrap_or_default()
}

macro_rules! thing {
    ($spec:ty) => {
        #[derive(Clone, Debug, PartialEq, Reflect, Object)]
        #[object(group = "example.com", version = "v1", plural = "things", cluster)]
        struct Thing {
            metadata: ObjectMeta,
            #[api(omit_empty)]
            spec: $spec,
        }
    };
}

const NONE: [&str; 0] = [];

#[test]
fn options_hold_in_and_after_types_that_hold_each_other() {
    macro_rules! knots {
        ($($name:ident)*) => {$(
            #[derive(Clone, Debug, PartialEq, Reflect)]
            struct $name {
                #[api(maximum = 9)]
                size: Option<i32>,
                a: Option<Box<A>>,
                b: Option<Box<B>>,
                c: Option<Box<C>>,
                d: Option<Box<D>>,
                e: Option<Box<E>>,
            }
        )*};
    }
    knots!(A B C D E);
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Spec {
        knot: Option<A>,
        end: Option<End>,
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct End {
        #[api(maximum = 9)]
        size: i32,
    }
    thing!(Spec);

    assert_eq!(errors::<Thing>(json!({"knot": {"a": {"e": {"a": {"size": 1}}}}})), NONE);
    assert_eq!(errors::<Thing>(json!({"knot": {"size": 10}})), ["spec.knot.size"]);
    assert_eq!(errors::<Thing>(json!({"end": {"size": 10}})), ["spec.end.size"]);
}

#[test]
fn a_serde_field_may_have_any_schema() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Spec {
        #[api(serde, max_length = 3)]
        path: std::path::PathBuf,
        #[api(serde, schema = r#"{"oneOf": [{"type": "string"}, {"type": "array"}]}"#)]
        either: serde_json::Value,
    }
    thing!(Spec);

    assert_eq!(errors::<Thing>(json!({"path": "abc", "either": [1]})), NONE);
    assert_eq!(errors::<Thing>(json!({"path": "abcd", "either": "x"})), ["spec.path"]);
}

#[cfg(feature = "cel")]
#[test]
fn rules_read_serde_fields() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(rule("self.range.start >= 1", field_path = ".range.start"))]
    struct Spec {
        #[api(serde, rule("self.end <= 9"))]
        range: std::ops::Range<i32>,
    }
    thing!(Spec);

    assert_eq!(errors::<Thing>(json!({"range": {"start": 1, "end": 9}})), NONE);
    assert_eq!(errors::<Thing>(json!({"range": {"start": 1, "end": 10}})), ["spec.range"]);
    assert_eq!(errors::<Thing>(json!({"range": {"start": 0, "end": 9}})), ["spec"]);
}

#[test]
fn variants_may_disagree_about_a_field() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(discriminator = "type")]
    enum Spec {
        Count {
            value: i32,
        },
        Text {
            value: String,
            #[api(default = 2, maximum = 9)]
            lines: Option<i32>,
        },
    }
    thing!(Option<Spec>);

    assert_eq!(errors::<Thing>(json!({"type": "Count", "value": 1})), NONE);
    assert_eq!(errors::<Thing>(json!({"type": "Text", "value": "one"})), NONE);
    assert_eq!(errors::<Thing>(json!({"type": "Text", "value": "one", "lines": 10})), ["spec.lines"]);
}

#[test]
fn an_option_that_is_set_to_zero_is_validated_whoever_set_it() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Spec {
        #[api(minimum = 1)]
        replicas: Option<i32>,
    }
    thing!(Spec);

    let write = strategy::<Thing>().decode(&post(), |_| None, br#"{"metadata": {"name": "a"}}"#).unwrap();
    let mut proposal = write.propose(None).unwrap();
    let mut stored = proposal.clone().validate().unwrap().object;
    proposal.object_mut().unwrap().spec.replicas = Some(0);
    assert_eq!(paths(proposal.validate().unwrap_err()), ["spec.replicas"]);

    stored.metadata.resource_version = "1".into();
    stored.spec.replicas = Some(3);
    let mut scaled = stored.clone();
    scaled.spec.replicas = Some(0);
    let request = Request::parse("PUT", "/apis/example.com/v1/things/a/scale").unwrap();
    let codecs = CodecFactory::new(Scheme::builder().resource::<Thing>().build().unwrap());
    let scale = GroupVersionKind::new("autoscaling", "v1", "Scale");
    let mapping = Mapping::of::<Thing>().with_subresource("scale", &scale, ["update"]);
    let things = Strategy::<Thing>::new(&codecs, mapping).unwrap();
    let write = things.replace_through(&request, |_| None, scaled).unwrap();
    assert_eq!(paths(write.propose(Some(&stored)).unwrap().validate().unwrap_err()), ["spec.replicas"]);
}

#[test]
fn a_filter_reads_and_stamps_another_crates_objects() {
    let request = Request::parse("GET", "/api/v1/namespaces/shop/pods?watch=1&labelSelector=app%3Dweb").unwrap();
    let filter = Filter::new(&request, &[]).unwrap();
    let pod = |app: &str| Foreign(json!({"metadata": {"namespace": "shop", "labels": {"app": app}}}));
    assert!(filter.matches(&pod("web")) && !filter.matches(&pod("db")));

    let event = filter.event(Some(&pod("web")), None, "8").unwrap();
    assert_eq!(event.object().unwrap().read_resource_version(), "8");
}
