//! Fields whose types do not suit them.

use apimachinery::Reflect;

#[derive(Default)]
struct Foreign;

#[derive(Reflect)]
struct NotReflected {
    plain: Foreign,
}

#[derive(Reflect)]
struct Inline {
    #[api(inline)]
    list: Vec<i32>,
}

#[derive(Reflect)]
struct Wrapped {
    #[api(wrapped)]
    number: i32,
}

#[derive(Reflect)]
struct Unknown {
    #[api(unknown)]
    rest: bool,
}

#[derive(Reflect)]
struct Skipped {
    #[api(skip)]
    file: std::fs::File,
}

fn main() {}
