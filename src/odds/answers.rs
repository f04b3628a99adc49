//! The chart of the rolls whose odds are known, and its tools.

use std::rc::Rc;

use astragal_engine::{Line, Method, Relation, Roll, Test, excerpt};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::Props;
use super::contest::Contest;
use super::row::RowId;
use super::state::{Action, State};
use super::tables::{Numbers, Statistics, Targets, outcomes_side_by_side, target_field};
use crate::browser::files;
use crate::jobs::{
    Aim, CsvOf, OddsOf, Progress, Report, SampleOf, Subject, Urgency, use_odds, use_one,
};
use crate::shared::Shared;
use crate::sweeps::{Sweep, SweepPanel, Tool, use_sweeps};
use crate::ui::chart::{Chart, Picture, Plot, Series, Swatch, download_png, download_svg};
use crate::ui::{Button, Look, Pending, Sends, outcome_list};

const EXAMPLES: [(&str, &str); 6] = [
    ("Greatsword or greataxe", "2d6; 1d12"),
    ("Two ways to roll a score", "4d6h3; 3d6"),
    ("Advantage and disadvantage", "1d20; 2d20h; 2d20l"),
    ("A wild die, or 2d6", "{1d8!, 1d6!}kh1; 2d6"),
    ("The best die, by pool", "(1..10)d6h"),
    ("Successes, by pool and target", "(1..12)d6cs>=5 >= (1..6)"),
];

/// A row whose odds are known.
#[derive(Clone, PartialEq)]
pub struct Compared {
    pub id: RowId,
    /// Its place in the list, which picks its colour.
    pub index: usize,
    pub label: String,
    pub roll: OddsOf,
    pub is_check: bool,
    pub report: Rc<Report>,
}

impl Compared {
    pub fn legend(&self) -> Html {
        html! { <><Swatch style={self.index} />{ &self.label }</> }
    }
}

/// Each name cut short, with its row's number wherever that leaves different names alike.
pub fn labels(names: &[(usize, &str)]) -> Vec<String> {
    let label = |&(index, name): &(usize, &str)| {
        let is_ambiguous =
            names.iter().any(|&(other, like)| other != index && excerpt(like) == excerpt(name));
        if is_ambiguous { format!("Roll {}: {}", index + 1, excerpt(name)) } else { excerpt(name) }
    };
    names.iter().map(label).collect()
}

#[component]
pub fn Answers(Props { state, desk, send }: &Props) -> Html {
    let readings: Vec<_> = state.rows.iter().map(|row| row.reading(&desk.character)).collect();
    let good: Vec<_> = readings
        .iter()
        .enumerate()
        .filter_map(|(index, reading)| Some((index, reading.good()?)))
        .collect();
    let name = |index: usize| readings[index].name.as_deref();
    let names: Vec<_> = good
        .iter()
        .map(|&(index, _)| (index, name(index).unwrap_or(state.rows[index].text.trim())))
        .collect();
    let aim = state.aim().and_then(Result::ok);
    let mut held = Vec::new();
    let mut sweeps = Vec::new();
    for (&(index, roll), label) in good.iter().zip(labels(&names)) {
        match state.rows[index].sweeps.axes(roll.asks()) {
            Ok(axes) if axes.is_empty() => held.push((index, roll, label)),
            Ok(axes) => {
                let subject = Subject::Roll(roll.to_string(), aim);
                let whole_label = name(index).unwrap_or(state.rows[index].text.trim()).to_owned();
                sweeps.push(Sweep {
                    index,
                    label,
                    whole_label,
                    is_check: roll.is_check(),
                    axes,
                    subject,
                });
            }
            Err(_) => {}
        }
    }
    let reports =
        use_odds(held.iter().map(|&(_, roll, _)| OddsOf::from(roll)).collect(), Urgency::Chart);
    let panels = use_sweeps(sweeps);
    let csv = CsvOf::Rolls(
        held.iter()
            .map(|&(index, roll, _)| (name(index).unwrap_or("").to_owned(), roll.into()))
            .collect(),
    );
    let known = held.into_iter().zip(reports).filter_map(|((index, roll, label), report)| {
        Some(Compared {
            id: state.rows[index].id,
            index,
            label,
            roll: roll.into(),
            is_check: roll.is_check(),
            report: report.ok()?,
        })
    });
    let compared: Vec<Compared> = known.collect();
    if !compared.is_empty() || !panels.is_empty() {
        let has_comparison = !compared.is_empty();
        return html! {
            <>
                for (index, rolls) in panels.into_iter().enumerate() {
                    <SweepPanel
                        {rolls}
                        head={if index == 0 && !has_comparison { target_field(state, send) } else { Html::default() }}
                        chance_name={aim.map(|aim| format!("Chance of {}", aim.words()))}
                        showing={state.showing.clone()}
                        ontool={send.reform(Action::Tool)}
                        oncopy={send.sends(Action::CopyLink)}
                    />
                }
                if has_comparison {
                    <Comparison {compared} {csv} {state} {send} />
                }
            </>
        };
    }
    html! {
        if state.rows.iter().all(|row| row.is_blank()) {
            <WorkedExample {send} />
        } else if good.is_empty() {
            <p class="panel note">{ "The odds appear as soon as the roll can be read." }</p>
        }
    }
}

