//! Draws a chapter of the manual, with examples that work on a tap.

use astragal_engine::Line;
use astragal_store::Address;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::manual::{Block, Chapter, examples};
use super::recipes::{Recipe, TASK, in_odds};
use super::state::{Action, LEFT_BY};
use crate::ui::{Button, Look, Sends, Table, prose};

/// The first headings of the tables whose first column holds rolls or commands.
pub const EXAMPLE_HEADINGS: [[&str; 2]; 3] =
    [["Write", "Meaning"], ["Write", "Here"], ["Type", "What happens"]];

/// The id of what opens `address`.
fn id_of(address: Option<Address>, left_by: &Option<Address>) -> Option<&'static str> {
    (left_by.is_some() && address == *left_by).then_some(LEFT_BY)
}

fn recipe(recipe: Recipe<'_>, left_by: &Option<Address>, send: &Callback<Action>) -> Html {
    html! {
        <li id={id_of(recipe.address(), left_by)}>
            <div>
                <h3>{ recipe.task }</h3>
                <p class="note">{ prose(recipe.how) }</p>
                if !recipe.text.is_empty() {
                    <code>{ &recipe.text }</code>
                }
            </div>
            if let Some(address) = recipe.address() {
                <Button look={Look::Fix} label={format!("Open: {}", recipe.task)} onclick={send.sends(Action::Open(address))}>{ "Open" }</Button>
            }
        </li>
    }
}

fn table(title: &str, headings: &[String], rows: &[Vec<String>], send: &Callback<Action>) -> Html {
    let has_examples = EXAMPLE_HEADINGS.iter().any(|first| headings.iter().take(2).eq(first));
    let cell = |(column, cell): (usize, &String)| {
        if column > 0 || !has_examples {
            return prose(cell);
        }
        html! {
            <div class="chips">
                for example in examples(cell) {
                    <Button look={Look::Fix} onclick={send.sends(Action::Try(example.clone()))}><code>{ example }</code></Button>
                }
            </div>
        }
    };
    let rows: Vec<Vec<Html>> =
        rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect();
    html! { <Table label={title.to_owned()} headings={Vec::from_iter(headings.iter().map(|heading| heading.replace('`', "")))} {rows} /> }
}

#[autoprops]
#[component]
pub fn Blocks(chapter: &Chapter, left_by: &Option<Address>, send: &Callback<Action>) -> Html {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => html! { <p>{ prose(text) }</p> },
        Block::Code(text) if Line::parse(text).is_ok() => html! {
            <div class="runnable" id={id_of(Some(in_odds(text)), left_by)}>
                <Button look={Look::Fix} onclick={send.sends(Action::Open(in_odds(text)))}><code>{ text }</code></Button>
            </div>
        },
        Block::Code(text) => html! { <pre><code>{ text }</code></pre> },
        Block::Table { headings, rows } if headings.first().is_some_and(|first| first == TASK) => {
            html! {
                <ul class="recipes" aria-label={chapter.title.clone()}>{ for rows.iter().filter_map(|row| Recipe::of(row)).map(|each| recipe(each, left_by, send)) }</ul>
            }
        }
        Block::Table { headings, rows } => table(&chapter.title, headings, rows, send),
    };
    html! { <div class="chapter">{ for chapter.blocks.iter().map(block) }</div> }
}
