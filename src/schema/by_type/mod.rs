//! Checking an untyped object against the type that a scheme has for its kind.

mod required;

use self::required::is_required;
use super::resource::{checked_metadata, generated_name};
use super::structural::place::Place;
use super::structural::report::{ErrorReport, PrunedFields};
use crate::base::findings::Wanted;
use crate::format::document::read_as;
use crate::format::model;
use crate::meta::{Duration, IntOrString, MicroTime, Quantity, Time};
use crate::reflect::{EnumShape, Field, IntShape, ScalarShape, Shape, StructShape};
use crate::scheme::Scheme;
use crate::validation::{self, FieldError, FieldErrors, NameFormat};
use crate::{Bytes, Error, ErrorKind, GroupVersionKind, Map, Object, Reflect, Result, Str, Unstructured, Value};

/// Removes the fields that the type of `object`'s kind does not have, and gives a finding for each.
///
/// It fails if `scheme` does not know the kind. For an example, see [`validate_by_type`].
pub fn prune_by_type(scheme: &Scheme, object: &mut Unstructured) -> Result<Vec<Error>> {
    let mut unknown = PrunedFields::default();
    if let Shape::Struct(shape) = scheme.new_object(&gvk_of(object)?)?.erased_shape() {
        prune_struct(shape, object.content_mut(), &Place::Root, &mut unknown);
    }
    Ok(unknown.finish())
}

/// The errors of a new object that its type shows: wrong types, missing required fields and bad
/// metadata. A server checks much more of its built-in kinds.
///
/// It fails if `scheme` does not know the kind.
///
/// ```
/// use apimachinery::{Object, Reflect, Unstructured, meta::ObjectMeta, schema, scheme::Scheme, yaml};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Pizza {
///     metadata: ObjectMeta,
///     slices: i32,
/// }
///
/// let scheme = Scheme::builder().kind::<Pizza>().build()?;
/// let mut pizza: Unstructured = yaml::from_str("{apiVersion: example.com/v1, kind: Pizza, metadata: {name: a}, slice: 8}")?;
/// assert_eq!(schema::prune_by_type(&scheme, &mut pizza)?[0].path().to_string(), "slice");
/// assert_eq!(schema::validate_by_type(&scheme, &pizza)?.to_string(), "slices: Required value");
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn validate_by_type(scheme: &Scheme, object: &Unstructured) -> Result<FieldErrors> {
    let gvk = gvk_of(object)?;
    let mut typed = scheme.new_object(&gvk)?;
    let mut errors = ErrorReport::default();
    if let Shape::Struct(shape) = typed.erased_shape() {
        check_struct(shape, object.content(), &Place::Root, &mut errors);
    }
    // Decoding sees into unions and serde-only types as well, but stops at its first error.
    if errors.is_empty()
        && let Err(error) = object.read_into(&mut *typed, Wanted::Nothing)
    {
        errors.add(|| type_error(&error));
    }
    let metadata = checked_metadata(object.content().get("metadata").unwrap_or(&Value::Null));
    if let (Ok(mut metadata), Some(_)) = (metadata, typed.metadata()) {
        let format = name_format(&gvk);
        // The server makes up a name for a LimitRange that has none.
        let gets_a_name = !metadata.generate_name.is_empty() || (gvk.group(), gvk.kind()) == ("", "LimitRange");
        if format.is_none() || (metadata.name.is_empty() && gets_a_name) {
            metadata.name = generated_name(format.map_or("", |_| &metadata.generate_name));
        }
        let format = format.unwrap_or(NameFormat::PathSegment);
        errors.add_all(validation::metadata("metadata", &metadata, !metadata.namespace.is_empty(), format));
    }
    Ok(errors.finish())
}

fn gvk_of(object: &Unstructured) -> Result<GroupVersionKind> {
    object.gvk().ok_or_else(|| Error::new(ErrorKind::MissingKind, "the object needs an apiVersion and a kind"))
}

