//! The dialog that saves or edits a roll or a value.

use astragal_engine::{excerpt, name_key};
use astragal_store::{Position, Section, line_words};
use astragal_tabletop::play::{BonusTarget, Purpose};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::card_form::CardField;
use super::form::{FormAction, RollForm, VALUE_FIELD};
use super::state::Action;
use super::table_editor::TableEditor;
use super::values::is_counted_by_amount;
use crate::session::Desk;
use crate::ui::{
    Alert, Button, Field, Look, Mistake, NameDialog, Select, Sends, TextBox, Width, options, prose,
    scolds,
};

const BONUSES: [(Option<BonusTarget>, &str); 3] = [
    (None, "No"),
    (Some(BonusTarget::D20), "To d20 rolls"),
    (Some(BonusTarget::Damage), "To damage"),
];
const PURPOSES: [(Option<Purpose>, &str); 4] = [
    (None, "As labelled"),
    (Some(Purpose::Damage), "Damage"),
    (Some(Purpose::Healing), "Healing"),
    (Some(Purpose::Other), "Something else"),
];
const MOST_POSITIONS: usize = 100;

#[autoprops]
#[component]
pub fn RollDialog(form: &RollForm, desk: &Desk, send: &Callback<Action>) -> Html {
    let onprepare = send.sends(Action::Prepare(form.naming.editing.clone().unwrap_or_default()));
    let send = send.reform(Action::Form);
    let editing = form.naming.editing.as_ref();
    let title = match (form.is_value, editing.is_some()) {
        (_, false) if form.table.is_some() => "New table",
        (_, true) if form.table.is_some() => "Edit table",
        (false, false) => "Keep this roll",
        (false, true) => "Edit roll",
        (true, false) => "New value",
        (true, true) => "Edit value",
    };
    let line = form.line(desk);
    let ontype = send.reform(FormAction::Text);
    let reading = match &line {
        Ok(_) if form.table.is_some() => Html::default(),
        Err(_) if form.table.is_some() && form.text.is_empty() => {
            html! { if form.insists { <Alert text="A table needs a row." /> } }
        }
        Err(error) if form.table.is_some() => html! { <Alert text={error.to_string()} /> },
        // "Take 44" would read as damage.
        Ok(line) if !line.has_dice() && line.terms() == 1.0 => Html::default(),
        Ok(line) => html! { <p class="note clipped">{ line_words(line) }</p> },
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
            if !form.is_value {
                <Button disabled={!form.is_untouched()} onclick={send.sends(FormAction::OpenInOdds)}>{ "Odds" }</Button>
            }
        }
    };
    let saved = owner.zip(editing).and_then(|(owner, name)| owner.find(Section::Rolls, name));
    let has_asks = saved.is_some_and(|saved| saved.text() == form.text)
        && line.as_ref().is_ok_and(|line| !line.asks().is_empty());
    let lead = html! {
        if saved.is_some_and(is_counted_by_amount) {
            { counting(form, &send) }
        } else if form.is_resumed {
            <p class="hint">
                <span>{ "This is as you left it, and not yet saved." }</span>
                <Button look={Look::Fix} once=true onclick={send.sends(FormAction::Discard)}>{ "Discard it" }</Button>
            </p>
        } else if has_asks {
            <Button look={Look::Chip} class="start" onclick={onprepare}>{ "Answer its asks, without rolling" }</Button>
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
            {lead}
        >
            if let Some((table, checked)) = &form.table {
                { reading }
                <TableEditor form={table.clone()} {checked} send={send.reform(FormAction::Table)} />
                <Button class="start" onclick={send.sends(FormAction::AsNotation)}>{ "Edit as notation" }</Button>
            } else {
                <Field label={if form.is_value { "Value" } else { "Notation" }}>
                    <TextBox id={VALUE_FIELD} value={form.text.clone()} {ontype} notation=true {invalid} />
                </Field>
                { reading }
            }
            if let Some(users) = users {
                <p class="note">{ users }</p>
            }
            { card_fields(form, desk, &send.reform(FormAction::Card)) }
        </NameDialog>
    }
}

/// Takes an amount from a counter, or adds it.
fn counting(form: &RollForm, send: &Callback<FormAction>) -> Html {
    let onkeydown = send.sends_if(|event: KeyboardEvent| {
        (event.key() == "Enter").then(|| event.prevent_default()).map(|()| FormAction::Count(-1))
    });
    let is_sound = form.amount().is_some();
    html! {
        <div class="fields">
            <Field label="Amount">
                <TextBox
                    inputmode="numeric"
                    value={form.amount.clone()}
                    invalid={!is_sound && !form.amount.is_empty()}
                    ontype={send.reform(FormAction::Amount)}
                    {onkeydown}
                />
            </Field>
            for (name, sign) in [("Take away", -1), ("Give back", 1)] {
                <Button look={Look::Chip} class="end" disabled={!is_sound} onclick={send.sends(FormAction::Count(sign))}>{ name }</Button>
            }
            if form.insists && !form.amount.trim().is_empty() {
                <Alert text="Nothing has been counted yet. Tap Take away or Give back." />
            }
        </div>
    }
}

fn card_fields(form: &RollForm, desk: &Desk, set: &Callback<CardField>) -> Html {
    let fields = &form.card;
    let card = form.card(desk);
    let text = |label: &'static str,
                value: &String,
                inputmode: Option<&'static str>,
                field: fn(String) -> CardField| {
        html! { <Field {label} width={Width::Roomy}><TextBox value={value.clone()} {inputmode} ontype={set.reform(field)} /></Field> }
    };
    let key = name_key(form.naming.editing.as_ref().unwrap_or(&form.naming.name));
    let catalogue = desk.catalogue();
    let neighbours = card.as_ref().map(|card| catalogue.neighbours(&key, card)).unwrap_or_default();
    let mut positions = options(&[
        (None, "As it is"),
        (Some(Position::Alphabetical), "By its name"),
        (Some(Position::First), "First"),
    ]);
    for other in neighbours.into_iter().take(MOST_POSITIONS) {
        positions.push((
            Some(Position::After(other.key.clone())),
            format!("After {}", excerpt(&other.name)).into(),
        ));
    }
    html! {
        <div class="fields">
            if form.is_value {
                { text("Maximum", &fields.max, Some("numeric"), CardField::Max) }
                { text("Resets to", &fields.reset, Some("numeric"), CardField::Reset) }
            } else {
                { text("Group", &fields.group, None, CardField::Group) }
                <Field label="Position" width={Width::Roomy}>
                    <Select<Option<Position>> options={positions} chosen={fields.position.clone()} onchoose={set.reform(CardField::Position)} />
                </Field>
                { text("Count, at each tap", &fields.times, Some("numeric"), CardField::Times) }
                if form.table.is_none() {
                    <Field label="This roll is" width={Width::Roomy}>
                        <Select<Option<Purpose>> options={options(&PURPOSES)} chosen={fields.purpose} onchoose={set.reform(CardField::Purpose)} />
                    </Field>
                }
            }
            <Field label="A standing bonus" width={Width::Roomy}>
                <Select<Option<BonusTarget>> options={options(&BONUSES)} chosen={fields.bonus} onchoose={set.reform(CardField::Bonus)} />
            </Field>
            <Button look={Look::Chip} class="end" pressed={fields.is_pinned} onclick={set.sends(CardField::Pinned(!fields.is_pinned))}>
                { "Pinned" }
            </Button>
            if let Err(error) = card {
                <Alert text={error.to_string()} />
            }
        </div>
    }
}
