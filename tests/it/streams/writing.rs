//! Writing lists, and refusing to write what would be wrong.

use apimachinery::codec::{Encoder, Event, Format};
use apimachinery::meta::{List, RawExtension};
use apimachinery::{ErrorKind, Kind, Object, Result, Unstructured, UnstructuredList};

use super::{FORMATS, OldOven, oven, ovens, versioned_codecs, whole};
use crate::kitchen::{Oven, Ticket, codecs};

fn streamed<T: Object>(encoder: &Encoder, empty: &dyn Object, items: &[T]) -> Result<Vec<u8>> {
    let (mut list, mut out) = (encoder.list(empty)?, Vec::new());
    if list.needs_measuring() {
        items.iter().try_for_each(|item| list.measure(item))?;
    }
    items.iter().try_for_each(|item| list.encode(item, &mut out))?;
    list.finish(&mut out).map(|()| out)
}

#[test]
fn item_by_item_gives_the_bytes_of_the_whole_list() {
    for (format, pretty) in FORMATS.into_iter().flat_map(|format| [(format, false), (format, true)]) {
        for count in [0, 1, 2, 24, 300] {
            let (encoder, list) = (versioned_codecs().encoder(format).pretty(pretty), ovens(count));
            let same = |encoder: &Encoder, ours: Result<Vec<u8>>, list: &dyn Object| {
                assert!(ours.unwrap() == encoder.to_vec(list).unwrap(), "{count} in {format}, {}", list.gvk().unwrap());
            };
            same(&encoder, streamed(&encoder, &ovens(0), &list.items), &list);

            let older = encoder.clone().to_version(OldOven::GVK.group_version());
            same(&older, streamed(&older, &ovens(0), &list.items), &list);

            let raw: List<RawExtension> = list.items.iter().map(|item| RawExtension::new(item).unwrap()).collect();
            same(&encoder, streamed(&encoder, &List::<RawExtension>::default(), &list.items), &raw);

            if format != Format::Protobuf {
                let empty = Unstructured::from_object(&ovens(0)).unwrap();
                let mut untyped = UnstructuredList::try_from(empty.clone()).unwrap();
                untyped.items.extend(list.items.iter().map(|item| Unstructured::from_object(item).unwrap()));
                same(&encoder, streamed(&encoder, &empty, &untyped.items), &Unstructured::from(untyped));
            }
        }
    }
}

#[test]
fn items_that_were_not_measured_are_refused() {
    for format in [Format::Protobuf, Format::Cbor] {
        let (mut list, mut out) = (codecs().encoder(format).list(&ovens(0)).unwrap(), Vec::new());
        assert!(list.encode(&oven(0), &mut out).is_err() && out.is_empty());
        [0, 1].iter().for_each(|&number| list.measure(&oven(number)).unwrap());
        list.encode(&oven(0), &mut out).unwrap();
        assert!(list.measure(&oven(2)).is_err());
        assert!(list.finish(&mut out).unwrap_err().message().ends_with("are not those that were measured"));
    }
}

#[test]
fn a_refused_item_leaves_the_list_as_it_was() {
    for format in FORMATS {
        let (mut list, mut out) = (codecs().encoder(format).list(&ovens(0)).unwrap(), Vec::new());
        list.measure(&oven(0)).unwrap();
        let error = list.encode(&Ticket::default(), &mut out).unwrap_err();
        assert_eq!((error.kind(), error.path().to_string()), (ErrorKind::WrongKind, "items[0]".into()));
        list.encode(&oven(0), &mut out).unwrap();
        list.finish(&mut out).unwrap();
        assert_eq!(out, whole(format, &ovens(1)));
    }
}

#[test]
fn only_an_empty_list_starts_a_list() {
    for format in FORMATS {
        for start in [&ovens(1) as &dyn Object, &Oven::default()] {
            assert!(codecs().encoder(format).list(start).unwrap_err().message().ends_with("is not an empty list"));
        }
    }
}

#[test]
fn a_refused_event_leaves_no_part_of_a_frame() {
    for format in FORMATS {
        let mut out = b"before".to_vec();
        assert!(
            codecs().encoder(format).watch().unwrap().encode(Event::Added(&Unstructured::default()), &mut out).is_err()
        );
        assert_eq!(out, b"before");
    }
}
