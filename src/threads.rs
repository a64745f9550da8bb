//! Threads that have only milliseconds of work.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// For a stack, that of an evaluator beside it, and the records of a dialect.
const ADDRESS_SPACE_PER_THREAD: usize = 96 << 20;

/// Starts `work` on another core than the caller's, if there is one.
///
/// In a virtual machine, Linux often queues a new thread behind its parent while another core
/// sleeps, and moves it only after a dialect would have been done.
pub(crate) fn spawn_beside<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    builder: Builder,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    #[cfg(target_os = "linux")]
    let work = {
        let parent_core = rustix::thread::sched_getcpu();
        move || {
            // A thread that cannot move is only slower.
            let _ = leave_core(parent_core);
            work()
        }
    };
    let thread = builder.spawn_scoped(scope, work)?;
    std::thread::yield_now();
    Ok(thread)
}

/// Moves this thread off `core` once; it is free to return.
#[cfg(target_os = "linux")]
fn leave_core(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    if sched_getcpu() != core || core >= CpuSet::MAX_CPU {
        return Ok(());
    }
    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

/// The thread's result. A panic in it goes on in the caller.
pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Applies `work` to each item on up to `most_threads` threads, and gives the results in order.
/// The items are made one after another, while those before them are being worked on.
pub(crate) fn map_in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    most_threads: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Mutex::new(items.enumerate());
    let share = || {
        let next = || lock(&items).next();
        Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))))
    };
    let mut results = std::thread::scope(|scope| {
        // The share of a thread that cannot start falls to the others.
        let start = |_| spawn_beside(scope, Builder::new(), share).ok();
        let others: Vec<_> = (1..cores().min(most_threads)).filter_map(start).collect();
        let mut results = share();
        results.extend(others.into_iter().flat_map(join));
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// How many threads can work at once: one for each core, if the address space has room.
pub(crate) fn cores() -> usize {
    let room = address_space_limit().map_or(usize::MAX, |bytes| bytes / ADDRESS_SPACE_PER_THREAD);
    std::thread::available_parallelism().map_or(1, usize::from).min(room.max(1))
}

/// The bytes that `ulimit -v` allows. Stacks count in full, however little of them is used.
pub(crate) fn address_space_limit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    let limit = None::<u64>;
    limit.and_then(|bytes| bytes.try_into().ok())
}

/// Takes a lock, also one that a panic has poisoned: that panic ends the run anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An amount that threads draw on until it is used up.
#[derive(Default)]
pub(crate) struct Allowance<const MOST: usize>(AtomicUsize);

impl<const MOST: usize> Allowance<MOST> {
    pub fn take(&self, amount: usize) -> bool {
        let add = |used: usize| used.checked_add(amount).filter(|&used| used <= MOST);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok()
    }
}
