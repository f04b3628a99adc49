//! The Odds view: up to eight rolls on one chart.

mod answers;
mod contest;
mod row;
mod rows;
mod state;
mod tables;
#[cfg(test)]
mod tests;

use yew::prelude::*;

use self::answers::Answers;
use self::rows::RollList;
pub use self::state::{Action, State};
use super::session::ViewProps;

type Props = ViewProps<State, Action>;

#[component]
pub fn OddsView(Props { state, desk, send }: &Props) -> Html {
    html! {
        <>
            <RollList {state} {desk} {send} />
            <div class="stack answers"><Answers {state} {desk} {send} /></div>
        </>
    }
}
