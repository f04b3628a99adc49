//! The games that have starters, to pick one from.

use astragal_tabletop::games::{self, Game};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Button, Look, Sends, TextBox};

#[autoprops]
#[component]
pub fn GamePicker(
    onpick: &Callback<&'static Game>,
    /// Whether it begins with a few games, and not all.
    #[prop_or_default]
    is_brief: bool,
    /// What stands at the end of its heading.
    #[prop_or_default]
    children: &Html,
) -> Html {
    let search = use_state(String::new);
    let is_opened = use_state(|| false);
    let is_brief = is_brief && !*is_opened && search.is_empty();
    let found = games::all().iter().filter_map(|game| match is_brief {
        true => Some((game, game.short.as_deref()?)),
        false => game.is_found_by(&search).then_some((game, game.name.as_str())),
    });
    let found: Vec<_> = found.collect();
    html! {
        <div class="games" role="group" aria-label="What are you playing?">
            <div class="games-head"><h2>{ "What are you playing?" }</h2>{ children.clone() }</div>
            <div class="games-search">
                <TextBox label="Find a game" placeholder="Find a game" value={(*search).clone()} ontype={search.setter().to_callback()} />
                if is_brief {
                    <Button onclick={is_opened.setter().to_callback().sends(true)}>{ "All games" }</Button>
                }
            </div>
            <div class="chips">
                for (game, name) in found.iter().copied() {
                    <Button key={game.name.as_str()} look={Look::Chip} once=true onclick={onpick.sends(game)}>{ name }</Button>
                }
            </div>
            if found.is_empty() {
                <p class="note">{ "That game has no cards here yet. You can make your own with New card." }</p>
            }
        </div>
    }
}
