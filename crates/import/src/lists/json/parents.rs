//! A commit's parents, in the shapes that JSON gives them.

use std::borrow::Cow;

use super::Value;
use crate::lists::fields;

/// Reads a list of ids, a list of objects that each have one, GraphQL's connection of such objects, or a
/// string of ids. `None` for anything else, and for a list that is known to be only a part.
pub fn parents(value: Value) -> Option<Vec<Cow<'static, str>>> {
    if let Some(ids) = value.word() {
        return fields::parents(&ids);
    }
    let connection = value.object();
    let lists = [value, connection.get("nodes"), connection.get("edges")];
    let list = lists.into_iter().find(|list| list.is_array())?;
    let ids: Vec<Cow<str>> = list.elements().map(id_of).collect::<Option<_>>()?;
    let total = connection.get("totalCount").number();
    fields::parents(&ids.join(" ")).filter(|_| total.is_none_or(|total| total == ids.len() as i64))
}

fn id_of(parent: Value<'_>) -> Option<Cow<'_, str>> {
    let hash_in = |value| {
        let object = Value::object(value);
        let found = object.members().find(|&(_, it)| super::holds_hash(it));
        found?.1.string()
    };
    (parent.word())
        .or_else(|| hash_in(parent))
        .or_else(|| hash_in(parent.object().get("node")))
}
