//! Commits as Markdown, CSV, JSON Lines or plain text.
