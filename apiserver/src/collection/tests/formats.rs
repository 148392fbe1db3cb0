//! What is put together from shared pieces has the bytes of what is encoded whole.

use apimachinery::codec::Event;
use apimachinery::meta::{PartialObjectMetadata, Table};
use apimachinery::{Unstructured, json};

use super::*;
use crate::collection::list_response;

const FORMATS: [&str; 5] = [
    "application/json",
    "application/json;pretty=1",
    "application/yaml",
    "application/cbor",
    "application/vnd.kubernetes.protobuf",
];
const METADATA_LIST: &str = ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

/// Texts that YAML quotes, folds or writes as blocks, and that look like a list's own syntax.
const NOTES: [&str; 7] = [
    "",
    "yes",
    "1e3",
    "\"items\":[]\nitems: []\n\n",
    "  <&> \u{2028} é",
    "a long sentence that goes on and on until it has to be folded at the margin of the page, and then goes on",
    "ends in breaks\n\n",
];

async fn filled(count: usize) -> (Fixture, List<Oven>) {
    let fixture = Fixture::with(&[]).await;
    let mut list = List::default();
    list.metadata.resource_version = (count + 1).to_string().into();
    for (index, note) in NOTES.iter().cycle().take(count).enumerate() {
        let mut oven = Oven { note: (*note).into(), ..oven(&format!("a/o{index:03}"), "web") };
        oven.metadata.resource_version = fixture.put(&oven).await.to_string().into();
        list.items.push(oven);
    }
    (fixture, list)
}

fn whole(negotiated: &Negotiated, object: &dyn Object) -> Vec<u8> {
    let mut bytes = Vec::new();
    negotiated.encode(object, &mut bytes).unwrap();
    bytes
}

#[track_caller]
fn assert_same(actual: &[u8], expected: &[u8], case: &str) {
    assert_eq!(actual.escape_ascii().to_string(), expected.escape_ascii().to_string(), "{case}");
}

