//! Stand-ins for the characters that could steer a terminal or disguise the text around them.

use std::borrow::Cow;

/// Controls other than the line feed and the tab, Unicode's line separators, and the characters that
/// override or isolate the direction of writing. Right-to-left text needs none of them.
pub fn is_disguising(letter: char) -> bool {
    match letter {
        '\n' | '\t' => false,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => letter.is_control(),
    }
}

pub fn visible(text: &str) -> Cow<'_, str> {
    const CONTROL_PICTURES: u32 = 0x2400;
    if !text.contains(is_disguising) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match u32::from(letter) {
            _ if !is_disguising(letter) => shown.push(letter),
            code @ ..0x20 => shown.extend(char::from_u32(CONTROL_PICTURES + code)),
            0x7f => shown.push('␡'),
            code => shown.push_str(&format!("⟨U+{code:04X}⟩")),
        }
    }
    Cow::Owned(shown)
}

#[cfg(test)]
mod tests {
    use super::visible;

    #[test]
    fn controls_and_direction_overrides_get_stand_ins() {
        assert_eq!(visible("\x1b[2J\0\r\x7f"), "␛[2J␀␍␡");
        assert_eq!(
            visible("a\u{9b}b\u{202e}c\u{2066}"),
            "a⟨U+009B⟩b⟨U+202E⟩c⟨U+2066⟩"
        );
    }

    #[test]
    fn ordinary_text_of_any_script_is_left_alone() {
        let text = "a\tb\nשלום\u{200f} می\u{200c}خواهم 修复 👩\u{200d}💻";
        assert_eq!(visible(text), text);
    }
}
