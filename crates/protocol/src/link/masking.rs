//! Takes every text of a link through the gate. Its data has been through already, as it was written.

use std::mem;

use model::{LogSource, gate};

use super::Link;

impl Link {
    pub fn masked(mut self) -> Self {
        let view = &mut self.view;
        let of_view = [&mut view.query, &mut view.last_good_query];
        let sources = view.failure.sources_mut().into_iter();
        let log_names = sources.filter_map(|source| match source {
            Some(LogSource::Kept(file)) => Some(&mut file.name),
            _ => None,
        });
        let suspects = view.ranking.iter_mut().flat_map(|it| &mut it.suspects);
        let reasons = suspects.flat_map(|suspect| &mut suspect.reasons);
        let marks = self.marks.iter_mut().chain(&mut self.sent_marks);
        let texts = (of_view.into_iter().chain(&mut view.folded).chain(log_names))
            .chain(&mut view.unfolded)
            .chain(reasons.map(|reason| &mut reason.text))
            .chain(marks.map(|(_, mark)| &mut mark.note))
            .chain(self.files.iter_mut().map(|file| &mut file.name));
        for text in texts {
            *text = gate::masked(mem::take(text));
        }
        for line in &mut self.failure_lines {
            line.text = gate::mask_log(&line.text).into();
        }
        // With its key masked, a pattern would only make links that lead nowhere.
        (view.link_patterns).retain(|pattern| gate::mask(pattern.url()) == pattern.url());
        self
    }
}
