//! The chart of one roll with its main figures, or examples until there is one.

use astragal_engine::{Roll, excerpt};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::charted::Charted;
use super::state::Action;
use crate::format::{decimal, whole};
use crate::jobs::{Aim, OddsOf, Urgency, use_chance, use_one};
use crate::session::Shown;
use crate::shared::Shared;
use crate::ui::chart::{Chart, Plot, Series};
use crate::ui::{Button, Figure, Figures, Look, Pending, Sends, game_picker, outcome_list};

const MOST_PARTS: usize = 24;
const EXAMPLES: [(&str, &str); 8] = [
    ("Advantage", "2d20h + 5"),
    ("Fireball", "8d6 fire"),
    ("Six ability scores", "6#4d6h3"),
    ("Attack and damage", "1d20+7; 2d6+4"),
    ("Count successes", "8d6cs>=5"),
    ("Wild die", "{1d8!, 1d6!}kh1"),
    ("Named outcomes", "2d6 -> 6-: Miss | 7+: Hit"),
    ("Ask for dice", "matches(?{Dice|5}d6)"),
];

#[autoprops]
#[component]
pub fn OddsPanel(
    charted: &Option<Charted>,
    /// Whether nothing is saved yet.
    is_newcomer: bool,
    send: &Callback<Action>,
) -> Html {
    let Some(Charted { parts, picked, result, hit }) = charted else {
        return html! {
            <section class="odds-panel idle">
                <div class="welcome">
                    if is_newcomer {
                        { game_picker(&send.reform(Action::Start)) }
                    }
                    <p>{ "Any roll, with its exact odds. Try one:" }</p>
                    <div class="examples">
                        for (name, roll) in EXAMPLES {
                            <Button look={Look::Own} class="example" onclick={send.sends(Action::Try(roll))}>
                                <code>{ roll }</code>{ " " }<span>{ name }</span>
                            </Button>
                        }
                    </div>
                </div>
            </section>
        };
    };
    html! {
        <section class="odds-panel">
            if parts.len() > 1 {
                <div class="chips">
                    for (index, part) in parts.iter().enumerate().take(MOST_PARTS) {
                        <Button look={Look::Chip} pressed={index == *picked} onclick={send.sends(Action::PickPart(index))}>
                            { excerpt(&part.to_string()) }
                        </Button>
                    }
                </div>
            }
            if let Some(roll) = parts.get(*picked) {
                <RollChart roll={roll.clone()} result={result.clone()} hit={hit.clone()} />
            }
        </section>
    }
}

/// A check against a number is charted as its total, with the bars that pass.
#[autoprops]
#[component]
fn RollChart(roll: &Roll, result: &Option<Shared<Shown>>, hit: &Option<Roll>) -> Html {
    let tested = use_memo(roll.clone(), Roll::tested);
    let (total, passing) =
        (*tested).as_ref().map_or((roll, None), |(total, test)| (total, Some(*test)));
    let report = use_one(Some(OddsOf::from(total)), Urgency::Chart);
    let success = use_chance(passing.map(|test| (OddsOf::from(total), test)));
    let hits = use_one(hit.as_ref().map(OddsOf::from), Urgency::Figure).ok();
    let report = match report {
        Ok(report) => report,
        Err(why) => return html! { <div class="chart-gap"><Pending {why} /></div> },
    };
    let success = match passing {
        Some(_) => success.map(|chance| chance.percent()),
        None => roll.is_check().then(|| report.success_text()),
    };
    let mut figures = Vec::from_iter(match hit {
        Some(_) => hits.map(|hits| Figure::new("Hits", hits.success_text())),
        None => success.map(|success| Figure::new("Success", success)),
    });
    figures.extend([
        Figure::new("Range", report.range_text()),
        Figure::new("Mean", report.mean_text(2)),
        Figure::new("Median", format!("{}{}", report.about(), whole(report.median))),
        Figure::new("Spread", format!("{}±{}", report.about(), decimal(report.std_dev, 2))),
    ]);
    let title = excerpt(&total.unlabelled());
    let outcome = result.as_ref().map(|shown| &shown.outcome);
    let mark =
        outcome.map(|outcome| if passing.is_some() { outcome.headline() } else { outcome.total() });
    let plot = Plot {
        series: vec![Series::of_odds(&title, 0, &report)],
        mark,
        passing: passing.map(Aim::Test),
        ..Plot::default()
    };
    html! {
        <>
            { outcome_list(&report, true, result.as_ref().and_then(|shown| shown.outcome_index())) }
            <div class="charted">
                <Chart {plot} />
                <code class="chart-title">{ title }</code>
            </div>
            <div class="chart-footer">
                <Figures {figures} />
                <span class="method">{ report.method_text() }</span>
            </div>
        </>
    }
}
