//! The Changes page as HTML, saved or pasted: tables up to git plugin 5.9 and for Subversion, cards
//! since. Any other web page is refused here, with what it seems to be.

use std::mem::take;

use model::{Commit, Direction, Landmark, Problem, text::AnyOf};

use super::{
    Linked, build_heading, header, job_item,
    markup::{self, Shown, Tag, Visitor},
    summary_item, without_commit_link,
};
use crate::lists::{
    dates, fields,
    head::{Head, says_no_changes},
    output::{Order, Output},
    parser::Opened,
};

pub fn open(head: &Head) -> Option<Opened> {
    let first = head.find_start(|line| line.trim_start().starts_with('<'))?;
    let text = head.from(first).trim_start().to_ascii_lowercase();
    let is_document =
        text.starts_with_any(&["<!doctype html", "<html", "<head>", "<body", "<meta "])
            || (text.starts_with("<!--") || text.starts_with("<?xml")) && text.contains("<html");
    let is_fragment = text.contains_any(&["changeset-message", "git-changeset"]);
    let is_all_markup = text.contains("</") && (text.trim_end().ends_with('>') || !head.whole);
    // A subject may start with a tag, and a body may quote a page.
    let is_html = match first {
        0 => {
            (is_document && (text.contains("</") || text.starts_with("<!")))
                || is_fragment
                || (is_all_markup
                    && !text.starts_with("<?xml")
                    && head.lines[0]
                        .text
                        .contains_any(&["</div>", "</a>", "</span>", "</h1>"]))
        }
        _ => head.heading.is_none() && is_document && is_all_markup,
    };
    let order = Order::Always(Direction::OldestFirst);
    is_html.then(|| Opened::whole(head.offset(first), order, read))
}

