//! Saved builds, and examples to start from.

use astragal_store::{Build, Section};
use astragal_tabletop::damage::Plan;
use serde_json::json;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::Props;
use super::state::Action;
use crate::session::{Desk, Naming};
use crate::ui::{Button, Heading, Look, NameDialog, Pager, Sends, page_of};

const PER_PAGE: usize = 50;
/// As many as fit in one row of a phone.
const FIRST_EXAMPLES: usize = 3;

pub fn examples() -> Vec<Build> {
    let target = json!({ "ac": 16, "hp": 20 });
    let fighter =
        json!({ "bonus": 7, "count": 2, "critOn": 19, "damage": "2d6ro<=2 + 4 slashing" });
    let rogue = json!({ "bonus": 7, "mode": "advantage", "damage": "1d8 + 4 piercing" });
    let by_level = json!({
        "bonus": "5 + (?{Level|5 in 1..20} - 1) / 4",
        "count": "1 + (?{Level} >= 5) + (?{Level} >= 11) + (?{Level} >= 20)",
        "damage": "1d6 + 3 piercing",
        "after": [{ "on": "hit", "gives": "advantage" }],
    });
    let rounds = [
        ("Fighter", json!({ "target": target, "attacks": [fighter] })),
        ("Rogue", json!({ "target": target, "attacks": [rogue], "firstHit": "3d6 piercing" })),
        (
            "Fireball",
            json!({ "target": { "ac": 16, "save": 2, "hp": 20 }, "saves": [{ "dc": 15, "damage": "8d6 fire" }] }),
        ),
        ("By level", json!({ "target": target, "attacks": [by_level] })),
    ];
    let build = |(name, round): (&str, _)| {
        Some(Build { name: name.into(), round: Plan::read(&round).ok()? })
    };
    rounds.into_iter().filter_map(build).collect()
}

#[autoprops]
#[component]
pub fn Examples(is_blank: bool, send: &Callback<Action>) -> Html {
    html! {
        <div class="chips">
            <span class="note">{ if is_blank { "Try" } else { "Start from" } }</span>
            for build in examples().into_iter().take(if is_blank { FIRST_EXAMPLES } else { usize::MAX }) {
                <Button look={Look::Chip} onclick={send.sends(Action::Open(Box::new(build.clone())))}>{ &build.name }</Button>
            }
            if !is_blank {
                <Button look={Look::FaintChip} onclick={send.sends(Action::Clear)}>{ "Blank" }</Button>
            }
        </div>
    }
}

#[component]
pub fn Builds(Props { state, desk, send }: &Props) -> Html {
    let page = use_state_eq(|| 0);
    let saved = &desk.character.builds;
    let disabled = state.checked(&desk.character).is_err();
    let is_comparing_alone = state.is_blank() && !state.rivals(&desk.character).is_empty();
    let compare = |name: &String, pressed: bool| {
        let action = if pressed {
            Action::StopComparing(name.clone())
        } else {
            Action::CompareSaved(name.clone())
        };
        html! { <Button look={Look::Chip} label={format!("Compare {name}")} {pressed} onclick={send.sends(action)}>{ "Compare" }</Button> }
    };
    html! {
        <section class="builds">
            <Heading title="Builds">
                <Button {disabled} onclick={send.sends(Action::Keep)}>{ "Save" }</Button>
                <Button disabled={disabled && !is_comparing_alone} onclick={send.sends(Action::CopyLink)}>{ "Copy link" }</Button>
            </Heading>
            <Pager count={saved.len()} per_page={PER_PAGE} page={*page} onturn={page.setter().to_callback()} />
            <ul class="rows" aria-label="Builds">
                for name in saved[page_of(saved.len(), PER_PAGE, *page)].iter().map(|entry| &entry.name) {
                    <li>
                        <Button look={Look::Row} onclick={send.sends(Action::OpenSaved(name.clone()))}>{ name }</Button>
                        { compare(name, state.compares_saved(name)) }
                        <Button label={format!("Delete {name}")} once=true onclick={send.sends(Action::Delete(name.clone()))}>{ "✕" }</Button>
                    </li>
                }
                for build in state.linked() {
                    <li>
                        <Button look={Look::Row} onclick={send.sends(Action::Inspect(Box::new(build.clone())))}>{ &build.name }</Button>
                        <small class="note">{ "not saved" }</small>
                        { compare(&build.name, true) }
                    </li>
                }
            </ul>
            if !state.is_blank() {
                <Examples is_blank=false {send} />
            }
        </section>
    }
}

#[autoprops]
#[component]
pub fn BuildDialog(naming: &Naming, desk: &Desk, send: &Callback<Action>) -> Html {
    html! {
        <NameDialog
            title="Keep this build"
            naming={naming.clone()}
            caution={naming.caution(&desk.book, Section::Builds, "build")}
            onname={send.reform(Action::Name)}
            onsave={send.sends(Action::Save)}
            onclose={send.sends(Action::Close)}
        />
    }
}
