//! What stays set between rolls, and is kept with the character: bonuses, counters, the AC and folded groups.

use astragal_engine::{Error, Result, excerpt};
use astragal_store::{Card, Character, Edit, Entry, Section};

use crate::format::whole;
use crate::session::Session;

#[derive(Clone, Debug)]
pub enum StandingAction {
    /// Switches a bonus on or off.
    Toggle(String),
    Count(String, i64),
    ResetCounters,
    Ac(Option<i64>),
    Fold(String),
}

/// The character as the newest book has it, since a count must start from another tab's.
fn newest(session: &mut Session) -> std::rc::Rc<Character> {
    session.store.refresh();
    session.character()
}

fn find<'a>(character: &'a Character, name: &str) -> Result<&'a Entry> {
    let gone = || Error::name(format!("{} was deleted in another tab.", excerpt(name)));
    character.find(Section::Rolls, name).ok_or_else(gone)
}

/// Changes what a card keeps besides its roll.
pub fn amend(
    name: &str,
    session: &mut Session,
    change: impl FnOnce(&Entry) -> Entry,
) -> Result<()> {
    let character = newest(session);
    let entry = find(&character, name)?;
    let changed = change(entry);
    if changed != *entry {
        session.edit_or_complain(vec![character.put(changed)]);
    }
    Ok(())
}

pub fn count(name: &str, amount: i64, session: &mut Session) -> Result<()> {
    let character = newest(session);
    let entry = find(&character, name)?;
    let counter = entry.counter()?;
    let value = counter.plus(amount);
    let name = excerpt(&entry.name);
    let step = format!("{} {}", if amount < 0 { "−" } else { "+" }, whole(amount.saturating_abs()));
    if value != counter.value {
        edit_with_undo(
            vec![character.put(entry.with_value(value))],
            format!("{name} {step}"),
            session,
        );
    }
    let stops = if value == counter.value.saturating_add(amount) { "is" } else { "stops at" };
    if amount.unsigned_abs() != 1 {
        session.say(&format!("{name}: {} {step} {stops} {}.", whole(counter.value), whole(value)));
    }
    Ok(())
}

fn edit_with_undo(edits: Vec<Edit>, doing: String, session: &mut Session) {
    if let Some(reversal) = session.edit_or_complain(edits) {
        session.offer_undo(doing, reversal, None);
    }
}

pub fn reduce(action: StandingAction, session: &mut Session) -> Result<()> {
    let character = newest(session);
    match action {
        StandingAction::Toggle(name) => amend(&name, session, |entry| {
            let card = entry.card();
            entry.with_card(&Card { is_on: !card.is_on, ..card })
        })?,
        StandingAction::Count(name, amount) => count(&name, amount, session)?,
        StandingAction::ResetCounters => {
            let reset = |entry: &Entry| {
                let counter = entry.counter().ok()?;
                let value = counter.reset.filter(|reset| *reset != counter.value)?;
                Some(character.put(entry.with_value(value)))
            };
            let edits: Vec<Edit> = character.rolls.iter().filter_map(reset).collect();
            if !edits.is_empty() {
                edit_with_undo(edits, "the reset".to_owned(), session);
            }
            session.say("Counters are reset.");
        }
        StandingAction::Ac(ac) => drop(session.edit_or_complain(vec![character.set_ac(ac)])),
        StandingAction::Fold(group) => drop(
            session.edit_or_complain(vec![character.fold(&[&group], !character.is_folded(&group))]),
        ),
    }
    Ok(())
}
