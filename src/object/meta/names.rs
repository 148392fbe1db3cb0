//! Groups, versions, kinds and resources as fields of an object.
//!
//! The types of the same names at the crate's root are keys: opaque, and cheap to clone and hash.

use crate::{Reflect, Str, UnknownFields};

macro_rules! wire_name {
    ($name:ident { $($part:ident = $tag:tt),+ }) => {
        #[doc = concat!("A [`", stringify!($name), "`](crate::", stringify!($name), ") as a field of an object.")]
        #[doc = "It converts to and from that type."]
        #[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
        #[api(debug)]
        pub struct $name {
            $(
                #[doc = concat!("The ", stringify!($part), ".")]
                #[api(tag = $tag)]
                pub $part: Str,
            )+
            #[doc(hidden)]
            #[api(unknown)]
            pub _unknown: UnknownFields,
        }

        impl From<&crate::$name> for $name {
            fn from(name: &crate::$name) -> Self {
                Self { $($part: name.$part().into(),)+ _unknown: UnknownFields::new() }
            }
        }

        impl From<crate::$name> for $name {
            fn from(name: crate::$name) -> Self {
                Self::from(&name)
            }
        }

        impl From<&$name> for crate::$name {
            fn from(name: &$name) -> Self {
                Self::new($(&name.$part),+)
            }
        }

        impl From<$name> for crate::$name {
            fn from(name: $name) -> Self {
                Self::from(&name)
            }
        }
    };
}

wire_name!(GroupKind { group = 1, kind = 2 });
wire_name!(GroupResource { group = 1, resource = 2 });
wire_name!(GroupVersionKind { group = 1, version = 2, kind = 3 });
wire_name!(GroupVersionResource { group = 1, version = 2, resource = 3 });
