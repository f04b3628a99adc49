//! The Odds view's state, and its reducer.

use std::rc::Rc;

use astragal_engine::{Ask, Relation, Test, limits, outline};
use astragal_store::{
    Address, Character, LinkedAnswers, MOST_COMPARED, Measure, OddsLink, ProgramLink, Replies,
    Section, Totals,
};
use astragal_tabletop::damage::typed_number;

use super::program::{ProgramAction, ProgramState};
use super::row::{Row, RowId};
use crate::jobs::Aim;
use crate::session::{Effect, Session};
use crate::sweeps::{AskChange, Showing, Sweeps, Tool};

#[derive(Clone, Debug)]
pub enum Action {
    Typed(RowId, String),
    Ask(RowId, AskChange),
    Tool(Tool),
    ToggleRoom(RowId),
    Example(&'static str),
    Add,
    AddSaved(String),
    /// Makes `a vs b` two rows.
    Separate(RowId),
    Remove(RowId),
    Measure(Measure),
    Target(String),
    Pair([RowId; 2]),
    Sample,
    ClearSample,
    MakingCsv(bool),
    CopyLink,
    ShowProgram(bool),
    Program(ProgramAction),
    /// Moves a row's text to the editor.
    AsProgram(RowId),
    Preview(String),
}

#[derive(Clone)]
pub struct State {
    /// Never empty.
    pub rows: Vec<Row>,
    pub measure: Measure,
    pub target: String,
    /// Which two are set against each other, if not the first two.
    pub pair: Option<[RowId; 2]>,
    pub sample_seed: Option<u64>,
    pub is_making_csv: bool,
    pub showing: Showing,
    pub program: ProgramState,
    pub is_program: bool,
    rows_made: usize,
}

#[derive(Debug, PartialEq)]
pub struct NotANumber;

impl Default for State {
    fn default() -> Self {
        Self::opened(OddsLink::default())
    }
}

impl Action {
    pub fn is_frequent(&self) -> bool {
        matches!(
            self,
            Self::Typed(..)
                | Self::Ask(..)
                | Self::Target(_)
                | Self::Program(ProgramAction::Typed(_) | ProgramAction::Reply(..))
        )
    }
}

pub fn field_id(index: usize) -> String {
    format!("odds-{index}")
}

impl State {
    pub fn opened(link: OddsLink) -> Self {
        let texts = if link.rolls.is_empty() { vec![String::new()] } else { link.rolls };
        Self {
            rows: texts
                .iter()
                .enumerate()
                .map(|(index, text)| {
                    let mut row = Row::new(RowId(index), text);
                    row.replies = Replies::of(link.answers.get(index).cloned().unwrap_or_default());
                    row.sweeps = Sweeps::of(link.sweeps.get(index).cloned().unwrap_or_default());
                    row
                })
                .collect(),
            measure: link.measure,
            target: link.target,
            pair: link.pair.map(|pair| pair.map(RowId)),
            sample_seed: None,
            is_making_csv: false,
            showing: Showing { figure: link.figure, counted: link.counted, is_table_open: false },
            program: ProgramState::default(),
            is_program: false,
            rows_made: texts.len(),
        }
    }

    /// Rows leave the program as it is, and a program the rows.
    pub fn open(&mut self, link: OddsLink) {
        *self = Self { program: self.program.clone(), ..Self::opened(link) };
    }

    pub fn open_program(&mut self, link: &ProgramLink) {
        (self.program, self.is_program) = (ProgramState::opened(link), true);
        (self.measure, self.target) = (link.measure, link.target.clone());
    }

    /// With `is_shared`, `@` names are written out.
    pub fn address(&self, character: &Rc<Character>, is_shared: bool) -> Address {
        match (self.is_program, is_shared) {
            (true, _) => Address::Program(ProgramLink {
                measure: self.measure,
                target: self.target.clone(),
                ..self.program.link(character, is_shared)
            }),
            (_, true) => Address::Odds(self.shared_link(character)),
            _ => Address::Odds(self.own_link(character)),
        }
    }

