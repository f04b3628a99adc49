//! The Odds view's tables: the target's chances, the statistics, and the numbers.

use astragal_engine::clipped;
use astragal_store::Measure;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::answers::Compared;
use super::state::{Action, State};
use crate::format::{decimal, span, whole};
use crate::jobs::{Aim, Chance, ChanceOf, Progress, Report, Urgency, use_odds};
use crate::ui::chart::{Plot, Series};
use crate::ui::{
    Alert, Button, Field, Heading, Look, Pager, Pending, Sends, Table, TextBox, Width, page_of,
};

const ROWS_PER_PAGE: usize = 50;
const MOST_ROWS: usize = 2_000;
const LONGEST_FRACTION: usize = 24;

const MOST_OUTCOMES: usize = 100;
const MEASURES: [(Measure, &str); 3] =
    [(Measure::Exactly, "Exactly"), (Measure::AtLeast, "At least"), (Measure::AtMost, "At most")];

pub fn target_field(state: &State, send: &Callback<Action>) -> Html {
    let invalid = matches!(state.aim(), Some(Err(_)));
    html! {
        <>
            <div class="question">
                <div class="chips">
                    for (measure, name) in MEASURES {
                        <Button look={Look::Chip} pressed={state.measure == measure} onclick={send.sends(Action::Measure(measure))}>
                            { name }
                        </Button>
                    }
                </div>
                <Field label="Target" width={Width::Inline}>
                    <TextBox value={state.target.clone()} placeholder="15" {invalid} ontype={send.reform(Action::Target)} />
                </Field>
            </div>
            if invalid {
                <Alert text="A target is a whole number, like 15, or a range, like 7-9." />
            }
        </>
    }
}

/// A row for each outcome that any of `compared` has, and a column for each of them.
pub fn outcomes_side_by_side(compared: &[&Compared]) -> Html {
    let mut names: Vec<&str> = Vec::new();
    for outcome in compared.iter().flat_map(|each| &each.report.outcomes) {
        if names.len() <= MOST_OUTCOMES && !names.contains(&outcome.label()) {
            names.push(outcome.label());
        }
    }
    let row = |name: &&str| {
        let chance = |each: &&Compared| {
            let own = each.report.outcomes.iter().find(|outcome| outcome.label() == *name);
            own.map_or("–".to_owned(), |outcome| outcome.chance.percent())
        };
        [clipped(name, 120)]
            .into_iter()
            .chain(compared.iter().map(chance))
            .map(Html::from)
            .collect()
    };
    let rows: Vec<Vec<Html>> = names.iter().take(MOST_OUTCOMES).map(row).collect();
    let headings: Vec<String> = ["Outcome".to_owned()]
        .into_iter()
        .chain(compared.iter().map(|each| each.label.clone()))
        .collect();
    html! {
        <>
            <Table label="Outcomes" {headings} {rows} />
            if names.len() > MOST_OUTCOMES {
                <p class="note">{ "Only the first 100 outcomes are listed." }</p>
            }
        </>
    }
}

fn fraction(chance: &Chance) -> Html {
    match &chance.fraction {
        Some(long) if long.len() > LONGEST_FRACTION => html! {
            <details><summary>{ "Show" }</summary><code class="fraction">{ long }</code></details>
        },
        Some(short) => html! { <span class="fraction">{ short }</span> },
        None => "none".into(),
    }
}

#[autoprops]
#[component]
pub fn Targets(compared: &Vec<Compared>, test: &Aim) -> Html {
    let chances = use_odds(
        compared.iter().map(|each| ChanceOf(each.roll.clone(), *test)).collect(),
        Urgency::Figure,
    );
    let row = |(each, chance): (&Compared, Progress<Chance>)| match chance {
        Ok(chance) => vec![
            each.legend(),
            html! { <strong>{ chance.percent() }</strong> },
            chance.one_in().into(),
            fraction(&chance),
        ],
        Err(why) => vec![each.legend(), html! { <Pending {why} /> }],
    };
    let question = format!("Chance of {}", test.words());
    let headings = ["Roll", &question, "Odds", "Fraction"].map(str::to_owned).to_vec();
    html! { <Table label={question} {headings} rows={compared.iter().zip(chances).map(row).collect::<Vec<_>>()} /> }
}

