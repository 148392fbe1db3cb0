//! The defaulting table and `#[api(default = ..)]`.

mod server;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use apimachinery::__private::{Class, Mut, Ref, Shape};
use apimachinery::meta::{Duration, IntOrString, List, Quantity};
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::{ErrorKind, Foreign, Kind, Map, Object, Reflect, Str, Unstructured, Value, json};
use serde::{Deserialize, Serialize};

/// A kind that holds anything.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "test.example.com", version = "v1")]
struct Dish<T> {
    spec: T,
}

/// The `T` in `text` with its defaults, as JSON or as an error.
fn defaulted<T: Reflect + Clone + std::fmt::Debug + PartialEq>(builder: SchemeBuilder, text: &str) -> String {
    let mut dish = Dish::<T> { spec: json::from_str(text).unwrap() };
    match builder.kind::<Dish<T>>().build().unwrap().apply_defaults(&mut dish) {
        Ok(()) => json::to_string(&dish.spec).unwrap(),
        Err(error) => error.to_string(),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Topping {
    grams: Option<i32>,
}

fn weigh(topping: &mut Topping) {
    topping.grams.get_or_insert(50);
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Layers {
    boxed: Option<Box<Topping>>,
    #[api(omit_empty)]
    list: Vec<Topping>,
    #[api(omit_empty)]
    map: Map<Vec<Topping>>,
    #[api(omit_empty)]
    sorted: BTreeMap<String, Topping>,
    wrapped: Option<Wrapped>,
    choice: Option<Choice>,
    below: Option<Box<Layers>>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Wrapped(Topping);

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Choice {
    Plain,
    One(Topping),
    Mixed {
        #[api(inline)]
        topping: Topping,
    },
    Again(Box<Layers>),
}

#[test]
fn a_function_runs_wherever_its_type_is_nested() {
    for text in [
        "{}",
        r#"{"boxed":@}"#,
        r#"{"list":[@,{"grams":0},@]}"#,
        r#"{"map":{"a":[@]},"sorted":{"b":@}}"#,
        r#"{"wrapped":@}"#,
        r#"{"choice":{"plain":{}}}"#,
        r#"{"choice":{"one":@}}"#,
        r#"{"choice":{"mixed":@}}"#,
        r#"{"below":{"choice":{"again":{"below":{"boxed":@}}}}}"#,
    ] {
        let filled = defaulted::<Layers>(Scheme::builder().defaults(weigh), &text.replace('@', "{}"));
        assert_eq!(filled, text.replace('@', r#"{"grams":50}"#));
    }
}

#[test]
fn parents_come_first_and_functions_run_in_order_once_each() {
    fn register(builder: SchemeBuilder) -> SchemeBuilder {
        builder.defaults(weigh).defaults(|topping: &mut Topping| topping.grams = topping.grams.map(|it| it + 1))
    }
    let builder = Scheme::builder().install(register).install(register);
    let builder = builder.defaults(|layers: &mut Layers| layers.list.push(Topping::default()));
    assert_eq!(defaulted::<Layers>(builder, "{}"), r#"{"list":[{"grams":51}]}"#);
}

#[test]
fn a_function_for_an_enum_runs_once_on_a_struct_variant() {
    let builder = Scheme::builder().defaults(|choice: &mut Choice| {
        if let Choice::Mixed { topping } = choice {
            *topping.grams.get_or_insert(0) += 1;
        }
    });
    assert_eq!(defaulted::<Choice>(builder, r#"{"mixed":{}}"#), r#"{"mixed":{"grams":1}}"#);
}

#[test]
fn items_of_a_list_are_defaulted_even_if_it_is_not_registered() {
    let scheme = Scheme::builder().defaults(weigh).build().unwrap();
    let mut list = List::from(vec![Dish { spec: Topping::default() }]);
    scheme.apply_defaults(&mut list).unwrap();
    assert_eq!(list.items[0].spec.grams, Some(50));
}

#[test]
fn serde_only_and_foreign_kinds_are_defaulted() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Object)]
    #[object(group = "test.example.com", version = "v1", serde)]
    struct Own {
        runs: i32,
    }
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Theirs {
        runs: i32,
    }
    let builder = Scheme::builder().defaults(|own: &mut Own| own.runs += 1);
    let scheme = builder.defaults(|theirs: &mut Foreign<Theirs>| theirs.runs += 1).build().unwrap();
    let (mut own, mut theirs) = (Own::default(), Foreign(Theirs::default()));
    let mut list = List::from(vec![Own::default()]);
    for object in [&mut own as &mut dyn Object, &mut theirs, &mut list] {
        scheme.apply_defaults(object).unwrap();
    }
    assert_eq!([own.runs, theirs.runs, list.items[0].runs], [1, 1, 1]);
}

#[test]
fn a_function_that_could_never_run_is_refused() {
    let builder = Scheme::builder().defaults(|_: &mut Wrapped| {}).defaults(|_: &mut Box<Topping>| {});
    let error = builder.defaults(|_: &mut Str| {}).build().unwrap_err();
    assert_eq!((error.kind(), error.causes().len()), (ErrorKind::Registration, 3));
}

#[test]
fn nothing_is_planned_before_its_use_or_twice_and_no_idle_subtree_is_walked() {
    static PLANNED: AtomicUsize = AtomicUsize::new(0);
    static WALKED: AtomicUsize = AtomicUsize::new(0);
    #[derive(Clone, Debug, PartialEq)]
    struct Probe(Layers);
    impl Reflect for Probe {
        const CLASS: Class = Class::Struct;
        fn shape() -> Shape {
            PLANNED.fetch_add(1, Ordering::Relaxed);
            Layers::shape()
        }
        fn zero() -> Self {
            Self(Layers::default())
        }
        fn view(&self) -> Ref<'_> {
            self.0.view()
        }
        fn place(&mut self) -> Mut<'_> {
            WALKED.fetch_add(1, Ordering::Relaxed);
            self.0.place()
        }
    }
    let counts = || [&PLANNED, &WALKED].map(|count| count.swap(0, Ordering::Relaxed));
    let builder = || Scheme::builder().kind::<Dish<Probe>>().defaults(|_: &mut Dish<Probe>| {});
    let (idle, busy) = (builder().build().unwrap(), builder().defaults(weigh).build().unwrap());
    // Each build looks at the shape once, to check its names.
    assert_eq!(counts(), [2, 0]);
    for (scheme, expected) in [(&idle, [1, 0]), (&idle, [0, 0]), (&busy, [1, 1]), (&busy, [0, 1])] {
        scheme.apply_defaults(&mut Dish { spec: Probe::zero() }).unwrap();
        assert_eq!(counts(), expected);
    }
}

apimachinery::string_enum! {
    struct Protocol { TCP = "TCP" }
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Crust {
    Thin,
    Thick,
}

#[test]
fn an_attribute_fills_an_empty_field_of_any_type() {
    macro_rules! cases {
        ($($type:ty = $default:expr => $expected:literal;)*) => {$({
            #[derive(Clone, Debug, PartialEq, Reflect)]
            struct Holder {
                #[api(default = $default)]
                it: $type,
            }
            assert_eq!(json::from_str::<Holder>("{}").unwrap(), Holder::zero());
            assert_eq!(defaulted::<Holder>(Scheme::builder(), "{}"), concat!(r#"{"it":"#, $expected, "}"));
            let Shape::Struct(shape) = Holder::shape() else { panic!("not a struct") };
            assert_eq!((shape.defaults[0].value)().unwrap(), json::from_str::<Value>($expected).unwrap());
        })*};
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(maximum = -1)]
    struct Negative(i8);
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Share(#[api(exclusive_minimum = 0)] f32);
    fn some() -> Option<i32> {
        Some(4)
    }
    cases! {
        Option<i32> = 1 => "1";
        Option<u64> = 1 << 40 => "1099511627776";
        Negative = Negative(-1) => "-1";
        Share = Share(0.5) => "0.5";
        Option<f64> = 0.25 => "0.25";
        Option<bool> = true => "true";
        Str = "TCP" => r#""TCP""#;
        Option<String> = "TCP" => r#""TCP""#;
        Protocol = "TCP" => r#""TCP""#;
        Option<Protocol> = Protocol::TCP => r#""TCP""#;
        Option<Crust> = Crust::Thick => r#""Thick""#;
        Option<i32> = some() => "4";
        Option<Box<Topping>> = Topping::default() => "{}";
        Vec<Str> = vec!["a".into()] => r#"["a"]"#;
        Map<i32> = Map::<i32>::from([("a", 1)]) => r#"{"a":1}"#;
        Option<IntOrString> = 1 => "1";
        Option<IntOrString> = "25%" => r#""25%""#;
        Option<Quantity> = "1Gi" => r#""1Gi""#;
        Option<Duration> = "90s" => r#""1m30s""#;
    }
}

#[test]
fn an_attribute_yields_to_a_value_and_to_a_function() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Port<T> {
        #[api(default = Self::USUAL)]
        number: Option<i32>,
        extra: Option<T>,
    }
    impl<T> Port<T> {
        const USUAL: i32 = 80;
    }
    let builder = Scheme::builder().defaults(|port: &mut Port<bool>| {
        port.number = port.number.or(port.extra.map(|_| 443));
    });
    assert_eq!(
        defaulted::<Vec<Port<bool>>>(builder, r#"[{},{"number":0},{"extra":true}]"#),
        r#"[{"number":80},{"number":0},{"number":443,"extra":true}]"#
    );
}

#[test]
fn a_default_in_a_variant_is_applied_and_then_walked() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    enum Order {
        Custom {
            #[api(default = Topping::default())]
            topping: Option<Topping>,
        },
    }
    let filled = defaulted::<Order>(Scheme::builder().defaults(weigh), r#"{"custom":{}}"#);
    assert_eq!(filled, r#"{"custom":{"topping":{"grams":50}}}"#);
}

#[test]
fn a_bad_default_is_an_error() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Disk {
        #[api(default = "large")]
        min_size: Option<Quantity>,
    }
    let error = defaulted::<Map<Vec<Disk>>>(Scheme::builder(), r#"{"a":[{}]}"#);
    assert!(error.starts_with("spec[a][0].minSize: "), "{error}");

    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Endless {
        #[api(default = Self { next: None })]
        next: Option<Box<Self>>,
    }
    assert!(defaulted::<Endless>(Scheme::builder(), "{}").contains("a default that holds a value of its own type"));
}

#[test]
fn an_unstructured_gets_its_kinds_defaults_and_no_other_change() {
    let builder = Scheme::builder().kind::<Dish<Layers>>().defaults(weigh);
    let scheme = builder.defaults(|layers: &mut Layers| layers.wrapped = None).build().unwrap();
    let object = |kind: &str, spec: &str| -> Unstructured {
        let api_version = Dish::<Layers>::GVK.api_version();
        json::from_str(&format!(r#"{{"apiVersion":"{api_version}","kind":"{kind}","x":1,"spec":{spec}}}"#)).unwrap()
    };
    let cases = [
        ("Dish", "null", "null", None),
        ("Dish", r#"{"list":[{"y":2}],"map":{}}"#, r#"{"list":[{"y":2,"grams":50}],"map":{}}"#, None),
        ("Dish", r#"{"wrapped":{},"below":null}"#, r#"{"below":null}"#, None),
        ("Dish", r#"{"boxed":{},"list":1}"#, r#"{"boxed":{},"list":1}"#, Some("spec.list")),
        ("Other", r#"{"boxed":{}}"#, r#"{"boxed":{}}"#, None),
    ];
    for (kind, before, after, fault) in cases {
        let mut changed = object(kind, before);
        let error = scheme.apply_defaults(&mut changed).err();
        assert_eq!(error.map(|error| error.path().to_string()).as_deref(), fault);
        assert_eq!(changed, object(kind, after));
    }
}
