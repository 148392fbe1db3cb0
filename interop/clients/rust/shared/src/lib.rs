//! A contender's side of the protocol that `go/harness/contender.go` describes.

use std::io;

/// The namespace of the pods and the widgets.
pub const NAMESPACE: &str = "bench";

/// What the harness asks of this process.
pub struct Task {
    /// The name of the case.
    pub case: String,
    /// The objects that the case must read.
    pub names: Vec<String>,
    /// A word that no earlier run was given. `reconcile` writes it to each widget's `status.stamp`.
    pub stamp: String,
}

impl Task {
    /// Reads the arguments and standard input.
    pub fn read() -> io::Result<Self> {
        let mut arguments = std::env::args().skip(1);
        let (Some(case), Some(stamp)) = (arguments.next(), arguments.next()) else {
            return Err(io::Error::other("run this program through interop/bench --cluster"));
        };
        let names = io::stdin().lines().collect::<io::Result<_>>()?;
        Ok(Self { case, names, stamp })
    }

    /// Prints the report and ends the process. What is still alive counts as heap, and is never dropped.
    pub fn finish(&self, tally: &Tally) -> ! {
        // Counting walks the allocator's free lists, which a timed case should not pay for.
        let heap = if self.case.contains("heap") { heap_bytes() } else { 0 };
        println!("{} {} {heap}", tally.count, tally.checksum);
        std::process::exit(0)
    }
}

/// Tells the harness that this contender does not have the case.
pub fn exit_without_case() -> ! {
    std::process::exit(3)
}

/// The proof of what a contender has read.
#[derive(Default)]
pub struct Tally {
    count: usize,
    checksum: u32,
}

impl Tally {
    /// Counts an object. `detail` is a pod's `status.podIP` or a widget's `status.stamp`.
    pub fn add(&mut self, name: &str, detail: &str) {
        // FNV-1a. The hashes are added, so the order of the objects does not matter.
        let mut hash: u32 = 0x811c_9dc5;
        for byte in name.bytes().chain(detail.bytes()) {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        self.count += 1;
        self.checksum = self.checksum.wrapping_add(hash);
    }

    /// How many objects were added.
    pub fn count(&self) -> usize {
        self.count
    }
}

/// The bytes that glibc has handed out in all arenas, with its headers and rounding.
fn heap_bytes() -> usize {
    // SAFETY: it takes no arguments and only reads the allocator's counters.
    let info = unsafe { libc::mallinfo2() };
    info.uordblks + info.hblkhd
}
