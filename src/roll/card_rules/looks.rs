//! A card's line, its good and bad outcomes, and the colours and symbols of its dice.

use astragal_engine::{Line, excerpt};
use astragal_store::Card;
use astragal_tabletop::play::{Colour, Tone, names_of, symbols_of};
use strum::VariantArray;
use yew::prelude::*;

use super::{Editor, MOST_OFFERED, choice, words};
use crate::session::Desk;
use crate::ui::TextBox;

const TONES: [(Tone, &str); 5] = [
    (Tone::Best, "Very good"),
    (Tone::Good, "Good"),
    (Tone::Even, "Neither"),
    (Tone::Bad, "Bad"),
    (Tone::Worst, "Very bad"),
];

pub(super) fn fields(card: &Editor<Card>, line: &Line, _: &[String], desk: &Desk) -> Html {
    let display = card.part(card.value.display.clone(), |card, display| card.display = display);
    let (own, names) = (&display.value, names_of(line));
    let outcomes = line
        .rolls()
        .map(|roll| roll.outcome_names())
        .find(|names| (1..=MOST_OFFERED).contains(&names.len()))
        .unwrap_or_default();
    let known = desk.catalogue().tones.of(outcomes).unwrap_or_default();
    let tone_of = |(index, name): (usize, &String)| {
        (name.clone(), own.tones.get(name).or(known.get(index)).copied().unwrap_or(Tone::Even))
    };
    let tones = display
        .part(outcomes.iter().enumerate().map(tone_of).collect(), |display, tones| {
            display.tones = tones
        });
    let tone = |name: &String| {
        let (chosen, outcome) =
            (tones.value.get(name).copied().unwrap_or(Tone::Even), name.clone());
        let word = |tone: &Tone| TONES[*tone as usize].1.to_owned();
        choice(
            name,
            TONES.map(|each| each.0),
            word,
            &chosen,
            tones.sets(move |tones, tone| _ = tones.insert(outcome.clone(), tone)),
        )
    };
    let colour = |name: &String| {
        let (word, pool) =
            (|colour: &Option<Colour>| colour.map_or("any", <&str>::from).to_owned(), name.clone());
        let onchoose = display.sets(move |display, colour: Option<Colour>| {
            display.colours.remove(&pool);
            display.colours.extend(colour.map(|colour| (pool.clone(), colour)));
        });
        choice(
            &format!("The {name} dice"),
            [None].into_iter().chain(Colour::VARIANTS.iter().copied().map(Some)),
            word,
            &own.colour_of(name),
            onchoose,
        )
    };
    let symbol = |symbol: String| {
        let (label, value) = (
            format!("Print {} as", excerpt(&symbol)),
            own.symbols.get(&symbol).cloned().unwrap_or_default(),
        );
        let ontype = display.sets(move |display, printed: String| {
            display.symbols.remove(&symbol);
            display.symbols.extend((!printed.is_empty()).then(|| (symbol.clone(), printed)));
        });
        html! { <label class="setting"><span>{ label }</span><TextBox {value} {ontype} /></label> }
    };
    let known_names: Vec<String> = names
        .iter()
        .map(String::as_str)
        .chain(line.asks().iter().map(|ask| ask.name()))
        .map(|name| format!("{{{}}}", excerpt(name)))
        .collect();
    html! {
        <>
            { words("Under the result", "{hits} hit(s)", &own.line, display.sets(|display, line| display.line = line)) }
            { words("The card's note", "DC {Spell DC}", &own.note, display.sets(|display, note| display.note = note)) }
            { words("The card's number", "{skill}%", &own.number, display.sets(|display, number| display.number = number)) }
            <p class="note">{ format!("A name in braces gives its number: that of a saved value{}.", known_names.iter().take(12).map(|name| format!(", {name}")).collect::<String>()) }</p>
            <>{ for outcomes.iter().map(tone) }</>
            <>{ for names.iter().take(MOST_OFFERED).map(colour) }</>
            <>{ for symbols_of(line).into_iter().take(MOST_OFFERED).map(symbol) }</>
        </>
    }
}
