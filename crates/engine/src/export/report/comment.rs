//! The report as a comment to post. For each cause it says what fails and where, the key lines, the suspect
//! with its evidence, and what to do next. The rest is folded.
//!
//! Scripts take the failures' lines from the first `text` fence, so only their whole excerpts are in one.

use std::fmt::{self, Write};

use analysis::suspects::WORTH_TRYING;
use import::run::RunFailure;
use model::{Kind, Suspect, command, counted, gate, percent, runs};

use super::{Cause, Report, circumstances, hunk, listed, shown};
use crate::{
    export::{Row, escape, one_line},
    findings::key_failure,
};

/// Excerpts with no more lines than this, in all, are shown whole and not folded.
const FEW_LINES: usize = 6;
const OPEN_REASONS: usize = 2;

pub fn write(report: &Report, out: &mut String) -> fmt::Result {
    let is_brief = matches!(&report.causes[..], [only] if only.quoted().len() <= FEW_LINES);
    let mut blocks = Vec::new();
    for (index, cause) in report.causes.iter().enumerate() {
        blocks.extend((index > 0).then(|| "---".to_owned()));
        blocks.extend(what_fails(report, cause, is_brief));
        blocks.extend(who_did_it(report, cause));
    }
    writeln!(out, "{}", blocks.join("\n\n"))?;

    let (contents, folded) = folded(report, is_brief);
    if !folded.is_empty() {
        let open = if report.has_count { " open" } else { "" };
        let (contents, folded) = (capitalised(&contents.join(" · ")), folded.join("\n\n"));
        writeln!(
            out,
            "\n<details{open}><summary>{contents}</summary>\n\n{folded}\n\n</details>"
        )?;
    }
    Ok(())
}

fn what_fails(report: &Report, cause: &Cause, is_brief: bool) -> Vec<String> {
    let (Some(heading), Some(first)) = (report.heading(cause), cause.key_failure()) else {
        return Vec::new();
    };
    let mut line = format!("**{}**", escape::text(&heading));
    // Any other title is one of the key lines.
    if !first.failure.tests.is_empty() {
        line += &format!(": {}", escape::code(&first.failure.title));
        if cause.failures.len() > 1 {
            line += &format!(" and {} more", cause.failures.len() - 1);
        }
    }
    let lines = match is_brief {
        true => fenced("text", &cause.quoted()),
        false => fenced(
            "",
            &Vec::from_iter(first.failure.key_lines.iter().map(shown)),
        ),
    };
    [Some(line), lines].into_iter().flatten().collect()
}

fn who_did_it(report: &Report, cause: &Cause) -> Vec<String> {
    let verdict = &cause.verdict;
    let mut blocks = Vec::new();
    let lead = cause.lead();
    match lead {
        Some(row) => {
            let chance = escape::text(&percent(chance(row)));
            let label = match is_proved(row) {
                true => "Proved by bisecting".into(),
                false if is_likely(row) => format!("Likely cause ({chance})"),
                false => format!("A lead ({chance})"),
            };
            let proof = verdict.bisection.as_ref().filter(|_| is_proved(row));
            let proof = proof.and_then(|it| Some(escape::text(&gate::mask(it.detail.as_ref()?))));
            let points = proof.into_iter().chain(reasons(row).take(OPEN_REASONS));
            blocks.push(format!(
                "**{label}:** {}{}",
                title(row),
                items("", points.chain(notes(row)))
            ));
            blocks.extend(fenced("diff", &hunk::lines(row)));
        }
        None => {
            let why = verdict.why.iter().map(|why| format!(" {}", prose(why)));
            blocks.push(format!(
                "**{}**{}",
                prose(&verdict.headline),
                why.collect::<String>()
            ));
        }
    }
    let caveats = report.caveats(cause);
    blocks.extend((!caveats.is_empty()).then(|| prose(&caveats.join(" "))));
    blocks.extend(next_step(report, cause, lead).map(|step| format!("**Next:** {step}")));
    blocks
}

fn next_step(report: &Report, cause: &Cause, lead: Option<&Row>) -> Option<String> {
    if let Some(bisection) = &cause.verdict.bisection {
        let command = bisection
            .command
            .as_ref()
            .map(|it| escape::code(&gate::mask(it)));
        if lead.is_some_and(is_proved) {
            return Some(format!("Fix it, or revert it: {}", command?));
        }
        let commit = bisection.commit.as_ref().map(|(_, name)| name);
        let words = [Some(&bisection.standing), commit].into_iter().flatten();
        let mut parts: Vec<_> = words.map(|text| escape::text(&gate::mask(text))).collect();
        parts.extend(command.map(|command| format!("({command})")));
        let detail = bisection
            .detail
            .iter()
            .map(|it| format!(" {}", prose(&gate::mask(it))));
        let stop = if commit.is_some() { "." } else { "" };
        return Some(format!(
            "{}{stop}{}",
            parts.join(" "),
            detail.collect::<String>()
        ));
    }
    let Some(row) = lead.filter(|row| is_likely(row)) else {
        return match (&report.range, report.total) {
            (Some(range), Some(2..)) => Some(format!(
                "To be sure, bisect: `changeline bisect {range} -- TEST-COMMAND`"
            )),
            _ => cause.verdict.advice.as_deref().map(prose),
        };
    };
    let revert = (row.commit.id.as_deref())
        .and_then(|id| command::revert(id, row.kinds.contains(Kind::Merge)));
    Some(match revert {
        Some(revert) => format!(
            "To be sure, try again without it: {}",
            escape::code(&revert)
        ),
        None => "To be sure, try again with it reverted.".into(),
    })
}

