//! The painted style: a stage, lit from one side, as pixels.

pub mod stage;
