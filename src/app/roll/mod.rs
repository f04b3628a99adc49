//! The Roll view: the command line, the result, the cards and the history.

mod asking;
mod cards;
mod command_line;
mod dialog;
mod form;
mod history;
mod keypad;
mod keys;
mod line;
mod odds_panel;
mod state;
mod table;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use yew::prelude::*;

use self::cards::SavedRolls;
use self::command_line::CommandBox;
pub use self::dialog::RollDialog;
#[cfg(test)]
pub use self::form::FormAction;
use self::history::HistoryList;
use self::keypad::{Edges, Keypad};
use self::odds_panel::OddsPanel;
pub use self::state::{Action, COMMAND_LINE, State};
use super::session::Desk;
use super::shared::Shared;
use super::ui::ResultBar;
use crate::book::{History, LastResults};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub desk: Desk,
    pub history: Rc<History>,
    pub last: Rc<LastResults>,
    pub send: Callback<Action>,
}

#[component]
pub fn RollView(Props { state, desk, history, last, send }: &Props) -> Html {
    let onpick = use_callback(send.clone(), |index, send| send.emit(Action::PickResult(index)));
    let onopenround =
        use_callback(send.clone(), |plan, send| send.emit(Action::OpenRound(Box::new(plan))));
    let table = &state.table;
    let has_cards = !desk.catalogue().rolls.is_empty();
    let left_out = table.left_out();
    let footnote = (left_out > 0)
        .then(|| format!("{left_out} more were rolled. Their results are on their cards."));
    html! {
        <>
            <div class="dock">
                <CommandBox line={&state.line} asking={state.asking(&desk.character)} edge={state.edge} {desk} {send} />
                <Keypad shown={state.keypad} {send} />
                <Edges edge={state.edge} can_crit={table.can_crit()} keypad={state.keypad} {send} />
            </div>
            <ResultBar
                rolled={table.rolled.clone()}
                serial={table.serial}
                picked={state.preview.is_none().then_some(table.picked)}
                {onpick}
                average_attack={desk.book.average_attack()}
                {onopenround}
                {footnote}
            />
            <div class={classes!("scroller", has_cards.then_some("has-cards"))}>
                <OddsPanel charted={state.charted(&desk.character)} {send} />
                // Each character has its own search and page.
                <><SavedRolls key={desk.character.id.clone()} {desk} {last} fresh={table.saved_name.clone()} replies={state.line.replies.clone()} {send} /></>
                <HistoryList {history} {send} />
            </div>
        </>
    }
}