    pub fn reduce(&mut self, action: Action, session: &mut Session) {
        let character = session.character();
        match action {
            Action::Typed(id, text) => self.type_in(id, &text, session),
            Action::Ask(id, AskChange::Reply(ask, text)) => {
                self.rows
                    .iter_mut()
                    .filter(|row| row.id == id)
                    .for_each(|row| row.replies.set(&ask, text.clone()));
                self.sample_seed = None;
                self.is_making_csv = false;
            }
            Action::Ask(id, AskChange::Sweep(ask, range)) => {
                let Some(row) = self.rows.iter_mut().find(|row| row.id == id) else { return };
                // An answer that is at fault would stop the sweep, with no field to mend it in.
                if row.reading(&character).good().is_none() {
                    row.replies.set(&ask, ask.default().to_string());
                }
                row.sweeps.set(&ask, range);
            }
            Action::Tool(tool) => self.showing.reduce(tool),
            Action::ToggleRoom(id) => {
                let Some((index, row)) =
                    self.rows.iter_mut().enumerate().find(|(_, row)| row.id == id)
                else {
                    return;
                };
                let text = row.text.replace('\n', " ");
                *row = row.retyped(id, &text);
                row.is_roomy ^= true;
                session.ask(Effect::Focus(field_id(index)));
            }
            Action::Example(rolls) => {
                self.open(OddsLink {
                    rolls: rolls.split("; ").map(str::to_owned).collect(),
                    ..OddsLink::default()
                });
            }
            Action::Add if self.has_room() => {
                session.ask(Effect::Focus(field_id(self.rows.len())));
                self.add_row();
            }
            Action::AddSaved(name) if self.has_room() || self.rows.iter().any(Row::is_blank) => {
                let blank = self.rows.iter().find(|row| row.is_blank()).map(|row| row.id);
                let id = blank.unwrap_or_else(|| self.add_row());
                let Some(entry) = character.find(Section::Rolls, &name) else { return };
                self.rows
                    .iter_mut()
                    .filter(|row| row.id == id)
                    .for_each(|row| row.replies = entry.replies());
                self.type_in(id, &character.compared(entry).join(";"), session);
            }
            Action::Add | Action::AddSaved(_) => {}
            Action::Separate(id) => {
                let reading =
                    self.rows.iter().find(|row| row.id == id).map(|row| row.reading(&character));
                if let Some([first, second]) = reading.and_then(|reading| reading.good()?.opposed())
                {
                    self.type_in(id, &format!("{first};{second}"), session);
                }
            }
            Action::Remove(id) => {
                self.rows.retain(|row| row.id != id);
                if self.rows.is_empty() {
                    self.add_row();
                }
            }
            Action::Measure(measure) => self.measure = measure,
            Action::Target(target) => (self.target, self.showing.figure) = (target, None),
            Action::Pair(pair) => self.pair = Some(pair),
            Action::Sample => {
                let mut half = || u64::from(session.roller.index(u32::MAX));
                self.sample_seed = Some(half() << 32 | half());
            }
            Action::ClearSample => self.sample_seed = None,
            Action::MakingCsv(is_making) => self.is_making_csv = is_making,
            Action::CopyLink => session.ask(Effect::CopyLink(self.address(&character, true))),
            Action::ShowProgram(is_program) => {
                self.is_program = is_program;
                session.ask(Effect::KeepAddress);
            }
            Action::Program(action) => {
                self.is_making_csv = false;
                self.program.reduce(action, session);
            }
            Action::AsProgram(id) => {
                let text = self
                    .rows
                    .iter()
                    .find(|row| row.id == id)
                    .map(|row| row.text.to_string())
                    .unwrap_or_default();
                self.type_in(id, "", session);
                session.ask(Effect::Go(Address::Program(ProgramLink {
                    text,
                    ..ProgramLink::default()
                })));
            }
            Action::Preview(text) => session.ask(Effect::Preview(text)),
        }
    }

    pub fn has_room(&self) -> bool {
        self.rows.len() < MOST_COMPARED
    }

    fn new_id(&mut self) -> RowId {
        self.rows_made += 1;
        RowId(self.rows_made)
    }

    fn add_row(&mut self) -> RowId {
        let id = self.new_id();
        self.rows.push(Row::new(id, ""));
        id
    }

