use apimachinery::{Metadata, Str};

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
