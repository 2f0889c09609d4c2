//! JSON looked at where it lies, one level at a time. No tree is built, so memory doesn't grow with
//! the text, and the part before a cut or a fault can still be read.

use std::{borrow::Cow, fmt};

use model::Date;
use serde::de::{Deserializer as _, IgnoredAny, Visitor};
use serde_json::Deserializer;

use crate::lists::dates;

/// A value of any type. Asking it for what it isn't gives nothing, as does a missing member.
#[derive(Clone, Copy, Default)]
pub struct Value<'a> {
    text: &'a str,
    /// It runs into a cut or a fault.
    broken: bool,
}

#[derive(Default)]
pub struct Object<'a> {
    members: Vec<(Cow<'a, str>, Value<'a>)>,
    broken: bool,
}

/// The length of the value that `text` starts with.
pub fn measure(text: &str) -> Result<usize, serde_json::Error> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

impl<'a> Value<'a> {
    pub fn new(text: &'a str, broken: bool) -> Self {
        Self { text, broken }
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_true(self) -> bool {
        self.text == "true"
    }

    pub fn is_broken(self) -> bool {
        self.broken
    }

    pub fn elements(self) -> impl Iterator<Item = Value<'a>> {
        parts(self.text.strip_prefix('['))
    }

    /// The objects of an array, without one that is cut.
    pub fn objects(self) -> impl Iterator<Item = Object<'a>> {
        self.elements()
            .filter(|value| value.is_object() && !value.broken)
            .map(Value::object)
    }

    /// The value if it is an object, or else the objects in it. One that is cut may still hold whole commits.
    pub fn one_or_more_objects(self) -> impl Iterator<Item = Object<'a>> {
        let values = self.elements().chain([self]);
        values.filter(|value| value.is_object()).map(Value::object)
    }

    pub fn strings(self) -> impl Iterator<Item = Cow<'a, str>> {
        self.elements().filter_map(Value::string)
    }

    pub fn object(self) -> Object<'a> {
        let mut parts = parts(self.text.strip_prefix('{'));
        let members = std::iter::from_fn(|| Some((parts.next()?.string()?, parts.next()?)));
        Object {
            members: members.collect(),
            broken: self.broken,
        }
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self
            .text
            .strip_prefix('"')?
            .strip_suffix('"')
            .filter(|_| !self.broken)?;
        if !inner.contains('\\') {
            return Some(inner.into());
        }
        let text = Deserializer::from_str(self.text).deserialize_bytes(LossyString);
        text.ok().map(Cow::Owned)
    }

    /// A string, or a number as it is written.
    pub fn word(self) -> Option<Cow<'a, str>> {
        self.string()
            .or_else(|| self.number().map(|_| self.text.into()))
    }

    pub fn number(self) -> Option<i64> {
        let number: f64 = self.text.trim_matches('"').parse().ok()?;
        number.is_finite().then_some(number as i64)
    }

    pub fn date(self) -> Option<Date> {
        dates::parse(&self.word()?)
    }
}

/// The values up to a closing bracket; in an object, keys and values in turn.
fn parts(mut rest: Option<&str>) -> impl Iterator<Item = Value<'_>> {
    std::iter::from_fn(move || {
        let text = rest
            .take()?
            .trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        if text.is_empty() || text.starts_with([']', '}']) {
            return None;
        }
        let Some((value, after)) = measure(text)
            .ok()
            .and_then(|length| text.split_at_checked(length))
        else {
            return Some(Value::new(text, true));
        };
        rest = Some(after);
        Some(Value::new(value, false))
    })
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Value<'a> {
        let member = self.members.iter().find(|(name, _)| name == key);
        member.map(|(_, value)| *value).unwrap_or_default()
    }

    pub fn string(&self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key).string()
    }

    pub fn object(&self, key: &str) -> Self {
        self.get(key).object()
    }

    /// What `read` makes of the first of these members that it can read.
    pub fn first<T>(&self, keys: &[&str], read: impl Fn(Value<'a>) -> Option<T>) -> Option<T> {
        keys.iter().find_map(|key| read(self.get(key)))
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.members().any(|(name, _)| keys.contains(&name))
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Value<'a>)> {
        self.members.iter().map(|(name, value)| (&**name, *value))
    }

    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// Is this member an array that is empty, or that starts with such an object?
    pub fn lists(&self, key: &str, is_item: fn(&Object) -> bool) -> bool {
        let list = self.get(key);
        list.is_array()
            && list
                .elements()
                .next()
                .is_none_or(|first| is_item(&first.object()))
    }
}

/// Reads a string as bytes, which lets half a surrogate pair through, to be replaced.
struct LossyString;

impl Visitor<'_> for LossyString {
    type Value = String;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => String::from_utf8_lossy(bytes).into_owned(),
        })
    }
}
