//! The dice that are about to be thrown. A tap throws them.

use astragal_engine::Shape;
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::ui::{Button, DieShape, Look, size_class};

/// More than this many are not drawn.
pub const MOST_IN_HAND: usize = 18;

#[autoprops]
#[component]
pub fn Hand(dice: &Vec<Shape>, words: &AttrValue, onthrow: &Callback<()>) -> Html {
    let size = size_class(dice.len());
    html! {
        <Button look={Look::Own} class={classes!("in-hand", size)} onclick={onthrow}>
            <span class="workings">
                for shape in dice.iter().take(MOST_IN_HAND).copied() {
                    <span class="die"><DieShape {shape} /></span>
                }
                if dice.len() > MOST_IN_HAND {
                    <span class="sign">{ "and more" }</span>
                }
            </span>
            <span class="note">{ words }</span>
        </Button>
    }
}
