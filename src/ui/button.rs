//! The button, in each of its looks.

use yew::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

#[derive(PartialEq, Properties)]
pub struct Props {
    pub onclick: Callback<()>,
    pub children: Html,
    #[prop_or_default]
    pub look: Look,
    #[prop_or_default]
    pub class: Classes,
    /// Its name, where its text is no good as one.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub pressed: Option<bool>,
    #[prop_or_default]
    pub expanded: Option<bool>,
    #[prop_or_default]
    pub disabled: bool,
    /// Whether a double tap must count as one.
    #[prop_or_default]
    pub once: bool,
}

fn spelled(flag: Option<bool>) -> Option<&'static str> {
    flag.map(|flag| if flag { "true" } else { "false" })
}

#[component]
pub fn Button(props: &Props) -> Html {
    let look = match props.look {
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
            class={classes!(look, props.class.clone())}
            onclick={props.onclick.reform(drop)}
            disabled={props.disabled}
            aria-label={props.label.clone()}
            aria-pressed={spelled(props.pressed)}
            aria-expanded={spelled(props.expanded)}
            data-once={props.once.then_some("")}
        >
            { props.children.clone() }
        </button>
    }
}
