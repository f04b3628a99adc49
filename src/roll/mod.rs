//! The Roll view: the command line, the result, the cards and the history.

mod actions;
mod asking;
mod card_form;
mod cards;
mod changes;
mod charted;
mod chips;
mod command_line;
mod commands;
mod dialog;
mod form;
mod history;
mod keypad;
mod keys;
mod line;
mod odds_panel;
mod request;
mod standing;
mod state;
mod table;
mod table_editor;
mod table_form;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod turn_tests;
mod values;

use std::rc::Rc;

use astragal_store::{History, LastResults};
use yew::prelude::*;
use yew_autoprops::autoprops;

use self::actions::ResultActions;
use self::cards::SavedRolls;
pub use self::changes::ChangeAction;
use self::changes::Mode;
use self::chips::Chips;
use self::command_line::CommandBox;
pub use self::dialog::RollDialog;
#[cfg(test)]
pub use self::form::FormAction;
use self::history::HistoryList;
use self::keypad::Keypad;
use self::odds_panel::OddsPanel;
pub use self::state::{Action, COMMAND_LINE, State};
use super::session::{Desk, Rolled};
use super::shared::Shared;
use super::ui::{Picking, ResultBar, Sends, Strip};

pub const SCROLLER: &str = "scroller";

#[autoprops]
#[component]
pub fn RollView(
    state: &Shared<State>,
    desk: &Desk,
    history: &Rc<History>,
    last: &Rc<LastResults>,
    send: &Callback<Action>,
) -> Html {
    let onpick = use_callback(send.clone(), |index, send| send.emit(Action::PickResult(index)));
    let onopenround =
        use_callback(send.clone(), |plan, send| send.emit(Action::OpenRound(Box::new(plan))));
    let ondie = use_callback(send.clone(), |pick, send| {
        send.emit(Action::Change(ChangeAction::Toggle(pick)))
    });
    let table = &state.table;
    let character = &desk.character;
    let has_cards = !desk.catalogue().rolls.is_empty();
    let left_out = table.left_out();
    let footnote = (left_out > 0)
        .then(|| format!("{left_out} more were rolled. Their results are on their cards."));
    let picking = table.play().map(|_| Picking {
        picks: if let Mode::Picking(picks) = &table.mode { Some(picks.clone()) } else { None },
        ondie,
    });
    let prompt = match table.mode {
        Mode::Plain => None,
        Mode::Adding => Some("Tap a card, or roll what joins the marked part."),
        Mode::Picking(_) => Some("Tap the dice to throw again."),
    };
    let can_repeat = table.play().is_some() || history.of(&character.id).next().is_some();
    let is_line_empty = state.line.text.trim().is_empty();
    let charted = state.charted(character);
    let is_previewing = charted.as_ref().is_some_and(|charted| charted.result.is_none())
        && state.preview.is_some()
        && table.mode != Mode::Adding;
    let class = classes!(
        "table-top",
        has_cards.then_some("has-cards"),
        (table.rolled == Rolled::Nothing).then_some("bare"),
        is_previewing.then_some("previewing"),
        (state.is_chart_open && table.picked_result().is_some()).then_some("chart-open"),
        (table.mode == Mode::Adding).then_some("adding"),
    );
    let thrown =
        state.line.command(character).and_then(|command| state.as_thrown(&command, character));
    let is_attacking = table.play().is_some_and(|play| play.attacks() > 0);
    html! {
        // After Add, the second tap of a double tap would roll the card by itself.
        <div {class} data-once={(table.mode == Mode::Adding).then_some("")}>
            <div class="dock">
                <CommandBox line={&state.line} asking={state.asking(character)} {thrown} {prompt} {can_repeat} keypad={state.keypad} {desk} {send} />
                <Keypad shown={state.keypad} {send} />
            </div>
            <div class="landing">
                <ResultBar
                    rolled={table.rolled.clone()}
                    serial={table.serial}
                    picked={(!is_previewing).then_some(table.picked)}
                    {onpick}
                    {picking}
                    average_attack={desk.book.average_attack()}
                    {onopenround}
                    {footnote}
                >
                    if let Some(shown) = table.picked_result() {
                        <Strip {shown} is_open={state.is_chart_open} onclick={send.sends(Action::ToggleChart)} />
                    }
                </ResultBar>
                <ResultActions
                    allowed={table.allowed()}
                    mode={table.mode.clone()}
                    can_repeat={(!is_line_empty || !can_repeat).then_some(can_repeat)}
                    {send}
                />
            </div>
            <Chips edge={state.edge} {is_attacking} {desk} {send} />
            <div class="scroller" id={SCROLLER}>
                <OddsPanel {charted} is_newcomer={character.rolls.is_empty()} {send} />
                // Each character has its own search and page.
                <><SavedRolls key={character.id.clone()} {desk} {last} fresh={table.card_name().map(str::to_owned)} {send} /></>
                <HistoryList {history} character={character.id.clone()} {send} />
            </div>
        </div>
    }
}
