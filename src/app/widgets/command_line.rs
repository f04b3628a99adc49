//! The command line, and the reading under it that says what Enter will do.

use std::rc::Rc;

use yew::{Html, KeyboardEvent};

use super::Ui;
use super::controls::{Attribute, element, list, text, when};
use super::messages::flagged;
use crate::app::format::decimal;
use crate::app::state::Action;
use crate::app::state::dialog::Subject;
use crate::app::state::roll::{COMMAND_LINE, RollAction};
use crate::book::{Command, Section};
use crate::check::{Line, name_key};
use crate::notation::{Edge, clipped, excerpt};

const LONGEST_READING: usize = 600;
/// In nodes of the checked tree.
const MOST_SPELLED_OUT: f64 = 500.0;

fn replace(text: String) -> Action {
    RollAction::Replace(text).into()
}

impl Ui<'_> {
    pub fn command_line(&self) -> Html {
        let roll = &self.state.roll;
        let completions = self.state.completions();
        let completion = completions.first().map(|first| first.1.clone());
        let send = self.send.clone();
        let keys = yew::Callback::from(move |event: KeyboardEvent| {
            let action = match event.key().as_str() {
                _ if event.is_composing() => return,
                "Enter" => RollAction::Submit(true),
                "ArrowUp" => RollAction::Recall(1),
                "ArrowDown" => RollAction::Recall(-1),
                "Tab" if !event.shift_key() && completion.is_some() => {
                    RollAction::Replace(completion.clone().unwrap_or_default())
                }
                _ => return,
            };
            event.prevent_default();
            send.emit(action.into());
        });
        let input = self.input_with_keys(
            &roll.text,
            Rc::new(|text| RollAction::Typed(text).into()),
            Some(keys),
        );
        let input = input
            .with("id", COMMAND_LINE)
            .named("Dice")
            .with("placeholder", "2d20h + 5")
            .with("enterkeyhint", "go")
            .with("aria-describedby", "reading");
        let error = roll.understood.as_ref().and_then(|understood| understood.as_ref().err());
        let save = match roll.command() {
            Some(Command::Save { name, text, .. }) => {
                Subject::Roll(text.clone(), false).form(name, false)
            }
            Some(Command::RollSaved { line, .. }) => {
                Subject::Roll(line.to_string(), false).form("", false)
            }
            _ => Subject::Roll(roll.text.trim().to_owned(), false)
                .form(roll.link_name.as_deref().unwrap_or(""), false),
        };
        let can_save = roll.command().is_some_and(|command| command.line().is_some());
        let line = vec![
            flagged(input, error, roll.submitted),
            self.button("quiet", "Save", save).enabled(can_save),
            self.button("primary", "Roll", RollAction::Submit(false)),
        ];
        let reading = match &roll.understood {
            _ if !completions.is_empty() => element(
                "div",
                "chips",
                completions
                    .into_iter()
                    .map(|(name, line)| self.button("chip", name, replace(line)))
                    .collect(),
            ),
            Some(Ok(understood)) => list([
                text("p", "", &self.reading(&understood.command)),
                self.link_offer(),
                self.hints(&understood.hints, &replace),
            ]),
            _ => Html::default(),
        };
        let error = error
            .filter(|_| roll.submitted || self.state.completions().is_empty())
            .map(|error| self.error(&roll.text, error, roll.submitted, &replace));
        element(
            "div",
            "command",
            vec![
                element("div", "command-line", line),
                element("div", "reading", vec![reading, list(error)]).with("id", "reading"),
            ],
        )
    }

    /// The line in plain words, as it will be rolled.
    fn words(&self, line: &Line) -> String {
        if line.parts.iter().map(|part| part.roll.node.load.nodes).sum::<f64>() > MOST_SPELLED_OUT {
            return "This roll is too long to spell out.".to_owned();
        }
        let edged = self.state.roll.edge.and_then(|edge| line.with_edge(edge).ok());
        clipped(&edged.as_ref().unwrap_or(line).describe(), LONGEST_READING)
    }

    fn reading(&self, command: &Command) -> String {
        let state = self.state;
        match command {
            Command::Roll(line) => self.words(line),
            Command::RollSaved { name, line, changed } => format!(
                "{name}{}: {}",
                if *changed { ", changed this once" } else { "" },
                self.words(line)
            ),
            Command::Save { name, text, line } => {
                let verb = match state.store.character().find(Section::Rolls, name) {
                    Some(saved) if saved.text() == text => "Saved as",
                    Some(_) => "Replace",
                    None => "Save as",
                };
                if line.has_dice() {
                    format!("{verb} “{name}”. {}", self.words(line))
                } else {
                    format!("{verb} “{name}”, a value for {}.", crate::book::reference(name))
                }
            }
            Command::Delete(name) => {
                format!("Delete “{name}”. {}", state.dependents_warning(&name_key(name)))
            }
            Command::RollAll if state.roll.cards.is_empty() => {
                "Type a roll, or tap the dice.".to_owned()
            }
            Command::RollAll => "An empty line rolls every saved roll.".to_owned(),
            Command::Quick(quick) => format!(
                "Weigh the {} of {} by each attack's chance to hit AC {}.",
                quick.command.name(),
                excerpt(&quick.damage.to_string()),
                quick.ac
            ),
            Command::Average(Some(average)) => {
                format!("Expect {} of a d20 in quick commands.", decimal(*average, 4))
            }
            Command::Average(None) => "Show what quick commands expect of a d20.".to_owned(),
            Command::Help => "Open the notation help.".to_owned(),
            Command::Exit => "Check that all is saved.".to_owned(),
        }
    }

    /// For a link with a name: an offer to save it or, if that name's roll has changed since, the current one.
    fn link_offer(&self) -> Html {
        let (roll, character) = (&self.state.roll, self.state.store.character());
        let (Some(name), Some(Command::Roll(line))) = (&roll.link_name, roll.command()) else {
            return Html::default();
        };
        let offer = |message: String, button| {
            element("p", "hint", vec![text("span", "", &message), button])
        };
        match character.find(Section::Rolls, name) {
            None => offer(
                format!("This link is “{name}”."),
                self.button(
                    "fix",
                    "Keep it",
                    Subject::Roll(roll.text.clone(), false).form(name, false),
                ),
            ),
            Some(saved) => when(character.line(saved.text()).as_ref() != Ok(line), || {
                offer(
                    format!("Your “{}” is now {}.", saved.name, excerpt(saved.text())),
                    self.button("fix", "Use the current one", replace(saved.text().to_owned())),
                )
            }),
        }
    }

    pub fn edges(&self) -> Html {
        let roll = &self.state.roll;
        let edge = |label, edge| {
            self.button("chip", label, RollAction::ToggleEdge(edge))
                .pressed(roll.edge == Some(edge))
        };
        let fold = self
            .button("chip fold", if roll.keypad_open { "▾" } else { "▴" }, RollAction::ToggleKeypad)
            .named("Keypad")
            .expanded(roll.keypad_open);
        let crit = self.button("chip", "Crit", RollAction::Crit).enabled(roll.table.can_crit());
        element(
            "div",
            "edges",
            vec![
                edge("Advantage", Edge::Advantage),
                edge("Disadvantage", Edge::Disadvantage),
                crit,
                fold,
            ],
        )
    }
}
