use apimachinery::codec::{CodecFactory, Format, Typing};
use apimachinery::meta::{List, ObjectMeta, Status};
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::{
    Convert, ErrorKind, Foreign, GroupVersion, Kind, Object, Reflect, UnknownFields, Unstructured, json,
};

use crate::kitchen::{Oven, texts};
use crate::versions::*;

fn scheme() -> Scheme {
    fridges().unversioned::<Status>().kind::<Oven>().build().unwrap()
}

fn codecs() -> CodecFactory {
    CodecFactory::new(scheme())
}

fn version<T: Kind>() -> GroupVersion {
    T::GVK.group_version()
}

#[test]
fn versions_convert_through_the_hub_and_along_chains_across_groups() {
    let icebox: Icebox = scheme().convert(parse::<V2>("{metadata: {name: a}, celsius: 5}")).unwrap();
    assert_eq!(icebox, parse("{metadata: {name: a}, kelvin: 278}"));
    let back = scheme().convert_to(icebox, &version::<V2>()).unwrap();
    assert_eq!(back.downcast_ref::<V2>().unwrap().celsius, Some(5));
    assert_eq!(scheme().hub_of(&Icebox::LIST_GVK), Some(&Hub::LIST_GVK));
    assert_eq!(scheme().convertible(&V1::GVK), [Hub::GVK, V2::GVK, Icebox::GVK]);
    assert_eq!((scheme().hub_of(&Oven::GVK), scheme().versions("cold.example.com").len()), (None, 2));
}

#[test]
fn a_chain_goes_no_further_than_it_must() {
    let scheme = Scheme::builder()
        .hub::<Hub>()
        .spoke(|_, _| Err(apimachinery::Error::invalid("went to the hub")), hub_to_v1)
        .install(with_icebox);
    assert_eq!(scheme.build().unwrap().convert::<V1>(parse::<Icebox>("kelvin: 1")).unwrap().kelvin, 1);
}

#[test]
fn converting_by_value_moves_the_heap() {
    let fridge: V2 = parse("{metadata: {finalizers: [a]}, drawers: [{name: top}]}");
    let before = (fridge.metadata.finalizers.as_ptr(), fridge.drawers.as_ptr());
    let hubs: List<Hub> = scheme().convert([fridge].into_iter().collect::<List<V2>>()).unwrap();
    assert_eq!((hubs.items[0].metadata.finalizers.as_ptr(), hubs.items[0].drawers.as_ptr()), before);
}

#[test]
fn unstructured_objects_and_lists_come_out_unstructured() {
    let convert = |yaml: &str| {
        let converted = scheme().convert_to(parse::<Unstructured>(yaml), &version::<V2>())?;
        json::to_string(converted.downcast_ref::<Unstructured>().unwrap())
    };
    let item = r#"{"apiVersion":"cold.example.com/v2","celsius":1,"kind":"Fridge","metadata":{}}"#;
    assert_eq!(convert("{apiVersion: cold.example.com/v1, kind: Fridge, kelvin: 274}").unwrap(), item);
    assert_eq!(
        convert("{apiVersion: cold.example.com/v1, kind: FridgeList, metadata: {continue: x}, items: [{kelvin: 274}]}")
            .unwrap(),
        format!(
            r#"{{"apiVersion":"cold.example.com/v2","items":[{item}],"kind":"FridgeList","metadata":{{"continue":"x"}}}}"#
        )
    );
    assert!(convert("{apiVersion: cold.example.com/v2, kind: Fridge, new: 1}").unwrap().contains("\"new\":1"));
    assert!(
        convert("{apiVersion: cold.example.com/v1, kind: Fridge, metadata: {new: 1}}").unwrap().contains("\"new\":1")
    );
    assert_eq!(
        convert("{apiVersion: cold.example.com/v1, kind: Fridge, new: 1}").unwrap_err().path().to_string(),
        "new"
    );
}

#[test]
fn an_unstructured_object_keeps_its_unknown_fields_or_fails() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "g", version = "v2", kind = "Jar")]
    struct New {
        metadata: ObjectMeta,
        #[api(unknown)]
        unknown: UnknownFields,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "g", version = "v1", kind = "Jar")]
    #[convert(with = New)]
    struct Old {
        metadata: ObjectMeta,
        #[api(unknown)]
        unknown: UnknownFields,
    }

    let careful = Scheme::builder().hub::<New>().spoke_of::<Old, New>().build().unwrap();
    let forgetful = Scheme::builder().hub::<New>().spoke(
        |Old { metadata, .. }, _| Ok(New { metadata, unknown: UnknownFields::new() }),
        |New { metadata, .. }, _| Ok(Old { metadata, unknown: UnknownFields::new() }),
    );
    let forgetful = forgetful.build().unwrap();
    for (text, path) in [
        ("{apiVersion: g/v1, kind: Jar, lid: 1}", "lid"),
        ("{apiVersion: g/v1, kind: JarList, items: [{metadata: {new: 1}}, {lid: 1}]}", "items[1].lid"),
    ] {
        let convert = |scheme: &Scheme| scheme.convert_to(parse::<Unstructured>(text), &version::<New>());
        let error = convert(&forgetful).unwrap_err();
        assert_eq!((error.kind(), error.path().to_string().as_str()), (ErrorKind::Conversion, path));
        let kept = convert(&careful).unwrap();
        assert_eq!(kept.downcast_ref::<Unstructured>().unwrap().get(error.path()), Ok(Some(1)));
    }
    let jar: Unstructured = parse("{apiVersion: g/v1, kind: Jar, lid: 1}");
    assert!(forgetful.convert::<New>(jar.clone()).is_err());
    assert!(!forgetful.convert::<Old>(jar).unwrap().unknown.is_empty());
}

