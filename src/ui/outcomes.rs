//! The chance of each named outcome, in the colours of the chart's bars.

use astragal_engine::clipped;
use yew::prelude::*;

use super::chart::outcome_style;
use crate::jobs::{OutcomeReport, Report};

const MOST_LISTED: usize = 100;

/// With `is_key`, the chart has these colours. `rolled` is the outcome that has just come up.
pub fn outcome_list(report: &Report, is_key: bool, rolled: Option<usize>) -> Html {
    let outcomes = &report.outcomes;
    let row = |(index, outcome): (usize, &OutcomeReport)| {
        html! {
            <li aria-current={(rolled == Some(index)).then_some("true")}>
                if is_key {
                    <i data-series={outcome_style(index, outcome).map(|style| style.to_string())} />
                }
                <span>{ clipped(outcome.label(), 120) }</span>{ " " }
                <strong>{ outcome.chance.percent() }</strong>
            </li>
        }
    };
    html! {
        if !outcomes.is_empty() {
            <ul class="outcome-list" aria-label="Outcomes" tabindex="0">
                { for outcomes.iter().enumerate().take(MOST_LISTED).map(row) }
                if outcomes.len() > MOST_LISTED {
                    <li>{ format!("and {} more", outcomes.len() - MOST_LISTED) }</li>
                }
            </ul>
        }
    }
}
