//! The shared types against Go's encodings and a real server's responses.

use std::fmt::Debug;
use std::path::Path;

use apimachinery::meta::*;
use apimachinery::{Bytes, ErrorKind, Kind, Map, Object, Reflect, Result, Str, Value, json, protobuf};

pub(crate) fn data(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).expect(name)
}

pub(crate) fn rows(name: &str) -> Vec<serde_json::Value> {
    serde_json::Deserializer::from_slice(&data(name)).into_iter().map(Result::unwrap).collect()
}

fn unhex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// `message` in an envelope that names no kind.
fn enveloped(message: &[u8]) -> Vec<u8> {
    let mut bytes = b"k8s\0\x0a\x04\x0a\0\x12\0\x12".to_vec();
    prost::encode_length_delimiter(message.len(), &mut bytes).unwrap();
    [&bytes, message, b"\x1a\0\x22\0"].concat()
}

/// Gives a scalar a message to be in.
#[derive(Reflect)]
struct Holder<T: Reflect> {
    #[api(tag = 1)]
    value: T,
}

fn held(hex: &str) -> Vec<u8> {
    enveloped(&[vec![0x0a, hex.len() as u8 / 2], unhex(hex)].concat())
}

/// The scalar whose protobuf message is `hex`.
pub(crate) fn from_message<T: Reflect>(hex: &str) -> Result<T> {
    protobuf::from_slice::<Holder<T>>(&held(hex)).map(|holder| holder.value)
}

/// Asserts that a scalar is written as `text` in JSON and as the message `hex`, and read back.
#[track_caller]
pub(crate) fn assert_forms<T: Reflect + Debug + PartialEq>(value: T, text: &str, hex: &str) {
    assert_eq!(json::to_string(&value).unwrap(), text);
    assert_eq!(json::from_str::<T>(text).unwrap(), value);
    assert_eq!(from_message::<T>(hex).unwrap(), value);
    assert_eq!(protobuf::to_vec(&Holder { value }).unwrap(), held(hex), "{text}");
}

/// Checks the rows of one type, and takes them out of `rows`.
fn check_rows<T: Reflect + Debug + Default + PartialEq>(name: &str, rows: &mut Vec<serde_json::Value>) {
    for state in ["zero", "full"] {
        let name = format!("{name}/{state}");
        let row = rows.remove(rows.iter().position(|row| row["name"] == name).expect(&name));
        let text = row["json"].as_str().unwrap();
        let value: T = json::from_str(text).expect(&name);
        assert_eq!(value == T::default(), state == "zero", "{name}");
        assert_eq!(json::to_string(&value).unwrap(), text, "{name}");
        match row["protobuf"].as_str().map(unhex) {
            // A JSON field that we lack would be kept as unknown, and so refused here.
            Some(bytes) => {
                assert_eq!(protobuf::to_vec(&value).expect(&name), bytes, "{name}");
                assert_eq!(protobuf::from_slice::<T>(&bytes).unwrap(), value, "{name}");
            }
            None => assert_eq!(protobuf::to_vec(&value).unwrap_err().kind(), ErrorKind::Unsupported, "{name}"),
        }
    }
}

/// The data is Go's encoding of each type, once empty and once with every field set.
#[test]
fn every_struct_is_encoded_as_in_go() {
    type List = apimachinery::meta::List<RawExtension>;
    let mut rows = rows("meta.jsonl");
    macro_rules! check {
        ($($name:ident)*) => { $(check_rows::<$name>(stringify!($name), &mut rows);)* };
    }
    check! {
        APIGroup APIGroupList APIResourceList APIVersions Condition CreateOptions DeleteOptions
        FieldSelectorRequirement GetOptions GroupKind GroupResource GroupVersionForDiscovery GroupVersionKind
        GroupVersionResource LabelSelector LabelSelectorRequirement List ListMeta ListOptions ManagedFieldsEntry
        ObjectMeta OwnerReference PartialObjectMetadata PatchOptions Preconditions RootPaths
        ServerAddressByClientCIDR ShardInfo Status StatusCause StatusDetails Table TableColumnDefinition
        TableOptions TableRow TableRowCondition UpdateOptions WatchEvent
    }
    assert!(rows.iter().all(|row| row["name"].as_str().unwrap().starts_with("APIResource/")), "unchecked: {rows:?}");
}

