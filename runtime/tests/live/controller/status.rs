use apimachinery::Metadata;
use apimachinery::meta::ConditionStatus;

use super::*;

fn holds(name: &str) -> Condition {
    Condition::new(name, ConditionStatus::TRUE, "Because", "")
}

#[tokio::test]
async fn the_first_write_has_the_zeros_that_the_crd_requires() {
    for has_conflict in [false, true] {
        let client = set_up().await;
        let trays = client.api::<Tray>();
        trays.create(&tray("a")).await.unwrap();
        let (_operator, context) = Operator::lend_context::<Tray>(&client, Watch::new(), |it| it).await;
        if has_conflict {
            trays.edit("a", |tray| tray.spec.size = 2).await.unwrap();
        }
        context.status().condition(holds("Ready")).await.unwrap();
        let conditions = trays.get("a").await.unwrap().status.conditions;
        assert_eq!((conditions[0].r#type.as_str(), conditions[0].observed_generation), ("Ready", 1));
    }
}

#[tokio::test]
async fn another_writers_condition_survives_a_conflict() {
    let client = set_up().await;
    let trays = client.api::<Tray>();
    trays.create(&tray("a")).await.unwrap();
    let (_operator, context) = Operator::lend_context::<Tray>(&client, Watch::new(), |it| it).await;
    context.status().edit(|tray| tray.status.size = 3).condition(holds("Started")).await.unwrap();
    trays.status().edit("a", |tray| _ = Condition::set(&mut tray.status.conditions, holds("Theirs"))).await.unwrap();
    context.status().edit(|tray| tray.status.size = 0).condition(holds("Ready")).await.unwrap();

    let status = trays.get("a").await.unwrap().status;
    let types: Vec<&str> = status.conditions.iter().map(|condition| condition.r#type.as_str()).collect();
    assert_eq!((status.size, types), (0, vec!["Started", "Theirs", "Ready"]));
}

#[tokio::test]
async fn a_kind_without_the_subresource_is_told_from_a_missing_object() {
    let client = set_up().await;
    client.api().create(&Rack { metadata: named("a"), status: None }).await.unwrap();
    let (_operator, context) = Operator::lend_context::<Rack>(&client, Watch::new(), |it| it).await;
    let error = context.status().edit(|rack| rack.status = Some(TrayStatus::default())).await.unwrap_err();
    assert!(error.to_string().contains("no subresource `status`") && !error.is_not_found(), "{error}");
}

#[tokio::test]
async fn a_deletion_during_a_reconcile_is_no_failure() {
    async fn reconcile(tray: Arc<Tray>, context: Context<Tray>) -> Result<Action> {
        context.api::<Tray>().delete(tray.name()).await?;
        context.status().condition(holds("Ready")).await?;
        Err("the status of a missing object was written".into())
    }
    let client = set_up().await;
    client.api().create(&tray("a")).await.unwrap();
    let operator = Operator::start(&client, Controller::new(reconcile));
    operator.wait_for_success().await;
    assert_eq!(operator.reconciles("error"), 0);
}
