//! What a round deals: its headline, its charts and each attack's chances.

use std::rc::Rc;

use astragal_engine::{ErrorKind, Relation, Test};
use astragal_tabletop::damage::{Dropping, Fault, FieldPath};
use yew::prelude::*;

use super::Props;
use super::builds::{Examples, examples};
use super::comparing::{AgainstAc, ByAnswer};
use crate::format::{decimal, percent, whole};
use crate::jobs::{Aim, DamageOf, RoundReport, Urgency, use_one};
use crate::session::Desk;
use crate::ui::chart::{Chart, Mark, Picture, Plot, Scale, Series, Shape, SweepPlot, SweepSeries};
use crate::ui::{Alert, Figure, Figures, Heading, Pending, Table, prose};

fn rounds_text(dropping: &Dropping) -> String {
    match dropping.mean {
        f64::INFINITY => "Never".to_owned(),
        mean => format!("{}{}", if dropping.is_estimate { "≈" } else { "" }, decimal(mean, 2)),
    }
}

#[component]
pub fn Answers(Props { state, desk, send }: &Props) -> Html {
    let checked = state.checked(&desk.character);
    let report = use_one((*checked).clone().ok().map(DamageOf), Urgency::Chart);
    let name = AttrValue::from(state.title().to_owned());
    let headline = match (&*checked, &report) {
        (Ok(_), Ok(report)) => {
            let kill = report.kill.iter().map(|(hp, chance)| {
                Figure::new(format!("Drops {} hp", whole(*hp)), chance.percent())
            });
            let figures: Vec<Figure> = [Figure::new("Mean damage", report.total.mean_text(2))]
                .into_iter()
                .chain(kill)
                .collect();
            html! { <><Figures class="large first" {figures} /><h2>{ &name }</h2></> }
        }
        (Ok(_), Err(why)) => html! { <Pending why={why.clone()} /> },
        (Err(_), _) if state.is_blank() => html! { <Examples is_blank=true {send} /> },
        (Err(fault), _) if fault.error.kind() == ErrorKind::Incomplete => {
            html! { <p class="note">{ prose(&fault.error.to_string()) }</p> }
        }
        (
            Err(Fault {
                path:
                    FieldPath::Round
                    | FieldPath::Attacks
                    | FieldPath::Saves
                    | FieldPath::When(..)
                    | FieldPath::Effects(_),
                error,
            }),
            _,
        ) => {
            html! { <Alert text={error.to_string()} /> }
        }
        (Err(_), _) => html! { <p class="note">{ "Mend the marked field to see the answer." }</p> },
    };
    html! {
        <>
            <div class="panel round-answer" aria-live="polite">{ headline }</div>
            // Each has an element of its own, so that it keeps its place while it draws nothing.
            <div class="slot">if checked.is_ok() || state.is_blank() { <ByAnswer {state} {desk} {send} /> }</div>
            <div class="slot">if let Ok(report) = &report { <Total name={&name} {report} /> }</div>
            <div class="slot"><AgainstAc {state} {desk} {send} /></div>
            if state.is_blank() && state.rivals(&desk.character).is_empty() {
                <WorkedExample desk={desk} />
            }
            if let Ok(report) = &report {
                if report.dropping.is_some() {
                    <RoundsToDrop name={&name} {report} />
                }
                if !report.attacks.is_empty() {
                    <EachAttack {name} {report} />
                }
            }
        </>
    }
}

