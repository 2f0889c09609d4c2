//! One message's meaning.
