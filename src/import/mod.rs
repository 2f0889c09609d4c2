//! Bytes to commits.
