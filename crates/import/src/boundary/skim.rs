//! The first look at a paragraph: its layout, and the few words with which it opens and ends.
//! Every paragraph gets one, so this is where the model spends most of its time.

use memchr::{memchr, memrchr};

use super::{
    conventions::Looks,
    features::{Features, magnitude},
    tokens::{Token, first, hash, kind, last, mix, outline, tokenise},
};

/// A label, such as `[X86]` or `fix(css):`, must end within this many bytes.
const LONGEST_LABEL: usize = 56;

pub struct Skim<'a> {
    pub text: &'a [u8],
    pub first_line: &'a [u8],
    /// The number of lines, where 3 stands for three or more.
    pub height: u32,
    /// The length of the labels that open the text.
    label: usize,
    opening: [Token; 3],
    /// The first tokens after the labels.
    lead: [Token; 3],
    last_line: [Token; 2],
}

impl<'a> Skim<'a> {
    pub fn read(text: &'a [u8]) -> Self {
        let first_line = &text[..memchr(b'\n', text).unwrap_or(text.len())];
        let label = label_length(first(first_line, LONGEST_LABEL));
        let opening = first_tokens(text);
        let (height, last_line) = match memrchr(b'\n', &text[first_line.len()..]) {
            None => (1, [opening[0], opening[1]]),
            Some(at) => (
                2 + u32::from(at > 0),
                first_tokens(&text[first_line.len() + at + 1..]),
            ),
        };
        Self {
            text,
            first_line,
            height,
            label,
            opening,
            lead: match label {
                0 => opening,
                _ => first_tokens(&text[label..]),
            },
            last_line,
        }
    }

    fn single(&self) -> u32 {
        (self.height == 1).into()
    }

    /// 0 with no label, 1 for one in brackets, and 2 for one with a colon.
    pub fn label_kind(&self) -> u32 {
        match self.label {
            0 => 0,
            _ => 1 + u32::from(self.text[0] != b'['),
        }
    }

    /// Those of the paragraph's tokens that follow its labels.
    pub fn after_label<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        &tokens[tokens.partition_point(|token| usize::from(token.start) < self.label)..]
    }

    pub fn label_text(&self) -> &[u8] {
        &self.text[..self.label]
    }

    pub fn lead_word(&self) -> &[u8] {
        self.lead[0].text(&self.text[self.label..])
    }

    /// The last byte if it is punctuation, or else 0.
    fn end(text: &[u8]) -> u32 {
        let byte = text.last().copied().unwrap_or_default();
        u32::from(byte) * u32::from(byte.is_ascii_punctuation())
    }

    /// The kinds of the last bytes, which tell `(#12)` from `foo()`.
    fn ending(&self, bytes: usize) -> u32 {
        let kinds = last(self.text, bytes).iter().map(|&byte| kind(byte));
        kinds.fold(0, |kinds, kind| kinds << 8 | u32::from(kind))
    }

    pub fn looks(&self) -> Looks {
        let (opening, lead) = (self.opening[0], self.lead[0]);
        let form = [self.label_kind(), lead.shape.into(), Self::end(self.text)];
        let width = self.first_line.len();
        let tense = match self.lead_word() {
            [.., b'e', b'd'] => 1,
            [.., b's'] => 2,
            [.., b'n', b'g'] => 3,
            _ => 0,
        };
        Looks {
            as_subject: [
                opening.shape.into(),
                self.label_kind(),
                opening.word(),
                outline(&self.opening),
                Self::end(self.text),
                self.single(),
                lead.shape.into(),
                tense,
                u32::from(width > 50) + u32::from(width > 76),
                form.into_iter().fold(self.single(), mix),
                lead.word(),
            ]
            .map(Looks::shorten),
            as_ending: [
                self.last_line[0].word(),
                outline(&self.last_line),
                self.ending(1),
                self.single(),
            ]
            .map(Looks::shorten),
        }
    }

    pub fn add_features(&self, above: Option<&Self>, features: &mut Features) {
        let (height, single, label) = (self.height, self.single(), self.label_kind());
        let (length, width) = (magnitude(self.text.len()), self.first_line.len());
        let ([opening, after_opening, _], [lead, second, third]) = (self.opening, self.lead);
        let (opening_shape, lead_shape) = (opening.shape.into(), lead.shape.into());
        let (end, indented) = (Self::end(self.text), opening.after_space.into());
        features.add("length", [height, length, (end == 0).into()]);
        features.add("width", [height, width.min(120).div_ceil(4) as u32]);
        features.add("form", [height, label, lead_shape, end]);
        features.add("indent", [indented, opening_shape]);
        features.add("end", [end, single]);
        features.add("opening", [opening.word(), opening_shape, indented]);
        features.add("opening pair", [opening.word(), after_opening.word()]);
        features.add("outline", [outline(&self.opening), single]);
        features.add("lead", [lead.word()]);
        features.add("lead in place", [lead.word(), label.min(1), single]);
        let suffix = hash(last(self.lead_word(), 2));
        features.add("lead suffix", [suffix, lead_shape, label.min(1)]);
        features.add("second", [second.word()]);
        features.add("third", [third.word()]);
        features.add("ending", [self.ending(4), single]);
        features.add("last letters", [hash(last(self.text, 4))]);
        let [key, after_key] = self.last_line;
        features.add("last line", [key.word(), after_key.shape.into(), single]);
        if let Some(&next) = self.text.get(width + 1) {
            let (line_end, next) = (Self::end(self.first_line), kind(next).into());
            features.add("break", [line_end, next, height]);
            features.add("break width", [magnitude(width), line_end.min(1), next]);
            features.add("last line outline", [outline(&self.last_line), end]);
        }
        if let Some(above) = above {
            let same_opening = opening.word() == above.opening[0].word();
            let same_lead = lead.word() == above.lead[0].word();
            let same = u32::from(same_opening) + 2 * u32::from(same_lead);
            features.add("same", [same, opening_shape, label, above.label_kind()]);
            let endings = [Self::end(above.text), above.single(), end, single, label];
            features.add("endings", endings);
        }
    }
}

fn first_tokens<const N: usize>(text: &[u8]) -> [Token; N] {
    let mut tokens = [Token::default(); N];
    tokenise(text, &mut tokens);
    tokens
}

/// Labels are any number of `[tags]`, then at most three words and a colon.
fn label_length(line: &[u8]) -> usize {
    let mut rest = line;
    while let [b'[', inside @ ..] = rest {
        match inside.iter().position(|&byte| byte == b']') {
            Some(end) => rest = inside[end + 1..].trim_ascii_start(),
            None => break,
        }
    }
    let tags = line.len() - rest.len();
    let spaces = (1..rest.len()).filter(|&at| rest[at] == b' ');
    let colon = spaces.take(3).find(|&at| rest[at - 1] == b':');
    tags + colon.map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_tags_and_then_a_few_words_with_a_colon() {
        for (line, label) in [
            ("[X86] [NFC] Fix it", "[X86] [NFC] "),
            ("fix(css): align it", "fix(css): "),
            ("[ELF] Debug info: keep it", "[ELF] Debug info: "),
            ("It fails like this: twice", ""),
            ("[unclosed std::vector", ""),
        ] {
            assert_eq!(&line[..label_length(line.as_bytes())], label);
        }
    }
}
