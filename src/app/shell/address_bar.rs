//! Keeps the browser's address in step with the page, and decides which addresses Back returns to.

use std::collections::VecDeque;

use super::routing::Location;
use crate::app::browser::{self, location, page};

/// Safari refuses more than 100 changes in 30 seconds, so past half of that, they wait for a longer pause.
const WINDOW: f64 = 30_000.0;
const FREE_WRITES: usize = 50;
const SHORT_PAUSE: u32 = 150;
const LONG_PAUSE: u32 = 700;

#[derive(Default)]
pub struct AddressBar {
    /// What the page stood at when the address was last written or read.
    written: Location,
    /// What it stands at now.
    wanted: Location,
    /// Whether `written` is worth coming Back to, so that the next gets an entry of its own.
    is_kept: bool,
    write_times: VecDeque<f64>,
    /// It is written with the address.
    pub title: String,
}

pub fn read() -> Location {
    Location {
        hash: location::hash(),
        own: location::note().and_then(|note| serde_json::from_str(&note).ok()),
    }
}

impl AddressBar {
    /// The browser has gone to an address, which the page has opened as `location`.
    pub fn arrive(&mut self, location: Location) {
        self.written = location.clone();
        self.wanted = location;
        self.is_kept = true;
    }

    /// With `is_kept`, both the address that is left and this one are worth coming Back to.
    pub fn want(&mut self, location: Location, is_kept: bool) {
        self.is_kept |= is_kept && location.hash != self.wanted.hash;
        self.wanted = location;
        if is_kept {
            self.write();
            self.is_kept = true;
        }
    }

    pub fn write(&mut self) {
        page::set_title(&self.title);
        if self.wanted == self.written {
            return;
        }
        let is_new_entry =
            self.wanted.hash != self.written.hash && std::mem::take(&mut self.is_kept);
        location::set(
            &self.wanted.hash,
            &serde_json::to_string(&self.wanted.own).unwrap_or_default(),
            is_new_entry,
        );
        self.written = self.wanted.clone();
        self.write_times.push_back(browser::now());
    }

    /// How many milliseconds a frequent change should wait.
    pub fn pause(&mut self) -> u32 {
        let now = browser::now();
        self.write_times.retain(|time| now - time < WINDOW);
        if self.write_times.len() < FREE_WRITES { SHORT_PAUSE } else { LONG_PAUSE }
    }
}
