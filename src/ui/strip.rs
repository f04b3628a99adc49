//! A result's odds in small, as a button that opens the chart.

use std::fmt::Write;

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Button, Look};
use crate::jobs::{OddsOf, Report, Urgency, use_one};
use crate::session::Shown;
use crate::shared::Shared;

const MOST_BARS: i64 = 20;
const HEIGHT: u8 = 20;
/// Totals that are less likely than this, beside the likeliest, are left off its ends.
const FAINTEST: f64 = 0.01;

/// The path of its bars, that of the one which holds `total`, and how many there are.
fn bars(report: &Report, total: i64) -> Option<([String; 2], usize)> {
    let peak = report.bins.iter().map(|bin| bin.1).fold(0.0, f64::max);
    let mut seen = report.bins.iter().filter(|bin| bin.1 > FAINTEST * peak).map(|bin| bin.0);
    let first = seen.next()?;
    let (low, high) = (first.min(total), seen.next_back().unwrap_or(first).max(total));
    let width = ((high - low) / report.bin_width / MOST_BARS + 1) * report.bin_width;
    let mut heights = vec![0.0; ((high - low) / width + 1) as usize];
    for (start, chance) in report.bins.iter().filter(|bin| (low..=high).contains(&bin.0)) {
        heights[((start - low) / width) as usize] += chance;
    }
    let peak = heights.iter().copied().fold(0.0, f64::max);
    let mut paths = [String::new(), String::new()];
    for (index, height) in heights.iter().enumerate() {
        let is_marked = index as i64 == (total - low) / width;
        let height =
            ((height / peak * f64::from(HEIGHT)).ceil() as i64).max(2 * i64::from(is_marked));
        write!(paths[usize::from(is_marked)], "M{index}.5 {HEIGHT}v-{height}").ok()?;
    }
    Some((paths, heights.len()))
}

#[autoprops]
#[component]
pub fn Strip(shown: &Shared<Shown>, is_open: bool, onclick: &Callback<()>) -> Html {
    let tested = use_memo(shown.clone(), |shown| shown.roll.tested().map(|(total, _)| total));
    let report = use_one(
        Some(OddsOf::from(tested.as_ref().as_ref().unwrap_or(&shown.roll))),
        Urgency::Chart,
    );
    let total = if tested.is_some() { shown.outcome.headline() } else { shown.outcome.total() };
    html! {
        <Button look={Look::Own} class="strip" label="Chart" expanded={is_open} {onclick}>
            if let Some(([plain, marked], count)) = report.ok().and_then(|report| bars(&report, total)) {
                <svg viewBox={format!("0 0 {} {HEIGHT}", count.max(6))} preserveAspectRatio="none" aria-hidden="true">
                    <path d={plain} /><path d={marked} />
                </svg>
            }
        </Button>
    }
}
