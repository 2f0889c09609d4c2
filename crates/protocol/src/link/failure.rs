//! The keys of a link that are about a failing build.

use model::{Address, Choice, Fingerprint, LogLine, LogSource, Order, Outcome, Trial};

use super::{Link, read_file, write_file};

const NO_BASELINE: &str = "none";

impl Link {
    pub(super) fn put_failure(&self, put: &mut impl FnMut(&str, &str)) {
        let failure = &self.view.failure;
        match &failure.log {
            Some(LogSource::Kept(file)) => put("log", &write_file(file)),
            Some(LogSource::Url(url)) => {
                put("logsrc", url);
                if self.view.order == Order::File {
                    put("order", Order::File.word());
                }
            }
            None => {}
        }
        match &failure.baseline {
            Some(LogSource::Kept(file)) => put("baseline", &write_file(file)),
            Some(LogSource::Url(url)) => put("baselinesrc", url),
            None if failure.declines_baseline => put("baseline", NO_BASELINE),
            None => {}
        }
        if let Some(chosen) = failure.chosen {
            put("failure", &(chosen + 1).to_string());
        }
        if let Some(trials) = &failure.trials {
            put("bisect", "on");
            for Trial { commit, outcome } in trials {
                put(outcome.word(), &commit.to_string());
            }
        }
        for address in &failure.ruled_out {
            put("out", &address.to_string());
        }
        let is_named = matches!(failure.log, Some(LogSource::Kept(_)));
        if let Some(log) = failure.of_log.filter(|_| !is_named) {
            put("of", &log.to_string());
        }
        for LogLine {
            number,
            text,
            is_error,
        } in &self.failure_lines
        {
            put(
                if *is_error { "err" } else { "line" },
                &format!("{number}:{text}"),
            );
        }
    }

    /// `None` if the value is damaged. A key that isn't about a failure is passed over.
    pub(super) fn take_failure(&mut self, key: &str, value: String) -> Option<()> {
        let failure = &mut self.view.failure;
        match key {
            "log" => {
                let file = read_file(&value)?;
                failure.of_log = Some(file.fingerprint);
                failure.log = Some(LogSource::Kept(file));
            }
            "baseline" if value == NO_BASELINE => failure.declines_baseline = true,
            "baseline" => failure.baseline = Some(LogSource::Kept(read_file(&value)?)),
            "baselinesrc" => failure.baseline = Some(LogSource::Url(value)),
            "logsrc" => {
                failure.log = Some(LogSource::Url(value));
                // A link that a CI job has put together opens ranked, unless it goes on to name an order.
                if self.view.order == Order::File {
                    self.view.order = Order::Suspects;
                }
            }
            "failure" => failure.chosen = value.parse::<u32>().ok()?.checked_sub(1),
            "bisect" => _ = failure.trials.get_or_insert_default(),
            "out" => failure.ruled_out.push(Address::parse(&value)),
            "of" => failure.of_log = Some(Fingerprint::parse(&value)?),
            "err" | "line" => {
                let (number, text) = value.split_once(':')?;
                self.failure_lines.push(LogLine {
                    number: number.parse().ok()?,
                    text: text.into(),
                    is_error: key == "err",
                });
            }
            _ => {
                if let Some(outcome) = Outcome::from_word(key) {
                    let commit = Address::parse(&value);
                    failure
                        .trials
                        .get_or_insert_default()
                        .push(Trial { commit, outcome });
                }
            }
        }
        Some(())
    }
}
