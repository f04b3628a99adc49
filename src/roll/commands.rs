//! Does what the command line says.

use astragal_engine::{Line, Result};
use astragal_store::{Address, Card, Command, Entry, Ledger, Record, Section, Title};
use astragal_tabletop::play::{self, Play, TableRules, Verb};

use super::line::{CommandLine, Stage};
use super::request::{Links, Request, answers_of};
use super::state::{Action, State};
use super::{counting, standing};
use crate::session::{Effect, Rolled, Session};
use crate::shared::Shared;

impl State {
    pub(super) fn submit(&mut self, session: &mut Session) {
        let character = session.character();
        if self.line.misplaced(&character).is_some() {
            let text = self.line.text.to_string();
            self.reduce(Action::Typed(String::new()), session);
            return session.ask(Effect::Preview(text));
        }
        let command = self.line.command(&character);
        self.line.edit().stage = match &command {
            _ if self.line.stage == Stage::Saved => Stage::Saved,
            Some(Command::Save { .. }) => Stage::Saved,
            Some(_) => Stage::Done,
            None => Stage::Refused,
        };
        let Some(command) = command else { return };
        self.recall.edit().remember(&self.line.text);
        let title = command.title().unwrap_or_default();
        match command {
            Command::Roll(line) => {
                let title = Title::named(self.line.link_name.as_deref().unwrap_or(""));
                let request =
                    Request { title, line, links: self.line.links(&character), is_card: false };
                let card = request.as_card(&character);
                let times =
                    card.as_ref().and_then(|entry| entry.card().times).filter(|times| *times > 1);
                let title = Title { times, ..request.title };
                self.roll("", Ok(Request { is_card: card.is_some(), title, ..request }), session);
                session.ask(Effect::KeepAddress);
            }
            Command::RollSaved { name, .. } if title == Title::named(&name) => {
                self.roll_card(&name, session)
            }
            Command::RollSaved { name, line, .. } => {
                let links = Some(Links::new(&line.to_string(), &line, None));
                let own_times =
                    character.find(Section::Rolls, &name).and_then(|entry| entry.card().times);
                let title = Title { times: title.times.or(own_times), ..title };
                self.roll(&name, Ok(Request { title, line, links, is_card: false }), session);
            }
            Command::Count { effects, line } => {
                let counted = self.count(&effects, &line, session);
                session.complain_of(counted);
            }
            Command::Save { name, text, line, effects } => {
                self.save(&name, &text, &line, effects, session)
            }
            Command::Delete(name) => {
                session.delete(&character.id, Section::Rolls, &name);
                self.set_line(CommandLine::default(), session);
            }
            Command::RollAll => self.reduce(Action::RollAll, session),
            Command::Quick(quick) => self.show(Rolled::Quick(Shared::new(quick)), session),
            Command::Average(average) => {
                self.show(Rolled::Note(session.average_attack(average)), session)
            }
            Command::Help => {
                self.set_line(CommandLine::default(), session);
                session.ask(Effect::Go(Address::Help));
            }
            Command::Exit => self.show(Rolled::Note(farewell(session).into()), session),
        }
    }

    fn show(&mut self, rolled: Rolled, session: &mut Session) {
        self.preview = None;
        self.table.edit().show(rolled, session);
    }

    fn count(
        &mut self,
        effects: &[play::Effect],
        line: &Line,
        session: &mut Session,
    ) -> Result<()> {
        let play = Play::roll(line, TableRules::default(), &mut session.roller)?
            .played_out(&mut session.roller)?;
        let mut title = Title::named("Counting");
        let draws =
            play.rows.iter().flat_map(|row| row.outcome.pools()).any(|pool| pool.deck.is_some());
        let called = if let [effect] = effects
            && !draws
        {
            let amount = effect.amounts(&play, line.asks(), false).into_iter().flatten().sum();
            title = Title {
                change: Some(if effect.verb == Verb::Take { "−=" } else { "+=" }.into()),
                ..Title::named(&effect.counter)
            };
            standing::count(&effect.counter, effect.verb, amount, session)?
        } else {
            let counted = counting::count(Ledger::default(), session, |counting| {
                counting.pay(effects, line.asks());
                counting.follow(effects, line.asks(), &play);
                counting.draw("", line, None, &play)
            })?;
            let told: Vec<String> =
                counted.ledger.told().map(|count| format!("{count}.")).collect();
            session.say(&told.join(" "));
            counted
                .reversal
                .into_iter()
                .for_each(|reversal| session.offer_undo("the count".to_owned(), reversal, None));
            counted.called
        };
        self.preview = None;
        if line.has_dice() {
            let record = Record::of(title, line.to_string(), &play, &session.character().id);
            self.table.edit().show_spent(&play, record, session);
        }
        self.offer(called, session);
        Ok(())
    }

    fn save(
        &mut self,
        name: &str,
        text: &str,
        line: &Line,
        effects: Vec<play::Effect>,
        session: &mut Session,
    ) {
        let character = session.character();
        let is_saved = character.find(Section::Rolls, name).is_some_and(|saved| {
            saved.name == name
                && saved.text() == text
                && (effects.is_empty() || saved.card().effects == effects)
        });
        let is_counting = !effects.is_empty();
        let entry = Entry::roll(name, text)
            .with_card(&Card { effects, ..Card::default() })
            .with_answers(answers_of(line));
        if !is_saved && let Err(error) = session.save(&character.id, Section::Rolls, None, entry) {
            session.problem = Some(error.to_string());
            self.line.edit().stage = Stage::Refused;
        } else if line.has_dice() && !is_counting {
            self.roll_card(name, session);
            self.table.edit().set_links(None);
        } else {
            self.preview = None;
        }
    }
}

fn farewell(session: &Session) -> &'static str {
    if session.store.trouble.is_some() {
        "Your changes are not being saved. Export them before you close this tab."
    } else if !session.store.has_room() {
        "This browser's storage is full. Your saved rolls are there, but new results are not being kept."
    } else {
        "All is saved. You can close this tab."
    }
}
