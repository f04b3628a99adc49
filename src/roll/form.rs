//! The state of the dialog that saves or edits a roll or a value.

use astragal_engine::{Line, Result, excerpt};
use astragal_store::{
    Address, Card, Checked, Command, Edit, Entry, MOST_COMPARED, OddsLink, RandomTable, Section,
};
use astragal_tabletop::play::{Purpose, Recipe, RecipeKind};

use super::card_form::{CardField, CardForm};
use super::line::CommandLine;
use super::request::{Links, answers_of};

use super::table_editor::words_id;
use super::table_form::{TableAction, TableForm};

use crate::session::{Desk, Effect, Naming, Session};
use crate::shared::Shared;

#[derive(Clone, Debug)]
pub enum FormAction {
    /// Opens it for what is in the command line.
    KeepLine,
    New(RecipeKind),
    NewRoll,
    NewValue,
    NewCounter,
    NewDeck,
    /// Starts a new card from the one that is being edited.
    Duplicate,
    Recipe(Recipe),
    NewTable,
    Table(TableAction),
    /// Takes a paste that does not belong here to Import.
    Import(String),
    /// Leaves the rows for the notation.
    AsNotation,
    OpenInOdds,
    Edit(String),
    Name(String),
    Text(String),
    Card(CardField),

    Save,
    Delete,
    CopyLink,
    Close,
    /// Closes it, and keeps nothing for next time.
    Discard,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RollForm {
    pub naming: Naming,
    pub text: String,
    pub is_value: bool,
    pub card: CardForm,
    /// For a table, whose `text` follows from it.
    pub table: Option<(TableForm, Shared<Checked>)>,
    /// For a card that is made by form, whose `text` follows from it.
    pub recipe: Option<Recipe>,
    /// Whether it is a new counter, which starts full unless it is given a value.
    pub is_counter: bool,
    /// What a duplicate keeps of its original, besides its fields here.
    copied: Card,
    /// Whether Save has been pressed on this very text.
    pub insists: bool,
    /// The text that was saved when editing began.
    original: Option<String>,
    /// The card's fields as they were then.
    original_card: CardForm,
    /// Whether it was closed unsaved, and has been opened again.
    pub is_resumed: bool,
}

pub const VALUE_FIELD: &str = "dialog-value";

impl RollForm {
    fn new(naming: Naming, text: &str) -> Self {
        Self { naming, text: text.to_owned(), ..Self::default() }
    }

