//! `interop/bench --informer-scale`: an informer's time and memory, fed from a recorded stream with no server.
//!
//! The stream is one recorded pod as a protobuf event, repeated with distinct names, UIDs and addresses.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use apimachinery::codec::{CodecFactory, Event as WatchEvent, Format, WatchEncoder};
use apimachinery::{Metadata, ObjectKey, json};
use apimachinery_api::core::v1::Pod;
use apimachinery_client::{Body, Bytes, Client, ResponseFuture, Transport, http};
use apimachinery_runtime::cache::{Event, Informers, Watch};
use futures_util::{StreamExt, stream};

const POD: &str = include_str!("../../../../../../benches/data/pod.json");

const SIZES: [usize; 3] = [15_000, 50_000, 150_000];

/// About 64 KiB, as a socket would bring.
const EVENTS_IN_A_CHUNK: usize = 6;

/// These stand in the recorded event where each copy has its own number, and the number of its list.
const POD_MARK: &str = "@pod@@";
const LIST_MARK: &str = "@l";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [form, count] = arguments.as_slice() {
        return measure(form, count.parse()?);
    }
    println!("| Cache | Pods | Sync, CPU s | Resident MiB | Relist, CPU s | Peak MiB |");
    println!("|---|--:|--:|--:|--:|--:|");
    for form in ["plain", "packed"] {
        for count in SIZES {
            // A process has one peak, so each row gets its own.
            let status = Command::new(std::env::current_exe()?).args([form, &count.to_string()]).status()?;
            ensure!(status.success(), "the {form} cache of {count} pods has failed");
        }
    }
    Ok(())
}

#[tokio::main]
async fn measure(form: &str, count: usize) -> Result<()> {
    let informers = Informers::new(Client::from_transport(Replay::new(count)?));
    let watch = if form == "packed" { Watch::<Pod>::new().packed() } else { Watch::new() };
    let pods = informers.cache(watch);
    let modified = Arc::new(AtomicUsize::new(0));
    let counter = modified.clone();
    let _subscription = pods.on_event(move |event| {
        if matches!(event, Event::Modified { .. }) {
            counter.fetch_add(1, Ordering::Relaxed);
        }
    });
    pods.synced().await?;
    let sync_seconds = cpu_seconds()?;
    let resident = memory_mib("VmRSS:")?;

    // Every pod has a new version in the second list, which is the most that a relist can cost.
    informers.refresh();
    let last = ObjectKey::new("shop-prod", format!("checkout-7d9c8b6f54-{:06}", count - 1));
    let last = loop {
        match pods.get(&last).await {
            // On a busy machine the list may take longer than a read waits.
            Err(error) if error.kind() == apimachinery_runtime::ErrorKind::Timeout => {}
            read => break read?.context("the last pod is missing")?,
        }
    };
    let relist_seconds = cpu_seconds()? - sync_seconds;
    let peak = memory_mib("VmHWM:")?;

    ensure!(last.resource_version().starts_with("11") && !last.metadata.managed_fields.is_empty());
    ensure!(pods.keys().len() == count && modified.load(Ordering::Relaxed) == count, "some pods are missing");
    println!("| {form} | {count} | {sync_seconds:.2} | {resident} | {relist_seconds:.2} | {peak} |");
    // Freeing the pods would only take time.
    std::process::exit(0)
}

/// Answers each request with a watch-list of all pods, and then stays silent.
struct Replay {
    encoder: WatchEncoder,
    recording: Arc<Recording>,
    count: usize,
    lists: AtomicUsize,
}

struct Recording {
    event: Vec<u8>,
    pod_marks: Vec<usize>,
    list_marks: Vec<usize>,
}

impl Replay {
    fn new(count: usize) -> Result<Self> {
        // The address is also a key in the kubelet's field set, so no two pods can share that set.
        let mut pod: Pod = json::from_str(&POD.replace("10.244.17.83", &format!("10.244{POD_MARK}")))?;
        pod.metadata.name = format!("checkout-7d9c8b6f54-{POD_MARK}").into();
        pod.metadata.uid = format!("5add1efe-ea4c-4c5f-aee0-a8a7e5{POD_MARK}").into();
        pod.metadata.resource_version = format!("{LIST_MARK}{POD_MARK}").into();

        let encoder = CodecFactory::default().encoder(Format::Protobuf).watch()?;
        let mut event = Vec::new();
        encoder.encode(WatchEvent::Added(&pod), &mut event)?;
        let places = |mark: &str| (0..event.len()).filter(|&at| event[at..].starts_with(mark.as_bytes())).collect();
        let recording = Recording { pod_marks: places(POD_MARK), list_marks: places(LIST_MARK), event };
        Ok(Self { encoder, recording: Arc::new(recording), count, lists: AtomicUsize::new(10) })
    }

    fn end_of_list(&self, list: usize) -> Bytes {
        let mut bookmark = Pod::default();
        bookmark.set_resource_version(&format!("{list}999999"));
        bookmark.set_annotation("k8s.io/initial-events-end", "true");
        let mut event = Vec::new();
        self.encoder.encode(WatchEvent::Bookmark(&bookmark), &mut event).expect("a pod has a protobuf form");
        event.into()
    }
}

impl Recording {
    fn chunk(&self, list: usize, numbers: std::ops::Range<usize>) -> Bytes {
        let mut chunk = Vec::with_capacity(self.event.len() * numbers.len());
        for number in numbers {
            let start = chunk.len();
            chunk.extend_from_slice(&self.event);
            for (marks, text) in [(&self.pod_marks, format!("{number:06}")), (&self.list_marks, list.to_string())] {
                for mark in marks {
                    chunk[start + mark..][..text.len()].copy_from_slice(text.as_bytes());
                }
            }
        }
        chunk.into()
    }
}

impl Transport for Replay {
    fn send(&self, _: http::Request<Bytes>) -> ResponseFuture<'_> {
        let list = self.lists.fetch_add(1, Ordering::Relaxed);
        let recording = self.recording.clone();
        let count = self.count;
        let chunks = (0..count)
            .step_by(EVENTS_IN_A_CHUNK)
            .map(move |first| recording.chunk(list, first..count.min(first + EVENTS_IN_A_CHUNK)))
            .chain([self.end_of_list(list)]);
        let body = Body::from_stream(stream::iter(chunks).map(Ok).chain(stream::pending()));
        let response = http::Response::builder().header("content-type", self.encoder.content_type()).body(body);
        Box::pin(async { Ok(response.expect("the header is valid")) })
    }
}

/// The user and system time of this process. Linux counts it in hundredths of a second.
fn cpu_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = stat.rsplit_once(')').context("/proc/self/stat has no name")?;
    let ticks = after_name.split_whitespace().skip(11).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

fn memory_mib(field: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).context("/proc/self/status lacks a field")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? / 1024)
}
