use super::editing::Change;
use super::*;
use crate::app::session::testing::session_with;
use crate::app::session::{Direction, Session};
use crate::book::Section;
use crate::damage::{Dealer, DefenceKind, Place};

const DAMAGE: Place = Place::Roll(Dealer::Attack(0), 0);

fn set(state: &mut State, place: Place, text: &str, session: &mut Session) {
    state.reduce(Action::Change(Change::Text(place, text.into())), session);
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
    set(&mut state, Place::Bonus(0), "@dex", session);
    state.reduce(Action::TypedQuick("mean 15 7/2 d8+@dex".into()), session);
    let (own, shared) =
        (state.own_link(&session.character()), state.shared_link(&session.character()));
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
    set(&mut state, Place::Bonus(0), "+16/+11/+6", session);
    state.reduce(Action::Change(Change::Split(0)), session);
    set(&mut state, Place::Defence(DefenceKind::Weakness), "cold iron: 5; fire 2,", session);
    let expected = serde_json::json!({
        "target": { "weakness": { "cold iron": 5, "fire": 2 } },
        "attacks": [{ "bonus": 16 }, { "bonus": 11 }, { "bonus": 6 }],
    });
    assert_eq!(serde_json::to_value(&*state.plan).unwrap(), expected);
}

#[test]
fn every_example_is_a_whole_round() {
    let examples = builds::examples();
    assert_eq!(examples.len(), 3);
    assert!(examples.iter().all(|build| build.round.check(&|_| None).is_ok()));
}
