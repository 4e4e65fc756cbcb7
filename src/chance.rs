//! A number that differs on every run, for what no seed decides.

/// Another number each time.
#[cfg(not(target_family = "wasm"))]
pub fn chance() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}

#[cfg(target_family = "wasm")]
pub fn chance() -> u64 {
    crate::host::ask_for("chance", "").unwrap_or_default()
}
