//! Dice drawn as their shapes.

use std::collections::BTreeMap;
use std::rc::Rc;

use astragal_engine::{Mark, Outcome, Piece, RolledDie, Shape, Tag, Thrown, clipped, excerpt};
use astragal_tabletop::play::Pick;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::Sends;
use crate::format::whole;

/// Past these, a pool collapses to counts, and counts to one line.
const MOST_DRAWN: usize = 40;
const MOST_COUNTED: usize = 40;
/// A very long roll shows about this many dice, with each sign or label counted as three.
const MOST_PIECES: usize = 100;
const SIGN_WEIGHT: usize = 3;

/// How dice are picked, to be thrown again.
#[derive(Clone, PartialEq)]
pub struct Picking {
    /// `None` until picking begins.
    pub picks: Option<Rc<[Pick]>>,
    pub ondie: Callback<Pick>,
}

/// With the row that is being drawn. Without it, dice are only pictures.
pub(super) type PickingRow<'a> = Option<(&'a Picking, usize)>;

/// A die's outline in a square of side 40, and the height of its number.
fn outline(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Sides(4) => ("20,2 39,36 1,36", "25.5"),
        Shape::Sides(6) | Shape::Fate => ("5,5 35,5 35,35 5,35", "20"),
        Shape::Sides(8) => ("20,1 38,20 20,39 2,20", "20"),
        Shape::Sides(10) => ("20,1 38,17 33,30 20,39 7,30 2,17", "21"),
        Shape::Sides(12) => ("20,2 38,15 31,37 9,37 2,15", "22"),
        Shape::Sides(20) => ("20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5", "20"),
        Shape::Sides(_) | Shape::Listed | Shape::Symbols(_) => {
            ("13,3 27,3 37,13 37,27 27,37 13,37 3,27 3,13", "20")
        }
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

/// A die that has not been rolled, such as a key's.
#[autoprops]
#[component]
pub fn DieShape(sides: u32, face: &AttrValue) -> Html {
    drawn(Shape::Sides(sides), face, false)
}

/// What happened to a die, in words.
fn story(die: &RolledDie, shown: String) -> String {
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
        (die.counted, "counted"),
    ];
    notes
        .into_iter()
        .filter(|note| note.0)
        .fold(shown, |story, note| format!("{story}, {}", note.1))
}

fn told(kind: Shape, die: &RolledDie) -> String {
    let shown = match die.face().text() {
        _ if !matches!(kind, Shape::Symbols(_)) => whole(die.value),
        blank if blank == "-" => "blank".to_owned(),
        symbols => excerpt(&symbols),
    };
    story(die, shown)
}

