//! The sheet on the table. Nothing above its rows changes size as they are tapped.

use astragal_engine::Roller;
use astragal_store::NamedSheet;
use astragal_tabletop::traits::{FULL_SCORE, PAIRS, Preset, Sheet, Trait};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::Props;
use super::presets::current;
use super::state::Action;
use crate::format::percent;
use crate::ui::{Button, Look, Sends};

const EXAMPLE_SEED: u64 = 3;

#[component]
pub fn SheetPanel(Props { state, desk, send }: &Props) -> Html {
    let Some(NamedSheet { name, sheet }) = state.current() else {
        let sheet = Sheet::roll(&mut Roller::seeded(EXAMPLE_SEED), Vec::new());
        return html! {
            <section class="panel sheet worked-example">
                <h2>{ format!("An example: {}", sheet.summary().to_lowercase()) }</h2>
                <p class="note">{ "A character has thirteen pairs of traits, as in Pendragon. Roll your own, with any presets before the roll or after it." }</p>
                <div aria-hidden="true" inert=true>
                    for index in 0..PAIRS {
                        <PairRow sheet={sheet.clone()} {index} story={None::<String>} {send} />
                    }
                </div>
            </section>
        };
    };
    let has_changed = |own: &&Preset| {
        current(&desk.book, &own.name).is_some_and(|now| now.preset.biases != own.biases)
    };
    let check = state.check.as_ref();
    html! {
        <section class="panel sheet">
            if !name.is_empty() {
                <h2>{ name }</h2>
            }
            <p class="summary" role="status" aria-label="Result" tabindex="0">
                { format!("{}. ", sheet.summary()) }
                if let Some((_, story)) = check {
                    <span class="unseen">{ story }</span>
                }
            </p>
            <div class="actions">
                <Button onclick={send.sends(Action::KeepSheet)}>{ "Save" }</Button>
                <Button onclick={send.sends(Action::Copy(sheet.text(name)))}>{ "Copy as text" }</Button>
                <Button onclick={send.sends(Action::CopyLink)}>{ "Copy link" }</Button>
            </div>
            <p class="note">{ "Tap a trait to check it, or an arrow to bias it. The dice stay as they fell." }</p>
            <p class="note">{ "A trait that is far enough from the middle is notable, and shown in colour. Under each is the chance that a new roll, with the same bias, would make it so." }</p>
            <ul aria-label="Pairs">
                for index in 0..PAIRS {
                    <PairRow sheet={sheet.clone()} {index} story={check.filter(|(pair, _)| *pair == index).map(|(_, story)| story.clone())} {send} />
                }
            </ul>

            <div class="chips">
                for bias in &sheet.biases {
                    <Button
                        look={Look::Chip}
                        label={format!("Remove {} {:+}", bias.toward.name(), bias.amount)}
                        once=true
                        onclick={send.sends(Action::RemoveBias(bias.toward))}
                    >
                        { format!("{} {:+} ✕", bias.toward.name(), bias.amount) }
                    </Button>
                }
            </div>
            for own in sheet.presets.iter().filter(has_changed) {
                <p class="hint">
                    <span>{ format!("This sheet has {} as it was. New rolls take it as it is now.", own.name) }</span>
                    <Button look={Look::Fix} onclick={send.sends(Action::UseCurrent(own.name.clone()))}>{ "Update this sheet" }</Button>
                </p>
            }
        </section>
    }
}

#[autoprops]
#[component]
fn PairRow(sheet: &Sheet, index: usize, story: &Option<String>, send: &Callback<Action>) -> Html {
    let pair = sheet.pair(index);
    let virtue = Trait::virtue(index);
    let side = |side: Trait, chance| {
        html! {
            <Button look={Look::Own} class={classes!("side", sheet.is_notable(side).then_some("notable"))} onclick={send.sends(Action::Check(side))}>
                <span>{ side.name() }</span>{ " " }
                <b>{ sheet.value(side) }</b>{ " " }
                <small>{ format!("{} notable", percent(chance)) }</small>
            </Button>
        }
    };
    let arrow = |side: Trait, face| {
        html! {
            <Button look={Look::Own} class="nudge" label={format!("More {}", side.name())} onclick={send.sends(Action::Lean(side))}>
                { face }
            </Button>
        }
    };
    let middle = FULL_SCORE / 2;
    let lean = pair.score - middle;
    let dice = sheet.dice[index].map(|face| face.to_string()).join(" + ");
    let bias = (pair.bias != 0)
        .then(|| format!(", bias {}{}", if pair.bias > 0 { "+" } else { "−" }, pair.bias.abs()));
    html! {
        <li class={classes!("pair", story.is_some().then_some("checked"))}>
            { side(virtue, pair.virtue_chance) }
            { arrow(virtue, "‹") }
            <div class="scale">
                <svg viewBox="0 0 20 1" preserveAspectRatio="none" aria-hidden="true">
                    <rect class="track" width={FULL_SCORE.to_string()} height="1" />
                    <rect
                        class={if lean > 0 { "virtue" } else { "vice" }}
                        x={(middle - lean.max(0)).to_string()}
                        width={lean.abs().to_string()}
                        height="1"
                    />
                </svg>
                <small>{ dice }{ bias }</small>
            </div>
            { arrow(virtue.opposite(), "›") }
            { side(virtue.opposite(), pair.vice_chance) }
            <p class="check" aria-hidden="true">{ story.clone() }</p>
        </li>
    }
}