fn modes(report: &Report) -> String {
    match report.modes {
        // A sample's commonest total says little about the true one.
        _ if report.simulation.is_some() => "unknown".to_owned(),
        (first, last, count) if last - first + 1 == count as i64 => span(first, last),
        (first, last, 2) => format!("{}, {}", whole(first), whole(last)),
        (first, last, count) => format!("{count} totals in {}", span(first, last)),
    }
}

/// Each statistic's heading, and its value where this roll has one.
fn statistics(each: &Compared, series: &Series) -> [(&'static str, Option<String>); 9] {
    let report = &each.report;
    let about = report.about();
    let average = |sample: &[i64]| {
        decimal(sample.iter().map(|&total| total as f64).sum::<f64>() / sample.len() as f64, 2)
    };
    [
        ("Success", each.is_check.then(|| report.success_text())),
        ("Mean", Some(report.mean_text(2))),
        ("Sample average", series.sample.as_deref().map(average)),
        ("Std. dev.", Some(format!("{about}{}", decimal(report.std_dev, 2)))),
        ("Median", Some(format!("{about}{}", whole(report.median)))),
        ("Mode", Some(modes(report))),
        ("Range", Some(report.range_text())),
        ("Middle 90%", Some(format!("{about}{}", span(report.middle_90.0, report.middle_90.1)))),
        ("Method", Some(report.method_text())),
    ]
}

#[autoprops]
#[component]
pub fn Statistics(compared: &Vec<Compared>, plot: &Plot) -> Html {
    let all: Vec<_> =
        compared.iter().zip(&plot.series).map(|(each, series)| statistics(each, series)).collect();
    let mut headings = vec!["Roll".to_owned()];
    let mut rows: Vec<Vec<Html>> = compared.iter().map(|each| vec![each.legend()]).collect();
    for (column, (heading, _)) in all.first().into_iter().flatten().enumerate() {
        if all.iter().any(|own| own[column].1.is_some()) {
            headings.push((*heading).to_owned());
            for (row, own) in rows.iter_mut().zip(&all) {
                row.push(own[column].1.as_deref().unwrap_or("–").into());
            }
        }
    }
    html! {
        <section class="panel statistics">
            <Heading title="Statistics" />
            <Table label="Statistics" {headings} {rows} />
        </section>
    }
}

#[autoprops]
#[component]
pub fn Numbers(plot: &Plot) -> Html {
    let page = use_state_eq(|| 0);
    let columns = plot.columns(MOST_ROWS, false);
    let heights: Vec<Vec<f64>> =
        plot.series.iter().map(|series| columns.heights(series, plot.measure)).collect();
    let row = |column: usize| {
        let cells = plot
            .series
            .iter()
            .zip(&heights)
            .map(|(series, heights)| plot.cell(series, &columns, column, heights[column]));
        [plot.heading(&columns, column)].into_iter().chain(cells).map(Html::from).collect()
    };
    let rows: Vec<Vec<Html>> = page_of(columns.count, ROWS_PER_PAGE, *page).map(row).collect();
    let names = plot.series.iter().map(|series| series.name.clone());
    let headings: Vec<String> = ["Total".to_owned()].into_iter().chain(names).collect();
    html! {
        <section class="panel">
            <Heading title="The numbers" />
            <Pager count={columns.count} per_page={ROWS_PER_PAGE} page={*page} onturn={page.setter().to_callback()} />
            <Table label="The numbers" {headings} {rows} />
            if columns.binned {
                <p class="note">{ "These rows are bins. The CSV has every total." }</p>
            }
        </section>
    }
}
