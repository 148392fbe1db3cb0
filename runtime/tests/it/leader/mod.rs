//! Leader election, on a paused clock and with the default timings of 15, 10 and 2 seconds.

mod permissions;
mod simulation;

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use apimachinery::meta::MicroTime;
use apimachinery::{Metadata, json};
use apimachinery_api::coordination::v1::Lease;
use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::leader::{Candidate, LeaderElection, Term};
use futures_util::FutureExt;
use tokio::task::JoinHandle;
use tokio::time::{Instant, advance, sleep, timeout};

use crate::flaky_store::{Fate, Link, Store};

fn seconds(count: f64) -> Duration {
    Duration::from_secs_f64(count)
}

fn candidate(store: &Store<Lease>, identity: &str) -> (Candidate, Link) {
    let (client, link) = store.client();
    (LeaderElection::new().identity(identity).candidate("lock", client).unwrap(), link)
}

/// A store in which `a` has just begun to lead.
async fn led() -> (Store<Lease>, Term, Link) {
    let store = Store::default();
    let (mut a, link) = candidate(&store, "a");
    let term = a.acquire().await;
    (store, term, link)
}

fn campaign(store: &Store<Lease>, identity: &str) -> JoinHandle<Term> {
    let (mut candidate, _) = candidate(store, identity);
    tokio::spawn(async move { candidate.acquire().await })
}

