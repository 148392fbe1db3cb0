//! [`Overrides`]: a user's overrides, and checking that each of them applies to something.

use std::any::{TypeId, type_name};
use std::collections::HashSet;
use std::rc::Rc;

use proptest::strategy::Strategy;

use super::plan::ShapeId;
use super::slot::Slot;
use super::strategy::ErasedStrategy;
use crate::base::error::did_you_mean;
use crate::reflect::{Shape, StructShape};
use crate::{Reflect, Result};

/// A user's `fix`, with its type erased. It fills a new value with the second argument, corrects the
/// value, and puts it into the slot.
pub(super) type Fix = dyn Fn(Slot<'_>, &mut dyn FnMut(Slot<'_>) -> Result<()>) -> Result<()>;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    pub(super) shape: Shape,
}

impl Type {
    pub(super) fn of<T: Reflect>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>(), shape: T::shape() }
    }

    /// Whether this is the [`List`](crate::meta::List) of `item`.
    pub(super) fn is_list_of(&self, item: &Self) -> bool {
        let items = self.shape.as_struct().filter(|shape| shape.name == "List").and_then(|shape| shape.member("items"));
        items.is_some_and(|items| matches!((items.shape)(), Shape::List(shape) if item.is(None, shape())))
    }

    /// A `Foreign` has no shape of its own, so it is only known where its `id` is.
    fn is(&self, id: Option<TypeId>, shape: Shape) -> bool {
        id == Some(self.id) || same(self.shape, shape)
    }
}

/// Whether two shapes are of one type, but for boxes and the choice of string and map.
fn same(left: Shape, right: Shape) -> bool {
    use Shape::*;
    match (left, right) {
        (Option(left), Option(right)) | (List(left), List(right)) | (Map(left), Map(right)) => same(left(), right()),
        (Struct(left), Struct(right)) => (left.type_id)() == (right.type_id)(),
        (Enum(left), Enum(right)) => (left.type_id)() == (right.type_id)(),
        (Newtype(left), Newtype(right)) => (left.type_id)() == (right.type_id)(),
        (Int(left), Int(right)) => left == right,
        (Scalar(left), Scalar(right)) => left == right,
        (SerdeOnly(Some(left)), SerdeOnly(Some(right))) => left().gvk == right().gvk,
        (SerdeOnly(_), _) => false,
        _ => std::mem::discriminant(&left) == std::mem::discriminant(&right),
    }
}

/// Whether a field of the shape `field` can take values of the shape `given`.
fn accepts(field: Shape, given: Shape) -> bool {
    match (field, given) {
        _ if same(field, given) => true,
        // Its `Deserialize` decides.
        (Shape::SerdeOnly(_), _) => true,
        (Shape::Option(field), Shape::Option(given))
        | (Shape::List(field), Shape::List(given))
        | (Shape::Map(field), Shape::Map(given)) => accepts(field(), given()),
        (Shape::Option(field), _) => accepts(field(), given),
        _ => false,
    }
}

/// The shape, spelled as a Rust type.
fn spell(shape: Shape) -> String {
    match shape {
        Shape::Bool => "bool".into(),
        Shape::Int(int) => format!("{}{}", if int.signed { 'i' } else { 'u' }, int.bits),
        Shape::Float32 => "f32".into(),
        Shape::Float64 => "f64".into(),
        Shape::Str => "String".into(),
        Shape::Bytes | Shape::Raw => "Bytes".into(),
        Shape::Option(inner) => format!("Option<{}>", spell(inner())),
        Shape::List(inner) => format!("Vec<{}>", spell(inner())),
        Shape::Map(inner) => format!("Map<{}>", spell(inner())),
        Shape::Struct(shape) => shape.name.into(),
        Shape::Enum(shape) => shape.name.into(),
        Shape::Newtype(shape) => shape.name.into(),
        Shape::Scalar(scalar) => format!("{scalar:?}"),
        Shape::Value => "Value".into(),
        Shape::SerdeOnly(_) => "a serde-only type".into(),
    }
}

/// Of two strategies for one type or field, the later counts.
#[derive(Clone, Default)]
pub(super) struct Overrides {
    types: Vec<(Type, Rc<dyn ErasedStrategy>)>,
    /// Each with the struct, and the index of its field.
    fields: Vec<(Type, usize, Rc<dyn ErasedStrategy>)>,
    fixes: Vec<(Type, Rc<Fix>)>,
    errors: Vec<String>,
}

