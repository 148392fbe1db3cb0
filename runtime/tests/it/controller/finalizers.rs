use apimachinery::{Metadata, Str};
use apimachinery_runtime::cache::{Watch, filters};

use super::*;

const OURS: &str = "example.com/clean-up";

/// Cleaning up fails for the color `fail`, and asks for more time for the color `wait`.
fn controller(log: &Log) -> Controller<Widget> {
    let cleaned = log.clone();
    let controller = log.controller(|widget, _, log| async move {
        log.push(format!("reconcile with {:?}", widget.metadata.finalizers));
        Ok(Action::done())
    });
    controller.owns::<ConfigMap>().finalizer(OURS, move |widget, context| {
        let log = cleaned.clone();
        async move {
            let refused = context.create_owned(&config_map("late")).await.unwrap_err();
            assert!(refused.to_string().ends_with("its owner is being deleted"));
            log.push("clean up");
            match widget.spec.color.as_str() {
                "fail" => Result::<Action>::Err("not yet".into()),
                "wait" => Ok(Action::requeue_after(Duration::from_secs(60))),
                _ => Ok(Action::done()),
            }
        }
    })
}

#[tokio::test(start_paused = true)]
async fn the_finalizer_is_stored_before_the_first_reconcile_and_removed_after_cleaning_up() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, controller(&log)).await;
    assert_eq!(log.take().await[0], r#"reconcile with ["example.com/clean-up"]"#);
    widgets.delete("a").await.unwrap();
    assert_eq!(log.take().await, ["clean up"]);
    assert!(server.objects::<Widget>().is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_object_stays_until_cleaning_up_is_done() {
    for color in ["fail", "wait"] {
        let (server, widgets) = server_with(&["a"]).await;
        widgets.edit("a", |widget| widget.spec.color = color.into()).await.unwrap();
        let log = Log::default();
        let _operator = Operator::of(&server, controller(&log)).await;
        log.take().await;
        widgets.delete("a").await.unwrap();
        pass(100).await;
        let lines = log.take().await;
        assert!(lines.len() > 1 && lines.iter().all(|line| line == "clean up"), "{lines:?}");

        widgets.edit("a", |widget| widget.spec.color = "green".into()).await.unwrap();
        pass(1).await;
        assert!(server.objects::<Widget>().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn other_finalizers_stay_and_a_deletion_while_no_operator_ran_is_cleaned_up() {
    let (server, widgets) = server_with(&["a", "b"]).await;
    let theirs = |widget: &mut Widget| drop(widget.add_finalizer("other.io/keep"));
    widgets.edit("a", theirs).await.unwrap();
    // This one is being deleted before we ever see it, and a server allows no new finalizer then.
    widgets.edit("b", theirs).await.unwrap();
    widgets.delete("b").await.unwrap();
    let log = Log::default();
    Operator::of(&server, controller(&log)).await.stop().await;
    log.take().await;

    widgets.delete("a").await.unwrap();
    let _operator = Operator::of(&server, controller(&log)).await;
    assert_eq!(log.take().await, ["clean up"]);
    let left: Vec<Vec<Str>> = server.objects::<Widget>().into_iter().map(|it| it.metadata.finalizers).collect();
    assert_eq!(left, [["other.io/keep"], ["other.io/keep"]]);
}

/// It logs the name of each object that it cleans up.
fn cleaner(watch: Watch<Widget>, log: &Log) -> Controller<Widget> {
    Controller::new_in(watch, Log::default().names()).finalizer(OURS, log.names())
}

#[tokio::test(start_paused = true)]
async fn a_filter_hides_neither_a_lost_finalizer_nor_a_deletion() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, cleaner(Watch::new().filter(filters::labels_changed), &log)).await;
    widgets.edit("a", |widget| widget.metadata.finalizers.clear()).await.unwrap();
    pass(1).await;
    assert_eq!(widgets.get("a").await.unwrap().metadata.finalizers, [OURS]);
    widgets.delete("a").await.unwrap();
    assert_eq!(log.take().await, ["a"]);
    assert!(server.objects::<Widget>().is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_object_that_has_left_the_selectors_is_cleaned_up_when_it_is_deleted() {
    for watch in [Watch::<Widget>::new().labels("!paused"), Watch::new().fields("spec.color!=red")] {
        let (server, widgets) = server_with(&["a", "b", "c"]).await;
        let leave = |widget: &mut Widget| {
            widget.set_label("paused", "yes");
            widget.spec.color = "red".into();
        };
        let log = Log::default();
        let operator = Operator::of(&server, cleaner(watch.clone(), &log)).await;
        widgets.edit("a", leave).await.unwrap();
        widgets.edit("c", leave).await.unwrap();
        assert_eq!(log.take().await, NOTHING);
        widgets.delete("a").await.unwrap();
        assert_eq!(log.take().await, ["a"]);

        operator.stop().await;
        widgets.edit("b", leave).await.unwrap();
        widgets.delete("b").await.unwrap();
        let _operator = Operator::of(&server, cleaner(watch, &log)).await;
        assert_eq!(log.take().await, ["b"]);
        assert_eq!(Vec::from_iter(server.objects::<Widget>().iter().map(Widget::name)), ["c"]);
        assert_eq!(server.open_watches(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_moves_to_another_shard_is_cleaned_up_only_there() {
    let (server, widgets) = server_with(&["a"]).await;
    let first = Log::default();
    let second = Log::default();
    let _first = Operator::of(&server, cleaner(Watch::new().labels("!moved"), &first)).await;
    let _second = Operator::of(&server, cleaner(Watch::new().labels("moved"), &second)).await;
    widgets.edit("a", |widget| widget.set_label("moved", "yes")).await.unwrap();
    pass(1).await;
    widgets.delete("a").await.unwrap();
    assert_eq!(first.take().await, NOTHING);
    assert_eq!(second.take().await, ["a"]);
}
