//! The dialog that shows what an import would do, and lets that be changed.

use std::cell::Cell;
use std::rc::Rc;

use astragal_engine::{clipped, excerpt};
use astragal_store::{
    ColumnId, Import, Kind, LARGEST_FILE, RandomTable, Role, Row, Source, TOO_LARGE, TOO_MUCH,
};
use astragal_tabletop::play::CardFace;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::importing::{Encoding, ImportAction, Importing, Origin};
use super::state::Action;
use crate::browser::{self, files};
use crate::shared::Shared;
use crate::ui::{
    Alert, Button, Caution, Field, Look, Modal, Pager, Select, Sends, TextArea, TextBox, options,
    page_of, prose, segments,
};

/// A long text takes long to lay out.
const PER_PAGE: usize = 50;
const MONSTER_LINES_PER_PAGE: usize = 25;
const LONGEST_SHOWN: usize = 8_000;
const MOST_TABLES: usize = 20;
/// Of a random table, until it is opened.
const ROWS_SHOWN: usize = 6;
const ENCODINGS: [(Encoding, &str); 4] = [
    (Encoding::Utf8, "UTF-8"),
    (Encoding::Western, "Western (Windows-1252)"),
    (Encoding::Utf16, "UTF-16"),
    (Encoding::Utf16BigEndian, "UTF-16, big-endian"),
];
const ROLES: [(Role, &str); 8] = [
    (Role::Name, "Name"),
    (Role::Roll, "Roll"),
    (Role::ToHit, "d20 to hit"),
    (Role::Bonus, "Modifier"),
    (Role::Count, "Dice count"),
    (Role::Sides, "Die size"),
    (Role::Label, "Type"),
    (Role::LeftOut, "Left out"),
];

/// Reads the file whenever it or its encoding changes. An answer that comes too late is dropped.
#[hook]
fn use_reading(origin: &Origin, send: Callback<ImportAction>) {
    use_effect_with(origin.clone(), move |origin| {
        let is_wanted = Rc::new(Cell::new(true));
        if let Origin::File(file, encoding) = origin.clone() {
            let is_wanted = is_wanted.clone();
            spawn_local(async move {
                let text = match file.size() > LARGEST_FILE as u64 {
                    true => Err(TOO_LARGE),
                    false => files::read_text(&file, encoding.into())
                        .await
                        .ok_or("The file could not be read."),
                };
                // Taking in a long text is work enough for one turn.
                browser::later(move || {
                    if is_wanted.get() {
                        send.emit(ImportAction::Read(text));
                    }
                });
            });
        }
        move || is_wanted.set(false)
    });
}

#[autoprops]
#[component]
pub fn ImportDialog(importing: &Shared<Importing>, send: &Callback<Action>) -> Html {
    let onclose = send.sends(Action::Close);
    let send = &send.reform(Action::Import);
    use_reading(&importing.origin, send.clone());
    let plan = importing.plan.as_ref().and_then(|plan| plan.as_ref().ok());
    let failure = importing
        .plan
        .as_ref()
        .and_then(|plan| plan.as_ref().err())
        .map(|why| format!("{why} Nothing was changed."));
    let too_much =
        plan.filter(|plan| plan.is_too_much).map(|_| format!("{TOO_MUCH} Leave some out."));
    let new_character = match importing.source.as_ref().map(Result::as_deref) {
        Some(Ok(Source::StatBlocks(bestiary))) => bestiary.only_name(),
        _ => None,
    };
    let source = importing.source.as_ref().and_then(|source| source.as_deref().ok());
    let elsewhere = match source {
        Some(Source::Program(_)) => Some(("Open in Odds", "It runs there, and can be saved.")),
        Some(Source::Sheet(_)) => {
            Some(("Open its sheet", "You can check it there before it is saved."))
        }
        _ => None,
    };
    let can_import =
        elsewhere.is_some() || plan.is_some_and(|plan| !plan.edits.is_empty() && !plan.is_too_much);
    html! {
        <Modal title="Import" class="import" {onclose}>
            <div class="stack">
                <TextSource importing={importing} {send} />
                { kind_choice(importing.kind, send) }
                if let Some(Source::Cards(offered)) = source {
                    if offered.has_columns {
                        { segments("Its columns make", [(astragal_store::Columns::Together, "One table"), (astragal_store::Columns::Apart, "A table each")].map(|(way, name)| (way, name.to_owned())), &importing.columns, &send.reform(ImportAction::Columns)) }
                    }
                    if offered.has_unrolled_dice {
                        { crate::ui::tick("Roll the dice in its rows", importing.choices.rolls_dice, &send.reform(ImportAction::RollsDice)) }
                    }
                    if let Some(name) = offered.only_name() {
                        <Field label="Name">
                            <TextBox value={importing.choices.name.clone().unwrap_or(name.to_owned())} ontype={send.reform(ImportAction::Name)} />
                        </Field>
                    }
                }
                if let Some(name) = &importing.choices.character {
                    <Field label="Into the character">
                        <TextBox value={name.clone()} ontype={send.reform(ImportAction::Character)} />
                    </Field>
                }
                if let Some(name) = new_character {
                    <Button look={Look::Chip} class="start" onclick={send.sends(ImportAction::Character(name.clone()))}>
                        { format!("Make {name} a character") }
                    </Button>
                }
                <Columns importing={importing} {send} />
                if let Some(plan) = plan {
                    <Rows {plan} shows_tables={importing.kind == Some(Kind::Tables)} per_page={if importing.has_monsters() { MONSTER_LINES_PER_PAGE } else { PER_PAGE }} {send} />
                } else if importing.is_reading() {
                    <p class="note">{ "Reading…" }</p>
                }
                <div class="dialog-foot">
                    if let Some(why) = importing.refusal.clone().or(failure).or(too_much) {
                        <Alert text={why} />
                    }
                    <div class="dialog-actions">
                        <p class="note" aria-live="polite">{ elsewhere.map(|own| own.1.to_owned()).or(plan.map(|plan| summary(plan))) }</p>
                        <Button look={Look::Primary} disabled={!can_import} once=true onclick={send.sends(ImportAction::Confirm)}>
                            { elsewhere.map_or("Import", |own| own.0) }
                        </Button>
                    </div>
                </div>
            </div>
        </Modal>
    }
}

