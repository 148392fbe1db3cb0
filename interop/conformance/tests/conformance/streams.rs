//! Watches that Go reads and writes again, and lists that go through item by item.

use apimachinery::codec::{Event, Format};
use apimachinery::meta::Status;
use apimachinery::{Object, Unstructured, UnstructuredList};
use apimachinery_conformance::{Reference, Tally, from_base64, to_base64};
use serde_json::json;

use crate::document::CODECS;
use crate::samples::SAMPLES;

const FORMATS: [Format; 3] = [Format::Json, Format::Protobuf, Format::Cbor];

/// Every third of Go's random objects that have a protobuf form: the lists, or all the others.
fn objects(lists: bool) -> Vec<Box<dyn Object>> {
    let is_wanted = |kind: &str| kind != "WatchEvent" && kind.ends_with("List") == lists;
    let samples = SAMPLES.iter().skip(1).step_by(3).filter(|sample| is_wanted(sample["kind"].as_str().unwrap()));
    let decode = |base64| CODECS.decoder().decode(&from_base64(base64)).unwrap().into_object();
    samples.filter_map(|sample| sample["protobuf"].as_str()).map(decode).collect()
}

/// `object` without what `format` cannot tell apart, such as a zero time from none.
fn settled(object: &dyn Object, format: Format) -> Box<dyn Object> {
    CODECS.decoder().decode(&CODECS.encoder(format).to_vec(object).unwrap()).unwrap().into_object()
}

#[test]
fn go_reads_our_watches_and_writes_the_same_bytes() {
    let objects: Vec<_> = objects(false).into_iter().filter(|object| object.metadata().is_some()).collect();
    assert!(objects.len() > 700, "{}", objects.len());
    let expired = Status { code: 410, message: "too old".into(), ..Default::default() };
    let (mut go, mut tally) = (Reference::start(), Tally::default());
    for format in FORMATS {
        let objects: Vec<_> = objects.iter().map(|object| settled(&**object, format)).collect();
        let variants = [Event::Added, Event::Modified, Event::Deleted, Event::Bookmark].into_iter().cycle();
        let mut events: Vec<_> = variants.zip(&objects).map(|(variant, object)| variant(&**object)).collect();
        events.push(Event::Error(expired.clone()));
        let (watch, mut body) = (CODECS.encoder(format).watch().unwrap(), Vec::new());
        events.iter().for_each(|event| watch.encode(event.clone(), &mut body).unwrap());
        let request = json!({"op": "watch", "content_type": watch.content_type(), "input": to_base64(&body)});
        let reply = go.call(&request).unwrap();
        let output = from_base64(reply["output"].as_str().unwrap());
        tally.same(format!("the {format} watch"), apimachinery::Result::<_>::Ok(body), &output);

        let mut decoder = CODECS.decoder().watch(format).unwrap();
        let ours: Vec<_> = output.chunks(4096).flat_map(|chunk| decoder.push(chunk).collect::<Vec<_>>()).collect();
        decoder.finish().unwrap();
        let theirs = reply["events"].as_array().unwrap();
        assert_eq!((ours.len(), theirs.len()), (events.len(), events.len()));
        for (index, (ours, theirs)) in ours.into_iter().zip(theirs).enumerate() {
            let ours = ours.unwrap();
            assert_eq!([ours.type_name(), theirs["type"].as_str().unwrap()], [events[index].type_name(); 2]);
            let json = CODECS.encoder(Format::Json).to_vec(ours.object().map_or(&expired, |it| it.object()));
            tally.same(format!("{format} event {index}"), json, theirs["json"].as_str().unwrap().as_bytes());
        }
    }
    assert_eq!(tally.finish(), FORMATS.len() * (objects.len() + 2));
}

#[test]
fn the_items_of_every_built_in_list_stream_as_they_decode() {
    let mut compared = 0;
    for list in objects(true) {
        let untyped = Unstructured::from_object(&*list).unwrap();
        if !untyped.is_list() || untyped.kind() == "List" {
            continue;
        }
        for format in FORMATS {
            let whole = Unstructured::from_object(&*settled(&*list, format)).unwrap();
            let wanted = UnstructuredList::try_from(whole).unwrap().items;
            let mut decoder = CODECS.decoder().list(format).unwrap();
            let body = CODECS.encoder(format).to_vec(&*list).unwrap();
            let items = decoder.push(&body).map(|item| Unstructured::from_object(item?.object()));
            assert_eq!(items.collect::<Result<Vec<_>, _>>().as_ref(), Ok(&wanted), "{format}");
            assert_eq!(decoder.finish().unwrap().gvk, list.gvk());
            compared += wanted.len();
        }
    }
    assert!(compared > 1000, "{compared}");
}
