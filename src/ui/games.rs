//! The games that have starters, to pick one from.

use astragal_tabletop::games::{self, Game};
use yew::prelude::*;

use super::{Button, Look, Sends};

pub fn game_picker(onpick: &Callback<&'static Game>) -> Html {
    html! {
        <div class="games" role="group" aria-label="What are you playing?">
            <p>{ "What are you playing?" }</p>
            <div class="chips">
                for game in games::all() {
                    <Button look={Look::Chip} onclick={onpick.sends(game)}>{ game.name.as_str() }</Button>
                }
            </div>
        </div>
    }
}
