//! Negotiation, tables and metadata. The expected values are kube-apiserver's.

use apimachinery::codec::{CodecFactory, FieldValidation, Format, MediaType, View};
use apimachinery::meta::{List, ObjectMeta, PartialObjectMetadata, Status, Table, TableOptions};
use apimachinery::scheme::Scheme;
use apimachinery::{ErrorKind, Kind, Object, Reflect, Str, Unstructured, json};

use crate::kitchen::{Oven, Ticket, codecs, oven_json};
use crate::meta::data;

const JSON: &str = "application/json";
const YAML: &str = "application/yaml";
const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";

type PartialList = List<PartialObjectMetadata>;

fn oven() -> Oven {
    json::from_str(&oven_json(r#""metadata":{"name":"a","resourceVersion":"7"},"spec":{"celsius":250}"#)).unwrap()
}

fn meta(essence: &str, kind: &str) -> String {
    format!("{essence};as={kind};g=meta.k8s.io;v=v1")
}

#[test]
fn the_best_accepted_form_wins() {
    let endpoint = codecs().endpoint_for(&Oven::GVK);
    let plain = |format| Some(MediaType::new(format));
    for (accept, want) in [
        ("", plain(Format::Json)),
        ("*", plain(Format::Json)),
        ("text/html, application/*", plain(Format::Json)),
        ("application/json;q=0.5, application/cbor", plain(Format::Cbor)),
        ("application/yaml;q=x,application/cbor;q=0.1", plain(Format::Cbor)),
        ("application/yaml;stream=watch,application/cbor", plain(Format::Cbor)),
        ("application/json;as=Table,application/yaml", plain(Format::Yaml)),
        (&meta("*/*", "Table"), Some(MediaType::new(Format::Json).with_view(View::Table))),
        (&format!("{},{YAML}", meta(PROTOBUF, "Table")), plain(Format::Yaml)),
        (&format!("{}{YAML}", "*/*,".repeat(20)), plain(Format::Yaml)),
        // Go departs from RFC 9110 in these three.
        ("*/*, application/yaml;q=0.1", plain(Format::Yaml)),
        ("application/yaml;q=0", plain(Format::Yaml)),
        ("Application/JSON", None),
        ("application/json;sv=v2", None),
        ("*/json", None),
    ] {
        assert_eq!(endpoint.negotiate(accept).ok().map(|it| it.media_type()), want, "{accept}");
    }
}

#[test]
fn refusals_are_the_servers_statuses() {
    let endpoint = codecs().endpoint_for(&Oven::GVK);
    let refusal = Status::from(endpoint.negotiate(&meta(PROTOBUF, "Table")).unwrap_err());
    let mut body = Vec::new();
    endpoint.negotiate("").unwrap().pretty_for(None, "curl/8").encode(&refusal, &mut body).unwrap();
    assert_eq!(body, data("wire/status-406-table-as-pb.json"));

    for accepted in ["", " Application/YAML ; charset=\"a;b\";", PROTOBUF] {
        assert!(endpoint.decoder(accepted).is_ok(), "{accepted}");
    }
    for refused in ["text/plain", "application/json;charset", "application/json;a=1;A=2", "application/cbor-seq"] {
        let want = Status::unsupported_media_type(Format::ALL.iter().map(|format| format.media_type()));
        assert_eq!(Status::from(endpoint.decoder(refused).unwrap_err()), want, "{refused}");
    }
}

#[test]
fn a_kind_without_protobuf_gets_the_next_choice() {
    let (codecs, both) = (codecs(), format!("{PROTOBUF},{YAML}"));
    let encode = |accept: &str, object: &dyn Object| codecs.negotiate(accept)?.encode(object, &mut Vec::new());
    assert_eq!(encode(&both, &oven()), Ok(PROTOBUF));
    assert_eq!(encode(&both, &Ticket::default()), Ok(YAML));
    assert_eq!(encode(&both, &Unstructured::from_object(&oven()).unwrap()), Ok(YAML));
    assert_eq!(encode(PROTOBUF, &Ticket::default()).unwrap_err().kind(), ErrorKind::NotAcceptable);

    let endpoint = codecs.endpoint_for(&Ticket::GVK);
    assert_eq!(endpoint.negotiate(&both).unwrap().content_type(), YAML);
    assert_eq!(endpoint.negotiate(&meta(PROTOBUF, "PartialObjectMetadata")).unwrap().content_type(), PROTOBUF);
    assert_eq!(codecs.accept(&Ticket::GVK, View::Object), JSON);
    assert_eq!(codecs.accept(&Oven::GVK, View::Object), format!("{PROTOBUF},{JSON}"));
}

#[test]
fn streams_and_discovery_have_their_own_content_types() {
    let endpoint = codecs().endpoint().views([View::AggregatedDiscovery]);
    let watch = |accept| endpoint.negotiate_watch(accept).ok().map(|it| it.content_type());
    let want =
        [Some(JSON), Some("application/vnd.kubernetes.protobuf;stream=watch"), Some("application/cbor-seq"), None];
    assert_eq!([JSON, PROTOBUF, "application/cbor", YAML].map(watch), want);

    let accept = CodecFactory::default().accept(&Ticket::GVK, View::AggregatedDiscovery);
    let content_type = endpoint.negotiate(&accept).unwrap().content_type();
    assert_eq!(content_type, "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList");
    assert_eq!(content_type.parse::<MediaType>().unwrap().view(), View::AggregatedDiscovery);
}

#[test]
fn json_is_indented_on_request() {
    for (accept, parameter, user_agent, want) in [
        ("application/json;pretty=1", None, "", true),
        (JSON, Some("true"), "", true),
        (JSON, Some(""), "Mozilla/5.0 (X11)", true),
        (JSON, Some("yes"), "curl/8", false),
        (JSON, None, "kubectl/v1.34", false),
    ] {
        let mut body = Vec::new();
        codecs().negotiate(accept).unwrap().pretty_for(parameter, user_agent).encode(&oven(), &mut body).unwrap();
        assert_eq!(body.starts_with(b"{\n"), want, "{accept} {parameter:?} {user_agent}");
    }
}

#[test]
fn a_metadata_list_has_the_servers_bytes() {
    let recorded = data("wire/partial-metadata-list.json");
    let mut list: Unstructured = json::from_slice(&recorded).unwrap();
    list.set_gvk(&Oven::LIST_GVK);
    for (essence, extension) in [(JSON, "json"), (PROTOBUF, "pb")] {
        let negotiated = codecs().endpoint_for(&Oven::GVK).negotiate(&meta(essence, "PartialObjectMetadataList"));
        let mut body = Vec::new();
        negotiated.unwrap().to_version(Oven::GVK.group_version()).encode(&list, &mut body).unwrap();
        assert_eq!(body, data(&format!("wire/partial-metadata-list.{extension}")), "{extension}");
    }
    assert_eq!(PartialObjectMetadata::of(&list).unwrap_err().kind(), ErrorKind::NotAcceptable);
    assert_eq!(PartialObjectMetadata::list_of(&oven()).unwrap_err().kind(), ErrorKind::NotAcceptable);
}

#[test]
fn a_table_has_a_row_for_each_object() {
    let list = List::from(vec![oven()]);
    let untyped = Unstructured::from_object(&list).unwrap();
    for object in [&list as &dyn Object, &untyped, &oven()] {
        for (policy, kind) in [("", "PartialObjectMetadata"), ("Object", "Oven"), ("None", "")] {
            let options = TableOptions { include_object: policy.into(), ..Default::default() };
            let (negotiated, mut body) =
                (codecs().endpoint_for(&Oven::GVK).negotiate(&meta(JSON, "Table")), Vec::new());
            negotiated
                .unwrap()
                .to_version(Oven::GVK.group_version())
                .table_options(options)
                .encode(object, &mut body)
                .unwrap();
            let table: serde_json::Value = serde_json::from_slice(&body).unwrap();
            assert_eq!(table["rows"][0]["cells"], serde_json::json!(["a", "0001-01-01T00:00:00Z"]));
            assert_eq!(table["rows"][0]["object"]["kind"].as_str().unwrap_or_default(), kind);
        }
    }
    assert_eq!(Table::of(&oven(), &TableOptions::default()).unwrap().metadata.resource_version, "7");
    assert!(Table::of(&oven(), &TableOptions { include_object: "All".into(), ..Default::default() }).is_err());
}

#[test]
fn any_object_decodes_as_its_metadata_without_findings() {
    let strict = CodecFactory::default().decoder().field_validation(FieldValidation::Strict).versioning();
    for &format in Format::ALL {
        let decoded =
            strict.decode_as::<PartialObjectMetadata>(&codecs().encoder(format).to_vec(&oven()).unwrap()).unwrap();
        assert_eq!((decoded.gvk(), decoded.object()), (&Oven::GVK, &PartialObjectMetadata::of(&oven()).unwrap()));
    }
    for extension in ["json", "pb", "cbor"] {
        let (list, status) =
            (data(&format!("wire/list-page1.{extension}")), data(&format!("wire/status-404.{extension}")));
        let items = strict.decode_as::<PartialList>(&list).unwrap().into_object().items;
        assert_eq!(Vec::from_iter(items.iter().map(|item| item.metadata.name.as_str())), ["a", "b"]);
        assert!(items.iter().all(|item| item._unknown.is_empty()));
        let refusals = [
            strict.decode_as::<PartialObjectMetadata>(&list).err(),
            strict.decode_as::<PartialObjectMetadata>(&status).err(),
            strict.decode_as::<PartialList>(&status).err(),
        ];
        assert_eq!(refusals.map(|error| error.map(|it| it.kind())), [Some(ErrorKind::WrongKind); 3], "{extension}");
    }
    let error = |rest| strict.decode_as::<PartialObjectMetadata>(oven_json(rest).as_bytes()).unwrap_err().kind();
    assert_eq!([r#""metadata":{"nam":"a"}"#, r#""spec":[}"#].map(error), [ErrorKind::Strict, ErrorKind::Syntax]);
}

#[test]
fn metadata_is_found_under_another_tag() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Recipe {
        #[api(tag = 1)]
        title: Str,
        #[api(tag = 2)]
        metadata: ObjectMeta,
    }
    let codecs = CodecFactory::new(Scheme::builder().kind::<Recipe>().build().unwrap());
    let bytes =
        codecs.encoder(Format::Protobuf).to_vec(&Recipe { title: "x".into(), metadata: oven().metadata }).unwrap();
    assert_eq!(codecs.decoder().decode_as::<PartialObjectMetadata>(&bytes).unwrap().object().metadata, oven().metadata);
}
