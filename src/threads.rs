//! Work that is kept off its caller's thread. A web page's worker has no other, so there it is done at once.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

const IS_ALONE: bool = cfg!(target_family = "wasm");

/// Does `work` in a pool kept for the purpose, while the caller does nothing else.
///
/// A worker that waits takes up any other task of its pool. That task may need what the worker is in the middle of
/// making, or may wait in its turn, and so on until the stack is full.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, &'static ThreadPoolBuildError> {
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build());
    if IS_ALONE {
        return Ok(work());
    }
    let pool = POOL.as_ref()?;
    let done = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    Ok(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Does `work` on a full set of threads that it has to itself.
pub fn on_new_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    if IS_ALONE {
        return Ok(work());
    }
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    Ok(pool.map_err(|cause| cause.to_string())?.install(work))
}

/// Frees it on another thread. An adventure or a book takes milliseconds to free, which the caller need not wait for.
pub fn discard(value: impl Send + 'static) {
    if !IS_ALONE {
        rayon::spawn(move || drop(value));
    }
}
