//! How the binaries use the machine: their allocator, and the cores that their threads start on.

#[cfg(target_os = "linux")]
pub(super) mod allocator;
pub(super) mod cores;
