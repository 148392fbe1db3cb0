//! `#[derive(Convert)]`.

use std::collections::{BTreeMap, HashMap};

use apimachinery::meta::{self, ObjectMeta};
use apimachinery::scheme::{Context, ConvertFrom, Scheme};
use apimachinery::{Convert, Error, Map, Object, Reflect, Result, Str, UnknownFields, json};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "test.example.com", version = "v2", kind = "Order")]
struct Hub {
    metadata: ObjectMeta,
    count: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object, Convert)]
#[object(group = "test.example.com", version = "v1", kind = "Order")]
#[convert(with = Hub)]
struct Spoke {
    metadata: ObjectMeta,
    #[convert(from = narrow, into = i64::from)]
    count: i8,
}

fn narrow(number: i64) -> Result<i8> {
    number.try_into().map_err(|_| Error::invalid("too large"))
}

/// Converts any value, by borrowing the context of another conversion.
fn convert<A: Send + 'static, B: ConvertFrom<A> + Send + 'static>(value: A) -> Result<B> {
    let (value, (sender, receiver)) = (std::sync::Mutex::new(Some(value)), std::sync::mpsc::channel());
    let to_hub = move |_: Spoke, context: &Context<'_>| {
        sender.send(B::convert_from(value.lock().unwrap().take().unwrap(), context)).unwrap();
        Ok(Hub::default())
    };
    let scheme = Scheme::builder().hub::<Hub>().spoke(to_hub, Spoke::convert_from).build().unwrap();
    scheme.convert::<Hub>(Spoke::default()).unwrap();
    receiver.recv().unwrap()
}

