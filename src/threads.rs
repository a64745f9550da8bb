//! Worker threads. All work that is spread over cores goes through [`Threads::in_order`].

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::{io, iter, thread};

/// The address space that one worker needs: its stack, an evaluator's stack, and a dialect's records.
const ADDRESS_SPACE_PER_THREAD: usize = 96 << 20;
/// The stack size of a main thread.
pub(crate) const USUAL_STACK: usize = 8 << 20;

/// A pool of permits for worker threads. Clones share the pool, so work that starts further work
/// stays within `-j`.
///
/// By default there is one thread for each core, the caller's included.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// To count the cores takes twenty system calls, so it waits until a thread is wanted.
    spare: Arc<OnceLock<AtomicUsize>>,
    prelude: Option<Prelude>,
}

/// Runs on the parent before it starts a thread, and returns what the new thread must do first.
type Prelude = fn() -> Box<dyn FnOnce() + Send>;

/// How [`Threads::in_order`] spreads its items over threads.
pub(crate) struct Plan {
    /// The most threads to start.
    pub helpers: usize,
    /// How many items may be made before their results are wanted.
    pub ahead: usize,
    /// A stack that the work needs, so that the caller cannot take part. If no thread is spare,
    /// one is started all the same, and the two take turns.
    pub stack: Option<usize>,
}

/// A permit for one worker thread. It returns to the pool when it is dropped.
struct Permit<'a>(&'a AtomicUsize);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

impl Threads {
    pub fn new(spare: usize) -> Self {
        Threads { spare: Arc::new(AtomicUsize::new(spare).into()), prelude: None }
    }

    #[cfg(target_os = "linux")]
    pub fn starting_with(self, prelude: Prelude) -> Self {
        Threads { prelude: Some(prelude), ..self }
    }

    /// Makes `items` on this thread, and gives `consume` their results in order. Each thread that
    /// takes part gets its own worker from `start`. Fails only if the plan's stack cannot be had.
    pub fn in_order<T: Send, R: Send, W: FnMut(T) -> R, O>(
        &self,
        plan: Plan,
        items: impl IntoIterator<Item = T>,
        start: impl Fn() -> W + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = R>) -> O,
    ) -> io::Result<O> {
        let (jobs, queue) = mpsc::channel::<(T, mpsc::SyncSender<R>)>();
        let queue = Mutex::new(queue);
        let help = || {
            let mut work = start();
            let jobs = iter::from_fn(|| lock(&queue).recv().ok());
            jobs.for_each(|(item, reply)| drop(reply.send(work(item))));
        };
        thread::scope(|scope| {
            let stack = plan.stack.unwrap_or(USUAL_STACK);
            let builder = || thread::Builder::new().stack_size(stack);
            let permits = iter::from_fn(|| self.permit()).take(plan.helpers);
            // The share of a thread that cannot start falls to the others.
            let helpers = permits.map_while(|permit| {
                let prelude = self.prelude.map(|prelude| prelude());
                let work = move || {
                    prelude.into_iter().for_each(|prelude| prelude());
                    help();
                    drop(permit);
                };
                builder().spawn_scoped(scope, work).ok().map(|_| thread::yield_now())
            });
            let ahead = if helpers.count() > 0 { plan.ahead } else { 0 };
            if ahead == 0 && plan.stack.is_some() {
                builder().spawn_scoped(scope, help)?;
            }

            // Helpers end, and are spare again, once the last item is posted and done.
            let (mut items, mut jobs) = (items.into_iter().fuse(), Some(jobs));
            let mut posted = iter::from_fn(|| {
                let Some(item) = items.next() else { return jobs.take().and(None) };
                let (reply, result) = mpsc::sync_channel(1);
                jobs.as_ref()?.send((item, reply)).ok().map(|()| result)
            });
            let mut pending = VecDeque::from_iter(posted.by_ref().take(ahead));
            let mut own_work = plan.stack.is_none().then(&start);
            Ok(consume(&mut iter::from_fn(|| {
                pending.extend(posted.next());
                let next = pending.pop_front()?;
                while let Some(work) = &mut own_work {
                    if let Ok(result) = next.try_recv() {
                        return Some(result);
                    }
                    let job = queue.try_lock().ok().and_then(|queue| queue.try_recv().ok());
                    let Some((item, reply)) = job else { break };
                    drop(reply.send(work(item)));
                }
                next.recv().ok()
            })))
        })
    }

    /// [`Self::in_order`], for work that keeps all its results.
    pub fn map<T: Send, R: Send>(
        &self,
        most_threads: usize,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if most_threads < 2 || self.spare().load(Ordering::Relaxed) == 0 {
            return items.into_iter().map(work).collect();
        }
        let plan = Plan { helpers: most_threads - 1, ahead: usize::MAX, stack: None };
        self.map_by(plan, items, work).expect("the plan needs no stack")
    }

    /// Like [`Self::map`]. Fails only if the plan's stack cannot be had.
    pub fn map_by<T: Send, R: Send>(
        &self,
        plan: Plan,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> io::Result<Vec<R>> {
        let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
        self.repeat(plan, slots.len(), &|index| {
            let (item, result) = &mut *lock(&slots[index]);
            *result = item.take().map(&work);
        })?;
        Ok(slots.iter().filter_map(|slot| lock(slot).1.take()).collect())
    }

    /// It is not generic, so that the channels and threads are compiled once for all callers.
    fn repeat(&self, plan: Plan, count: usize, work: &(dyn Fn(usize) + Sync)) -> io::Result<()> {
        self.in_order(plan, 0..count, || work, |results| results.for_each(drop))
    }

    fn spare(&self) -> &AtomicUsize {
        self.spare.get_or_init(|| AtomicUsize::new(cores() - 1))
    }

    fn permit(&self) -> Option<Permit<'_>> {
        let taken =
            self.spare().fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| n.checked_sub(1));
        taken.ok().map(|_| Permit(self.spare()))
    }
}

/// How many threads can work at once: one for each core, if the address space has room.
pub(crate) fn cores() -> usize {
    fitting(thread::available_parallelism().map_or(1, usize::from))
}

/// As many of `count` threads as the address space has room for, and at least one.
pub(crate) fn fitting(count: usize) -> usize {
    address_space_limit().map_or(count, |bytes| count.min(bytes / ADDRESS_SPACE_PER_THREAD)).max(1)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_work_keeps_its_order_and_the_bound() {
        for spare in 0..4 {
            let (threads, at_work) = (Threads::new(spare), AtomicUsize::new(0));
            let leaf = |number| {
                assert!(at_work.fetch_add(1, Ordering::SeqCst) <= spare);
                thread::yield_now();
                at_work.fetch_sub(1, Ordering::SeqCst);
                number
            };
            let tens = threads.map(2, 0..5, |ten| threads.map(8, 10 * ten..10 * ten + 10, leaf));
            assert_eq!(tens.concat(), Vec::from_iter(0..50));
            assert_eq!(threads.spare().load(Ordering::SeqCst), spare);
        }
    }
}