impl Overrides {
    pub(super) fn add_type<S: Strategy<Value: Reflect> + 'static>(&mut self, strategy: S) {
        self.types.push((Type::of::<S::Value>(), Rc::new(strategy)));
    }

    pub(super) fn add_field<S: Strategy<Value: Reflect> + 'static>(&mut self, owner: Type, name: &str, strategy: S) {
        match field_index(owner, name, S::Value::shape()) {
            Ok(index) => self.fields.push((owner, index, Rc::new(strategy))),
            Err(error) => self.errors.push(error),
        }
    }

    pub(super) fn add_fix<T: Reflect>(&mut self, fix: impl Fn(&mut T) + 'static) {
        let erased: Rc<Fix> = Rc::new(move |slot, fill| {
            let mut value = T::zero();
            fill(Slot::Whole(&mut value))?;
            fix(&mut value);
            slot.put(value)
        });
        self.fixes.push((Type::of::<T>(), erased));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.types.is_empty() && self.fields.is_empty() && self.fixes.is_empty()
    }

    pub(super) fn for_type(&self, id: Option<TypeId>, shape: Shape) -> Option<&Rc<dyn ErasedStrategy>> {
        self.types.iter().rfind(|(known, _)| known.is(id, shape)).map(|(_, strategy)| strategy)
    }

    pub(super) fn for_field(&self, owner: &'static StructShape, index: usize) -> Option<&Rc<dyn ErasedStrategy>> {
        let found = self.fields.iter().rfind(|(known, at, _)| *at == index && known.is(None, Shape::Struct(owner)));
        found.map(|(.., strategy)| strategy)
    }

    pub(super) fn fixes_for(&self, id: Option<TypeId>, shape: Shape) -> Vec<&Fix> {
        self.fixes.iter().filter(|(known, _)| known.is(id, shape)).map(|(_, fix)| &**fix).collect()
    }

    /// Fails with every override that is misspelt or would never run, and everything within `roots`
    /// that cannot be generated.
    pub(super) fn check(&self, roots: &[Type]) -> Result<(), String> {
        let mut survey = Survey { overrides: self, seen: HashSet::new(), met: Vec::new(), errors: self.errors.clone() };
        for root in roots {
            survey.visit(Some(root.id), root.shape, (root.name, ""));
        }
        let Survey { met, mut errors, .. } = survey;
        let types = self.types.iter().map(|(known, _)| known);
        let fixes = self.fixes.iter().map(|(known, _)| known);
        for unused in types.chain(fixes).filter(|known| !met.iter().any(|value| known.is(value.id, value.shape))) {
            errors.push(format!("the override for {} would never run: no such value is generated", unused.name));
        }
        let is_from_shape =
            |owner: &Type| met.iter().any(|value| value.is_from_shape && owner.is(value.id, value.shape));
        for (owner, ..) in self.fields.iter().filter(|(owner, ..)| !is_from_shape(owner)) {
            errors.push(format!(
                "the override for a field of {} would never run: it is not generated by field",
                owner.name
            ));
        }
        errors.dedup();
        if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
    }
}

fn field_index(owner: Type, name: &str, given: Shape) -> Result<usize, String> {
    let Shape::Struct(shape) = owner.shape else {
        return Err(format!("{} is not a reflected struct, so it has no field `{name}`", owner.name));
    };
    let Some(index) = shape.index_of(name, 0) else {
        let mut inlined = shape.fields.iter().filter_map(|field| field.inlined());
        let hint = match inlined.find(|inner| inner.member(name).is_some()) {
            Some(inner) => Some(format!("it belongs to the inline {}", inner.name)),
            None => did_you_mean(name, shape.fields.iter().map(|field| field.name)),
        };
        let hint = hint.unwrap_or_else(|| "use the name that it has in JSON".into());
        return Err(format!("{} has no field `{name}`; {hint}", owner.name));
    };
    let field = (shape.fields[index].shape)();
    if !accepts(field, given) {
        return Err(format!("`{name}` of {} is {}, but its strategy gives {}", owner.name, spell(field), spell(given)));
    }
    Ok(index)
}

/// A walk over every shape that the generator can reach.
struct Survey<'a> {
    overrides: &'a Overrides,
    seen: HashSet<ShapeId>,
    met: Vec<Generated>,
    errors: Vec<String>,
}

/// A place for which values are generated.
struct Generated {
    id: Option<TypeId>,
    shape: Shape,
    /// Otherwise a strategy gives the whole value, and no override applies to its parts.
    is_from_shape: bool,
}

impl Survey<'_> {
    /// `home` is the type, and the field of it, that the shape is found in.
    fn visit(&mut self, id: Option<TypeId>, shape: Shape, home: (&str, &str)) {
        let is_from_shape = self.overrides.for_type(id, shape).is_none();
        self.met.push(Generated { id, shape, is_from_shape });
        if !is_from_shape {
            return;
        }
        match shape {
            Shape::Option(inner) | Shape::List(inner) | Shape::Map(inner) => self.visit(None, inner(), home),
            Shape::Newtype(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                self.visit(None, (it.inner)(), (it.name, ""));
            }
            Shape::Enum(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                for variant in it.variants {
                    self.visit(None, (variant.shape)(), (it.name, ""));
                }
            }
            Shape::Struct(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                for (index, field) in it.fields.iter().enumerate() {
                    match self.overrides.for_field(it, index) {
                        Some(_) => self.met.push(Generated { id: None, shape: (field.shape)(), is_from_shape: false }),
                        // The fields of a variant cannot be named, so their home is the enum.
                        None if it.is(StructShape::VARIANT) => self.visit(None, (field.shape)(), home),
                        None => self.visit(None, (field.shape)(), (it.name, field.name)),
                    }
                }
            }
            Shape::SerdeOnly(_) => self.errors.push(match home {
                (name, "") => format!("{name} is or holds a serde-only type; give it a `strategy`"),
                (name, field) => {
                    format!(
                        "`{field}` of {name} is serde-only; give it a strategy with `field::<{name}>(\"{field}\", ..)`"
                    )
                }
            }),
            _ => {}
        }
    }
}
