use apimachinery::{Convert, Reflect};

#[derive(Reflect)]
struct Hub {
    slices: u8,
}

#[derive(Reflect, Convert)]
#[convert(with = Hub)]
struct ForgetsOurs {
    slices: u8,
    crust: String,
}

#[derive(Reflect, Convert)]
#[convert(with = ForgetsOurs)]
struct ForgetsTheirs {}

#[derive(Reflect, Convert)]
#[convert(with = Hub)]
struct Differs {
    #[convert(into = String::from)]
    slices: String,
}

#[derive(Reflect)]
enum Size {
    Small { inches: u8 },
    Large,
}

#[derive(Reflect, Convert)]
#[convert(with = Size)]
enum ForgetsAField {
    Small {},
    Large,
}

#[derive(Reflect, Convert)]
#[convert(with = Size)]
enum ForgetsAVariant {
    Small { inches: u8 },
}

#[derive(Reflect)]
struct NeverEmpty {
    #[api(default = Size::Large)]
    size: Size,
}

#[derive(Reflect)]
struct ZeroIsValid {
    #[api(default = 3)]
    replicas: i32,
}

#[derive(Reflect)]
#[api(minimum = 1)]
struct Port(u16);

#[derive(Reflect)]
struct ZeroIsAllowedAgain {
    #[api(default = Port(80), minimum = 0)]
    port: Port,
}

#[derive(Reflect)]
struct EmptyIsValid {
    #[api(default = "fast", values = ["", "fast"])]
    class: String,
}

#[derive(Reflect)]
struct NullIsValid {
    #[api(nullable, default = 3)]
    replicas: Option<i32>,
}

#[derive(Reflect)]
struct WrongDefault {
    #[api(default = "eight")]
    slices: Option<u8>,
}

fn main() {}
