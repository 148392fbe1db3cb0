//! Between the fields of an options struct and the parameters of a query.

use std::any::TypeId;

use super::Query;
use crate::reflect::{Atom, Field, Fields, Mut, Ref, ScalarShape, Shape, StructShape};
use crate::{Error, ErrorKind, Limits, Result, Str};

pub(super) fn write(options: Ref<'_>) -> Result<Query> {
    let Ref::Struct(shape, fields) = options else { return Err(not_a_struct()) };
    let mut query = Query::default();
    write_struct(&mut query, shape, fields).map(|()| query)
}

fn write_struct(query: &mut Query, shape: &StructShape, fields: &dyn Fields) -> Result<()> {
    if fields.unknown().is_some_and(|kept| !kept.named.is_empty() || !kept.records.is_empty()) {
        return Err(Error::new(ErrorKind::UnknownField, "unknown fields cannot be written to a query"));
    }
    let presence = fields.presence();
    for (index, field) in shape.fields.iter().enumerate() {
        let is_present = presence >> index & 1 == 1;
        let written = match fields.field(index) {
            Ref::Struct(shape, fields) => write_struct(query, shape, fields),
            _ if !is_present && field.is(Field::OMIT_EMPTY | Field::OMIT_ZERO) => Ok(()),
            Ref::Null => Ok(()),
            // Go omits an empty time from a query, though not from JSON.
            Ref::Scalar(scalar) if scalar.is_zero() && is_omitted_time(field) => Ok(()),
            Ref::Map(_) | Ref::Bytes(_) | Ref::Raw(_) | Ref::Value(_) if !is_present => Ok(()),
            view => write_field(query, field.name, view),
        };
        written.map_err(|error| if field.is(Field::INLINE) { error } else { error.in_member(field.name) })?;
    }
    Ok(())
}

fn is_omitted_time(field: &Field) -> bool {
    field.is(Field::OMIT_EMPTY | Field::OMIT_ZERO)
        && matches!((field.shape)().unwrapped(), Shape::Scalar(ScalarShape::Time | ScalarShape::MicroTime))
}

fn write_field(query: &mut Query, name: &str, view: Ref<'_>) -> Result<()> {
    if query.get(name).is_some() {
        return Err(Error::new(ErrorKind::Unsupported, "two fields of the options share this parameter"));
    }
    let Ref::List(list) = view else {
        query.append(name, &view.to_text().ok_or_else(no_form)?);
        return Ok(());
    };
    for index in 0..list.count() {
        query.append(name, &list.item(index).to_text().ok_or_else(no_form)?);
    }
    Ok(())
}

pub(super) fn read(query: &Query, options: Mut<'_>) -> Result<()> {
    let Mut::Struct(shape, fields) = options else { return Err(not_a_struct()) };
    Reader { query, enclosing: Vec::new() }.structure(shape, fields, false)
}

struct Reader<'a> {
    query: &'a Query,
    /// The structs being read. One that contains itself is not entered again.
    enclosing: Vec<TypeId>,
}

impl Reader<'_> {
    /// Within an optional struct, such as the preconditions of a delete, Go skips empty values.
    fn structure(&mut self, shape: &StructShape, fields: &mut dyn Fields, is_optional: bool) -> Result<()> {
        self.enclosing.push((shape.type_id)());
        for (index, field) in shape.fields.iter().enumerate() {
            let Shape::Struct(inner) = (field.shape)().required() else {
                let values = self.query.get_all(field.name);
                if values.first().is_some_and(|first| !is_optional || !first.is_empty()) {
                    set(fields.field_mut(index), (field.shape)(), values).map_err(|it| it.in_member(field.name))?;
                }
                continue;
            };
            match fields.field_mut(index) {
                Mut::Struct(_, fields) => self.structure(inner, fields, is_optional)?,
                Mut::Option(option) if self.mentions(inner) => {
                    if let Mut::Struct(_, fields) = option.get_or_zero() {
                        self.structure(inner, fields, true)?;
                    }
                }
                _ => {}
            }
        }
        self.enclosing.pop();
        Ok(())
    }

    /// Whether the query has a value for some field of an optional struct.
    fn mentions(&mut self, shape: &StructShape) -> bool {
        if self.enclosing.contains(&(shape.type_id)()) {
            return false;
        }
        self.enclosing.push((shape.type_id)());
        let is_mentioned = shape.fields.iter().any(|field| match (field.shape)().required() {
            Shape::Struct(inner) => self.mentions(inner),
            _ => self.query.get(field.name).is_some_and(|value| !value.is_empty()),
        });
        self.enclosing.pop();
        is_mentioned
    }
}

fn set(place: Mut<'_>, shape: Shape, values: &[Str]) -> Result<()> {
    match (place, shape.required()) {
        (Mut::Option(option), _) => set(option.get_or_zero(), shape, values),
        (Mut::List(list), Shape::List(item)) => {
            let item = item().required();
            // As in `ports=80,443`.
            let separates = |next| next == ',' && matches!(item, Shape::Int(_));
            for (index, text) in values.iter().flat_map(|value| value.split(separates)).enumerate() {
                set_one(list.push_zero(), item, text).map_err(|error| error.in_item(index))?;
            }
            Ok(())
        }
        (place, shape) => values.first().map_or(Ok(()), |text| set_one(place, shape, text)),
    }
}

fn set_one(place: Mut<'_>, shape: Shape, text: &str) -> Result<()> {
    let expected = |what| Error::new(ErrorKind::Type, format!("expected {what}"));
    match place {
        Mut::Option(option) => return set_one(option.get_or_zero(), shape, text),
        Mut::Str(place) => *place = text.into(),
        Mut::String(place) => *place = text.into(),
        Mut::Bool(place) => *place = is_true(text),
        Mut::Int(place) => {
            if !place.set(text.parse().map_err(|_| expected("an integer"))?) {
                return Err(place.shape().overflow());
            }
        }
        Mut::Float32(place) => {
            *place = text.parse().ok().filter(|it: &f32| it.is_finite()).ok_or_else(|| expected("a number"))?
        }
        Mut::Float64(place) => {
            *place = text.parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(|| expected("a number"))?
        }
        Mut::Enum(shape, variants) if shape.plain => variants.select(shape.index_of(text)?),
        Mut::Scalar(place) => {
            let atom = match (shape, text.parse::<i32>()) {
                (Shape::Scalar(ScalarShape::IntOrString), Ok(number)) => Atom::Int(number.into()),
                (Shape::Scalar(ScalarShape::Time | ScalarShape::MicroTime), _) if matches!(text, "" | "null") => {
                    Atom::Null
                }
                _ => Atom::Str(text),
            };
            place.set_atom(atom, &Limits::DEFAULT)?;
        }
        _ => return Err(no_form()),
    }
    Ok(())
}

/// The mere presence of a boolean parameter turns it on.
pub(in crate::rest) fn is_true(text: &str) -> bool {
    text != "0" && !text.chars().flat_map(char::to_uppercase).eq("FALSE".chars())
}

fn not_a_struct() -> Error {
    Error::new(ErrorKind::Unsupported, "only a struct that derives Reflect converts to and from a query")
}

fn no_form() -> Error {
    Error::new(ErrorKind::Unsupported, "a query cannot hold a value of this type")
}
