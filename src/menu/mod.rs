//! The Menu: characters, settings, export and import.

mod character;
mod importing;
mod preview;
mod settings;
mod state;
#[cfg(test)]
mod tests;

use yew::prelude::*;

use self::character::CharacterDialog;
pub use self::importing::ImportAction;
use self::preview::ImportDialog;
use self::settings::Settings;
pub use self::state::{Action, State};
use super::session::ViewProps;
use super::ui::{GamePicker, Modal, Sends};

type Props = ViewProps<State, Action>;

#[component]
pub fn MenuDialog(Props { state, desk, send }: &Props) -> Html {
    match &**state {
        State::Closed => Html::default(),
        State::Open { damaged } => html! { <Settings damaged={damaged.clone()} {desk} {send} /> },
        State::Character(naming) => {
            html! { <CharacterDialog naming={naming.clone()} {desk} {send} /> }
        }
        State::Games => html! {
            <Modal title="Add a game's cards" onclose={send.sends(Action::Close)}><GamePicker onpick={send.reform(Action::Start)} /></Modal>
        },
        State::Import(importing) => html! { <ImportDialog {importing} {send} /> },
    }
}
