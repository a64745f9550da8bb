//! The threads of the binaries, which start on a core of their own.

use std::sync::LazyLock;

use crate::threads::{Threads, cores};

pub(crate) static CORES: LazyLock<usize> = LazyLock::new(cores);

pub(crate) fn threads(spare: usize) -> Threads {
    let threads = Threads::new(spare);
    #[cfg(target_os = "linux")]
    let threads = threads.starting_with(leave_core);
    threads
}

/// Gives what moves a new thread off this core once; it is free to return.
///
/// In a virtual machine, Linux often queues a new thread behind its parent while another core
/// sleeps, and moves it only after a dialect would have been done.
#[cfg(target_os = "linux")]
fn leave_core() -> Box<dyn FnOnce() + Send> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let core = sched_getcpu();
    Box::new(move || {
        if sched_getcpu() == core
            && core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(core);
            // A thread that cannot move is only slower.
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    })
}
