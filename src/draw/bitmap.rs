//! Opaque pixels.

use std::fmt;
use std::slice::ChunksExact;
use std::sync::{Arc, OnceLock};

pub struct Bitmap {
    pub size: (u32, u32),
    /// 3 for red, green and blue, or 1 for grey.
    pub channels: usize,
    /// Row by row, from the top.
    pub bytes: Vec<u8>,
    /// Made by the first file that needs it.
    pub jpeg: OnceLock<Arc<Vec<u8>>>,
}

impl Bitmap {
    pub fn new(size: (u32, u32), channels: usize, bytes: Vec<u8>) -> Self {
        assert_eq!(bytes.len(), size.0 as usize * size.1 as usize * channels);
        Self { size, channels, bytes, jpeg: OnceLock::new() }
    }

    pub fn rgb(size: (u32, u32), bytes: Vec<u8>) -> Self {
        Self::new(size, 3, bytes)
    }

    pub fn rows(&self) -> ChunksExact<'_, u8> {
        self.bytes.chunks_exact(self.size.0 as usize * self.channels)
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.bytes) == (other.size, &other.bytes)
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "Bitmap({} × {})", self.size.0, self.size.1)
    }
}
