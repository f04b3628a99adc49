//! The Help view: recipes that open live, and the whole manual behind them.

mod chapter;
mod manual;
mod recipes;
mod search;
mod state;
#[cfg(test)]
mod tests;

use astragal_tabletop::games::Game;
use yew::prelude::*;
use yew_autoprops::autoprops;

use self::chapter::Blocks;
use self::manual::{Chapter, PAGES, Page};
use self::search::Found;
pub use self::state::{Action, LEFT_BY, State};
use super::session::{Rolled, ViewProps};
use super::shared::Shared;
use super::ui::{Button, Look, ResultBar, Sends, TextBox, icon, icons};

type Props = ViewProps<State, Action>;

/// A short search finds nearly everything.
const MOST_FOUND: usize = 12;

/// What a search found in one chapter, which opens to all of it.
#[autoprops]
#[component]
fn Excerpt(found: &Found, state: &Shared<State>, send: &Callback<Action>) -> Html {
    let is_whole = use_state_eq(|| false);
    let Found { page, whole, excerpt } = found;
    html! {
        <section class="panel">
            <h2>{ &whole.title }{ (*page != whole.title).then(|| html! { <small>{ format!(" · {page}") }</small> }) }</h2>
            <Blocks chapter={if *is_whole { *whole } else { excerpt }.clone()} left_by={state.left_by.clone()} {send} />
            if *page != PAGES[0].title && excerpt != *whole {
                <Button look={Look::Chip} class="whole-chapter" expanded={*is_whole} onclick={is_whole.setter().to_callback().sends(!*is_whole)}>
                    { if *is_whole { "Show less" } else { "Read the whole chapter" } }
                </Button>
            }
        </section>
    }
}

/// A page is drawn only while it is open, and its chapters are folded.
fn page(index: usize, page: &Page, state: &State, send: &Callback<Action>) -> Html {
    let is_open = state.unfolded == Some(index);
    let chapter = |(place, chapter): (usize, &Chapter)| {
        let blocks =
            html! { <Blocks chapter={chapter.clone()} left_by={state.left_by.clone()} {send} /> };
        if place == 0 {
            blocks
        } else {
            html! { <details open={index == manual::TUTORIAL}><summary>{ &chapter.title }</summary>{ blocks }</details> }
        }
    };
    html! {
        <li>
            <div id={is_open.then_some(state::UNFOLDED)} />
            <Button look={Look::Own} class="manual-page" expanded={is_open} onclick={send.sends(Action::Unfold((!is_open).then_some(index)))}>
                { &page.title }{ icon(if is_open { icons::LuChevronUp } else { icons::LuChevronDown }) }
            </Button>
            if is_open {
                { for page.chapters.iter().enumerate().map(chapter) }
            }
        </li>
    }
}

fn contents(state: &State, send: &Callback<Action>) -> Html {
    let [recipes, ..] = &*PAGES;
    let pages = PAGES.iter().enumerate().skip(1);
    html! {
        <>
            for chapter in recipes.chapters.iter().skip(1) {
                <section class="panel">
                    <h2>{ &chapter.title }</h2>
                    <Blocks chapter={chapter.clone()} left_by={state.left_by.clone()} {send} />
                </section>
            }
            <section class="panel">
                <h2>{ "The manual" }</h2>
                <ul class="manual" aria-label="The manual">{ for pages.map(|(index, own)| page(index, own, state, send)) }</ul>
            </section>
        </>
    }
}

#[component]
pub fn HelpView(Props { state, desk, send }: &Props) -> Html {
    let found = use_memo(state.query.clone(), |query| search::find(query));
    let is_searching = !state.query.trim().is_empty();
    let games = if is_searching { search::games(&state.query) } else { Vec::new() };
    let lead = match found.len() {
        _ if !is_searching => "Open a recipe to try it. The whole manual is below them.".to_owned(),
        0 if games.is_empty() => "Nothing matches. Try another word.".to_owned(),
        0..=MOST_FOUND => "The best matches come first.".to_owned(),
        count => format!("These are the best {MOST_FOUND} of {count} chapters."),
    };
    let has_result = state.rolled != Rolled::Nothing;
    html! {
        <>
            <div class="help-bar">
                <TextBox
                    role="searchbox"
                    label="Search the manual"
                    placeholder="Search: count successes, rest, Roll20…"
                    value={state.query.clone()}
                    ontype={send.reform(Action::Search)}
                />
            </div>
            <div class="help-lead" id={state::LEAD}>
                <p class="note">{ lead }</p>
                if !is_searching {
                    <Button look={Look::Chip} onclick={send.sends(Action::StartTutorial)}>{ "Start the tutorial" }</Button>
                }
            </div>
            if !is_searching {
                { contents(state, send) }
            }
            for each in found.iter().take(MOST_FOUND) {
                <Excerpt key={format!("{} {}", each.page, each.whole.title)} found={each.clone()} {state} {send} />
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