/// What the `A` in `text` converts to, as JSON or as an error.
fn converted<A: Reflect, B: Reflect + ConvertFrom<A>>(text: &str) -> String {
    match convert::<A, B>(json::from_str(text).unwrap()) {
        Ok(value) => json::to_string(&value).unwrap(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_both_ways<A: Reflect + ConvertFrom<B>, B: Reflect + ConvertFrom<A>>(a: &str, b: &str) {
    assert_eq!(converted::<A, B>(a), b);
    assert_eq!(converted::<B, A>(b), a);
}

#[derive(Debug, PartialEq, Reflect)]
struct Wide {
    #[api(rename = "N")]
    number: i64,
}

#[derive(Debug, PartialEq, Reflect, Convert)]
#[convert(with = Wide)]
struct Narrow {
    #[convert(rename = number, from = narrow, into = i64::from)]
    n: i8,
}

#[test]
fn a_derived_spoke_needs_no_functions() {
    let scheme = Scheme::builder().hub::<Hub>().spoke_of::<Spoke, Hub>().build().unwrap();
    assert_eq!(scheme.convert::<Hub>(Spoke { count: 3, ..Default::default() }).unwrap().count, 3);
    let error = scheme.convert::<Spoke>(Hub { count: 300, ..Default::default() }).unwrap_err();
    assert_eq!(error.path().to_string(), "count");
}

#[test]
fn fields_of_one_type_keep_their_memory() {
    #[derive(Reflect)]
    struct Old {
        items: Vec<Wide>,
        boxed: Option<Box<Wide>>,
    }
    #[derive(Reflect, Convert)]
    #[convert(with = Old)]
    struct New {
        items: Vec<Wide>,
        boxed: Option<Box<Wide>>,
    }
    let mut old: Old = json::from_str(r#"{"items":[{"N":1}],"boxed":{"N":2}}"#).unwrap();
    old.items.reserve_exact(99);
    let before = (old.items.as_ptr(), old.items.capacity(), old.boxed.as_deref().map(std::ptr::from_ref));
    let new: New = convert(old).unwrap();
    assert_eq!((new.items.as_ptr(), new.items.capacity(), new.boxed.as_deref().map(std::ptr::from_ref)), before);
}

#[derive(Reflect)]
struct WideTree {
    #[api(omit_empty)]
    r#type: String,
    #[api(omit_empty)]
    child_list: Vec<WideTree>,
    boxed: Option<Box<Wide>>,
    unboxed: Option<Wide>,
    #[api(omit_empty)]
    map: Map<Vec<Wide>>,
    #[api(omit_empty)]
    sorted: BTreeMap<String, Wide>,
    #[api(omit_empty)]
    hashed: HashMap<String, Wide>,
    #[api(inline)]
    rest: WideRest,
}

#[derive(Reflect)]
struct WideRest {
    choice: Option<WideChoice>,
}

#[derive(Reflect)]
enum WideChoice {
    Nothing,
    One(Wide),
    Several { first_one: Wide, label: Str },
}

#[derive(Reflect, Convert)]
#[convert(with = WideTree)]
struct NarrowTree {
    #[api(omit_empty)]
    r#type: Str,
    #[api(omit_empty)]
    child_list: Vec<Self>,
    boxed: Option<Box<Narrow>>,
    unboxed: Option<Box<Narrow>>,
    #[api(omit_empty)]
    map: Map<Vec<Narrow>>,
    #[api(omit_empty)]
    sorted: BTreeMap<String, Narrow>,
    #[api(omit_empty)]
    hashed: HashMap<String, Narrow>,
    #[api(inline)]
    rest: NarrowRest,
}

#[derive(Reflect, Convert)]
#[convert(with = WideRest)]
struct NarrowRest {
    choice: Option<NarrowChoice>,
}

#[derive(Reflect, Convert)]
#[convert(with = WideChoice)]
enum NarrowChoice {
    #[convert(rename = Nothing)]
    Empty,
    One(Narrow),
    #[convert(ignore = [label = "none"])]
    Several {
        first_one: Narrow,
    },
}

#[test]
fn differing_fields_convert_through_containers_and_errors_gain_the_path() {
    let cases = [
        (r#"{"type":"a","boxed":@}"#, "boxed.N"),
        (r#"{"unboxed":@}"#, "unboxed.N"),
        (r#"{"childList":[{},{"childList":[{"boxed":@}]}]}"#, "childList[1].childList[0].boxed.N"),
        (r#"{"map":{"a":[],"b":[@]}}"#, "map[b][0].N"),
        (r#"{"sorted":{"k":@}}"#, "sorted[k].N"),
        (r#"{"hashed":{"k":@}}"#, "hashed[k].N"),
        (r#"{"choice":{"one":@}}"#, "choice.one.N"),
    ];
    for (text, path) in cases {
        assert_both_ways::<WideTree, NarrowTree>(&text.replace('@', r#"{"N":7}"#), &text.replace('@', r#"{"n":7}"#));
        assert_eq!(converted::<WideTree, NarrowTree>(&text.replace('@', r#"{"N":700}"#)), format!("{path}: too large"));
    }
}

#[test]
fn enums_convert_by_variant() {
    #[derive(Reflect)]
    enum Size {
        Small,
        Large,
    }
    #[derive(Reflect, Convert)]
    #[convert(with = Size)]
    enum Portion {
        #[convert(rename = Large)]
        Family,
        Small,
    }
    assert_both_ways::<Size, Portion>(r#""Small""#, r#""Small""#);
    assert_both_ways::<Size, Portion>(r#""Large""#, r#""Family""#);
    assert_both_ways::<WideChoice, NarrowChoice>(r#"{"nothing":{}}"#, r#"{"empty":{}}"#);
    assert_both_ways::<WideChoice, NarrowChoice>(
        r#"{"several":{"firstOne":{"N":1},"label":"none"}}"#,
        r#"{"several":{"firstOne":{"n":1}}}"#,
    );
    let too_large = r#"{"several":{"firstOne":{"N":700}}}"#;
    assert_eq!(converted::<WideChoice, NarrowChoice>(too_large), "several.firstOne.N: too large");
}

#[test]
fn fields_of_one_side_are_dropped_and_come_back_as_defaults() {
    #[derive(Reflect)]
    struct Old {
        kept: i32,
        oven: Str,
        slices: Option<u8>,
        #[api(skip)]
        cache: u8,
    }
    #[derive(Reflect, Convert)]
    #[convert(with = Old, ignore = [oven, slices = 8, cache])]
    struct New {
        kept: i32,
        #[convert(drop)]
        note: Str,
        #[convert(default = "thin")]
        crust: Str,
    }
    assert_eq!(converted::<Old, New>(r#"{"kept":1,"oven":"a","slices":2}"#), r#"{"kept":1,"note":"","crust":"thin"}"#);
    assert_eq!(converted::<New, Old>(r#"{"kept":1,"note":"a","crust":"b"}"#), r#"{"kept":1,"oven":"","slices":8}"#);
}

#[test]
fn unknown_fields_move_across_unless_the_other_side_declares_their_names() {
    #[derive(Reflect, Convert)]
    #[convert(with = meta::LabelSelector)]
    struct Selector {
        #[api(omit_empty)]
        #[convert(rename = match_labels)]
        labels: Map<Str>,
        #[convert(rename = match_expressions)]
        rules: Vec<meta::LabelSelectorRequirement>,
        #[api(unknown)]
        rest: UnknownFields,
    }
    let rule = r#"{"key":"a","operator":"Exists","inner":1}"#;
    assert_eq!(
        converted::<meta::LabelSelector, Selector>(&format!(r#"{{"matchExpressions":[{rule}],"rules":1}}"#)),
        format!(r#"{{"rules":[{rule}]}}"#)
    );
    assert_eq!(converted::<Selector, meta::LabelSelector>(r#"{"matchLabels":1}"#), "{}");
    assert_both_ways::<meta::LabelSelector, Selector>(r#"{"future":[1]}"#, r#"{"rules":[],"future":[1]}"#);
}

#[test]
fn unknown_fields_of_a_struct_variant_move_across() {
    #[derive(Reflect)]
    enum New {
        Wood {
            logs: u8,
            #[api(unknown)]
            rest: UnknownFields,
        },
    }
    #[derive(Reflect, Convert)]
    #[convert(with = New)]
    enum Old {
        #[convert(ignore = [rest])]
        Wood {
            logs: u8,
            #[api(unknown)]
            rest: UnknownFields,
        },
    }
    let text = r#"{"wood":{"logs":2,"future":1}}"#;
    assert_both_ways::<New, Old>(text, text);
}

#[test]
fn a_function_may_take_the_context() {
    fn version(_: i64, context: &Context<'_>) -> Result<Str> {
        Ok(context.target().version().into())
    }
    #[derive(Reflect, Convert)]
    #[convert(with = Wide)]
    struct Stamp {
        #[convert(from = version, into = |text: Str| text.len() as i64)]
        number: Str,
    }
    assert_both_ways::<Wide, Stamp>(r#"{"N":2}"#, r#"{"number":"v2"}"#);
}

#[test]
fn a_type_may_be_generic_or_a_newtype_and_have_several_counterparts() {
    #[derive(Reflect)]
    struct Pair<A, B> {
        a: A,
        b: B,
    }
    #[derive(Reflect)]
    struct Single<A> {
        a: A,
    }
    #[derive(Reflect, Convert)]
    #[convert(with = Pair<T, u8>, ignore = [b])]
    #[convert(with = Single<T>)]
    struct Ours<T> {
        #[convert(rename = a)]
        x: T,
    }
    assert_both_ways::<Pair<Str, u8>, Ours<Str>>(r#"{"a":"s","b":0}"#, r#"{"x":"s"}"#);
    assert_both_ways::<Single<bool>, Ours<bool>>(r#"{"a":true}"#, r#"{"x":true}"#);

    #[derive(Reflect)]
    struct WideList(Vec<Wide>);
    #[derive(Reflect, Convert)]
    #[convert(with = WideList)]
    struct NarrowList(Vec<Narrow>);
    assert_both_ways::<WideList, NarrowList>(r#"[{"N":1}]"#, r#"[{"n":1}]"#);
    assert_eq!(converted::<WideList, NarrowList>(r#"[{"N":700}]"#), "[0].N: too large");
}
