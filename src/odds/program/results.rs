//! A program's outputs: a chart of those that are picked, one total across them all, and a table.

use std::rc::Rc;

use astragal_engine::{Method, clipped};
use astragal_store::{MOST_COMPARED, MOST_OUTPUTS};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::state::ProgramAction;
use crate::format::{decimal, whole};
use crate::jobs::{CsvOf, OutputReport, ProgramReport, ProgramSource};
use crate::odds::answers::Downloads;
use crate::odds::state::{Action, State};
use crate::odds::tables::{Numbers, target_field};
use crate::shared::Shared;
use crate::sweeps::Tool;
use crate::ui::chart::{Chart, Plot, Series, Swatch};
use crate::ui::{Button, Heading, Look, Sends, Table, outcome_list, prose, segments};

fn label(output: &OutputReport) -> String {
    clipped(&output.name, 80)
}

/// Each output's chance of the target, as a bar.
fn transposed(report: &ProgramReport) -> Html {
    let Some(aim) = report.aim else {
        return html! { <p class="note">{ "Type a target above, to see each output's chance of it." }</p> };
    };
    let bar = |output: &OutputReport| {
        html! {
            <li>
                <span>{ label(output) }</span>{ " " }
                <svg class="counter-bar" aria-hidden="true"><rect width={format!("{:.2}%", 100.0 * output.chance.as_ref().map_or(0.0, |chance| chance.value))} height="100%" /></svg>
                <strong>{ output.chance.as_ref().map_or("–".to_owned(), |chance| chance.percent()) }</strong>
            </li>
        }
    };
    let title = format!("Chance of {}", aim.words());
    html! {
        <>
            <p class="sweep-title">{ &title }</p>
            <ul class="transposed" aria-label={title.clone()}>{ for report.outputs.iter().map(bar) }</ul>
        </>
    }
}

fn summary(report: &ProgramReport, picked: &[usize], send: &Callback<ProgramAction>) -> Html {
    let has_estimates = report
        .outputs
        .iter()
        .flat_map(|output| &output.odds)
        .any(|odds| odds.method == Method::Simulated);
    let row = |(index, output): (usize, &OutputReport)| {
        let style = picked.iter().position(|each| *each == index);
        // One more than the chart can hold takes the place of the oldest.
        let others = picked
            .iter()
            .copied()
            .filter(|each| *each != index)
            .skip(usize::from(style.is_none() && picked.len() == MOST_COMPARED));
        let toggled = others.chain(style.is_none().then_some(index)).collect();
        let name = html! {
            <label class="tick">
                <input type="checkbox" checked={style.is_some()} onchange={send.sends(ProgramAction::Pick(toggled))} />
                <span>{ label(output) }</span>
                { style.filter(|_| picked.len() > 1).map(|style| html! { <Swatch {style} /> }) }
            </label>
        };
        let Some(odds) = &output.odds else { return vec![name, "no values".into()] };
        let chance =
            output.chance.as_ref().map(|chance| html! { <strong>{ chance.percent() }</strong> });
        let figures = [
            odds.mean_text(2),
            format!("{}{}", odds.about(), decimal(odds.std_dev, 2)),
            odds.range_text(),
        ];
        [name]
            .into_iter()
            .chain(chance)
            .chain(
                figures
                    .into_iter()
                    .chain(has_estimates.then(|| odds.method_text()))
                    .map(Html::from),
            )
            .collect()
    };
    let figures = ["Mean", "Std. dev.", "Range"]
        .into_iter()
        .chain(has_estimates.then_some("Method"))
        .map(str::to_owned);
    let headings: Vec<String> = ["Output".to_owned()]
        .into_iter()
        .chain(report.aim.map(|aim| format!("Chance of {}", aim.words())))
        .chain(figures)
        .collect();
    html! {
        <section class="panel outputs">
            <Heading title={format!("{} output{}", report.outputs.len(), if report.outputs.len() == 1 { "" } else { "s" })} />
            <Table label="Outputs" {headings} rows={report.outputs.iter().enumerate().map(row).collect::<Vec<_>>()} />
        </section>
    }
}

#[autoprops]
#[component]
pub fn Results(
    report: &Rc<ProgramReport>,
    source: &Option<ProgramSource>,
    state: &Shared<State>,
    send: &Callback<Action>,
) -> Html {
    let (own, send_own) = (&state.program, &send.reform(Action::Program));
    if report.outputs.is_empty() {
        return html! { <p class="note">{ report.fault.is_none().then(|| prose("It has no output yet. Add one, such as `output 2d6`.")) }</p> };
    }
    let picked = own.picked(report.outputs.len());
    let series = |(style, index): (usize, &usize)| {
        let output = &report.outputs[*index];
        Some(Series::of_odds(&label(output), style, output.odds.as_ref()?))
    };
    let series: Vec<Series> = picked.iter().enumerate().filter_map(series).collect();
    let plot = Plot {
        series,
        measure: state.measure,
        passing: report.aim,
        title: own.name.clone(),
        mark: None,
    };
    let ways = [(false, "Chart"), (true, "Across outputs")]
        .map(|(is_transposed, name)| (is_transposed, name.to_owned()));
    let worst =
        report.outputs.iter().flat_map(|output| &output.odds).max_by_key(|odds| odds.method as u8);
    let method = worst.map(|odds| {
        if odds.method == Method::Simulated {
            "Some are estimated".to_owned()
        } else {
            odds.method_text()
        }
    });
    let only = plot.series.first().and_then(Series::report).filter(|_| plot.series.len() == 1);
    html! {
        <>
            <section class="panel stack">
                { target_field(state, send) }
                if report.outputs.len() > 1 {
                    <div class="switch">{ segments("Show", ways, &own.is_transposed, &send_own.reform(ProgramAction::Transpose)) }</div>
                }
                if own.is_transposed && report.outputs.len() > 1 {
                    { transposed(report) }
                } else if plot.series.is_empty() {
                    <p class="note">{ "Tick an output that has values, to chart it." }</p>
                } else {
                    <Chart plot={plot.clone()} />
                    <div class="legend">
                        for each in plot.series.iter().filter(|_| report.outputs.len() > 1) {
                            <span>{ only.is_none().then(|| html! { <Swatch style={each.style} /> }) }{ &each.name }</span>
                        }
                        <span class="method">{ method }</span>
                    </div>
                    { only.map(|odds| outcome_list(odds, !plot.outcomes().is_empty(), None)) }
                    <Downloads plot={plot.clone()} csv={source.clone().map(CsvOf::Program)} {state} {send}>
                        <Button look={Look::Chip} expanded={state.showing.is_table_open} onclick={send.sends(Action::Tool(Tool::ToggleTable))}>{ "Table" }</Button>
                    </Downloads>
                }
                if report.more > 0 {
                    <p class="hint caution">{ format!("Only the first {MOST_OUTPUTS} outputs are shown. The CSV has the other {}.", whole(report.more as i64)) }</p>
                }
                <>{ for report.notes.iter().map(|note| html! { <p class="hint"><span>{ prose(note) }</span></p> }) }</>
            </section>
            if state.showing.is_table_open && !plot.series.is_empty() {
                <Numbers {plot} />
            }
            { summary(report, &picked, send_own) }
        </>
    }
}
