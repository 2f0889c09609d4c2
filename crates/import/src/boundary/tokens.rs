//! Cuts a bounded piece of a paragraph into hashed words and punctuation marks.

/// The shapes of words. A punctuation mark's shape is its own byte, which is none of these.
pub mod shape {
    pub const LOWER: u8 = b'a';
    pub const CAPITALISED: u8 = b'C';
    pub const UPPER: u8 = b'U';
    pub const IDENTIFIER: u8 = b'i';
    pub const NUMBER: u8 = b'0';
    pub const WITH_DIGITS: u8 = b'x';
    pub const FOREIGN: u8 = b'f';
}

const LOWER: u8 = 1;
const UPPER: u8 = 2;
const DIGIT: u8 = 4;
const UNDERSCORE: u8 = 8;
const NOT_ASCII: u8 = 16;

/// The class of each byte, which is zero for a byte that is never part of a word.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            b'_' => UNDERSCORE,
            128.. => NOT_ASCII,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[derive(Clone, Copy, Default)]
pub struct Token {
    /// It is the same in any ASCII letter case.
    pub hash: u32,
    pub start: u16,
    pub len: u16,
    pub shape: u8,
    pub after_space: bool,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.shape.is_ascii_alphanumeric()
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.shape, shape::LOWER | shape::CAPITALISED)
    }

    /// The hash, except that all numbers of one length share a value, since their digits say nothing.
    pub fn word(&self) -> u32 {
        match self.shape {
            shape::NUMBER => self.len.into(),
            _ => self.hash,
        }
    }

    pub fn text<'a>(&self, source: &'a [u8]) -> &'a [u8] {
        &source[self.start.into()..][..self.len.into()]
    }
}

pub fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(13) ^ value).wrapping_mul(0x9E37_79B1)
}

pub fn hash(text: &[u8]) -> u32 {
    text.iter()
        .fold(1, |hash, &byte| mix(hash, (byte | 0x20).into()))
}

/// A hash of how these tokens look, whatever they say.
pub fn outline<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> u32 {
    tokens.into_iter().fold(1, |hash, token| {
        mix(
            hash,
            u32::from(token.shape) * 2 + u32::from(token.after_space),
        )
    })
}

/// As many of the first tokens as fit in `buffer`, from at most the first kilobyte.
pub fn tokenise<'a>(text: &[u8], buffer: &'a mut [Token]) -> &'a [Token] {
    let text = &text[..text.len().min(1024)];
    let (mut at, mut count) = (0, 0);
    while count < buffer.len() {
        let previous_end = at;
        while text.get(at).is_some_and(|&byte| byte <= b' ') {
            at += 1;
        }
        let Some(&first) = text.get(at) else { break };
        let start = at;
        let first_class = CLASSES[usize::from(first)];
        let (mut hash, mut later_classes) = (u32::from(first), 0);
        at += 1;
        if first_class != 0 {
            hash |= 0x20;
            for &byte in &text[at..] {
                let class = CLASSES[usize::from(byte)];
                if class == 0 {
                    break;
                }
                later_classes |= class;
                hash = hash.wrapping_mul(33) ^ u32::from(byte | 0x20);
                at += 1;
            }
        }
        buffer[count] = Token {
            hash: mix(1, hash),
            start: start as u16,
            len: (at - start) as u16,
            shape: match first_class {
                0 => first,
                _ => {
                    SHAPES[usize::from(first_class == UPPER && later_classes == LOWER) * 32
                        + usize::from(first_class | later_classes)]
                }
            },
            after_space: start > previous_end,
        };
        count += 1;
    }
    &buffer[..count]
}

/// What kind of byte this is: a small letter, a capital, a digit, foreign, or else itself.
pub fn kind(byte: u8) -> u8 {
    match CLASSES[usize::from(byte)] {
        0 => byte,
        class => SHAPES[usize::from(class)],
    }
}

pub fn nth(tokens: &[Token], index: usize) -> Token {
    tokens.get(index).copied().unwrap_or_default()
}

pub fn first<T>(items: &[T], count: usize) -> &[T] {
    &items[..items.len().min(count)]
}

pub fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

/// A word's shape, indexed by the classes of its bytes. The upper 32 entries are for a word that is
/// one capital followed by small letters.
static SHAPES: [u8; 64] = {
    let mut shapes = [shape::CAPITALISED; 64];
    let mut classes = 0;
    while classes < 32 {
        shapes[classes as usize] = match classes {
            LOWER => shape::LOWER,
            UPPER => shape::UPPER,
            DIGIT => shape::NUMBER,
            NOT_ASCII.. => shape::FOREIGN,
            _ if classes & (DIGIT | UNDERSCORE) == DIGIT => shape::WITH_DIGITS,
            _ => shape::IDENTIFIER,
        };
        classes += 1;
    }
    shapes
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_have_shapes_and_punctuation_stands_for_itself() {
        let mut buffer = [Token::default(); 20];
        let tokens = tokenise(
            "[X86] Fix getCost, a_b in IR é (#12)".as_bytes(),
            &mut buffer,
        );
        let shapes: Vec<u8> = tokens.iter().map(|token| token.shape).collect();
        assert_eq!(shapes, b"[x]Ci,iaUf(#0)");
    }
}
