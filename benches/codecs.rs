//! Decoding and encoding the benchmark pod, for comparing one commit with another.
//! `interop/bench` compares with the peers.

use apimachinery::Unstructured;
use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::PartialObjectMetadata;
use apimachinery::scheme::Scheme;
use apimachinery_api::core::v1::Pod;
use criterion::{Criterion, Throughput};

const JSON: &[u8] = include_bytes!("data/pod.json");

const PODS: [(Format, &[u8]); 4] = [
    (Format::Json, JSON),
    (Format::Yaml, include_bytes!("data/pod.yaml")),
    (Format::Protobuf, include_bytes!("data/pod.pb")),
    (Format::Cbor, include_bytes!("data/pod.cbor")),
];

fn main() -> apimachinery::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    let codecs = CodecFactory::new(Scheme::builder().resource::<Pod>().build()?);
    let decoder = codecs.decoder();
    let pod = decoder.decode_as::<Pod>(JSON)?.into_object();

    for (format, bytes) in PODS {
        let (encoder, mut out) = (codecs.encoder(format), Vec::new());
        assert_eq!(decoder.decode(bytes)?.object().downcast_ref(), Some(&pod));
        assert_eq!(encoder.to_vec(&pod)?.len(), bytes.len());

        let mut group = criterion.benchmark_group(format.to_string());
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function("decode", |bencher| bencher.iter(|| decoder.decode(bytes)));
        group
            .bench_function("decode unstructured", |bencher| bencher.iter(|| decoder.decode_as::<Unstructured>(bytes)));
        group.bench_function("decode metadata", |bencher| {
            bencher.iter(|| decoder.decode_as::<PartialObjectMetadata>(bytes))
        });
        if format == Format::Yaml {
            // These line ends make the fast scanner leave the document to the full parser.
            let text = String::from_utf8_lossy(bytes).replace('\n', "\r\n");
            assert_eq!(decoder.decode(text.as_bytes())?.object().downcast_ref(), Some(&pod));
            group.bench_function("decode with CRLF", |bencher| bencher.iter(|| decoder.decode(text.as_bytes())));
        }
        group.bench_function("encode", |bencher| {
            bencher.iter(|| {
                out.clear();
                encoder.encode(&pod, &mut out)
            });
        });
    }
    criterion.bench_function("clone", |bencher| bencher.iter(|| pod.clone()));
    criterion.final_summary();
    Ok(())
}
