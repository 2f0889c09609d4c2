//! Runs, from their files to what failed in them.
