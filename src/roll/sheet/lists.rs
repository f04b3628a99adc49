//! One list of a sheet: its rows, the rows that can be picked, and its paste.

use astragal_engine::{excerpt, name_key};
use astragal_tabletop::games::{Field, FieldKind, List, NAME, SheetRow};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::dialog::control;
use super::{SheetAction, SheetForm};
use crate::shared::Shared;
use crate::ui::{Button, Look, Sends, TextArea, TextBox, icon, icons};

pub const EXPANDED: &str = "expanded-row";

fn name_of(row: &SheetRow) -> &str {
    row.get(NAME).map_or("", String::as_str)
}

fn row_editor(
    field: &Field,
    list: &List,
    index: usize,
    row: &SheetRow,
    sheet: &SheetForm,
    send: &Callback<SheetAction>,
) -> Html {
    let cell = |column: &str| {
        let (list, column) = (field.name.clone(), column.to_owned());
        send.reform(move |text| SheetAction::Cell {
            list: list.clone(),
            row: index,
            column: column.clone(),
            text,
        })
    };
    let (name, is_preset) = (name_of(row), index < list.rows.len());
    // Where every sheet has rows, the first column is what a player goes down the list for.
    let leading = list.columns.first().filter(|_| !list.rows.is_empty());
    let others: Vec<&Field> = list.columns_of(row).skip(usize::from(leading.is_some())).collect();
    let is_at_fault = others.iter().any(|column| column.accepts(&column.answer(row)).is_none());
    let is_picked = sheet.expanded == Some((field.name.clone(), index));
    let onexpand = send.sends(SheetAction::Expand(field.name.clone(), index));
    let is_expanded = is_picked || is_at_fault;
    let has_more = others.iter().any(|column| column.answer(row) != column.default_answer());
    html! {
        <div class={classes!("sheet-row", is_expanded.then_some("boxed"))} id={is_picked.then_some(EXPANDED)} role="group" aria-label={name.to_owned()}>
            <div class="sheet-line">
                if let Some(column) = leading {
                    { control(name, column, row, &cell(&column.name)) }
                    if !is_preset || !others.is_empty() {
                        <Button class={classes!(has_more.then_some("has-more"))} label={format!("More of {name}")} expanded={is_expanded} onclick={onexpand}>{ icon(icons::LuEllipsis) }</Button>
                    }
                } else {
                    <Button look={Look::Row} expanded={is_expanded} onclick={onexpand}>{ if name.is_empty() { "No name yet".to_owned() } else { excerpt(name) } }{ icon(icons::LuPencil) }</Button>
                }
            </div>
            if is_expanded {
                <div class="settings">
                    if !is_preset {
                        <label class="setting"><span>{ NAME }</span><TextBox value={name.to_owned()} ontype={cell(NAME)} /></label>
                    }
                    <>{ for others.iter().map(|column| control(&column.name, column, row, &cell(&column.name))) }</>
                    if !is_preset {
                        <Button class="danger start" once=true onclick={send.sends(SheetAction::RemoveRow(field.name.clone(), index))}>{ "Remove" }</Button>
                    }
                </div>
            }
        </div>
    }
}

#[autoprops]
#[component]
pub fn ListEditor(
    field: &&'static Field,
    sheet: &Shared<SheetForm>,
    send: &Callback<SheetAction>,
) -> Html {
    let (search, paste, is_picking) =
        (use_state(String::new), use_state(String::new), use_state(|| false));
    let Some(list) = field.list() else { return Html::default() };
    let rows = sheet.answers.lists.get(&field.name).map_or(&[][..], Vec::as_slice);
    let offered = list
        .offered(sheet.game, &sheet.answers)
        .filter(|row| name_key(name_of(row)).contains(&name_key(&search)));
    let chip = |row: &SheetRow| {
        let index = rows.iter().position(|own| name_of(own) == name_of(row));
        let action = index.map_or_else(
            || SheetAction::AddRow(field.name.clone(), list.own_part(row)),
            |index| SheetAction::RemoveRow(field.name.clone(), index),
        );
        html! { <Button key={name_of(row)} look={Look::Chip} pressed={index.is_some()} once=true onclick={send.sends(action)}>{ name_of(row) }</Button> }
    };
    let own_row = SheetAction::AddRow(
        field.name.clone(),
        SheetRow::from([(NAME.to_owned(), search.trim().to_owned())]),
    );
    let takes_paste = !list.rows.is_empty()
        && list
            .columns
            .first()
            .is_some_and(|column| matches!(column.kind, FieldKind::Range(_, 20..)));
    let each_row = rows
        .iter()
        .enumerate()
        .map(|(index, row)| row_editor(field, list, index, row, sheet, send));
    html! {
        <>
            if takes_paste {
                <details>
                    <summary>{ "Paste a list" }</summary>
                    <div class="settings">
                        <TextArea rows={4} label="A list, like Listen 55%" value={(*paste).clone()} ontype={paste.setter().to_callback()} />
                        <Button look={Look::Fix} class="start" onclick={send.sends(SheetAction::Paste(field.name.clone(), (*paste).clone()))}>{ "Fill them in" }</Button>
                        <p class="note" role="status">{ sheet.pasted.as_ref().filter(|pasted| pasted.0 == field.name).map_or("A name and its number, like Listen 55%, with a line or a comma between two.", |pasted| &pasted.1) }</p>
                    </div>
                </details>
            }
            // What is picked lands below, so that no chip moves under the finger.
            if let Some(one) = list.one.as_ref().filter(|_| !list.library.is_empty()) {
                <Button look={Look::Fix} class="start" expanded={*is_picking} onclick={is_picking.setter().to_callback().sends(!*is_picking)}>
                    { if *is_picking { "Done".to_owned() } else { format!("+ Add {}", field.name.to_lowercase()) } }
                </Button>
                if *is_picking {
                    <TextBox label={format!("Find a {one}")} placeholder={format!("Find a {one}")} value={(*search).clone()} ontype={search.setter().to_callback()} />
                    <div class="chips">
                        <>{ for offered.map(chip) }</>
                        <Button look={Look::FaintChip} once=true onclick={send.sends(own_row.clone())}>{ format!("+ Another {one}") }</Button>
                    </div>
                }
            }
            <div class="sheet-rows">{ for each_row }</div>
            if let Some(one) = list.one.as_ref().filter(|_| list.library.is_empty()) {
                <Button look={Look::Fix} class="start" once=true onclick={send.sends(own_row)}>{ format!("+ Add a {one}") }</Button>
            }
        </>
    }
}
