use apimachinery::rest::{Mapping, Verb};
use apimachinery_api::coordination::v1::Lease;
use apimachinery_api::core::v1::{Pod, Secret};
use apimachinery_api::rbac::v1::ClusterRole;
use apimachinery_runtime::Permission;
use apimachinery_runtime::cache::Watch;
use tokio::time::Instant;

use super::*;

#[tokio::test(start_paused = true)]
async fn a_403_or_a_missing_kind_shows_in_readiness_and_holds_up_only_its_controller() {
    let (server, _) = server_with(&["a"]).await;
    server.forbid::<Secret>();
    server.uninstall::<Pod>();
    let held = Log::default();
    let free = Log::default();
    let manager = Manager::new("test")
        .controller(Controller::new(held.names()).reads::<Secret>().reads::<Pod>())
        .controller(Controller::new(free.names()).name("free"));
    let health = manager.health();
    let operator = Operator::start(&server, manager).await;
    assert_eq!((held.take().await.len(), free.take().await.len()), (0, 1));

    server.install_mapping(Mapping::of::<Pod>());
    pass(70).await;
    let reasons = health.readiness().unwrap_err();
    assert!(reasons.contains("secrets") && reasons.contains("403"), "{reasons}");
    server.allow::<Secret>();
    pass(70).await;
    assert_eq!(held.take().await, ["a"]);
    health.readiness().unwrap();

    operator.stop().await;
    assert!(health.readiness().unwrap_err().contains("shutting down"));
    pass(1).await;
    assert_eq!(server.open_watches(), 0);
}

/// Takes as many seconds as the widget's size.
fn slow(log: &Log) -> Controller<Widget> {
    log.controller(|widget, _, log| async move {
        log.push("begin");
        pass(widget.spec.size as u64).await;
        log.push("end");
        Ok(Action::done())
    })
}

