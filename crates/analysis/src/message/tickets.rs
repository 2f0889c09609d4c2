//! Recognises a tracker's key for a ticket, such as `SHOP-25` or `gh-1201`.

use model::text::is_among;

use super::words::{is_number, leading};

const LONGEST_PROJECT: usize = 20;

/// Standards, algorithms and machines whose names look like keys, as `UTF-8` and `AVX-512` do.
const NOT_PROJECTS: &str = "AES AGPL ARM ARMV AVX BSD CC CLANG CP CRC CUDA DWARF ECMA FIPS GCC GMT GPL GPT \
    HTTP IA IEC IEEE ISO JPEG LGPL MD MIPS MPEG MPL MSVC PKCS PPC RS RSA SHA SSE SSL TLS UCS USB UTC UTF";

/// The key that the text starts with.
pub fn ticket(text: &str) -> Option<&str> {
    let project = match text.as_bytes() {
        [b'g', b'h', b'-', ..] => "gh",
        [b'b', b'p', b'o', b'-', ..] => "bpo",
        [b'A'..=b'Z', b'A'..=b'Z', ..] => leading(text, |byte| {
            byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_'
        }),
        _ => return None,
    };
    let mut rest = after_number(&text[project.len()..])?;
    if project == "CVE" {
        rest = after_number(rest)?;
    }
    // `TEST-64-UDEV` and `LLVM-18.1` go on as a name or a version.
    let goes_on =
        matches!(rest.as_bytes(), [b'-' | b'.', next, ..] if next.is_ascii_alphanumeric());
    let is_project = project.len() <= LONGEST_PROJECT && !is_among(NOT_PROJECTS, project);
    (is_project && !goes_on).then(|| &text[..text.len() - rest.len()])
}

pub fn is_ticket(text: &str) -> bool {
    ticket(text) == Some(text)
}

/// The text after a leading hyphen and number.
fn after_number(text: &str) -> Option<&str> {
    let text = text.strip_prefix('-')?;
    let number = leading(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_number(number).then(|| &text[number.len()..])
}
