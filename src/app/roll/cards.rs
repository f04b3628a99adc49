//! Saved rolls as cards, and values as chips.

use std::rc::Rc;

use yew::prelude::*;

use super::asking::AllReplies;
use super::form::FormAction;
use super::state::Action;
use crate::app::jobs::{OddsOf, Urgency, use_odds};
use crate::app::session::Desk;
use crate::app::ui::{Button, Heading, Look, Pager, Sends, TextBox, page_of, prose};
use crate::book::{Character, Entry, LastResults, Replies, filing_key};
use crate::check::{Line, name_key};
use crate::notation::excerpt;

/// Only the cards on the page are read, and have their means worked out.
const CARDS_PER_PAGE: usize = 24;
const VALUES_PER_PAGE: usize = 100;
const MOST_MEANS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub last: Rc<LastResults>,
    /// The name of the card that was rolled last.
    pub fresh: Option<String>,
    pub replies: AllReplies,
    pub send: Callback<Action>,
}

#[component]
pub fn SavedRolls(Props { desk, last, fresh, replies, send }: &Props) -> Html {
    let search = use_state(String::new);
    let page = use_state(|| 0);
    let catalogue = desk.catalogue();
    let wanted = filing_key(&name_key(&search));
    let is_wanted = |entry: &&Entry| wanted.is_empty() || filing_key(&entry.key).contains(&wanted);
    let rolls: Vec<&Entry> = catalogue.rolls.iter().filter(is_wanted).collect();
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
    let character = &desk.character;
    html! {
        <section class="saved">
            <Heading title="Saved rolls">
                if !catalogue.rolls.is_empty() {
                    <Button onclick={send.sends(Action::RollAll)}>{ "Roll all" }</Button>
                }
            </Heading>
            if can_search {
                <TextBox label="Find by name" placeholder="Find by name" value={(*search).clone()} ontype={onsearch} />
            }
            <Pager count={rolls.len()} per_page={CARDS_PER_PAGE} page={*page} {onturn} />
            <ul class="cards" aria-label="Saved rolls">
                for entry in &rolls[page_of(rolls.len(), CARDS_PER_PAGE, *page)] {
                    <Card
                        key={entry.key.clone()}
                        entry={(*entry).clone()}
                        {character}
                        replies={replies.of(&Some(entry.key.clone()))}
                        last={last.get(&character.id, &entry.key).unwrap_or("").to_owned()}
                        is_fresh={fresh.as_ref() == Some(&entry.name)}
                        {send}
                    />
                }
            </ul>
            if catalogue.rolls.is_empty() {
                <p class="note">{ prose("Name a roll to keep it here, like `Long sword 1d8+3`.") }</p>
            }
            <Values {values} {character} {send} />
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    entry: Entry,
    character: Rc<Character>,
    replies: Replies,
    last: String,
    is_fresh: bool,
    send: Callback<Action>,
}

#[component]
fn Card(CardProps { entry, character, replies, last, is_fresh, send }: &CardProps) -> Html {
    let line = use_memo(
        (entry.clone(), character.clone(), replies.clone()),
        |(entry, character, replies)| {
            character.answered(entry.text(), character.line(entry.text())?, replies)
        },
    );
    let parts = (*line).as_ref().map(Line::parts).unwrap_or_default();
    // What a tap will answer matters more than the notation.
    let answers =
        (*line).iter().flat_map(Line::asks).map(|ask| format!("{} {}", ask.name(), ask.answer()));
    let answers = answers.collect::<Vec<_>>().join(", ");
    let questions = parts.iter().take(MOST_MEANS).map(|part| OddsOf::from(&part.roll)).collect();
    let reports = use_odds(questions, Urgency::Aside);
    let means = parts.iter().zip(reports).map(|(part, report)| match report {
        Ok(report) if part.roll.is_check() => report.success_text(),
        Ok(report) => report.mean_text(1),
        Err(_) => "…".to_owned(),
    });
    let means: Vec<String> =
        means.chain((parts.len() > MOST_MEANS).then(|| "…".to_owned())).collect();
    let lead = if parts.iter().all(|part| part.roll.is_check()) { "success" } else { "avg" };
    let onedit = send.sends(Action::Form(FormAction::Edit(entry.name.clone())));
    html! {
        <li class={classes!("card", is_fresh.then_some("fresh"))}>
            <Button look={Look::Own} class="card-face" onclick={send.sends(Action::Card(entry.name.clone()))}>
                <span class="card-name">{ &entry.name }</span>{ " " }
                <span class="card-details">
                    <code>{ excerpt(if answers.is_empty() { entry.text() } else { &answers }) }</code>{ " " }
                    if line.is_ok() {
                        <span>{ format!("{lead} {}", means.join(", ")) }</span>
                    } else {
                        <span class="broken">{ "cannot be rolled" }</span>
                    }
                </span>
                { " " }
                <span class={classes!("last", (last.len() > 3).then_some("long"))}>{ last }</span>
            </Button>
            <Button look={Look::Own} class="card-edit" label={format!("Edit {}", entry.name)} onclick={onedit}>{ "⋮" }</Button>
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct ValuesProps {
    values: Vec<Entry>,
    character: Rc<Character>,
    send: Callback<Action>,
}

#[component]
fn Values(ValuesProps { values, character, send }: &ValuesProps) -> Html {
    let page = use_state(|| 0);
    let send = send.reform(Action::Form);
    let chip = |entry: &Entry| {
        let broken = if character.line(entry.text()).is_err() { " (cannot be read)" } else { "" };
        html! {
            <Button key={entry.key.clone()} look={Look::Chip} onclick={send.sends(FormAction::Edit(entry.name.clone()))}>
                { format!("{} {}{broken}", entry.name, excerpt(entry.text())) }
            </Button>
        }
    };
    html! {
        <>
            <Heading title="Values" />
            <Pager count={values.len()} per_page={VALUES_PER_PAGE} page={*page} onturn={page.setter().to_callback()} />
            <div class="chips">
                <>{ for values[page_of(values.len(), VALUES_PER_PAGE, *page)].iter().map(chip) }</>
                <Button look={Look::FaintChip} label="+ add a value" onclick={send.sends(FormAction::NewValue)}>
                    { "+ add" }
                </Button>
            </div>
        </>
    }
}
