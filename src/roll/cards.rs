//! Saved rolls as cards, in their groups.

use std::rc::Rc;

use astragal_engine::{Line, excerpt, name_key};
use astragal_store::{Character, Entry, LastResults, filing_key};
use astragal_tabletop::play::{damage_part, first_throws, summary};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::form::FormAction;
use super::standing::StandingAction;
use super::state::Action;
use super::values::Values;
use crate::jobs::{OddsOf, Urgency, use_odds};
use crate::session::Desk;
use crate::ui::{Button, Heading, Look, Pager, Sends, TextBox, page_of, prose};

/// Only the cards on the page are read, and have their means worked out.
const CARDS_PER_PAGE: usize = 24;
const MOST_MEANS: usize = 3;
/// A roll with more outcomes than this is taken for a table.
const MOST_BANDS: usize = 5;

enum Item<'a> {
    Group { name: String, is_open: bool },
    Card(&'a Entry),
}

/// The cards, each group after its heading. A search opens every group.
fn items<'a>(
    rolls: impl Iterator<Item = &'a Entry>,
    character: &Character,
    is_search: bool,
) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    let (mut group, mut is_open) = (String::new(), true);
    for entry in rolls {
        let card = entry.card();
        if let Some(name) = card.heading().filter(|name| name_key(name) != group) {
            group = name_key(name);
            is_open = is_search || !character.is_folded(name);
            items.push(Item::Group { name: name.to_owned(), is_open });
        }
        items.extend(is_open.then_some(Item::Card(entry)));
    }
    items
}

#[autoprops]
#[component]
pub fn SavedRolls(
    desk: &Desk,
    last: &Rc<LastResults>,
    /// The name of the card that was rolled last.
    fresh: &Option<String>,
    send: &Callback<Action>,
) -> Html {
    let search = use_state(String::new);
    let page = use_state(|| 0);
    let catalogue = desk.catalogue();
    let character = &desk.character;
    let wanted = filing_key(&name_key(&search));
    let is_wanted = |entry: &&Entry| wanted.is_empty() || filing_key(&entry.key).contains(&wanted);
    let items = items(catalogue.rolls.iter().filter(is_wanted), character, !wanted.is_empty());
    let values: Vec<Entry> = catalogue.values.iter().filter(is_wanted).cloned().collect();
    let can_search =
        catalogue.rolls.len().max(catalogue.values.len()) > CARDS_PER_PAGE || !search.is_empty();
    let onturn = page.setter().to_callback();
    let onsearch = onturn.reform({
        let search = search.setter();
        move |text| {
            search.set(text);
            0
        }
    });
    let item = |item: &Item<'_>| match item {
        Item::Group { name, is_open } => html! {
            <li class="group" key={format!(" {}", name_key(name))}>
                <Button look={Look::Own} expanded={*is_open} onclick={send.sends(Action::Standing(StandingAction::Fold(name.clone())))}>
                    { name }
                </Button>
            </li>
        },
        Item::Card(entry) => html! {
            <Card
                key={entry.key.clone()}
                entry={(*entry).clone()}
                {character}
                last={last.get(&character.id, &entry.key).unwrap_or("").to_owned()}
                is_fresh={fresh.as_ref() == Some(&entry.name)}
                {send}
            />
        },
    };
    html! {
        <section class="saved">
            <div class={classes!("finder", (!search.is_empty()).then_some("searching"))}>
                <Heading title="Saved rolls">
                    <Button onclick={send.sends(Action::Form(FormAction::NewTable))}>{ "New table" }</Button>
                    if !catalogue.rolls.is_empty() {
                        <Button onclick={send.sends(Action::RollAll)}>{ "Roll all" }</Button>
                    }
                </Heading>
                if can_search {
                    <TextBox label="Find by name" placeholder="Find by name" value={(*search).clone()} ontype={onsearch} />
                }
                <Pager count={items.len()} per_page={CARDS_PER_PAGE} page={*page} {onturn} />
            </div>
            <ul class="cards" aria-label="Saved rolls">{ for items[page_of(items.len(), CARDS_PER_PAGE, *page)].iter().map(item) }</ul>
            if catalogue.rolls.is_empty() {
                <p class="note">{ prose("Name a roll to keep it here, like `Long sword 1d8+3`.") }</p>
            }
            <Values {values} {character} {send} />
        </section>
    }
}