    /// The form after `action`, or `None` if it is closed.
    pub fn reduce(
        form: Option<Self>,
        action: FormAction,
        line: &CommandLine,
        session: &mut Session,
    ) -> Option<Self> {
        let character = session.character();
        let named = |name: &str| Naming::new(&character, name);
        match action {
            FormAction::KeepLine => Some(match line.command(&character)? {
                Command::Save { name, text, .. } => Self::new(named(&name), &text),
                Command::Roll(_) if line.links(&character).is_some() => {
                    Self::new(named(line.link_name.as_deref().unwrap_or("")), line.text.trim())
                }
                other => Self::new(named(""), &other.line()?.to_string()),
            }),
            FormAction::NewValue => Some(Self { is_value: true, ..Self::new(named(""), "") }),
            FormAction::NewCounter => {
                let card = CardForm { is_pinned: true, ..CardForm::default() };
                Some(Self { is_value: true, is_counter: true, card, ..Self::new(named(""), "") })
            }
            FormAction::NewDeck => {
                let card =
                    CardForm::of(&Card { deck: Some(Default::default()), ..Card::default() });
                Some(Self { card, ..Self::new(named(""), "") })
            }
            FormAction::NewRoll => Some(Self::new(named(""), "")),
            FormAction::New(kind) => {
                let purpose = match kind {
                    RecipeKind::SaveSpell => Some(Purpose::Damage),
                    RecipeKind::Healing => Some(Purpose::Healing),
                    RecipeKind::Check => Some(Purpose::Check),
                    _ => None,
                };
                let card = CardForm { purpose, ..CardForm::default() };
                Some(Self { card, ..Self::new(named(""), "") }.with_recipe(Recipe::of(kind)))
            }
            FormAction::Recipe(recipe) => form.map(|form| form.with_recipe(recipe)),
            FormAction::Duplicate => form.map(|form| Self {
                naming: named(&character.free_roll_name(&form.naming.name)),
                copied: Card {
                    order: None,
                    is_on: false,
                    ..form.card(&session.desk()).unwrap_or_default()
                },
                original: None,
                original_card: CardForm::default(),
                ..form
            }),
            FormAction::NewTable => {
                let draft = session.store.kept_draft();
                let is_resumed = draft.is_some();
                let (name, table) = draft.unwrap_or_default();
                let form = Self { is_resumed, ..Self::new(named(&name), "") };
                Some(form.with_table(TableForm::of(table), &session.desk()))
            }
            FormAction::Table(action) => form?.edit_table(action, session),
            FormAction::Import(text) => {
                session.ask(Effect::Preview(text));
                let form = form?.edit_table(TableAction::Paste(String::new()), session)?;
                let text = if form.table.is_some() {
                    form.text.clone()
                } else {
                    form.original.clone().unwrap_or_default()
                };
                // What else was typed is there again after the import.
                Some(Self { text, ..form })
                    .filter(|form| !form.text.is_empty() && !form.holds_no_work())
            }
            FormAction::AsNotation => form.map(|form| Self { table: None, recipe: None, ..form }),
            FormAction::OpenInOdds => {
                let entry = character.find(Section::Rolls, form?.naming.editing.as_ref()?)?;
                let mut rolls = character.compared(entry);
                rolls.truncate(MOST_COMPARED);
                let answers = vec![
                    character.card_line(entry).map(|line| answers_of(&line)).unwrap_or_default(),
                ];
                session.ask(Effect::Go(Address::Odds(OddsLink {
                    rolls,
                    answers,
                    ..OddsLink::default()
                })));
                None
            }
            FormAction::Edit(name) => character.find(Section::Rolls, &name).map(|entry| {
                if character.is_value(entry) {
                    session.ask(Effect::FocusAndSelect(VALUE_FIELD));
                }
                Self {
                    is_value: character.is_value(entry),
                    card: CardForm::of(&entry.card()),
                    recipe: entry
                        .card()
                        .recipe
                        .map(|recipe| *recipe)
                        .filter(|recipe| recipe.text().is_ok_and(|text| text == entry.text())),
                    original: Some(entry.text().to_owned()),
                    original_card: CardForm::of(&entry.card()),
                    ..Self::new(Naming::editing(&character, &entry.name), entry.text())
                }
                .opened(&session.desk())
            }),
            FormAction::Name(name) => form.map(|mut form| {
                form.naming.type_name(name);
                form
            }),
            FormAction::Text(text) => form.map(|form| Self { text, insists: false, ..form }),
            FormAction::Card(field) => form.map(|mut form| {
                form.card.set(field);
                form
            }),
            FormAction::Save => form?.save(session),
            FormAction::Delete => form.and_then(|mut form| {
                (!form.naming.delete(session, Section::Rolls)).then_some(form)
            }),
            FormAction::CopyLink => form?.copy_link(session),
            FormAction::Close | FormAction::Discard => None,
        }
    }

    /// A table opens as its rows. Its text stays as it was saved until one is edited.
    fn opened(self, desk: &Desk) -> Self {
        match RandomTable::of(&self.text) {
            Some(table) => {
                Self { text: self.text.clone(), ..self.with_table(TableForm::of(table), desk) }
            }
            None => self,
        }
    }

    fn with_recipe(mut self, recipe: Recipe) -> Self {
        self.card.rules.effects = recipe.with_cost(std::mem::take(&mut self.card.rules.effects));
        Self { text: recipe.text().unwrap_or_default(), recipe: Some(recipe), ..self }
    }

    fn with_table(self, table: TableForm, desk: &Desk) -> Self {
        let checked = table.table.check(&|text| self.read(text, desk));
        Self {
            text: checked.text.clone(),
            insists: false,
            table: Some((table, Shared::new(checked))),
            ..self
        }
    }