fn kind_choice(kind: Option<Kind>, send: &Callback<ImportAction>) -> Option<Html> {
    let kind = kind.filter(|kind| *kind != Kind::Foreign)?;
    let options: Vec<_> =
        kind.choices().into_iter().map(|kind| (kind, AttrValue::from(kind.words()))).collect();
    Some(html! {
        if options.len() > 1 {
            <Field label="Read it as"><Select<Kind> {options} chosen={kind} onchoose={send.reform(ImportAction::Kind)} /></Field>
        } else {
            <p class="note">{ format!("It is read as {}.", kind.words()) }</p>
        }
    })
}

/// The rows of a card that is a random table.
#[autoprops]
#[component]
fn TableRows(text: &AttrValue) -> Html {
    let shows_all = use_state_eq(|| false);
    let read = use_memo(text.clone(), |text| {
        let table = RandomTable::of(text).filter(|table| table.rows.len() > 1)?;
        Some((table.check(&astragal_engine::Line::parse), table))
    });
    let Some((checked, table)) = &*read else { return Html::default() };
    let mut rows = table.rows.iter().zip(&checked.rows).map(|(row, checked)| {
        html! { <li><b>{ checked.totals.map(|totals| totals.to_string()) }</b>{ " " }<span>{ clipped(&row.words, 200) }</span></li> }
    });
    let first: Html = rows.by_ref().take(ROWS_SHOWN).collect();
    html! {
        <div class="table-preview">
            <ul>{ first }</ul>
            if table.rows.len() > ROWS_SHOWN {
                <details ontoggle={shows_all.setter().to_callback().sends(true)}>
                    <summary>{ format!("{} more", table.rows.len() - ROWS_SHOWN) }</summary>
                    <ul>{ for rows.take_while(|_| *shows_all) }</ul>
                </details>
            }
        </div>
    }
}

fn summary(plan: &Import) -> String {
    let overwritten = if plan.changes_settings {
        "The ticked settings replace yours."
    } else {
        "Nothing of yours is overwritten."
    };
    let unread = match plan.unread.len() {
        0 => String::new(),
        count => format!("; {count} not read in full"),
    };
    // The notes follow the rows, which can push them far out of sight.
    let notes = if plan.notes.is_empty() { "" } else { " See the notes at the end." };
    format!(
        "{} to add; {} here already{unread}. {overwritten}{notes}",
        plan.rows.iter().filter(|row| row.is_taken).count(),
        plan.unchanged
    )
}

#[derive(PartialEq, Properties)]
struct PartProps {
    importing: Shared<Importing>,
    send: Callback<ImportAction>,
}

#[component]
fn TextSource(PartProps { importing, send }: &PartProps) -> Html {
    match &importing.origin {
        Origin::Paste(text) if text.len() > LONGEST_SHOWN && importing.has_monsters() => {
            Html::default()
        }
        Origin::Paste(text) => html! {
            <Field label="Paste an export, rolls, a table, a stat block or a spell">
                <TextArea rows={4} value={text.clone()} ontype={send.reform(ImportAction::Paste)} />
            </Field>
        },
        Origin::File(_, encoding) => html! {
            if importing.is_garbled || *encoding != Encoding::default() {
                <Field label="The file's encoding">
                    <Select<Encoding> options={options(&ENCODINGS)} chosen={*encoding} onchoose={send.reform(ImportAction::Encoding)} />
                </Field>
                if importing.is_garbled {
                    <Caution text="Some letters cannot be read in this encoding. Try another: older spreadsheets save as Western." />
                }
            }
        },
    }
}

