//! The chance of each named outcome, along one bar and in words.

use astragal_engine::clipped;
use yew::prelude::*;

use super::chart::outcome_colours;
use crate::jobs::{OutcomeReport, Report};

const MOST_LISTED: usize = 100;

/// With `is_key`, it has the colours of the chart. `rolled` is the outcome that has just come up.
pub fn outcome_list(report: &Report, is_key: bool, rolled: Option<usize>) -> Html {
    let outcomes = &report.outcomes;
    let colours = outcome_colours(outcomes);
    let mut order: Vec<usize> = (0..outcomes.len().min(MOST_LISTED)).collect();
    if let Some(tones) = OutcomeReport::tones(outcomes) {
        // A rule that lists its outcomes from the worst up is read in its own order.
        let is_rising = tones.first() > tones.last();
        order.sort_by_key(
            |&index| if is_rising { -(tones[index] as i8) } else { tones[index] as i8 },
        );
    }
    let row = |&index: &usize| {
        html! {
            <li class={(!outcomes[index].chance.possible).then_some("impossible")} aria-current={(rolled == Some(index)).then_some("true")}>
                if is_key {
                    <i data-colour={colours[index].clone()} />
                }
                <span>{ clipped(outcomes[index].label(), 120) }</span>{ " " }
                <strong>{ outcomes[index].chance.percent() }</strong>
            </li>
        }
    };
    let stretches = order.iter().scan(0.0, |end, &index| {
        let (start, share) = (*end, 100.0 * outcomes[index].chance.value);
        *end += share;
        Some(html! {
            <rect x={format!("{start:.2}%")} width={format!("{share:.2}%")} height="100%" data-colour={colours[index].clone()} />
        })
    });
    html! {
        if !outcomes.is_empty() {
            <div class="outcome-odds">
                if is_key && outcomes.len() <= MOST_LISTED {
                    <svg class="outcome-bar" aria-hidden="true">{ for stretches }</svg>
                }
                <ul class="outcome-list" aria-label="Outcomes" tabindex="0">
                    { for order.iter().map(row) }
                    if outcomes.len() > MOST_LISTED {
                        <li>{ format!("and {} more", outcomes.len() - MOST_LISTED) }</li>
                    }
                </ul>
            </div>
        }
    }
}
