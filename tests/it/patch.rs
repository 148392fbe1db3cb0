//! Patches of documents and of users' types.

use apimachinery::meta::{ObjectMeta, Quantity, Status};
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::scheme::{Context, Scheme};
use apimachinery::webhook::AdmissionWebhook;
use apimachinery::{Bytes, ErrorKind, Limits, Map, Object, Reflect, Result, Str, Unstructured, Value, json, yaml};

mod request;
mod stored;
mod twins;

use self::PatchType::{Json, Merge, Strategic};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v1")]
struct Menu {
    metadata: ObjectMeta,
    #[api(omit_empty, patch_strategy = "merge", merge_key = "name")]
    dishes: Vec<Dish>,
    #[api(omit_empty)]
    specials: Map<Dish>,
    #[api(patch_strategy = "retainKeys")]
    oven: Oven,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Dish {
    name: Str,
    price: Option<Quantity>,
    #[api(omit_empty, patch_strategy = "merge")]
    tags: Vec<Str>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Oven {
    gas: Option<i32>,
    wood: Option<i32>,
}

fn value(text: &str) -> Value {
    Patcher::new().read(text.as_bytes()).unwrap()
}

fn menu(text: &str) -> Menu {
    yaml::from_str(text).unwrap()
}

fn apply(patch_type: PatchType, document: &str, patch: &str) -> Result<Value> {
    Patcher::for_type::<Menu>().apply(&Patch::new(patch_type, value(patch)), value(document))
}

#[test]
fn an_error_is_that_of_the_format_which_the_author_meant() {
    for text in ["{kind: Pod, kind: Pod}", "{a: [1}", "[ {a: 1 ]"] {
        let error = Patcher::new().read(text.as_bytes()).unwrap_err();
        let in_yaml = yaml::from_str::<Value>(text).unwrap_err();
        assert_eq!(error.message(), in_yaml.message(), "{text}");
    }
    for text in [r#"{"a": [1}"#, "[1, 2"] {
        let error = Patcher::new().read(text.as_bytes()).unwrap_err();
        let in_json = json::from_str::<Value>(text).unwrap_err();
        assert_eq!(error.message(), in_json.message(), "{text}");
    }
}

#[test]
fn a_merge_patch_removes_nulls_and_replaces_all_but_objects() {
    for (document, patch, want) in [
        ("{a: 1, b: {c: 2, d: 3}}", "{a: null, b: {c: 4}}", "{b: {c: 4, d: 3}}"),
        ("{a: null}", "{b: {c: {d: null}}}", "{a: null, b: {c: {}}}"),
        ("[1]", "{a: [{b: null}]}", "{a: [{b: null}]}"),
        ("{a: 1}", "null", "null"),
    ] {
        assert_eq!(apply(Merge, document, patch).unwrap(), value(want), "{patch}");
    }
}

#[test]
fn a_json_patch_holds_only_what_differs() {
    for (original, modified, want) in [
        ("[1, 2, 3]", "[0, 1, 2, 3]", "[{op: add, path: /0, value: 0}]"),
        ("[1, 2, 3, 4]", "[1, 4]", "[{op: remove, path: /2}, {op: remove, path: /1}]"),
        ("[1, 1]", "[1, 1, 1]", "[{op: add, path: /0, value: 1}]"),
        ("{a/b: {'~': 1}}", "{a/b: {'~': null}}", "[{op: replace, path: /a~1b/~0, value: null}]"),
        ("1", "[]", "[{op: replace, path: '', value: []}]"),
    ] {
        assert_eq!(Patcher::new().diff(Json, &value(original), &value(modified)).unwrap().body(), &value(want));
        assert_eq!(apply(Json, original, want).unwrap(), value(modified));
    }
}

#[test]
fn a_bad_patch_is_refused_at_its_place() {
    let document = "{dishes: [{name: a}], extra: {a: 1}}";
    for (patch_type, patch, want) in [
        (Json, "[{op: add, path: /a/b/c, value: 1}]", "[0].path: the document has no /a"),
        (Json, "[{op: add, path: /dishes/2, value: 1}]", "[0].path: /dishes/2 is no place in a list of 1"),
        (Json, "[{op: remove, path: /dishes/-2}]", "[0].path: the document has no /dishes/-2"),
        (Json, "[{op: remove, path: dishes}]", "[0].path: a path starts with a slash"),
        (Json, "[{op: move, from: /extra, path: /extra/b}]", "[0]: /extra cannot be moved into itself"),
        (Json, "[{op: test, path: /extra/a, value: 2}]", "[0]: the test of /extra/a failed"),
        (Strategic, "[]", "expected an object, found a list"),
        (Strategic, "{dishes: [{name: b}, {price: 1}]}", "dishes[1]: an item lacks its merge key `name`"),
        (
            Strategic,
            "{dishes: [{name: {}}]}",
            "dishes[0].name: expected a scalar to merge the list by, found an object",
        ),
        (Strategic, "{dishes: [{$patch: merge}]}", "dishes[0].$patch: expected replace or delete"),
        (Strategic, "{extra: {b: 1}}", "extra: the type does not say how to merge this field"),
    ] {
        let error = apply(patch_type, document, patch).unwrap_err().to_string();
        assert!(error.starts_with(want), "{error}");
    }
}

#[test]
fn a_failed_patch_leaves_the_object_as_it_was() {
    for (patch_type, patch) in [
        (Json, "[{op: remove, path: /dishes}, {op: remove, path: /dishes}]"),
        (Merge, "{dishes: null, oven: {gas: hot}}"),
        (Merge, "{dishes: null, kind: Bill}"),
        (Strategic, "{dishes: [{name: a, $patch: delete}], oven: {$patch: burn}}"),
    ] {
        let mut object = menu("dishes: [{name: a}]");
        Patch::new(patch_type, value(patch)).apply(&mut object).unwrap_err();
        assert_eq!(object, menu("dishes: [{name: a}]"));
    }
}

#[test]
fn a_short_patch_cannot_cause_unbounded_work() {
    let repeated = |item: &str, count| format!("[{}]", vec![item; count].join(","));
    let wrap = r#"{"op": "add", "path": "/b", "value": {}}, {"op": "move", "from": "/a", "path": "/b/a"},
                  {"op": "move", "from": "/b", "path": "/a"}"#;
    let retag = (0..3000).map(|tag| format!(r#"{{"name": "a", "tags": ["{tag}"]}}"#)).collect::<Vec<_>>().join(",");
    for (patch_type, patch, limit) in [
        (Json, repeated(r#"{"op": "copy", "from": "/a", "path": "/a/-"}"#, 64), "max_patch_copy_bytes"),
        (Json, repeated(wrap, 300), "max_depth"),
        (Json, repeated(r#"{"op": "test", "path": "/a", "value": []}"#, 10_001), "max_patch_operations"),
        (Strategic, format!(r#"{{"dishes": [{retag}]}}"#), "max_patch_copy_bytes"),
    ] {
        let patcher = Patcher::for_type::<Menu>().limits(Limits::new().max_patch_copy_bytes(500_000));
        let error = patcher.apply(&Patch::new(patch_type, value(&patch)), value("{a: [], dishes: []}")).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
    }
}

#[test]
fn work_at_the_front_of_a_long_list_is_bounded() {
    let patcher = Patcher::new().limits(Limits::new().max_patch_copy_bytes(1000));
    for (operation, is_refused) in [
        ("{op: add, path: /0, value: 1}", true),
        ("{op: remove, path: /0}", true),
        ("{op: move, from: /0, path: /-}", true),
        ("{op: add, path: /-, value: 1}", false),
        ("{op: replace, path: /0, value: 1}", false),
    ] {
        let patch = Patch::new(Json, vec![value(operation); 100].into());
        let outcome = patcher.apply(&patch, vec![Value::Null; 2000].into());
        assert_eq!(outcome.err().map(|error| error.kind()), is_refused.then_some(ErrorKind::Limit), "{operation}");
    }
}

#[test]
fn documents_at_the_depth_limit_are_patched() {
    #[derive(Reflect)]
    struct Nest {
        #[api(patch_strategy = "merge", merge_key = "k")]
        n: Vec<Nest>,
        a: Value,
    }
    for (open, close, count) in [(r#"{"a":"#, "}", 255), (r#"{"k":1,"n":["#, "]}", 127)] {
        let [old, new] =
            [1, 2].map(|leaf| value(&format!(r#"{}{{"k":1,"a":{leaf}}}{}"#, open.repeat(count), close.repeat(count))));
        for patch_type in [Json, Merge, Strategic] {
            let patcher = Patcher::for_type::<Nest>().overwrite(false);
            let patch = patcher.three_way(patch_type, &old, &new, &old).unwrap();
            assert!(patcher.apply(&patch, old.clone()).unwrap() == new);
        }
    }
}

#[test]
fn a_users_type_says_how_it_merges() {
    let before = menu("{dishes: [{name: a, tags: [hot, old]}], specials: {mon: {name: m, tags: [t]}}, oven: {gas: 1}}");
    let after = menu("{dishes: [{name: a, tags: [hot]}], specials: {mon: {name: m, tags: [t, u]}}, oven: {wood: 1}}");
    let patch = Patch::between(Strategic, &before, &after).unwrap();
    let want = "
        $setElementOrder/dishes: [{name: a}]
        dishes: [{name: a, $deleteFromPrimitiveList/tags: [old], $setElementOrder/tags: [hot]}]
        specials: {mon: {tags: [u], $setElementOrder/tags: [t, u]}}
        oven: {$retainKeys: [wood], gas: null, wood: 1}";
    assert_eq!(patch.body(), &value(want));

    let mut live = before;
    live.dishes.push(Dish { name: "theirs".into(), ..Dish::default() });
    patch.apply(&mut live).unwrap();
    assert_eq!(live.dishes.pop().unwrap().name, "theirs");
    assert_eq!(live, after);
}

#[test]
fn a_reordering_into_sorted_order_is_sent() {
    let [before, after] = ["metadata: {finalizers: [b, a]}", "metadata: {finalizers: [a, b]}"];
    let patch = Patch::between(Strategic, &menu(before), &menu(after)).unwrap();
    assert_eq!(patch.body(), &value("metadata: {$setElementOrder/finalizers: [a, b]}"));
}

#[test]
fn a_strategic_patch_needs_a_type() {
    let error = Patch::between(Strategic, &Unstructured::default(), &Unstructured::default()).unwrap_err();
    assert_eq!(Status::from(error).code, 415);
}

#[test]
fn a_lock_states_the_resource_version() {
    let read = menu("metadata: {resourceVersion: '7'}");
    for (patch_type, want) in [
        (Json, "[{op: replace, path: /metadata/resourceVersion, value: '7'}]"),
        (Merge, "metadata: {resourceVersion: '7'}"),
        (Strategic, "metadata: {resourceVersion: '7'}"),
    ] {
        let patch = Patch::between(patch_type, &read, &read).unwrap();
        assert!(patch.clone().locked(&Menu::default()).is_err());
        assert_eq!(patch.locked(&read).unwrap().body(), &value(want));
    }
}

#[test]
fn a_three_way_patch_keeps_what_others_added_and_can_refuse_to_undo_what_they_changed() {
    let [original, modified] = ["{a: 1, b: 1, oven: {gas: 1}}", "{a: 2, oven: {gas: 1}}"].map(value);
    let [agreeing, drifted] = ["{a: 1, b: 1, c: 1, oven: {gas: 1}}", "{a: 1, b: 1, c: 1, oven: {gas: 2}}"].map(value);
    for patch_type in [Json, Merge, Strategic] {
        let patcher = Patcher::for_type::<Menu>();
        for (patcher, current) in [(patcher.overwrite(false), &agreeing), (patcher, &drifted)] {
            let patch = patcher.three_way(patch_type, &original, &modified, current).unwrap();
            assert_eq!(patcher.apply(&patch, current.clone()).unwrap(), value("{a: 2, c: 1, oven: {gas: 1}}"));
        }
        let error = patcher.overwrite(false).three_way(patch_type, &original, &modified, &drifted).unwrap_err();
        assert_eq!((error.kind(), error.path().to_string()), (ErrorKind::Conflict, "oven.gas".into()));
    }
}

/// What `sent` becomes by the patch of a webhook that makes `edit`.
fn mutated<T: Object + Reflect>(scheme: Scheme, sent: &str, edit: impl Fn(&mut T)) -> Value {
    #[derive(Reflect)]
    struct Response {
        patch: Bytes,
    }
    let sent = value(sent);
    let request = format!(
        r#"{{"uid":"7","kind":{{"group":"g","version":"v1","kind":"Menu"}},"object":{}}}"#,
        json::to_string(&sent).unwrap()
    );
    let body = format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{request}}}"#);
    let answer = AdmissionWebhook::new(scheme).handle(body.as_bytes(), |request| {
        let mut object = request.object()?.unwrap();
        edit(&mut object);
        request.allow_as(&object)
    });
    let response: Response = json::from_slice::<Value>(&answer.unwrap()).unwrap()["response"].to_typed().unwrap();
    Patcher::new().apply(&Patch::new(Json, json::from_slice(&response.patch).unwrap()), sent).unwrap()
}

#[test]
fn a_mutation_applies_to_the_object_as_it_was_sent() {
    let dishes = "dishes: [{name: a, x: 1}, {name: b, price: '0.5', x: 2}]";
    type Edit = fn(&mut Menu);
    let cases: [(&str, Edit, &str); 5] = [
        ("{x: 1}", |menu| menu.oven.gas = Some(1), "{x: 1, oven: {gas: 1}}"),
        ("{oven: {gas: 1, x: 1}}", |menu| menu.oven.gas = None, "{oven: {x: 1}}"),
        (dishes, |menu| menu.dishes.reverse(), "dishes: [{name: b, price: '0.5', x: 2}, {name: a, x: 1}]"),
        (dishes, |menu| menu.dishes[0].name = "c".into(), "dishes: [{name: c, x: 1}, {name: b, price: '0.5', x: 2}]"),
        (
            dishes,
            |menu| {
                menu.dishes.remove(0);
                menu.dishes[0].tags.push("new".into());
            },
            "dishes: [{name: b, price: '0.5', tags: [new], x: 2}]",
        ),
    ];
    for (sent, edit, want) in cases {
        assert_eq!(mutated(Scheme::default(), sent, edit), value(want));
    }
}

#[test]
fn a_mutation_of_the_hub_is_sent_in_the_version_of_the_request() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "g", version = "v2", kind = "Menu")]
    struct Hub {
        metadata: ObjectMeta,
        flame: Option<i32>,
    }
    let up = |menu: Menu, _: &Context<'_>| Ok(Hub { metadata: menu.metadata, flame: menu.oven.gas });
    let down = |hub: Hub, _: &Context<'_>| {
        Ok(Menu { metadata: hub.metadata, oven: Oven { gas: hub.flame, wood: None }, ..Menu::default() })
    };
    let scheme = Scheme::builder().hub::<Hub>().spoke::<Menu, Hub>(up, down).build().unwrap();
    let patched = mutated(scheme, "{oven: {wood: 1}}", |hub: &mut Hub| hub.flame = Some(2));
    assert_eq!(patched, value("{oven: {gas: 2, wood: 1}}"));
}
