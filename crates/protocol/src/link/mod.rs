//! A view, and the way to its files, as the fragment of a URL. `docs/links.md` has the format.

mod failure;
mod masking;
mod ranking;
#[cfg(test)]
mod tests;

use model::{
    Address, Aside, Choice, Correction, FileRef, Fingerprint, LinkPattern, LogLine, Mark, MarkList,
    Place, Problem, View, gate,
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const VERSION: u32 = 1;

/// The longest link that the address bar is given, and that chat tools can be hoped to keep.
pub const COMFORTABLE_LENGTH: usize = 16_000;
/// Firefox opens no URL over 1 MiB.
pub const MAX_LENGTH: usize = 1_000_000;

/// How many of a failure's lines a link is given.
pub const MOST_FAILURE_LINES: usize = 40;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b':')
    .remove(b'/');

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "This link was cut short or changed on its way here, as chat tools and trackers do to long \
        links. Ask the sender for a shorter kind of link, or for a saved file."
    )]
    CutShort,
    #[error(
        "This was made by a newer version of changeline. Reload the page, or open it on the site that made it."
    )]
    TooNew,
    #[error(
        "This link's data inflates to over 32 MB, which is past the limit for a link. Ask the sender \
        for the files instead."
    )]
    TooLarge,
}

impl From<LinkError> for Problem {
    fn from(error: LinkError) -> Self {
        Self::error(error.to_string())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub view: View,
    pub files: Vec<FileRef>,
    pub urls: Vec<String>,
    /// A saved file, in URL-safe Base64.
    pub data: Option<String>,
    /// The marks of whoever made the link or saved the file.
    pub marks: MarkList,
    /// In a saved file: marks that its maker had been sent, and hadn't kept.
    pub sent_marks: MarkList,
    /// The lines of a log that say what failed, if the link's maker chose to send them.
    pub failure_lines: Vec<LogLine>,
}

impl Link {
    /// The link as it is passed on, with any secret in it masked.
    pub fn to_url(&self, base: &str) -> String {
        const BREAKS_MARKDOWN: &AsciiSet = &percent_encoding::CONTROLS
            .add(b' ')
            .add(b'(')
            .add(b')')
            .add(b'<')
            .add(b'>')
            .add(b'"');
        let page = base.split('#').next().unwrap_or_default();
        format!(
            "{}#{}",
            utf8_percent_encode(page, BREAKS_MARKDOWN),
            self.clone().masked().to_fragment()
        )
    }

    pub fn to_fragment(&self) -> String {
        let (view, plain) = (&self.view, View::default());
        let mut fragment = format!("v={VERSION}");
        let mut put = |key: &str, value: &str| {
            if !value.is_empty() {
                let escaped = utf8_percent_encode(value, ESCAPED).to_string();
                fragment.extend(["&", key, "=", &escaped]);
            }
        };
        put("q", &view.query);
        put("lastq", &view.last_good_query);
        if view.order != plain.order {
            put("order", view.order.word());
        }
        if view.grouping != plain.grouping {
            put("group", view.grouping.word());
        }
        put("expand", if view.all_open { "all" } else { "" });
        view.toggled
            .iter()
            .for_each(|address| put("t", &address.to_string()));
        view.folded.iter().for_each(|key| put("fold", key));
        view.unfolded.iter().for_each(|key| put("unfold", key));
        for Correction { at, starts } in &view.corrections {
            put(if *starts { "split" } else { "join" }, &at.to_string());
        }
        put("repo", &view.repository);
        for pattern in &view.link_patterns {
            put("link", &pattern.to_string());
        }
        for aside in &view.in_notes {
            put("notes", aside.word());
        }
        view.commit
            .iter()
            .for_each(|address| put("commit", &address.to_string()));
        if let Some(sent) = &view.ranking {
            ranking::write(sent, &mut put);
        }
        for (key, marks) in [("m", &self.marks), ("sent", &self.sent_marks)] {
            for (address, mark) in marks {
                put(key, &write_mark(address, mark));
            }
        }
        self.put_failure(&mut put);
        for file in &self.files {
            put("f", &write_file(file));
        }
        self.urls.iter().for_each(|url| put("src", url));
        if let Some(data) = &self.data {
            fragment.extend(["&data=", data]);
        }
        // Shows that nothing was cut off, and keeps punctuation from the link's end.
        fragment + "&end"
    }

