//! What a CRD cannot express is an error that names the field and the way out.

use apimachinery::meta::{ObjectMeta, Time};
use apimachinery::schema::{Column, CrdBuilder, CrdVersion, WebhookAddress};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Str, Value};

use super::kinds::*;

/// `wanted` has, for each problem, its path and a part of its text.
#[track_caller]
fn assert_refused(builder: CrdBuilder, wanted: &[(&str, &str)]) {
    let error = builder.build().unwrap_err();
    assert_eq!(error.causes().len(), wanted.len(), "{error}");
    for (cause, (path, text)) in error.causes().iter().zip(wanted) {
        assert_eq!(cause.path().to_string(), *path, "{error}");
        assert!(cause.to_string().contains(text) && cause.hint().is_some(), "{cause}");
    }
}

#[test]
fn recursion_is_refused_where_the_type_comes_back() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Menu {
        sections: Vec<Section>,
        nest: Nest,
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    enum Section {
        Dish(Str),
        Inner { menu: Box<Menu> },
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Nest(Vec<Nest>);

    assert_refused(
        builder::<Holder<Menu>>(),
        &[
            ("v1.spec.sections[*].inner.menu", "`Menu` holds itself, which a CRD cannot express; mark this field"),
            ("v1.spec.nest[*]", "schemaless"),
        ],
    );
}

#[test]
fn a_bound_that_a_server_would_misread_is_refused() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Spec {
        #[api(minimum = -3.4e38, maximum = 3.4e38)]
        weight: f32,
    }
    assert_refused(builder::<Holder<Spec>>(), &[("v1.spec.weight", "a `maximum` this large")]);
}

#[test]
fn every_field_that_a_server_would_refuse_is_named() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Spec {
        #[api(serde)]
        host: Option<std::net::IpAddr>,
        #[api(list_keys = ["nome"])]
        misspelled: Vec<Slot>,
        #[api(list_keys = ["nullable"])]
        null_key: Vec<Choices>,
        #[api(list_keys = ["spec"])]
        struct_key: Vec<Holder<Slot>>,
        #[api(list_type = "set")]
        set: Vec<Slot>,
        #[api(list_type = "set")]
        gaps: Vec<Option<u8>>,
        #[api(minimum = 1)]
        time: Time,
        #[api(maximum = 1.5)]
        fraction: i32,
        #[api(maximum = 256)]
        byte: Option<u8>,
        #[api(values = ["a"])]
        number: i32,
        #[api(default = 0, minimum = 1)]
        low: Option<i32>,
        #[api(embedded_resource)]
        typed: Holder<bool>,
        #[api(rule("self > 1"))]
        untyped: Value,
        #[api(schema = "{")]
        broken: bool,
    }
    assert_refused(
        builder::<Holder<Spec>>(),
        &[
            ("v1.spec.host", "only serde knows"),
            ("v1.spec.misspelled", "no field `nome`"),
            ("v1.spec.nullKey", "`nullable` may be null"),
            ("v1.spec.structKey", "`spec` is no scalar"),
            ("v1.spec.set", "scalars or atomic"),
            ("v1.spec.gaps", "cannot be null"),
            ("v1.spec.time", "`minimum` does not suit the type string"),
            ("v1.spec.fraction", "`maximum` does not suit the type integer"),
            ("v1.spec.byte", "not within 0 and 255"),
            ("v1.spec.number", "`enum` does not suit"),
            ("v1.spec.low", "refuses its default"),
            ("v1.spec.typed", "needs `apiVersion` and `kind`"),
            ("v1.spec.untyped", "has no type"),
            ("v1.spec.broken", "no JSON object"),
        ],
    );
}

#[test]
fn a_malformed_pattern_is_refused() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Name(#[api(pattern = "(")] Str);
    assert_refused(builder::<Holder<Name>>(), &[("v1", "properties.spec.pattern")]);
}

#[test]
fn variants_that_share_an_object_must_agree() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(discriminator = "type")]
    enum Fuel {
        Wood {
            amount: i32,
        },
        Gas {
            amount: Str,
            #[api(default = 1, minimum = 1)]
            valves: i32,
        },
        Ruled(Ruled),
    }
    assert_refused(
        builder::<Holder<Fuel>>(),
        &[
            ("v1.spec.amount", "different schemas"),
            ("v1.spec.valves", "default to the other variants"),
            ("v1.spec", "`self.type != 'Ruled' || ..`"),
        ],
    );
}

#[test]
fn paths_must_lead_to_a_suitable_field() {
    type Change = fn(CrdVersion) -> CrdVersion;
    let cases: [(Change, &str); 9] = [
        (|it| it.column(Column::new("A", ".spec.replica")), "did you mean `replicas`?"),
        (|it| it.column(Column::new("A", "spec.replicas")), "write it like"),
        (|it| it.column(Column::new("A", ".spec.slots[0")), "write it like"),
        (|it| it.column(Column::new("A", ".spec.crust[0]")), "takes brackets"),
        (|it| it.selectable(".spec.slots"), "string or integer or boolean"),
        (|it| it.selectable(".metadata.name"), "outside lists and the metadata"),
        (|it| it.scale(".status.replicas", ".status.replicas", None), "starts with `.spec.`"),
        (|it| it.scale(".spec.replicas", ".status.selector", None), "of the type integer"),
        (|it| it.deprecated("two\nlines"), "one line"),
    ];
    for (change, text) in cases {
        assert_refused(builder::<Oven>().version("v1", change), &[("v1", text)]);
    }
}

#[test]
fn versions_must_fit_together() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "generated.example.com", version = "v2", kind = "Oven", plural = "ovens", cluster)]
    struct Global {
        #[api(max_properties = 3)]
        metadata: ObjectMeta,
    }
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen", version = "v1", plural = "sinks", cluster)]
    struct Sink {}

    let both = Scheme::builder().resource::<Oven>().resource::<Global>().build().unwrap();
    assert_refused(
        CrdBuilder::new::<Oven>(&both).without_conversion(),
        &[("", "v2 has another plural or scope"), ("v2.metadata", "the server owns this schema")],
    );
    assert_refused(CrdBuilder::new::<Oven>(&ovens()), &[("", "add a `conversion_webhook`")]);
    assert_refused(CrdBuilder::new::<Oven>(&Scheme::default()), &[("", "does not serve")]);
    assert_refused(builder::<Oven>().version("v9", |it| it), &[("", "no version v9")]);
    assert_refused(
        builder::<Oven>().conversion_webhook(WebhookAddress::url("http://a.example.com")),
        &[("", "use https")],
    );
    assert_refused(builder::<Sink>(), &[("", "needs a dot")]);
}
