use apimachinery::{Convert, Reflect};

#[derive(Reflect)]
struct Hub {
    name: String,
    crust: String,
    slices: u8,
}

#[derive(Reflect, Convert)]
struct Alone {}

#[derive(Reflect, Convert)]
#[convert(with = Hub, ignore = [crust])]
#[convert(ignore = slices)]
struct Muddled {
    #[convert(rename = "name")]
    title: String,
    crust: String,
    #[convert(drop, from = f)]
    note: String,
    #[convert(skip)]
    oven: String,
}

#[derive(Reflect)]
struct Defaults {
    #[api(default = true)]
    hot: bool,
    #[api(skip, default = 1)]
    cache: u8,
}

fn main() {}
