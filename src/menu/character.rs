//! The dialog that adds, renames or deletes a character.

use astragal_store::Character;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::state::Action;
use crate::session::{Desk, Naming};
use crate::ui::{GamePicker, NameDialog, Sends};

/// What deleting `character` takes with it.
fn belongings(character: &Character) -> Option<String> {
    let counts = [
        (character.rolls.len(), "roll or value", "rolls and values"),
        (character.builds.len(), "build", "builds"),
        (character.sheets.len(), "sheet", "sheets"),
    ];
    let said = |(count, one, many)| format!("{count} {}", if count == 1 { one } else { many });
    let all: Vec<String> = counts.into_iter().filter(|(count, ..)| *count > 0).map(said).collect();
    (!all.is_empty())
        .then(|| format!("Deleting it deletes what is saved there: {}.", all.join(", ")))
}

#[autoprops]
#[component]
pub fn CharacterDialog(naming: &Naming, desk: &Desk, send: &Callback<Action>) -> Html {
    let edited = desk.book.character(&naming.character).filter(|_| naming.editing.is_some());
    html! {
        <NameDialog
            title="Character"
            naming={naming.clone()}
            onname={send.reform(Action::Name)}
            onsave={send.sends(Action::SaveCharacter)}
            ondelete={send.sends::<()>(Action::DeleteCharacter)}
            onclose={send.sends(Action::Close)}
        >
            if let Some(belongings) = edited.and_then(|character| belongings(character)) {
                <p class="note">{ belongings }</p>
            }
            if naming.editing.is_none() {
                <GamePicker onpick={send.reform(Action::Start)} />
            }
        </NameDialog>
    }
}
