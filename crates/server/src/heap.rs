//! Setting up the allocator, and giving freed memory back to the system.
//!
//! glibc keeps what a thread has freed for that thread's arena. Large jobs that come one after another on
//! different threads would add up to all their peaks together. Other allocators need no help.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "both functions take any integers, and lock what they change")]
mod glibc {
    use std::ffi::c_int;

    pub const M_TRIM_THRESHOLD: c_int = -1;
    pub const M_MMAP_THRESHOLD: c_int = -3;
    pub const M_ARENA_MAX: c_int = -8;

    unsafe extern "C" {
        pub safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        pub safe fn malloc_trim(padding: usize) -> c_int;
    }
}

/// For the server to call before it starts its threads.
pub fn configure() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // Large blocks are given back as they are freed. Left alone, these thresholds rise to 32 and 64 MiB.
        glibc::mallopt(glibc::M_MMAP_THRESHOLD, 1 << 20);
        glibc::mallopt(glibc::M_TRIM_THRESHOLD, 1 << 20);
        // By default, threads beyond eight for each core share arenas. A move would then wait for a lock that a
        // slow job holds, while that job's low priority keeps it from running.
        glibc::mallopt(glibc::M_ARENA_MAX, 1024);
    }
}

/// Gives back the free pages between the blocks in use. It can take some milliseconds.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}
