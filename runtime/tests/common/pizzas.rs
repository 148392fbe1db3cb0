//! A kind in two versions for the tests of webhooks and manifests, with and without a cluster.

/// Declares the module `$name` with the kind in `$group`. Live tests share a cluster, so each needs its own group.
macro_rules! pizzas {
    ($name:ident, $group:literal) => {
        #[allow(dead_code)]
        pub mod $name {
            use apimachinery::scheme::{Scheme, SchemeBuilder};

            pub mod v1 {
                use apimachinery::{Object, Reflect, meta::ObjectMeta};

                #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
                #[object(group = $group, version = "v1", plural = "pizzas", namespaced)]
                pub struct Pizza {
                    pub metadata: ObjectMeta,
                    pub cuts: i32,
                }
            }

            pub mod v2 {
                use apimachinery::{Object, Reflect, Str, meta::ObjectMeta};

                #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
                #[object(group = $group, version = "v2", plural = "pizzas", namespaced)]
                pub struct Pizza {
                    pub metadata: ObjectMeta,
                    pub slices: i32,
                    pub crust: Option<Str>,
                }
            }

            /// Both versions, with `v2` as the hub.
            pub fn versions() -> SchemeBuilder {
                Scheme::builder().resource::<v1::Pizza>().resource::<v2::Pizza>().hub::<v2::Pizza>().spoke(
                    |old: v1::Pizza, _| {
                        assert_ne!(old.cuts, 13, "this conversion is superstitious");
                        Ok(v2::Pizza { metadata: old.metadata, slices: old.cuts * 2, crust: None })
                    },
                    |new: v2::Pizza, _| Ok(v1::Pizza { metadata: new.metadata, cuts: new.slices / 2 }),
                )
            }

            /// Those, with a default and a rule on the hub.
            pub fn scheme() -> Scheme {
                versions()
                    .defaults(|pizza: &mut v2::Pizza| {
                        if pizza.slices == 0 {
                            pizza.slices = 8;
                        }
                    })
                    .validation(|pizza: &v2::Pizza, errors| {
                        if pizza.slices < 0 {
                            errors.invalid("slices", &pizza.slices, "must be positive");
                        }
                    })
                    .build()
                    .unwrap()
            }
        }
    };
}
pub(crate) use pizzas;
