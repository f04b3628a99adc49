//! The fields of asks that can be swept.

use astragal_engine::{Ask, excerpt};
use astragal_store::Replies;
use yew::prelude::*;

use super::axes::{MOST_AXES, Sweeps, first_range};
use crate::ui::{Alert, Button, Look, Sends, TextBox, ask_field};

#[derive(Clone, Debug)]
pub enum AskChange {
    Reply(Ask, String),
    /// Sweeps it over the range in this text, or holds it.
    Sweep(Ask, Option<String>),
}

/// A choice is swept over all that it offers, so it has nothing to type.
fn range_field(ask: &Ask, range: &str, ontype: &Callback<String>) -> Html {
    let (low, high) = first_range(ask);
    html! {
        <div class="ask swept">
            <span aria-hidden="true">{ excerpt(&ask.label()) }</span>
            if ask.choices().is_empty() {
                <TextBox label={format!("Range of {}", ask.name())} placeholder={format!("{low}..{high}")} value={range.to_owned()} {ontype} />
            } else {
                <b>{ "Each choice" }</b>
            }
        </div>
    }
}

pub fn sweepable_asks(
    asks: &[Ask],
    replies: &Replies,
    sweeps: &Sweeps,
    onchange: &Callback<AskChange>,
) -> Html {
    let swept = sweeps.swept(asks);
    let field = |ask: &Ask| {
        let range = swept.iter().find(|(other, _)| *other == ask).map(|(_, range)| *range);
        let asked = ask.clone();
        let onsweep = onchange.reform(move |range| AskChange::Sweep(asked.clone(), range));
        html! {
            <div class="sweepable" key={ask.name()}>
                if let Some(range) = range {
                    { range_field(ask, range, &onsweep.reform(Some)) }
                } else {
                    { ask_field(ask, replies, &onchange.reform(|(ask, text)| AskChange::Reply(ask, text))) }
                }
                <Button
                    look={Look::Chip}
                    label={format!("Sweep {}", ask.name())}
                    pressed={range.is_some()}
                    disabled={range.is_none() && swept.len() == MOST_AXES}
                    onclick={onsweep.sends(range.is_none().then(String::new))}
                >
                    { "Sweep" }
                </Button>
            </div>
        }
    };
    html! {
        <>
            if !asks.is_empty() {
                <div class="asks">{ for asks.iter().map(field) }</div>
            }
            if let Err(text) = sweeps.axes(asks) {
                <Alert {text} />
            }
        </>
    }
}