/// What a tap will answer matters most, and then its numbers. A plain roll is best as it was typed.
fn details(entry: &Entry, line: &Line) -> String {
    let answers = line.asks().iter().map(|ask| format!("{} {}", ask.name(), ask.answer()));
    let answers = answers.collect::<Vec<_>>().join(", ");
    let outcomes = line.only_roll().map_or(0, |roll| roll.outcome_names().len());
    if outcomes > 0 && answers.is_empty() {
        return format!("{outcomes} outcomes");
    }
    let is_plain = line.part_order().len() == 1 && !entry.text().contains('@');
    match (answers.is_empty(), damage_part(line)) {
        (false, Some(_)) => {
            summary(line).map_or(answers.clone(), |summary| format!("{summary}; {answers}"))
        }
        (false, None) => answers,
        (true, _) => summary(line).filter(|_| !is_plain).unwrap_or_else(|| entry.text().to_owned()),
    }
}

#[autoprops]
#[component]
fn Card(
    entry: &Entry,
    character: &Rc<Character>,
    last: &String,
    is_fresh: bool,
    send: &Callback<Action>,
) -> Html {
    let read = use_memo((entry.clone(), character.clone()), |(entry, character)| {
        let line = character.card_line(entry).ok()?;
        Some((details(entry, &line), first_throws(&line)))
    });
    let (details, parts) =
        read.as_ref().as_ref().map_or((entry.text(), &[][..]), |(details, parts)| (details, parts));
    // The mean of a table says nothing.
    let is_table = parts.iter().any(|(roll, _)| roll.outcome_names().len() > MOST_BANDS);
    let questions = parts
        .iter()
        .filter(|_| !is_table)
        .take(MOST_MEANS)
        .map(|(roll, _)| OddsOf::from(roll))
        .collect();
    let reports = use_odds(questions, Urgency::Aside);
    let means = parts.iter().zip(reports).map(|((roll, _), report)| match report {
        Ok(report) if roll.is_check() => report.success_text(),
        Ok(report) => report.mean_text(1),
        Err(_) => "…".to_owned(),
    });
    let means: Vec<String> =
        means.chain((parts.len() > MOST_MEANS).then(|| "…".to_owned())).collect();
    let lead = if parts.iter().all(|(roll, _)| roll.is_check()) { "success" } else { "avg" };
    let onedit = send.sends(Action::Form(FormAction::Edit(entry.name.clone())));
    // Under the heading Goblin, `Goblin Scimitar` is Scimitar.
    let within_group = |group| entry.name.strip_prefix(group)?.strip_prefix(' ');
    let name = entry.card().heading().and_then(within_group).unwrap_or(&entry.name).to_owned();
    html! {
        <li class={classes!("card", is_fresh.then_some("fresh"), entry.card().is_pinned.then_some("pinned"))}>
            <Button look={Look::Own} class="card-face" onclick={send.sends(Action::Card(entry.name.clone()))}>
                <span class="card-name">{ name }</span>{ " " }
                <span class="card-details">
                    <code>{ excerpt(details) }</code>{ " " }
                    if read.is_none() {
                        <span class="broken">{ "cannot be rolled" }</span>
                    } else if !is_table {
                        <span>{ format!("{lead} {}", means.join(", ")) }</span>
                    }
                </span>
                { " " }
                <span class={classes!("last", (last.len() > 3).then_some("long"))}>{ last }</span>
            </Button>
            <Button look={Look::Own} class="card-edit" label={format!("Edit {}", entry.name)} onclick={onedit}>{ "⋮" }</Button>
        </li>
    }
}
