//! The header, with Undo and the Menu, and the tabs.

use std::rc::Rc;

use astragal_store::{Address, FIRST_CHARACTER};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::model::Action;
use super::routing::View;
use crate::menu;
use crate::session::{Desk, Direction, UndoLabels};
use crate::ui::{DieShape, Sends};

#[autoprops]
#[component]
pub fn Header(desk: &Desk, labels: &UndoLabels, is_help: bool, send: &Callback<Action>) -> Html {
    let has_named_one = desk.book.characters.len() > 1 || desk.character.name != FIRST_CHARACTER;
    // Both stay in their places for as long as either can act.
    let step = |name: &'static str, direction, what: &Option<Rc<str>>| {
        html! {
            <button
                type="button"
                aria-label={name}
                title={what.as_ref().map(|what| format!("{name} {what}"))}
                disabled={what.is_none()}
                data-once=""
                onclick={send.sends(Action::Step(direction))}
            >
                { name }<small>{ what.as_deref() }</small>
            </button>
        }
    };
    html! {
        <header class="top">
            <h1><DieShape sides={20} face="A" /><span>{ "Astragal" }</span></h1>
            if *labels != UndoLabels::default() {
                <div class="steps">
                    { step("Undo", Direction::Undo, &labels.undo) }
                    { step("Redo", Direction::Redo, &labels.redo) }
                </div>
            }
            <button type="button" class="menu" aria-haspopup="dialog" onclick={send.sends(Action::Menu(menu::Action::Open))}>
                <span>{ if has_named_one { &desk.character.name } else { "Menu" } }</span>
                <span aria-hidden="true">{ " ▾" }</span>
            </button>
            <Tab view={View::Help} href={Address::Help.write()} is_shown={is_help} {send} />
        </header>
    }
}

#[autoprops]
#[component]
pub fn Tabs(hrefs: &[AttrValue; View::ALL.len()], shown: &View, send: &Callback<Action>) -> Html {
    html! {
        <nav class="tabs">
            for (view, href) in View::ALL.into_iter().zip(hrefs).filter(|(view, _)| *view != View::Help) {
                <Tab {view} {href} is_shown={view == *shown} {send} />
            }
        </nav>
    }
}

/// A plain click shows the view as it was left. Any other opens its link as the browser sees fit.
#[autoprops]
#[component]
fn Tab(view: View, href: &AttrValue, is_shown: bool, send: &Callback<Action>) -> Html {
    let onclick = send.sends_if(move |event: MouseEvent| {
        let is_plain =
            !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key());
        is_plain.then(|| event.prevent_default()).map(|()| Action::Show(view))
    });
    html! { <a class="tab" {href} aria-current={is_shown.then_some("page")} {onclick}>{ view.into_str() }</a> }
}
