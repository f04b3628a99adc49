use astragal_store::Section;
use astragal_tabletop::damage::{AttackFeature, DamageSource, DefenceKind, FieldPath, Rules};
use serde_json::json;

use super::editing::Change;
use super::*;
use crate::session::testing::session_with;
use crate::session::{Direction, Session};
use crate::sweeps::AskChange;

const DAMAGE: FieldPath = FieldPath::Roll(DamageSource::Attack(0), 0);

fn set(state: &mut State, path: FieldPath, text: &str, session: &mut Session) {
    state.reduce(Action::Change(Change::Text(path, text.into())), session);
}

fn keep(state: &mut State, name: &str, session: &mut Session) {
    for action in [Action::Keep, Action::Name(name.into()), Action::Save] {
        state.reduce(action, session);
    }
}

#[test]
fn only_a_shared_link_has_its_names_written_out() {
    let session = &mut session_with(&[("dex", "3")]);
    let mut state = State::default();
    set(&mut state, FieldPath::Bonus(0), "@dex", session);
    state.reduce(Action::TypedQuick("mean 15 7/2 d8+@dex".into()), session);
    let (own, shared) =
        (state.own_link(&session.character()), state.shared_link(&session.character(), 10.5));
    assert_eq!(
        (own.round.unwrap().attacks[0].bonus.0.as_str(), own.quick.as_str()),
        ("@dex", "mean 15 7/2 d8+@dex")
    );
    assert_eq!(
        (shared.round.unwrap().attacks[0].bonus.0.as_str(), shared.quick.as_str()),
        ("3", "mean 15 7/2 1d8 + 3")
    );
}

#[test]
fn a_compared_build_is_as_it_was_saved_last_after_a_reload_too() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, DAMAGE, "1d4", session);
    keep(&mut state, "Knife", session);
    state.reduce(Action::CompareSaved("Knife".into()), session);
    let mut reloaded = State::default();
    reloaded.open(*state.own_link(&session.character()), &session.character());

    set(&mut state, DAMAGE, "1d12", session);
    keep(&mut state, "knife", session);
    for state in [&state, &reloaded] {
        assert_eq!(
            state.rivals(&session.character())[0].round.attacks[0].damage.parts[0].roll.0,
            "1d12"
        );
    }
}

#[test]
fn a_used_name_is_pointed_out_and_what_it_replaces_can_be_had_back() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, DAMAGE, "1d4", session);
    keep(&mut state, "Knife", session);
    let first = session.character();
    set(&mut state, DAMAGE, "1d12", session);
    state.reduce(Action::Keep, session);
    assert!(
        state
            .form
            .as_ref()
            .unwrap()
            .caution(&session.store.book, Section::Builds, "build")
            .unwrap()
            .contains("Knife")
    );
    state.reduce(Action::Save, session);
    assert_ne!(session.character(), first);
    session.step(Direction::Undo);
    assert_eq!(session.character(), first);
}

#[test]
fn a_full_attack_splits_and_lists_are_read_as_typed() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, FieldPath::Bonus(0), "+16/+11/+6", session);
    set(&mut state, FieldPath::Count(0), "3", session);
    state.reduce(Action::Change(Change::Split(0)), session);
    set(&mut state, FieldPath::Defence(DefenceKind::Weakness), "cold iron: 5; fire 2,", session);
    let expected = json!({
        "target": { "weakness": { "cold iron": 5, "fire": 2 } },
        "attacks": [{ "bonus": 16 }, { "bonus": 11 }, { "bonus": 6 }],
    });
    assert_eq!(serde_json::to_value(&*state.plan).unwrap(), expected);
}

#[test]
fn every_example_is_a_whole_round() {
    let examples = builds::examples();
    assert_eq!(examples.len(), 4);
    assert!(examples.iter().all(|build| build.round.check(&|_| None).is_ok()));
}

fn press(state: &mut State, feature: AttackFeature, is_on: bool, session: &mut Session) {
    state.reduce(Action::Change(Change::AttackFeature(0, feature, is_on)), session);
}

#[test]
fn chips_fill_in_their_fields_once_and_take_them_out_again() {
    use AttackFeature::*;
    let session = &mut session_with(&[("str", "4")]);
    let mut state = State::default();
    set(&mut state, FieldPath::Bonus(0), "+7", session);
    set(&mut state, DAMAGE, "2d6 + @str slashing + 1d6 fire", session);
    let plain = state.plan.clone();
    for feature in [Nick, Topple, Topple, Graze, GreatWeaponMaster, GreatWeaponMaster] {
        press(&mut state, feature, true, session);
    }
    let damage = json!([{ "roll": plain.attacks[0].damage.parts[0].roll }, { "roll": "@str", "type": "slashing", "when": "miss" }]);
    let after = json!([{ "on": "hit", "gives": "advantage", "lasts": "round", "unlessSave": 15 }]);
    let expected = json!([
        { "bonus": "+7", "damage": damage, "after": after },
        { "name": "Nick", "bonus": "+7", "damage": "2d6 + min(0, @str) slashing" },
        { "name": "Great Weapon Master", "bonus": "+7", "damage": damage, "after": after, "onlyAfter": "crit" },
    ]);
    assert_eq!(json!(state.plan.attacks), expected);
    for feature in [Topple, Nick, Graze, GreatWeaponMaster, Nick] {
        press(&mut state, feature, false, session);
    }
    assert_eq!(*state.plan, *plain);

    state.reduce(Action::Rules(Rules::Pathfinder2), session);
    for feature in [Agile, ThreeStrikes, Deadly] {
        press(&mut state, feature, true, session);
    }
    let attack = json!(state.plan.attacks[0]);
    assert_eq!(
        [&attack["count"], &attack["step"], &attack["deadly"]],
        [&json!(3), &json!(-4), &json!("d8")]
    );
}

