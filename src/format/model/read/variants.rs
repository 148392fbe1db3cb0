//! Decoding a choice: an enum whose variant is named by a key or by a discriminator, or a union.

use std::mem;

use super::structs::SeenNames;
use super::{Decoder, placed};
use crate::format::syntax::{Source, Token};
use crate::reflect::{EnumShape, Field, Fields, Mut, Shape, StructShape, Variants};
use crate::{Error, Result};

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    /// Without a discriminator, the enum is an object with exactly one member.
    #[inline(never)]
    pub(super) fn variant(&mut self, shape: &'static EnumShape, variants: &mut dyn Variants) -> Result<()> {
        self.source.enter()?;
        let mut first = true;
        let mut count = 0;
        while let Some(name) = self.next_key(mem::take(&mut first))? {
            let index =
                shape.index_of(&name).map_err(|error| placed(error.in_member(&name), self.source.key_offset()))?;
            // A merge patch unsets the other alternatives by writing null.
            if self.source.peek()? == Token::Null && !may_be_null(&shape.variants[index]) {
                self.source.null()?;
                continue;
            }
            count += 1;
            variants.select(index);
            self.member(&name, variants.variant_mut().1)?;
        }
        if count == 1 { Ok(()) } else { Err(Error::invalid(format!("expected exactly {}", shape.choices()))) }
    }

    /// The member `key` names the variant, and the others are its fields.
    #[inline(never)]
    pub(super) fn discriminated(
        &mut self,
        shape: &'static EnumShape,
        key: &'static str,
        variants: &mut dyn Variants,
    ) -> Result<()> {
        // Sorted output may have the discriminator after the fields.
        let chosen = look_ahead(&mut self.source.clone(), shape, key)?;
        variants.select(chosen);
        let Mut::Struct(payload, fields) = variants.variant_mut().1 else {
            return Err(Error::mismatch("a variant that holds a struct", "another"));
        };
        self.source.enter()?;
        let mut first = true;
        let mut seen = SeenNames::default();
        while let Some(name) = self.next_key(mem::take(&mut first))? {
            let offset = self.source.key_offset();
            if name == key {
                if seen.repeats_known(key) {
                    self.duplicate(key, offset)?;
                }
                if named_variant(self.source, shape, key)? != chosen {
                    return Err(placed(Error::invalid("names two different variants").in_member(key), offset));
                }
            } else if let Some(index) = payload.index_of(&name, 0) {
                let name = payload.fields[index].name;
                if seen.repeats_known(name) {
                    self.duplicate(name, offset)?;
                }
                self.member(name, fields.field_mut(index))?;
            } else {
                self.other_member(payload, fields, name, false, &mut seen)?;
            }
        }
        Ok(())
    }

    /// A union is a struct that is written as just one of its fields, such as `JSONSchemaPropsOrBool`. The token
    /// decides which field is meant.
    #[inline(never)]
    pub(super) fn union(&mut self, token: Token, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        let token_of = |field: &Field| match (field.shape)().required() {
            Shape::Bool => Token::Bool,
            Shape::List(_) => Token::List,
            _ => Token::Map,
        };
        let Some(chosen) = shape.fields.iter().position(|field| token_of(field) == token) else {
            let names: Vec<&str> = shape.fields.iter().map(|field| token_of(field).name()).collect();
            return Err(Error::mismatch(&names.join(" or "), token.name()));
        };
        // Unlike a struct, a union that is given twice starts afresh, as in Go.
        for index in 0..shape.fields.len() {
            match fields.field_mut(index) {
                // A schema for additional properties also allows them.
                Mut::Bool(allows) => *allows = true,
                Mut::Option(option) => option.clear(),
                Mut::List(list) => list.clear(),
                _ => {}
            }
        }
        self.value(&mut fields.field_mut(chosen))
    }
}

/// The variant that the object which is next in `source` names.
fn look_ahead<'a>(source: &mut impl Source<'a>, shape: &EnumShape, key: &str) -> Result<usize> {
    source.enter()?;
    let mut first = true;
    while let Some(name) = source.next_key(mem::take(&mut first))? {
        if name == key {
            return named_variant(source, shape, key);
        }
        source.peek().and_then(|_| source.skip()).map_err(|error| error.in_member(&name))?;
    }
    Err(Error::invalid(format!("missing; expected {}", shape.choices())).in_member(key))
}

/// Reads the value of the discriminator `key`.
fn named_variant<'a>(source: &mut impl Source<'a>, shape: &EnumShape, key: &str) -> Result<usize> {
    let token = source.peek().map_err(|error| error.in_member(key))?;
    let offset = source.offset();
    let index = match token {
        Token::Str => source.string().and_then(|name| shape.index_of(&name)),
        other => Err(Error::mismatch("a string", other.name())),
    };
    index.map_err(|error| placed(error, offset).in_member(key))
}

fn may_be_null(variant: &Field) -> bool {
    matches!(
        (variant.shape)().unwrapped(),
        Shape::Option(_) | Shape::Value | Shape::Raw | Shape::Scalar(_) | Shape::SerdeOnly(_)
    )
}
