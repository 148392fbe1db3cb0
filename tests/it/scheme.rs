use apimachinery::meta::{DeleteOptions, List, Status};
use apimachinery::scheme::Scheme;
use apimachinery::{ErrorKind, GroupVersion, GroupVersionKind, Kind, Object};

use crate::kitchen::{self, Oven, Ticket, texts};

fn oven_in(version: &str) -> GroupVersionKind {
    Oven::GVK.group_kind().with_version(version)
}

#[test]
fn a_resource_brings_its_list_and_its_names() {
    let scheme = Scheme::builder().resource::<Oven>().build().unwrap();
    assert_eq!(scheme.gvks(), [Oven::GVK, Oven::LIST_GVK]);
    assert!(scheme.new_object(&Oven::LIST_GVK).unwrap().is::<List<Oven>>());
    let discovery = apimachinery::rest::Discovery::from_scheme(&scheme);
    let ovens = discovery.resources().next().unwrap();
    assert_eq!((ovens.gvr().resource(), ovens.singular(), ovens.is_namespaced()), ("ovens", "oven", true));
    assert_eq!(ovens.short_names(), ["ov"]);
}

#[test]
fn one_type_may_have_many_identities_and_be_registered_twice() {
    let builder = Scheme::builder().install(kitchen::register).install(kitchen::register);
    let scheme = builder.meta_kinds(GroupVersion::new("apps", "v1")).build().unwrap();
    assert_eq!(
        texts(scheme.gvks_of::<DeleteOptions>()),
        ["kitchen.example.com/v1, Kind=DeleteOptions", "apps/v1, Kind=DeleteOptions"]
    );
    assert_eq!(scheme.groups().collect::<Vec<_>>(), ["", "apps", "kitchen.example.com"]);
}

#[test]
fn an_unversioned_kind_stands_in_every_group_that_has_no_such_kind() {
    let own = GroupVersionKind::new("own.example.com", "v1", "Status");
    let scheme = Scheme::builder().unversioned::<Status>().kind_as::<Ticket>(own.clone()).build().unwrap();
    let elsewhere = GroupVersionKind::new("other.example.com", "v9", "Status");
    assert!(scheme.new_object(&elsewhere).unwrap().is::<Status>() && scheme.is_unversioned(&elsewhere));
    assert!(scheme.new_object(&own).unwrap().is::<Ticket>() && !scheme.is_unversioned(&own));
    assert_eq!(scheme.gvk_for(&Ticket::default()), Ok(own));
}

#[test]
fn versions_follow_the_priority_and_then_kubernetes_order() {
    let builder =
        || ["v1alpha1", "v1", "v2beta1", "v2"].iter().fold(Scheme::builder(), |it, v| it.kind_as::<Oven>(oven_in(v)));
    let order = |scheme: Scheme| {
        scheme.versions(Oven::GVK.group()).iter().map(|it| it.version().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(order(builder().build().unwrap()), ["v2", "v1", "v2beta1", "v1alpha1"]);
    let preferring = builder().version_priority(Oven::GVK.group(), ["v1", "v1alpha1"]);
    assert_eq!(order(preferring.build().unwrap()), ["v1", "v1alpha1", "v2", "v2beta1"]);
}

#[test]
fn building_reports_every_problem_at_once() {
    let builder = Scheme::builder().kind::<Oven>().kind_as::<Ticket>(Oven::GVK).kind_as::<Ticket>(oven_in(""));
    let error = builder.version_priority("kitchen.example.com", ["v7"]).build().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Registration);
    assert_eq!(
        texts(error.causes()),
        [
            "both it::kitchen::Oven and it::kitchen::Ticket are registered as `kitchen.example.com/v1, Kind=Oven`",
            "it::kitchen::Ticket needs a kind, and a version and a group without `/`, but has `kitchen.example.com/, Kind=Oven`",
            "kitchen.example.com/v7 has a priority but no kinds",
        ]
    );
}

#[test]
fn an_unknown_kind_points_to_the_likely_one() {
    let scheme = kitchen::codecs().scheme().clone();
    let hint = |gvk| scheme.new_object(&gvk).unwrap_err().hint().map(str::to_owned);
    assert_eq!(hint(oven_in("v2")).unwrap(), "this kind exists in kitchen.example.com/v1");
    assert_eq!(hint(Oven::GVK.group_version().with_kind("oven")).unwrap(), "did you mean `Oven`?");
    assert_eq!(hint(Oven::GVK.group_version().with_kind("Fridge")), None);
}

#[test]
fn objects_are_cloned_compared_and_downcast_behind_dyn() {
    let mut object: Box<dyn Object> = Box::new(Oven::default());
    let before = object.clone();
    assert_eq!(&object, &before);
    object.metadata_mut().unwrap().set_name("left");
    assert_ne!(&object, &before);
    let object = object.downcast::<Ticket>().unwrap_err();
    assert_eq!(object.downcast::<Oven>().unwrap().metadata.name, "left");
    assert!(Ticket::default().metadata().is_none());
}

#[test]
fn a_scheme_is_shared_between_threads() {
    let scheme = kitchen::codecs().scheme().clone();
    let object = std::thread::scope(|scope| scope.spawn(|| scheme.new_object(&Oven::GVK)).join().unwrap());
    assert!(object.unwrap().is::<Oven>());
}

#[test]
fn comparing_two_boxed_objects_moves_neither() {
    let status =
        |code| Box::<dyn apimachinery::Object>::from(apimachinery::meta::Status { code, ..Default::default() });
    let (a, b) = (status(1), status(2));
    assert!(a != b && b == b.clone());
}
