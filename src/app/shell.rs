//! The root component: feeds events to the reducer, and carries out what it asks of the browser.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::jobs::solver::Solver;
use super::state::odds::OddsAction;
use super::state::roll::COMMAND_LINE;
use super::state::{Action, Effect, State};
use super::widgets::Ui;
use super::{browser, views};
use crate::book::Store;
use crate::roll::Roller;

const DARK: &str = "(prefers-color-scheme: dark)";
/// Browsers limit how often the address may change, so it waits for a pause in the typing.
const ADDRESS_DELAY: u32 = 150;

pub enum Message {
    Act(Action),
    Worker(u32, JsValue),
    WriteAddress,
    Redraw,
}

pub struct Shell {
    /// An error only if the browser gives no randomness.
    state: Result<State, crate::Error>,
    solver: Solver,
    /// The address that the state had when it was last written or read.
    address: String,
    /// Whether that address is worth coming Back to, so that the next gets an entry of its own.
    address_kept: bool,
    address_timer: Option<Timeout>,
    asked_to_persist: bool,
    after_render: Vec<Effect>,
    _listeners: Vec<EventListener>,
}

fn listeners(context: &Context<Shell>) -> Option<Vec<EventListener>> {
    let (window, dark) = (web_sys::window()?, browser::media(DARK)?);
    let on = |target: &web_sys::EventTarget, event, message: fn() -> Message| {
        let link = context.link().clone();
        EventListener::new(target, event, move |_| link.send_message(message()))
    };
    Some(vec![
        on(&window, "hashchange", || Message::Act(Action::Navigated(browser::hash()))),
        on(&window, "storage", || Message::Act(Action::StorageChanged)),
        on(&window, "pageshow", || Message::Act(Action::StorageChanged)),
        on(&window, "astragal-update-ready", || Message::Act(Action::UpdateReady(true))),
        on(&dark, "change", || Message::Redraw),
    ])
}

fn getrandom_roller() -> Result<Roller, crate::Error> {
    let mut entropy = [0; 32];
    getrandom::fill(&mut entropy).map_err(|_| {
        crate::Error::new(
            crate::ErrorKind::Randomness,
            "The system gave no randomness to roll with.",
        )
    })?;
    Ok(Roller::from_entropy(entropy))
}

impl Shell {
    fn write_address(&mut self) {
        let Ok(state) = &self.state else { return };
        self.address_timer = None;
        let address = state.address_of(state.view).write();
        if address != self.address {
            browser::set_hash(&address, std::mem::take(&mut self.address_kept));
            self.address = address;
        }
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        let Ok(state) = &mut self.state else { return };
        let (navigated, before) =
            (matches!(action, Action::Navigated(_)), state.address_of(state.view).write());
        let is_typing = action.is_typing();
        state.reduce(action);
        let after = state.address_of(state.view).write();
        if navigated {
            (self.address_kept, self.address, self.address_timer) = (true, after.clone(), None);
        }
        for effect in std::mem::take(&mut state.effects) {
            let link = context.link().clone();
            let copy = |text: String| {
                browser::copy(&text.clone(), move |done| {
                    link.send_message(Message::Act(Action::Copied(text.clone(), done)))
                })
            };
            match effect {
                Effect::Copy(text) => copy(text),
                Effect::CopyLink(hash) => copy(browser::link(&hash)),
                Effect::Download(name, text) => browser::blob(&text, "application/json")
                    .iter()
                    .for_each(|blob| browser::download(name, blob)),
                Effect::Later(delay, action) => {
                    let link = context.link().clone();
                    Timeout::new(delay, move || link.send_message(Message::Act(action))).forget();
                }
                Effect::KeepAddress => {
                    self.address_kept |= before != after;
                    self.write_address();
                    self.address_kept = true;
                }
                Effect::Persist if !std::mem::replace(&mut self.asked_to_persist, true) => {
                    browser::persist()
                }
                Effect::Persist => {}
                Effect::ApplyUpdate => browser::signal("astragal-apply-update"),
                Effect::Focus(..) | Effect::ScrollToTop | Effect::ShowChart => {
                    self.after_render.push(effect)
                }
            }
        }
        if !is_typing {
            self.write_address();
        } else if after != self.address {
            let link = context.link().clone();
            self.address_timer =
                Some(Timeout::new(ADDRESS_DELAY, move || link.send_message(Message::WriteAddress)));
        }
    }
}

impl Component for Shell {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let has_room_for_keypad = browser::matches("(min-height: 760px) and (max-width: 899px)");
        let mut shell = Self {
            state: getrandom_roller().map(|roller| {
                State::new(Store::open(browser::shelf()), roller, has_room_for_keypad)
            }),
            solver: Solver::new(
                context.link().callback(|(number, message)| Message::Worker(number, message)),
            ),
            address: String::new(),
            address_kept: true,
            address_timer: None,
            asked_to_persist: false,
            // On a phone, the focus would raise the keyboard.
            after_render: Vec::from_iter(
                browser::matches("(pointer: fine)")
                    .then(|| Effect::Focus(COMMAND_LINE.into(), true)),
            ),
            _listeners: listeners(context).unwrap_or_default(),
        };
        shell.act(context, Action::Navigated(browser::hash()));
        shell
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(action) => self.act(context, action),
            Message::Worker(number, message) => {
                if let Some(file) = self.solver.hear(number, message) {
                    browser::download("astragal-odds.csv", &file);
                    self.act(context, Action::Odds(OddsAction::Csv(false)));
                }
            }
            Message::WriteAddress => {
                self.write_address();
                return false;
            }
            Message::Redraw => {}
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let state = match &self.state {
            Ok(state) => state,
            Err(error) => return html! { <p role="alert" class="banner">{ error.to_string() }</p> },
        };
        // Charts read their colours as they draw, so the theme is set before they do.
        let dark = state.theme() == "dark" || (state.theme() == "system" && browser::matches(DARK));
        browser::set_theme(state.theme());
        self.solver.begin_redraw();
        views::page(&Ui {
            state,
            solver: &self.solver,
            send: context.link().callback(Message::Act),
            dark,
        })
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.solver.end_redraw();
        if let Some((document, state)) = browser::document().zip(self.state.as_ref().ok()) {
            document.set_title(&state.title());
        }
        for effect in std::mem::take(&mut self.after_render) {
            match effect {
                Effect::Focus(id, select) => browser::focus(&id, select),
                Effect::ShowChart => browser::scroll_to_top(".scroller"),
                _ => browser::scroll_to_top("main"),
            }
        }
    }
}
