//! Types, names and tags that have no form on the wire.

use apimachinery::Reflect;

#[derive(Reflect)]
struct Tags {
    #[api(tag = 1)]
    first: i32,
    #[api(tag = 1)]
    repeated: i32,
    #[api(tag = 0)]
    zero: i32,
    #[api(tag = -1)]
    negative: i32,
    #[api(tag = 19000)]
    reserved: i32,
    #[api(tag = 536870912)]
    large: i32,
    untagged: i32,
}

#[derive(Reflect)]
struct Names {
    pod_ip: i32,
    #[api(rename = "podIp")]
    repeated: i32,
    #[api(rename = "a<b")]
    html: i32,
    #[api(rename = "a\u{2028}")]
    separator: i32,
}

#[derive(Reflect)]
enum Plain {
    #[api(tag = 1)]
    Always,
    #[api(rename = "Always")]
    Never,
}

#[derive(Reflect)]
enum Payloads {
    #[api(tag = 1)]
    Pair(i32, i32),
    Fields {
        r#type: i32,
        type_: i32,
    },
}

#[derive(Reflect)]
enum Empty {}

#[derive(Reflect)]
enum Endless {
    Next(Box<Self>),
}

#[derive(Reflect)]
struct Tuple(i32, i32);

#[derive(Reflect)]
struct Borrowed<'a> {
    name: &'a str,
}

#[derive(Reflect)]
union Bits {
    number: u32,
}

macro_rules! wide {
    ($($field:ident)*) => {
        #[derive(Reflect)]
        struct Wide { $($field: bool,)* }
    };
}

wide! {
    f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25 f26 f27 f28 f29
    f30 f31 f32 f33 f34 f35 f36 f37 f38 f39 f40 f41 f42 f43 f44 f45 f46 f47 f48 f49 f50 f51 f52 f53 f54 f55 f56 f57
    f58 f59 f60 f61 f62 f63 f64 f65 f66 f67 f68 f69 f70 f71 f72 f73 f74 f75 f76 f77 f78 f79 f80 f81 f82 f83 f84 f85
    f86 f87 f88 f89 f90 f91 f92 f93 f94 f95 f96 f97 f98 f99 f100 f101 f102 f103 f104 f105 f106 f107 f108 f109 f110
    f111 f112 f113 f114 f115 f116 f117 f118 f119 f120 f121 f122 f123 f124 f125 f126 f127
}

// A type with an error causes no more of them where it is used.
#[derive(Reflect)]
struct User {
    tags: Tags,
    tuple: Tuple,
}

fn main() {}
