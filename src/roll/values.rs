//! Values as chips. One that is a plain number can be counted up and down.

use std::rc::Rc;

use astragal_engine::excerpt;
use astragal_store::{Character, Entry};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::form::FormAction;
use super::standing::StandingAction;
use super::state::Action;
use crate::format::whole;
use crate::ui::{Button, Heading, Look, Pager, Sends, page_of};

const VALUES_PER_PAGE: usize = 100;

/// Whether it stands above the cards, and not among the values.
pub fn is_at_hand(entry: &Entry) -> bool {
    let card = entry.card();
    card.is_pinned || card.max.is_some()
}

/// Whether its dialog leads with an amount to take away or give back.
pub fn is_counted_by_amount(entry: &Entry) -> bool {
    is_at_hand(entry) && entry.counter().is_ok()
}

pub fn value_chip(entry: &Entry, character: &Character, send: &Callback<Action>) -> Html {
    let onedit = send.sends(Action::Form(FormAction::Edit(entry.name.clone())));
    let name = &entry.name;
    let Ok(counter) = entry.counter() else {
        let broken = if character.line(entry.text()).is_err() { " (cannot be read)" } else { "" };
        return html! {
            <Button key={entry.key.clone()} look={Look::Chip} onclick={onedit}>{ format!("{name} {}{broken}", excerpt(entry.text())) }</Button>
        };
    };
    let step = |by: i64, word: &str, sign: &'static str| {
        let onclick = send.sends(Action::Standing(StandingAction::Count(name.clone(), by)));
        html! { <Button label={format!("{word} {name}")} disabled={counter.plus(by) == counter.value} {onclick}>{ sign }</Button> }
    };
    let most = counter.max.map(|max| format!("/{}", whole(max)));
    html! {
        <div class="counter" key={entry.key.clone()}>
            { step(-1, "Lower", "−") }
            <Button look={Look::Own} onclick={onedit}>
                <small>{ name }</small>{ " " }<span aria-live="polite">{ whole(counter.value) }{ most }</span>
            </Button>
            { step(1, "Raise", "+") }
        </div>
    }
}

#[autoprops]
#[component]
pub fn Values(values: &Vec<Entry>, character: &Rc<Character>, send: &Callback<Action>) -> Html {
    let page = use_state(|| 0);
    let can_reset =
        values.iter().any(|entry| entry.counter().is_ok_and(|counter| counter.reset.is_some()));
    let rest: Vec<&Entry> = values.iter().filter(|entry| !is_at_hand(entry)).collect();
    let shown = &rest[page_of(rest.len(), VALUES_PER_PAGE, *page)];
    html! {
        <>
            <Heading title="Values">
                if can_reset {
                    <Button onclick={send.sends(Action::Standing(StandingAction::ResetCounters))}>{ "Reset counters" }</Button>
                }
            </Heading>
            <Pager count={rest.len()} per_page={VALUES_PER_PAGE} page={*page} onturn={page.setter().to_callback()} />
            <div class="chips">
                <>{ for shown.iter().map(|entry| value_chip(entry, character, send)) }</>
                <Button look={Look::FaintChip} label="+ add a value" onclick={send.sends(Action::Form(FormAction::NewValue))}>
                    { "+ add" }
                </Button>
            </div>
        </>
    }
}
