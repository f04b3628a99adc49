//! The group on the table, and the saved sheets.

use astragal_store::NamedSheet;
use yew::prelude::*;

use super::Props;
use super::state::Action;
use crate::ui::{Button, Heading, Look, Sends};

fn title(index: usize, member: &NamedSheet) -> String {
    if member.name.is_empty() { format!("No. {}", index + 1) } else { member.name.clone() }
}

#[component]
pub fn GroupList(Props { state, send, .. }: &Props) -> Html {
    let members = || state.group.iter().enumerate();
    let texts: Vec<String> =
        members().map(|(index, member)| member.sheet.text(&title(index, member))).collect();
    html! {
        <section class="group">
            <Heading title={format!("The group of {}", state.group.len())}>
                <Button onclick={send.sends(Action::Copy(texts.join("\n\n")))}>{ "Copy all" }</Button>
            </Heading>
            <ol class="rows" aria-label="The group">
                for (index, member) in members() {
                    <li>
                        <Button look={Look::Row} pressed={index == state.picked} onclick={send.sends(Action::Pick(index))}>
                            { format!("{}: {}", title(index, member), member.sheet.summary()) }
                        </Button>
                    </li>
                }
            </ol>
        </section>
    }
}

#[component]
pub fn SavedSheets(Props { desk, send, .. }: &Props) -> Html {
    html! {
        <section class="sheets">
            <Heading title="Saved sheets" />
            <ul class="rows" aria-label="Saved sheets">
                for name in desk.character.sheets.iter().map(|entry| &entry.name) {
                    <li>
                        <Button look={Look::Row} onclick={send.sends(Action::OpenSaved(name.clone()))}>{ name }</Button>
                        <Button label={format!("Delete {name}")} once=true onclick={send.sends(Action::Delete(name.clone()))}>{ "✕" }</Button>
                    </li>
                }
            </ul>
        </section>
    }
}
