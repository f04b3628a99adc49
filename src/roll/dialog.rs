//! The dialog that saves or edits a roll or a value.

use std::rc::Rc;

use astragal_engine::{Ask, excerpt, name_key};
use astragal_store::{Entry, LastResults, Position, Section, line_words};
use astragal_tabletop::games::former_card;
use astragal_tabletop::play::{BonusTarget, Purpose, RecipeKind};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::card_form::CardField;
use super::card_rules;
use super::deck_editor::DeckEditor;
use super::drawer::AskEdit;
use super::form::{FormAction, RollForm, VALUE_FIELD};
use super::recipe_editor::recipe_editor;
use super::state::Action;
use super::table_editor::TableEditor;

use crate::session::Desk;
use crate::ui::{
    Alert, Button, Field, Look, Mistake, NameDialog, Select, Sends, TextBox, Width, ask_row,
    options, prose, scolds, segments,
};

const BONUSES: [(Option<BonusTarget>, &str); 3] = [
    (None, "No"),
    (Some(BonusTarget::D20), "To d20 rolls"),
    (Some(BonusTarget::Damage), "To damage"),
];
const PURPOSES: [(Option<Purpose>, &str); 7] = [
    (None, "What its name suggests"),
    (Some(Purpose::Attack), "An attack"),
    (Some(Purpose::Save), "A save"),
    (Some(Purpose::Check), "A check"),
    (Some(Purpose::Damage), "Damage"),
    (Some(Purpose::Healing), "Healing"),
    (Some(Purpose::Other), "Something else"),
];
const MOST_POSITIONS: usize = 100;

fn title(form: &RollForm) -> String {
    let what = match form.recipe.as_ref().map(|recipe| recipe.kind) {
        Some(RecipeKind::Attack) => "attack",
        Some(RecipeKind::SaveSpell) => "save spell",
        Some(RecipeKind::Healing) => "healing",
        Some(RecipeKind::Check | RecipeKind::PercentileCheck) => "check",
        None if form.table.is_some() => "table",
        None if form.card.rules.deck.is_some() => "deck",
        None if form.is_counter => "counter",
        None if form.is_value => "value",
        None => "card",
    };
    format!("{} {what}", if form.naming.editing.is_some() { "Edit" } else { "New" })
}

/// Each ask's answer, and whether the card keeps it or asks for it. These take effect at once.
fn ask_settings(entry: &Entry, asks: &[Ask], send: &Callback<Action>) -> Html {
    let card = entry.card_with_settings();
    let one = |ask: &Ask| {
        let (name, asked) = (entry.name.clone(), ask.clone());
        let edit = send.reform(move |edit| Action::EditAsk(name.clone(), asked.clone(), edit));
        let is_setting = card.is_setting(ask);
        html! {
            <div>
                { ask_row(ask, &entry.replies(), &edit.reform(AskEdit::Reply)) }
                <label class="tick">
                    <input type="checkbox" checked={!is_setting} onchange={edit.sends(AskEdit::Setting(!is_setting))} />
                    <span class="note">{ format!("Ask for {} at each roll", excerpt(ask.name())) }</span>
                </label>
            </div>
        }
    };
    html! { <div class="settings">{ for asks.iter().map(one) }</div> }
}