    /// A `;` starts the next row, while there is room for one. Each row gets the `let`s before it.
    fn type_in(&mut self, id: RowId, text: &str, session: &mut Session) {
        let Some(index) = self.rows.iter().position(|row| row.id == id) else { return };
        let mut rows = Vec::new();
        let (mut start, mut id) = (0, id);
        let outline = outline(text);
        let with_lets = |start: usize, own: &str| {
            let earlier =
                outline.lets.iter().filter(|each| each.is_outermost && each.span.end <= start);
            earlier.map(|each| format!("{}; ", &text[each.span.clone()])).collect::<String>() + own
        };
        // A rule that is broken for a moment, as it is edited, must not fall apart at its own `;`.
        let semicolons = |text: &str| text.matches([';', '；']).count();
        let may_part = semicolons(text) > semicolons(&self.rows[index].text)
            || (!outline.breaks.is_empty() && session.character().line(text).is_ok());
        let room = if may_part { MOST_COMPARED.saturating_sub(self.rows.len()) } else { 0 };
        for gap in outline.breaks.iter().take(room) {
            rows.push(
                self.rows[index].retyped(id, &with_lets(start, text[start..gap.start].trim())),
            );
            (start, id) = (gap.end, self.new_id());
        }
        if !rows.is_empty() {
            session.ask(Effect::Focus(field_id(index + rows.len())));
        }
        rows.push(self.rows[index].retyped(id, &with_lets(start, &text[start..])));
        for row in &mut rows {
            let reading = row.reading(&session.character());
            if reading.good().is_some() || row.is_blank() {
                row.replies.keep_to(&reading.asks);
                row.sweeps.keep_to(&reading.asks);
            }
        }
        self.rows.splice(index..=index, rows);
        self.sample_seed = None;
        self.is_making_csv = false;
    }

    /// The question that the target asks, if there is one. A range asks the same whatever the measure.
    pub fn aim(&self) -> Option<Result<Aim, NotANumber>> {
        let test = |relation, number| Ok(Aim::Test(Test { relation, number }));
        let number = typed_number(&self.target)
            .filter(|number| (-limits::VALUE..=limits::VALUE).contains(number));
        let aim = match (number, Totals::read(&self.target).map(|totals| (totals.low, totals.high)))
        {
            (Some(number), _) => test(self.measure.relation(), number),
            (_, Some((Some(low), Some(high)))) if low <= high => Ok(Aim::Between(low, high)),
            (_, Some((Some(low), None))) => test(Relation::AtLeast, low),
            (_, Some((None, Some(high)))) => test(Relation::AtMost, high),
            _ => Err(NotANumber),
        };
        (!matches!(self.target.trim(), "" | "-" | "−")).then_some(aim)
    }

    fn link(&self, character: &Rc<Character>, text: impl Fn(&Row) -> String) -> OddsLink {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| !row.is_blank()).collect();
        let place = |id| rows.iter().position(|row| row.id == id);
        let pair = self.pair.and_then(|[first, second]| Some([place(first)?, place(second)?]));
        let of_each = |pairs: &dyn Fn(&Row, &[Ask]) -> LinkedAnswers| {
            let all: Vec<_> =
                rows.iter().map(|row| pairs(row, &row.reading(character).asks)).collect();
            if all.iter().all(Vec::is_empty) { Vec::new() } else { all }
        };
        OddsLink {
            rolls: rows.iter().map(|row| text(row)).collect(),
            measure: self.measure,
            target: self.target.clone(),
            pair: pair.filter(|pair| *pair != [0, 1]),
            answers: of_each(&|row, asks| row.replies.pairs(asks)),
            sweeps: of_each(&|row, asks| row.sweeps.linked(asks)),
            figure: self.showing.figure,
            counted: self.showing.counted.clone(),
        }
    }

    pub fn own_link(&self, character: &Rc<Character>) -> OddsLink {
        self.link(character, |row| row.text.trim().to_owned())
    }

    pub fn shared_link(&self, character: &Rc<Character>) -> OddsLink {
        self.link(character, |row| row.linked(character))
    }
}
