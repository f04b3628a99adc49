//! Dice drawn as their shapes.

use yew::prelude::*;

use crate::app::format::whole;
use crate::notation::clipped;
use crate::roll::{Mark, Outcome, Piece, RolledDie, Shape, Thrown};

/// Past these, a pool collapses to counts, and counts to one line.
const MOST_DRAWN: usize = 40;
const MOST_COUNTED: usize = 40;
/// A very long roll shows about this many dice, with each sign or label counted as three.
const MOST_PIECES: usize = 100;
const SIGN_WEIGHT: usize = 3;

/// A die's outline in a square of side 40, and the height of its number.
fn outline(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Sides(4) => ("20,2 39,36 1,36", "25.5"),
        Shape::Sides(6) | Shape::Fate => ("5,5 35,5 35,35 5,35", "20"),
        Shape::Sides(8) => ("20,1 38,20 20,39 2,20", "20"),
        Shape::Sides(10) => ("20,1 38,17 33,30 20,39 7,30 2,17", "21"),
        Shape::Sides(12) => ("20,2 38,15 31,37 9,37 2,15", "22"),
        Shape::Sides(20) => ("20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5", "20"),
        Shape::Sides(_) | Shape::Listed => ("13,3 27,3 37,13 37,27 27,37 13,37 3,27 3,13", "20"),
    }
}

fn drawn(shape: Shape, face: &str, struck: bool) -> Html {
    let (points, y) = outline(shape);
    let size = *["16", "16", "15", "12", "10", "8"].get(face.chars().count()).unwrap_or(&"6");
    html! {
        <svg viewBox="0 0 40 40" aria-hidden="true">
            <polygon {points} />
            <text x="20" {y} font-size={size}>{ face }</text>
            if struck {
                <path d="M9 31 31 9" />
            }
        </svg>
    }
}

#[derive(PartialEq, Properties)]
pub struct DieShapeProps {
    pub sides: u32,
    pub face: AttrValue,
}

/// A die that has not been rolled, such as a key's.
#[component]
pub fn DieShape(props: &DieShapeProps) -> Html {
    drawn(Shape::Sides(props.sides), &props.face, false)
}

/// What happened to a die, in words.
fn story(die: &RolledDie) -> String {
    let faces = format!(
        "showed {}",
        die.faces.iter().take(20).map(|&face| whole(face)).collect::<Vec<_>>().join(", ")
    );
    let notes = [
        (!die.faces.is_empty(), faces.as_str()),
        (die.rerolled, "rerolled"),
        (die.dropped, "dropped"),
        (die.exploded, "exploded"),
        (die.score == Some(1), "a success"),
        (die.score == Some(-1), "a failure"),
    ];
    notes
        .into_iter()
        .filter(|note| note.0)
        .fold(whole(die.value), |story, note| format!("{story}, {}", note.1))
}

fn die(kind: Shape, die: &RolledDie) -> Html {
    let class = match (die.counts(), die.mark, die.score) {
        (false, ..) => "die struck",
        (_, Some(Mark::Crit), _) => "die crit",
        (_, Some(Mark::Fumble), _) | (.., Some(-1)) => "die fumble",
        (.., Some(0)) => "die idle",
        _ => "die",
    };
    let face = match (kind, die.value) {
        (Shape::Fate, 1) => "+".to_owned(),
        (Shape::Fate, -1) => "−".to_owned(),
        _ => die.value.to_string().replace('-', "−"),
    };
    let story = AttrValue::from(story(die));
    html! {
        <span {class} role="img" aria-label={&story} title={&story}>
            { drawn(kind, &face, !die.counts()) }
            if die.exploded {
                <b class="burst">{ "!" }</b>
            }
            if (1..8).contains(&die.faces.len()) {
                <small>{ die.faces.iter().map(i64::to_string).collect::<Vec<_>>().join("+") }</small>
            }
        </span>
    }
}

fn sign(text: String) -> Html {
    html! { <span class="sign">{ text }</span> }
}

fn pool(thrown: &Thrown) -> Html {
    match thrown.dice.len() {
        0 => return sign("0".to_owned()),
        1..=MOST_DRAWN => return thrown.dice.iter().map(|each| die(thrown.shape, each)).collect(),
        _ => {}
    }
    let Some(tallies) = tallies(&thrown.dice) else { return sign(in_a_line(&thrown.dice)) };
    let tally = |((value, counts), times): ((i64, bool), i64)| {
        let sample = RolledDie { value, dropped: !counts, ..RolledDie::default() };
        html! { <span class="tally">{ format!("{}×", whole(times)) }{ die(thrown.shape, &sample) }</span> }
    };
    tallies.into_iter().rev().map(tally).collect()
}

fn in_a_line(dice: &[RolledDie]) -> String {
    let kept = || dice.iter().filter(|die| die.counts()).map(|die| die.value);
    let range = kept().min().zip(kept().max());
    let range = range.map(|(low, high)| format!(", from {} to {}", whole(low), whole(high)));
    format!(
        "{} dice thrown, {} kept{}",
        whole(dice.len() as i64),
        whole(kept().count() as i64),
        range.unwrap_or_default()
    )
}

/// How many dice there are of each value, kept and not, unless there are too many kinds.
fn tallies(dice: &[RolledDie]) -> Option<Vec<((i64, bool), i64)>> {
    let mut tallies: Vec<((i64, bool), i64)> = Vec::new();
    for kind in dice.iter().map(|die| (die.value, die.counts())) {
        match tallies.binary_search_by_key(&kind, |tally| tally.0) {
            Ok(index) => tallies[index].1 += 1,
            Err(_) if tallies.len() == MOST_COUNTED => return None,
            Err(index) => tallies.insert(index, (kind, 1)),
        }
    }
    Some(tallies)
}

fn piece(piece: &Piece) -> Html {
    match piece {
        Piece::Text(signs) => {
            sign(clipped(signs.trim(), 200).replace('-', "−").replace(">=", "≥").replace("<=", "≤"))
        }
        Piece::Dice(thrown) => pool(thrown),
        Piece::Label(label, subtotal) => {
            html! { <span class="subtotal">{ format!("{} {label}", whole(*subtotal)) }</span> }
        }
        Piece::Member(total, true) => {
            html! { <span class="subtotal">{ format!("= {}", whole(*total)) }</span> }
        }
        Piece::Member(total, false) => {
            html! { <s class="subtotal">{ format!("= {}", whole(*total)) }</s> }
        }
    }
}

/// Every die of an outcome, with its signs and labels.
pub(super) fn workings(outcome: &Outcome) -> Html {
    let mut weight = 0;
    let has_room = |next: &&Piece| {
        let has_room = weight <= MOST_PIECES;
        weight += if let Piece::Dice(thrown) = next {
            thrown.dice.len().clamp(1, MOST_DRAWN)
        } else {
            SIGN_WEIGHT
        };
        has_room
    };
    let mut pieces: Vec<Html> = outcome.pieces.iter().take_while(has_room).map(piece).collect();
    if pieces.len() < outcome.pieces.len() {
        pieces.push(sign(format!("… {} dice in all", whole(outcome.dice().count() as i64))));
    }
    html! { <span class="workings">{ for pieces }</span> }
}
