//! Work done without the GIL, which Ctrl-C can stop.
//!
//! Each Python thread has its own pool of threads, so that one caller's search cannot hold up another's.
//! The global pool is never used: it would hang in a forked child, where its threads are gone.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use partita_core::{Budget, Cancel, Error, Param, Result};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a wait looks for signals.
const POLL: Duration = Duration::from_millis(30);
/// How long interrupted work has to tidy up before it is left to end by itself.
const GRACE: Duration = Duration::from_millis(300);
/// That of a main thread, which the same searches have on the command line.
const STACK: usize = 8 << 20;

mod python {
    pyo3::import_exception!(partita, Error);
}

/// An option as a keyword argument.
pub fn keyword(param: Param, value: Option<&str>) -> String {
    if let Param::Rule(_) = param {
        return param.as_key(value);
    }
    let name = if param == Param::For { "for_owner".into() } else { param.key() };
    match value {
        Some(text) if text.parse::<f64>().is_err() => format!("{name}={text:?}"),
        Some(number) => format!("{name}={number}"),
        None => format!("{name}="),
    }
}

pub fn raised(error: Error) -> PyErr {
    python::Error::new_err((
        error.message.spelled(keyword).to_string(),
        error.kind.to_string(),
        error.at_move,
    ))
}

/// The limits of one call, as `_data.Effort` holds them.
#[derive(Default, FromPyObject)]
pub struct Effort {
    seed: u64,
    time: Option<f64>,
    nodes: Option<u64>,
    threads: Option<usize>,
    /// Called now and then; the work is stopped once it gives True.
    cancelled: Option<Py<PyAny>>,
}

struct Kept {
    process: u32,
    threads: Option<usize>,
    pool: Option<Arc<ThreadPool>>,
}

impl Drop for Kept {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            // Its locks may be held by threads that the fork left behind.
            std::mem::forget(self.pool.take());
        }
    }
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

fn pool(threads: Option<usize>) -> PyResult<Arc<ThreadPool>> {
    KEPT.with_borrow_mut(|kept| {
        let process = std::process::id();
        let fitting = kept.as_ref().filter(|kept| (kept.process, kept.threads) == (process, threads));
        if let Some(pool) = fitting.and_then(|kept| kept.pool.clone()) {
            return Ok(pool);
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK).build();
        let pool = Arc::new(
            pool.map_err(|error| raised(Error::impossible(format!("cannot start threads: {error}"))))?,
        );
        *kept = Some(Kept { process, threads, pool: Some(Arc::clone(&pool)) });
        Ok(pool)
    })
}

/// Does work that is too short to need stopping.
pub fn brief<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let pool = pool(None)?;
    py.detach(|| pool.install(work)).map_err(raised)
}

/// Does work while the calling thread attends to signals.
pub fn long<T: Send + 'static>(
    py: Python<'_>,
    effort: &Effort,
    work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (stop, time) = (Cancel::default(), effort.time.map(Duration::from_secs_f64));
    let budget = Budget::new(effort.seed).with_time(time).with_work(effort.nodes).with_cancel(&stop);
    let (sender, mut outcome) = mpsc::channel();
    // Nobody listens to work that was interrupted.
    pool(effort.threads)?.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&budget))))));
    let mut wait = |patience| {
        let outcome = &mut outcome;
        py.detach(move || outcome.recv_timeout(patience).ok())
    };
    loop {
        if let Some(done) = wait(POLL) {
            return done.unwrap_or_else(|panic| resume_unwind(panic)).map_err(raised);
        }
        let cancelled = || effort.cancelled.as_ref().map_or(Ok(false), |ask| ask.call0(py)?.is_truthy(py));
        match py.check_signals().and_then(|()| cancelled()) {
            Ok(false) => {}
            Ok(true) => stop.cancel(),
            Err(interrupt) => {
                stop.cancel();
                if wait(GRACE).is_none() {
                    // The next call must not queue behind it.
                    KEPT.take();
                }
                return Err(interrupt);
            }
        }
    }
}
