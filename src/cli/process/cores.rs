//! The threads of the binaries, which start on a core of their own.

use crate::threads::Threads;

/// With no count of spare threads, there is one thread for each core.
pub(crate) fn threads(spare: Option<usize>) -> Threads {
    let threads = spare.map(Threads::new).unwrap_or_default();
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
