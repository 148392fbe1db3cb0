//! The kind `Flunder`, which refers to another Flunder or to a Fischer. v1beta1 is the hub.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::validation::FieldErrors;
use apimachinery::{Convert, Object, Reflect, Result, Str};

const FLUNDER: &str = "Flunder";
const FISCHER: &str = "Fischer";

pub fn scheme() -> Result<Scheme> {
    Scheme::builder()
        .resource::<v1beta1::Flunder>()
        .resource::<v1alpha1::Flunder>()
        .hub::<v1beta1::Flunder>()
        .spoke_of::<v1alpha1::Flunder, v1beta1::Flunder>()
        .defaults(v1alpha1::set_defaults)
        .validation(v1beta1::validate)
        .build()
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct FlunderStatus {}

pub mod v1beta1 {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "wardle.example.com", version = "v1beta1", plural = "flunders", namespaced)]
    pub struct Flunder {
        pub metadata: ObjectMeta,
        #[api(optional)]
        pub spec: FlunderSpec,
        #[api(optional)]
        pub status: FlunderStatus,
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub struct FlunderSpec {
        #[api(omit_empty)]
        pub flunder_reference: Str,
        #[api(omit_empty)]
        pub fischer_reference: Str,
        #[api(omit_empty)]
        pub reference_type: Str,
    }

    /// The reference that the type names must be set, and no other.
    pub fn validate(spec: &FlunderSpec, errors: &mut FieldErrors) {
        if !["", FLUNDER, FISCHER].contains(&spec.reference_type.as_str()) {
            errors.invalid("referenceType", &spec.reference_type, "is neither Flunder nor Fischer");
        }
        let references = [
            ("flunderReference", &spec.flunder_reference, FLUNDER),
            ("fischerReference", &spec.fischer_reference, FISCHER),
        ];
        for (field, reference, kind) in references {
            let is_named = spec.reference_type == kind;
            if is_named && reference.is_empty() {
                errors.invalid(field, reference, "is needed for this referenceType");
            } else if !is_named && !reference.is_empty() {
                errors.invalid(field, reference, "does not go with this referenceType");
            }
        }
    }
}

pub mod v1alpha1 {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "wardle.example.com", version = "v1alpha1", plural = "flunders", namespaced)]
    #[convert(with = v1beta1::Flunder)]
    pub struct Flunder {
        pub metadata: ObjectMeta,
        #[api(optional)]
        #[convert(from = join_references, into = split_reference)]
        pub spec: FlunderSpec,
        #[api(optional)]
        pub status: FlunderStatus,
    }

    #[derive(Clone, Debug, PartialEq, Reflect)]
    pub struct FlunderSpec {
        #[api(omit_empty)]
        pub reference: Str,
        pub reference_type: Option<Str>,
    }

    pub fn set_defaults(spec: &mut FlunderSpec) {
        let has_type = spec.reference_type.as_ref().is_some_and(|kind| !kind.is_empty());
        if !has_type && !spec.reference.is_empty() {
            spec.reference_type = Some(FLUNDER.into());
        }
    }

    fn join_references(spec: v1beta1::FlunderSpec) -> FlunderSpec {
        let reference = if spec.reference_type == FISCHER { spec.fischer_reference } else { spec.flunder_reference };
        let reference_type = Some(spec.reference_type).filter(|kind| !kind.is_empty());
        FlunderSpec { reference, reference_type }
    }

    fn split_reference(spec: FlunderSpec) -> v1beta1::FlunderSpec {
        let reference_type = spec.reference_type.unwrap_or_default();
        let (flunder_reference, fischer_reference) =
            if reference_type == FISCHER { (Str::default(), spec.reference) } else { (spec.reference, Str::default()) };
        v1beta1::FlunderSpec { flunder_reference, fischer_reference, reference_type }
    }
}