/// What the view shows until it is given a roll.
#[autoprops]
#[component]
fn WorkedExample(send: &Callback<Action>) -> Html {
    let rolls = use_memo((), |()| {
        Line::parse(EXAMPLES[0].1).map(|line| line.rolls().cloned().collect::<Vec<_>>())
    });
    let rolls = rolls.as_deref().unwrap_or_default();
    let reports = use_odds(rolls.iter().map(OddsOf::from).collect(), Urgency::Chart);
    let series = |(style, (roll, report)): (usize, (&Roll, Progress<Rc<Report>>))| {
        Some(Series::of_odds(&roll.to_string(), style, &report.ok()?))
    };
    let series: Vec<Series> = rolls.iter().zip(reports).enumerate().filter_map(series).collect();
    html! {
        <section class="panel worked-example">
            <h2>{ "An example: a greatsword's 2d6 against a greataxe's d12" }</h2>
            <p class="note">
                for each in &series {
                    <Swatch style={each.style} />{ format!("{} averages {}. ", each.name, each.report().map(|report| report.mean_text(2)).unwrap_or_default()) }
                }
            </p>
            if !series.is_empty() {
                <div aria-hidden="true" inert=true><Chart plot={Plot { series: series.clone(), ..Plot::default() }} /></div>
            }
            <h3>{ "Type your own rolls, or open one of these" }</h3>
            <div class="examples">
                for (name, rolls) in EXAMPLES {
                    <Button look={Look::Own} class="example" onclick={send.sends(Action::Example(rolls))}>{ name }</Button>
                }
            </div>
        </section>
    }
}

