use apimachinery::Metadata;
use apimachinery_runtime::cache::Watch;

use super::*;
use crate::fake::{Faults, Random};

/// Keeps as many children as the widget's size. Their names are generated, so only a true read prevents doubles.
async fn keep_children(widget: Arc<Widget>, context: Context<Widget>) -> Result<Action> {
    for _ in context.owned::<ConfigMap>().await?.len()..widget.spec.size as usize {
        let mut child = ConfigMap::default();
        child.set_generate_name("child-");
        context.create_owned(&child).await?;
    }
    context.status().edit(|it| it.status.size = widget.spec.size).await?;
    Ok(Action::done())
}

async fn apply_child(widget: Arc<Widget>, context: Context<Widget>, log: Log) -> Result<Action> {
    if widget.spec.size == 0 {
        log.push(context.delete_owned::<ConfigMap>("card").await?);
        return Ok(Action::done());
    }
    let mut card = config_map("card");
    card.set_label("ours", "yes");
    card.data.insert("size", widget.spec.size.to_string().into());
    if let Err(error) = context.apply_owned(&card).await {
        log.push(error);
    }
    Ok(Action::done())
}

#[tokio::test(start_paused = true)]
async fn a_child_is_applied_with_its_owner_kept_and_deleted() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, log.controller(apply_child).owns::<ConfigMap>()).await;
    let config_maps = server.client().api::<ConfigMap>();

    let card = config_maps.get("card").await.unwrap();
    let owner = card.metadata.controller_reference().unwrap();
    assert_eq!((&*owner.kind, &*owner.name, owner.block_owner_deletion), ("Widget", "a", Some(true)));
    assert_eq!(owner.uid, widgets.get("a").await.unwrap().metadata.uid);

    config_maps.delete("card").await.unwrap();
    widgets.edit("a", |widget| widget.spec.size = 7).await.unwrap();
    pass(1).await;
    assert_eq!(config_maps.get("card").await.unwrap().data["size"], "7");

    log.take().await;
    widgets.edit("a", |widget| widget.spec.size = 0).await.unwrap();
    assert_eq!(log.take().await, ["true", "false"]);
    assert!(server.objects::<ConfigMap>().is_empty());
}

