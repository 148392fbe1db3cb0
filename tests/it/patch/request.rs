//! A server's side of PATCH. The codes are compared with kube-apiserver's in `interop/live`.

use apimachinery::meta::{ObjectMeta, PatchOptions};
use apimachinery::patch::{FieldManager, PatchRequest, PatchType};
use apimachinery::scheme::{Context, Scheme};
use apimachinery::{Kind, Limits, Metadata, Object, Reflect, Unstructured, cbor};

use self::PatchType::{Apply, ApplyCbor, Json, Merge, Strategic};
use super::{Menu, Oven, menu, value};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v2", kind = "Menu")]
struct Hub {
    metadata: ObjectMeta,
    fuel: Oven,
}

const HEAD: &str = "apiVersion: g/v1, kind: Menu";

fn fields() -> FieldManager {
    let up = |menu: Menu, _: &Context<'_>| Ok(Hub { metadata: menu.metadata, fuel: menu.oven });
    let down = |hub: Hub, _: &Context<'_>| Ok(Menu { metadata: hub.metadata, oven: hub.fuel, ..Menu::default() });
    let scheme = Scheme::builder().hub::<Hub>().spoke::<Menu, Hub>(up, down);
    let scheme = scheme.defaults(|menu: &mut Menu| menu.oven.wood = menu.oven.wood.or(menu.oven.gas));
    FieldManager::new(&scheme.build().unwrap(), &Menu::GVK).unwrap()
}

fn request(patch_type: PatchType, manager: &str, field_validation: &str) -> PatchRequest {
    let (field_manager, field_validation) = (manager.into(), field_validation.into());
    PatchRequest::new(patch_type.media_type(), &PatchOptions { field_manager, field_validation, ..<_>::default() })
        .unwrap()
}

/// Creates `object` by an apply, so that its owners are tracked.
fn create(object: &mut dyn Object) {
    let body = format!("{{{HEAD}, metadata: {{name: a, namespace: ns, labels: {{a: b}}}}}}");
    request(Apply, "first", "").apply(body.as_bytes(), object, &fields()).unwrap();
}

#[test]
fn every_media_type_patches_typed_converted_and_unstructured_objects() {
    let applied = format!("{{{HEAD}, oven: {{gas: 2}}}}");
    for (patch_type, body) in [
        (Json, br#"[{"op": "add", "path": "/oven", "value": {"gas": 2}}]"#.to_vec()),
        (Merge, br#"{"oven": {"gas": 2}}"#.to_vec()),
        (Strategic, br#"{"oven": {"gas": 2, "coal": {"$patch": "delete"}}}"#.to_vec()),
        (Apply, applied.clone().into_bytes()),
        (ApplyCbor, cbor::to_vec(&value(&applied)).unwrap()),
    ] {
        let objects: [(Box<dyn Object>, _); 3] = [
            (Menu::default().into(), "oven"),
            (Hub::default().into(), "fuel"),
            (Unstructured::default().into(), "oven"),
        ];
        for (mut object, field) in objects {
            create(&mut *object);
            let findings = request(patch_type, "cook", "").apply(&body, &mut *object, &fields()).unwrap();
            let object = Unstructured::from_object(&*object).unwrap();
            assert_eq!((&object.content()[field], findings), (&value("{gas: 2, wood: 2}"), vec![]), "{patch_type}");
            let metadata = object.object_meta().unwrap();
            let cook = metadata.managed_fields.iter().find(|entry| entry.manager == "cook").unwrap();
            assert_eq!(cook.operation.as_str(), if patch_type.is_apply() { "Apply" } else { "Update" });
        }
    }
}

#[test]
fn a_change_to_a_repeated_key_goes_to_the_first_item_as_on_kube_apiserver() {
    let mut object = menu("dishes: [{name: a, price: '1'}, {name: a, price: '2'}]");
    let body = br#"{"dishes": [{"name": "a", "price": "3"}]}"#;
    request(Strategic, "cook", "").apply(body, &mut object, &fields()).unwrap();
    assert_eq!(object.dishes, menu("dishes: [{name: a, price: '3'}, {name: a, price: '2'}]").dishes);
}

#[test]
fn findings_are_ignored_listed_or_refused() {
    let (body, mut object) = (br#"{"oven": {"gas": 1, "gas": 2, "coal": 1}}"#, Menu::default());
    let rejection = request(Merge, "", "Strict").apply(body, &mut object, &fields()).unwrap_err();
    assert!(rejection.to_string().contains(r#"duplicate field "oven.gas", unknown field "oven.coal""#), "{rejection}");
    for (mode, count) in [("Warn", 2), ("Ignore", 0)] {
        assert_eq!(request(Merge, "", mode).apply(body, &mut object, &fields()).unwrap().len(), count);
        assert_eq!(object.oven.gas, Some(2));
    }
}

#[test]
fn a_refusal_has_the_servers_code_and_changes_nothing() {
    let mut live = menu("{}");
    create(&mut live);
    for (patch_type, body, code) in [
        (Json, "{}".into(), 400),
        (Json, r#"[{"op": "remove", "path": "/metadata/labels"}, {"op": "remove", "path": "/x"}]"#.into(), 422),
        (Json, "[{}, {}, {}]".into(), 413),
        (Merge, "[]".into(), 400),
        (Merge, r#"{"oven": {"gas": "hot"}}"#.into(), 422),
        (Merge, r#"{"kind": "Bill"}"#.into(), 422),
        (Merge, r#"{"metadata": {"name": "b"}}"#.into(), 400),
        (Strategic, r#"{"$retainKeys": 1}"#.into(), 400),
        (Strategic, r#"{"$patch": "eat"}"#.into(), 500),
        (Apply, format!("{{{HEAD}, metadata: {{labels: {{a: c}}}}}}"), 409),
        (Apply, format!("{{{HEAD}, metadata: {{namespace: other}}}}"), 400),
        (ApplyCbor, "{}".to_owned(), 400),
    ] {
        let (request, mut object) = (request(patch_type, "cook", ""), live.clone());
        let outcome =
            request.limits(Limits::new().max_patch_operations(2)).apply(body.as_bytes(), &mut object, &fields());
        assert_eq!((outcome.unwrap_err().status().code, &object), (code, &live), "{body}");
    }
}

#[test]
fn options_must_suit_the_media_type() {
    for (media_type, options, code) in [
        ("application/json", "{}", 415),
        (Apply.media_type(), "{}", 422),
        (Merge.media_type(), "{force: false}", 422),
        (Merge.media_type(), "{fieldValidation: strict}", 422),
        (Merge.media_type(), "{dryRun: [Some]}", 422),
        (Merge.media_type(), r#"{fieldManager: "a\nb"}"#, 422),
    ] {
        let rejection = PatchRequest::new(media_type, &value(options).to_typed().unwrap()).unwrap_err();
        assert_eq!(rejection.status().code, code, "{options}");
    }
}

#[test]
fn a_body_may_have_3_mib() {
    let mut body = b"{}".to_vec();
    body.resize(3 << 20, b' ');
    request(Merge, "cook", "").apply(&body, &mut Menu::default(), &fields()).unwrap();
    body.push(b' ');
    for patch_type in [Json, Merge, Strategic, Apply, ApplyCbor] {
        let rejection = request(patch_type, "cook", "").apply(&body, &mut Menu::default(), &fields()).unwrap_err();
        let status = rejection.status();
        assert_eq!((status.code, status.message.as_str()), (413, "Request entity too large: limit is 3145728"));
    }
}
