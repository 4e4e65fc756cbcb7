//! Work that is kept off its caller's thread.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Does `work` in a pool kept for the purpose, while the caller does nothing else.
///
/// A worker that waits takes up any other task of its pool. That task may need what the worker is in the middle of
/// making, or may wait in its turn, and so on until the stack is full.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, &'static ThreadPoolBuildError> {
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build());
    let pool = POOL.as_ref()?;
    let done = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    Ok(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Frees it on another thread. An adventure or a book takes milliseconds to free, which the caller need not wait for.
pub fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
