//! The dialog that saves or edits a roll or a value.

use yew::prelude::*;

use super::form::{FormAction, RollForm};
use super::state::Action;
use crate::app::session::Desk;
use crate::app::ui::{Button, Field, Mistake, NameDialog, Sends, TextBox, prose, scolds};
use crate::book::line_words;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: RollForm,
    pub desk: Desk,
    pub send: Callback<Action>,
}

#[component]
pub fn RollDialog(Props { form, desk, send }: &Props) -> Html {
    let send = send.reform(Action::Form);
    let editing = form.naming.editing.as_ref();
    let title = match (form.is_value, editing.is_some()) {
        (false, false) => "Keep this roll",
        (false, true) => "Edit roll",
        (true, false) => "New value",
        (true, true) => "Edit value",
    };
    let line = form.line(desk);
    let ontype = send.reform(FormAction::Text);
    let reading = match &line {
        Ok(line) => html! { <p class="note">{ line_words(line) }</p> },
        Err(_) if form.text.is_empty() && !form.insists => html! {
            <p class="note">{ prose("A value named `str` is `@str` in any roll.") }</p>
        },
        Err(error) => html! {
            <Mistake source={form.text.clone()} error={error.clone()} insist={form.insists} onfix={&ontype} />
        },
    };
    let owner = desk.book.character(&form.naming.character);
    let users = owner.zip(editing).and_then(|(owner, name)| owner.deleting(name));
    let actions = html! {
        if editing.is_some() {
            <Button disabled={line.is_err()} onclick={send.sends(FormAction::CopyLink)}>{ "Copy link" }</Button>
        }
    };
    let invalid = line.as_ref().is_err_and(|error| scolds(error, form.insists));
    html! {
        <NameDialog
            {title}
            naming={form.naming.clone()}
            caution={form.caution(desk)}
            onname={send.reform(FormAction::Name)}
            onsave={send.sends(FormAction::Save)}
            ondelete={send.sends(FormAction::Delete)}
            onclose={send.sends(FormAction::Close)}
            {actions}
        >
            <Field label={if form.is_value { "Value" } else { "Notation" }}>
                <TextBox value={form.text.clone()} {ontype} notation=true {invalid} />
            </Field>
            { reading }
            if let Some(users) = users {
                <p class="note">{ users }</p>
            }
        </NameDialog>
    }
}
