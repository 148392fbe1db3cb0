//! Selectors in the structured form that objects hold.

use crate::{Map, Reflect, Str, UnknownFields, string_enum};

/// Picks the objects whose labels meet all of its terms. An empty one picks every object.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug, map_type = "atomic")]
pub struct LabelSelector {
    /// Labels that must have exactly these values.
    #[api(tag = 1, omit_empty)]
    pub match_labels: Map<Str>,
    /// Further terms.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub match_expressions: Vec<LabelSelectorRequirement>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One term of a [`LabelSelector`].
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug)]
pub struct LabelSelectorRequirement {
    /// The label.
    #[api(tag = 1)]
    pub key: Str,
    /// The test.
    #[api(tag = 2)]
    pub operator: LabelSelectorOperator,
    /// At least one for `In` and `NotIn`, and otherwise none.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub values: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// How a label is tested.
    pub struct LabelSelectorOperator {
        /// It has one of the values.
        IN = "In",
        /// It is absent, or has none of the values.
        NOT_IN = "NotIn",
        /// It is present.
        EXISTS = "Exists",
        /// It is absent.
        DOES_NOT_EXIST = "DoesNotExist",
    }
}

/// One term of a field selector.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug)]
pub struct FieldSelectorRequirement {
    /// The field, such as `spec.nodeName`.
    #[api(tag = 1)]
    pub key: Str,
    /// The test.
    #[api(tag = 2)]
    pub operator: FieldSelectorOperator,
    /// At least one for `In` and `NotIn`, and otherwise none.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub values: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// How a field is tested.
    pub struct FieldSelectorOperator {
        /// It has one of the values.
        IN = "In",
        /// It has none of the values.
        NOT_IN = "NotIn",
        /// It is present.
        EXISTS = "Exists",
        /// It is absent.
        DOES_NOT_EXIST = "DoesNotExist",
    }
}
