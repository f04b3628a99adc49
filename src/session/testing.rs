//! A session for the reducers' tests.

use astragal_engine::Roller;
use astragal_store::{Entry, Memory, Section};

use super::Session;

/// A session whose character has these rolls and values saved.
pub fn session_with(rolls: &[(&str, &str)]) -> Session {
    let mut session = Session::new(Memory::default().open(), Roller::seeded(1));
    for (name, text) in rolls {
        session.save("1", Section::Rolls, None, Entry::roll(name, text)).unwrap();
    }
    session.effects.clear();
    session
}

impl Session {
    pub fn saved(&self, name: &str) -> Option<String> {
        self.character().lookup(name)
    }
}