fn lease(spec: &str) -> Lease {
    json::from_str(&format!(r#"{{"metadata": {{"name": "lock"}}, "spec": {spec}}}"#)).unwrap()
}

fn holder(store: &Store<Lease>) -> String {
    store.only().spec.holder_identity.as_deref().unwrap_or_default().to_owned()
}

/// The output of `future`, and the whole seconds that it took.
async fn timed<F: Future>(future: F) -> (F::Output, u64) {
    let start = Instant::now();
    let output = timeout(seconds(1000.0), future).await.expect("it ends");
    (output, start.elapsed().as_secs())
}

#[tokio::test(start_paused = true)]
async fn the_first_candidate_leads_after_two_periods_and_renews_with_one_request() {
    let ((store, term, link), waited) = timed(led()).await;
    let first = store.only().spec;
    assert_eq!((waited, holder(&store).as_str()), (4, "a"));
    assert_eq!((first.lease_duration_seconds, first.lease_transitions), (Some(15), Some(0)));

    let standby = campaign(&store, "b");
    sleep(seconds(61.0)).await;
    let last = store.only().spec;
    assert!(term.fence().is_held() && !standby.is_finished());
    assert_eq!((last.acquire_time, last.lease_transitions), (first.acquire_time, Some(0)));
    assert!(last.renew_time > first.renew_time);
    assert_eq!(link.requests()[4..], ["PUT /apis/coordination.k8s.io/v1/namespaces/default/leases/lock"; 30]);
}

#[tokio::test(start_paused = true)]
async fn a_record_expires_by_its_own_duration_and_never_by_its_times() {
    let cases = [
        (r#"{"holderIdentity": "x", "leaseDurationSeconds": 41, "renewTime": "2001-01-01T00:00:00.000000Z"}"#, 41),
        (r#"{"holderIdentity": "x", "leaseDurationSeconds": 5, "renewTime": "2999-01-01T00:00:00.000000Z"}"#, 5),
        (r#"{"holderIdentity": "x"}"#, 15),
        (r#"{"holderIdentity": "x", "leaseDurationSeconds": -3, "leaseTransitions": 2147483647}"#, 15),
        (r#"{"holderIdentity": "a", "leaseDurationSeconds": 15}"#, 15),
        (r#"{"holderIdentity": "", "leaseDurationSeconds": 15}"#, 15),
        (r#"{"holderIdentity": "", "leaseDurationSeconds": 1}"#, 0),
        ("{}", 0),
    ];
    for (spec, expected) in cases {
        let store = Store::default();
        store.put(lease(spec));
        assert_eq!(timed(candidate(&store, "a").0.acquire()).await.1, expected, "{spec}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_release_fences_first_and_hands_over_without_the_wait() {
    let (store, term, link) = led().await;
    let fence = term.fence();
    link.decide(move |_| {
        assert!(!fence.is_held());
        Fate::Answered
    });
    term.release().await;
    let released = store.only().spec;
    assert_eq!((released.holder_identity.as_deref(), released.lease_duration_seconds), (Some(""), Some(1)));

    assert_eq!(timed(campaign(&store, "b")).await.1, 0);
    assert_eq!(store.only().spec.lease_transitions, Some(1));
}

#[tokio::test(start_paused = true)]
async fn a_release_is_bounded_and_leaves_the_lease_of_another_alone() {
    let (_store, term, link) = led().await;
    link.set(Fate::Lost);
    assert_eq!(timed(term.release()).await.1, 3);

    for identity in ["a", "b"] {
        let (store, term, link) = led().await;
        link.set(Fate::Lost);
        let _next = campaign(&store, identity).await.unwrap();
        link.set(Fate::Answered);
        term.release().await;
        assert_eq!(holder(&store), identity);
    }
}

#[tokio::test(start_paused = true)]
async fn a_release_outlasts_a_renewal_that_is_on_its_way() {
    let (store, term, link) = led().await;
    link.set(Fate::Delayed(seconds(0.4), Duration::ZERO));
    sleep(seconds(2.1)).await;
    link.set(Fate::Delayed(seconds(0.2), Duration::ZERO));
    term.release().await;
    assert_eq!(holder(&store), "");
}

#[tokio::test(start_paused = true)]
async fn dropping_a_term_fences_and_stops_renewing() {
    let (store, term, link) = led().await;
    let fence = term.fence();
    drop(term);
    assert!(!fence.is_held());
    assert_eq!(timed(campaign(&store, "b")).await.1, 15);
    assert_eq!(link.requests().len(), 4);
}

#[tokio::test(start_paused = true)]
async fn the_deadline_counts_from_when_the_renewal_was_sent() {
    let (_store, term, link) = led().await;
    link.set(Fate::Delayed(Duration::ZERO, seconds(4.0)));
    sleep(seconds(3.0)).await;
    link.set(Fate::Lost);
    // It was sent at 2 s and answered at 6 s.
    assert_eq!(timed(term.fence().lost()).await.1, 12 - 3);
}

#[tokio::test(start_paused = true)]
async fn a_late_answer_does_not_revive_a_term() {
    let (_store, term, link) = led().await;
    link.set(Fate::Refused(500));
    sleep(seconds(7.0)).await;
    link.decide(|method| if method == "PUT" { Fate::Delayed(Duration::ZERO, seconds(3.0)) } else { Fate::Answered });
    assert_eq!(timed(term.fence().lost()).await.1, 3);
    link.set(Fate::Answered);
    for _ in 0..20 {
        sleep(seconds(0.5)).await;
        assert!(!term.fence().is_held());
    }
}

#[tokio::test(start_paused = true)]
async fn one_failed_renewal_does_not_end_a_term() {
    for fate in [Fate::Lost, Fate::Unanswered, Fate::Refused(500), Fate::Delayed(seconds(6.0), Duration::ZERO)] {
        let (_store, term, link) = led().await;
        let mut first = Some(fate);
        link.decide(move |_| first.take().unwrap_or(Fate::Answered));
        sleep(seconds(60.0)).await;
        assert!(term.fence().is_held(), "{fate:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_clients_rate_limit_does_not_starve_a_renewal() {
    let store = Store::<Lease>::default();
    let client = store.client().0.with_rate_limit(1, 1);
    let term = LeaderElection::new().candidate("lock", client.clone()).unwrap().acquire().await;
    for _ in 0..100 {
        let leases = client.api::<Lease>();
        tokio::spawn(async move { leases.get("lock").await });
    }
    sleep(seconds(60.0)).await;
    assert!(term.fence().is_held());
}

#[tokio::test(start_paused = true)]
async fn a_claim_that_was_cancelled_or_unanswered_is_taken_up_without_the_wait() {
    for fate in [Fate::Unanswered, Fate::Delayed(Duration::ZERO, seconds(4.0))] {
        let store = Store::default();
        let (mut a, link) = candidate(&store, "a");
        link.decide(move |method| if method == "POST" { fate } else { Fate::Answered });
        timeout(seconds(5.0), a.acquire()).await.unwrap_err();
        assert_eq!(timed(a.acquire()).await.1, 0);
        assert_eq!(store.only().spec.lease_transitions, Some(0));
    }
}

#[tokio::test(start_paused = true)]
async fn a_leader_that_lost_campaigns_again() {
    let store = Store::default();
    let (mut a, link) = candidate(&store, "a");
    let first = a.acquire().await;
    timeout(seconds(61.0), a.acquire()).await.expect_err("a candidate has one term at a time");
    link.set(Fate::Lost);
    first.fence().lost().await;
    link.set(Fate::Answered);
    let (second, waited) = timed(a.acquire()).await;
    assert_eq!(waited, 5);
    assert!(second.fence().is_held() && !first.fence().is_held());
}

#[tokio::test(start_paused = true)]
async fn work_makes_no_step_after_a_pause() {
    let (_store, term, _link) = led().await;
    let fence = term.fence();
    let mut steps = 0;
    {
        let mut work = pin!(fence.run(poll_fn(|_| {
            steps += 1;
            Poll::<()>::Pending
        })));
        assert_eq!((&mut work).now_or_never(), None);
        // One poll moves the clock, and lets neither a timer nor the renewing task run.
        advance(seconds(10.0)).now_or_never();
        assert_eq!(work.now_or_never(), Some(None));
    }
    assert_eq!(steps, 1);
}

#[tokio::test(start_paused = true)]
async fn idle_work_is_dropped_at_the_loss() {
    let (_store, term, link) = led().await;
    let fence = term.fence();
    assert_eq!(fence.run(async { 7 }).await, Some(7));
    link.set(Fate::Lost);
    let resource = Arc::new(());
    let used = resource.clone();
    let work = async move {
        let _used = used;
        pending::<()>().await;
    };
    assert_eq!(timed(fence.run(work)).await, (None, 10));
    assert_eq!(Arc::strong_count(&resource), 1);
}

#[tokio::test(start_paused = true)]
async fn nobody_takes_a_deleted_or_overwritten_lease_while_its_holder_may_work() {
    let edits: [fn(&Store<Lease>); 4] = [
        Store::clear,
        |store| store.edit(|lease| lease.spec = Default::default()),
        |store| store.edit(|lease| lease.spec.holder_identity = None),
        |store| store.put(lease(r#"{"holderIdentity": "x", "leaseDurationSeconds": 1}"#)),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let (store, term, link) = led().await;
        let standby = campaign(&store, "b");
        sleep(seconds(5.0)).await;
        link.set(Fate::Lost);
        edit(&store);
        let (_next, waited) = timed(standby).await;
        assert!(!term.fence().is_held() && waited == 16, "edit {index} took {waited} s");
    }
}

#[tokio::test(start_paused = true)]
async fn a_holder_that_was_overwritten_unseen_is_waited_for() {
    let store = Store::default();
    store.put(lease(r#"{"holderIdentity": "x", "leaseDurationSeconds": 2}"#));
    let (mut b, _) = candidate(&store, "b");
    timeout(seconds(1.0), b.acquire()).await.unwrap_err();
    let (mut a, link) = candidate(&store, "a");
    let term = a.acquire().await;
    link.set(Fate::Lost);
    store.edit(|lease| lease.spec.lease_duration_seconds = Some(2));
    let _next = b.acquire().await;
    assert!(!term.fence().is_held());
}

#[tokio::test(start_paused = true)]
async fn a_leader_restores_a_deleted_lease_and_keeps_its_term() {
    // The standby finds it missing first, or the leader does.
    for moment in [2.5, 3.5] {
        let (store, term, _link) = led().await;
        sleep(seconds(1.0)).await;
        let standby = campaign(&store, "b");
        sleep(seconds(moment - 1.0)).await;
        store.clear();
        sleep(seconds(60.0)).await;
        assert!(term.fence().is_held() && !standby.is_finished());
        assert_eq!(holder(&store), "a");
    }
}

#[tokio::test(start_paused = true)]
async fn a_replica_that_starts_just_after_a_deletion_leaves_the_lease_to_its_leader() {
    let (store, term, link) = led().await;
    link.set(Fate::Delayed(seconds(0.2), seconds(0.2)));
    store.clear();
    let newcomer = campaign(&store, "b");
    sleep(seconds(60.0)).await;
    assert!(term.fence().is_held() && !newcomer.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_leader_stops_when_it_finds_the_write_of_another() {
    let edits: [fn(&mut Lease); 2] = [
        |lease| lease.spec.holder_identity = Some("x".into()),
        // This is how client-go renews, if it was given the same identity.
        |lease| lease.spec.renew_time = Some(MicroTime::from_unix_micros(1)),
    ];
    for edit in edits {
        let (store, term, _link) = led().await;
        store.edit(edit);
        let written = store.only();
        assert_eq!(timed(term.fence().lost()).await.1, 2);
        assert_eq!(store.only(), written);
    }
}

#[tokio::test(start_paused = true)]
async fn other_fields_are_kept_and_do_not_count_as_a_renewal() {
    let (store, term, _link) = led().await;
    store.edit(|lease| {
        lease.set_label("team", "shop");
        lease.spec.strategy = Some("example.com/mine".into());
    });
    sleep(seconds(30.5)).await;
    assert!(term.fence().is_held());
    drop(term);

    let standby = campaign(&store, "b");
    sleep(seconds(9.0)).await;
    store.edit(|lease| lease.set_annotation("note", "seen"));
    let (term, waited) = timed(standby).await;
    term.unwrap().release().await;
    let lease = store.only();
    assert_eq!((waited, lease.label("team"), lease.annotation("note")), (6, Some("shop"), Some("seen")));
    assert!(lease.spec.strategy.is_some());
}

#[tokio::test(start_paused = true)]
async fn readiness_shows_a_lease_that_cannot_be_used() {
    for (refused, code) in [("GET", 403), ("POST", 403), ("POST", 404), ("POST", 500), ("PUT", 403)] {
        let store = Store::default();
        if refused == "PUT" {
            store.put(lease("{}"));
        }
        let (mut a, link) = candidate(&store, "a");
        let health = a.health_check();
        link.decide(move |method| if method == refused { Fate::Refused(code) } else { Fate::Answered });
        timeout(seconds(9.0), a.acquire()).await.unwrap_err();
        assert!(health().unwrap_err().contains("refused by the test"), "{refused} {code}");

        link.set(Fate::Answered);
        let _term = a.acquire().await;
        assert_eq!(health(), Ok(()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_standby_is_ready_also_in_an_outage() {
    let (store, _term, _link) = led().await;
    let (mut b, link) = candidate(&store, "b");
    for fate in [Fate::Answered, Fate::Lost, Fate::Refused(503), Fate::Refused(429)] {
        link.set(fate);
        timeout(seconds(30.0), b.acquire()).await.unwrap_err();
        assert_eq!(b.health_check()(), Ok(()), "{fate:?}");
    }
}

#[test]
fn unsafe_timings_and_invalid_names_are_refused() {
    let new = LeaderElection::new;
    let cases = [
        (new().lease_duration(seconds(10.0)), "a second longer"),
        (new().renew_deadline(seconds(14.5)), "a second longer"),
        (new().renew_deadline(Duration::MAX), "a second longer"),
        (new().lease_duration(Duration::MAX), "longer than a Lease can record"),
        (new().retry_period(Duration::ZERO), "zero"),
        (new().retry_period(seconds(9.0)), "1.2 times"),
        (new().retry_period(Duration::MAX), "1.2 times"),
        (new().renew_deadline(Duration::ZERO), "1.2 times"),
        (new().identity(""), "identity"),
        (new().lease("My Lock"), "name"),
        (new().namespace(""), "namespace"),
    ];
    for (election, expected) in cases {
        let error = election.candidate("lock", Store::<Lease>::default().client().0).unwrap_err();
        assert!(error.kind() == ErrorKind::Config && error.to_string().contains(expected), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn settings_reach_the_lease() {
    let store = Store::<Lease>::default();
    let (client, link) = store.client();
    let election = LeaderElection::new().lease("mine").namespace("shop").lease_duration(seconds(10.1));
    let mut first = election.clone().candidate("lock", client.clone()).unwrap();
    let _term = first.acquire().await;
    assert_eq!(link.requests()[0], "GET /apis/coordination.k8s.io/v1/namespaces/shop/leases/mine");
    assert_eq!(store.only().spec.lease_duration_seconds, Some(11));
    assert_ne!(first.identity(), election.candidate("lock", client).unwrap().identity());
}
