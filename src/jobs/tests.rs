use std::rc::Rc;

use astragal_engine::{Relation, Roll, Test};
use astragal_tabletop::damage::Plan;

use super::engine::Engine;
use super::questions::{Job, Question};
use super::*;

fn odds(text: &str) -> OddsOf {
    (&Roll::parse(text).unwrap()).into()
}

/// Asks as the page asks its worker: through bytes, both ways.
fn ask<Q: Question>(question: Q) -> Q::Answer {
    let job: Job = postcard::from_bytes(&postcard::to_allocvec(&question.job()).unwrap()).unwrap();
    let answer = Engine::default().answer(&job).unwrap();
    Q::pick(postcard::from_bytes(&postcard::to_allocvec(&answer).unwrap()).unwrap()).unwrap()
}

#[test]
fn a_range_that_is_only_a_bound_says_so() {
    // Three hits take at least three tries, though the count starts at 0.
    let tries = "let hits = 0; let n = 0; until @hits = 3 { hits += d2 = 1; n += 1 }; @n";
    assert_eq!(ask(odds(tries)).range_text(), "within 0 to ∞");
    assert_eq!(ask(odds("let n = 0; until d6 = 6 { n += 1 }; @n")).range_text(), "0 to ∞");
    assert_eq!(ask(odds("let r = 2d6; @r - lowest(@r)")).range_text(), "1–6");
    assert_eq!(ask(odds("100d6!")).range_text(), "100 to ∞");
}

#[test]
fn each_question_crosses_to_the_worker_and_back() {
    let report = ask(odds("1d6!"));
    assert_eq!((report.mean_text(2), report.range_text()), ("4.2".into(), "1 to ∞".into()));

    let ten_or_more = Aim::Test(Test { relation: Relation::AtLeast, number: 10 });
    assert_eq!(ask(ChanceOf(odds("2d6"), ten_or_more)).fraction.as_deref(), Some("1/6"));
    assert_eq!(*ask(SampleOf { roll: odds("2d1"), seed: 1 }), [2; 1000]);

    let json = serde_json::json!({ "target": { "ac": 16 }, "attacks": [{ "bonus": 8, "damage": "1d4+4" }] });
    let round = Plan::read(&json).unwrap().check(&|_| None).unwrap();
    let report = ask(DamageOf(Rc::new(round)));
    assert_eq!(
        (report.total.mean_text(2), report.no_damage.percent()),
        ("4.35".into(), "35%".into())
    );
}

#[test]
fn the_page_leaves_hard_questions_to_the_worker() {
    let on_the_page = |text| {
        let mut engine = Engine::default();
        engine.allowance = Some(Urgency::Chart.allowance());
        engine.answer(&odds(text).job()).is_some()
    };
    assert!(on_the_page("100d6"));
    assert!(!on_the_page("1000d20h500"));
}

#[test]
fn a_tie_is_0_only_where_it_cannot_happen() {
    let tie = |first, second| ask(ContestOf(odds(first), odds(second)))[1].percent();
    // Thirty-three sixes and a two make 200; nothing that explodes on 6 stops at 6.
    assert_eq!(tie("1d6!", "200"), "<0.0001%");
    assert_eq!(tie("200d6!", "200"), "<0.0001%");
    assert_eq!(tie("1d6!", "6"), "0%");
    assert_eq!(tie("2 * d6", "2 * d6 + 1"), "0%");
    assert_eq!(tie("d4", "d4 + 4"), "0%");
}

#[test]
fn a_mean_is_not_printed_as_an_end_of_the_range() {
    assert_eq!(ask(odds("3d6 >= 18")).mean_text(2), "0.0046");
    assert_eq!(ask(odds("10d6 >= 60")).mean_text(2), "<0.0001");
    assert_eq!(ask(odds("3d6 >= 4")).mean_text(2), "0.9954");
    assert_eq!(ask(odds("d6! - d6!")).mean_text(2), "0");
    assert_eq!(ask(odds("5")).mean_text(2), "5");
}

#[test]
fn no_name_reaches_a_spreadsheet_as_a_formula() {
    for name in ["=1+1", "\0=1+1", "\u{200b}=1+1", "\t\r =1+1", "\u{1}\u{feff}＝1+1", "\u{200d} @a"]
    {
        let mut text = String::new();
        csv::append(&mut text, name, "1", &Roll::parse("1").unwrap().odds().unwrap());
        assert!(text.starts_with("\"'") && !text.trim_end().contains(char::is_control), "{text:?}");
    }
}
