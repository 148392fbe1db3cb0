//! The stages of a write, and the hooks of a kind.

use apimachinery::meta::{Status, Time};
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Operation;
use apimachinery::server::{Effect, Outcome, Proposal, Strategy, Write};
use apimachinery::validation::Rejection;

use super::script::Kiln;
use super::{KILNS, codecs, create, kilns};

fn request(line: &str) -> Request {
    let (method, rest) = line.split_once(' ').unwrap();
    Request::parse(method, &format!("{KILNS}{rest}")).unwrap()
}

fn decode(strategy: &Strategy<Kiln>, line: &str, body: &str) -> Write<Kiln> {
    let media_type = if line.starts_with("PATCH") { "application/merge-patch+json" } else { "application/json" };
    strategy.decode(&request(line), |name| (name == "content-type").then_some(media_type), body.as_bytes()).unwrap()
}

fn write(strategy: &Strategy<Kiln>, line: &str, body: &str, stored: Option<&Kiln>) -> Result<Outcome<Kiln>, Rejection> {
    decode(strategy, line, body).propose(stored)?.validate()
}

fn stored() -> Kiln {
    let mut kiln = create(r#"{"metadata": {"name": "a"}, "spec": {"degrees": 1}}"#).object;
    kiln.metadata.resource_version = "1".into();
    kiln
}

#[test]
fn the_stages_can_be_held_across_an_await() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Strategy<Kiln>, Write<Kiln>, Proposal<'_, Kiln>, Outcome<Kiln>)>();
}

