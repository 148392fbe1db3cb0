//! What the code of `#[derive(Convert)]` calls.
//!
//! A derive sees neither the other side's fields nor their types. So the traits here have a
//! parameter, `How`, that keeps their impls from overlapping and that the compiler infers, and the
//! other side's fields are checked in a constant, against [`Reflect::RUST_NAMES`].

use super::{Context, ConvertFrom};
use crate::base::identity::TypeMeta;
use crate::reflect::{Field, Fields, Mut, Shape, StructShape};
use crate::{Error, Map, Reflect, Result, Value};

pub struct Moved;
pub struct Converted;
pub struct Boxed<How>(How);
pub struct Unboxed<How>(How);

/// How a field of type `A` becomes one of this type when no function is given.
#[diagnostic::on_unimplemented(
    message = "this field cannot be converted from `{A}` to `{Self}`",
    note = "derive `Convert` between the two types, or give the field `#[convert(from = .., into = ..)]`"
)]
pub trait FieldFrom<A, How>: Sized {
    /// Moves or converts `value`.
    fn field_from(value: A, context: &Context<'_>) -> Result<Self>;
}

#[diagnostic::do_not_recommend]
impl<A> FieldFrom<A, Moved> for A {
    #[inline]
    fn field_from(value: A, _: &Context<'_>) -> Result<A> {
        Ok(value)
    }
}

#[diagnostic::do_not_recommend]
impl<A, B: ConvertFrom<A>> FieldFrom<A, Converted> for B {
    #[inline]
    fn field_from(value: A, context: &Context<'_>) -> Result<B> {
        B::convert_from(value, context)
    }
}

// Built-in kinds box their optional structs, and users' types mostly do not.
#[diagnostic::do_not_recommend]
impl<A, B: FieldFrom<A, How>, How> FieldFrom<Option<A>, Boxed<How>> for Option<Box<B>> {
    fn field_from(value: Option<A>, context: &Context<'_>) -> Result<Self> {
        value.map(|value| B::field_from(value, context).map(Box::new)).transpose()
    }
}

#[diagnostic::do_not_recommend]
impl<A, B: FieldFrom<A, How>, How> FieldFrom<Option<Box<A>>, Unboxed<How>> for Option<B> {
    fn field_from(value: Option<Box<A>>, context: &Context<'_>) -> Result<Self> {
        value.map(|value| B::field_from(*value, context)).transpose()
    }
}

pub struct Plain;
pub struct Fallible;
pub struct WithContext;

/// A function that `from` or `into` may name.
#[diagnostic::on_unimplemented(
    message = "this function does not convert `{A}` to `{B}`",
    note = "it must take the value and return `{B}` or `Result<{B}>`; one that returns a `Result` may also take `&Context`"
)]
pub trait FieldFunction<A, B, How> {
    /// Calls the function with what it takes.
    fn convert_field(self, value: A, context: &Context<'_>) -> Result<B>;
}

#[diagnostic::do_not_recommend]
impl<A, B, F: FnOnce(A) -> B> FieldFunction<A, B, Plain> for F {
    fn convert_field(self, value: A, _: &Context<'_>) -> Result<B> {
        Ok(self(value))
    }
}

#[diagnostic::do_not_recommend]
impl<A, B, F: FnOnce(A) -> Result<B>> FieldFunction<A, B, Fallible> for F {
    fn convert_field(self, value: A, _: &Context<'_>) -> Result<B> {
        self(value)
    }
}

#[diagnostic::do_not_recommend]
impl<A, B, F: FnOnce(A, &Context<'_>) -> Result<B>> FieldFunction<A, B, WithContext> for F {
    fn convert_field(self, value: A, context: &Context<'_>) -> Result<B> {
        self(value, context)
    }
}

/// Takes the named unknown fields of a struct or a struct variant that is being converted.
#[inline]
pub fn take_unknown<T: Reflect>(source: &mut T) -> Map<Value> {
    take_named(T::shape(), source.place())
}

fn take_named(shape: Shape, place: Mut<'_>) -> Map<Value> {
    match own_fields(shape, place) {
        Some((_, fields)) if fields.unknown().is_some() => {
            fields.unknown_mut().map(|kept| std::mem::take(&mut kept.named)).unwrap_or_default()
        }
        _ => Map::new(),
    }
}

/// Gives `unknown` fields to the result of a conversion, if it has a member for them.
#[inline]
pub fn give_unknown<T: Reflect>(mut target: T, unknown: Map<Value>) -> T {
    if !unknown.is_empty() {
        give_named(T::shape(), target.place(), unknown);
    }
    target
}

fn give_named(outer: Shape, place: Mut<'_>, unknown: Map<Value>) {
    let Some((shape, fields)) = own_fields(outer, place) else { return };
    let Some(kept) = fields.unknown_mut() else { return };
    // A name that the target declares means something else there, and has passed none of its checks.
    let is_declared = |name: &str| {
        shape.member(name).is_some()
            || matches!(outer, Shape::Enum(outer) if outer.discriminator == Some(name))
            || (shape.identity.is_some() && [TypeMeta::API_VERSION, TypeMeta::KIND].contains(&name))
    };
    kept.named.extend(unknown.into_iter().filter(|(name, _)| !is_declared(name)));
}

/// The fields that a type declares itself. A wrapped struct has a conversion of its own.
fn own_fields(shape: Shape, place: Mut<'_>) -> Option<(&'static StructShape, &mut dyn Fields)> {
    match (shape, place) {
        (Shape::Struct(_), Mut::Struct(shape, fields)) => Some((shape, fields)),
        (Shape::Enum(outer), Mut::Enum(_, variants)) => match variants.variant_mut().1 {
            Mut::Struct(shape, fields) if (shape.type_id)() == (outer.type_id)() => Some((shape, fields)),
            _ => None,
        },
        _ => None,
    }
}

/// Places `error` within the field or variant of `T` that Rust calls `name`, or `Variant.field`.
#[cold]
pub fn in_field<T: Reflect>(error: Error, name: &str) -> Error {
    within(error, T::shape(), T::RUST_NAMES.unwrap_or_default(), name)
}

fn within(error: Error, shape: Shape, names: &str, name: &str) -> Error {
    let Some((variant_name, field_name)) = name.split_once('.') else {
        return enter(error, find_field(shape, names, "", name), name);
    };
    let variant = find_field(shape, names, "", variant_name);
    let prefix = format!("{variant_name}.");
    let field = variant.and_then(|variant| find_field((variant.shape)(), names, &prefix, field_name));
    enter(enter(error, field, field_name), variant, variant_name)
}

/// The field or variant of `shape` that Rust calls `name`. Its `names` are those that start with
/// `prefix`, and they are in the order of the fields.
fn find_field(shape: Shape, names: &str, prefix: &str, name: &str) -> Option<&'static Field> {
    let fields = match shape {
        Shape::Struct(shape) => shape.fields,
        Shape::Enum(shape) => shape.variants,
        _ => return None,
    };
    let mut siblings = names.split(' ').filter_map(|it| it.strip_prefix(prefix)).filter(|it| !it.contains('.'));
    fields.get(siblings.position(|sibling| sibling == name)?)
}

