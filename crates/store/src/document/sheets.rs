//! Trait sheets and presets as the document and links hold them.

use astragal_tabletop::traits::{Bias, PAIRS, Preset, Sheet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Entry, typed};

const MOST_IN_A_LIST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct NamedSheet {
    /// Empty until it is saved.
    pub name: String,
    pub sheet: Sheet,
}

/// A sheet carries its presets' biases, so it stays as it was when a preset changes.
#[derive(Serialize, Deserialize)]
struct StoredSheet {
    biases: Option<Vec<Bias>>,
    /// One digit for each die.
    dice: String,
    presets: Option<Vec<Preset>>,
}

pub(crate) fn read_sheet(json: &Value) -> Option<Sheet> {
    let StoredSheet { biases, dice, presets } = StoredSheet::deserialize(json).ok()?;
    let (biases, presets) = (biases.unwrap_or_default(), presets.unwrap_or_default());
    let faces = dice.bytes().map(|digit| (b'1'..=b'6').contains(&digit).then(|| digit - b'0'));
    let faces: [u8; 3 * PAIRS] = faces.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let lengths =
        presets.iter().map(|preset| preset.biases.len()).chain([presets.len(), biases.len()]);
    let dice = faces.as_chunks().0.try_into().ok()?;
    (lengths.max()? <= MOST_IN_A_LIST).then_some(Sheet { dice, presets, biases })
}

pub(crate) fn write_sheet(Sheet { dice, presets, biases }: &Sheet) -> Value {
    let dice = dice.as_flattened().iter().map(u8::to_string).collect();
    json!(StoredSheet { biases: Some(biases.clone()), dice, presets: Some(presets.clone()) })
}

impl NamedSheet {
    pub fn entry(&self) -> Entry {
        Entry::new(&self.name, write_sheet(&self.sheet))
    }

    /// As a link holds the rest of a group: with no presets, and nothing that is empty.
    pub(crate) fn in_group(&self) -> Value {
        let mut entry = self.entry().with("name", &self.name).fields.as_ref().clone();
        entry.retain(|key, value| key != "presets" && value != "" && *value != json!([]));
        entry.into()
    }
}

impl Entry {
    pub fn of_preset(preset: &Preset) -> Self {
        Self::new(&preset.name, json!({ "biases": preset.biases }))
    }

    pub fn preset(&self) -> Option<Preset> {
        let biases = if self.fields.contains_key("biases") {
            typed(&self.fields, "biases")?
        } else {
            Vec::new()
        };
        (biases.len() <= MOST_IN_A_LIST).then(|| Preset { name: self.name.clone(), biases })
    }

    pub fn sheet(&self) -> Option<NamedSheet> {
        Some(NamedSheet { name: self.name.clone(), sheet: read_sheet(&json!(self.fields))? })
    }
}
