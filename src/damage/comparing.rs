//! The round beside its rivals: against each AC, and for each answer to a swept ask.

use std::rc::Rc;

use astragal_engine::excerpt;
use astragal_store::Build;
use astragal_tabletop::damage::leaders;
use yew::prelude::*;

use super::Props;
use super::state::{AGAINST_AC, Action};
use crate::jobs::{DamageOf, RoundReport, Subject, Urgency, use_odds};
use crate::sweeps::{Sweep, SweepPanel, use_sweeps};
use crate::ui::chart::{Chart, Plot, Points, Series, Swatch};
use crate::ui::{Alert, Heading, Pending, Sends};

#[component]
pub fn AgainstAc(Props { state, desk, .. }: &Props) -> Html {
    let character = &desk.character;
    let rivals = state.rivals_on_equal_terms(character);
    let own = (*state.checked(character))
        .clone()
        .ok()
        .filter(|_| !state.plan.attacks.is_empty() || !rivals.is_empty());
    let rivals = rivals
        .iter()
        .map(|rival| (rival.name.as_str(), character.round(&rival.round).map(Rc::new)));
    let label = state.label(character);
    let rounds: Vec<_> =
        own.map(|round| (label.as_str(), Ok(round))).into_iter().chain(rivals).collect();
    let questions = rounds.iter().filter_map(|(_, round)| round.clone().ok().map(DamageOf));
    let mut reports = use_odds(questions.collect(), Urgency::Figure).into_iter();
    let mut builds: Vec<(&str, Rc<RoundReport>)> = Vec::new();
    let mut notes = Vec::new();
    for (name, round) in &rounds {
        match round.as_ref().map(|_| reports.next()) {
            Ok(Some(Ok(report))) => builds.push((name, report)),
            Ok(Some(Err(why))) if rounds.len() > 1 => notes.push(html! { <Pending {why} /> }),
            Ok(_) => {}
            Err(fault) => notes.push(html! { <Alert text={format!("{name}: {}", fault.error)} /> }),
        }
    }
    if builds.is_empty() {
        return notes.into_iter().collect();
    }
    let series = builds.iter().enumerate().map(|(style, (name, report))| Series {
        name: (*name).to_owned(),
        style,
        points: Points::Means(report.by_ac.clone()),
        sample: None,
    });
    let curves: Vec<&[(i64, f64)]> = builds.iter().map(|(_, report)| &*report.by_ac).collect();
    let leads: Vec<String> = match leaders(&curves).as_slice() {
        [(_, only)] => vec![format!("{} at every AC", builds[*only].0)],
        leaders => {
            leaders.iter().map(|(ac, best)| format!("{} from AC {ac}", builds[*best].0)).collect()
        }
    };
    let verdict = match builds.len() {
        1 => "Save builds to compare up to six here.".to_owned(),
        _ if state.plan.target.ac.is_blank() => {
            format!("Best against the first build's target: {}.", leads.join("; then "))
        }
        _ => format!("Best against this target: {}.", leads.join("; then ")),
    };
    html! {
        <section class="panel" id={AGAINST_AC}>
            <Heading title="Mean against AC" />
            <Chart plot={Plot { series: series.collect(), ..Plot::default() }} />
            <div class="legend">
                for (style, (name, report)) in builds.iter().enumerate() {
                    <span><Swatch {style} />{ format!("{name}: {}", report.total.mean_text(2)) }</span>
                }
            </div>
            <p class="note">{ verdict }</p>
            { for notes }
        </section>
    }
}

#[component]
pub fn ByAnswer(Props { state, desk, send }: &Props) -> Html {
    let character = &desk.character;
    let axes = state.sweeps.axes(&state.asks(character)).unwrap_or_default();
    let mut builds = Vec::new();
    if !axes.is_empty() {
        let own = Build { name: state.label(character), round: (*state.plan).clone() };
        builds.extend((!state.is_blank()).then_some(own));
        builds.extend(state.rivals_on_equal_terms(character));
    }
    let sweep = |(index, build): (usize, Build)| {
        let subject =
            Subject::Round(serde_json::json!(character.plan_written_out(&build.round)).to_string());
        Sweep {
            index,
            label: excerpt(&build.name),
            whole_label: build.name,
            is_check: false,
            axes: axes.clone(),
            subject,
        }
    };
    let panels = use_sweeps(builds.into_iter().enumerate().map(sweep).collect());
    html! {
        for rolls in panels {
            <SweepPanel
                {rolls}
                chance_name={(!state.common_target(character).hp.is_blank()).then(|| "Chance to drop".to_owned())}
                showing={state.showing.clone()}
                ontool={send.reform(Action::Tool)}
                oncopy={send.sends(Action::CopyLink)}
            />
        }
    }
}
