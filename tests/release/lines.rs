//! Lines that 1.0 accepted keep their canonical text, their odds and their seeded rolls.

use astragal::{Line, Method, Roll, Roller};
use serde_json::Value;

fn list(json: &Value) -> &[Value] {
    json.as_array().unwrap()
}

/// Each pinned line, read with the pinned names.
fn cases() -> Vec<(Line, Value)> {
    let pinned: Value = serde_json::from_str(include_str!("1.0/lines.json")).unwrap();
    let names = |name: &str| pinned["names"][name].as_str().map(str::to_owned);
    let read = |case: &Value| {
        let text = case["text"].as_str().unwrap();
        let line = Line::parse_with(text, names).unwrap_or_else(|error| panic!("{text}: {error}"));
        (line, case.clone())
    };
    let cases: Vec<_> = list(&pinned["lines"]).iter().map(read).collect();
    assert!(cases.len() > 400);
    cases
}

#[test]
fn canonical_text_is_kept() {
    for (line, case) in cases() {
        assert_eq!(line.to_string(), case["canonical"], "{}", case["text"]);
    }
}

#[test]
fn seeded_rolls_are_kept() {
    for (line, case) in cases() {
        let mut roller = Roller::seeded(10);
        let outcomes = line.roll(&mut roller).unwrap();
        let shown: Vec<String> = outcomes.iter().map(ToString::to_string).collect();
        assert_eq!(Value::from(shown), case["rolled"], "{}", case["text"]);

        let first = line.rolls().next().unwrap();
        let sample = first.sample(6, &mut roller).unwrap();
        assert_eq!(Value::from(sample), case["sample"], "{}", case["text"]);
    }
}

fn hold_odds(roll: &Roll, pinned: &Value) {
    let odds = roll.odds().unwrap();
    let near = |found: f64, expected: &Value| {
        let expected = expected.as_f64().unwrap();
        let is_near = (found - expected).abs() <= 1e-9 * expected.abs().max(1.0);
        assert!(is_near, "{roll}: found {found}, expected {expected}");
    };
    // A method may get better, and never worse.
    assert!(odds.method() == Method::Exact || odds.method().as_str() == pinned["method"], "{roll}");
    assert_eq!(roll.range(), (pinned["min"].as_i64(), pinned["max"].as_i64()), "{roll}");
    near(odds.mean(), &pinned["mean"]);
    near(odds.std_dev(), &pinned["stdDev"]);
    for point in list(&pinned["atMost"]) {
        near(odds.chance(..=point[0].as_i64().unwrap()), &point[1]);
    }
}

#[test]
fn odds_are_kept() {
    for (line, case) in cases() {
        let mut parts: Vec<&Roll> = line.rolls().collect();
        parts.dedup();
        assert_eq!(parts.len(), list(&case["odds"]).len());
        for (roll, pinned) in parts.into_iter().zip(list(&case["odds"])) {
            hold_odds(roll, pinned);
        }
    }
}