/// What the view shows until it is given a round.
#[yew_autoprops::autoprops]
#[component]
fn WorkedExample(desk: &Desk) -> Html {
    let round =
        use_memo((), |()| Some(Rc::new(desk.character.round(&examples().first()?.round).ok()?)));
    let report = use_one((*round).clone().map(DamageOf), Urgency::Chart);
    let Ok(report) = report else { return Html::default() };
    let kill = report.kill.as_ref().map(|(hp, chance)| {
        format!(", and drops {hp} hit points {} of the time", chance.percent())
    });
    html! {
        <section class="panel worked-example">
            <h2>{ "An example: a fighter's two greatsword attacks" }</h2>
            <p class="note">{ format!("Against AC 16 the round deals {} on average{}.", report.total.mean_text(1), kill.unwrap_or_default()) }</p>
            <div aria-hidden="true" inert=true>
                <Chart plot={Plot { series: vec![Series::of_odds("Fighter", 0, &report.total)], ..Plot::default() }} />
            </div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ReportProps {
    name: AttrValue,
    report: Rc<RoundReport>,
}

#[component]
fn Total(ReportProps { name, report }: &ReportProps) -> Html {
    let total = &report.total;
    let figures = vec![
        Figure::new("Median", format!("{}{}", total.about(), whole(total.median))),
        Figure::new("Range", total.range_text()),
        Figure::new("No damage", report.no_damage.percent()),
    ];
    let passing = (report.kill.as_ref())
        .map(|(hp, _)| Aim::Test(Test { relation: Relation::AtLeast, number: *hp }));
    html! {
        <section class="panel">
            <Chart plot={Plot { series: vec![Series::of_odds(name, 0, total)], passing, ..Plot::default() }} />
            <div class="chart-footer">
                <Figures {figures} />
                <span class="method">{ total.method_text() }</span>
            </div>
        </section>
    }
}

#[component]
fn EachAttack(ReportProps { report, .. }: &ReportProps) -> Html {
    let about = report.total.about();
    let is_any_unsure = report.attacks.iter().any(|attack| attack.made < 1.0);
    let rows = (1..).zip(&report.attacks).map(|(number, attack): (usize, _)| {
        let chance = |chance| Html::from(format!("{about}{}", percent(chance)));
        let fumble = (attack.fumble > 0.0).then(|| html! { <small class="within">{ " with " }{ chance(attack.fumble) }{ " on a 1" }</small> });
        let mut cells = vec![format!("No. {number}").into()];
        cells.extend(is_any_unsure.then(|| chance(attack.made)));
        cells.extend([html! { <>{ chance(attack.miss) }{ fumble }</> }, chance(attack.hit), chance(attack.crit)]);
        cells.push(format!("{about}{}", decimal(attack.mean, 2)).into());
        cells
    });
    let mut headings =
        ["Attack", "Made", "Miss", "Hit", "Crit", "Mean"].map(str::to_owned).to_vec();
    headings.retain(|heading| is_any_unsure || heading != "Made");
    html! {
        <section class="panel">
            <Heading title="Each attack" />
            <Table label="Each attack" {headings} rows={rows.collect::<Vec<Vec<Html>>>()} />
        </section>
    }
}

#[component]
fn RoundsToDrop(ReportProps { name, report }: &ReportProps) -> Html {
    let Some(dropping) = &report.dropping else {
        return Html::default();
    };
    let about = if dropping.is_estimate { "≈" } else { "" };
    let mark =
        |&chance: &f64| Some(Mark { height: chance, text: format!("{about}{}", percent(chance)) });
    let rounds = (1..=dropping.by_round.len()).map(|round| round.to_string());
    let plot = SweepPlot {
        subject: name.to_string(),
        what: "Chance that the target is down".to_owned(),
        shape: Shape::Stack,
        is_chance: true,
        scales: vec![Scale { name: "Round".to_owned(), labels: rounds.collect() }],
        series: vec![SweepSeries {
            name: name.to_string(),
            style: 0,
            marks: dropping.by_round.iter().map(mark).collect(),
        }],
    };
    html! {
        <section class="panel">
            <Heading title="Down by each round" />
            <Figures figures={vec![Figure::new("Rounds to drop, on average", rounds_text(dropping))]} />
            if dropping.mean.is_finite() {
                <Chart plot={Picture::Sweep(Rc::new(plot))} />
            }
        </section>
    }
}
