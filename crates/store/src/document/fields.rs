//! Structs over a stored object's fields.
//!
//! The object itself is what is kept, so a field that a later version added, or uses in another
//! way, outlives every edit that does not touch it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

pub(crate) type Fields = Map<String, Value>;

/// One field as its type, unless it is missing or holds something else.
pub(crate) fn typed<T: DeserializeOwned>(fields: &Fields, key: &str) -> Option<T> {
    T::deserialize(fields.get(key)?).ok()
}

/// A field that holds something else than `T` expects counts as missing.
pub(super) fn read<T: DeserializeOwned + Default>(fields: &Fields) -> T {
    let fits = |field: &(String, Value)| T::deserialize(Fields::from_iter([field.clone()])).is_ok();
    let those_that_fit =
        |_| T::deserialize(fields.clone().into_iter().filter(fits).collect::<Fields>());
    T::deserialize(fields).or_else(those_that_fit).unwrap_or_default()
}

/// `fields`, which read as `old`, with what differs in `new`. A field at its default is left out.
pub(super) fn changed<T: Serialize + Default>(fields: &Fields, old: &T, new: &T) -> Fields {
    let (mut fields, old, default) = (fields.clone(), json!(old), json!(T::default()));
    for (key, value) in json!(new).as_object().into_iter().flatten() {
        if *value != old[key] && *value == default[key] {
            fields.remove(key);
        } else if *value != old[key] {
            fields.insert(key.clone(), value.clone());
        }
    }
    fields
}
