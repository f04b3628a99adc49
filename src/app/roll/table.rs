//! What lies on the table: the newest result, and what can still be done to it.

use std::collections::VecDeque;

use super::asking::AllReplies;
use crate::app::session::{Effect, Rolled, Session, Shown, Throw};
use crate::app::shared::Shared;
use crate::book::{Character, Record, RollLink, Title, written_out};
use crate::check::{Ask, Line, name_key};
use crate::notation::{Edge, Result};

/// Roll all shows this many results; the rest are on their cards.
const MOST_SHOWN_OF_ALL: usize = 100;
/// The work of one slice of Roll all, and of reading one card, counted in throws.
const SLICE: f64 = 20_000.0;
const CARD: f64 = 200.0;

/// A roll's address.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// With its `@` names as typed.
    pub own: RollLink,
    /// With them written out.
    pub shared: RollLink,
}

/// A line to roll.
#[derive(Clone)]
pub struct Request {
    pub title: Title,
    pub line: Line,
    /// What the address says of it afterwards, if it says anything.
    pub links: Option<Links>,
}

#[derive(Clone, Default)]
enum Origin {
    #[default]
    Nothing,
    Line {
        /// As it was asked for, before any edge.
        request: Box<Request>,
        /// With the edge that it was rolled with, and whether it has been made a crit.
        title: Title,
        /// The canonical text of what was rolled.
        rolled: String,
    },
    RollAll {
        /// The names of the cards still to roll.
        queue: VecDeque<String>,
        edge: Option<Edge>,
        replies: AllReplies,
        left_out: usize,
    },
}

#[derive(Clone, Default)]
pub struct Table {
    pub rolled: Rolled,
    pub serial: u32,
    /// Which of several results is charted.
    pub picked: usize,
    /// The name of the card that the result is of.
    pub saved_name: Option<String>,
    origin: Origin,
}

impl Links {
    pub fn new(text: &str, line: &Line, name: Option<String>) -> Self {
        let changed = line.asks().iter().filter(|ask| ask.answer() != ask.default());
        let answers: Vec<_> =
            changed.map(|ask| (ask.name().to_owned(), ask.answer().to_string())).collect();
        Self {
            own: RollLink {
                text: text.trim().to_owned(),
                name: name.clone(),
                answers: answers.clone(),
            },
            shared: RollLink { text: written_out(text, line), name, answers },
        }
    }
}

impl Request {
    /// A saved roll, or `None` if there is none of that name.
    pub fn saved(character: &Character, name: &str, replies: &AllReplies) -> Option<Result<Self>> {
        let text = character.lookup(name)?;
        let replies = replies.of(&Some(name_key(name)));
        let line = character.line(&text).and_then(|line| character.answered(&text, line, &replies));
        Some(line.map(|line| Self {
            title: Title::named(name),
            links: Some(Links::new(&text, &line, Some(name.to_owned()))),
            line,
        }))
    }

    /// A row of the history, to roll again: with its change and its edge, and as a fresh attack.
    pub fn again(record: &Record) -> Result<Self> {
        let line = Line::parse(&record.roll)?;
        let title = Title { crit: false, ..record.title.clone() };
        let name =
            Some(title.name.clone()).filter(|name| !name.is_empty() && title == Title::named(name));
        Ok(Self { links: Some(Links::new(&record.roll, &line, name)), title, line })
    }

    /// Whether it is the roll that is saved under its name now, so that its result belongs on that card.
    fn is_saved(&self, character: &Character) -> bool {
        let saved = character.lookup(&self.title.name).filter(|_| self.title.change.is_none());
        let answers: Vec<_> =
            self.line.asks().iter().map(|ask| (ask.name(), ask.answer().clone())).collect();
        let read = |text: &str| Line::read(text, &|name| character.lookup(name), &answers);
        saved.is_some_and(|text| read(&text).is_ok_and(|line| line == self.line))
    }

    /// Rolls it with `edge`, which is used up if the line has a d20 for it.
    fn throw(&self, edge: &mut Option<Edge>, session: &mut Session) -> Result<Throw> {
        let Some(used) = edge.filter(|_| self.line.takes_edge()) else {
            return session.throw(&self.title, &self.line);
        };
        let line = self.line.with_edge(used)?;
        session.throw(&Title { edge: edge.take(), ..self.title.clone() }, &line)
    }
}

impl Table {
    pub fn show(&mut self, rolled: Rolled) {
        *self = Self { rolled, serial: self.serial + 1, ..Self::default() };
    }

