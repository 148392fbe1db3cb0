use apimachinery_runtime::Terminal;
use tokio::time::Instant;

use super::*;

#[tokio::test(start_paused = true)]
async fn each_way_to_end_has_its_sequel_and_harms_no_other_key() {
    let (server, _) = server_with(&["done", "error", "hang", "later", "panic", "terminal"]).await;
    let log = Log::default();
    let controller = log.controller(|widget, _, log| async move {
        log.push(&widget.metadata.name);
        match widget.metadata.name.as_str() {
            "done" => Ok(Action::done()),
            "later" => Ok(Action::requeue_after(Duration::from_secs(30))),
            "error" => Err("no luck".into()),
            "terminal" => Err(Terminal::new("no hope").into()),
            "hang" => std::future::pending().await,
            _ => panic!("on purpose"),
        }
    });
    let manager = Manager::new("test").controller(controller.timeout(Duration::from_secs(40)));
    let metrics = manager.metrics();
    let _operator = Operator::start(&server, manager).await;
    pass(90).await;

    // The fifteenth call follows waits of 5 ms to 41 s, which add up to 82 s.
    let lines = log.take().await;
    for (name, calls) in [("done", 1), ("terminal", 1), ("later", 4), ("hang", 3), ("error", 15), ("panic", 15)] {
        assert_eq!(lines.iter().filter(|line| *line == name).count(), calls, "{name}");
    }
    let text = metrics.render();
    for line in [
        r#"controller_runtime_reconcile_total{controller="widget",result="success"} 1"#,
        r#"controller_runtime_reconcile_total{controller="widget",result="requeue_after"} 4"#,
        r#"controller_runtime_reconcile_total{controller="widget",result="error"} 33"#,
        r#"controller_runtime_reconcile_errors_total{controller="widget"} 33"#,
        r#"controller_runtime_terminal_reconcile_errors_total{controller="widget"} 1"#,
        r#"controller_runtime_reconcile_panics_total{controller="widget"} 15"#,
        r#"controller_runtime_reconcile_timeouts_total{controller="widget"} 2"#,
        r#"controller_runtime_reconcile_time_seconds_count{controller="widget"} 38"#,
        r#"controller_runtime_active_workers{controller="widget"} 1"#,
        r#"controller_runtime_max_concurrent_reconciles{controller="widget"} 4"#,
        r#"workqueue_retries_total{controller="widget",name="widget"} 32"#,
        r#"workqueue_depth{controller="widget",name="widget"} 0"#,
        r#"rest_client_requests_total{code="200",method="GET"} "#,
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[tokio::test(start_paused = true)]
async fn no_more_run_at_once_than_allowed() {
    let (server, _) = server_with(&["a", "b", "c", "d", "e"]).await;
    let log = Log::default();
    let start = Instant::now();
    let times = log.clone();
    let controller = Controller::<Widget>::new(move |_, _| {
        times.push(start.elapsed().as_secs());
        async {
            pass(10).await;
            Ok::<_, Error>(Action::done())
        }
    });
    let _operator = Operator::of(&server, controller.concurrency(2)).await;
    pass(100).await;
    assert_eq!(log.take().await, ["0", "0", "10", "10", "20"]);
}

#[tokio::test(start_paused = true)]
async fn changes_during_a_reconcile_cause_one_more_with_the_latest_state() {
    let (server, widgets) = server_with(&["a"]).await;
    let log = Log::default();
    let controller = log.controller(|widget, _, log| async move {
        log.push(format!("begin {}", widget.spec.size));
        pass(10).await;
        log.push("end");
        Ok(Action::done())
    });
    let _operator = Operator::of(&server, controller).await;
    for size in 2..=5 {
        widgets.edit("a", |widget| widget.spec.size = size).await.unwrap();
    }
    pass(100).await;
    assert_eq!(log.take().await, ["begin 1", "end", "begin 5", "end"]);
}
