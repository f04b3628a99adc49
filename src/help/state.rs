//! The Help view's state, and its reducer.

use astragal_engine::Result;
use astragal_store::{Address, Command, DamageLink, RollLink};
use astragal_tabletop::damage::Plan;
use astragal_tabletop::games::{Game, StarterRoll};
use astragal_tabletop::play::{Play, TableRules};

use super::manual::{TUTORIAL, sample_character};
use crate::session::{Effect, Rolled, Session};
use crate::shared::Shared;

pub const LEAD: &str = "help-lead";
pub const UNFOLDED: &str = "manual-page";
pub const LEFT_BY: &str = "help-left-by";

#[derive(Clone, Debug)]
pub enum Action {
    Search(String),
    /// Opens this page of the manual, and folds the others.
    Unfold(Option<usize>),
    StartTutorial,
    Open(Address),
    Try(String),
    Pick(usize),
    Dismiss,
    /// Rolls its core roll.
    TryGame(&'static Game),
    Start(&'static Game),
    OpenRound(Box<Plan>),
}

#[derive(Clone, Default)]
pub struct State {
    pub query: String,
    pub unfolded: Option<usize>,
    /// What was opened last from here, so that the reader comes back to that place.
    pub left_by: Option<Address>,
    pub rolled: Rolled,
    pub serial: u32,
    pub picked: usize,
    /// What a command would have done in the command line.
    pub footnote: Option<String>,
}

impl State {
    pub fn reduce(&mut self, action: Action, session: &mut Session) {
        match action {
            Action::Search(query) => {
                self.query = query;
                self.left_by = None;
                session.ask(Effect::Reveal(LEAD));
            }
            Action::Unfold(page) => {
                self.unfolded = page;
                self.left_by = None;
                // The page that has closed may have stood above it.
                session.effects.extend(page.map(|_| Effect::Reveal(UNFOLDED)));
            }
            Action::StartTutorial => {
                self.unfolded = Some(TUTORIAL);
                session.ask(Effect::ScrollTo(UNFOLDED));
            }
            Action::Open(address) => {
                self.left_by = Some(address.clone());
                session.ask(Effect::Go(address));
            }
            Action::Try(example) => {
                self.reduce(Action::Dismiss, session);
                self.rolled = self
                    .try_out(&example, session)
                    .unwrap_or_else(|error| Rolled::Note(error.to_string()));
                self.serial += 1;
            }
            Action::TryGame(game) => {
                let Some(StarterRoll { name, roll: text, .. }) = game.core() else { return };
                self.reduce(Action::Try(text.to_owned()), session);
                if let Rolled::Dice(landed) = &mut self.rolled {
                    landed.edit().title = format!("{}: {name}", game.name.as_str());
                }
            }
            Action::Start(game) => {
                session.start_game(game);
                session.ask(Effect::Go(Address::Roll(RollLink::default())));
            }
            Action::Pick(index) => self.picked = index,
            Action::Dismiss => {
                self.rolled = Rolled::Nothing;
                self.footnote = None;
                self.picked = 0;
            }
            Action::OpenRound(plan) => {
                session.ask(Effect::Go(Address::Damage(DamageLink::of(*plan))))
            }
        }
    }

    /// Rolls what can be rolled, and only tells of whatever would save or delete.
    fn try_out(&mut self, example: &str, session: &mut Session) -> Result<Rolled> {
        let character = sample_character();
        let command = character.understand(example)?.command;
        let told = format!("In the command line: {}", command.words(&character, None));
        Ok(match (&command, command.line().filter(|line| line.has_dice())) {
            (Command::Quick(quick), _) => Rolled::Quick(Shared::new(quick.clone())),
            (Command::Count { .. }, _) => Rolled::Note(told),
            (Command::Roll(line), _) | (_, Some(line)) => {
                self.footnote = matches!(command, Command::Save { .. }).then_some(told);
                let play = Play::roll(line, TableRules::default(), &mut session.roller)?
                    .played_out(&mut session.roller)?;
                Rolled::of(&play, example.to_owned())
            }
            _ => Rolled::Note(told),
        })
    }
}
