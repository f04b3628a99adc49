//! The keypad, which builds a roll without the phone's keyboard.
//!
//! It is anchored at the bottom and opens upward, so no key moves when it is tapped.

use astragal_engine::Shape;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::keys::Key;
use super::state::{Action, Keys};
use crate::ui::{Button, DieShape, Look, Sends, icon, icons};

const DICE: [(&str, u32); 7] =
    [("4", 4), ("6", 6), ("8", 8), ("10", 10), ("12", 12), ("20", 20), ("%", 100)];
/// What each key types, what it shows, and the word under that.
const MORE: [(&str, &str, &str); 13] = [
    ("h", "h", "keep high"),
    ("l", "l", "keep low"),
    ("ro", "ro", "reroll"),
    ("!", "!", "explode"),
    (">=", "≥", "at least"),
    ("#", "#", "repeat"),
    ("; ", ";", "next part"),
    ("*", "×", "times"),
    ("/", "÷", "divide"),
    ("(", "(", "open"),
    (")", ")", "close"),
    ("d", "d", "any die"),
    ("dF", "dF", "Fate"),
];

#[autoprops]
#[component]
pub fn Keypad(shown: Keys, send: &Callback<Action>) -> Html {
    let key = |key: Key, label: Option<String>, face: Html| {
        let class = classes!("key", matches!(key, Key::Die(_)).then_some("die-key"));
        let onclick = send.sends(Action::Press(key));
        html! { <Button look={Look::Own} {class} label={label.map(AttrValue::from)} {onclick}>{ face }</Button> }
    };
    let die = |(faces, sides): (&'static str, u32)| {
        let name = format!("d{faces}");
        key(
            Key::Die(faces),
            Some(name.clone()),
            html! { <DieShape shape={Shape::Sides(sides)} face={name} /> },
        )
    };
    let plain = |typed: &'static str| key(Key::Text(typed), None, typed.replace('-', "−").into());
    let captioned = |pressed, face: &str, word: &str| {
        key(pressed, None, html! { <><span>{ face }</span>{ " " }<small>{ word }</small></> })
    };
    let toggled = if shown == Keys::All { Keys::Numbers } else { Keys::All };
    html! {
        <div class={classes!("keypad", (shown == Keys::Dice).then_some("folded"))}>
            if shown == Keys::All {
                { for MORE.map(|(typed, face, word)| captioned(Key::Text(typed), face, word)) }
                { captioned(Key::Clear, "C", "clear") }
            }
            <>{ for DICE.map(die) }</>
            if shown != Keys::Dice {
                { for ["1", "2", "3", "4", "5", "+"].map(plain) }
                { key(Key::Backspace, Some("Backspace".to_owned()), icon(icons::LuDelete)) }
                { for ["6", "7", "8", "9", "0", "-"].map(plain) }
                <Button
                    look={Look::Own}
                    class="key"
                    label="More keys"
                    expanded={shown == Keys::All}
                    onclick={send.sends(Action::ShowKeys(toggled))}
                >
                    { icon(icons::LuEllipsis) }
                </Button>
            }
        </div>
    }
}