#[test]
fn a_resource_without_verbs_has_no_wrapper_for_them() {
    check_rows::<APIResource>("APIResource", &mut rows("meta.jsonl"));
}

/// Decodes a JSON response, and checks that it is written back unchanged.
#[track_caller]
fn json_body<T: Reflect>(name: &str) -> T {
    let text = String::from_utf8(data(&format!("{name}.json"))).unwrap();
    let value = json::from_str(&text).expect(name);
    assert_eq!(json::to_string(&value).unwrap(), text.trim_end(), "{name}");
    value
}

/// The same for a response that was recorded in both formats, which must agree.
#[track_caller]
fn body<T: Reflect + Debug + PartialEq>(name: &str) -> T {
    let (value, bytes) = (json_body(name), data(&format!("{name}.pb")));
    let decoded: T = protobuf::from_slice(&bytes).expect(name);
    assert_eq!(decoded, value, "{name}");
    assert_eq!(protobuf::to_vec(&decoded).unwrap(), bytes, "{name}");
    value
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
struct ConfigMap {
    #[api(tag = 1, omit_empty)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    data: Map<Str>,
    #[api(tag = 3, omit_empty)]
    binary_data: Map<Bytes>,
}

#[test]
fn a_servers_errors_round_trip() {
    for (name, code, reason) in [
        ("wire/status-404", 404, StatusReason::NOT_FOUND),
        ("wire/status-409-conflict", 409, StatusReason::CONFLICT),
        ("wire/status-409-exists", 409, StatusReason::ALREADY_EXISTS),
        ("wire/status-422", 422, StatusReason::INVALID),
    ] {
        let status: Status = body(name);
        assert_eq!((status.code, status.reason), (code, reason));
    }
}

#[test]
fn a_servers_lists_round_trip() {
    let (first, last) = (body::<List<ConfigMap>>("wire/list-page1"), body::<List<ConfigMap>>("wire/list-page2"));
    assert_eq!(first.metadata.remaining_item_count, Some(1));
    assert!(!first.metadata.r#continue.is_empty() && last.metadata.r#continue.is_empty());

    let whole: List<_> = first.into_iter().chain(last).map(|item| item.metadata).map(partial).collect();
    assert_eq!(body::<List<PartialObjectMetadata>>("wire/partial-metadata-list").items, whole.items);
}

fn partial(metadata: ObjectMeta) -> PartialObjectMetadata {
    PartialObjectMetadata { metadata, ..Default::default() }
}

#[test]
fn a_servers_table_round_trips() {
    let table: Table = json_body("wire/table");
    assert_eq!(table.column_definitions[0].format, "name");
    assert_eq!(table.rows[0].cells[0], Value::from("a"));
    assert_eq!(table.rows[0].object.parse::<PartialObjectMetadata>().unwrap().metadata.name, "a");
}

#[test]
fn a_servers_watch_events_round_trip() {
    let (text, frames) = (String::from_utf8(data("wire/watch.json")).unwrap(), data("wire/watch.pb"));
    let mut rest = &frames[..];
    for line in text.lines() {
        let event: WatchEvent = json::from_str(line).unwrap();
        assert_eq!(json::to_string(&event).unwrap(), line);

        let (length, tail) = rest.split_first_chunk().unwrap();
        let (frame, tail) = tail.split_at(u32::from_be_bytes(*length) as usize);
        rest = tail;
        let binary: WatchEvent = protobuf::from_slice(&enveloped(frame)).unwrap();
        assert_eq!(protobuf::to_vec(&binary).unwrap(), enveloped(frame));
        assert_eq!(binary.r#type, event.r#type);
        assert_eq!(protobuf::from_slice::<ConfigMap>(binary.object.as_bytes()).unwrap(), event.object.parse().unwrap());
    }
    assert!(rest.is_empty());
}

#[test]
fn a_servers_discovery_round_trips() {
    let groups: APIGroupList = json_body("discovery/legacy/apis");
    assert!(groups.groups.iter().any(|group| group.preferred_version.group_version == "apps/v1"));
    let apps: APIResourceList = json_body("discovery/legacy/apis/apps/v1");
    assert!(apps.resources.iter().any(|resource| resource.short_names == ["deploy"]));
    // The server leaves the apiVersion out of this one.
    let core: APIVersions = json::from_slice(&data("discovery/legacy/api.json")).unwrap();
    assert_eq!(core.server_address_by_client_cidrs[0].client_cidr, "0.0.0.0/0");
}

#[test]
fn status_and_options_decode_under_any_group() {
    assert_eq!(json::from_str::<Status>(r#"{"kind":"Status","apiVersion":"apps/v1","code":410}"#).unwrap().code, 410);
    let options: DeleteOptions =
        json::from_str(r#"{"kind":"DeleteOptions","apiVersion":"v1","dryRun":["All"]}"#).unwrap();
    assert_eq!(options.dry_run, ["All"]);
}

#[test]
fn a_list_is_named_after_its_items() {
    assert_eq!(List::<ConfigMap>::GVK.to_string(), "/v1, Kind=ConfigMapList");
    assert_eq!(List::<RawExtension>::GVK.to_string(), "/v1, Kind=List");
    let error = json::from_slice::<List<PartialObjectMetadata>>(&data("wire/list-page1.json")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongKind);
}

#[test]
fn wire_names_convert_to_and_from_identities() {
    let identity = apimachinery::GroupVersionResource::new("apps", "v1", "deployments");
    let wire = GroupVersionResource::from(&identity);
    assert_eq!(json::to_string(&wire).unwrap(), r#"{"group":"apps","version":"v1","resource":"deployments"}"#);
    assert_eq!(identity, wire.into());
}

#[test]
fn raw_fragments_are_equal_by_bytes_or_by_value() {
    for (left, right, equal) in [
        (&br#"{"a":1,"b":[2]}"#[..], &br#"{ "b": [2], "a": 1 }"#[..], true),
        (br#""<""#, br#""\u003c""#, true),
        (b"", b"null", true),
        (b"k8s\0\xff", b"k8s\0\xff", true),
        (b"k8s\0\xff", b"k8s\0\xfe", false),
        (b"[1,2]", b"[2,1]", false),
        (b"", b"{}", false),
    ] {
        assert_eq!(RawExtension::from_bytes(left) == RawExtension::from_bytes(right), equal, "{left:?}");
        assert_eq!(FieldsV1::from_bytes(right) == FieldsV1::from_bytes(left), equal, "{left:?}");
    }
}

#[test]
fn an_empty_fragment_is_null() {
    assert!(RawExtension::new(&Value::Null).unwrap().is_empty());
    assert!(json::from_str::<RawExtension>("null").unwrap().is_empty());
    assert_eq!(RawExtension::default().parse::<Option<i32>>().unwrap(), None);
}

#[test]
fn int_or_string_writes_all_three_fields() {
    assert_forms(IntOrString::Int(0), "0", "080010001a00");
    assert_forms(IntOrString::Int(-1), "-1", "080010ffffffffffffffffff011a00");
    assert_forms(IntOrString::from("80"), r#""80""#, "080110001a023830");
    assert_forms(IntOrString::from(""), r#""""#, "080110001a00");
}

#[test]
fn int_or_string_takes_only_32_bit_integers_and_strings() {
    for (text, number) in [("null", 0), ("-0", 0), ("2147483647", i32::MAX), ("-2147483648", i32::MIN)] {
        assert_eq!(json::from_str(text), Ok(IntOrString::Int(number)));
    }
    for text in ["2147483648", "-2147483649", "1.0", "1e3", "true", "[]", "{}"] {
        assert_eq!(json::from_str::<IntOrString>(text).unwrap_err().kind(), ErrorKind::Type, "{text}");
    }
    assert_eq!(from_message::<IntOrString>("0802").unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn scalars_are_small() {
    assert_eq!([size_of::<Time>(), size_of::<MicroTime>(), size_of::<Duration>()], [8; 3]);
    assert!(size_of::<Option<Quantity>>() <= 32 && size_of::<Option<IntOrString>>() <= 32);
}
