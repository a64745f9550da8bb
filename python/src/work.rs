//! Runs slow or deeply recursive library calls on a thread of their own, without the GIL.

use std::{panic, thread};

use pyo3::prelude::*;

/// What the library has in the commands. A thread of Python may have far less.
const STACK: usize = 8 << 20;

/// Does the work on a stack of its own, while other Python threads go on.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
            Ok(worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault)))
        })
    })
}
