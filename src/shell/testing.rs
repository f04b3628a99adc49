//! A tab of the page, without a browser.

use astragal_engine::Roller;
use astragal_store::Memory;

use super::model::{Action, Model};
use super::routing::Location;
use crate::menu::ImportAction;
use crate::roll::FormAction;
use crate::session::{Direction, Effect, Session};
use crate::{menu, roll};

pub struct Tab {
    pub model: Model,
    shared: Memory,
    own: Memory,
    seed: u64,
}

impl Tab {
    pub fn open(shared: &Memory, seed: u64) -> Self {
        Self::open_with(shared.clone(), Memory::default(), seed)
    }

    fn open_with(shared: Memory, own: Memory, seed: u64) -> Self {
        let session = Session::new(shared.open_in(&own), Roller::seeded(seed));
        Self { model: Model::new(session, false), shared, own, seed }
    }

    pub fn location(&self) -> Location {
        self.model.addresses(self.model.view).location(&self.model.session.character().id)
    }

    pub fn reload(&mut self) {
        let location = self.location();
        *self = Self::open_with(self.shared.clone(), self.own.clone(), self.seed + 1_000_003);
        self.act([Action::Navigated(location)]);
    }

    pub fn act(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| drop(self.model.reduce(action)));
    }

    pub fn enter(&mut self, text: &str) {
        self.act([roll::Action::Typed(text.into()), roll::Action::Enter].map(Action::Roll));
    }

    pub fn form(&mut self, actions: impl IntoIterator<Item = FormAction>) {
        self.act(actions.into_iter().map(|action| Action::Roll(roll::Action::Form(action))));
    }

    pub fn menu(&mut self, actions: impl IntoIterator<Item = menu::Action>) {
        self.act(actions.into_iter().map(Action::Menu));
    }

    pub fn import(&mut self, text: &str) {
        let import = |action| Action::Menu(menu::Action::Import(action));
        let mut effects = self.model.reduce(import(ImportAction::Paste(text.into())));
        while effects.contains(&Effect::ReadOn) {
            effects = self.model.reduce(import(ImportAction::ReadOn));
        }
        self.act([import(ImportAction::Confirm)]);
    }

    pub fn step(&mut self, direction: Direction) {
        self.act([Action::Step(direction)]);
    }
}