fn pickable(thrown: &Thrown, each: &RolledDie, hand: PickingRow<'_>) -> Html {
    let picture = die(thrown.shape, each);
    let Some((picking, row)) = hand.filter(|_| !each.rerolled) else { return picture };
    let pick = Pick { row, place: thrown.place_of(each) };
    let is_picked = picking.picks.as_ref().is_some_and(|picks| picks.contains(&pick));
    let kind = match thrown.shape {
        Shape::Sides(sides) | Shape::Symbols(sides) => format!("d{sides}"),
        Shape::Fate => "dF".to_owned(),
        Shape::Listed => "die".to_owned(),
    };
    html! {
        <button
            type="button"
            class="pick"
            aria-label={format!("{kind}: {}", told(thrown.shape, each))}
            aria-pressed={if is_picked { "true" } else { "false" }}
            onclick={picking.ondie.sends(pick)}
        >
            { picture }
        </button>
    }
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
    let has_symbols = matches!(kind, Shape::Symbols(_));
    let story = AttrValue::from(told(kind, die));
    html! {
        <span class={classes!(class, die.counted.then_some("counted"), die.rerolled.then_some("rerolled"))} role="img" aria-label={&story} title={&story}>
            if has_symbols {
                <span class="symbols"><span>{ excerpt(&die.face().text()).replace('-', "−") }</span></span>
            } else {
                { drawn(kind, &face, !die.counts()) }
            }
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

fn pool(thrown: &Thrown, hand: PickingRow<'_>) -> Html {
    match thrown.dice.len() {
        0 => return sign("0".to_owned()),
        1..=MOST_DRAWN => {
            return thrown.dice.iter().map(|each| pickable(thrown, each, hand)).collect();
        }
        _ => {}
    }
    let Some(tallies) = tallies(&thrown.dice) else { return sign(in_a_line(&thrown.dice)) };
    let tally = |(like, times): (&RolledDie, i64)| {
        let (symbols, counted) = (like.symbols.clone(), like.counted);
        let sample = RolledDie {
            value: like.value,
            dropped: !like.counts(),
            symbols,
            counted,
            ..RolledDie::default()
        };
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
fn tallies(dice: &[RolledDie]) -> Option<Vec<(&RolledDie, i64)>> {
    let mut tallies = BTreeMap::new();
    for die in dice {
        tallies
            .entry((die.value, die.counts(), die.counted, &die.symbols))
            .or_insert((die, 0))
            .1 += 1;
        if tallies.len() > MOST_COUNTED {
            return None;
        }
    }
    Some(tallies.into_values().collect())
}

fn style(tag: &Tag) -> String {
    (tag.slot % 8).to_string()
}

fn piece(piece: &Piece, hand: PickingRow<'_>) -> Html {
    match piece {
        Piece::Text(signs) => sign(
            clipped(signs.trim(), 200)
                .replace('-', "−")
                .replace(">=", "≥")
                .replace("<=", "≤")
                .replace("!=", "≠"),
        ),
        Piece::Dice(thrown) => pool(thrown, hand),
        Piece::Label(label, subtotal) => {
            html! { <span class="subtotal">{ format!("{} {label}", whole(*subtotal)) }</span> }
        }
        Piece::Member(member) if member.is_kept => html! {
            <span class={classes!("subtotal", member.is_counted.then_some("counted"))}>{ format!("= {}", whole(member.total)) }</span>
        },
        Piece::Member(member) => {
            html! { <s class="subtotal">{ format!("= {}", whole(member.total)) }</s> }
        }
        Piece::Worth(worth) => {
            html! { <span class="subtotal worth">{ format!("= {}", whole(*worth)) }</span> }
        }
        Piece::Local(tag, value) => {
            let text = format!("{} {}", excerpt(&tag.name), value.map(whole).unwrap_or_default());
            html! { <span class="local" data-series={style(tag)}>{ text }</span> }
        }
        Piece::Aside => html! { <span class="break" /> },
        Piece::Named(_) | Piece::NamedEnd(_) => Html::default(),
    }
}

/// The dice of a `let`, over its name. One that throws none shows only what it came to.
fn named(tag: &Tag, inner: &[Piece], room: &mut usize, hand: PickingRow<'_>) -> Html {
    let value =
        if let Some(Piece::NamedEnd(value)) = inner.last() { whole(*value) } else { String::new() };
    let has = |test: fn(&Piece) -> bool| inner.iter().any(test);
    if !has(|piece| matches!(piece, Piece::Dice(_))) {
        // A pool of dice that are shown under other names has nothing to add.
        if has(|piece| matches!(piece, Piece::Local(_, None)))
            && !has(|piece| matches!(piece, Piece::Worth(_)))
        {
            return Html::default();
        }
        return html! { <span class="local" data-series={style(tag)}>{ format!("{} {value}", excerpt(&tag.name)) }</span> };
    }
    html! {
        <span class="named" role="group" aria-label={excerpt(&tag.name)} data-series={style(tag)}>
            <span class="workings">{ for drawn_pieces(inner, room, hand) }</span>
            <small>{ excerpt(&tag.name) }</small>
        </span>
    }
}

/// As many of `pieces` as there is `room` for, which is 0 afterwards if that was not all.
fn drawn_pieces(pieces: &[Piece], room: &mut usize, hand: PickingRow<'_>) -> Vec<Html> {
    let mut drawn = Vec::new();
    let mut index = 0;
    while let Some(next) = pieces.get(index) {
        if *room == 0 {
            drawn.push(sign("…".to_owned()));
            break;
        }
        let weight = if let Piece::Dice(thrown) = next {
            thrown.dice.len().clamp(1, MOST_DRAWN)
        } else {
            SIGN_WEIGHT
        };
        *room = room.saturating_sub(weight);
        let end = if matches!(next, Piece::Named(_)) {
            Piece::named_end(pieces, index)
        } else {
            index + 1
        };
        drawn.push(match next {
            Piece::Named(tag) => named(tag, &pieces[index + 1..end], room, hand),
            _ => piece(next, hand),
        });
        index = end;
    }
    drawn
}

/// Every die of an outcome, with its signs and labels, and a tally of its symbols.
pub(super) fn workings(outcome: &Outcome, hand: PickingRow<'_>) -> Html {
    let pieces = match outcome.pieces.as_slice() {
        // These would only say the total again.
        [rest @ .., Piece::Worth(worth)] if *worth == outcome.headline() => rest,
        [rest @ .., Piece::Local(_, Some(_))]
            if matches!(rest.last(), Some(Piece::NamedEnd(_))) =>
        {
            rest
        }
        all => all,
    };
    // Each name takes room of its own.
    let has_names = matches!(pieces.first(), Some(Piece::Named(_)));
    let mut room = if has_names { 2 * MOST_PIECES } else { MOST_PIECES };
    let mut pieces = drawn_pieces(pieces, &mut room, hand);
    if room == 0 {
        pieces.push(sign(format!(
            "{} dice in all",
            whole(outcome.pools().map(|pool| pool.dice.len()).sum::<usize>() as i64)
        )));
    }
    let tally = |(symbol, times)| html! { <span class="subtotal">{ format!("{times} {}", excerpt(symbol)) }</span> };
    let symbols = outcome.symbols();
    html! {
        <>
            <span class="workings">{ for pieces }</span>
            if !symbols.is_empty() {
                <span class="workings">{ for symbols.into_iter().take(MOST_COUNTED).map(tally) }</span>
            }
        </>
    }
}
