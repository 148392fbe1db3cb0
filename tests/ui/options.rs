//! Options that are unknown, misplaced, repeated, malformed or contradictory.

use apimachinery::{Reflect, UnknownFields};

#[derive(Reflect)]
#[api(rename_all = "camelcase", inline)]
struct Unknown {
    #[api(omitempty, colour = "red")]
    typos: i32,
    #[api(flatten)]
    serdes: i32,
    #[api(rename_all = "camelCase")]
    misplaced: i32,
    #[api(nullable)]
    #[api(nullable)]
    repeated: i32,
}

#[derive(Reflect)]
struct Malformed {
    #[api(tag = "1", rename = name, nullable = true)]
    values: i32,
    #[api(tag, "name")]
    missing: i32,
    #[api]
    #[api(tag(3))]
    bare: i32,
}

#[derive(Reflect)]
struct Contradictory {
    #[api(skip, rename = "a")]
    skipped: i32,
    #[api(nullable, omit_empty)]
    null: Vec<i32>,
    #[api(inline, omit_zero)]
    inlined: Unknown,
    #[api(serde, inline)]
    foreign: i32,
    #[api(unknown, tag = 1)]
    rest: UnknownFields,
    #[api(unknown)]
    more: UnknownFields,
}

#[derive(Reflect)]
#[api(rename_all = "camelCase", union)]
struct Newtype(#[api(tag = 1)] i32);

#[derive(Reflect)]
#[serde(rename_all = "camelCase", untagged)]
enum Serde {
    #[serde(rename = "a")]
    Variant {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        field: Vec<i32>,
    },
}

fn main() {}