#[test]
fn a_failure_names_both_kinds_and_the_field() {
    let error = scheme().convert::<List<V2>>(parse::<List<V1>>("items: [{}, {kelvin: 9999999999}]")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Conversion);
    assert_eq!(
        error.to_string(),
        "items[1].kelvin: cannot convert cold.example.com/v1 FridgeList to cold.example.com/v2 FridgeList: too hot"
    );
    assert_eq!(
        scheme().convert::<V1>(Oven::default()).unwrap_err().to_string(),
        "no conversion from kitchen.example.com/v1 Oven to cold.example.com/v1 Fridge is registered"
    );
}

#[test]
fn building_names_every_version_that_is_cut_off() {
    let problems =
        |builder: SchemeBuilder| texts(builder.build().unwrap_err().causes()).join("\n").replace("it::versions::", "");
    assert_eq!(
        problems(Scheme::builder().hub::<Hub>().kind::<V2>().install(with_icebox)),
        "V1 cannot reach a hub, or be reached from one\n\
         Icebox cannot reach a hub, or be reached from one\n\
         V2 (`cold.example.com/v2, Kind=Fridge`) has no conversion to or from its hub Hub; add it as a spoke"
    );
    for (builder, want) in [
        (Scheme::builder().spoke(v1_to_hub, hub_to_v1), "V1 is a spoke of Hub, which is no hub"),
        (Scheme::builder().hub::<V1>().hub::<V2>(), "Fridge.cold.example.com has two hubs, V1 and V2"),
        (Scheme::builder().kind::<Hub>(), "Hub is internal, but no hub"),
        (Scheme::builder().chain(v1_to_hub, hub_to_v1).chain(hub_to_v1, v1_to_hub), "V1 cannot reach a hub"),
        (fridges().hub::<V1>(), "V1 is a hub, so it cannot convert through another type"),
        (fridges().chain(|_: V1, _| Ok(V2::default()), |_, _| Ok(V1::default())), "V1 converts to two types"),
        (fridges().carry::<Hub>("example.com/a"), "Hub is a hub, and so has nothing to carry"),
        (fridges().carry::<V1>("example.com/a/b"), "V1 cannot carry fields in the annotation \"example.com/a/b\""),
        (Scheme::builder().hub::<Foreign<u8>>(), "has conversions but no identity"),
    ] {
        let found = problems(builder);
        assert!(found.contains(want), "{found}");
    }
}

#[test]
fn only_a_versioning_decoder_defaults_and_converts() {
    let body = b"{apiVersion: cold.example.com/v2, kind: Fridge}";
    let decoder = || codecs().decoder();
    assert_eq!(decoder().decode_as::<V2>(body).unwrap().object().celsius, None);
    assert_eq!(decoder().with_defaults(true).decode_as::<V2>(body).unwrap().object().celsius, Some(4));
    assert_eq!(decoder().with_defaults(true).decode_as::<V1>(body).unwrap_err().kind(), ErrorKind::WrongKind);

    let decoded = decoder().versioning().decode(body).unwrap();
    assert_eq!((decoded.gvk(), decoded.object().downcast_ref::<Hub>().unwrap().kelvin), (&V2::GVK, 277));
    assert_eq!(decoder().versioning().decode_as::<Icebox>(body).unwrap().object().kelvin, 277);
    assert!(decoder().to_version(version::<V1>()).decode(body).unwrap().object().is::<V1>());
    assert_eq!(decoder().versioning().decode_as::<Oven>(body).unwrap_err().kind(), ErrorKind::WrongKind);

    let untyped = decoder().typing(Typing::Unstructured).to_version(version::<V1>()).decode(body).unwrap();
    assert_eq!(untyped.object().downcast_ref::<Unstructured>().unwrap().get(["kelvin"]), Ok(Some(277)));
}

#[test]
fn an_internal_hub_is_never_on_the_wire() {
    let decode = |body: &str| codecs().decoder().versioning().decode_as::<Hub>(body.as_bytes()).unwrap_err().kind();
    assert_eq!(decode("{apiVersion: cold.example.com/__internal, kind: Fridge}"), ErrorKind::Unsupported);
    assert_eq!(decode("{kelvin: 1}"), ErrorKind::MissingKind);
    assert_eq!(codecs().encoder(Format::Json).to_vec(&Hub::default()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn an_encoder_takes_the_first_version_that_the_kind_has() {
    let encoder = codecs().encoder(Format::Yaml).to_versions([
        GroupVersion::new("cold.example.com", "v9"),
        version::<V1>(),
        version::<V2>(),
    ]);
    let written =
        |object: &dyn apimachinery::Object| encoder.to_vec(object).map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(
        written(&V2::default()).unwrap(),
        "apiVersion: cold.example.com/v1\nkelvin: 273\nkind: Fridge\nmetadata: {}\n"
    );
    assert_eq!(written(&Status::default()).unwrap(), "apiVersion: v1\nkind: Status\nmetadata: {}\n");
    assert_eq!(written(&Oven::default()).unwrap_err().kind(), ErrorKind::NotRegistered);
}

#[test]
fn storage_writes_one_form_and_reads_all() {
    let (old, new) =
        (codecs().storage(version::<V1>(), Format::Json), codecs().storage(version::<V2>(), Format::Protobuf));
    let hub: Hub = parse("{metadata: {name: a}, kelvin: 270}");
    assert_eq!(apimachinery::protobuf::from_slice::<V2>(&new.encode(&hub).unwrap()).unwrap().celsius, Some(-3));
    for stored in [old.encode(&hub).unwrap(), new.encode(&hub).unwrap()] {
        assert_eq!(new.decode_as::<Hub>(&stored).unwrap().into_object(), hub);
        assert_eq!(new.decode(&stored).unwrap().object().downcast_ref(), Some(&hub));
    }
}