/// How each column of a list is read.
#[component]
fn Columns(PartProps { importing, send }: &PartProps) -> Html {
    let Some(Ok(Source::List(list))) = importing.source.as_ref().map(Result::as_deref) else {
        return Html::default();
    };
    html! {
        for (table, columns) in list.tables.iter().enumerate().take(MOST_TABLES) {
            <fieldset class="columns">
                <legend>{ if list.tables.len() > 1 { format!("The columns of table {}", table + 1) } else { "The columns".to_owned() } }</legend>
                for (column, (each, role)) in columns.iter().zip(list.roles(table, &importing.choices)).enumerate() {
                    <div>
                        <Field label={excerpt(&each.heading)}>
                            <Select<Role>
                                options={options(&ROLES)}
                                chosen={role}
                                onchoose={send.reform(move |role| ImportAction::Role(ColumnId { table, column }, role))}
                            />
                        </Field>
                        <small class="note clipped">{ excerpt(&each.example) }</small>
                    </div>
                }
            </fieldset>
        }
    }
}

/// A row stays in its list when it is ticked or unticked, so that nothing moves.
#[autoprops]
#[component]
fn Rows(
    plan: &Rc<Import>,
    shows_tables: bool,
    per_page: usize,
    send: &Callback<ImportAction>,
) -> Html {
    let lines = |title, count, line: Callback<usize, Html>| {
        html! { <Lines per_page={per_page} {title} {count} {line} /> }
    };
    let rows = |title, are_doubted: bool| {
        let own = |index: &usize| plan.rows[*index].doubt.is_some() == are_doubted;
        let own: Vec<usize> = (0..plan.rows.len()).filter(own).collect();
        let (plan, send) = (plan.clone(), send.clone());
        lines(
            title,
            own.len(),
            Callback::from(move |index: usize| {
                let row = &plan.rows[own[index]];
                html! {
                    <>
                        { tick(row, &plan, &send) }
                        if let Some((_, entry)) = row.card.as_ref().filter(|_| shows_tables) {
                            <TableRows text={entry.text().to_owned()} />
                        }
                    </>
                }
            }),
        )
    };
    let texts = |title, texts: &[String], draw: fn(&str) -> Html| {
        let texts = texts.to_vec();
        lines(title, texts.len(), Callback::from(move |index: usize| draw(&texts[index])))
    };
    html! {
        <>
            { rows("Will be added", false) }
            { rows("Left out, unless you tick it", true) }
            { texts("Not read, or not in full", &plan.unread, |text| text.into()) }
            { texts("Take note", &plan.notes, prose) }
        </>
    }
}

/// A roll as its card will show it. One that cannot be read yet is shown as it was written.
fn as_card(row: &Row, plan: &Import) -> Option<Html> {
    let (character, entry) = row.card.as_ref()?;
    let CardFace { number, note } =
        CardFace::of(&plan.merged.character(character)?.card_line(entry).ok()?);
    let note = entry.target().map_or(note, |target| format!("AC {}", target.ac.0));
    Some(html! {
        <span class="card-preview">
            <span class="card-words"><span class="card-name">{ &entry.name }</span>{ " " }<span class="card-note">{ note }</span></span>
            { " " }<span class="card-number">{ number }</span>
        </span>
    })
}

fn tick(row: &Row, plan: &Import, send: &Callback<ImportAction>) -> Html {
    let ontick = row.id.map(|id| send.sends::<Event>(ImportAction::Flip(id)));
    html! {
        <label class={classes!("tick", (!row.is_taken).then_some("off"))}>
            <input type="checkbox" checked={row.is_taken} disabled={ontick.is_none()} onchange={ontick} />
            <span>
                { as_card(row, plan).unwrap_or_else(|| clipped(&row.text, 200).into()) }
                for remark in row.doubt.iter().chain(&row.caution) {
                    <small class="remark">{ " " }{ prose(remark) }</small>
                }
            </span>
        </label>
    }
}

#[autoprops]
#[component]
fn Lines(
    title: &&'static str,
    count: usize,
    /// Only the lines on the page are drawn.
    line: &Callback<usize, Html>,
    per_page: usize,
) -> Html {
    let page = use_state_eq(|| 0);
    html! {
        if count > 0 {
            <h3>{ *title }</h3>
            <Pager count={count} per_page={per_page} page={*page} onturn={page.setter().to_callback()} />
            <ul class="lines" aria-label={*title}>
                for index in page_of(count, per_page, *page) {
                    <li>{ line.emit(index) }</li>
                }
            </ul>
        }
    }
}