/// The format of the kind's names. `None` for the kinds that are requests, such as `TokenReview`, and need no name.
fn name_format(gvk: &GroupVersionKind) -> Option<NameFormat> {
    Some(match (gvk.group(), gvk.kind()) {
        ("authentication.k8s.io" | "authorization.k8s.io", _) => return None,
        ("", "Namespace") | ("apps", "StatefulSet") => NameFormat::DnsLabel,
        ("", "Service") => NameFormat::Dns1035Label,
        ("rbac.authorization.k8s.io" | "certificates.k8s.io" | "apiregistration.k8s.io" | "policy", _)
        | (_, "Event" | "IPAddress" | "CSIDriver" | "LeaseCandidate" | "StorageVersion") => NameFormat::PathSegment,
        _ => NameFormat::DnsSubdomain,
    })
}

fn prune(shape: Shape, value: &mut Value, place: &Place<'_>, unknown: &mut PrunedFields) {
    match (shape, value) {
        (Shape::Option(inner), value) => prune(inner(), value, place, unknown),
        (Shape::Newtype(newtype), value) => prune((newtype.inner)(), value, place, unknown),
        (Shape::Struct(shape), value) if shape.is(StructShape::UNION) => {
            if let Some(shape) = alternative(shape, value) {
                prune(shape, value, place, unknown);
            }
        }
        (Shape::Struct(shape), Value::Map(members)) => prune_struct(shape, members, place, unknown),
        (Shape::Enum(shape), Value::Map(members)) if !shape.plain => prune_enum(shape, members, place, unknown),
        (Shape::Map(inner), Value::Map(entries)) => {
            for (key, value) in entries {
                prune(inner(), value, &place.field(key), unknown);
            }
        }
        (Shape::List(inner), Value::List(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                prune(inner(), item, &place.index(index), unknown);
            }
        }
        _ => {}
    }
}

fn prune_struct(shape: &StructShape, members: &mut Map<Value>, place: &Place<'_>, unknown: &mut PrunedFields) {
    members.retain(|name, value| {
        match shape.member(name) {
            Some(field) => prune((field.shape)(), value, &place.field(name), unknown),
            None if shape.identity.is_some() && matches!(name.as_str(), "apiVersion" | "kind") => {}
            None => {
                unknown.field(name, &place.field(name), || shape.members().iter().map(|field| field.name).collect());
                return false;
            }
        }
        true
    });
}

/// Prunes the payload of a known variant. An unknown variant is left as it is, and decoding refuses it.
#[inline(never)]
fn prune_enum(shape: &EnumShape, members: &mut Map<Value>, place: &Place<'_>, unknown: &mut PrunedFields) {
    let Some(key) = shape.discriminator else {
        for (name, value) in members.iter_mut() {
            if let Some(variant) = shape.member(name) {
                prune((variant.shape)(), value, &place.field(name), unknown);
            }
        }
        return;
    };
    if let Some(payload) = shape.named_payload(members) {
        // The discriminator is not a field of the payload, so it is set aside.
        let name = members.remove(key);
        prune_struct(payload, members, place, unknown);
        if let Some(name) = name {
            members.insert(key, name);
        }
    }
}

/// The member of a union that an object or a list is read into.
fn alternative(union: &StructShape, value: &Value) -> Option<Shape> {
    let unwrapped = |field: &Field| match (field.shape)() {
        Shape::Option(inner) => inner(),
        shape => shape,
    };
    let fits =
        |shape: &Shape| matches!((shape, value), (Shape::Struct(_), Value::Map(_)) | (Shape::List(_), Value::List(_)));
    union.fields.iter().map(unwrapped).find(fits)
}

