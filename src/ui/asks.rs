//! A field for each of a roll's asks.

use std::ops::RangeInclusive;

use astragal_engine::{Ask, excerpt, limits};
use astragal_store::Replies;
use astragal_tabletop::damage::typed_number;
use yew::prelude::*;

use super::{Button, Look, Select, Sends, TextBox};

/// `onreply` is given the ask, and what is now in its field.
pub fn ask_field(ask: &Ask, replies: &Replies, onreply: &Callback<(Ask, String)>) -> Html {
    let (label, text) = (AttrValue::from(ask.name().to_owned()), replies.text(ask));
    let asked = ask.clone();
    let ontext = onreply.reform(move |text| (asked.clone(), text));
    let control = if ask.choices().is_empty() {
        stepper(ask.name(), ask.range().unwrap_or(-limits::VALUE..=limits::VALUE), text, &ontext)
    } else {
        let option = |name: &String| (Some(name.clone()), excerpt(name).into());
        let options: Vec<(Option<String>, AttrValue)> = ask.choices().iter().map(option).collect();
        html! { <Select<Option<String>> {label} {options} chosen={Some(text)} onchoose={ontext.sends_if(|name| name)} /> }
    };
    html! {
        <div class="ask" key={ask.name()}>
            <span aria-hidden="true">{ excerpt(ask.name()) }</span>
            { control }
        </div>
    }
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
                inputmode={(*range.start() >= 0).then_some("numeric")}
                invalid={number.is_none_or(|number| !range.contains(&number))}
                ontype={ontext}
            />
            { step(1, "Raise", "+") }
        </>
    }
}
