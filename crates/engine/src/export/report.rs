//! A ranking written out for people: as Markdown for a bug or a chat, or as text for a terminal.

use std::fmt::{self, Write};

use import::failure::{Failure, Line};
use model::{Cleared, Suspect, Verdict, WORTH_LISTING, gate, percent, runs, visible};

use super::{Row, escape, one_line};
use crate::{findings::Results, library::what_is_missing, store::CommitIndex};

/// A report is read at a glance, and the log has the rest.
const MOST_FAILURES: usize = 3;
/// In characters.
const LONGEST_LINE: usize = 240;
const MOST_OTHERS: usize = 30;
/// How many suspects a report has, unless the user asks for another number.
const SUSPECTS: usize = 5;

pub struct Report<'a> {
    failures: Vec<&'a Failure>,
    verdict: Verdict,
    /// How many commits were ranked.
    total: usize,
    /// Why commits are missing from those.
    missing: Vec<String>,
    /// The filter that the suspects match, if there is one.
    query: &'a str,
    /// The likeliest first.
    suspects: Vec<Row<'a>>,
    /// The rest of those that have a note, are ruled out, or are reverted.
    others: Vec<Row<'a>>,
}

impl<'a> Report<'a> {
    /// A report on the `count` likeliest matches, or on the few that are worth listing. It is `None`
    /// without a ranking.
    pub(crate) fn new(results: Results<'a>, count: Option<usize>) -> Option<Self> {
        let (suspects, verdict) = (results.suspects, results.suspects.verdict()?);
        let ranked = results.likeliest_first();
        let is_listed = |&row: &CommitIndex| {
            let is_worth_it = count.is_some() || suspects.chance(row) >= WORTH_LISTING;
            is_worth_it && suspects.cleared(row).is_none() && results.search.matches(row)
        };
        let listed = ranked.iter().copied().filter(is_listed);
        let listed: Vec<_> = listed.take(count.unwrap_or(SUSPECTS)).collect();
        let is_of_note = |row: &&CommitIndex| {
            let is_noted = results.timeline.notes.contains_key(*row);
            (is_noted || suspects.cleared(**row).is_some()) && !listed.contains(row)
        };
        let exported = |&row: &CommitIndex| Row::new(results, row);
        Some(Self {
            failures: (results.diagnosis.into_iter())
                .flat_map(|it| {
                    it.ranked(results.view.failure.chosen)
                        .into_iter()
                        .map(|at| &it.failures[at].failure)
                })
                .collect(),
            verdict,
            total: ranked.len(),
            missing: what_is_missing(results.store, results.timeline),
            query: &results.matches.in_force,
            suspects: listed.iter().map(exported).collect(),
            others: ranked.iter().filter(is_of_note).map(exported).collect(),
        })
    }

    pub fn markdown(&self) -> String {
        let mut out = String::new();
        self.write_markdown(&mut out)
            .expect("writing to a string doesn't fail");
        out
    }

    pub fn text(&self) -> String {
        let mut out = String::new();
        self.write_text(&mut out)
            .expect("writing to a string doesn't fail");
        out
    }

    fn write_markdown(&self, out: &mut String) -> fmt::Result {
        if !self.failures.is_empty() {
            let lines = self.failure_lines().join("\n");
            let fence = escape::fence_for(&lines, 3);
            writeln!(out, "### The failure\n\n{fence}text\n{lines}\n{fence}\n")?;
        }
        writeln!(out, "### Suspects\n\n{}", prose(&self.summary()))?;
        for (index, (row, suspect)) in self.ranked().enumerate() {
            let (marker, chance) = (
                format!("{}.", index + 1),
                escape::text(&percent(suspect.chance)),
            );
            let (gap, indent) = (if index == 0 { "\n" } else { "" }, " ".repeat(marker.len()));
            writeln!(out, "{gap}{marker} **{chance}** {}", markdown_title(row))?;
            for reason in &suspect.reasons {
                writeln!(
                    out,
                    "{indent} - {}",
                    escape::list_marker(prose(&reason.text))
                )?;
            }
            for (label, note) in row.notes() {
                writeln!(out, "{indent} - {label}: {}", escape::text(note))?;
            }
        }
        if let Some(advice) = &self.verdict.advice {
            writeln!(out, "\n{}", prose(advice))?;
        }
        for (heading, rows) in self.sections() {
            writeln!(out, "\n### {heading}\n")?;
            for row in rows.iter().take(MOST_OTHERS) {
                let title = escape::list_marker(markdown_title(row));
                writeln!(out, "- {title}{}", row.markdown_notes("  "))?;
            }
            if rows.len() > MOST_OTHERS {
                writeln!(out, "- and {} more", rows.len() - MOST_OTHERS)?;
            }
        }
        Ok(())
    }

