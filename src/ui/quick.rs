//! The answer to a quick damage command.

use astragal_engine::Method;
use astragal_tabletop::damage::{AVERAGE_ATTACK, Plan, Quick, Weighed};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Button, Pending, Sends};
use crate::format::decimal;
use crate::jobs::{OddsOf, Urgency, use_one};
use crate::shared::Shared;

fn joined(numbers: &[f64], between: &str, places: u32) -> String {
    numbers.iter().map(|&number| decimal(number, places)).collect::<Vec<_>>().join(between)
}

#[autoprops]
#[component]
pub fn QuickAnswer(
    quick: &Shared<Quick>,
    average_attack: f64,
    /// Given the same attacks as a full round.
    onopen: &Callback<Plan>,
) -> Html {
    let report = use_one(Some(OddsOf::from(&quick.dealt)), Urgency::Chart);
    let report = match report {
        Ok(report) => report,
        Err(why) => return html! { <Pending {why} /> },
    };
    let answer = quick.weigh(report.range, report.mean, report.method, average_attack);
    let about = if answer.method == Method::Simulated { "≈" } else { "" };
    let total = format!("{about}{}", decimal(answer.total, 2));
    let what = match quick.command {
        Weighed::Max => "Maximum damage, weighted by the chance to hit",
        Weighed::Min => "Minimum damage, weighted by the chance to hit",
        Weighed::Mean => "Mean damage",
    };
    let sum = format!(
        "chances {}; {} = {total}",
        joined(&answer.chances, " / ", 4),
        joined(&answer.damages, " + ", 2)
    );
    html! {
        <div class="outcome">
            <strong class="total longer">{ total }</strong>{ " " }
            <span class="story">
                <span class="caption">{ what }</span>{ " " }
                <span class="sum">{ sum }</span>
                if average_attack != AVERAGE_ATTACK {
                    <span class="caption">{ format!(" with average_attack = {average_attack}") }</span>
                }
                <Button onclick={onopen.sends(quick.plan())}>{ "Open as a full round" }</Button>
            </span>
        </div>
    }
}