#[tokio::test(start_paused = true)]
async fn a_list_is_the_same_in_every_version_format_and_view() {
    // The counts cross the sizes of CBOR's heads and of protobuf's lengths.
    for count in [0, 1, 24, 256] {
        let (fixture, list) = filled(count).await;
        for path in ["v2/ovens", "v1/ovens"] {
            for accept in FORMATS.iter().flat_map(|format| [format.to_string(), format!("{format}{METADATA_LIST}")]) {
                let expected = whole(&fixture.negotiate(&request(path), &accept), &list);
                let actual = read_all(fixture.send(path, &accept).await.unwrap()).await;
                assert_same(&actual, &expected, &format!("{count} {path} {accept}"));
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_table_has_the_presenters_columns() {
    let (fixture, list) = filled(NOTES.len()).await;
    let presenter = Ovens(Oven::GVK);
    for format in &FORMATS[..3] {
        for path in ["v2/ovens", "v1/ovens?includeObject=Object", "v2/ovens?includeObject=None"] {
            let accept = format!("{format};as=Table;g=meta.k8s.io;v=v1");
            let negotiated = fixture.negotiate(&request(path), &accept);
            let mut table = negotiated.view_of(&list).unwrap().unwrap().downcast::<Table>().unwrap();
            table.column_definitions = presenter.columns();
            for (row, oven) in table.rows.iter_mut().zip(&list.items) {
                row.cells = presenter.cells(oven).unwrap();
            }
            let actual = read_all(fixture.send(path, &accept).await.unwrap()).await;
            assert_same(&actual, &whole(&negotiated, &table), &format!("{path} {accept}"));
        }
    }
    let table = async |path| -> Json {
        serde_json::from_slice(&read_all(fixture.send(path, TABLE).await.unwrap()).await).unwrap()
    };
    assert_eq!(table("v2/namespaces/a/ovens/o001").await["rows"][0]["cells"], Json::from(["o001", "yes"]));
    assert_eq!(table("v2/namespaces/none/ovens").await["rows"], Json::Array(Vec::new()));
    assert_eq!(fixture.send("v2/ovens?includeObject=All", TABLE).await.unwrap_err().code, 400);
}

#[tokio::test(start_paused = true)]
async fn a_view_of_the_wrong_number_is_a_406() {
    let (fixture, _) = filled(1).await;
    assert_eq!(fixture.send("v2/ovens", METADATA).await.unwrap_err().code, 406);
    let many = format!("application/json{METADATA_LIST}");
    assert_eq!(fixture.send("v2/namespaces/a/ovens/o000", &many).await.unwrap_err().code, 406);
}

struct Untyped(GroupVersionKind);

impl Presenter for Untyped {
    fn gvk(&self) -> &GroupVersionKind {
        &self.0
    }

    fn show(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection> {
        Ok(Unstructured::from_object(&*stored)?.into())
    }

    fn empty(&self) -> Box<dyn Object> {
        Unstructured::new(&self.0).into()
    }

    fn empty_list(&self, metadata: ListMeta) -> Result<Box<dyn Object>, Rejection> {
        Ok(Unstructured::from_object(&List::<Oven> { metadata, ..List::default() })?.into())
    }

    fn columns(&self) -> Vec<TableColumnDefinition> {
        Vec::new()
    }

    fn cells(&self, _: &dyn Object) -> Result<Vec<Value>, Rejection> {
        panic!("there are no columns")
    }
}

#[tokio::test(start_paused = true)]
async fn custom_resources_name_their_kind_in_a_list() {
    let (fixture, list) = filled(NOTES.len()).await;
    let presenter = Arc::new(Untyped(Oven::GVK));
    let untyped = Vec::from_iter(list.items.iter().map(|oven| Unstructured::from_object(oven).unwrap()));
    let mut whole_list = Unstructured::from_object(&list).unwrap();
    let items = untyped.iter().map(|item| Value::from(item.content().clone()));
    whole_list.content_mut().insert("items", items.collect());

    let endpoint = CodecFactory::default().endpoint_for(&Oven::GVK);
    let protobuf_metadata = format!("{}{METADATA_LIST}", FORMATS[4]);
    for accept in FORMATS[..4].iter().copied().chain([TABLE, &protobuf_metadata]) {
        let negotiated = endpoint.negotiate(accept).unwrap();
        let expected = whole(&negotiated, &whole_list);
        let cached = fixture.collection.list(&request("v2/ovens"), negotiated.clone(), presenter.clone()).await;
        let shown = untyped.iter().cloned().map(Into::into).collect();
        let computed = list_response(shown, list.metadata.clone(), &negotiated, &*presenter);
        for response in [cached.unwrap(), computed.unwrap()] {
            assert_eq!(response.headers()["content-type"], negotiated.content_type());
            assert_same(&read_all(response.into_body()).await, &expected, accept);
        }
    }

    let path = "v2/namespaces/none/ovens?watch=1&allowWatchBookmarks=true";
    let response = fixture.collection.watch(&request(path), endpoint.negotiate_watch("").unwrap(), presenter).await;
    let events = Watch::new(response.unwrap().into_body()).events().await;
    assert_eq!(event_brief(&events[0]), "BOOKMARK 8 end");
    assert_eq!(events[0]["object"]["kind"], "Oven");
}

#[tokio::test(start_paused = true)]
async fn a_watch_is_the_same_in_every_version_format_and_view() {
    let (fixture, list) = filled(1).await;
    let mut deleted = list.items[0].clone();
    deleted.metadata.resource_version = fixture.delete("a/o000").await.to_string().into();
    for version in ["v2", "v1"] {
        for format in [FORMATS[0], FORMATS[3], FORMATS[4]] {
            for view in ["", ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1"] {
                let path = format!("{version}/ovens?watch=1&resourceVersion=1&timeoutSeconds=1");
                let accept = format!("{format}{view}");
                let encoder = fixture.negotiate(&request(&path), &accept).encoder().watch().unwrap();
                let mut expected = Vec::new();
                for event in [Event::Added(&list.items[0]), Event::Deleted(&deleted)] {
                    let partial = PartialObjectMetadata::of(*event.object().unwrap()).unwrap();
                    let event = event.map(|oven| if view.is_empty() { oven as &dyn Object } else { &partial });
                    encoder.encode(event, &mut expected).unwrap();
                }
                assert_same(&read_all(fixture.send(&path, &accept).await.unwrap()).await, &expected, &accept);
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_first_table_of_each_watch_has_the_columns() {
    let (fixture, _) = filled(2).await;
    for _ in 0..2 {
        let body = fixture.send("v2/ovens?watch=1&allowWatchBookmarks=true", TABLE).await.unwrap();
        let events = Watch::new(body).events().await;
        let tables = events.iter().map(|event| json::from_str::<Table>(&event["object"].to_string()).unwrap());
        assert_eq!(Vec::from_iter(tables.map(|table| table.column_definitions.len())), [2, 0, 0]);
        assert_eq!(events[1]["object"]["rows"][0]["cells"], Json::from(["o001", "yes"]));
        let bookmark = &events[2]["object"]["rows"][0]["object"]["metadata"];
        assert_eq!(bookmark["annotations"]["k8s.io/initial-events-end"], "true");
    }
}