    fn write_text(&self, out: &mut String) -> fmt::Result {
        if !self.failures.is_empty() {
            writeln!(out, "{}\n", self.failure_lines().join("\n"))?;
        }
        writeln!(out, "{}", one_line(&self.summary()))?;
        for (row, suspect) in self.ranked() {
            writeln!(out, "\n{:>4}  {}", percent(suspect.chance), text_title(row))?;
            for reason in &suspect.reasons {
                let log_line = reason
                    .log_line
                    .map(|number| format!(" (log line {number})"));
                writeln!(
                    out,
                    "      - {}{}",
                    one_line(&reason.text),
                    log_line.unwrap_or_default()
                )?;
            }
            for (label, note) in row.notes() {
                writeln!(out, "      {label}: {}", one_line(note))?;
            }
        }
        if let Some(advice) = &self.verdict.advice {
            writeln!(out, "\n{advice}")?;
        }
        for (heading, rows) in self.sections() {
            writeln!(out, "\n{heading}:")?;
            for row in rows.iter().take(MOST_OTHERS) {
                let note = |(label, note)| format!("  {label}: {}", one_line(note));
                let notes: String = row.notes().map(note).collect();
                writeln!(out, "  {}{notes}", text_title(row))?;
            }
            if rows.len() > MOST_OTHERS {
                writeln!(out, "  and {} more", rows.len() - MOST_OTHERS)?;
            }
        }
        Ok(())
    }

    fn ranked(&self) -> impl Iterator<Item = (&Row<'_>, &Suspect)> {
        self.suspects
            .iter()
            .filter_map(|row| Some((row, row.suspect.as_ref()?)))
    }

    fn failure_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for failure in self.failures.iter().take(MOST_FAILURES) {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend(failure.excerpt.iter().map(shorten));
        }
        match self.failures.len().saturating_sub(MOST_FAILURES) {
            0 => {}
            1 => lines.push("\n… and 1 more failure".into()),
            more => lines.push(format!("\n… and {more} more failures")),
        }
        lines
    }

    fn summary(&self) -> String {
        let Verdict {
            headline,
            why,
            none_chance,
            ..
        } = &self.verdict;
        let mut sentences = vec![headline.clone()];
        sentences.extend(why.clone());
        sentences.extend(self.verdict.caveat.clone());
        sentences.extend(self.missing.iter().map(|reason| reason.replace('`', "'")));
        sentences.push(match self.total {
            1 => format!(
                "The chance that it is not this commit is {}.",
                percent(*none_chance)
            ),
            total => format!(
                "The chance that it is none of the {total} is {}.",
                percent(*none_chance)
            ),
        });
        if !self.query.is_empty() {
            sentences.push(format!(
                "Only those that match `{}` are listed.",
                gate::mask(self.query).replace('`', "'")
            ));
        }
        sentences.join(" ")
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, Vec<&Row<'_>>)> {
        let headings = [
            (None, "Notes"),
            (Some(Cleared::RuledOut), "Ruled out"),
            (Some(Cleared::Bisected), "Cleared by bisecting"),
            (Some(Cleared::Reverted), "Reverted before the build"),
        ];
        let sections = headings.into_iter().map(|(cleared, heading)| {
            let is_of_kind =
                |row: &&Row| row.suspect.as_ref().and_then(|suspect| suspect.cleared) == cleared;
            (
                heading,
                self.others.iter().filter(is_of_kind).collect::<Vec<_>>(),
            )
        });
        sections.filter(|(_, rows)| !rows.is_empty())
    }
}

fn shorten(line: &Line) -> String {
    let text = visible(&line.text);
    match text.char_indices().nth(LONGEST_LINE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into_owned(),
    }
}

/// A reason may have come in a link, so it is escaped like any other text from outside.
fn prose(text: &str) -> String {
    let run = |(run, is_code)| {
        if is_code {
            format!("`{}`", one_line(run))
        } else {
            escape::text(run)
        }
    };
    // Two code spans that touched would be read as one longer fence.
    runs(&text.replace("``", "")).map(run).collect()
}

fn markdown_title(row: &Row) -> String {
    let commit = &row.commit;
    let url = commit
        .id
        .as_ref()
        .and_then(|id| row.trackers.commit_link(id));
    let parts = [
        row.short_id().map(|id| escape::link(&id, url.as_deref())),
        Some(escape::subject(commit.subject(), row.trackers)),
        commit
            .author
            .as_ref()
            .map(|author| format!("({})", escape::text(author))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn text_title(row: &Row) -> String {
    let commit = &row.commit;
    let author = commit.author.as_ref().map(|author| format!("({author})"));
    let parts = [row.short_id(), Some(commit.subject().to_owned()), author];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join("  "))
}
