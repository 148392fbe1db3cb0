//! Finalizers on objects that leave a controller's selectors.

use apimachinery::Metadata;

use super::*;

const FINALIZER: &str = "controlled.example.com/wash";

#[tokio::test]
async fn an_object_that_has_left_the_selectors_is_cleaned_up_when_it_is_deleted() {
    let client = set_up().await;
    let trays = client.api::<Tray>();
    trays.create(&tray("a")).await.unwrap();
    let (sender, cleaned_size) = watch::channel(None);
    let reconcile = |_, _| async { Ok::<_, Error>(Action::done()) };
    let clean_up = move |tray: Arc<Tray>, _| {
        sender.send_replace(Some(tray.spec.size));
        async { Ok::<_, Error>(Action::done()) }
    };
    let controller = Controller::new_in(Watch::<Tray>::new().labels("!paused"), reconcile);
    let _operator = Operator::start(&client, controller.finalizer(FINALIZER, clean_up));
    trays.wait_until("a", PATIENCE, |tray| tray.metadata.finalizers == [FINALIZER]).await.unwrap();

    let leave = |tray: &mut Tray| {
        tray.set_label("paused", "yes");
        tray.spec.size = 7;
    };
    trays.edit("a", leave).await.unwrap();
    trays.delete("a").await.unwrap();
    eventually("the deletion", async || trays.get_optional("a").await.unwrap().is_none()).await;
    assert_eq!(*cleaned_size.borrow(), Some(7));
}
