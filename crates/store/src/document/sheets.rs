//! Trait sheets and presets as JSON, for the document and for links.

use astragal_tabletop::traits::{Bias, PAIRS, Preset, Sheet};
use serde_json::{Value, json};

use super::Entry;

const MOST_IN_A_LIST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct NamedSheet {
    /// Empty until it is saved.
    pub name: String,
    pub sheet: Sheet,
}

impl NamedSheet {
    pub fn entry(&self) -> Entry {
        Entry::new(&self.name, write_sheet(&self.sheet))
    }

    /// As a link holds the rest of a group: with no presets, and nothing that is empty.
    pub(crate) fn in_group(&self) -> Value {
        let mut json = json!({ "dice": write_dice(&self.sheet) });
        if !self.sheet.biases.is_empty() {
            json["biases"] = write_biases(&self.sheet.biases);
        }
        if !self.name.is_empty() {
            json["name"] = self.name.clone().into();
        }
        json
    }
}

impl Entry {
    pub fn of_preset(preset: &Preset) -> Self {
        Self::new(&preset.name, json!({ "biases": write_biases(&preset.biases) }))
    }

    pub fn preset(&self) -> Option<Preset> {
        read_preset(&self.name, &self.json())
    }

    pub fn sheet(&self) -> Option<NamedSheet> {
        Some(NamedSheet { name: self.name.clone(), sheet: read_sheet(&self.json())? })
    }
}

fn write_dice(sheet: &Sheet) -> String {
    sheet.dice.as_flattened().iter().map(|face| char::from(b'0' + face)).collect()
}

fn read_list<T>(list: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    if list.is_null() {
        Some(Vec::new())
    } else {
        list.as_array().filter(|items| items.len() <= MOST_IN_A_LIST)?.iter().map(read).collect()
    }
}

fn read_biases(json: &Value) -> Option<Vec<Bias>> {
    read_list(&json["biases"], |bias| {
        Bias::new(
            bias["trait"].as_str()?,
            bias["value"].as_f64().filter(|value| value.fract() == 0.0)? as i64,
        )
        .ok()
    })
}

fn write_biases(biases: &[Bias]) -> Value {
    biases.iter().map(|bias| json!({ "trait": bias.toward.name(), "value": bias.amount })).collect()
}

fn read_preset(name: &str, json: &Value) -> Option<Preset> {
    Some(Preset { name: name.to_owned(), biases: read_biases(json)? })
}

pub(crate) fn read_sheet(json: &Value) -> Option<Sheet> {
    let faces = json["dice"].as_str()?.as_bytes();
    let (throws, rest) = faces.as_chunks::<3>();
    let dice: [[u8; 3]; PAIRS] = throws
        .try_into()
        .ok()
        .filter(|_| rest.is_empty() && faces.iter().all(|face| (b'1'..=b'6').contains(face)))?;
    Some(Sheet {
        dice: dice.map(|throw| throw.map(|face| face - b'0')),
        presets: read_list(&json["presets"], |preset| {
            read_preset(preset["name"].as_str()?, preset)
        })?,
        biases: read_biases(json)?,
    })
}

/// A sheet carries its presets' biases, so it stays as it was when a preset changes.
pub(crate) fn write_sheet(sheet: &Sheet) -> Value {
    let presets: Value = sheet
        .presets
        .iter()
        .map(|preset| json!({ "name": preset.name, "biases": write_biases(&preset.biases) }))
        .collect();
    json!({ "dice": write_dice(sheet), "presets": presets, "biases": write_biases(&sheet.biases) })
}
