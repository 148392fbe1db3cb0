//! Files that release 0.1.0 wrote for the types below. They must keep opening, so never write them again.

use apimachinery::meta::{ObjectMeta, Quantity, Time};
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::scheme::Scheme;
use apimachinery::testing::Golden;
use apimachinery::{Bytes, GroupVersionResource, Map, Object, Reflect, Str};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1", plural = "menus", namespaced, short_names = ["mn"])]
struct Menu {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2)]
    section: Section,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Section {
    #[api(tag = 1, default = "Lunch")]
    title: Str,
    #[api(tag = 2)]
    prices: Map<Quantity>,
    #[api(tag = 3)]
    since: Option<Time>,
    #[api(tag = 4)]
    picture: Bytes,
    #[api(tag = 5)]
    heat: Heat,
    #[api(tag = 6)]
    parts: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Heat {
    #[api(tag = 2)]
    Cold,
    #[api(tag = 1)]
    Hot {
        #[api(tag = 1)]
        celsius: u16,
    },
}

fn discovery() -> Discovery {
    let nodes = Mapping::new(GroupVersionResource::new("", "v1", "nodes"), "Node", false);
    Discovery::from_iter([nodes.with_short_names(["no"]), Mapping::of::<Menu>().with_status()])
}

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/stored-by-0.1.0");

#[test]
fn golden_files_still_pass() {
    let scheme = Scheme::builder().kind::<Menu>().build().unwrap();
    let report = Golden::new(&scheme, format!("{FOLDER}/golden")).update(false).run().unwrap();
    assert_eq!(report.objects, 4);
}

#[test]
fn the_discovery_cache_opens_whole() {
    let cache = std::fs::read(format!("{FOLDER}/discovery-cache.json")).unwrap();
    assert_eq!(Discovery::from_cache(&cache).unwrap(), discovery());
}
