//! Derived code compiles, without warnings, whatever names the user's module has.

use super::assert_json;

#[allow(dead_code, non_camel_case_types, unused_macros)]
#[deny(warnings, unused_qualifications, unused_results, unreachable_pub, trivial_casts, trivial_numeric_casts)]
#[no_implicit_prelude]
mod crowded {
    use ::apimachinery::{Object, Reflect};

    macro_rules! declare {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    declare!(Option Some None Result Ok Err Default Send Sync Any TypeId Shape Class Ref Mut Fields Kind S D);
    declare!(bool str usize u128 index serializer deserializer);
    mod core {}
    mod serde {}
    mod apimachinery {}
    macro_rules! panic {
        () => {};
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub(super) struct Field(pub(super) i32);

    #[deprecated]
    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub(super) enum Unit<T> {
        #[deprecated]
        Ok,
        Error {
            index: T,
        },
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub(super) struct Identity {
        #[deprecated]
        pub(super) field: Field,
    }

    #[deprecated]
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "", version = "v1", plural = "stores", cluster)]
    pub(super) struct Store {
        #[api(inline)]
        pub(super) metadata: Identity,
        #[api(serde)]
        pub(super) number: i32,
    }

    // serde's methods usually have parameters with these names.
    #[derive(Reflect)]
    struct Parameters<S, D>(::std::collections::BTreeMap<::std::string::String, Pair<S, D>>);

    #[derive(Reflect)]
    struct Pair<A, B> {
        a: A,
        b: B,
    }
}

#[test]
#[allow(deprecated)]
fn derived_code_ignores_the_names_around_it() {
    use crowded::{Field, Identity, Store, Unit};
    let store = Store { metadata: Identity { field: Field(1) }, number: 2 };
    assert_json(&store, r#"{"kind":"Store","apiVersion":"v1","field":1,"number":2}"#);
    assert_json(&vec![Unit::Ok, Unit::Error { index: 1 }], r#"[{"ok":{}},{"error":{"index":1}}]"#);
}
