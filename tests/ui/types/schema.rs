//! Options for schemas on types that they do not suit.

use apimachinery::Reflect;

#[derive(Reflect)]
struct Number {
    #[api(max_length = 1)]
    count: Option<i32>,
}

#[derive(Reflect)]
struct List {
    #[api(pattern = "^a")]
    names: Vec<String>,
}

#[derive(Reflect)]
#[api(list_type = "set")]
struct Name(String);

#[derive(Reflect)]
#[api(discriminator = "type")]
enum Source {
    Path(String),
}

#[derive(Reflect)]
struct User {
    name: Name,
}

fn main() {}