pub fn read(html: &str, out: &mut Output) -> Result<(), Problem> {
    let last_line = out.tally.line + html.trim_end().matches('\n').count() as u64;
    let mut page = Page {
        out,
        seen: Seen::default(),
        entry: None,
        text: Shown::default(),
        label: String::new(),
        cell: 0,
        in_list: 0,
    };
    let open = markup::walk(html, &mut page);
    if open.contains(&Role::Card) || open.contains(&Role::Changeset) {
        page.entry = None;
    }
    page.end_list();
    let Page { out, seen, .. } = page;
    let lacks_details = out.tally.count < seen.items.len() && seen.has_summary;
    if out.tally.count == 0 {
        for item in seen.items {
            out.inform(super::SHORT_MESSAGES);
            out.commit(item);
        }
        out.check_jenkins_cap(out.tally.count);
    }
    let is_changes_page = seen.has_commits || seen.title.contains("Changes") || seen.has_heading;
    if out.tally.count == 0 && seen.says_no_changes {
        Ok(())
    } else if out.tally.count == 0 && seen.asks_login && !seen.has_commits {
        Err(Problem::error(
            "This seems to be a login page. Sign in, or send a token with the request, and save the Changes page again.",
        ))
    } else if (!open.is_empty() || lacks_details) && (is_changes_page || out.tally.count > 0) {
        out.cut_short(last_line)
    } else if out.tally.count > 0 || (seen.has_heading && seen.is_jenkins) {
        Ok(())
    } else {
        let title = fields::excerpt(&seen.title);
        let title = if title.is_empty() {
            title
        } else {
            format!(" (“{title}”)")
        };
        Err(Problem::error(format!(
            "This is a web page{title} with no Jenkins changes on it. Save a build's Changes page, or fetch JSON from the site's API."
        )))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Document,
    Title,
    Heading,
    /// Icons, and text for screen readers.
    Unseen,
    /// In a summary.
    Item,
    Table,
    Changeset,
    Header,
    Pre,
    Cell,
    Card,
    Message,
    Files,
    File,
    User,
    Name,
}

/// What was seen outside the commits. If the page has none, this tells what kind of page it is.
#[derive(Default)]
struct Seen {
    title: String,
    is_jenkins: bool,
    has_heading: bool,
    has_summary: bool,
    has_commits: bool,
    says_no_changes: bool,
    asks_login: bool,
    items: Vec<Commit<'static>>,
    /// The id and the repository that the links in the current summary item give.
    item: Commit<'static>,
    /// The URL of the open item's last link.
    last_link: String,
}

struct Page<'a, 'b> {
    out: &'a mut Output<'b>,
    seen: Seen,
    entry: Option<Commit<'static>>,
    /// The open message.
    text: Shown,
    /// The open heading, header, name or path.
    label: String,
    /// How many cells the table's row has had.
    cell: usize,
    in_list: usize,
}

impl Page<'_, '_> {
    fn emit(&mut self) {
        if let Some(commit) = self.entry.take() {
            self.out.commit(commit);
            self.in_list += 1;
        }
    }

    fn end_list(&mut self) {
        self.emit();
        self.out.check_jenkins_cap(take(&mut self.in_list));
    }

    /// A message can link to other repositories' commits too, so the link must be to this one.
    fn link(&mut self, url: &str, within: &[Role]) {
        let commit = match &mut self.entry {
            Some(commit) => commit,
            None if within.contains(&Role::Item) => {
                url.clone_into(&mut self.seen.last_link);
                &mut self.seen.item
            }
            None => return,
        };
        // An item links to its commit's anchor, and an old page has the hash only in the header.
        let hash = url
            .rsplit(['#', '/'])
            .next()
            .filter(|hash| hash.len() >= 40);
        if (within.contains(&Role::Item) && url.contains('#')) || within.contains(&Role::Header) {
            commit.id = commit.id.take().or_else(|| fields::owned_id(hash?));
        }
        if commit.repository.is_none() && commit.id.as_ref().is_some_and(|id| url.contains(&**id)) {
            commit.repository = fields::repository_of_commit(url);
        }
    }

    fn close_item(&mut self) {
        let (text, mut commit) = (self.text.take(), take(&mut self.seen.item));
        let link = take(&mut self.seen.last_link);
        if let Some(item) = job_item(&text).filter(|_| self.out.tally.build.is_some()) {
            // On a job's page, the last link leads to the commit in the repository's browser.
            let is_hash = |word: &&str| word.len() >= 40 && model::is_hash(word);
            let linked = without_commit_link(item.subject);
            let hash = link.rsplit(['/', '=', '#']).find(is_hash);
            self.out.inform(super::SHORT_MESSAGES);
            self.out.commit(Commit {
                id: hash.or(linked.hash).and_then(fields::owned_id),
                message: fields::message(linked.text),
                author: fields::owned_author(item.author),
                repository: fields::repository_of_commit(&link),
                ..Commit::default()
            });
        } else if let Some(Linked { text, hash }) = summary_item(&text).map(without_commit_link) {
            commit.id = commit.id.or_else(|| fields::owned_id(hash?));
            commit.message = fields::message(text.to_owned());
            let held = self.seen.items.len().saturating_sub(self.out.tally.count);
            if self.out.has_room_for(held + 1) {
                self.seen.items.push(commit);
            }
        }
    }

    fn take_label(&mut self) -> String {
        take(&mut self.label)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Visitor for Page<'_, '_> {
    type Role = Role;

    fn role(&mut self, tag: &Tag, within: &[Role]) -> Option<Role> {
        let inner = within.last().copied();
        if inner == Some(Role::Unseen) {
            return None;
        }
        let in_card = within.contains(&Role::Card);
        let by_class = tag.classes().find_map(|class| match class {
            "changeset-message" => Some(Role::Changeset),
            "git-changeset" => Some(Role::Card),
            "jenkins-visually-hidden" => Some(Role::Unseen),
            _ if !in_card => None,
            _ => match class.rsplit_once("__")?.1 {
                "message" => Some(Role::Message),
                "files" => Some(Role::Files),
                "user" => Some(Role::User),
                "hash" => {
                    self.out.inform(super::SHORT_MESSAGES);
                    Some(Role::Unseen)
                }
                _ => None,
            },
        });
        match tag.name() {
            b"a" => self.link(tag.attribute("href"), within),
            b"br" => self.text.break_line(),
            b"tr" => self.cell = 0,
            b"body" => self.seen.is_jenkins |= tag.attribute("id") == "jenkins",
            b"input" => {
                self.seen.asks_login |= tag.attribute("type").eq_ignore_ascii_case("password")
            }
            // Without a session, Jenkins answers with a page that only forwards to its login.
            b"meta" => {
                self.seen.asks_login |= tag.attribute("content").contains("url=")
                    && tag.attribute("content").to_lowercase().contains("login")
            }
            b"time" => {
                if let Some(commit) = self.entry.as_mut().filter(|_| in_card) {
                    commit.date = dates::parse(tag.attribute("datetime"));
                    commit.landed = commit.date;
                }
            }
            _ => {}
        }
        by_class.or(match (tag.name(), inner) {
            (b"html", _) => Some(Role::Document),
            (b"svg", _) => Some(Role::Unseen),
            (b"title", _) => Some(Role::Title),
            (b"h1" | b"h2", _) => Some(Role::Heading),
            (b"strong" | b"b", Some(Role::Changeset)) if self.entry.as_ref()?.author.is_none() => {
                Some(Role::Header)
            }
            (b"pre", Some(Role::Changeset | Role::Message)) => Some(Role::Pre),
            (b"a", Some(Role::Files)) => Some(Role::File),
            (b"a", Some(Role::User)) => Some(Role::Name),
            _ if in_card || within.contains(&Role::Changeset) => None,
            (b"li", _) => Some(Role::Item),
            (b"table", _) => Some(Role::Table),
            (b"td", _) => Some(Role::Cell),
            _ => None,
        })
    }

    fn open(&mut self, role: Role, tag: &Tag) {
        match role {
            Role::Changeset | Role::Card => {
                self.emit();
                self.seen.has_commits = true;
                self.text = Shown::default();
                self.entry = Some(Commit {
                    id: fields::owned_id(tag.attribute("id")),
                    ..Commit::default()
                });
            }
            Role::Item | Role::Message => self.text = Shown::default(),
            Role::Unseen | Role::Pre | Role::Name => {}
            _ => {
                self.cell += usize::from(role == Role::Cell);
                self.label.clear();
            }
        }
    }

    fn text(&mut self, text: &str, within: &[Role]) {
        self.seen.says_no_changes |= says_no_changes(text);
        match within.last() {
            Some(Role::Item | Role::Changeset | Role::Message) => self.text.push(text, false),
            Some(Role::Pre) => self.text.push(text, true),
            Some(
                Role::Title
                | Role::Heading
                | Role::Header
                | Role::Cell
                | Role::File
                | Role::User
                | Role::Name,
            ) => self.label.push_str(text),
            _ => {}
        }
    }

    fn close(&mut self, role: Role) {
        let label = match role {
            Role::Unseen | Role::Pre | Role::Document | Role::Files => return,
            Role::Item => return self.close_item(),
            Role::Table => return self.end_list(),
            Role::Card => return self.emit(),
            _ => self.take_label(),
        };
        match (role, &mut self.entry) {
            (Role::Title, _) if self.seen.title.is_empty() => {
                self.seen.asks_login |= label
                    .to_lowercase()
                    .starts_with_any(&["sign in", "log in", "login"]);
                let number = label
                    .split(' ')
                    .rfind(|word| word.strip_prefix('#').is_some_and(fields::is_number));
                self.out.tally.build = number.map(Landmark::build);
                self.seen.title = label;
            }
            (Role::Heading, _) => {
                if let Some(name) = build_heading(&label) {
                    self.end_list();
                    self.out.tally.build = Some(Landmark::build(name));
                }
                self.seen.has_heading |= label.eq_ignore_ascii_case("changes");
                self.seen.has_summary |= label == "Summary";
            }
            (Role::Changeset | Role::Message, Some(commit)) => {
                commit.message =
                    fields::message(without_commit_link(&self.text.take()).text.to_owned());
            }
            (Role::Header, Some(commit)) => {
                let Some(header) = header(&label) else {
                    return;
                };
                commit.id = fields::owned_id(header.id);
                commit.author = fields::owned_author(header.name.trim_end_matches([':', ' ']));
                self.text = Shown::default();
                if header.subversion {
                    self.out.tally.order = Order::Always(Direction::NewestFirst);
                }
            }
            (Role::Name | Role::User, Some(commit)) if commit.author.is_none() => {
                let name = label.rsplit_once(" at ").filter(|_| role == Role::User);
                commit.author = fields::owned_author(name.map_or(&label, |(name, _)| name));
            }
            // A file's row has an icon, then the path.
            (Role::File | Role::Cell, Some(commit))
                if !label.is_empty() && (role == Role::File || self.cell == 2) =>
            {
                commit.paths.push(super::path(&label));
            }
            _ => {}
        }
    }
}
