//! The chart of one roll with its main figures.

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
use crate::ui::{Button, Figure, Figures, Look, Pending, Sends, outcome_list};

const MOST_PARTS: usize = 24;
#[autoprops]
#[component]
pub fn OddsPanel(charted: &Charted, send: &Callback<Action>) -> Html {
    let Charted { parts, picked, result, hit } = charted;
    html! {
        <section class="odds-panel">
            if parts.len() > 1 {
                <div class="chips">
                    for (index, part) in parts.iter().enumerate().take(MOST_PARTS) {
                        <Button look={Look::Chip} pressed={index == *picked} onclick={send.sends(Action::PickPart(index))}>
                            { part_name(part, index) }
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

/// A rule is too long to go by its text.
fn part_name(part: &Roll, index: usize) -> String {
    if part.node.is_rule() { format!("Part {}", index + 1) } else { excerpt(&part.to_string()) }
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
        None if roll.is_check() => Some(report.success_text()),
        None => report.chance_of_good().map(|chance| chance.percent()),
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

            </div>
            <div class="chart-footer">
                <Figures {figures} />
                <span class="method">{ report.method_text() }</span>
            </div>
        </>
    }
}
