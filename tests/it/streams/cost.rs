//! What streams allocate.

use allocation_counter::measure;
use apimachinery::codec::{Event, Format};

use super::{FORMATS, frames, oven, ovens, read_list, read_watch};
use crate::kitchen::{Oven, codecs};

/// The most that is allocated at once while `count` items go from an encoder to a decoder.
fn peak_of_a_list(format: Format, count: usize) -> u64 {
    let (codecs, item) = (codecs(), oven(0));
    let allocations = measure(|| {
        let mut encoder = codecs.encoder(format).list(&ovens(0)).unwrap();
        let mut decoder = codecs.decoder().list_as::<Oven>(format).unwrap();
        let (mut out, mut read) = (Vec::new(), 0);
        (0..count).for_each(|_| encoder.measure(&item).unwrap());
        for _ in 0..count {
            encoder.encode(&item, &mut out).unwrap();
            if out.len() > 1000 {
                read += decoder.push(out.drain(..1000).as_slice()).flatten().count();
            }
        }
        encoder.finish(&mut out).unwrap();
        assert_eq!(read + decoder.push(&out).flatten().count(), count);
        decoder.finish().unwrap();
    });
    allocations.bytes_max
}

#[test]
fn a_long_list_takes_no_more_memory_than_a_short_one() {
    for format in FORMATS {
        let (short, long) = (peak_of_a_list(format, 200), peak_of_a_list(format, 20_000));
        assert!(0 < long && long <= 2 * short && long < 16 << 10, "{format}: {short} and {long} bytes");
    }
}

#[test]
fn a_long_watch_takes_little_memory() {
    for format in FORMATS {
        let body = frames(&codecs().encoder(format), &vec![Event::Added(oven(0)); 5000]);
        let mut watch = codecs().decoder().watch(format).unwrap();
        let count = |chunk| watch.push(chunk).flatten().count();
        let peak = measure(|| assert_eq!(body.chunks(1000).map(count).sum::<usize>(), 5000)).bytes_max;
        assert!(peak < 16 << 10, "{format}: {peak} bytes");
    }
}

#[test]
fn a_declared_length_allocates_nothing() {
    let decoder = codecs().decoder();
    let allocations = measure(|| {
        assert!(read_watch(decoder.watch(Format::Protobuf).unwrap(), b"\x00\xFF\xFF\xFFab", 1).1.is_err());
        assert!(read_watch(decoder.watch(Format::Cbor).unwrap(), b"\xA1\x5A\x00\xFF\xFF\xFFab", 1).1.is_err());
        let protobuf = b"k8s\0\x12\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01\x12\xFF\xFF\xFF\x03ab";
        assert!(read_list(decoder.list(Format::Protobuf).unwrap(), protobuf, 1).1.is_err());
        let cbor = b"\xA1\x45items\x9B\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xBA\xFF\xFF\xFF\xFF";
        assert!(read_list(decoder.list(Format::Cbor).unwrap(), cbor, 1).1.is_err());
    });
    assert!(allocations.bytes_max < 4 << 10, "{allocations:?}");
}

/// A decoder that started again at each byte would allocate for every attempt.
#[test]
fn a_byte_at_a_time_allocates_about_as_much_as_all_at_once() {
    let mut list = ovens(3);
    list.items[1].spec.shelves = vec![oven(0).spec; 2000];
    for format in FORMATS {
        let (decoder, body) = (codecs().decoder(), super::whole(format, &list));
        let [at_once, by_byte] = [usize::MAX, 1].map(|size| {
            measure(|| assert_eq!(read_list(decoder.list_as::<Oven>(format).unwrap(), &body, size).1.unwrap().count, 3))
        });
        assert!(by_byte.bytes_total < 3 * at_once.bytes_total, "{format}: {at_once:?} and {by_byte:?}");
    }
}