#[tokio::test(start_paused = true)]
async fn someone_elses_object_is_neither_taken_over_nor_deleted() {
    // The selector keeps the other object out of the cache.
    for watch in [Watch::<ConfigMap>::new(), Watch::new().labels("ours")] {
        let (server, widgets) = server_with(&["a"]).await;
        let theirs = server.client().api().create(&config_map("card")).await.unwrap();
        let log = Log::default();
        let _operator = Operator::of(&server, log.controller(apply_child).owns_in(watch)).await;
        assert!(log.take().await[0].starts_with(r#"cannot write the ConfigMap "default/card" as a child: it exists"#));

        widgets.edit("a", |widget| widget.spec.size = 0).await.unwrap();
        assert_eq!(log.take().await, ["false"]);
        assert_eq!(server.objects::<ConfigMap>(), [theirs]);
    }
}

#[tokio::test(start_paused = true)]
async fn two_owners_do_not_fight_over_one_name() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, log.controller(apply_child).owns::<ConfigMap>()).await;
    widgets.create(&widget("b", 2)).await.unwrap();
    assert!(log.take().await[0].ends_with(r#"another owner, a "Widget" called "a""#));
    assert_eq!(server.objects::<ConfigMap>()[0].data["size"], "1");
    let event = server.objects::<apimachinery_api::events::v1::Event>().remove(0);
    assert_eq!((&*event.regarding.name, &*event.reason), ("b", "NameTaken"));
}

#[tokio::test(start_paused = true)]
async fn a_child_that_cannot_be_owned_is_refused() {
    let (server, _) = server_with(&["a"]).await;
    let log = Log::default();
    let controller = log.controller(|_, context, log| async move {
        let mut elsewhere = config_map("card");
        elsewhere.set_namespace("other");
        log.push(context.apply_owned(&elsewhere).await.unwrap_err());
        log.push(context.apply_owned(&ConfigMap::default()).await.unwrap_err());
        log.push(context.create_owned(&widget("undeclared", 1)).await.unwrap_err());
        Ok(Action::done())
    });
    let _operator = Operator::of(&server, controller.owns::<ConfigMap>()).await;
    let lines = log.take().await;
    assert_eq!(lines.len(), 3);
    for (line, reason) in lines.iter().zip(["in another namespace", "needs a name", "`Controller::owns`"]) {
        assert!(line.contains(reason), "{line}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_child_that_would_never_be_found_is_not_created() {
    let (server, _) = server_with(&["a"]).await;
    let controller = Controller::new(keep_children).owns_in(Watch::<ConfigMap>::new().labels("ours"));
    let _operator = Operator::of(&server, controller).await;
    assert_eq!(server.created::<ConfigMap>(), 0);
}

#[tokio::test(start_paused = true)]
async fn an_object_in_another_namespace_is_no_child() {
    let (server, widgets) = server_with(&["a"]).await;
    let mut copy = config_map("card");
    copy.set_namespace("default");
    copy.set_controller(&widgets.get("a").await.unwrap()).unwrap();
    copy.set_namespace("other");
    server.client().api().namespace("other").create(&copy).await.unwrap();
    let log = Log::default();
    let controller = log.controller(|_, context, log| async move {
        log.push(context.owned::<ConfigMap>().await?.len());
        log.push(context.delete_owned::<ConfigMap>("card").await?);
        Ok(Action::done())
    });
    let _operator = Operator::of(&server, controller.owns::<ConfigMap>()).await;
    assert_eq!(log.take().await, ["0", "false"]);
}

#[tokio::test(start_paused = true)]
async fn a_lagging_watch_and_a_lost_answer_make_no_second_child() {
    let (server, widgets) = server_with(&[]).await;
    let again = futures_util::stream::unfold((), |()| async {
        pass(1).await;
        Some(("default/a".parse().unwrap(), ()))
    });
    let controller = Controller::new(keep_children).owns::<ConfigMap>().triggered_by(again);
    let _operator = Operator::of(&server, controller).await;
    widgets.create(&widget("a", 0)).await.unwrap();
    widgets.edit("a", |widget| widget.spec.size = 3).await.unwrap();
    server.lose_answers(1);
    while server.created::<ConfigMap>() == 0 {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    server.hold_events();
    pass(300).await;
    server.release_events();
    pass(300).await;
    assert_eq!(server.created::<ConfigMap>(), 3);
}

#[tokio::test(start_paused = true)]
async fn under_seeded_faults_no_key_is_lost_and_no_child_is_made_twice() {
    for seed in 0..12 {
        let names = ["a", "b", "c", "d", "e", "f"];
        let (server, widgets) = server_with(&names).await;
        let _operator = Operator::of(&server, Controller::new(keep_children).owns::<ConfigMap>()).await;
        server.set_faults(Faults::all(seed));
        let mut random = Random::new(seed);
        for _ in 0..40 {
            // The edit itself may fail, and then the sizes are just different.
            drop(widgets.edit(names[random.below(6) as usize], |widget| widget.spec.size += 1).await);
            match random.below(12) {
                0 => server.drop_watches(),
                1 => server.compact(),
                2 => {
                    server.stop();
                    pass(random.below(100)).await;
                    server.start();
                }
                _ => tokio::time::sleep(random.up_to(Duration::from_secs(3))).await,
            }
        }
        server.set_faults(Faults::default());
        pass(2500).await;

        let children = server.objects::<ConfigMap>();
        for widget in server.objects::<Widget>() {
            let own = children.iter().filter(|child| child.is_controlled_by(&widget).unwrap()).count();
            assert_eq!((own as i32, widget.status.size), (widget.spec.size, widget.spec.size), "seed {seed}");
        }
        assert!(children.len() > 20, "seed {seed}");
    }
}
