//! The newest result, with its dice and its luck.

use yew::prelude::*;

use super::dice::workings;
use super::{Button, Look, QuickAnswer, Sends};
use crate::app::format::whole;
use crate::app::jobs::{NO_OUTCOME, OddsOf, Urgency, use_chance, use_one};
use crate::app::session::{Rolled, Shown};
use crate::app::shared::Shared;
use crate::book::{Title, brief};
use crate::check::ResultKind;
use crate::damage::Plan;
use crate::roll::{Mark, RolledDie};

pub const RESULT: &str = "result";
/// With more results than this, or more dice, only the picked one shows its dice.
const MOST_IN_FULL: usize = 12;
const MOST_DICE_IN_FULL: usize = 150;
/// Results past this many are plain text, and cannot be picked.
const MOST_PICKABLE: usize = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rolled: Rolled,
    /// Counts the results, so that a repeat of the same total still shows as new.
    pub serial: u32,
    /// Which of several results is charted, if any is.
    pub picked: Option<usize>,
    pub onpick: Callback<usize>,
    pub average_attack: f64,
    pub onopenround: Callback<Plan>,
    /// A line under the result.
    #[prop_or_default]
    pub footnote: Option<String>,
}

#[component]
pub fn ResultBar(props: &Props) -> Html {
    let content = match &props.rolled {
        Rolled::Nothing => Html::default(),
        Rolled::Note(note) => html! { <p class="note">{ note }</p> },
        Rolled::Quick(quick) => html! {
            <QuickAnswer {quick} average_attack={props.average_attack} onopen={&props.onopenround} />
        },
        Rolled::Dice(results) => html! {
            <Results results={results.clone()} picked={props.picked} onpick={&props.onpick} />
        },
    };
    // Switching between two like animations plays one again without rebuilding the element.
    let turn = if props.serial.is_multiple_of(2) { "even" } else { "odd" };
    let is_empty = props.rolled == Rolled::Nothing;
    html! {
        <div class={classes!("result-bar", is_empty.then_some("empty"))}>
            <div
                class={classes!("result", turn)}
                id={RESULT}
                role="status"
                aria-label="Result"
                tabindex={(!is_empty).then_some("0")}
            >
                { content }
                if let Some(footnote) = &props.footnote {
                    <p class="footnote">{ footnote }</p>
                }
            </div>
            if let Some(shown) = props.picked.and_then(|picked| props.rolled.results().get(picked)) {
                <Luck {shown} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    results: Vec<Shared<Shown>>,
    picked: Option<usize>,
    onpick: Callback<usize>,
}

#[component]
fn Results(ResultsProps { results, picked, onpick }: &ResultsProps) -> Html {
    if let [shown] = results.as_slice() {
        return html! { <div class="outcome"><InFull {shown} /></div> };
    }
    let pick = |index: usize, look, class: Classes, face: Html| {
        html! { <Button {look} {class} pressed={*picked == Some(index)} onclick={onpick.sends(index)}>{ face }</Button> }
    };
    let size =
        |shown: &Shared<Shown>| shown.outcome.dice().take(50).count() + shown.outcome.pieces.len();
    if results.len() <= MOST_IN_FULL && results.iter().map(size).sum::<usize>() <= MOST_DICE_IN_FULL
    {
        let in_full = |(index, shown): (usize, &Shared<Shown>)| {
            pick(index, Look::Own, classes!("outcome"), html! { <InFull {shown} /> })
        };
        return html! { <div class="outcomes">{ for results.iter().enumerate().map(in_full) }</div> };
    }
    let label =
        |shown: &Shared<Shown>| format!("{} {}", shown.title.name, brief(&shown.outcome, whole));
    let chip = |(index, shown)| pick(index, Look::Chip, Classes::new(), label(shown).into());
    let rest: Vec<String> = results.iter().skip(MOST_PICKABLE).map(label).collect();
    html! {
        <>
            <div class="chips">{ for results.iter().enumerate().take(MOST_PICKABLE).map(chip) }</div>
            if !rest.is_empty() {
                <p class="note">{ rest.join(", ") }</p>
            }
            if let Some(shown) = results.get(picked.unwrap_or(0)) {
                <div class="outcome one-of-many"><InFull {shown} /></div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ShownProps {
    shown: Shared<Shown>,
}

fn natural(die: &RolledDie) -> Html {
    let class = classes!("callout", (die.mark == Some(Mark::Fumble)).then_some("bad"));
    html! { <b {class}>{ format!("Natural {}", die.faces.first().unwrap_or(&die.value)) }</b> }
}

#[component]
fn InFull(ShownProps { shown }: &ShownProps) -> Html {
    let outcome = &shown.outcome;
    let total = whole(outcome.headline());
    let size = match total.chars().count() {
        0..=3 => None,
        4..=6 => Some("long"),
        7..=9 => Some("longer"),
        _ => Some("longest"),
    };
    // A crit has a callout of its own, and an edge shows in the dice.
    let name = Title { crit: false, edge: None, ..shown.title.clone() }.to_string();
    let names = [Some(name).filter(|name| !name.is_empty()), shown.roll.comment.clone()];
    let words = (outcome.kind == ResultKind::Named).then(|| outcome.words().unwrap_or(NO_OUTCOME));
    let failed = outcome.passed() == Some(false);
    html! {
        <>
            <span class="headline">
                if let Some(words) = words {
                    <strong class={classes!("words", (words.chars().count() > 24).then_some("long"))}>{ words }</strong>{ " " }
                }
                <strong class={classes!("total", size)}>{ total }</strong>{ " " }
                if let Some(verdict) = outcome.verdict() {
                    <b class={classes!("verdict", failed.then_some("bad"))}>{ verdict }</b>
                }
            </span>
            { " " }
            <span class="story">
                <span class="caption">
                    <span>{ names.into_iter().flatten().collect::<Vec<_>>().join(": ") }</span>
                    { for outcome.marked().map(natural).take(2) }
                    if shown.title.crit {
                        <b class="callout">{ "Crit" }</b>
                    }
                </span>
                { " " }
                { workings(outcome) }
            </span>
        </>
    }
}

/// How often a roll does as well as this one did.
#[component]
fn Luck(ShownProps { shown }: &ShownProps) -> Html {
    let question = use_memo(shown.clone(), |shown| shown.roll.as_good_as(&shown.outcome));
    let chance = use_chance((*question).as_ref().map(|(roll, test)| (OddsOf::from(roll), *test)));
    let report = use_one(shown.outcome_index().map(|_| OddsOf::from(&shown.roll)), Urgency::Chart);
    let of_outcome = report
        .ok()
        .and_then(|report| Some(report.outcomes.get(shown.outcome_index()?)?.chance.percent()));
    html! {
        if let Some(chance) = of_outcome {
            <p class="luck"><strong>{ chance }</strong><span>{ "of rolls" }<span class="wide-only">{ " give this" }</span></span></p>
        } else if let (Some(chance), Some((_, test))) = (chance, &*question) {
            <p class="luck">
                <strong>{ chance.percent() }</strong>
                <span><span class="wide-only">{ "of rolls give " }</span>{ test.words_with(&whole(test.number)) }</span>
            </p>
        }
    }
}
