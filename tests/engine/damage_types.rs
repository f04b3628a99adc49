//! Which part of an attack has which type, what a defence does to it, and what a round says of doubts.

use astragal::{Damage, damage};
use serde_json::{Value, json};

use crate::support::close;

fn worked_out(round: &Value) -> Damage {
    damage(&round.to_string()).unwrap_or_else(|error| panic!("{round}: {error}"))
}

fn merged(mut base: Value, more: &Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// One attack at +0 against AC 11: it misses on 1 to 10, and a natural 20 is a crit.
fn round(rules: &str, target: &Value, attack: &Value) -> Value {
    let attack = merged(json!({ "bonus": 0 }), attack);
    json!({ "rules": rules, "target": merged(json!({ "ac": 11 }), target), "attacks": [attack] })
}

/// Nine throws in twenty are plain hits, and one is a crit.
#[track_caller]
fn deals(round: &Value, hit: f64, crit: f64) {
    close(worked_out(round).total().mean(), 0.45 * hit + 0.05 * crit, 1e-9, &round.to_string());
}

#[test]
fn the_sample_rounds_equal_their_plain_spelling() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/wrong.json")).unwrap();
    for case in cases.iter().filter(|case| case["round"].is_object()) {
        let [found, same] = ["round", "same"].map(|key| worked_out(&case[key]).total().mean());
        close(found, same, 1e-9, &case.to_string());
    }
}

#[test]
fn a_number_goes_with_the_dice_before_it_and_a_label_stops_at_plus() {
    for (text, hit, crit) in [
        ("1d6 fire + 4 + 1d8 slashing", 4.5, 9.0),
        ("4 + 1d6 fire + 1d8 cold", 4.5, 9.0),
        ("1d8 + 4 + 1d6 fire", 8.5, 13.0),
        ("1d8 + 1d6 fire", 0.0, 0.0),
        ("1d8 plus 1d6 fire", 4.5, 9.0),
        ("1d8 slashing + 2 + 1 + 1d6 + 3 FIRE damage", 7.5, 12.0),
        ("1d8 slashing + 3 fire", 4.5, 9.0),
        ("1d8 fire + 2d6 sneak attack", 0.0, 0.0),
        ("1d8 cold + 1d8 [on crit]", 4.5, 13.5),
        ("1d8 fire + 1d8 [on crit]", 0.0, 0.0),
    ] {
        deals(&round("5e", &json!({ "immune": ["fire"] }), &json!({ "damage": text })), hit, crit);
    }
}

#[test]
fn a_defence_covers_what_its_words_name() {
    for (resist, text, dealt) in [
        ("bludgeoning, piercing and slashing", "8 slashing", 4.0),
        ("Cold; Fire", "8 fire", 4.0),
        ("physical", "8 piercing + 8 fire", 12.0),
        ("all", "8 piercing + 8 fire", 8.0),
        ("all except force", "8 force + 8 fire", 12.0),
        ("slashing", "8 magical slashing", 4.0),
        ("slashing from nonmagical attacks", "8 slashing", 4.0),
        ("slashing from nonmagical attacks", "8 magical slashing", 8.0),
    ] {
        let round = round("5e", &json!({ "resist": [resist] }), &json!({ "damage": text }));
        deals(&round, dealt, dealt);
    }
}

#[test]
fn critical_hits_and_precision_can_be_defended_against() {
    let strike = json!({ "damage": "6 piercing + 4 precision" });
    deals(&round("pf2", &json!({}), &strike), 10.0, 20.0);
    deals(&round("pf2", &json!({ "immune": ["critical hits"] }), &strike), 10.0, 10.0);
    deals(&round("pf2", &json!({ "immune": ["precision"] }), &strike), 6.0, 12.0);
    deals(&round("pf2", &json!({ "weakness": { "critical hits": 5 } }), &strike), 10.0, 25.0);
    deals(&round("pf2", &json!({ "reduce": { "piercing": 3 } }), &strike), 7.0, 17.0);
}

#[test]
fn savage_and_fatal_change_the_weapon_alone() {
    // The better of two d4 has a mean of 25/8, and of two 2d4 it is 5 + 57/64.
    let sneak = round("5e", &json!({}), &json!({ "damage": "2d6 sneak attack + 1d4 piercing" }));
    deals(&merged(sneak, &json!({ "savage": true })), 7.0 + 3.125, 14.0 + 5.0 + 57.0 / 64.0);
    let pick = json!({ "damage": "1d4 fire + 1d6 piercing", "fatal": "d10" });
    deals(&round("pf2", &json!({}), &pick), 6.0, 2.0 * (2.5 + 5.5) + 5.5);
}

#[test]
fn concealment_takes_a_fraction_and_leaves_nothing() {
    let damage = json!([{ "roll": 10 }, { "roll": 2, "when": "miss" }]);
    for chance in [json!(0.2), json!(20), json!("20%"), json!(".2")] {
        let round = round("5e", &json!({}), &json!({ "damage": damage, "missChance": chance }));
        close(worked_out(&round).total().mean(), 0.8 * (5.0 + 1.0), 1e-9, &round.to_string());
    }
}

#[test]
fn extra_dice_are_not_multiplied_in_the_third_edition() {
    // A threat is confirmed half of the time.
    let flaming =
        round("3.5", &json!({}), &json!({ "damage": "1d8 + 2 slashing + 1d6 fire / x3" }));
    close(worked_out(&flaming).total().mean(), 0.5 * 10.0 + 0.025 * 2.0 * 6.5, 1e-9, "flaming");
}

#[test]
fn a_round_hints_at_what_it_may_have_misread() {
    let fields = |target: Value, text: &str| {
        let damage = worked_out(&round("5e", &target, &json!({ "damage": text })));
        Vec::from_iter(damage.hints().iter().map(|hint| hint.field().unwrap().to_owned()))
    };
    let resistant = || json!({ "resist": ["slashing"] });
    assert_eq!(fields(resistant(), "1d8 slashing + 1d6 hex"), ["/attacks/0/damage"]);
    assert_eq!(fields(json!({}), "1d6+4 piercing + 3d6 + 1d6 fire"), ["/attacks/0/damage"]);
    assert_eq!(fields(resistant(), "1d8 fire"), ["/target/resist"]);
    assert_eq!(fields(resistant(), "1d8 slashing + 1d6 fire"), [""; 0]);
    assert_eq!(fields(json!({}), "1d8 slashing + 1d6 hex"), [""; 0]);
}