fn check(shape: Shape, value: &Value, place: &Place<'_>, errors: &mut ErrorReport) {
    match (shape, value) {
        // A `null` item or map value decodes as an empty struct, which may lack required fields.
        (Shape::Struct(shape), Value::Null) if !shape.is(StructShape::UNION) => {
            check_struct(shape, &Map::new(), place, errors)
        }
        (_, Value::Null) => {}
        (Shape::Option(inner), _) => check(inner(), value, place, errors),
        (Shape::Newtype(newtype), _) => check((newtype.inner)(), value, place, errors),
        (Shape::Struct(shape), _) if shape.is(StructShape::UNION) => {
            if let Some(shape) = alternative(shape, value) {
                check(shape, value, place, errors);
            }
        }
        (Shape::Struct(shape), Value::Map(members)) => check_struct(shape, members, place, errors),
        (Shape::Enum(shape), Value::Map(members)) if shape.discriminator.is_some() => {
            if let Some(payload) = shape.named_payload(members) {
                check_struct(payload, members, place, errors);
            }
        }
        (Shape::Enum(shape), Value::Map(members)) if !shape.plain => {
            for variant in shape.variants {
                if let Some(value) = members.get(variant.name)
                    && !value.is_null()
                {
                    check((variant.shape)(), value, &place.field(variant.name), errors);
                }
            }
        }
        (Shape::Map(inner), Value::Map(entries)) => {
            for (key, value) in entries {
                check(inner(), value, &Place::Key(place, key), errors);
            }
        }
        (Shape::List(inner), Value::List(items)) => {
            for (index, item) in items.iter().enumerate() {
                check(inner(), item, &place.index(index), errors);
            }
        }
        _ => check_leaf(shape, value, place, errors),
    }
}

fn check_struct(shape: &'static StructShape, members: &Map<Value>, place: &Place<'_>, errors: &mut ErrorReport) {
    for field in shape.members() {
        match members.get(field.name) {
            Some(value) if !value.is_null() => check((field.shape)(), value, &place.field(field.name), errors),
            _ if is_required(shape, field, place) => {
                errors.add(|| FieldError::required(place.field(field.name).path(), ""));
            }
            _ => {}
        }
    }
}

#[inline(never)]
fn check_leaf(shape: Shape, value: &Value, place: &Place<'_>, errors: &mut ErrorReport) {
    fn read<T: Reflect>(value: &Value) -> Result<T> {
        read_as(|place, reading| model::from_value(value, place, reading))
    }
    let in_range = |shape: IntShape, number: i64| (shape.range().0..=shape.range().1).contains(&number.into());
    let outcome = match (shape, value) {
        (Shape::Str, Value::Str(_)) | (Shape::Bool, Value::Bool(_)) => return,
        (Shape::Int(shape), Value::Int(number)) if !in_range(shape, *number) => Err(shape.overflow()),
        (Shape::Int(IntShape { signed: true, .. }), _) => read::<i64>(value).map(drop),
        (Shape::Int(_), _) => read::<u64>(value).map(drop),
        (Shape::Bool, _) => read::<bool>(value).map(drop),
        (Shape::Float32 | Shape::Float64, _) => read::<f64>(value).map(drop),
        (Shape::Str, _) => read::<Str>(value).map(drop),
        (Shape::Bytes, _) => read::<Bytes>(value).map(drop),
        (Shape::Scalar(ScalarShape::Time), _) => read::<Time>(value).map(drop),
        (Shape::Scalar(ScalarShape::MicroTime), _) => read::<MicroTime>(value).map(drop),
        (Shape::Scalar(ScalarShape::Duration), _) => read::<Duration>(value).map(drop),
        (Shape::Scalar(ScalarShape::Quantity), _) => read::<Quantity>(value).map(drop),
        (Shape::Scalar(ScalarShape::IntOrString), _) => read::<IntOrString>(value).map(drop),
        (Shape::List(_), _) => Err(Error::mismatch("a list", value.type_name())),
        (Shape::Map(_) | Shape::Struct(_), _) => Err(Error::mismatch("an object", value.type_name())),
        _ => return,
    };
    if let Err(error) = outcome {
        errors.add(|| type_error(&error.within(&place.path())));
    }
}

/// A decoding error as a field error. It shows no value, since the object may be a Secret.
fn type_error(error: &Error) -> FieldError {
    let detail = error.hint().map_or(error.message().into(), |hint| format!("{}; {hint}", error.message()));
    match error.kind() {
        ErrorKind::Type => FieldError::type_invalid(error.path(), "", detail).without_value(),
        _ => FieldError::invalid(error.path(), "", detail).without_value(),
    }
}