    fn edit_table(mut self, action: TableAction, session: &mut Session) -> Option<Self> {
        let Some((mut table, _)) = self.table.take() else { return Some(self) };
        if matches!(action, TableAction::AddRow) {
            session.ask(Effect::Focus(words_id(table.table.rows.len())));
        }
        let was_empty = table.paste.is_empty();
        if let Some(title) =
            table.reduce(action).filter(|_| was_empty && self.naming.name.is_empty())
        {
            self.naming.type_name(title);
        }
        Some(self.with_table(table, &session.desk()))
    }

    /// Whether it holds nothing that closing it would lose.
    pub fn is_untouched(&self) -> bool {
        self.original.as_ref() == Some(&self.text)
            && self.naming.editing.as_ref() == Some(&self.naming.name)
    }

    pub fn holds_no_work(&self) -> bool {
        let is_blank = self.naming.name.is_empty()
            && self
                .recipe
                .as_ref()
                .map_or(self.text.is_empty(), |own| *own == Recipe::of(own.kind));
        let has_cards = self.card.deck().is_some_and(|deck| !deck.cards.is_empty());
        (self.is_untouched() && self.card == self.original_card)
            || (is_blank && self.card.max.is_empty() && !has_cards)
    }

    /// The name and the rows of a table that has never been saved.
    pub fn draft(&self) -> Option<(&str, &RandomTable)> {
        let (form, _) = self.table.as_ref().filter(|_| self.naming.editing.is_none())?;
        (!form.table.rows.is_empty()).then_some((&self.naming.name, &form.table))
    }

    pub fn holds_unsaved_table(&self) -> bool {
        self.table.as_ref().is_some_and(|(form, _)| !form.table.rows.is_empty())
            && !self.is_untouched()
    }

    /// Whether it was opened on the same thing as `other`.
    pub fn began_as(&self, other: &Self) -> bool {
        (&self.naming.character, &self.naming.editing, &self.original)
            == (&other.naming.character, &other.naming.editing, &other.original)
    }

    pub fn resumed(self) -> Self {
        Self { is_resumed: true, ..self }
    }

    fn is_reworded(&self) -> bool {
        self.original.as_ref() != Some(&self.text)
    }

    /// Its text, as it would read once saved.
    pub fn line(&self, desk: &Desk) -> Result<Line> {
        self.recipe.as_ref().map(Recipe::text).transpose()?;
        if let Some(deck) = self.card.deck() {
            deck.check()?;
            return self.read(&deck.shuffled().within(&self.text), desk);
        }
        self.read(&self.text, desk)
            .or_else(|error| Ok(desk.character.counts(&self.text).ok_or(error)??.line))
    }

    fn read(&self, text: &str, desk: &Desk) -> Result<Line> {
        let owner = desk.book.character(&self.naming.character).unwrap_or(&desk.character);
        owner.line_as(self.naming.editing.as_ref().unwrap_or(&self.naming.name), text)
    }

    /// What saving would overwrite, besides what the form was opened on.
    pub fn caution(&self, desk: &Desk) -> Option<String> {
        let rows = self.table.iter().flat_map(|(_, checked)| (1..).zip(&checked.rows));
        let bad: Vec<String> = rows
            .filter(|(_, row)| row.is_left_out)
            .map(|(number, _)| format!("row {number}"))
            .collect();
        if !bad.is_empty() && !self.is_untouched() {
            return Some(format!(
                "Saving keeps the rest, and leaves out {}.",
                excerpt(&bad.join(", "))
            ));
        }
        let owner = desk.book.character(&self.naming.character)?;
        let Some(editing) = &self.naming.editing else { return owner.replacing(&self.naming.name) };
        let now = owner
            .find(Section::Rolls, editing)
            .map(|now| now.text().to_owned())
            .filter(|now| Some(now) != self.original.as_ref() && self.is_reworded())?;
        Some(format!("Another tab has changed this to {}. Saving replaces that.", excerpt(&now)))
    }

