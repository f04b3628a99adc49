//! The newest result.

use yew::Html;

use super::Ui;
use super::controls::{Attribute, element, list, text, when};
use super::dice::workings;
use crate::app::format::{decimal, whole};
use crate::app::state::damage::DamageAction;
use crate::app::state::roll::RollAction;
use crate::app::state::rolling::{RESULT, Rolled, Shown};
use crate::damage::Quick;
use crate::notation::{Relation, Test};
use crate::odds::Method;
use crate::roll::Mark;

/// With more results than this, or more dice, only the picked one shows its dice.
const MOST_IN_FULL: usize = 12;
const MOST_DICE_IN_FULL: usize = 150;
/// Results past this many are plain text, and cannot be picked.
const MOST_PICKABLE: usize = 60;

fn callout(shown: &Shown) -> Html {
    let marked = shown
        .outcome
        .dice()
        .filter_map(|die| Some((die.mark?, die.faces.first().copied().unwrap_or(die.value))));
    let natural = marked.take(2).map(|(mark, face)| {
        text(
            "b",
            if mark == Mark::Crit { "callout" } else { "callout bad" },
            &format!("Natural {face}"),
        )
    });
    list(natural.chain(shown.is_crit.then(|| text("b", "callout", "Crit"))))
}

fn in_full(shown: &Shown) -> Vec<Html> {
    let outcome = &shown.outcome;
    let total = whole(outcome.headline());
    let title = [Some(&shown.name), shown.roll.comment.as_ref()]
        .into_iter()
        .flatten()
        .filter(|name| !name.is_empty())
        .cloned()
        .collect::<Vec<_>>()
        .join(": ");
    let failed = outcome.passed() == Some(false);
    let verdict = outcome
        .verdict()
        .map(|verdict| text("b", if failed { "verdict bad" } else { "verdict" }, verdict));
    let size = ["total", "total", "total long", "total longer"]
        .get(total.chars().count().div_ceil(3))
        .unwrap_or(&"total longest");
    let caption = element("span", "caption", vec![text("span", "", &title), callout(shown)]);
    vec![
        element("span", "headline", vec![text("strong", size, &total), " ".into(), list(verdict)]),
        " ".into(),
        element("span", "story", vec![caption, " ".into(), workings(outcome)]),
    ]
}

impl Ui<'_> {
    pub fn result(&self) -> Html {
        let table = &self.state.roll.table;
        let content = match &table.rolled {
            Rolled::Nothing => Html::default(),
            Rolled::Note(note) => text("p", "note", note),
            Rolled::Quick(quick, average) => self.quick_answer(quick, *average),
            Rolled::Dice(results) => self.results(results),
        };
        // Switching between two like animations plays one again without rebuilding the element.
        let class = if table.serial.is_multiple_of(2) { "result even" } else { "result odd" };
        let status = element("div", class, vec![content])
            .with("role", "status")
            .named("Result")
            .with("id", RESULT);
        element(
            "div",
            "result-bar",
            vec![
                if matches!(table.rolled, Rolled::Nothing) {
                    status
                } else {
                    status.with("tabindex", "0")
                },
                self.luck(),
            ],
        )
    }

    fn results(&self, results: &[Shown]) -> Html {
        let table = &self.state.roll.table;
        if let [only] = results {
            return element("div", "outcome", in_full(only));
        }
        let pick = |class, index: usize, children| {
            self.button_of(
                class,
                children,
                RollAction::Pick(table.previewed().len() + index).into(),
            )
            .pressed(!table.is_previewing() && table.picked == index)
        };
        let left_out = when(table.left_out > 0, || {
            text(
                "p",
                "note",
                &format!("{} more were rolled. Their results are on their cards.", table.left_out),
            )
        });
        let pieces: usize = results
            .iter()
            .take(MOST_IN_FULL + 1)
            .map(|shown| shown.outcome.dice().take(50).count() + shown.outcome.pieces.len())
            .sum();
        if results.len() <= MOST_IN_FULL && pieces <= MOST_DICE_IN_FULL {
            return element(
                "div",
                "outcomes",
                results
                    .iter()
                    .enumerate()
                    .map(|(index, shown)| pick("outcome", index, in_full(shown)))
                    .collect(),
            );
        }
        let label = |shown: &Shown| format!("{} {}", shown.name, whole(shown.outcome.total()));
        let totals = results
            .iter()
            .enumerate()
            .take(MOST_PICKABLE)
            .map(|(index, shown)| pick("chip", index, vec![label(shown).into()]));
        let rest = results.iter().skip(MOST_PICKABLE).map(label).collect::<Vec<_>>().join(", ");
        let picked = results
            .get(if table.is_previewing() { 0 } else { table.picked })
            .map(|shown| element("div", "outcome", in_full(shown)));
        list([
            list(picked),
            element("div", "chips", totals.collect()),
            text("p", "note", &rest),
            left_out,
        ])
    }

    /// How lucky the charted result was. A comparison's chance stands under the chart instead.
    fn luck(&self) -> Html {
        let Some((roll, Some(outcome))) = self.state.roll.table.charted() else {
            return Html::default();
        };
        let (total, (text_of_roll, test)) = (outcome.headline(), super::odds_panel::charted(roll));
        let is_contest = outcome.passed().is_some() && test.is_none();
        // The chart's own job goes first.
        drop(self.solver.odds(&text_of_roll));
        let chance = self
            .solver
            .chance(&text_of_roll, Test { relation: Relation::AtLeast, number: total })
            .ok()
            .filter(|_| !is_contest);
        list(chance.map(|chance| {
            let words = element(
                "span",
                "",
                vec![
                    text("span", "wide-only", "of rolls reach "),
                    format!("{} or more", whole(total)).into(),
                ],
            );
            element("p", "luck", vec![text("strong", "", &chance.percent()), words])
        }))
    }

    pub fn quick_answer(&self, quick: &Quick, average: f64) -> Html {
        let report = match self.solver.odds(&quick.damage.unlabelled()) {
            Ok(report) => report,
            Err(waiting) => {
                return text("p", "note", waiting.as_deref().unwrap_or("Working it out…"));
            }
        };
        let answer = quick.weigh(report.range, report.mean, report.method, average);
        let joined = |numbers: &[f64], between, places| {
            numbers.iter().map(|&number| decimal(number, places)).collect::<Vec<_>>().join(between)
        };
        let total = format!(
            "{}{}",
            if answer.method == Method::Simulated { "≈" } else { "" },
            decimal(answer.total, 2)
        );
        let what = match quick.command.name() {
            "max" => "Maximum damage, weighted by the chance to hit",
            "min" => "Minimum damage, weighted by the chance to hit",
            _ => "Mean damage",
        };
        let sum = format!(
            "chances {}; {} = {total}",
            joined(&answer.chances, " / ", 4),
            joined(&answer.damages, " + ", 2)
        );
        let open = self.button(
            "quiet",
            "Open as a full round",
            DamageAction::Open(String::new(), serde_json::json!(quick.plan())),
        );
        let story = element(
            "span",
            "story",
            vec![text("span", "caption", what), " ".into(), text("span", "sum", &sum), open],
        );
        element("div", "outcome", vec![text("strong", "total longer", &total), " ".into(), story])
    }
}
