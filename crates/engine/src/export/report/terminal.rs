//! The report as plain text.

use std::fmt::{self, Write};

use model::{Reason, counted, gate};

use super::{Cause, Report, circumstances, listed};
use crate::export::{Row, one_line};

pub fn write(report: &Report, out: &mut String) -> fmt::Result {
    for (index, cause) in report.causes.iter().enumerate() {
        out.push_str(if index > 0 { "\n" } else { "" });
        write_cause(report, cause, out)?;
    }
    let failures = report
        .failures_set_aside()
        .into_iter()
        .map(|(heading, all)| {
            (
                heading,
                listed(&all, |it| {
                    one_line(&format!("{}{}", it.failure.title, circumstances(it)))
                }),
            )
        });
    let commits = report.other_commits().into_iter().map(|(heading, rows)| {
        let note = |(label, note)| format!("  {label}: {}", one_line(note));
        (
            heading,
            listed(&rows, |row| {
                title(row) + &row.notes().map(note).collect::<String>()
            }),
        )
    });
    for (heading, items) in failures.chain(commits) {
        writeln!(out, "\n{heading}:\n  {}", items.join("\n  "))?;
    }
    if report.cleared_by_bisecting > 0 {
        writeln!(
            out,
            "\nBisecting has cleared {}.",
            counted(report.cleared_by_bisecting, "commit")
        )?;
    }
    Ok(())
}

fn write_cause(report: &Report, cause: &Cause, out: &mut String) -> fmt::Result {
    if let Some(heading) = report.heading(cause) {
        let is_lone_log = report
            .diagnosis
            .is_some_and(|it| it.job_count == 1 && !it.has_baseline);
        if !is_lone_log || report.causes.len() > 1 {
            writeln!(out, "{}:\n", one_line(&heading))?;
        }
        writeln!(out, "{}\n", cause.quoted().join("\n"))?;
    }
    let mut sentences = vec![cause.verdict.headline.clone()];
    sentences.extend(cause.verdict.why.clone());
    sentences.extend(report.caveats(cause));
    match cause.verdict.bisection.as_ref().filter(|it| it.is_proved) {
        Some(proof) => sentences.extend(proof.detail.as_deref().map(|it| gate::mask(it).into())),
        None => sentences.extend(report.chance_of_none(cause)),
    }
    writeln!(out, "{}", one_line(&sentences.join(" ")))?;
    for row in &cause.suspects {
        let Some(suspect) = &row.suspect else {
            continue;
        };
        writeln!(out, "\n{:>4}  {}", suspect.chance_in_words(), title(row))?;
        for reason in &suspect.reasons {
            writeln!(
                out,
                "      - {}",
                one_line(&(reason.text.clone() + &place_in_log(report, reason)))
            )?;
        }
        for (label, note) in row.notes() {
            writeln!(out, "      {label}: {}", one_line(note))?;
        }
    }
    match &cause.verdict.advice {
        Some(advice) => writeln!(out, "\n{advice}"),
        None => Ok(()),
    }
}

fn place_in_log(report: &Report, reason: &Reason) -> String {
    let run = report.diagnosis.filter(|it| it.job_count > 1);
    match (
        reason.log_line,
        run.and_then(|it| it.job_names.get(reason.job as usize)),
    ) {
        (Some(number), Some(job)) => format!(" (line {number} of {job})"),
        (Some(number), None) => format!(" (log line {number})"),
        (None, _) => String::new(),
    }
}

fn title(row: &Row) -> String {
    let commit = &row.commit;
    let author = commit.author.as_ref().map(|author| format!("({author})"));
    let parts = [row.short_id(), Some(commit.subject().to_owned()), author];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join("  "))
}