    pub fn roll(
        &mut self,
        request: Request,
        edge: &mut Option<Edge>,
        session: &mut Session,
    ) -> Result<()> {
        let Throw { results, record } = request.throw(edge, session)?;
        let is_saved = request.is_saved(&session.character());
        self.show(Rolled::Dice(results));
        self.saved_name = is_saved.then(|| request.title.name.clone());
        self.origin = Origin::Line {
            request: Box::new(request),
            title: record.title.clone(),
            rolled: record.roll.clone(),
        };
        session.problem = None;
        session.store.record(vec![(record, is_saved)]);
        Ok(())
    }

    pub fn roll_all(
        &mut self,
        edge: &mut Option<Edge>,
        replies: &AllReplies,
        session: &mut Session,
    ) {
        let queue: VecDeque<String> =
            session.desk().catalogue().rolls.iter().map(|entry| entry.name.clone()).collect();
        if queue.is_empty() {
            return self.show(Rolled::Note(
                "An empty line rolls every saved roll, and there are none yet.".into(),
            ));
        }
        session.problem = None;
        self.show(Rolled::Dice(Vec::new()));
        self.origin = Origin::RollAll { queue, edge: *edge, replies: replies.clone(), left_out: 0 };
        self.roll_more(edge, session);
    }

    /// One slice of Roll all, so that the page stays alive between slices.
    pub fn roll_more(&mut self, chosen_edge: &mut Option<Edge>, session: &mut Session) {
        let Origin::RollAll { queue, edge, replies, left_out } = &mut self.origin else { return };
        let Rolled::Dice(shown) = &mut self.rolled else { return };
        let mut work = 0.0;
        let mut records = Vec::new();
        while work < SLICE
            && let Some(name) = queue.pop_front()
        {
            let Some(request) = Request::saved(&session.character(), &name, replies) else {
                continue;
            };
            work += CARD + request.as_ref().map_or(0.0, |request| request.line.work());
            match request.and_then(|request| request.throw(&mut edge.clone(), session)) {
                Ok(Throw { results, record }) => {
                    chosen_edge.take_if(|_| record.title.edge.is_some());
                    records.push((record, true));
                    if shown.len() < MOST_SHOWN_OF_ALL {
                        shown.extend(results)
                    } else {
                        *left_out += 1
                    }
                }
                Err(error) => session.problem = Some(format!("{name} was not rolled. {error}")),
            }
        }
        session.store.record(records);
        if !queue.is_empty() {
            session.ask(Effect::Continue);
        }
    }

    /// How many cards Roll all rolled and does not show.
    pub fn left_out(&self) -> usize {
        if let Origin::RollAll { left_out, .. } = self.origin { left_out } else { 0 }
    }

    /// Those of what was rolled, with the answers that it was rolled with.
    pub fn asks(&self) -> &[Ask] {
        if let Origin::Line { request, .. } = &self.origin { request.line.asks() } else { &[] }
    }

    pub fn links(&self) -> Option<&Links> {
        if let Origin::Line { request, .. } = &self.origin { request.links.as_ref() } else { None }
    }

    pub fn forget_links(&mut self) {
        if let Origin::Line { request, .. } = &mut self.origin {
            request.links = None;
        }
    }

    /// A crit belongs to one attack, so the many results of Roll all have none.
    pub fn can_crit(&self) -> bool {
        let Origin::Line { request, title, .. } = &self.origin else { return false };
        !title.crit && request.line.parts().iter().any(|part| part.roll.can_crit())
    }

    /// Keeps the result's dice, and adds the extra damage to each part that is damage.
    pub fn crit(&mut self, session: &mut Session) -> Result<()> {
        let can_crit = self.can_crit();
        let (true, Origin::Line { request, title, rolled }) = (can_crit, &mut self.origin) else {
            return Ok(());
        };
        let critical = Title { crit: true, ..title.clone() };
        let character = session.character();
        let mut results = Vec::new();
        for shown in self.rolled.results() {
            results.push(if shown.roll.can_crit() {
                let (roll, outcome) =
                    shown.roll.crit(&shown.outcome, character.crit_rule(), &mut session.roller)?;
                Shared::new(Shown { title: critical.clone(), roll, outcome })
            } else {
                shown.clone()
            });
        }
        // The history holds the line as it was, since rolling it again is a fresh attack.
        let outcomes: Vec<_> = results.iter().map(|shown| &shown.outcome).collect();
        let record = Record::new(critical.clone(), rolled.clone(), &outcomes);
        session.store.record(vec![(record, request.is_saved(&character))]);
        *title = critical;
        self.picked = results.iter().position(|shown| shown.title.crit).unwrap_or(0);
        self.rolled = Rolled::Dice(results);
        self.serial += 1;
        Ok(())
    }
}
