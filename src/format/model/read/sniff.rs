//! Finding a document's `apiVersion` and `kind` without decoding it.

use std::mem;

use super::placed;
use crate::base::identity::TypeMeta;
use crate::format::syntax::{Source, Token};
use crate::{Error, Result};

/// Finds `apiVersion` and `kind`. Unless `to_the_end`, it stops once it has both, and so does not
/// see a later duplicate.
pub(crate) fn sniff<'a>(source: &mut impl Source<'a>, to_the_end: bool) -> Result<TypeMeta> {
    let token = source.peek()?;
    if token != Token::Map {
        return Err(placed(Error::mismatch("an object", token.name()), source.offset()));
    }
    source.enter()?;
    let mut found = TypeMeta::default();
    let mut first = true;
    while let Some(name) = source.next_key(mem::take(&mut first))? {
        match (found.part_mut(&name), source.peek()?) {
            (Some(part), Token::Str) => *part = source.string()?.into(),
            (None, _) | (_, Token::Null) => source.skip()?,
            (Some(_), other) => {
                return Err(placed(Error::mismatch("a string", other.name()).in_member(&name), source.offset()));
            }
        }
        if !to_the_end && found.members().count() == 2 {
            break;
        }
    }
    Ok(found)
}
