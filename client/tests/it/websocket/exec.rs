use std::io;

use apimachinery_client::ErrorKind;
use futures_util::{FutureExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::{HOUR, Server, V4, V5, serve};

const FLOOD_BYTES: usize = 5 << 20;

/// Prints more on `channel` than a buffer holds, then a word on the other output, and succeeds.
fn flood(mut server: Server, channel: u8) -> JoinHandle<Server> {
    tokio::spawn(async move {
        for _ in 0..FLOOD_BYTES >> 15 {
            server.send(channel, [b'x'; 1 << 15]).await;
        }
        server.send(3 - channel, "done").await;
        server.succeed().await;
        server
    })
}

#[tokio::test(start_paused = true)]
async fn an_end_without_a_status_fails_the_reader_and_the_wait() {
    for is_orderly in [false, true] {
        let (pods, mut server) = serve(V4).await;
        let mut process = pods.exec("web", ["ls"]).spawn().await.unwrap();
        server.send(1, "partial").await;
        if is_orderly {
            server.0.close(None).await.unwrap();
        }
        drop(server);

        let mut bytes = Vec::new();
        let error = process.stdout.take().unwrap().read_to_end(&mut bytes).await.unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::ConnectionAborted);
        assert_eq!(bytes, b"partial");
        assert_eq!(process.wait().await.unwrap_err().kind(), ErrorKind::Interrupted);
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_clear_status_is_an_exit_code() {
    let exited = |code: &str| {
        let causes = format!(r#"[{{"reason":"ExitCode","message":"{code}"}}]"#);
        format!(r#"{{"status":"Failure","reason":"NonZeroExitCode","details":{{"causes":{causes}}}}}"#)
    };
    let cases = [
        (exited("137"), Ok(137)),
        (exited("3221225477"), Ok(-1073741819)),
        (exited("0"), Err(ErrorKind::Response)),
        (exited("x"), Err(ErrorKind::Response)),
        (r#"{"status":"Failure","message":"no such container"}"#.into(), Err(ErrorKind::Status)),
        ("{}".into(), Err(ErrorKind::Response)),
        (r#"{"status":"Succ"#.into(), Err(ErrorKind::Response)),
    ];
    for (status, expected) in cases {
        let (pods, mut server) = serve(V4).await;
        server.send(3, "").await;
        server.send(3, &status).await;
        let output = pods.exec("web", ["ls"]).output().await;
        assert_eq!(output.map(|output| output.code).map_err(|error| error.kind()), expected, "{status}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_frame_is_an_error() {
    let cases: [(&[u8], &str); 3] = [
        // The head of a frame of 1 TiB.
        (b"\x82\x7f\0\0\x01\0\0\0\0\0", "too large"),
        (b"\x81\x02hi", "a text message"),
        (b"HTTP/1.1 200 OK\r\n\r\n                                                                      ", "malformed"),
    ];
    for (bytes, expected) in cases {
        let (pods, mut server) = serve(V4).await;
        server.0.get_mut().write_all(bytes).await.unwrap();
        let error = pods.exec("web", ["ls"]).output().await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Response);
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn collected_output_is_bounded() {
    for (channel, limit, fits) in [(1, 5, true), (1, 4, false), (2, 4, false)] {
        let (pods, mut server) = serve(V4).await;
        server.send(channel, "12345").await;
        server.succeed().await;
        let output = pods.exec("web", ["ls"]).max_output_bytes(limit).output().await;
        assert_eq!(output.is_ok(), fits, "{output:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_output_that_is_never_read_holds_up_nothing_and_reports_its_loss() {
    let (pods, server) = serve(V4).await;
    let mut process = pods.exec("web", ["ls"]).spawn().await.unwrap();
    let _server = flood(server, 2);
    let mut text = String::new();
    process.stdout.take().unwrap().read_to_string(&mut text).await.unwrap();
    assert_eq!(text, "done");
    assert_eq!(process.wait().await.unwrap(), 0);

    let mut bytes = Vec::new();
    let error = process.stderr.take().unwrap().read_to_end(&mut bytes).await.unwrap_err();
    assert!(error.to_string().contains("discarded"), "{error}");
    assert_eq!(bytes.len(), 4 << 20);
}

#[tokio::test(start_paused = true)]
async fn an_output_that_is_dropped_holds_up_nothing() {
    let (pods, server) = serve(V4).await;
    let mut process = pods.exec("web", ["ls"]).spawn().await.unwrap();
    let _server = flood(server, 1);
    process.stdout.take().unwrap().read_u8().await.unwrap();
    assert_eq!(process.wait().await.unwrap(), 0);
}

#[tokio::test(start_paused = true)]
async fn an_output_that_is_never_read_does_not_block_the_input() {
    let (pods, server) = serve(V5).await;
    let mut process = pods.exec("web", ["tee"]).stdin().spawn().await.unwrap();
    let server = flood(server, 1);
    // The server takes no input until its output is taken, and then it ends.
    let error = process.stdin.take().unwrap().write_all(&[0; 1 << 20]).await.unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
    server.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_late_or_slow_reader_holds_the_server_back_and_loses_nothing() {
    for is_late in [true, false] {
        let (pods, server) = serve(V4).await;
        let mut process = pods.exec("web", ["ls"]).spawn().await.unwrap();
        let mut stdout = process.stdout.take().unwrap();
        let server = flood(server, 1);
        let mut bytes = Vec::new();
        if !is_late {
            bytes.push(stdout.read_u8().await.unwrap());
            tokio::spawn(async move { process.wait().await });
        }
        sleep(HOUR).await;
        assert!(!server.is_finished());
        stdout.read_to_end(&mut bytes).await.unwrap();
        assert_eq!(bytes.len(), FLOOD_BYTES);

        // A ping to a server that has already closed its socket would lose the rest of the output.
        let first_sent = server.await.unwrap().0.next().await;
        assert!(!matches!(first_sent, Some(Ok(Message::Ping(_)))));
    }
}

#[tokio::test(start_paused = true)]
async fn the_end_of_the_input_follows_its_data() {
    for is_dropped in [false, true] {
        let (pods, mut server) = serve(V5).await;
        let mut process = pods.exec("web", ["cat"]).stdin().spawn().await.unwrap();
        let mut stdin = process.stdin.take().unwrap();
        stdin.write_all(b"hi").await.unwrap();
        if !is_dropped {
            stdin.shutdown().await.unwrap();
            assert_eq!(stdin.write_all(b"more").await.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        }
        drop(stdin);
        assert_eq!(server.next().await, Message::binary(&b"\0hi"[..]));
        assert_eq!(server.next().await, Message::binary(&b"\xff\0"[..]));
        assert!(server.next().await.is_ping());
    }
}

#[tokio::test(start_paused = true)]
async fn pings_keep_an_idle_session_alive_and_find_a_dead_one() {
    let (pods, mut server) = serve(V5).await;
    let mut process = pods.exec("web", ["sh"]).stdin().spawn().await.unwrap();
    process.stdin.as_mut().unwrap().write_all(b"sleep 9999\n").await.unwrap();
    let mut pings = 0;
    while pings < 100 {
        pings += u32::from(server.next().await.is_ping());
    }
    // This takes the message that follows the ping, and sends the pong.
    assert!(server.next().await.is_empty());

    let mut stdout = process.stdout.take().unwrap();
    assert!(stdout.read_u8().now_or_never().is_none());
    assert_eq!(stdout.read_u8().await.unwrap_err().kind(), io::ErrorKind::TimedOut);
}

#[tokio::test(start_paused = true)]
async fn a_command_that_leaves_its_input_unread_is_not_taken_for_dead() {
    let (pods, mut server) = serve(V5).await;
    let output = tokio::spawn(pods.exec("web", ["sleep", "3600"]).output_with_input(b"unread"));
    sleep(HOUR).await;
    server.succeed().await;
    assert!(output.await.unwrap().unwrap().is_success());
}

#[tokio::test(start_paused = true)]
async fn dropping_the_last_handle_ends_the_task() {
    let (pods, mut server) = serve(V5).await;
    let mut process = pods.exec("web", ["cat"]).stdin().spawn().await.unwrap();
    let mut stdin = process.stdin.take().unwrap();
    let mut stdout = process.stdout.take().unwrap();
    drop(process);
    server.send(1, "x").await;
    assert_eq!(stdout.read_u8().await.unwrap(), b'x');

    // The server does not read, so the task is stuck in a write.
    assert!(timeout(HOUR, stdin.write_all(&[0; 1 << 20])).await.is_err());
    assert_eq!(Handle::current().metrics().num_alive_tasks(), 1);
    drop((stdin, stdout));
    sleep(HOUR).await;
    assert_eq!(Handle::current().metrics().num_alive_tasks(), 0);
}

#[tokio::test(start_paused = true)]
async fn the_arguments_are_in_no_error_and_no_debug_output() {
    let command = ["login", "a", "--password=hunter2", "say \"hunter3\"\n"];
    let (pods, mut server) = serve(V4).await;
    let message = format!(
        "cannot start {command:?}, or {}; Post \"https://node/exec?command=--password%3Dhunter2&output=1\": EOF",
        command.join(" ")
    );
    let status =
        serde_json::json!({"status": "Failure", "message": message, "details": {"causes": [{"message": message}]}});
    server.send(3, status.to_string()).await;

    let request = pods.exec("web", command);
    let debug = format!("{request:?}");
    let error = request.output().await.unwrap_err();
    let shown = format!("{debug} {error} {error:?} {:?}", error.status());
    assert!(!shown.contains("hunter"), "{shown}");
    assert!(error.to_string().contains("cannot start [\"login\", "), "{error}");
}

#[tokio::test(start_paused = true)]
async fn the_names_of_the_pod_and_the_program_stay_in_an_error() {
    for (command, message, expected) in [
        (&["/bin/ping", "web"][..], "no /bin/ping in web-0", "no /bin/ping in web-0"),
        (&["ping", "web-0:hunter2"], "no ping web-0:hunter2 in web-0", "no ping <redacted> in web-0"),
        (&["login -p hunter2"], "no login -p hunter2 in web-0", "no <redacted> in web-0"),
    ] {
        let (pods, mut server) = serve(V4).await;
        server.send(3, serde_json::json!({"status": "Failure", "message": message}).to_string()).await;
        let error = pods.exec("web-0", command.iter().copied()).output().await.unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