fn enter(error: Error, field: Option<&Field>, rust_name: &str) -> Error {
    match field {
        Some(field) if field.is(Field::INLINE) => error,
        Some(field) => error.in_member(field.name),
        // A skipped field has no other name.
        None => error.in_member(rust_name),
    }
}

/// The compile error for fields that a conversion forgets.
///
/// It is put together in a constant, where there is no `String`, no `for` and no `==` on text.
pub struct MissingFields {
    bytes: [u8; 1024],
    len: usize,
}

impl MissingFields {
    /// Lists the fields of the struct `other` that are among its `names` and not `accounted` for.
    /// Each of the `names` ends with a space.
    pub const fn about_fields(other: &str, names: Option<&str>, accounted: &[&str]) -> Self {
        let mut missing = Self { bytes: [0; 1024], len: 0 };
        let Some(mut rest) = names else {
            missing.push(&["the fields of `", other, "` are unknown; derive `Reflect` on it, or convert by hand"]);
            return missing;
        };
        while !rest.is_empty() {
            let mut end = 0;
            while rest.as_bytes()[end] != b' ' {
                end += 1;
            }
            let name = rest.split_at(end).0;
            rest = rest.split_at(end + 1).1;
            // Half of the room is kept for the advice at the end.
            if !contains(accounted, name) && missing.len < missing.bytes.len() / 2 {
                missing.push(&[if missing.len == 0 { "nothing accounts for `" } else { ", `" }, name, "`"]);
            }
        }
        if missing.len > 0 {
            missing.push(&[" of `", other, "`; add a field for each, or list it in `ignore = [..]` after `with`"]);
        }
        missing
    }

    /// `None` if no field is missing.
    pub const fn text(&self) -> Option<&str> {
        match std::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Leaves out the parts that do not fit.
    const fn push(&mut self, mut parts: &[&str]) {
        while let [part, rest @ ..] = parts {
            if let Some((room, _)) = self.bytes.split_at_mut(self.len).1.split_at_mut_checked(part.len()) {
                let mut at = 0;
                while at < part.len() {
                    room[at] = part.as_bytes()[at];
                    at += 1;
                }
                self.len += part.len();
            }
            parts = rest;
        }
    }
}

const fn contains(mut names: &[&str], wanted: &str) -> bool {
    while let [name, rest @ ..] = names {
        let mut at = 0;
        while name.len() == wanted.len() && at < name.len() && name.as_bytes()[at] == wanted.as_bytes()[at] {
            at += 1;
        }
        if at == wanted.len() {
            return true;
        }
        names = rest;
    }
    false
}
