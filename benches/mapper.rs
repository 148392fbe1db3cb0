//! What a lookup costs with 50 CRDs and with 5,000, and what loading them costs.

use std::hint::black_box;
use std::time::Duration;

use apimachinery::rest::{Discovery, Mapping, RestMapper};
use apimachinery::{GroupVersionKind, GroupVersionResource};
use criterion::{BenchmarkId, Criterion};

/// The CRDs whose names are looked up in turn, spread evenly over all of them.
const SAMPLE: usize = 50;

type Spelling = fn(&Mapping) -> String;

/// Like a cloud provider's CRDs: ten to a group, in two versions, with one name that all groups share.
fn crd(number: usize, version: &str) -> Mapping {
    let kind = if number.is_multiple_of(10) { "ProviderConfig".into() } else { format!("Widget{number:04}") };
    let group = format!("service{:03}.example.com", number / 10);
    Mapping::new(GroupVersionResource::new(&group, version, &format!("{}s", kind.to_lowercase())), &kind, true)
        .with_short_names([format!("w{number:04}")])
        .with_categories(["managed"])
        .with_status()
}

fn discovery(count: usize) -> Discovery {
    (0..count).flat_map(|number| [crd(number, "v1"), crd(number, "v1beta1")]).collect()
}

/// Times `lookup` on each of `keys` in turn.
fn time<K>(criterion: &mut Criterion, name: &str, count: usize, keys: &[K], lookup: impl Fn(&K) -> Mapping) {
    let mut keys = keys.iter().cycle();
    criterion.benchmark_group(name).bench_function(BenchmarkId::from_parameter(count), |bencher| {
        bencher.iter(|| keys.next().map(|key| lookup(black_box(key))));
    });
}

fn lookups(criterion: &mut Criterion, count: usize) {
    let mapper = RestMapper::new(discovery(count));
    // The same tenth of the sample has the shared name at either size.
    let sample: Vec<_> = (0..SAMPLE).map(|n| crd(n * count / SAMPLE / 10 * 10 + n % 10, "v1")).collect();
    let spellings: [(&str, Spelling); 4] = [
        ("resolve plural", |it| it.gvr().resource().into()),
        ("resolve short name", |it| it.short_names()[0].to_string()),
        ("resolve plural.group", |it| it.gvr().group_resource().to_string()),
        ("resolve Kind.version.group", |it| format!("{}.v1beta1.{}", it.gvk().kind(), it.gvk().group())),
    ];
    for (name, spell) in spellings {
        let names: Vec<String> = sample.iter().map(spell).collect();
        time(criterion, name, count, &names, |name| mapper.resolve(name).unwrap());
    }
    let kinds: Vec<GroupVersionKind> = sample.iter().map(|it| it.gvk().clone()).collect();
    time(criterion, "for_kind", count, &kinds, |gvk| mapper.for_kind(gvk).unwrap());
    time(criterion, "for_resource", count, &sample, |it| mapper.for_resource(it.gvr()).unwrap());

    criterion.benchmark_group("miss with a suggestion").bench_function(BenchmarkId::from_parameter(count), |bencher| {
        bencher.iter(|| mapper.resolve(black_box("wigdet0001s")).unwrap_err());
    });
    let cache = mapper.discovery().to_cache().unwrap();
    criterion.benchmark_group("load cache").sample_size(10).bench_function(
        BenchmarkId::from_parameter(count),
        |bencher| {
            bencher.iter(|| RestMapper::new(Discovery::from_cache(black_box(&cache)).unwrap()));
        },
    );
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut criterion = brief.nresamples(5_000).configure_from_args();
    for count in [50, 5_000] {
        lookups(&mut criterion, count);
    }
    criterion.final_summary();
}
