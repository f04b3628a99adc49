//! The three ways to add rows.

use astragal_engine::{Error, excerpt};
use astragal_tabletop::fight::{Fight, Foe, MOST_ROWS};
use yew::prelude::*;

use super::{form, row};
use crate::fight::forms::{FormAction, MonsterAction, MonsterForm, RowForm, Source};
use crate::session::Desk;
use crate::ui::{
    Alert, Button, Caution, Field, Look, Sends, TextArea, number_row, picker, segments, tick,
};

const MOST_CHIPS: usize = 12;

/// Such as "AC 15 · 7 hit points · Scimitar, Shortbow".
fn summary(monster: &Foe) -> String {
    let cards =
        monster.cards.iter().filter(|card| !["Check", "Save", "Skill"].contains(&&*card.name));
    let cards = Vec::from_iter(cards.map(|card| excerpt(&card.name))).join(", ");
    let figures = [
        monster.row.ac.map(|ac| format!("AC {ac}")),
        monster.row.hp.map(|hp| format!("{hp} hit points")),
        Some(cards).filter(|cards| !cards.is_empty()),
    ];
    Vec::from_iter(figures.into_iter().flatten()).join(" · ")
}

fn monster_fields(own: &MonsterForm, desk: &Desk, send: &Callback<MonsterAction>) -> Html {
    let saved = desk.book.monster_names();
    let hit_points =
        [(false, "Average"), (true, "Rolled")].map(|(rolls, name)| (rolls, name.to_owned()));
    html! {
        <>
            <Field label="Paste a stat block, or several: 5e, Pathfinder or 3.5">
                <TextArea rows=3 value={own.text.clone()} invalid={own.error.is_some()} ontype={send.reform(MonsterAction::Paste)} />
            </Field>
            if let Some(error) = &own.error {
                <Alert text={error.to_string()} />
            }
            <div class="chips" role="group" aria-label="Saved monsters">
                if saved.len() > MOST_CHIPS {
                    { picker("A saved monster", saved.iter().map(|name| (name.clone(), name.clone())), &send.reform(MonsterAction::Saved)) }
                } else {
                    for name in &saved {
                        <Button look={Look::Chip} onclick={send.sends(MonsterAction::Saved(name.clone()))}>{ format!("+ {name}") }</Button>
                    }
                }
            </div>
            for (index, wanted) in own.wanted.iter().enumerate() {
                <div role="group" aria-label={wanted.monster.name.clone()}>
                    <h3>{ &wanted.monster.name }</h3>
                    <p class="note">{ summary(&wanted.monster) }</p>
                    { number_row("How many?", 0..=MOST_ROWS as i64, wanted.count.clone(), &send.reform(move |text| MonsterAction::Count(index, text))) }
                </div>
            }
            <>{ for own.notes.iter().map(|note| html! { <Caution text={note.clone()} /> }) }</>
            if !own.wanted.is_empty() {
                { segments("Hit points", hit_points, &own.rolls_hp, &send.reform(MonsterAction::RollsHp)) }
                { tick("One initiative for all of a kind", !own.rolls_apart, &send.reform(|shares: bool| MonsterAction::RollsApart(!shares))) }
            }
        </>
    }
}

fn characters(fight: &Fight, desk: &Desk, send: &Callback<FormAction>) -> Html {
    let is_in = |id: &String| fight.rows.iter().any(|row| row.character.as_ref() == Some(id));
    let others: Vec<_> = desk
        .book
        .characters
        .iter()
        .filter(|character| !character.rolls.is_empty() && !is_in(&character.id))
        .collect();
    html! {
        if others.is_empty() {
            <p class="note">{ "There is no character with cards to add. Make one in the Menu, or add a player by name." }</p>
        } else {
            <div class="chips">
                for character in others {
                    <Button look={Look::Chip} onclick={send.sends(FormAction::AddCharacter(character.id.clone()))}>{ &character.name }</Button>
                }
            </div>
        }
    }
}

pub fn content(
    source: Source,
    monsters: &MonsterForm,
    own: &RowForm,
    fight: &Fight,
    desk: &Desk,
    error: Option<&Error>,
    send: &Callback<FormAction>,
) -> Html {
    let sources = [
        (Source::Monster, "Monsters"),
        (Source::Typed, "By name"),
        (Source::Character, "A character"),
    ];
    let another = html! { <Button once=true onclick={send.sends(FormAction::AddAnother)}>{ "Add, then another" }</Button> };
    html! {
        <div class="stack">
            <div class="switch">{ segments("What to add", sources.map(|(source, name)| (source, name.to_owned())), &source, &send.reform(FormAction::Add)) }</div>
            {
                match (source, &own.opened.character) {
                    (Source::Monster, _) => form(monster_fields(monsters, desk, &send.reform(FormAction::Monsters)), error.filter(|_| monsters.error.is_none()), Html::default(), "Add", send),
                    (Source::Character, None) => characters(fight, desk, send),
                    _ => form(row::fields(own, true, fight, desk, &send.reform(FormAction::Row)), error, another, "Add", send),
                }
            }
        </div>
    }
}