    /// A fragment with no `v` is one written by hand, and is read as version 1.
    pub fn from_fragment(fragment: &str) -> Result<Self, LinkError> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let pairs = || {
            fragment
                .split('&')
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        };
        if let Some((_, version)) = pairs().find(|(key, _)| *key == "v") {
            if version.parse::<u32>().map_err(|_| LinkError::CutShort)? > VERSION {
                return Err(LinkError::TooNew);
            }
            // Prose around a link can leave its full stop or bracket on it.
            pairs()
                .find(|(key, _)| key.starts_with("end"))
                .ok_or(LinkError::CutShort)?;
        }
        let mut link = Self::default();
        for (key, value) in pairs() {
            link.take(key, value).ok_or(LinkError::CutShort)?;
        }
        Ok(link)
    }

    /// If the text is a link to changeline on any site, gives the page's URL and the fragment. One that was
    /// cut short counts too, so that it gets its own message.
    pub fn split_url(text: &str) -> Option<(&str, &str)> {
        let text = text.trim().trim_matches(['<', '>', '"', '\'', '`']);
        let (page, fragment) = text.split_once('#')?;
        let version = fragment
            .split_once('&')
            .and_then(|(first, _)| first.strip_prefix("v="));
        let has_version = version.is_some_and(|version| version.parse::<u32>().is_ok());
        let names_urls = || Self::from_fragment(fragment).is_ok_and(|link| !link.urls.is_empty());
        (!text.contains(char::is_whitespace) && (has_version || names_urls()))
            .then_some((page, fragment))
    }

    fn take(&mut self, key: &str, written: &str) -> Option<()> {
        let spaced = written.replace('+', if key == "q" { " " } else { "+" });
        let value = percent_decode_str(&spaced).decode_utf8().ok()?.into_owned();
        let view = &mut self.view;
        match key {
            "q" => view.query = value,
            "lastq" => view.last_good_query = value,
            "order" => view.order = Choice::from_word(&value)?,
            "group" => view.grouping = Choice::from_word(&value)?,
            "expand" => view.all_open = value == "all",
            "t" => view.toggled.push(Address::parse(&value)),
            "fold" => view.folded.push(value),
            "unfold" => view.unfolded.push(value),
            "split" | "join" => {
                let starts = key == "split";
                view.corrections
                    .extend(Place::parse(&value).map(|at| Correction { at, starts }));
            }
            "repo" => view.repository = gate::without_masked_login(&gate::mask(&value)),
            "link" if view.link_patterns.len() < LinkPattern::MOST => {
                view.link_patterns.extend(LinkPattern::parse(&value).ok())
            }
            "notes" => {
                let aside = Aside::from_word(&value).filter(|new| !view.in_notes.contains(new));
                view.in_notes.extend(aside)
            }
            "commit" => view.commit = Some(Address::parse(&value)),
            "odds" | "also" | "sus" | "why" | "hunk" => {
                ranking::read(key, &value, view.ranking.get_or_insert_default())?
            }
            "m" => self.marks.push(read_mark(&value)?),
            "sent" => self.sent_marks.push(read_mark(&value)?),
            "f" => self.files.push(read_file(&value)?),
            "src" => self.urls.push(value),
            "data" => self.data = Some(value),
            _ => self.take_failure(key, value)?,
        }
        Some(())
    }
}

fn write_file(file: &FileRef) -> String {
    format!("{}:{}", file.fingerprint, file.name)
}

fn read_file(text: &str) -> Option<FileRef> {
    let (fingerprint, name) = text.split_once(':')?;
    Some(FileRef {
        name: name.into(),
        fingerprint: Fingerprint::parse(fingerprint)?,
    })
}

fn write_mark(address: &Address, mark: &Mark) -> String {
    let star = if mark.starred { "s" } else { "" };
    let tick = if mark.reviewed { "x" } else { "" };
    format!("{address}:{star}{tick}:{}", mark.note)
}

fn read_mark(text: &str) -> Option<(Address, Mark)> {
    let (address, rest) = text.split_once(':')?;
    let (signs, note) = rest.split_once(':')?;
    let mark = Mark {
        starred: signs.contains('s'),
        reviewed: signs.contains('x'),
        note: note.into(),
    };
    Some((Address::parse(address), mark))
}
