//! The Damage view: a round's form, its answers, and the saved builds.

mod answers;
mod attack;
mod builds;
mod comparing;
mod editing;
mod fields;
mod form;
mod quick;
mod state;
mod target;
#[cfg(test)]
mod tests;

use yew::prelude::*;

use self::answers::Answers;
pub use self::builds::BuildDialog;
use self::builds::Builds;
use self::form::RoundForm;
use self::quick::QuickLine;
pub use self::state::{Action, State};
use super::session::ViewProps;

type Props = ViewProps<State, Action>;

#[component]
pub fn DamageView(Props { state, desk, send }: &Props) -> Html {
    html! {
        <>
            <div class="stack round">
                <RoundForm {state} {desk} {send} />
                <QuickLine {state} {desk} {send} />
            </div>
            <div class="stack answers"><Answers {state} {desk} {send} /></div>
            <Builds {state} {desk} {send} />
        </>
    }
}
