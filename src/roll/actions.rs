//! The buttons under the result.

use astragal_tabletop::play::Scale;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::changes::{Allowed, ChangeAction, Mode};
use super::state::Action;
use crate::ui::{Button, Look, Sends};

#[autoprops]
#[component]
pub fn ResultActions(
    allowed: &Allowed,
    mode: &Mode,
    /// `None` while the button beside the command line says Again.
    can_repeat: Option<bool>,
    send: &Callback<Action>,
) -> Html {
    let change = send.reform(Action::Change);
    let button = |text: &'static str, is_allowed: bool, action| {
        html! { <Button key={text} once={matches!(action, ChangeAction::Scale(_))} disabled={!is_allowed} onclick={change.sends(action)}>{ text }</Button> }
    };
    let picked = mode.picks().len();
    // Reroll keeps its place and its focus, whatever stands beside it.
    let reroll = html! {
        <Button
            key="Reroll"
            look={if picked > 0 { Look::Primary } else { Look::Quiet }}
            class="reroll"
            disabled={!allowed.reroll}
            onclick={change.sends(ChangeAction::Reroll)}
        >
            { "Reroll…" }{ (picked > 0).then(|| format!(" {picked}")) }
        </Button>
    };
    let mut buttons = match mode {
        Mode::Picking(_) => vec![
            button("Cancel", true, ChangeAction::Cancel),
            reroll,
            button("Lowest", true, ChangeAction::PickLowest),
            button("Failed", allowed.pick_failed, ChangeAction::PickFailed),
        ],
        _ => vec![
            html! {
                <Button key="Add" pressed={*mode == Mode::Adding} disabled={!allowed.add} onclick={change.sends(ChangeAction::Add)}>
                    { "Add" }
                </Button>
            },
            reroll,
            button("Crit", allowed.crit, ChangeAction::Crit),
            button("½", allowed.scale, ChangeAction::Scale(Scale::Half)),
            button("×2", allowed.scale, ChangeAction::Scale(Scale::Double)),
        ],
    };
    if let Some(can_repeat) = can_repeat.filter(|_| !matches!(mode, Mode::Picking(_))) {
        buttons.push(html! {
            <Button key="Again" disabled={!can_repeat} onclick={send.sends(Action::Repeat)}>{ "Again" }</Button>
        });
    }
    html! { <div class={classes!("result-actions", matches!(mode, Mode::Picking(_)).then_some("picking"))}>{ for buttons }</div> }
}
