//! The wilderness, through the command line.