/// What the fold holds, in a few words each, and its blocks.
fn folded(report: &Report, is_brief: bool) -> (Vec<String>, Vec<String>) {
    let (mut contents, mut blocks) = (Vec::new(), Vec::new());
    let quoted: Vec<_> = report.causes.iter().map(Cause::quoted).collect();
    if let Some(lines) = fenced("text", &quoted.join(&String::new())).filter(|_| !is_brief) {
        contents.push("more of the log".into());
        blocks.push(lines);
    }
    let ranked = || report.causes.iter().filter(|it| it.has_more_to_say());
    contents.extend(ranked().next().map(|_| "the ranking".into()));
    for cause in ranked() {
        let about = (cause.failures.first().filter(|_| report.causes.len() > 1))
            .map(|first| format!(" for {}", escape::code(&first.failure.title)));
        let none = prose(&report.chance_of_none(cause).unwrap_or_default());
        blocks.push(format!("**Suspects**{}. {none}", about.unwrap_or_default()));
        let suspect = |(row, number): (&Row, u32)| {
            let (marker, chance) = (format!("{number}. "), escape::text(&percent(chance(row))));
            let points = items(&" ".repeat(marker.len()), reasons(row).chain(notes(row)));
            format!("{marker}**{chance}** {}{points}", title(row))
        };
        blocks.push(Vec::from_iter(cause.suspects.iter().zip(1..).map(suspect)).join("\n"));
    }
    let failure = |found: &&RunFailure| {
        escape::code(&found.failure.title) + &escape::text(&circumstances(found))
    };
    let commit = |row: &&Row| escape::list_marker(title(row)) + &row.markdown_notes("  ");
    let failures = report
        .failures_set_aside()
        .into_iter()
        .map(|(heading, all)| (heading, all.len(), listed(&all, failure)));
    let commits = report
        .other_commits()
        .into_iter()
        .map(|(heading, all)| (heading, all.len(), listed(&all, commit)));
    for (heading, count, list) in failures.chain(commits) {
        contents.push(format!("{} ({count})", heading.to_lowercase()));
        blocks.push(format!("**{heading}**\n\n- {}", list.join("\n- ")));
    }
    if report.cleared_by_bisecting > 0 && !blocks.is_empty() {
        blocks.push(format!(
            "Bisecting has cleared {}.",
            counted(report.cleared_by_bisecting, "commit")
        ));
    }
    (contents, blocks)
}

impl Cause<'_> {
    /// The suspect that is named in the open.
    fn lead(&self) -> Option<&Row<'_>> {
        let is_lead =
            |row: &&Row| is_proved(row) || chance(row) >= WORTH_TRYING && !self.verdict.is_even;
        self.suspects.first().filter(is_lead)
    }

    /// The failure that the lead's weightiest reason is about, or else the first.
    fn key_failure(&self) -> Option<&RunFailure> {
        let suspect = self.lead().and_then(|row| row.suspect.as_ref());
        self.failures
            .get(key_failure(&self.failures, suspect))
            .copied()
    }

    fn has_more_to_say(&self) -> bool {
        match (&self.suspects[..], self.lead()) {
            ([], _) => false,
            ([only], Some(_)) => !is_proved(only) && reasons(only).count() > OPEN_REASONS,
            _ => !self.verdict.is_even,
        }
    }
}

fn chance(row: &Row) -> f32 {
    row.suspect.as_ref().map_or(0.0, |suspect| suspect.chance)
}

fn is_likely(row: &Row) -> bool {
    row.suspect.as_ref().is_some_and(Suspect::is_likely)
}

fn is_proved(row: &Row) -> bool {
    row.suspect.as_ref().is_some_and(Suspect::is_proved)
}

fn reasons(row: &Row) -> impl Iterator<Item = String> {
    let reasons = row.suspect.iter().flat_map(|suspect| &suspect.reasons);
    reasons.map(|reason| escape::list_marker(prose(&reason.text)))
}

fn notes(row: &Row) -> impl Iterator<Item = String> {
    (row.notes()).map(|(label, note)| format!("{label}: {}", escape::text(note)))
}

/// A list that starts on the next line.
fn items(indent: &str, points: impl Iterator<Item = String>) -> String {
    points.map(|point| format!("\n{indent}- {point}")).collect()
}

fn fenced(language: &str, lines: &[String]) -> Option<String> {
    let lines = lines.join("\n");
    let fence = escape::fence_for(&lines, 3);
    (!lines.is_empty()).then(|| format!("{fence}{language}\n{lines}\n{fence}"))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A reason may have come in a link, so it is escaped like any other text from outside.
fn prose(text: &str) -> String {
    let run = |(run, is_code)| match is_code {
        true => format!("`{}`", one_line(run)),
        false => escape::text(run),
    };
    // Two code spans that touched would be read as one longer fence.
    runs(&text.replace("``", "")).map(run).collect()
}

fn title(row: &Row) -> String {
    let commit = &row.commit;
    let url = (commit.id.as_ref()).and_then(|id| row.trackers.commit_link(id));
    let parts = [
        row.short_id().map(|id| escape::link(&id, url.as_deref())),
        Some(escape::subject(commit.subject(), row.trackers)),
        (commit.author.as_ref()).map(|author| format!("({})", escape::text(author))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
