//! A struct with as many fields as there can be, whose masks take two words.

use apimachinery::{Reflect, UnknownFields, Value, cbor, json, protobuf};

macro_rules! wide {
    ($($field:ident = $tag:tt)*) => {
        #[derive(Reflect, Debug, PartialEq)]
        struct Wide {
            #[api(tag = 1, omit_empty)]
            f0: bool,
            $(#[api(tag = $tag, omit_empty)] $field: Option<bool>,)*
            #[api(tag = 127, omit_empty)]
            f126: bool,
            #[api(unknown)]
            rest: UnknownFields,
        }
    };
}

wide! {
    f1=2 f2=3 f3=4 f4=5 f5=6 f6=7 f7=8 f8=9 f9=10 f10=11 f11=12 f12=13 f13=14 f14=15 f15=16 f16=17 f17=18 f18=19
    f19=20 f20=21 f21=22 f22=23 f23=24 f24=25 f25=26 f26=27 f27=28 f28=29 f29=30 f30=31 f31=32 f32=33 f33=34 f34=35
    f35=36 f36=37 f37=38 f38=39 f39=40 f40=41 f41=42 f42=43 f43=44 f44=45 f45=46 f46=47 f47=48 f48=49 f49=50 f50=51
    f51=52 f52=53 f53=54 f54=55 f55=56 f56=57 f57=58 f58=59 f59=60 f60=61 f61=62 f62=63 f63=64 f64=65 f65=66 f66=67
    f67=68 f68=69 f69=70 f70=71 f71=72 f72=73 f73=74 f74=75 f75=76 f76=77 f77=78 f78=79 f79=80 f80=81 f81=82 f82=83
    f83=84 f84=85 f85=86 f86=87 f87=88 f88=89 f89=90 f90=91 f91=92 f92=93 f93=94 f94=95 f95=96 f96=97 f97=98 f98=99
    f99=100 f100=101 f101=102 f102=103 f103=104 f104=105 f105=106 f106=107 f107=108 f108=109 f109=110 f110=111
    f111=112 f112=113 f113=114 f114=115 f115=116 f116=117 f117=118 f118=119 f119=120 f120=121 f121=122 f122=123
    f123=124 f124=125 f125=126
}

#[test]
fn the_last_field_is_apart_from_the_unknown_ones() {
    for text in ["{}", r#"{"f126":true}"#, r#"{"f0":true,"f64":true,"f127":true}"#] {
        let wide: Wide = json::from_str(text).unwrap();
        assert_eq!((wide.f126, wide.rest.is_empty()), (text.contains("f126"), !text.contains("f127")));
        assert_eq!(json::to_string(&wide).unwrap(), text);
    }
}

#[test]
fn protobuf_writes_the_fields_that_are_set_and_the_zeros() {
    for index in 1..126 {
        let wide: Wide = json::from_str(&format!(r#"{{"f{index}":true}}"#)).unwrap();
        let mut message = Vec::new();
        for (tag, flag) in [(1, false), (index + 1, true), (127, false)] {
            // A key is a varint, as a length is.
            prost::encode_length_delimiter(tag << 3, &mut message).unwrap();
            message.push(u8::from(flag));
        }
        let tail = [&[0x12, message.len() as u8], &message[..], b"\x1a\x00\x22\x00"].concat();
        assert!(protobuf::to_vec(&wide).unwrap().ends_with(&tail), "{index}");
    }
}

#[test]
fn cbor_sorts_fields_as_it_does_the_keys_of_a_map() {
    for step in [1, 5, 6, 64] {
        let members = Vec::from_iter((0..127).step_by(step).map(|index| format!(r#""f{index}":true"#)));
        let text = format!("[{{{0}}},{{{0}}}]", members.join(","));
        let (typed, untyped): (Vec<Wide>, Value) = (json::from_str(&text).unwrap(), json::from_str(&text).unwrap());
        assert_eq!(cbor::to_vec(&typed).unwrap(), cbor::to_vec(&untyped).unwrap(), "{step}");
    }
}
