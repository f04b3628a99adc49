//! Keeps the browser's address in step with the page, and decides which addresses Back returns to.

use std::collections::VecDeque;

use super::routing::Location;
use crate::browser::{self, location, page};

/// Safari refuses more than 100 changes in 30 seconds, so past half of that, they wait for a longer pause.
const WINDOW: f64 = 30_000.0;
const FREE_WRITES: usize = 50;
const SHORT_PAUSE: u32 = 150;
const LONG_PAUSE: u32 = 700;

#[derive(Default)]
pub struct AddressBar {
    /// What the page stood at when the address was last settled or read.
    settled: Location,
    /// What it stands at now.
    wanted: Location,
    /// Whether `settled` is worth coming Back to, so that the next gets an entry of its own.
    is_kept: bool,
    /// What the browser has yet to be told, oldest first.
    changes: Vec<Change>,
    write_times: VecDeque<f64>,
    /// While the newest entry is a spare one, made so that Back closes a drawer: the entry under it.
    under_spare: Option<Location>,
    /// It is written with the address.
    pub title: String,
}

struct Change {
    location: Location,
    is_new_entry: bool,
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
        self.changes.clear();
        self.settled = location.clone();
        self.wanted = location;
        self.is_kept = true;
    }

    /// With `is_kept`, both the address that is left and this one are worth coming Back to.
    pub fn want(&mut self, location: Location, is_kept: bool) {
        self.is_kept |= is_kept && location.hash != self.wanted.hash;
        self.wanted = location;
        if is_kept {
            self.settle();
            self.is_kept = true;
        }
    }

    /// Makes the wanted address one that will be written, whatever is wanted next.
    pub fn settle(&mut self) {
        if self.wanted == self.settled {
            return;
        }
        let is_new_entry =
            self.wanted.hash != self.settled.hash && std::mem::take(&mut self.is_kept);
        self.settled = self.wanted.clone();
        self.changes.push(Change { location: self.wanted.clone(), is_new_entry });
    }

    /// Makes sure that there is an entry for Back to spend on a drawer.
    pub fn add_spare(&mut self) {
        if self.under_spare.is_none() {
            for is_new_entry in [false, true] {
                self.changes.push(Change { location: self.settled.clone(), is_new_entry });
            }
            self.write();
            self.under_spare = Some(self.settled.clone());
        }
    }

    /// Whether the browser has just gone Back from the spare entry. The one under it then stands in for it.
    pub fn has_left_spare(&mut self) -> bool {
        let is_back = self
            .under_spare
            .take()
            .is_some_and(|under| under == read() && location::note().is_some());
        if is_back {
            self.changes.push(Change { location: self.settled.clone(), is_new_entry: false });
            self.write();
        }
        is_back
    }

    pub fn write(&mut self) {
        page::set_title(&self.title);
        self.settle();
        for Change { location, is_new_entry } in self.changes.drain(..) {
            let note = serde_json::to_string(&location.own).unwrap_or_default();
            let is_spare_used = self.under_spare.take_if(|_| is_new_entry).is_some();
            location::set(&location.hash, &note, is_new_entry && !is_spare_used);
            self.write_times.push_back(browser::now());
        }
        self.write_times.drain(..self.write_times.len().saturating_sub(FREE_WRITES));
    }

    /// How many milliseconds a frequent change should wait. Even a settled one waits for the
    /// event to end, since browsers take several milliseconds over each.
    pub fn pause(&self) -> u32 {
        if !self.changes.is_empty() {
            return 0;
        }
        let now = browser::now();
        let recent = self.write_times.iter().filter(|&time| now - time < WINDOW);
        if recent.count() < FREE_WRITES { SHORT_PAUSE } else { LONG_PAUSE }
    }
}
