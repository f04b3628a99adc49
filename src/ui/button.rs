//! The button, in each of its looks.

use yew::prelude::*;
use yew_autoprops::autoprops;

#[derive(Clone, Copy, Debug, Default, PartialEq, implicit_clone::ImplicitClone)]
pub enum Look {
    /// Plain text in the accent colour.
    #[default]
    Quiet,
    Primary,
    Chip,
    /// A chip that adds or clears something.
    FaintChip,
    /// Puts its text in a field.
    Fix,
    /// The name that opens a row of a list.
    Row,
    /// Styled by its `class` alone.
    Own,
}

fn spelled(flag: Option<bool>) -> Option<&'static str> {
    flag.map(|flag| if flag { "true" } else { "false" })
}

#[autoprops]
#[component]
pub fn Button(
    onclick: &Callback<()>,
    children: &Html,
    #[prop_or_default] look: Look,
    #[prop_or_default] class: &Classes,
    /// Its name, where its text is no good as one.
    #[prop_or_default]
    label: &Option<AttrValue>,
    #[prop_or_default] pressed: Option<bool>,
    #[prop_or_default] expanded: Option<bool>,
    #[prop_or_default] disabled: bool,
    /// Whether a double tap must count as one.
    #[prop_or_default]
    once: bool,
) -> Html {
    let look = match look {
        Look::Quiet => "quiet",
        Look::Primary => "primary",
        Look::Chip => "chip",
        Look::FaintChip => "chip faint",
        Look::Fix => "fix",
        Look::Row => "row-name",
        Look::Own => "",
    };
    html! {
        <button
            type="button"
            class={classes!(look, class.clone())}
            onclick={onclick.reform(drop)}
            {disabled}
            aria-label={label.clone()}
            aria-pressed={spelled(pressed)}
            aria-expanded={spelled(expanded)}
            data-once={once.then_some("")}
        >
            { children.clone() }
        </button>
    }
}
