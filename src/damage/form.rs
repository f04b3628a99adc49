//! The form for a round. It starts simple, and opens up on request.

use astragal_store::{Entry, Replies};
use astragal_tabletop::damage::{
    DamagePlan, DamageSource, FieldPath, Fumble, OnSuccess, Plan, RoundFeature, SavePlan,
};
use yew::prelude::*;

use super::Props;
use super::attack::attack_fields;
use super::editing::{Change, has_details};
use super::fields::{Editor, Group};
use super::state::Action;
use super::target::target_fields;
use crate::sweeps::sweepable_asks;
use crate::ui::{Alert, Sends, picker};

const FUMBLES: [(Fumble, &str); 2] =
    [(Fumble::Miss, "Just misses"), (Fumble::EndRound, "Ends the round")];
const PORTIONS: [(OnSuccess, &str); 2] = [(OnSuccess::Half, "Half"), (OnSuccess::None, "None")];

#[component]
pub fn RoundForm(Props { state, desk, send }: &Props) -> Html {
    let onchange = use_callback(send.clone(), |change, send| send.emit(Action::Change(change)));
    let cards = use_memo(desk.character.clone(), |character| {
        // An attack has a part to hit and one for damage, which spares most texts the parser.
        let is_attack = |entry: &&Entry| {
            entry.text().contains([';', '\n']) && !character.attacks_of(entry).is_empty()
        };
        let cards = character.rolls.iter().filter(is_attack);
        Vec::from_iter(cards.map(|entry| (entry.name.clone(), entry.name.clone())))
    });
    let plan = &state.plan;
    let editor = &Editor {
        character: desk.character.clone(),
        checked: state.checked(&desk.character),
        shows_details: state.shows_details,
        typing: state.draft.as_ref().map(|(path, _)| *path),
        onchange,
    };
    let asks = state.asks(&desk.character);
    let replies = Replies::of(
        asks.iter().map(|ask| (ask.name().to_owned(), state.reply(ask, &desk.character))).collect(),
    );
    html! {
        <section class="stack">
            { target_fields(editor, state, send) }
            for (index, attack) in plan.attacks.iter().enumerate() {
                { attack_fields(editor, plan, index, attack) }
            }
            for (index, save) in plan.saves.iter().enumerate() {
                { save_fields(editor, index, save) }
            }
            <div class="chips">
                { editor.chip("+ Attack", None, Change::AddAttack) }
                { editor.chip("+ Saving throw", None, Change::AddSave) }
                { picker("Add a saved attack", cards.iter().cloned(), &editor.onchange.reform(Change::AddCard)) }
            </div>
            { once_a_round(editor, plan) }
            { sweepable_asks(&asks, &replies, &state.sweeps, &send.reform(Action::Ask)) }
            if let Some(error) = editor.error(FieldPath::Answers) {
                <Alert text={error.to_string()} />
            }
            if !state.shows_details && has_details(plan) {
                <p class="hint">{ "Some of the hidden options are set, and count in the answer." }</p>
            }
        </section>
    }
}

fn once_a_round(editor: &Editor, plan: &Plan) -> Html {
    let features = RoundFeature::shown(plan);
    let chip = |&feature: &RoundFeature| {
        let is_on = feature.is_on(plan);
        editor.chip(feature.into_str(), Some(is_on), Change::RoundFeature(feature, !is_on))
    };
    let shows = |source, damage: &DamagePlan| {
        editor.shows_details || !damage.is_blank() || editor.needs(FieldPath::Roll(source, 0))
    };
    let shows_hit = shows(DamageSource::FirstHit, &plan.first_hit);
    let shows_crit = shows(DamageSource::FirstCrit, &plan.first_crit);
    html! {
        if shows_hit || shows_crit || !features.is_empty() {
            <Group title="Once a round">
                if !features.is_empty() {
                    <div class="chips wide">{ for features.iter().map(chip) }</div>
                }
                if shows_hit {
                    { editor.damage("On the first hit, like sneak attack", DamageSource::FirstHit, &plan.first_hit) }
                }
                if shows_crit {
                    { editor.damage("On the first crit, like a smite", DamageSource::FirstCrit, &plan.first_crit) }
                }
                if editor.shows_details {
                    { editor.choice("A fumble", &FUMBLES, plan.fumble, Change::Fumble) }
                }
            </Group>
        }
    }
}

fn save_fields(editor: &Editor, index: usize, save: &SavePlan) -> Html {
    let source = DamageSource::Save(index);
    html! {
        <Group title={format!("Saving throw {}", index + 1)} onremove={editor.onchange.sends::<()>(Change::Remove(source))}>
            { editor.entry("DC", FieldPath::Dc(index), &save.dc, "15") }
            { editor.choice("On a success", &PORTIONS, save.on_success, move |portion| Change::OnSuccess(index, portion)) }
            if editor.shows_details {
                { editor.mode("Target rolls with", source, save.mode) }
            }
            { editor.damage("Damage", source, &save.damage) }
        </Group>
    }
}
