use std::collections::BTreeMap;

use apimachinery::{Map, Str};

#[test]
fn a_map_behaves_like_a_btree_map_while_it_grows_and_shrinks() {
    let (mut ours, mut model) = (Map::new(), BTreeMap::new());
    for step in 0..600_u32 {
        let key = format!("k{}", step * 7919 % (5 + step / 6));
        match step % 5 {
            0 => assert_eq!(ours.remove(&key), model.remove(&key)),
            1 => assert_eq!(ours.get_or_insert_with(&key, || step), model.entry(key).or_insert(step)),
            _ => assert_eq!(ours.insert(&key, step), model.insert(key, step)),
        }
        let expected: Vec<_> = model.iter().map(|(key, value)| (Str::from(key), *value)).collect();
        assert_eq!(ours.iter().map(|(key, value)| (key.clone(), *value)).collect::<Vec<_>>(), expected);
        assert_eq!(ours.clone().iter_mut().map(|(key, value)| (key.clone(), *value)).collect::<Vec<_>>(), expected);
        assert_eq!(ours.clone().into_iter().collect::<Vec<_>>(), expected);
    }
    assert!(ours.len() > 40);
}

#[test]
fn equality_ignores_how_a_map_was_built() {
    let small: Map<u32> = (0..3).map(|n| (n.to_string(), n)).collect();
    let mut shrunk: Map<u32> = (0..100).rev().map(|n| (n.to_string(), n)).collect();
    shrunk.retain(|_, value| *value < 3);
    assert_eq!(small, shrunk);
    shrunk.insert("2", 9);
    assert_ne!(small, shrunk);
}

#[test]
fn the_basic_types_are_compact() {
    assert_eq!(size_of::<Option<Str>>(), size_of::<String>());
    assert_eq!(size_of::<Map<Str>>(), 2 * size_of::<usize>());
    assert_eq!(size_of::<apimachinery::Value>(), size_of::<Str>());
    assert_eq!(size_of::<apimachinery::UnknownFields>(), size_of::<usize>());
    assert_eq!(size_of::<apimachinery::Result<()>>(), size_of::<usize>());
}
