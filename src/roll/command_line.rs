//! The command line, and the reading beside it that says what Enter will do.

use astragal_engine::{Line, Result, excerpt};
use astragal_store::{Command, Section, Understood};
use yew::prelude::*;

use super::asking::Asking;
use super::form::FormAction;
use super::line::{CommandLine, Stage};
use super::request::answers_given;
use super::state::{Action, COMMAND_LINE, Keys};
use super::welcome::FIRST_ROLL;

use crate::session::Desk;
use crate::shared::Shared;
use crate::ui::{
    Button, Caution, Hints, Look, Mistake, Sends, TextBox, ask_field, icon, icons,
    on_misplaced_paste, scolds,
};

/// One that may have to be scrolled.
const LONG_READING: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub line: Shared<CommandLine>,
    pub asking: Option<Asking>,
    /// The line's roll with the edge and the bonuses that are on.
    pub thrown: Option<Result<Line>>,
    /// Said in place of the reading of an empty line.
    pub prompt: Option<&'static str>,
    /// Whether Again has anything to roll.
    pub can_repeat: bool,
    pub keypad: Keys,
    pub desk: Desk,
    pub send: Callback<Action>,
}

fn key_action(event: &KeyboardEvent, completion: Option<&String>) -> Option<Action> {
    match event.key().as_str() {
        _ if event.is_composing() => None,
        "Enter" => Some(Action::Enter),
        "ArrowUp" => Some(Action::Recall(1)),
        "ArrowDown" => Some(Action::Recall(-1)),
        "Tab" if !event.shift_key() => completion.cloned().map(Action::Replace),
        _ => None,
    }
}

#[component]
pub fn CommandBox(props: &Props) -> Html {
    let Props { line, desk, send, .. } = props;
    let understood = line.understood(&desk.character);
    let completions = line.completions(&desk.catalogue());
    let insist = line.stage == Stage::Refused;
    let completion = completions.first().map(|first| first.line.clone());
    let onkeydown = send.sends_if(move |event: KeyboardEvent| {
        key_action(&event, completion.as_ref()).inspect(|_| event.prevent_default())
    });
    let holds_roll =
        understood.as_ref().is_ok_and(|understood| understood.command.line().is_some());
    let warning =
        understood.as_ref().ok().and_then(|understood| understood.command.warning(&desk.character));
    let misplaced = line.misplaced(&desk.character);
    let onpaste = on_misplaced_paste(desk, send.reform(Action::Preview));
    let said = match &*understood {
        _ if misplaced.is_some() => {
            html! { <p>{ misplaced.map(|kind| format!("Open this as {}.", kind.words())) }</p> }
        }
        Ok(understood) if completions.is_empty() => reading(props, understood),
        Err(error) if completions.is_empty() || insist => html! {
            <Mistake source={line.text.clone()} error={error.clone()} {insist} onfix={send.reform(Action::Replace)} />
        },
        _ => Html::default(),
    };
    let is_count = matches!(&*understood, Ok(Understood { command: Command::Count { .. }, .. }));
    let button = match line.text.trim().is_empty() {
        true if props.can_repeat => Some(("Again", Action::Repeat)),
        true => desk.catalogue().rolls.is_empty().then_some(("Roll", Action::Try(FIRST_ROLL))),
        false if is_count && line.is_finished() => Some(("Apply again", Action::Submit)),
        false => Some(("Roll", Action::Submit)),
    };
    let is_open = props.keypad != Keys::Dice;
    let onfold = send.sends(Action::ShowKeys(if is_open { Keys::Dice } else { Keys::Numbers }));
    html! {
        <div class={classes!("command", (line.stage != Stage::Typing).then_some("finished"))}>
            <div class="command-line" {onpaste}>
                <Button look={Look::Own} class="tool fold" expanded={is_open} onclick={onfold}>{ icon(icons::LuCalculator) }<small>{ "Keypad" }</small></Button>
                <TextBox
                    id={COMMAND_LINE}
                    label="Dice"
                    placeholder="Type or paste a roll"
                    enterkeyhint="go"
                    described_by="reading"
                    value={line.text.clone()}
                    invalid={misplaced.is_none() && understood.as_ref().is_err_and(|error| scolds(error, insist))}
                    ontype={send.reform(Action::Typed)}
                    {onkeydown}
                />
                if holds_roll && !is_count {
                    <Button onclick={send.sends(Action::Form(FormAction::KeepLine))}>{ "Save" }</Button>
                }
                // With nothing to roll but every card, the bar is only a field.
                if let Some((verb, action)) = button {
                    <Button look={Look::Primary} once={is_count} onclick={send.sends(action)}>{ verb }</Button>
                }
            </div>
            if let Some(Asking { card, asks, replies }) = &props.asking {
                <div class="asking">
                    if let Some(card) = card {
                        <span class="note">{ excerpt(card) }</span>
                    }

                    <>{ for asks.iter().map(|ask| ask_field(ask, replies, &send.reform(|(ask, text)| Action::Reply(ask, text)))) }</>
                </div>
            }
            <div class="reading" id="reading">
                if let Some(text) = warning {
                    <Caution {text} />
                }
                if !completions.is_empty() {
                    <div class="chips">
                        for each in completions {
                            <Button look={Look::Chip} onclick={send.sends(Action::Replace(each.line))}>{ each.name }</Button>
                        }
                    </div>
                }
                { said }
            </div>
        </div>
    }
}

fn reading(props: &Props, understood: &Understood) -> Html {
    let words = match &understood.command {
        Command::RollAll => props.prompt.unwrap_or_default().to_owned(),
        command => match props.thrown.as_ref().map(Result::as_ref).transpose() {
            Ok(thrown) => command.words(&props.desk.character, thrown),
            Err(error) => error.to_string(),
        },
    };
    let hints: Vec<_> = understood.hints.iter().chain(&understood.offer).cloned().collect();
    html! {
        <>
            <p tabindex={(words.len() > LONG_READING).then_some("0")}>{ &words }</p>
            { link_offer(props, &understood.command) }
            <Hints {hints} onfix={props.send.reform(Action::Replace)} />
        </>
    }
}

/// For a link with a name: an offer to save it or, if that name's roll has changed since, the current one.
fn link_offer(Props { line, desk, send, .. }: &Props, command: &Command) -> Option<Html> {
    let name = line.link_name.as_ref()?;
    let offer = |message: String, label: &str, action| {
        html! {
            <p class="hint">
                <span>{ message }</span>
                <Button look={Look::Fix} onclick={send.sends(action)}>{ label }</Button>
            </p>
        }
    };
    let Some(saved) = desk.character.find(Section::Rolls, name) else {
        return Some(offer(
            format!("This link is “{name}”."),
            "Keep it",
            Action::Form(FormAction::KeepLine),
        ));
    };
    let answered = match command.line() {
        Some(linked) if !linked.asks().is_empty() => saved.with_answers(answers_given(linked)),
        _ => saved.clone(),
    };
    (desk.character.card_line(&answered).ok().as_ref() != command.line()).then(|| {
        let message = format!("Your “{}” is now {}.", saved.name, excerpt(saved.text()));
        offer(message, "Use the current one", Action::Replace(saved.text().to_owned()))
    })
}
