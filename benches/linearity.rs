//! Time and peak memory at one size and at ten times that, for the inputs that tempt a decoder or
//! a patch to be quadratic.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::time::Duration;

use apimachinery::codec::{CodecFactory, Decoder, Event, Format, Typing};
use apimachinery::meta::ObjectMeta;
use apimachinery::patch::{FieldManager, PatchType, Patcher, apply_body};
use apimachinery::schema::Schema;
use apimachinery::scheme::Scheme;
use apimachinery::{Kind, Map, Object, Reflect, Str, UnknownFields, Value, json, yaml};
use criterion::{BenchmarkId, Criterion, Throughput};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const BASE: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Sample {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    map: Map<Str>,
    #[api(tag = 3, omit_empty)]
    list: Vec<Str>,
    #[api(tag = 4, omit_empty)]
    text: Str,
    #[api(unknown)]
    unknown: UnknownFields,
}

/// A later [`Sample`], whose protobuf has a record for each item that the earlier one does not know.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", kind = "Sample")]
struct Newer {
    #[api(tag = 9)]
    added: Vec<Str>,
}

/// Makes the bytes of a shape with so many elements.
type Make = fn(&CodecFactory, Format, usize) -> Vec<u8>;

const SHAPES: [(&str, Make); 7] = [
    ("many keys", |codecs, format, count| encode(codecs, format, &with_keys(keys(count)))),
    ("keys with one hash", |codecs, format, count| encode(codecs, format, &with_keys(colliding(count)))),
    ("keys with one prefix", |codecs, format, count| {
        encode(codecs, format, &with_keys(keys(count).map(|key| "k".repeat(100) + &key)))
    }),
    ("many unknown fields", unknown_fields),
    ("a long list", |codecs, format, count| encode(codecs, format, &with_list(count))),
    ("a long string", |codecs, format, count| {
        encode(codecs, format, &Sample { text: "some \"words\" é\n".repeat(count).into(), ..Sample::default() })
    }),
    ("many documents", |codecs, format, count| {
        let separator = if format == Format::Yaml { "---\n" } else { "" };
        [encode(codecs, format, &with_list(1)), separator.into()].concat().repeat(count)
    }),
];

fn encode(codecs: &CodecFactory, format: Format, object: &dyn Object) -> Vec<u8> {
    codecs.encoder(format).to_vec(object).unwrap()
}

fn keys(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|number| format!("k{number:09}"))
}

/// Keys whose hashes agree in their low bits under std's hasher with no seed, so that a table
/// without one would start nearly all of them in the same few places.
fn colliding(count: usize) -> impl Iterator<Item = String> {
    let unseeded = BuildHasherDefault::<DefaultHasher>::default();
    let buckets = count.next_power_of_two() as u64;
    keys(usize::MAX).filter(move |key| unseeded.hash_one(key) % buckets < buckets / 128).take(count)
}

fn with_keys(keys: impl Iterator<Item = String>) -> Sample {
    Sample { map: keys.map(|key| (Str::from(key), Str::from("v"))).collect(), ..Sample::default() }
}

fn with_list(count: usize) -> Sample {
    Sample { list: keys(count).map(Str::from).collect(), ..Sample::default() }
}

