//! Options for schemas that are malformed, misplaced or contradictory.

use apimachinery::Reflect;

#[derive(Reflect)]
struct Bounds {
    #[api(minimum = 2, maximum = 1)]
    crossed: i32,
    #[api(minimum = 1, exclusive_minimum = 1, multiple_of = 0)]
    twice: i32,
    #[api(maximum = "1", values = [])]
    malformed: i32,
    #[api(min_length = 3, max_length = 2)]
    counts: String,
    #[api(min_items = -1, items(max_lenght = 1, merge_key = "name"))]
    items: Vec<String>,
}

#[derive(Reflect)]
struct Merging {
    #[api(list_type = "map")]
    keyless: Vec<i32>,
    #[api(list_type = "set", list_keys = ["name"])]
    keyed: Vec<i32>,
    #[api(list_type = "sets", patch_strategy = "replace", merge_key = "name")]
    unknown: Vec<i32>,
}

#[derive(Reflect)]
#[api(rule = "true", rule(message = "no rule"), rule("true", reason = "Forbidden", field_path = "a"))]
#[api(rule("true", optional_old_self, message = ""), max_length = 1, discriminator = "type")]
struct Rules {
    #[api(required, default = 1)]
    both: i32,
    #[api(schemaless, schema = "{}")]
    replaced: i32,
    #[api(inline, min_properties = 1)]
    inlined: Bounds,
}

#[derive(Reflect)]
#[api(discriminator = "type")]
enum Discriminated {
    Clashing { r#type: i32 },
    Foreign(#[api(serde)] i32),
}

fn main() {}
