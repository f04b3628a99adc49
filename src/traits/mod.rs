//! The Traits view: Pendragon personalities, alone or in a group.

mod dialogs;
mod lists;
mod maker;
mod presets;
mod sheet;
mod state;
#[cfg(test)]
mod tests;

use yew::prelude::*;

pub use self::dialogs::TraitsDialog;
use self::lists::{GroupList, SavedSheets};
use self::maker::Maker;
use self::sheet::SheetPanel;
pub use self::state::{Action, State};
use super::session::ViewProps;

type Props = ViewProps<State, Action>;

#[component]
pub fn TraitsView(Props { state, desk, send }: &Props) -> Html {
    html! {
        <>
            <div class="stack round">
                <Maker {state} {desk} {send} />
                if state.group.len() > 1 {
                    <GroupList {state} {desk} {send} />
                }
            </div>
            <div class="answers"><SheetPanel {state} {desk} {send} /></div>
            if !desk.character.sheets.is_empty() {
                <SavedSheets {state} {desk} {send} />
            }
        </>
    }
}
