use apimachinery::meta::{Condition, ConditionStatus};
use apimachinery::rest::Verb;
use apimachinery_runtime::cache::{Watch, filters};

use super::*;

fn holds(name: &str) -> Condition {
    Condition::new(name, ConditionStatus::TRUE, "Because", "")
}

fn conditions(server: &FakeServer) -> Vec<(String, i64)> {
    let widget = server.objects::<Widget>().remove(0);
    widget.status.conditions.iter().map(|it| (it.r#type.to_string(), it.observed_generation)).collect()
}

#[tokio::test(start_paused = true)]
async fn the_status_is_written_once_for_each_generation() {
    let (server, widgets) = server_with(&["a"]).await;
    let controller = Controller::<Widget>::new(|widget, context| async move {
        context.status().edit(|it| it.status.size = widget.spec.size).condition(holds("Ready")).await?;
        Ok::<_, Error>(Action::done())
    });
    let _operator = Operator::of(&server, controller).await;
    assert_eq!((conditions(&server), server.count::<Widget>(Verb::Patch)), (vec![("Ready".into(), 1)], 1));

    widgets.edit("a", |widget| widget.spec.size = 5).await.unwrap();
    pass(100).await;
    assert_eq!((conditions(&server), server.count::<Widget>(Verb::Patch)), (vec![("Ready".into(), 2)], 3));
    assert_eq!(server.objects::<Widget>()[0].status.size, 5);
}

#[tokio::test(start_paused = true)]
async fn a_second_write_builds_on_the_first() {
    let (server, _) = server_with(&["a"]).await;
    let controller =
        Controller::new_in(Watch::<Widget>::new().filter(filters::generation_changed), |_, context| async move {
            context.status().edit(|it| it.status.size = 9).condition(holds("Started")).await?;
            context.status().condition(holds("Ready")).await?;
            // This restores what the reconciler was given, and is a change all the same.
            context.status().edit(|it| it.status.size = 0).await?;
            Ok::<_, Error>(Action::done())
        });
    let _operator = Operator::of(&server, controller).await;
    assert_eq!(conditions(&server), [("Started".into(), 1), ("Ready".into(), 1)]);
    assert_eq!(server.objects::<Widget>()[0].status.size, 0);
}

/// Sets a condition after ten seconds, at its first call.
fn slow(log: &Log) -> Controller<Widget> {
    log.controller(|_, context, log| async move {
        if log.0.lock().unwrap().is_empty() {
            log.push("called");
            pass(10).await;
            log.push(context.status().condition(holds("Ready")).await.is_ok());
        }
        Ok(Action::done())
    })
}

#[tokio::test(start_paused = true)]
async fn after_a_conflict_the_other_writers_condition_stays_and_the_generation_is_the_one_seen() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, slow(&log)).await;
    widgets.status().edit("a", |widget| widget.status.conditions.push(holds("Theirs"))).await.unwrap();
    widgets.edit("a", |widget| widget.spec.size = 2).await.unwrap();
    pass(10).await;
    assert_eq!(conditions(&server), [("Theirs".into(), 0), ("Ready".into(), 1)]);
}

#[tokio::test(start_paused = true)]
async fn a_new_object_of_the_same_name_does_not_get_the_old_ones_status() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, slow(&log)).await;
    widgets.delete("a").await.unwrap();
    widgets.create(&widget("a", 2)).await.unwrap();
    pass(10).await;
    assert_eq!(conditions(&server), []);
    assert_eq!(log.take().await, ["called", "false"]);
}

#[tokio::test(start_paused = true)]
async fn an_event_is_about_the_reconciled_object() {
    let (server, _) = server_with(&["a"]).await;
    let controller = Controller::new_in(Watch::<Widget>::new().metadata(), |_, context| async move {
        context.warning("Wobbly", format_args!("{} legs", 3));
        Ok::<_, Error>(Action::done())
    });
    Operator::start(&server, Manager::new("test").controller(controller)).await.stop().await;
    let events = server.objects::<apimachinery_api::events::v1::Event>();
    let about = |event: &apimachinery_api::events::v1::Event| {
        format!("{} {}: {}", event.regarding.kind, event.regarding.name, event.note)
    };
    assert_eq!(Vec::from_iter(events.iter().map(about)), ["Widget a: 3 legs"]);
}
