//! The field for a quick damage command.

use astragal_store::Build;
use yew::prelude::*;

use super::Props;
use super::state::{Action, Asked};
use crate::ui::{Field, Mistake, QuickAnswer, TextBox, scolds};

#[component]
pub fn QuickLine(Props { state, desk, send }: &Props) -> Html {
    let line = &state.quick;
    let asked = line.asked(&desk.character);
    let error = (*asked).as_ref().and_then(|asked| asked.as_ref().err());
    let ontype = send.reform(Action::TypedQuick);
    let onopen = send.reform(|round| Action::Open(Box::new(Build { name: String::new(), round })));
    let answer = match (&line.note, &*asked) {
        (Some(note), _) => html! { <p class="note">{ note }</p> },
        (_, Some(Ok(Asked::Damage(quick)))) => {
            html! { <QuickAnswer {quick} average_attack={line.average.unwrap_or(desk.book.average_attack())} {onopen} /> }
        }
        (_, Some(Ok(Asked::Average(_)))) => html! { <p class="note">{ "Press Enter." }</p> },
        _ => Html::default(),
    };
    let onsubmit = send.reform(|event: SubmitEvent| {
        event.prevent_default();
        Action::SubmitQuick
    });
    html! {
        <form class="quick" {onsubmit}>
            <Field label="Quick command">
                <TextBox
                    value={line.text.clone()}
                    placeholder="mean 25 16/16/9 5d6+20"
                    enterkeyhint="go"
                    notation=true
                    invalid={error.is_some_and(|error| scolds(error, line.is_submitted))}
                    ontype={&ontype}
                />
            </Field>
            if let Some(error) = error {
                <Mistake source={line.text.clone()} error={error.clone()} insist={line.is_submitted} onfix={ontype} />
            }
            <div role="status" aria-label="Result">{ answer }</div>
        </form>
    }
}
