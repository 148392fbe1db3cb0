//! What the operating system and the allocator say that this process has used.

/// CPU nanoseconds so far, the kernel's share included.
pub fn cpu_time() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live timespec.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) }, 0);
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

/// The bytes that glibc has handed out, with its headers and rounding.
pub fn heap_bytes() -> f64 {
    // SAFETY: it takes no arguments and only reads the allocator's counters.
    let info = unsafe { libc::mallinfo2() };
    (info.uordblks + info.hblkhd) as f64
}

/// The most memory that this process has had resident, in MiB.
pub fn peak_resident() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the status has a peak");
    line.trim().trim_end_matches("kB").trim().parse::<f64>().expect("the peak is a number") / 1024.0
}
