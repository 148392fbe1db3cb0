//! What a server makes up for a new object.

use rand::seq::IndexedRandom;
use uuid::Uuid;

use super::rules::metadata::needs_generated_name;
use crate::meta::{ObjectMeta, Time};
use crate::schema::resource::name_prefix;

/// Without vowels, and without the digits that look like them, no word can come of it.
const SUFFIX_LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
const SUFFIX_LENGTH: usize = 5;

pub(super) fn identify(meta: &mut ObjectMeta) {
    meta.uid = Uuid::new_v4().to_string().into();
    meta.creation_timestamp = Time::now();
    meta.generation = 1;
    if needs_generated_name(meta) {
        let mut random = rand::rng();
        let suffix = (0..SUFFIX_LENGTH).filter_map(|_| SUFFIX_LETTERS.choose(&mut random));
        let mut name = name_prefix(&meta.generate_name).to_owned();
        name.extend(suffix.copied().map(char::from));
        meta.name = name.into();
    }
}