fn holder(server: &FakeServer) -> String {
    server.objects::<Lease>()[0].spec.holder_identity.clone().unwrap_or_default().to_string()
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_lets_a_reconcile_end_and_releases_the_lease_only_if_it_did() {
    for (seconds, took, lines) in [(15, 14, &["begin", "end"][..]), (500, 20, &["begin"])] {
        let (server, widgets) = server_with(&[]).await;
        widgets.create(&widget("a", seconds)).await.unwrap();
        widgets.create(&widget("b", seconds)).await.unwrap();
        let log = Log::default();
        let manager = Manager::new("test").controller(slow(&log).concurrency(1)).leader_election();
        let operator = Operator::start(&server, manager).await;

        let start = Instant::now();
        operator.stop().await;
        assert_eq!(start.elapsed().as_secs(), took);
        assert_eq!(holder(&server).is_empty(), seconds == 15);
        pass(1000).await;
        assert_eq!(log.take().await, lines);
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_leader_reconciles_and_a_standby_takes_over() {
    let (server, widgets) = server_with(&["a"]).await;
    let first = Log::default();
    let second = Log::default();
    let replica = |log: &Log| Manager::new("test").controller(Controller::new(log.names())).leader_election();
    let leader = Operator::start(&server, replica(&first)).await;
    let _standby = Operator::start(&server, replica(&second)).await;
    widgets.edit("a", |widget| widget.spec.size = 2).await.unwrap();
    pass(100).await;
    assert_eq!((first.take().await.len(), second.take().await.len(), server.open_watches()), (2, 0, 2));

    leader.stop().await;
    pass(5).await;
    assert_eq!(second.take().await, ["a"]);
}

#[tokio::test(start_paused = true)]
async fn a_lost_lease_cancels_the_reconcile_and_its_key_is_taken_up_in_the_next_term() {
    let (server, widgets) = server_with(&[]).await;
    widgets.create(&widget("a", 20)).await.unwrap();
    let log = Log::default();
    let manager = Manager::new("test").controller(slow(&log)).leader_election();
    let metrics = manager.metrics();
    let _operator = Operator::start(&server, manager).await;
    assert!(metrics.render().contains(r#"leader_election_master_status{name="test"} 1"#));

    server.forbid::<Lease>();
    pass(100).await;
    assert_eq!(log.take().await, ["begin"]);
    assert!(metrics.render().contains(r#"leader_election_master_status{name="test"} 0"#));
    server.allow::<Lease>();
    pass(100).await;
    assert_eq!(log.take().await, ["begin", "end"]);
}

#[tokio::test(start_paused = true)]
async fn only_a_replica_that_has_waited_for_another_lists_a_second_time() {
    let (server, _) = server_with(&["a"]).await;
    let log = Log::default();
    let replica = || Manager::new("test").controller(Controller::new(log.names())).leader_election();
    let lists = || server.count::<Widget>(Verb::List) + server.count::<Widget>(Verb::Watch);
    Operator::start(&server, replica()).await.stop().await;
    assert_eq!(lists(), 1);
    let leader = Operator::start(&server, replica()).await;
    assert_eq!(lists(), 2);

    let _standby = Operator::start(&server, replica()).await;
    leader.stop().await;
    pass(5).await;
    assert_eq!(lists(), 4);
    assert_eq!(log.take().await, ["a", "a", "a"]);
}

#[tokio::test(start_paused = true)]
async fn a_standby_forgets_what_came_and_went_and_keeps_to_its_filter() {
    let (server, widgets) = server_with(&["known"]).await;
    let log = Log::default();
    let gone = log.clone();
    let watch = Watch::<Widget>::new().filter(|event| event.object().metadata.name != "filtered");
    let controller = Controller::new_in(watch, log.names()).on_gone(move |key, _| {
        gone.push(format!("{key} is gone"));
        async { Ok::<_, Error>(Action::done()) }
    });
    let manager = Manager::new("test").controller(controller).leader_election();
    let metrics = manager.metrics();
    let _operator = Operator::start(&server, manager).await;
    assert_eq!(log.take().await, ["known"]);

    server.forbid::<Lease>();
    pass(20).await;
    for name in ["brief-1", "brief-2", "filtered", "lasting"] {
        widgets.create(&widget(name, 1)).await.unwrap();
    }
    for name in ["brief-1", "brief-2", "known"] {
        widgets.delete(name).await.unwrap();
    }
    pass(100).await;
    assert!(metrics.render().contains("workqueue_depth{controller=\"widget\",name=\"widget\"} 2"));

    server.allow::<Lease>();
    pass(30).await;
    let mut lines = log.take().await;
    lines.sort();
    assert_eq!(lines, ["default/known is gone", "lasting"]);
}

#[tokio::test(start_paused = true)]
async fn mistakes_in_the_description_are_found_before_anything_starts() {
    let log = Log::default();
    let controller = || Controller::new(log.names());
    for (manager, reason) in [
        (Manager::new("Not A Label"), "no DNS label"),
        (Manager::new("test").namespaces(NOTHING), "namespaces is empty"),
        (Manager::new("test").controller(controller()).controller(controller()), "two controllers"),
        (Manager::new("test").controller(controller().name("a\"} 1\n")), "letters, digits"),
        (Manager::new("test").controller(controller().finalizer("plain", log.names())), "with a domain"),
    ] {
        assert!(manager.manifests("ops").unwrap_err().to_string().contains(reason));
        let server = FakeServer::new();
        let error = manager.run_until(server.client(), std::future::pending()).await.unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
        assert!(server.requests().is_empty());
    }
}

#[test]
fn the_role_has_what_the_declarations_imply_and_no_more() {
    let log = Log::default();
    let widgets = Controller::new(log.names()).owns::<ConfigMap>().reads::<Secret>();
    let pods = Controller::<Pod>::new(|_, _| async { Ok::<_, Error>(Action::done()) });
    let manager = Manager::new("test")
        .controller(widgets.finalizer("example.com/a", log.names()))
        .controller(pods.permit(Permission::of::<Pod>(["create"]).subresource("eviction")));
    let manifests = manager.manifests("ops").unwrap();
    let role = manifests.objects().iter().find(|object| object.kind() == "ClusterRole").unwrap();

    let mut granted = Vec::new();
    for rule in role.to_typed::<ClusterRole>().unwrap().rules {
        granted.extend(rule.resources.iter().map(|resource| format!("{resource}: {}", rule.verbs.join(" "))));
    }
    granted.sort();
    assert_eq!(
        granted,
        [
            "configmaps: create delete get list patch update watch",
            "events: create patch",
            "pods/eviction: create",
            "pods: get list watch",
            "secrets: get list watch",
            "widgets/finalizers: update",
            "widgets/status: patch",
            "widgets: get list patch watch",
        ]
    );
}
