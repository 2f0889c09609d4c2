//! What undid what.
