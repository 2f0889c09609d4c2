//! Walks HTML with no tree: it follows only the few elements that a reader gives a role.

use html5gum::{StartTag, State, Token, Tokenizer};

pub struct Tag(StartTag<()>);

impl Tag {
    pub fn name(&self) -> &[u8] {
        &self.0.name
    }

    pub fn attribute(&self, name: &str) -> &str {
        let value = self.0.attributes.get(name.as_bytes());
        value
            .and_then(|value| std::str::from_utf8(value).ok())
            .unwrap_or_default()
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").split_ascii_whitespace()
    }
}

pub trait Visitor {
    type Role: Copy + PartialEq;

    /// `within`: the roles of the elements around this one, innermost last.
    fn role(&mut self, tag: &Tag, within: &[Self::Role]) -> Option<Self::Role>;
    fn open(&mut self, role: Self::Role, tag: &Tag);
    fn text(&mut self, text: &str, within: &[Self::Role]);
    fn close(&mut self, role: Self::Role);
}

/// An open element that has a role.
struct Element {
    name: Vec<u8>,
    /// How many elements of the same name, with no role, are open inside it.
    nested: usize,
}

/// Returns the roles that are still open at the end.
pub fn walk<V: Visitor>(html: &str, visitor: &mut V) -> Vec<V::Role> {
    let mut roles = Vec::new();
    // The element that has each of those roles.
    let mut elements: Vec<Element> = Vec::new();
    let mut tokens = Tokenizer::new(html);
    let mut in_code = false;
    while let Some(Ok(token)) = tokens.next() {
        let innermost =
            |elements: &[Element], name: &[u8]| elements.iter().rposition(|open| open.name == name);
        match token {
            // The tokenizer's own switch would also take the `<title/>` of an icon for raw text.
            Token::StartTag(tag)
                if matches!(&tag.name[..], b"script" | b"style") && !tag.self_closing =>
            {
                tokens.set_state(State::ScriptData);
                in_code = true;
            }
            Token::StartTag(tag) => {
                let tag = Tag(tag);
                match visitor.role(&tag, &roles).filter(|_| !tag.0.self_closing) {
                    Some(role) => {
                        // A role never nests: a new one ends the old, as with `<td>` and `<li>`.
                        let kept = roles
                            .iter()
                            .position(|&open| open == role)
                            .unwrap_or(roles.len());
                        roles
                            .drain(kept..)
                            .rev()
                            .for_each(|role| visitor.close(role));
                        elements.truncate(kept);
                        visitor.open(role, &tag);
                        roles.push(role);
                        elements.push(Element {
                            name: tag.name().to_vec(),
                            nested: 0,
                        });
                    }
                    None => {
                        if let Some(at) =
                            innermost(&elements, tag.name()).filter(|_| !tag.0.self_closing)
                        {
                            elements[at].nested += 1;
                        }
                    }
                }
            }
            Token::EndTag(tag) => {
                in_code = false;
                match innermost(&elements, &tag.name) {
                    Some(at) if elements[at].nested > 0 => elements[at].nested -= 1,
                    Some(at) => {
                        roles.drain(at..).rev().for_each(|role| visitor.close(role));
                        elements.truncate(at);
                    }
                    None => {}
                }
            }
            Token::String(text) if !in_code => {
                visitor.text(&String::from_utf8_lossy(&text), &roles)
            }
            _ => {}
        }
    }
    roles
}

/// Text as a browser shows it, where only `<br>` breaks a line outside `<pre>`.
#[derive(Default)]
pub struct Shown {
    text: String,
    line_start: usize,
    line_has_text: bool,
}

impl Shown {
    pub fn push(&mut self, text: &str, preformatted: bool) {
        for (index, part) in text.split('\n').enumerate() {
            let starts_line = !self.line_has_text;
            self.line_has_text |= !part.trim_ascii().is_empty();
            if index == 0 {
                self.text.push_str(part);
            } else if !preformatted {
                self.text.truncate(
                    self.line_start + self.text[self.line_start..].trim_end_matches(' ').len(),
                );
                self.text.push_str(if starts_line { "" } else { " " });
                self.text.push_str(part.trim_ascii_start());
            } else {
                // A line break in the source right after `<br>` is the same break.
                self.text.push_str(if starts_line { "" } else { "\n" });
                self.text.push_str(part);
            }
        }
    }

    pub fn break_line(&mut self) {
        self.text
            .truncate(self.line_start + self.text[self.line_start..].trim_end().len());
        self.text.push('\n');
        (self.line_start, self.line_has_text) = (self.text.len(), false);
    }

    pub fn take(&mut self) -> String {
        crate::lists::fields::plain_spaces(&std::mem::take(self).text).into_owned()
    }
}
