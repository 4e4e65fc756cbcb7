//! The towns, through the command line.
