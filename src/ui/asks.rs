//! A field for each of a roll's asks.

use std::ops::RangeInclusive;

use astragal_engine::{Ask, excerpt, limits};
use astragal_store::Replies;
use astragal_tabletop::damage::typed_number;
use yew::prelude::*;

use super::{Button, Look, Select, Sends, TextBox};

/// `onreply` is given the ask, and what is now in its field.
pub fn ask_field(ask: &Ask, replies: &Replies, onreply: &Callback<(Ask, String)>) -> Html {
    let text = replies.text(ask);
    let asked = ask.clone();
    let ontext = onreply.reform(move |text| (asked.clone(), text));
    let control = if ask.choices().is_empty() {
        stepper(ask.name(), ask.range().unwrap_or(-limits::VALUE..=limits::VALUE), text, &ontext)
    } else {
        choice_list(ask, text, &ontext)
    };
    html! {
        <div class="ask" key={ask.name()}>
            <span aria-hidden="true">{ excerpt(&ask.label()) }</span>
            { control }
        </div>
    }
}

const MOST_SEGMENTS: usize = 9;
const MOST_LETTERS_IN_SEGMENTS: usize = 48;

/// Every answer that `ask` takes, if they are few enough to stand side by side.
pub fn few_answers(ask: &Ask) -> Option<Vec<String>> {
    let answers: Vec<String> = match ask.choices() {
        [] => ask.range()?.take(MOST_SEGMENTS + 1).map(|number| number.to_string()).collect(),
        choices => choices.to_vec(),
    };
    let letters: usize = answers.iter().map(|answer| answer.chars().count()).sum();
    (answers.len() <= MOST_SEGMENTS && letters <= MOST_LETTERS_IN_SEGMENTS).then_some(answers)
}

/// A choice among a few, each of which is a value and its name.
pub fn segments<T: Clone + PartialEq + 'static>(
    name: &str,
    choices: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    onchoose: &Callback<T>,
) -> Html {
    html! {
        <div class="setting">
            <span aria-hidden="true">{ excerpt(name) }</span>
            <div class="segments" role="group" aria-label={name.to_owned()}>
                for (value, shown) in choices {
                    <Button look={Look::Own} pressed={value == *chosen} onclick={onchoose.sends(value.clone())}>{ shown }</Button>
                }
            </div>
        </div>
    }
}

/// A number with its name, on a line of its own.
pub fn number_row(
    name: &str,
    range: RangeInclusive<i64>,
    text: String,
    ontext: &Callback<String>,
) -> Html {
    html! {
        <div class="setting">
            <span aria-hidden="true">{ excerpt(name) }</span>
            <div class="stepper">{ stepper(name, range, text, ontext) }</div>
        </div>
    }
}

/// An ask on a line of its own, where there is room for that.
pub fn ask_row(ask: &Ask, replies: &Replies, ontext: &Callback<String>) -> Html {
    let text = replies.text(ask);
    if ask.choices().is_empty() {
        return number_row(
            ask.name(),
            ask.range().unwrap_or(-limits::VALUE..=limits::VALUE),
            text,
            ontext,
        );
    }
    match few_answers(ask) {
        Some(answers) => segments(
            ask.name(),
            answers.into_iter().map(|each| (each.clone(), each)),
            &text,
            ontext,
        ),
        None => html! {
            <div class="setting"><span aria-hidden="true">{ excerpt(ask.name()) }</span>{ choice_list(ask, text, ontext) }</div>
        },
    }
}

fn choice_list(ask: &Ask, text: String, ontext: &Callback<String>) -> Html {
    let option = |name: &String| (Some(name.clone()), excerpt(name).into());
    let options: Vec<(Option<String>, AttrValue)> = ask.choices().iter().map(option).collect();
    html! { <Select<Option<String>> label={ask.name().to_owned()} {options} chosen={Some(text)} onchoose={ontext.sends_if(|name| name)} /> }
}

/// How many times a card is rolled at once.
pub fn count_field(times: usize, oncount: &Callback<usize>) -> Html {
    let range = 1..=limits::RESULTS;
    let ontext = oncount.sends_if(|text: String| {
        typed_number(&text)
            .filter(|times| (1..=limits::RESULTS).contains(times))
            .map(|times| times as usize)
    });
    html! {
        <div class="ask">
            <span aria-hidden="true">{ "Count" }</span>
            { stepper("Count", range, times.to_string(), &ontext) }
        </div>
    }
}

fn stepper(
    name: &str,
    range: RangeInclusive<i64>,
    text: String,
    ontext: &Callback<String>,
) -> Html {
    let number = typed_number(&text);
    let step = |by: i64, word: &str, sign: &'static str| {
        let next = number
            .map_or(0, |number| number.saturating_add(by))
            .clamp(*range.start(), *range.end());
        html! {
            <Button look={Look::Own} label={format!("{word} {name}")} disabled={number == Some(next)} onclick={ontext.sends(next.to_string())}>
                { sign }
            </Button>
        }
    };
    html! {
        <>
            { step(-1, "Lower", "−") }
            <TextBox
                label={name.to_owned()}
                value={text}
                selects=true
                inputmode={(*range.start() >= 0).then_some("numeric")}
                invalid={number.is_none_or(|number| !range.contains(&number))}
                ontype={ontext}
            />
            { step(1, "Raise", "+") }
        </>
    }
}
