//! How the binaries use the machine: their allocator, their stack, and the cores that their threads
//! start on.

#[cfg(target_os = "linux")]
pub(super) mod allocator;
pub(super) mod cores;

/// The bytes of stack that the main thread is known to have.
pub(super) fn main_stack() -> usize {
    // It grows as it is used, so under `ulimit -v` it may find no room, which is a crash.
    if crate::threads::address_space_limit().is_some() {
        return 0;
    }
    #[cfg(target_os = "linux")]
    return (rustix::process::getrlimit(rustix::process::Resource::Stack).current)
        .and_then(|bytes| bytes.try_into().ok())
        .unwrap_or(crate::threads::USUAL_STACK);
    #[cfg(not(target_os = "linux"))]
    0
}