fn unknown_fields(codecs: &CodecFactory, format: Format, count: usize) -> Vec<u8> {
    if format == Format::Protobuf {
        return encode(codecs, format, &Newer { added: with_list(count).list });
    }
    let fields: Vec<_> = keys(count).map(|key| format!(r#""{key}":1"#)).collect();
    let sample: Sample = json::from_str(&format!("{{{}}}", fields.join(","))).unwrap();
    encode(codecs, format, &sample)
}

/// Prints the most memory that `run` holds at once, and times it. Criterion's throughput is the
/// same at both sizes where the time is linear.
fn measure(criterion: &mut Criterion, name: &str, count: usize, input: &[u8], run: impl Fn(&[u8])) {
    let mut group = criterion.benchmark_group(name);
    let mut is_printed = false;
    group.throughput(Throughput::Bytes(input.len() as u64)).bench_function(BenchmarkId::from_parameter(count), |it| {
        if !std::mem::replace(&mut is_printed, true) {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            run(input);
            println!("{name}/{count}: {} bytes of input, {} of memory", input.len(), HEAP.peak_usage() - before);
        }
        it.iter(|| run(black_box(input)));
    });
}

fn documents(criterion: &mut Criterion, codecs: &CodecFactory, format: Format) {
    for (shape, make) in SHAPES {
        let inputs = [BASE, 10 * BASE].map(|count| (count, make(codecs, format, count)));
        for typing in [Typing::Typed, Typing::Unstructured] {
            let decoder = codecs.decoder().typing(typing);
            for (count, input) in &inputs {
                measure(criterion, &format!("{shape}/{format}/{typing:?}"), *count, input, |input| {
                    decoder.documents(input).for_each(|decoded| drop(black_box(decoded.unwrap())));
                });
            }
        }
    }
}

fn watch_bytewise(decoder: &Decoder, format: Format, body: &[u8]) {
    let mut watch = decoder.watch(format).unwrap();
    let events: usize = body.chunks(1).map(|byte| watch.push(byte).map(Result::unwrap).count()).sum();
    assert_eq!(events, 1);
}

#[derive(Reflect)]
struct Keyed {
    #[api(patch_strategy = "merge", merge_key = "name")]
    items: Vec<ObjectMeta>,
}

/// A patch that reverses a keyed list, and deletes, changes and adds a third of its items each.
fn keyed_lists(criterion: &mut Criterion) {
    let patcher = Patcher::for_type::<Keyed>();
    for count in [BASE, 10 * BASE] {
        let item = |number: usize, uid: usize| ObjectMeta {
            name: format!("k{number}").into(),
            uid: uid.to_string().into(),
            ..ObjectMeta::default()
        };
        let original = Keyed { items: (0..count).map(|number| item(number, 0)).collect() };
        let modified =
            Keyed { items: (count / 3..count * 4 / 3).rev().map(|number| item(number, number % 2)).collect() };
        let [original, modified] = [original, modified].map(|it| Value::from_typed(&it).unwrap());
        let patch = patcher.diff(PatchType::Strategic, &original, &modified).unwrap();
        assert!(patcher.apply(&patch, original.clone()).unwrap() == modified);

        let input = json::to_vec(&original).unwrap();
        measure(criterion, "a keyed list/patch", count, &input, |input| {
            black_box(patcher.apply(&patch, json::from_slice(input).unwrap()).unwrap());
        });
        measure(criterion, "a keyed list/three-way", count, &input, |input| {
            let current = json::from_slice(input).unwrap();
            black_box(
                patcher.overwrite(false).three_way(PatchType::Strategic, &original, &modified, &current).unwrap(),
            );
        });
    }
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Shared {
    metadata: ObjectMeta,
    #[api(list_keys = ["name"])]
    items: Vec<ObjectMeta>,
}

/// The same change as an apply, forced on another manager who owns half of the items.
fn applied_lists(criterion: &mut Criterion) {
    let fields = FieldManager::new(&Scheme::builder().kind::<Shared>().build().unwrap(), &Shared::GVK).unwrap();
    let body = |numbers: &mut dyn Iterator<Item = usize>, round: usize| {
        let item = |number: usize| ObjectMeta {
            name: format!("k{number}").into(),
            uid: (number % 2 * round).to_string().into(),
            ..ObjectMeta::default()
        };
        apply_body(&Shared { items: numbers.map(item).collect(), ..Shared::default() }).unwrap()
    };
    for count in [BASE, 10 * BASE] {
        let mut live = Shared::default();
        fields.apply(&mut live, &body(&mut (0..count), 0), "one").unwrap();
        fields.apply(&mut live, &body(&mut (count / 2..count), 0), "other").unwrap();
        let input = json::to_vec(&body(&mut (count / 3..count * 4 / 3).rev(), 1)).unwrap();
        measure(criterion, "a keyed list/apply", count, &input, |input| {
            let mut object = live.clone();
            fields.force_apply(&mut object, &json::from_slice(input).unwrap(), "one").unwrap();
            assert_eq!(object.items.len(), count);
        });
    }
}

/// A field's schema, and its value with so many elements.
type Validated = (&'static str, &'static str, fn(usize) -> Value);

const VALIDATED: [Validated; 5] = [
    ("a big object", "{type: object, additionalProperties: {type: string, pattern: '^k', maxLength: 20}}", |count| {
        Value::Map(keys(count).map(|key| (key.clone(), Value::from(key))).collect())
    }),
    ("a set", "{type: array, x-kubernetes-list-type: set, items: {type: string}}", |count| keys(count).collect()),
    ("a list map", LIST_MAP, named_items),
    ("a fault in each item", "{type: array, items: {type: integer}}", |count| keys(count).collect()),
    (
        "a rule on each item",
        "{type: array, items: {type: string, x-kubernetes-validations: [{rule: \"self.startsWith('k')\"}]}}",
        |count| keys(count).collect(),
    ),
];

const LIST_MAP: &str = "{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name, protocol], \
    items: {type: object, required: [name], properties: {name: {type: string}, protocol: {type: string, default: TCP}}}}";

fn named_items(count: usize) -> Value {
    keys(count).map(|key| Map::from_iter([("name", Value::from(key))])).collect()
}

/// Decoding, pruning, defaulting and validating, of a new object and of an update that adds an element.
fn validation(criterion: &mut Criterion) {
    for (shape, field, make) in VALIDATED {
        let schema = yaml::from_str(&format!("{{type: object, properties: {{spec: {field}}}}}")).unwrap();
        let schema = Schema::new(&schema).unwrap();
        let text = |count| json::to_vec(&Map::from_iter([("spec", make(count))])).unwrap();
        let read = |input: &[u8]| {
            let mut object: Value = json::from_slice(input).unwrap();
            schema.prune(&mut object).and_then(|_| schema.apply_defaults(&mut object)).unwrap();
            object
        };
        for count in [BASE, 10 * BASE] {
            let (input, old) = (text(count), read(&text(count - 1)));
            measure(criterion, &format!("validating {shape}/create"), count, &input, |input| {
                _ = black_box(schema.validate(&read(input)));
            });
            measure(criterion, &format!("validating {shape}/update"), count, &input, |input| {
                _ = black_box(schema.validate_update(&read(input), &old));
            });
        }
    }
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(50)).sample_size(10);
    let mut criterion = brief.measurement_time(Duration::from_millis(300)).nresamples(2_000).configure_from_args();
    let codecs = CodecFactory::new(Scheme::builder().kind::<Sample>().build().unwrap());
    for &format in Format::ALL {
        documents(&mut criterion, &codecs, format);
    }
    // One large event, since it is within an event that a decoder might start over at each byte.
    for format in [Format::Json, Format::Protobuf, Format::Cbor] {
        for count in [BASE, 10 * BASE] {
            let (decoder, mut body) = (codecs.decoder(), Vec::new());
            codecs.encoder(format).watch().unwrap().encode(Event::Added(&with_list(count)), &mut body).unwrap();
            let name = format!("a byte at a time/{format}");
            measure(&mut criterion, &name, count, &body, |body| watch_bytewise(&decoder, format, body));
        }
    }
    keyed_lists(&mut criterion);
    applied_lists(&mut criterion);
    validation(&mut criterion);
    criterion.final_summary();
}