#[autoprops]
#[component]
pub fn RollDialog(
    form: &RollForm,
    desk: &Desk,
    last: &Rc<LastResults>,
    send: &Callback<Action>,
) -> Html {
    let (send_any, send) = (send, send.reform(Action::Form));
    let editing = form.naming.editing.as_ref();
    let line = form.line(desk);
    let ontype = send.reform(FormAction::Text);
    let reading = match &line {
        Ok(_)
            if form.table.is_some() || form.recipe.is_some() || form.card.rules.deck.is_some() =>
        {
            Html::default()
        }
        Err(_) if form.is_counter && form.text.is_empty() => Html::default(),
        Err(_) if form.table.is_some() && form.text.is_empty() => {
            html! { if form.insists { <Alert text="A table needs a row." /> } }
        }
        Err(error) if form.table.is_some() || form.recipe.is_some() => {
            html! { <Alert text={error.to_string()} /> }
        }

        Ok(line) if !line.has_dice() && line.terms() == 1.0 => Html::default(),
        Ok(line) => html! { <p class="note clipped">{ line_words(line) }</p> },
        Err(_) if form.text.is_empty() && !form.insists && !form.is_value => html! {
            <p class="note">{ prose("Type any roll, like `2d6 + 3`. Help lists all that you can write.") }</p>
        },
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
            <Button onclick={send.sends(FormAction::Duplicate)}>{ "Duplicate" }</Button>
            <Button disabled={line.is_err()} onclick={send.sends(FormAction::CopyLink)}>{ "Copy link" }</Button>
            if !form.is_value {
                <Button disabled={!form.is_untouched()} onclick={send.sends(FormAction::OpenInOdds)}>{ "Odds" }</Button>
            }
        }
    };
    let saved = owner.zip(editing).and_then(|(owner, name)| owner.find(Section::Rolls, name));
    let asks = line.as_ref().map_or(&[][..], |line| line.asks());
    let asking = saved.filter(|saved| saved.text() == form.text && !asks.is_empty());
    let last = saved.and_then(|saved| last.get(&form.naming.character, &saved.key));
    // A starter's rule is there for those who look for it.
    let is_tucked_away = saved.is_some_and(|saved| {
        desk.character.game_of(saved).is_some() || former_card(saved.text()).next().is_some()
    }) && !form.is_value;
    let onrules = send.reform(|rules| FormAction::Card(CardField::Rules(Box::new(rules))));
    let lead = html! {
        if form.is_resumed {
            <p class="hint">
                <span>{ "This is as you left it, and not yet saved." }</span>
                <Button look={Look::Fix} once=true onclick={send.sends(FormAction::Discard)}>{ "Discard it" }</Button>
            </p>

        }
    };
    let invalid = line.as_ref().is_err_and(|error| scolds(error, form.insists));
    let notation = html! {
        <>
            <Field label={if form.is_counter { "Starts at, if not full" } else if form.is_value { "Value" } else { "Notation" }}>
                <TextBox id={VALUE_FIELD} value={form.text.clone()} {ontype} notation={!form.is_counter} {invalid} />
            </Field>
            { reading.clone() }
        </>
    };
    let card_fields = card_fields(form, desk, &send.reform(FormAction::Card));
    html! {
        <NameDialog
            title={title(form)}
            naming={form.naming.clone()}
            caution={form.caution(desk)}
            onname={send.reform(FormAction::Name)}
            onsave={send.sends(FormAction::Save)}
            ondelete={send.sends(FormAction::Delete)}
            onclose={send.sends(FormAction::Close)}

            {lead}
        >
            <div class="actions flush">{ actions }</div>
            { asking.map(|entry| ask_settings(entry, asks, send_any)) }
            if let Some((table, checked)) = &form.table {
                { reading }
                <TableEditor form={table.clone()} {checked} others={other_tables(desk, editing)} send={send.reform(FormAction::Table)} onimport={send.reform(FormAction::Import)} />
                <Button class="start" onclick={send.sends(FormAction::AsNotation)}>{ "Edit as notation" }</Button>
            } else if form.card.rules.deck.is_some() {
                <DeckEditor form={form.card.clone()} set={send.reform(FormAction::Card)} />
                if let Some(error) = line.as_ref().err().filter(|_| form.card(desk).is_ok()) {
                    <Alert text={error.to_string()} />
                }
            } else if let Some(recipe) = &form.recipe {
                if recipe.kind == RecipeKind::Check {
                    { segments("It is", [(Purpose::Check, "A check"), (Purpose::Save, "A save")].map(|(kind, name)| (Some(kind), name.to_owned())), &form.card.purpose, &send.reform(|kind| FormAction::Card(CardField::Purpose(kind)))) }
                }
                { recipe_editor(recipe, &send.reform(FormAction::Recipe)) }
                { reading }
                <Button class="start" disabled={line.is_err()} onclick={send.sends(FormAction::AsNotation)}>{ "Edit as notation" }</Button>
            } else if form.is_counter {
                <Field label="Maximum">
                    <TextBox inputmode="numeric" value={form.card.max.clone()} ontype={send.reform(|max| FormAction::Card(CardField::Max(max)))} />
                </Field>
                { notation }
            } else if is_tucked_away {
                <details><summary>{ "Its notation" }</summary><div class="stack">{ notation }</div></details>
            } else {
                { notation }
            }
            if let Some(kind) = form.table.is_none().then(|| desk.character.misplaced(&form.text)).flatten() {
                { crate::ui::misplaced(kind, send.sends(FormAction::Import(form.text.clone()))) }
            }
            if let Some(users) = users {
                <p class="note">{ users }</p>
            }
            if editing.is_some() || !form.is_counter && form.recipe.is_none() {
                { card_fields }
            }
            { card_rules::sections(form, line.as_ref().ok(), desk, &onrules) }
            if let Some(error) = form.card(desk).err().filter(|_| form.insists || form.card.deck().is_none_or(|deck| !deck.cards.is_empty())) {
                <Alert text={error.to_string()} />
            }
            if let Some(last) = last {
                <p class="note">{ "Its last result: " }<b class="last">{ last }</b></p>
            }

        </NameDialog>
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
        (None, "Leave it in place"),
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
                { text("Rolls at each tap", &fields.times, Some("numeric"), CardField::Times) }
                if form.table.is_none() {
                    <Field label="Count it as" width={Width::Roomy}>
                        <Select<Option<Purpose>> options={options(&PURPOSES)} chosen={fields.purpose} onchoose={set.reform(CardField::Purpose)} />
                    </Field>
                }
            }
            <Field label="Add it to other rolls" width={Width::Roomy}>
                <Select<Option<BonusTarget>> options={options(&BONUSES)} chosen={fields.bonus} onchoose={set.reform(CardField::Bonus)} />
            </Field>
            <Button look={Look::Chip} class="end" pressed={fields.is_pinned} onclick={set.sends(CardField::Pinned(!fields.is_pinned))}>
                { "Pinned" }
            </Button>

        </div>
    }
}

fn other_tables(desk: &Desk, editing: Option<&String>) -> Vec<String> {
    let others = desk
        .character
        .rolls
        .iter()
        .filter(|entry| Some(&entry.name) != editing && entry.text().contains("->"));
    others
        .filter(|entry| astragal_store::RandomTable::of(entry.text()).is_some())
        .map(|entry| entry.name.clone())
        .collect()
}
