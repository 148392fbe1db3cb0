//! The round-trip kit: planted faults, and what it says about them.

mod generator;
mod golden;

use apimachinery::codec::Format;
use apimachinery::meta::{Duration, IntOrString, MicroTime, Quantity, RawExtension, Time};
use apimachinery::scheme::{Context, Scheme, SchemeBuilder};
use apimachinery::testing::proptest::prelude::{Just, Strategy};
use apimachinery::testing::{Failure, RoundTrip, Step};
use apimachinery::{Bytes, Error, FieldPath, Foreign, GroupVersionKind, Kind, Map, Object, Reflect, Str, Value};

use crate::kitchen;

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1", kind = "Grill")]
struct Grill {
    #[api(tag = 1, omit_empty)]
    spec: Spec,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", internal, kind = "Grill")]
struct Hub {
    spec: Spec,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Spec {
    #[api(tag = 1, omit_empty)]
    fuel: Str,
    #[api(tag = 2, omit_empty)]
    wood: Str,
    #[api(tag = 3, omit_empty)]
    seconds: i64,
    #[api(tag = 4)]
    lid: Option<bool>,
    #[api(tag = 5, omit_empty)]
    racks: Vec<Rack>,
    #[api(tag = 6, omit_empty)]
    notes: Map<Str>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Rack {
    #[api(tag = 1, omit_empty)]
    food: Str,
    #[api(tag = 2)]
    count: Option<i32>,
}

/// A family whose conversion from the hub runs `fault`.
fn grills(fault: fn(&mut Spec)) -> SchemeBuilder {
    Scheme::builder().hub::<Hub>().spoke(
        |grill: Grill, _| Ok(Hub { spec: grill.spec }),
        move |Hub { mut spec }, _| {
            fault(&mut spec);
            Ok(Grill { spec })
        },
    )
}

fn kit(builder: SchemeBuilder) -> RoundTrip {
    RoundTrip::new(&builder.build().unwrap()).seed(7).cases(32)
}

fn failure(builder: SchemeBuilder) -> Failure {
    kit(builder).skip::<Hub>().run().unwrap_err()
}

#[test]
fn a_sound_family_passes_and_the_report_counts_it() {
    let report = kit(grills(|_| {}).defaults(|rack: &mut Rack| _ = rack.count.get_or_insert(1))).run().unwrap();
    assert_eq!((report.kinds, report.objects, report.conversions), (4, 4 * 35, 4 * 35));
    assert_eq!(report.notes, [""; 0]);
}

#[test]
fn a_type_is_checked_once_and_a_missing_format_is_noted() {
    let alias = GroupVersionKind::new("kitchen.example.com", "v2", "Ticket");
    let report = kit(Scheme::builder().kind::<kitchen::Ticket>().kind_as::<kitchen::Ticket>(alias)).run().unwrap();
    assert_eq!(report.kinds, 1);
    assert_eq!(report.notes, ["kitchen.example.com/v1 Ticket has no protobuf form"]);
}

#[test]
fn a_faulty_conversion_is_shrunk_to_the_field_that_it_changes() {
    type Case = (fn(&mut Spec), &'static str, (&'static str, &'static str));
    let cases: &[Case] = &[
        // A dropped field, at the top, in a list and in a map.
        (|spec| spec.wood = Str::new(), "spec.wood", (r#""a""#, r#""""#)),
        (|spec| spec.racks.iter_mut().for_each(|rack| rack.count = None), "spec.racks[0].count", ("0", "null")),
        (|spec| spec.notes.clear(), "spec.notes[]", (r#""""#, "(absent)")),
        // A narrowed integer.
        (|spec| spec.seconds = (spec.seconds as i32).into(), "spec.seconds", ("2147483648", "-2147483648")),
        // `Some(zero)` taken for `None`.
        (|spec| spec.lid = spec.lid.filter(|lid| *lid), "spec.lid", ("false", "null")),
        // A list cut short.
        (|spec| spec.racks.truncate(1), "spec.racks", ("[{},{}]", "[{}]")),
    ];
    for (fault, path, values) in cases {
        let failure = failure(grills(*fault));
        assert_eq!(failure.step(), &Step::Convert(Hub::GVK), "{failure}");
        assert_eq!((failure.path().to_string().as_str(), failure.values()), (*path, Some(*values)), "{failure}");
    }
}

#[test]
fn swapped_fields_are_named() {
    let failure = failure(grills(|spec| std::mem::swap(&mut spec.fuel, &mut spec.wood)));
    assert_eq!(failure.path().to_string(), "spec.fuel");
    assert_eq!(failure.values(), Some((r#""""#, r#""a""#)));
}

#[test]
fn a_failure_prints_all_that_is_needed_to_act_on_it() {
    let failure = failure(grills(|spec| spec.wood = Str::new()));
    let expected = format!(
        "kitchen.example.com/v1 Grill failed while converting to kitchen.example.com/__internal Grill and back
  spec.wood changed
    before: \"a\"
    after:  \"\"
  the smallest object that fails:
    apiVersion: kitchen.example.com/v1
    kind: Grill
    spec:
      wood: a
  to replay: APIMACHINERY_SEED={} cargo test
",
        failure.seed().unwrap()
    );
    assert_eq!(format!("{failure:?}"), expected);
}

#[test]
fn the_seed_of_a_failure_replays_it() {
    // The fault hides from shrinking, so each seed ends in another number.
    let scheme = grills(|spec| spec.seconds += i64::from(spec.seconds % 5 == 3 && spec.seconds > 1 << 40));
    let scheme = scheme.build().unwrap();
    let first = RoundTrip::new(&scheme).cases(2000).run().unwrap_err();
    let again = RoundTrip::new(&scheme).cases(2000).seed(first.seed().unwrap()).run().unwrap_err();
    assert_eq!(first.to_string(), again.to_string());
}

#[test]
fn a_default_that_is_not_idempotent_is_named() {
    let failure = failure(grills(|_| {}).defaults(|rack: &mut Rack| rack.food = format!("{}!", rack.food).into()));
    assert_eq!((failure.step(), failure.path().to_string().as_str()), (&Step::Defaults, "spec.racks[0].food"));
    assert_eq!(failure.values(), Some((r#""!""#, r#""!!""#)));
}

#[test]
fn a_default_that_does_not_survive_encoding_is_named() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Salad {
        #[api(tag = 1)]
        dressings: Option<Vec<Str>>,
    }
    // Protobuf cannot tell an empty list from none, so a plain salad comes back dressed.
    let dress = |salad: &mut Salad| _ = salad.dressings.get_or_insert_with(|| vec!["oil".into()]);
    let failure = kit(Scheme::builder().kind::<Salad>().defaults(dress)).run().unwrap_err();
    assert_eq!(failure.step(), &Step::StoredDefaults(Format::Protobuf));
    assert_eq!((failure.path().to_string().as_str(), failure.values()), ("dressings", Some(("[]", r#"["oil"]"#))));
}

#[test]
fn a_conversion_that_confuses_empty_and_absent_is_named() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1", kind = "Door")]
    struct Door {
        #[api(tag = 1)]
        guests: Option<Vec<Str>>,
        #[api(tag = 2)]
        hours: Option<Map<i32>>,
        #[api(tag = 3)]
        key: Option<Bytes>,
    }
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", internal, kind = "Door")]
    struct DoorHub {
        door: Door,
    }
    let run = |slip: fn(&mut Door)| {
        let to_hub = move |mut door: Door, _: &Context<'_>| {
            slip(&mut door);
            Ok(DoorHub { door })
        };
        kit(Scheme::builder().hub::<DoorHub>().spoke(to_hub, |hub: DoorHub, _| Ok(hub.door))).cases(0).run()
    };
    run(|_| {}).unwrap();
    let slips: [(fn(&mut Door), _, _); 4] = [
        (|door| _ = door.guests.take_if(|guests| guests.is_empty()), "guests", ("[]", "null")),
        (|door| _ = door.guests.get_or_insert_default(), "guests", ("null", "[]")),
        (|door| _ = door.hours.take_if(|hours| hours.is_empty()), "hours", ("{}", "null")),
        (|door| _ = door.key.take_if(|key| key.is_empty()), "key", (r#""""#, "null")),
    ];
    for (slip, field, values) in slips {
        let failure = run(slip).unwrap_err();
        assert!(matches!(failure.step(), Step::Convert(_)), "{failure}");
        assert!(failure.path().to_string().ends_with(field), "{failure}");
        assert_eq!(failure.values(), Some(values));
    }
}

#[test]
fn objects_are_defaulted_before_they_are_converted() {
    let assume_lid = || grills(|spec| _ = spec.lid.get_or_insert(true));
    assert_eq!(failure(assume_lid()).path().to_string(), "spec.lid");
    kit(assume_lid().defaults(|spec: &mut Spec| _ = spec.lid.get_or_insert(true))).run().unwrap();
}

#[test]
fn a_value_that_a_format_cannot_hold_is_named() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Tray {
        #[api(tag = 1)]
        slots: Vec<Option<i32>>,
    }
    let failure = kit(Scheme::builder().kind::<Tray>()).cases(200).run().unwrap_err();
    assert_eq!((failure.step(), failure.path().to_string().as_str()), (&Step::Format(Format::Protobuf), "slots[0]"));
}

#[test]
fn errors_and_panics_in_users_functions_are_failures() {
    let panicked = failure(grills(|spec| assert!(spec.seconds < 100, "too long")));
    assert!(panicked.to_string().contains("panicked: too long"), "{panicked}");
    assert!(panicked.object().unwrap().ends_with("spec:\n  seconds: 100\n"), "{panicked}");

    let panicked = failure(grills(|_| {}).defaults(|_: &mut Rack| panic!("no racks")));
    assert_eq!(panicked.step(), &Step::Defaults);

    let panicked = kit(grills(|_| {})).fix(|_: &mut Rack| panic!("no racks")).run().unwrap_err();
    assert_eq!(panicked.step(), &Step::Generate);

    let refused = failure(Scheme::builder().hub::<Hub>().spoke(
        |_: Grill, _| Err(Error::invalid("no").within(&FieldPath::new().field("spec"))),
        |_: Hub, _| Ok(Grill::default()),
    ));
    assert_eq!((refused.path().to_string().as_str(), refused.values()), ("spec", None));
}

#[test]
fn a_field_of_the_hub_that_no_version_stores_is_named() {
    let forgetful = || {
        kit(Scheme::builder().hub::<Hub>().spoke(
            |grill: Grill, _| Ok(Hub { spec: grill.spec, cook: Str::new() }),
            |hub: Hub, _| Ok(Grill { spec: hub.spec }),
        ))
    };
    let failure = forgetful().run().unwrap_err();
    assert_eq!((failure.gvk(), failure.path().to_string().as_str()), (Some(&Hub::GVK), "cook"));
    assert!(forgetful().skip::<Hub>().run().unwrap().notes[0].ends_with("Hub was skipped"));

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", internal, kind = "Grill")]
    struct Hub {
        spec: Spec,
        cook: Str,
    }
}

#[test]
fn overrides_narrow_what_must_survive() {
    let narrow = || kit(grills(|spec| spec.seconds = (spec.seconds as i32).into()));
    narrow().field::<Spec>("seconds", 0..3600_i64).run().unwrap();
    narrow().strategy(0..3600_i64).run().unwrap();
    narrow().strategy(Just(Spec::default())).run().unwrap();
    narrow().fix(|spec: &mut Spec| spec.seconds %= 3600).run().unwrap();
}

#[test]
fn shrinking_goes_through_overrides_and_stays_within_them() {
    let kit = kit(grills(|spec| spec.seconds = spec.seconds.min(1234)))
        .field::<Spec>("seconds", 1000..9000_i64)
        .field::<Spec>("fuel", "[x-z]{2,5}")
        .fix(|spec: &mut Spec| spec.lid = Some(true));
    let failure = kit.run().unwrap_err();
    assert!(failure.object().unwrap().ends_with("spec:\n  fuel: xx\n  lid: true\n  seconds: 1235\n"), "{failure}");
}

#[test]
fn an_override_that_would_do_nothing_is_an_error() {
    let sound = || kit(grills(|_| {}));
    let cases = [
        (sound().field::<Spec>("secnds", 0..9_i64), "has no field `secnds`; did you mean `seconds`?"),
        (sound().field::<Spec>("seconds", 0..9_i32), "is i64, but its strategy gives i32"),
        (sound().field::<Rack>("count", "a"), "is Option<i32>, but its strategy gives String"),
        (sound().field::<Str>("len", 0..9), "is not a reflected struct"),
        (sound().field::<kitchen::OvenSpec>("celsius", 0..9), "OvenSpec would never run"),
        (sound().strategy(Just(Spec::default())).field::<Spec>("lid", Just(true)), "Spec would never run"),
        (sound().strategy(0..9_u8), "u8 would never run"),
        (sound().fix(|_: &mut Time| {}), "Time would never run"),
        (sound().skip::<kitchen::Oven>(), "it is not in the scheme"),
        (sound().skip::<Grill>().skip::<Hub>(), "no kinds to check"),
    ];
    for (kit, expected) in cases {
        let failure = kit.run().unwrap_err();
        assert_eq!(failure.step(), &Step::Setup);
        assert!(failure.to_string().contains(expected), "{failure}");
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Timer {
    #[serde(default, rename(serialize = "mins"))]
    minutes: u8,
}

#[test]
fn serde_only_values_need_a_strategy() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Printer {
        #[api(tag = 1, serde)]
        address: Option<std::net::Ipv4Addr>,
    }
    let printers = || kit(Scheme::builder().kind::<Printer>());
    assert!(printers().run().unwrap_err().to_string().contains(r#"field::<Printer>("address", ..)"#));
    printers().field::<Printer>("address", r"10\.0\.0\.[1-9]").run().unwrap();
    let unfit = printers().field::<Printer>("address", "nowhere").run().unwrap_err();
    assert_eq!((unfit.step(), unfit.path().to_string().as_str()), (&Step::Generate, "address"));

    let timers = || kit(Scheme::builder().kind_as::<Foreign<Timer>>(GroupVersionKind::new("a.b", "v1", "Timer")));
    assert_eq!(timers().run().unwrap_err().step(), &Step::Setup);
    let failure = timers().strategy((0..9_u8).prop_map(|minutes| Foreign(Timer { minutes }))).run().unwrap_err();
    assert_eq!((failure.step(), failure.path().to_string().as_str()), (&Step::Format(Format::Json), "mins"));
}

/// Every shape there is, where the formats blur it most.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1")]
struct Pantry {
    #[api(tag = 1)]
    list: Option<Vec<u64>>,
    #[api(tag = 2)]
    map: Option<std::collections::HashMap<String, Option<i8>>>,
    #[api(tag = 3)]
    value: Option<Value>,
    #[api(tag = 4)]
    raw: Option<RawExtension>,
    #[api(tag = 5)]
    time: Option<Time>,
    #[api(tag = 6, omit_zero)]
    micro: MicroTime,
    #[api(tag = 7)]
    duration: Duration,
    #[api(tag = 8, omit_zero)]
    quantity: Quantity,
    #[api(tag = 9)]
    port: IntOrString,
    #[api(tag = 10, nullable)]
    bytes: Bytes,
    #[api(tag = 11, omit_empty)]
    single: f32,
    #[api(tag = 12)]
    double: Vec<Vec<f64>>,
    #[api(tag = 13)]
    recipe: Recipe,
    #[api(tag = 14)]
    grams: Grams,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Recipe {
    #[api(tag = 1)]
    Raw,
    #[api(tag = 2)]
    Then(Box<Recipe>),
    #[api(tag = 3)]
    Mix {
        #[api(tag = 1)]
        parts: Vec<Recipe>,
        #[api(tag = 2)]
        speed: Speed,
    },
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Speed {
    Slow,
    Fast,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Grams(u16);

#[test]
fn what_kubernetes_does_not_tell_apart_is_no_fault() {
    kit(Scheme::builder().kind::<Pantry>()).cases(500).run().unwrap();
}

#[test]
fn a_fuzzers_input_goes_through_the_same_checks() {
    let inputs = || (0..=255_u8).map(|byte| (0..byte).map(|index| index.wrapping_mul(byte) ^ byte).collect::<Vec<_>>());
    let sound = kit(grills(|_| {}).kind::<Pantry>());
    inputs().for_each(|input| sound.fuzz(&input).unwrap());

    let faulty = kit(grills(|spec| spec.wood = Str::new()));
    let failure = inputs().find_map(|input| faulty.fuzz(&input).err()).unwrap();
    assert!(failure.path().to_string().ends_with("spec.wood") && failure.seed().is_none(), "{failure}");
}
