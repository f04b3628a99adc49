//! Reads JSON so that each error says where it stands.

use std::collections::BTreeMap;

use astragal_engine::error::{Error, ErrorKind, Result};
use astragal_engine::limits;
use astragal_engine::text::excerpt;
use serde::Serialize;
use serde_json::Value;

use super::plan::{MOST_LISTED, Typed};

/// What a choice is called in JSON.
pub(super) fn name_of(choice: impl Serialize) -> String {
    match serde_json::to_value(choice) {
        Ok(Value::String(name)) => name,
        _ => String::new(),
    }
}

/// One value of the JSON, which knows where it stands so that errors can point at it.
pub(crate) struct Field<'a> {
    pub value: &'a Value,
    pub pointer: String,
    /// The key that it, or its list, stands under.
    name: String,
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, pointer: String::new(), name: "round".to_owned() }
    }

    pub fn get(&self, key: &str) -> Self {
        let step = key.replace('~', "~0").replace('/', "~1");
        Self {
            value: &self.value[key],
            pointer: format!("{}/{step}", self.pointer),
            name: excerpt(key),
        }
    }

    pub fn item(&self, index: usize) -> Self {
        Self {
            value: &self.value[index],
            pointer: format!("{}/{index}", self.pointer),
            name: self.name.clone(),
        }
    }

    fn refuse(&self, why: &str) -> Error {
        Error::new(ErrorKind::Value, format!("`{}` {why}.", self.name)).in_field(&self.pointer)
    }

    fn within_limit(&self, length: usize) -> Result<()> {
        if length <= MOST_LISTED {
            return Ok(());
        }
        Err(limits::past(&format!("`{}` can list 100 at most.", self.name)).in_field(&self.pointer))
    }

    fn is_absent(&self) -> bool {
        self.value.is_null() || self.value.as_str().is_some_and(|text| text.trim().is_empty())
    }

    /// The entries of an object; an absent one has none.
    fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Object(map) => {
                self.within_limit(map.len())?;
                Ok(map.keys().map(|key| (key.as_str(), self.get(key))).collect())
            }
            _ if self.is_absent() && !self.pointer.is_empty() => Ok(Vec::new()),
            _ => Err(self.refuse("must be an object with named fields")),
        }
    }

    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        match self.entries()?.into_iter().find(|(key, _)| !keys.contains(key)) {
            Some((_, stray)) => {
                Err(stray.refuse(&format!("is not a field here. There are: {}", keys.join(", "))))
            }
            None => Ok(()),
        }
    }

    pub fn list<T>(&self, read: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        match self.value {
            Value::Array(items) => {
                self.within_limit(items.len())?;
                (0..items.len()).map(|index| read(&self.item(index))).collect()
            }
            _ if self.is_absent() => Ok(Vec::new()),
            _ => Err(self.refuse("must be a list")),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.refuse("must be text"))
    }

    pub fn typed(&self) -> Result<Typed> {
        match self.value {
            Value::Null => Ok(Typed::default()),
            Value::String(text) => Ok(text.into()),
            Value::Number(number) => Ok(match number.as_f64() {
                Some(float) if number.is_f64() && float.fract() == 0.0 => (float as i64).into(),
                _ => number.into(),
            }),
            _ => Err(self.refuse("must be a number or text")),
        }
    }

    /// An object of numbers or texts.
    pub fn texts(&self) -> Result<BTreeMap<String, Typed>> {
        let mut texts = BTreeMap::new();
        for (key, field) in self.entries()? {
            texts.insert(key.to_owned(), field.typed()?);
        }
        Ok(texts)
    }

    pub fn flag(&self) -> Result<bool> {
        let absent = self.is_absent().then_some(false);
        self.value.as_bool().or(absent).ok_or_else(|| self.refuse("must be true or false"))
    }

    pub fn choice<T: Copy + Serialize>(&self, options: &[T]) -> Result<Option<T>> {
        (!self.is_absent()).then(|| self.needed_choice(options)).transpose()
    }

    pub fn needed_choice<T: Copy + Serialize>(&self, options: &[T]) -> Result<T> {
        self.position_among(options.iter().map(name_of).collect()).map(|index| options[index])
    }

    fn position_among(&self, names: Vec<String>) -> Result<usize> {
        // The rule set 3.5 may come as a number.
        let written = self.typed().unwrap_or_default();
        let found = names.iter().position(|name| *name == written.0);
        found.ok_or_else(|| self.refuse(&format!("must be one of: {}", names.join(", "))))
    }
}
