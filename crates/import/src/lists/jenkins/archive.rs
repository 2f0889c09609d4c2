//! A page that a browser saved as a single file (MHTML): a mail whose first part is the HTML.

use mail_parser::MessageParser;
use model::{Direction, Problem, text::strip_prefix_any_case};

use crate::lists::{
    head::Head,
    output::{Order, Output},
    parser::Opened,
};

pub fn open(head: &Head) -> Option<Opened> {
    let is_archive =
        head.text.starts_with("From: <Saved by ") && head.text.contains("multipart/related");
    is_archive.then(|| Opened::whole(0, Order::Always(Direction::OldestFirst), read))
}

fn read(archive: &str, out: &mut Output) -> Result<(), Problem> {
    // After the archive's own type and the page's come those of styles and pictures.
    let starts_part =
        |at: &usize| strip_prefix_any_case(&archive[at + 1..], "content-type:").is_some();
    let end = memchr::memchr_iter(b'\n', archive.as_bytes())
        .filter(starts_part)
        .nth(2);
    let mail = MessageParser::default().parse(&archive[..end.unwrap_or(archive.len())]);
    let page = mail.as_ref().and_then(|mail| mail.body_html(0));
    super::html::read(&page.unwrap_or_default(), out)
}