#[autoprops]
#[component]
fn Comparison(
    compared: &Vec<Compared>,
    csv: &CsvOf,
    state: &Shared<State>,
    send: &Callback<Action>,
) -> Html {
    let sample = |each: &Compared| {
        Some(SampleOf {
            roll: each.roll.clone(),
            seed: state.sample_seed?.wrapping_add(each.index as u64),
        })
    };
    let mut samples =
        use_odds(compared.iter().filter_map(sample).collect(), Urgency::Figure).into_iter();
    let series = |each: &Compared| Series {
        sample: samples.next().and_then(Result::ok),
        ..Series::of_odds(&each.label, each.index, &each.report)
    };
    let test = state.aim().and_then(Result::ok);
    let plot = Plot {
        series: compared.iter().map(series).collect(),
        measure: state.measure,
        mark: None,
        passing: test,
        title: String::new(),
    };
    // A target is most often a number to reach, so that is answered beside "exactly" too.
    let reaching = match test {
        Some(Aim::Test(test @ Test { relation: Relation::Equal, .. })) => {
            Some(Aim::Test(Test { relation: Relation::AtLeast, ..test }))
        }
        _ => None,
    };
    let named: Vec<&Compared> =
        compared.iter().filter(|each| !each.report.outcomes.is_empty()).collect();
    let is_alone = compared.len() == 1;
    let in_legend =
        |each: &&Compared| !is_alone || each.is_check || each.report.method != Method::Exact;
    let key = plot.key();
    html! {
        <>
            <section class="panel stack">
                { target_field(state, send) }
                for test in reaching.into_iter().chain(test) {
                    <Targets compared={compared.clone()} {test} />
                }
                <Chart plot={plot.clone()} />
                <div class="legend">
                    for each in compared.iter().filter(in_legend) {
                        <span>
                            { each.legend() }
                            if each.is_check {
                                <strong>{ format!(" succeeds {}", each.report.success_text()) }</strong>
                            }
                            if each.report.method != Method::Exact {
                                <span class="method">{ each.report.method_text() }</span>
                            }
                        </span>
                    }
                </div>
                if named.len() > 1 {
                    { outcomes_side_by_side(&named) }
                } else if let Some(each) = named.first() {
                    <div>
                        if !is_alone {
                            <p class="note">{ each.legend() }</p>
                        }
                        { outcome_list(&each.report, !plot.outcomes().is_empty(), None) }
                    </div>
                }
                if !key.is_empty() {
                    <p class="note">{ key }</p>
                }

                <Downloads plot={plot.clone()} csv={csv.clone()} {state} {send}>
                    <Button look={Look::Chip} onclick={send.sends(Action::Sample)}>{ "Roll it 1,000 times" }</Button>
                    if state.sample_seed.is_some() {
                        <Button look={Look::FaintChip} onclick={send.sends(Action::ClearSample)}>{ "Clear the sample" }</Button>
                    }
                    <Button look={Look::Chip} expanded={state.showing.is_table_open} onclick={send.sends(Action::Tool(Tool::ToggleTable))}>{ "Table" }</Button>
                    <Button look={Look::Chip} onclick={send.sends(Action::CopyLink)}>{ "Copy link" }</Button>
                </Downloads>
            </section>
            if state.showing.is_table_open {
                <Numbers plot={plot.clone()} />
            }
            <Statistics compared={compared.clone()} {plot} />
            if !is_alone {
                <Contest compared={compared.clone()} pair={state.pair} onpair={send.reform(Action::Pair)} />
            }
        </>
    }
}

/// The chart's files, after any other tools.
#[autoprops]
#[component]
pub fn Downloads(
    plot: &Plot,
    csv: &Option<CsvOf>,
    state: &Shared<State>,
    send: &Callback<Action>,
    children: &Html,
) -> Html {
    let file = use_one(csv.clone().filter(|_| state.is_making_csv), Urgency::Figure);
    let waiting = file.as_ref().err().filter(|_| state.is_making_csv).cloned();
    use_effect_with(file.is_ok(), {
        let send = send.clone();
        move |_| {
            if let Ok(file) = file {
                files::download("astragal-odds.csv", file);
                send.emit(Action::MakingCsv(false));
            }
        }
    });
    let (picture, plot) = (Picture::Odds(plot.clone()), plot.clone());
    html! {
        <>
            <div class="chips">
                { children.clone() }
                <Button look={Look::Chip} onclick={send.sends(Action::MakingCsv(true))}>{ "CSV" }</Button>
                <Button look={Look::Chip} onclick={Callback::from(move |()| download_png(&picture))}>{ "PNG" }</Button>
                <Button look={Look::Chip} onclick={Callback::from(move |()| download_svg(&plot))}>{ "SVG" }</Button>
            </div>
            if let Some(why) = waiting {
                <Pending {why} />
            }
        </>
    }
}
