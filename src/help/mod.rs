//! The Help view: the notation reference, in which every example works on a tap.

mod manual;
mod search;
mod state;
#[cfg(test)]
mod tests;

use astragal_tabletop::games::Game;
use yew::prelude::*;
use yew_autoprops::autoprops;

use self::manual::{CHAPTERS, Chapter, examples};
pub use self::state::{Action, State};
use super::session::{Rolled, ViewProps};
use super::ui::{Button, Look, ResultBar, Sends, Table, TextBox, prose};

type Props = ViewProps<State, Action>;

#[component]
pub fn HelpView(Props { state, desk, send }: &Props) -> Html {
    let found = use_memo(state.query.clone(), |query| search::find(query));
    let games = search::games(&state.query);
    let lead = match (found.is_empty() && games.is_empty(), state.query.trim().is_empty()) {
        (true, _) => "Nothing matches. Try another word.".to_owned(),
        (false, true) => format!(
            "Tap any example to try it. {}",
            CHAPTERS.first().map_or("", |first| &first.intro)
        ),
        (false, false) => "Tap any example to try it.".to_owned(),
    };
    let has_result = state.rolled != Rolled::Nothing;
    html! {
        <>
            <div class="help-bar">
                <TextBox
                    role="searchbox"
                    label="Search the notation"
                    placeholder="Search: reroll, Roll20, advantage…"
                    value={state.query.clone()}
                    ontype={send.reform(Action::Search)}
                />
            </div>
            <p class="note">{ lead }</p>
            for chapter in found.iter() {
                <ChapterPanel chapter={chapter.clone()} {send} />
            }
            if !games.is_empty() {
                <section class="panel">
                    <h2>{ "Games" }</h2>
                    <ul class="rows" aria-label="Games">{ for games.into_iter().map(|game| game_row(game, send)) }</ul>
                </section>
            }
            <div class={classes!("help-result", (!has_result).then_some("empty"))}>
                <ResultBar
                    rolled={state.rolled.clone()}
                    serial={state.serial}
                    picked={Some(state.picked)}
                    onpick={send.reform(Action::Pick)}
                    average_attack={desk.book.average_attack()}
                    onopenround={send.reform(|plan| Action::OpenRound(Box::new(plan)))}
                    footnote={state.footnote.clone()}
                />
                if has_result {
                    <Button class="close" label="Dismiss the result" onclick={send.sends(Action::Dismiss)}>{ "✕" }</Button>
                }
            </div>
        </>
    }
}

fn game_row(game: &'static Game, send: &Callback<Action>) -> Html {
    let name = game.name.as_str();
    html! {
        <li>
            <p><strong>{ name }</strong>{ " " }<span class="note">{ game.edition.as_str() }</span></p>
            <Button label={format!("Try {name}")} onclick={send.sends(Action::TryGame(game))}>{ "Try" }</Button>
            <Button label={format!("Add {name}")} onclick={send.sends(Action::Start(game))}>{ "Add" }</Button>
        </li>
    }
}

#[autoprops]
#[component]
fn ChapterPanel(chapter: &Chapter, send: &Callback<Action>) -> Html {
    let cell = |(column, cell): (usize, &String)| {
        if column > 0 || !chapter.has_examples() {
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
        chapter.rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect();

    html! {
        <section class="panel">
            <h2>{ &chapter.title }</h2>
            if !chapter.intro.is_empty() {
                <p class="note">{ prose(&chapter.intro) }</p>
            }
            <Table label={chapter.title.clone()} headings={chapter.headings.clone()} {rows} />
        </section>
    }
}