#[test]
fn chips_follow_their_attack_and_leave_with_their_rules() {
    use AttackFeature::*;
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, FieldPath::Bonus(0), "5", session);
    set(&mut state, DAMAGE, "1d6 + 3 slashing", session);
    for feature in [Topple, Graze, Nick] {
        press(&mut state, feature, true, session);
    }
    set(&mut state, FieldPath::Bonus(0), "9", session);
    set(&mut state, DAMAGE, "1d8 + 5 piercing", session);
    let attacks = json!(state.plan.attacks);
    assert_eq!(attacks[0]["after"][0]["unlessSave"], 17);
    assert_eq!(attacks[0]["damage"][1], json!({ "roll": 5, "type": "piercing", "when": "miss" }));
    assert_eq!([&attacks[1]["bonus"], &attacks[1]["damage"]], [&json!(9), &json!("1d8 piercing")]);

    press(&mut state, Vex, true, session);
    state.reduce(Action::Rules(Rules::Pathfinder2), session);
    assert!(state.plan.attacks.iter().all(|attack| attack.after.is_empty()));
}

#[test]
fn nick_keeps_a_modifier_only_if_it_is_negative() {
    let session = &mut session_with(&[("dex", "-2")]);
    for (damage, expected) in [
        ("1d6 - 1 slashing", "1d6 - 1 slashing"),
        ("1d6 + 3 - 1 slashing", "1d6 slashing"),
        ("1d6 - @dex slashing", "1d6 + min(0, - @dex) slashing"),
        ("1d6 + @dex slashing", "1d6 + min(0, @dex) slashing"),
        ("1d6", "1d6"),
    ] {
        let mut state = State::default();
        set(&mut state, DAMAGE, damage, session);
        press(&mut state, AttackFeature::Nick, true, session);
        assert_eq!(json!(state.plan.attacks[1])["damage"], expected, "{damage}");
    }
}

#[test]
fn a_card_becomes_attacks_only_if_a_round_makes_them_the_same() {
    let session = &mut session_with(&[
        ("str", "3"),
        ("Axe", "2#(d20cs>=19 + 2 + @str adv; d12 + @str slashing + d12[fire, on crit])"),
        ("Sling", "1d20ro1 + 1d4 >= 15; 1d4"),
        ("Odd", "1d20min10 + 2; 1d4"),
        ("Save", "1d20 + 2"),
    ]);
    let mut state = State::default();
    for name in ["Axe", "Sling", "Odd", "Save"] {
        state.reduce(Action::Change(Change::AddCard(name.into())), session);
    }
    let damage = json!([{ "roll": "1d12[slashing] + 3[slashing]" }, { "roll": "1d12[fire]", "when": "crit" }]);
    let expected = json!([
        { "name": "Axe", "bonus": 5, "count": 2, "mode": "advantage", "critOn": 19, "damage": damage },
        { "name": "Sling", "bonus": "1d4", "lucky": true, "damage": "1d4" },
    ]);
    assert_eq!(json!(state.plan.attacks), expected);
}

#[test]
fn a_saved_build_opens_against_the_target_in_the_form() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, FieldPath::Ac, "12", session);
    set(&mut state, DAMAGE, "1d4", session);
    keep(&mut state, "Knife", session);
    state.reduce(Action::Clear, session);
    state.reduce(Action::CompareSaved("Knife".into()), session);
    assert_eq!(state.rivals_on_equal_terms(&session.character())[0].round.target.ac.0, "12");
    set(&mut state, FieldPath::Ac, "18", session);
    state.reduce(Action::OpenSaved("Knife".into()), session);
    assert_eq!(state.plan.target.ac.0, "18");
    state.reduce(Action::UseOwnTarget, session);
    assert_eq!(state.plan.target.ac.0, "12");
}

#[test]
fn a_link_keeps_formulas_and_answers_and_a_new_default_withdraws_one() {
    let session = &mut session_with(&[("level", "9")]);
    let character = session.character();
    let mut state = State::default();
    set(&mut state, FieldPath::Ac, "6 + @level", session);
    set(&mut state, FieldPath::Bonus(0), "@level/2", session);
    set(&mut state, DAMAGE, "?{Dice|2}d6", session);
    state.reduce(
        Action::Ask(AskChange::Reply(state.asks(&character)[0].clone(), "5".into())),
        session,
    );
    let linked = state.shared_link(&character, 10.5).round.unwrap();
    assert_eq!(
        json!(linked),
        json!({ "target": { "ac": 15 }, "attacks": [{ "bonus": 4, "damage": "?{Dice|2}d6" }], "answers": { "Dice": 5 } })
    );
    set(&mut state, DAMAGE, "?{Dice|3}d6", session);
    assert!(state.plan.answers.is_empty());
}

#[test]
fn a_full_attack_of_too_many_is_not_split() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    set(&mut state, FieldPath::Bonus(0), &["1"; 120].join("/"), session);
    state.reduce(Action::Change(Change::Split(0)), session);
    assert_eq!(state.plan.attacks.len(), 1);
}
