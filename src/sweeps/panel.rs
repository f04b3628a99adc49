//! A sweep's chart and its tools.

use std::rc::Rc;

use astragal_engine::excerpt;
use astragal_store::Figure;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::axes::cell_count;
use super::showing::{Showing, Tool};
use super::swept::{Panel, Swept};
use crate::browser::files;
use crate::jobs::Waiting;
use crate::ui::chart::{Chart, Picture, Shape, Swatch, SweepPlot, download_png};
use crate::ui::{Alert, Button, Look, Pager, Pending, Sends, Table, page_of};

const ROWS_PER_PAGE: usize = 25;
const MOST_OUTCOMES: usize = 24;

fn numbers(plot: &SweepPlot, page: usize, onturn: Callback<usize>) -> Html {
    let Some(down) = plot.scales.first() else { return Html::default() };
    let text = |series: usize, mark: usize| {
        plot.series.get(series).map_or("…", |series| series.text(mark)).to_owned()
    };
    let across: Vec<String> = match plot.scales.get(1) {
        Some(across) => {
            across.labels.iter().map(|label| format!("{} {label}", excerpt(&across.name))).collect()
        }
        None => {
            plot.series.iter().take(MOST_OUTCOMES).map(|series| excerpt(&series.name)).collect()
        }
    };
    let row = |row: usize| {
        let cell = |column| {
            if plot.shape == Shape::Grid {
                text(0, row * across.len() + column)
            } else {
                text(column, row)
            }
        };
        [down.labels[row].clone()]
            .into_iter()
            .chain((0..across.len()).map(cell))
            .map(Html::from)
            .collect()
    };
    let rows: Vec<Vec<Html>> = page_of(down.labels.len(), ROWS_PER_PAGE, page).map(row).collect();
    let headings: Vec<String> = [excerpt(&down.name)].into_iter().chain(across).collect();
    html! {
        <>
            <Pager count={down.labels.len()} per_page={ROWS_PER_PAGE} {page} {onturn} />
            <Table label={plot.what.clone()} {headings} {rows} />
        </>
    }
}

#[autoprops]
#[component]
pub fn SweepPanel(
    rolls: &Vec<Swept>,
    /// What stands above the chart.
    #[prop_or_default]
    head: &Html,
    chance_name: &Option<String>,
    showing: &Showing,
    ontool: &Callback<Tool>,
    oncopy: &Callback<()>,
) -> Html {
    let page = use_state(|| 0);
    let panel = Panel { rolls, chance_name: chance_name.as_deref() };
    let figures = panel.figures();
    let figure = showing.figure.filter(|figure| figures.contains(figure)).unwrap_or(figures[0]);
    let outcomes = panel.outcomes();
    let chosen = showing.counted(&outcomes);
    let toggled = |outcome: usize| {
        Tool::Count(
            (0..outcomes.len())
                .filter(|index| chosen.contains(index) != (*index == outcome))
                .collect(),
        )
    };
    let counted: Vec<&str> =
        chosen.iter().filter_map(|&index| outcomes.get(index).copied()).collect();
    let plot = Rc::new(panel.plot(figure, &counted));
    let total: usize = rolls.iter().map(|roll| cell_count(&roll.axes)).sum();
    let known = rolls.iter().flat_map(Swept::cells).flatten().count();
    let mut runs = rolls.iter().flat_map(|roll| &roll.runs);
    let failure = runs
        .find_map(|(_, run)| run.as_ref().err().filter(|why| **why != Waiting::Working).cloned());
    let fault = rolls.iter().find_map(|roll| {
        let (cell, why) = roll
            .cells()
            .enumerate()
            .find_map(|(cell, found)| Some((cell, found?.as_ref().err()?)))?;
        Some(format!("Some cells are left blank, such as {}. {why}", roll.answers(cell)))
    });
    let name = |figure| match figure {
        Figure::Mean => "Mean".to_owned(),
        Figure::Chance => panel.chance_name(),
        Figure::Outcomes => "Outcomes".to_owned(),
    };
    let oncsv = Callback::from({
        let rolls = rolls.clone();
        let chance_name = chance_name.clone();
        move |()| {
            let text = Panel { rolls: &rolls, chance_name: chance_name.as_deref() }.csv();
            files::download(
                "astragal-sweep.csv",
                files::Blob::new_with_options(text.as_str(), Some("text/csv")),
            )
        }
    });
    let onpng = Callback::from({
        let subject =
            rolls.iter().map(|roll| roll.whole_label.as_str()).collect::<Vec<_>>().join("; ");
        let plot = plot.clone();
        move |()| {
            download_png(&Picture::Sweep(Rc::new(SweepPlot {
                subject: subject.clone(),
                ..(*plot).clone()
            })))
        }
    });
    let is_unfinished = known < total;
    html! {
        <section class="panel stack" aria-label="Sweep" aria-busy={is_unfinished.then_some("true")}>
            { head.clone() }
            if figures.len() > 1 {
                <div class="chips figure-choice">
                    for each in figures {
                        <Button look={Look::Chip} pressed={each == figure} onclick={ontool.sends(Tool::Figure(each))}>{ name(each) }</Button>
                    }
                </div>
            }
            if figure == Figure::Outcomes && panel.sums_outcomes() {
                <div class="chips" role="group" aria-label="Outcomes that count">
                    <span class="note">{ "Count" }</span>
                    for (index, name) in outcomes.iter().enumerate().take(MOST_OUTCOMES) {
                        <Button look={Look::Chip} pressed={chosen.contains(&index)} onclick={ontool.sends(toggled(index))}>
                            { excerpt(name) }
                        </Button>
                    }
                </div>
            }
            <p class="sweep-title">{ plot.title() }</p>
            <Chart plot={Picture::Sweep(plot.clone())} />
            <div class="legend">
                for series in plot.series.iter().take(MOST_OUTCOMES).filter(|_| plot.series.len() > 1) {
                    <span>
                        if plot.shape == Shape::Stack {
                            <i data-series={series.style.to_string()} />
                        } else {
                            <Swatch style={series.style} />
                        }
                        { excerpt(&series.name) }
                    </span>
                }
                <span class="method">{ if is_unfinished { Some(format!("{known} of {total} worked out…")) } else { panel.method() } }</span>
            </div>
            if let Some(why) = failure {
                <Pending {why} />
            } else if let Some(text) = fault {
                <Alert {text} />
            }
            <div class="chips">
                <Button look={Look::Chip} expanded={showing.is_table_open} onclick={ontool.sends(Tool::ToggleTable)}>{ "Table" }</Button>
                <Button look={Look::Chip} disabled={is_unfinished} onclick={oncsv}>{ "CSV" }</Button>
                <Button look={Look::Chip} disabled={is_unfinished} onclick={onpng}>{ "PNG" }</Button>
                <Button look={Look::Chip} onclick={oncopy}>{ "Copy link" }</Button>
            </div>
            if showing.is_table_open {
                { numbers(&plot, *page, page.setter().to_callback()) }
            }
        </section>
    }
}