#[test]
fn a_patch_is_retried_on_the_object_that_is_then_stored() {
    let write = decode(&kilns(), "PATCH /a", r#"{"metadata": {"labels": {"a": "b"}}, "fuel": 1}"#);
    let mut kiln = stored();
    for version in [2, 3] {
        kiln.metadata.resource_version = version.to_string().into();
        kiln.spec.degrees = version;
        let outcome = write.propose(Some(&kiln)).unwrap().validate().unwrap();
        assert_eq!((outcome.object.spec.degrees, outcome.object.metadata.labels.len()), (version, 1));
        assert_eq!(outcome.warnings().count(), 1);
    }
    assert_eq!(write.propose(None).unwrap_err().status().code, 404);
}

#[test]
fn admission_sees_the_object_before_the_rules_and_cannot_evade_them() {
    let write = decode(&kilns(), "POST ", r#"{"metadata": {"generateName": "a-", "uid": "mine"}}"#);
    let mut proposal = write.propose(None).unwrap();
    let metadata = &proposal.object().unwrap().metadata;
    assert_eq!((proposal.operation(), metadata.name.as_str(), metadata.uid.as_str()), (Operation::CREATE, "", ""));

    let kiln = proposal.object_mut().unwrap();
    kiln.spec.degrees = 7;
    kiln.status.degrees = 7;
    proposal.warn("edited");
    let outcome = proposal.clone().validate().unwrap();
    assert_eq!((outcome.object.spec.degrees, outcome.object.status.degrees), (7, 0));
    assert_eq!(Vec::from_iter(outcome.warnings()), [r#"299 - "edited""#]);

    assert!(outcome.has_generated_name);
    let another = || proposal.clone().validate().unwrap().object.metadata.name;
    assert!(another() != outcome.object.metadata.name || another() != outcome.object.metadata.name);

    proposal.object_mut().unwrap().metadata.namespace = "other".into();
    assert_eq!(proposal.validate().unwrap_err().status().code, 400);
}

#[test]
fn a_delete_proposes_no_object() {
    let kiln = stored();
    let write = decode(&kilns(), "DELETE /a", r#"{"dryRun": ["All"]}"#);
    let proposal = write.propose(Some(&kiln)).unwrap();
    assert_eq!(
        (proposal.operation(), proposal.object(), proposal.old_object()),
        (Operation::DELETE, None, Some(&kiln))
    );
    assert!(write.is_dry_run() && write.delete_options().is_some());
    assert!(proposal.validate().unwrap().answer().is::<Status>());
}

#[test]
fn hooks_prepare_and_warn_but_not_for_the_status() {
    let kilns = kilns()
        .prepare_for_create(|kiln| kiln.spec.degrees += 100)
        .prepare_for_update(|new, old| new.spec.degrees = new.spec.degrees.max(old.spec.degrees))
        .warnings(|new, old| vec![format!("{:?} to {}", old.map(|old| old.spec.degrees), new.spec.degrees)]);
    let kiln = stored();
    for (line, body, degrees, generation, warning) in [
        ("POST ", r#"{"metadata": {"name": "a"}}"#, 100, 1, Some("None to 100")),
        ("PATCH /a", r#"{"spec": {"degrees": -5}}"#, 1, 1, Some("Some(1) to 1")),
        ("PATCH /a", r#"{"spec": {"degrees": 5}}"#, 5, 2, Some("Some(1) to 5")),
        ("PATCH /a/status", r#"{"status": {"degrees": 5}}"#, 1, 1, None),
    ] {
        let outcome = write(&kilns, line, body, Some(&kiln)).unwrap();
        assert_eq!((outcome.object.spec.degrees, outcome.object.metadata.generation), (degrees, generation), "{body}");
        assert_eq!(outcome.warnings().next(), warning.map(|text| format!(r#"299 - "{text}""#)));
    }
}

#[test]
fn a_kind_may_allow_updates_without_a_lock_or_an_object() {
    let kilns = kilns().unconditional_updates(true).create_on_update(true);
    let kiln = stored();
    for (line, metadata, stored, want) in [
        ("PUT /a", "", Some(&kiln), (200, "1")),
        ("PUT /a", r#", "resourceVersion": "0""#, Some(&kiln), (200, "1")),
        ("PUT /a", r#", "resourceVersion": "9""#, Some(&kiln), (409, "")),
        ("PUT /a", r#", "resourceVersion": "9""#, None, (201, "")),
        ("PUT /a", r#", "uid": "gone""#, None, (409, "")),
        ("PUT /a/status", "", None, (404, "")),
    ] {
        let got = match write(&kilns, line, &format!(r#"{{"metadata": {{"name": "a"{metadata}}}}}"#), stored) {
            Ok(outcome) => (i32::from(outcome.code), outcome.object.metadata.resource_version),
            Err(rejection) => (rejection.status().code, "".into()),
        };
        assert_eq!((got.0, got.1.as_str()), want, "{line} {metadata}");
    }
}

#[test]
fn a_grace_period_can_only_be_shortened() {
    let kilns = kilns().graceful_deletion(|_, asked| Some(asked.unwrap_or(3000))).return_deleted_object(true);
    let before = Time::now().unix_seconds();
    let mut kiln = write(&kilns, "DELETE /a", "", Some(&stored())).unwrap().object;
    let start = kiln.metadata.deletion_timestamp.unwrap().unix_seconds() - 3000;
    assert!((before..=Time::now().unix_seconds()).contains(&start));

    for (line, body, effect, seconds) in [
        ("DELETE /a", "", Effect::None, 3000),
        ("DELETE /a?gracePeriodSeconds=4000", "", Effect::None, 3000),
        ("DELETE /a?gracePeriodSeconds=2000", "", Effect::Update, 2000),
        // An object without finalizers outlives an update while its period runs.
        ("PATCH /a", r#"{"metadata": {"labels": {"a": "b"}}}"#, Effect::Update, 2000),
    ] {
        let outcome = write(&kilns, line, body, Some(&kiln)).unwrap();
        assert!(outcome.effect == effect && outcome.answer().is::<Kiln>(), "{line}");
        kiln = outcome.object;
        assert_eq!((kiln.metadata.deletion_grace_period_seconds, kiln.metadata.generation), (Some(seconds), 2));
        assert_eq!(kiln.metadata.deletion_timestamp.unwrap().unix_seconds(), start + seconds);
    }
    assert_eq!(write(&kilns, "DELETE /a?gracePeriodSeconds=0", "", Some(&kiln)).unwrap().effect, Effect::Delete);

    kiln.metadata.finalizers.push("a.b/c".into());
    let held = write(&kilns, "DELETE /a?gracePeriodSeconds=0", "", Some(&kiln)).unwrap();
    assert_eq!((held.effect, held.object.metadata.deletion_grace_period_seconds), (Effect::Update, Some(0)));

    for (asked, granted) in [(-5, 1), (i64::MAX, i64::MAX)] {
        let marked =
            write(&kilns, &format!("DELETE /a?gracePeriodSeconds={asked}"), "", Some(&stored())).unwrap().object;
        assert_eq!(marked.metadata.deletion_grace_period_seconds, Some(granted));
        assert_eq!(
            apimachinery::json::from_slice::<Kiln>(&apimachinery::json::to_vec(&marked).unwrap()).unwrap(),
            marked
        );
    }
}

#[test]
fn any_top_level_field_can_be_a_subresource() {
    let kilns = kilns().subresource("spec", |kiln| &mut kiln.spec);
    assert!(kilns.mapping().subresource("spec").is_some());
    for (line, want) in [("PATCH /a", (1, 0)), ("PATCH /a/spec", (5, 0)), ("PATCH /a/status", (1, 5))] {
        let body = r#"{"spec": {"degrees": 5}, "status": {"degrees": 5}}"#;
        let kiln = write(&kilns, line, body, Some(&stored())).unwrap().object;
        assert_eq!((kiln.spec.degrees, kiln.status.degrees), want, "{line}");
    }
}

#[test]
fn a_server_writes_through_a_subresource_of_another_kind() {
    let scalable = Strategy::<Kiln>::new(&codecs(), Mapping::of::<Kiln>().with_scale()).unwrap();
    let request = request("PUT /a/scale?fieldManager=scaler");
    let kiln = stored();
    let mut edited = kiln.clone();
    edited.spec.degrees = 3;
    assert_eq!(kilns().replace_through(&request, |_| None, edited.clone()).unwrap_err().status().code, 404);

    let write = scalable.replace_through(&request, |_| None, edited).unwrap();
    let metadata = write.propose(Some(&kiln)).unwrap().validate().unwrap().object.metadata;
    let entry = metadata.managed_fields.iter().find(|entry| entry.manager == "scaler").unwrap();
    assert_eq!((metadata.generation, entry.subresource.as_str()), (2, "scale"));
}
