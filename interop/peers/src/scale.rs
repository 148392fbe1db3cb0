//! How the cost grows with the length of a list, and how it divides between threads.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::List;
use apimachinery_api::core::v1::Pod;

use crate::meter;
use crate::pod::{JSON, codecs, pod, pods};

/// With a format and a count, streams that one list. Without, runs everything.
pub fn report(arguments: &[String]) {
    if let [format, count] = arguments {
        let format = Format::ALL.iter().find(|it| it.to_string() == *format).expect("a format's name");
        return stream(*format, count.parse().expect("a count"));
    }
    println!("| Streamed list | Pods | Bytes | Decoding, CPU s | Peak resident MiB |\n|---|--:|--:|--:|--:|");
    for format in [Format::Json, Format::Protobuf] {
        for count in ["15000", "150000"] {
            // A process of its own, since a peak cannot be forgotten.
            let mut child = Command::new(std::env::current_exe().unwrap());
            assert!(child.args(["--scale", &format.to_string(), count]).status().unwrap().success());
        }
    }
    threads();
}

/// Feeds a list encoder's output to a list decoder in chunks, as a socket would.
fn stream(format: Format, count: usize) {
    const CHUNK: usize = 64 << 10;
    let codecs = codecs();
    let mut encoder = codecs.encoder(format).list(&List::<Pod>::default()).unwrap();
    if encoder.needs_measuring() {
        pods(count).for_each(|pod| encoder.measure(&pod).unwrap());
    }
    let mut decoder = codecs.decoder().list_as::<Pod>(format).unwrap();
    let (mut bytes, mut items, mut spent) = (0, 0, 0.0);
    let mut last = None;
    let mut receive = |pending: &mut Vec<u8>| {
        let start = meter::cpu_time();
        items += decoder.push(pending).map(|item| last = Some(black_box(item.unwrap()))).count();
        spent += meter::cpu_time() - start;
        bytes += pending.len();
        pending.clear();
    };
    let mut pending = Vec::new();
    for pod in pods(count) {
        encoder.encode(&pod, &mut pending).unwrap();
        if pending.len() >= CHUNK {
            receive(&mut pending);
        }
    }
    encoder.finish(&mut pending).unwrap();
    receive(&mut pending);
    decoder.finish().unwrap();
    assert_eq!((items, last.map(|it| it.into_object())), (count, pods(count).last()));
    println!("| {format} | {count} | {bytes} | {:.2} | {:.1} |", spent / 1e9, meter::peak_resident());
}

/// By the wall clock, so it needs two idle cores.
fn threads() {
    let codecs = codecs();
    assert_eq!(codecs.decoder().decode(JSON).unwrap().object().downcast_ref(), Some(&pod()));
    let seconds = |threads: usize, work: &(dyn Fn() + Sync)| {
        let start = Instant::now();
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(|| (0..2000).for_each(|_| work())))));
        start.elapsed().as_secs_f64()
    };
    // Threads that share nothing show what the machine allows.
    thread_local!(static OWN: CodecFactory = crate::pod::codecs());
    let decode = |codecs: &CodecFactory| drop(black_box(codecs.decoder().decode(JSON).unwrap()));
    let works: [&(dyn Fn() + Sync); 2] = [&|| decode(&codecs), &|| OWN.with(decode)];
    let mut best = [[f64::MAX; 2]; 2];
    for _ in 0..25 {
        for (work, [one, two]) in works.into_iter().zip(&mut best) {
            (*one, *two) = (one.min(seconds(1, work)), two.min(seconds(2, work)));
        }
    }
    let [shared, apart] = best.map(|[one, two]| 2.0 * one / two);
    println!(
        "\nTwo threads decode {shared:.2} times as fast as one with a shared CodecFactory, and {apart:.2} with one each."
    );
}