    /// What it says of the card, over what is saved now.
    pub fn card(&self, desk: &Desk) -> Result<Card> {
        let name = self.naming.editing.as_ref().unwrap_or(&self.naming.name);
        let saved = desk.book.find(&self.naming.character, Section::Rolls, name);
        // Saving over a roll keeps how it is set up, but for what was changed here.
        let card = match saved.map(Entry::card) {
            Some(now) => self.card.over(&self.original_card, CardForm::of(&now)).card(&now),
            None => self.card.card(&self.copied),
        };
        Ok(Card { recipe: self.recipe.clone().map(Box::new), ..card? })
    }

    fn save(mut self, session: &mut Session) -> Option<Self> {
        self.insists = true;
        session.store.refresh();
        let desk = session.desk();
        if self.is_counter && self.text.trim().is_empty() {
            let Ok(card) = self.card(&desk) else { return Some(self) };
            self.text = card.max.unwrap_or(0).to_string();
        }
        if self.read(&self.text, &desk).is_err()
            && let Some(Ok(counts)) = desk.character.counts(&self.text)
        {
            (self.text, self.card.rules.effects) = (counts.roll, counts.effects);
        }
        let saved = |name: &String| desk.book.find(&self.naming.character, Section::Rolls, name);
        if let Some(now) =
            self.naming.editing.as_ref().and_then(saved).filter(|_| !self.is_reworded())
        {
            // Another tab may have changed it, as by counting.
            now.text().clone_into(&mut self.text);
            self.original = Some(self.text.clone());
        }
        let (Ok(_), Ok(mut card)) = (self.line(&desk), self.card(&desk)) else { return Some(self) };
        let catalogue = desk.catalogue();
        let key =
            astragal_engine::name_key(self.naming.editing.as_ref().unwrap_or(&self.naming.name));
        let position =
            self.card.position.as_ref().filter(|_| desk.character.id == self.naming.character);
        let moves = position.map(|position| {
            let neighbours = catalogue.neighbours(&key, &card);
            position.place(&mut card, &neighbours)
        });
        let amend = |edits: &mut Vec<Edit>| {
            if let Some(Edit::Entry { entry: Some(entry), .. }) = edits.last_mut() {
                *entry = entry.with_card(&card);
                card.deck.iter().for_each(|deck| *entry = entry.with_deck(deck.clone()));
            }
            // A neighbour may also be one whose `@` name follows a rename, and must keep that.
            for moved in moves.iter().flatten() {
                let renamed =
                    edits.iter_mut().find_map(|edit| match edit {
                        Edit::Entry {
                            section: Section::Rolls, key, entry: Some(entry), ..
                        } if *key == moved.key => Some(entry),
                        _ => None,
                    });
                match renamed {
                    Some(entry) => *entry = entry.with_card(&moved.card()),
                    None => edits.push(desk.character.put(moved.clone())),
                }
            }
        };
        let entry = |name: &str| Entry::roll(name, self.text.trim());
        let is_saved = self.naming.save_amended(session, Section::Rolls, entry, &amend).is_some();
        if is_saved && card.bonus.is_some() && self.original_card.bonus.is_none() {
            session.say(&format!(
                "Saved. Turn {} on with its button above the cards.",
                excerpt(&self.naming.name)
            ));
        }
        (!is_saved).then_some(self)
    }

    /// The form closes only if there is no edit in it to lose.
    fn copy_link(self, session: &mut Session) -> Option<Self> {
        let desk = session.desk();
        let times = self.card(&desk).ok().and_then(|card| card.times);
        let saved =
            desk.character.find(Section::Rolls, self.naming.editing.as_deref().unwrap_or(""));
        let replies = saved.filter(|_| !self.is_reworded()).map(Entry::replies).unwrap_or_default();
        let answered = self.line(&desk).and_then(|line| desk.character.answered(&line, &replies));
        if let Ok(line) = answered.and_then(|line| line.repeated(times.unwrap_or(1))) {
            let links = Links::of_card(&self.naming.name, &self.text, &line, times);
            session.ask(Effect::CopyLink(Address::Roll(links.shared)));
        }
        (!self.is_untouched()).then_some(self)
    }
}
