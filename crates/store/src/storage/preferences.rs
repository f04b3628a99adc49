//! What is chosen for one browser, and so is no part of an export.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub sound: bool,
    pub vibration: bool,
    pub stays_awake: bool,
    /// Whether "What are you playing?" has been dismissed.
    pub hides_games: bool,
}
