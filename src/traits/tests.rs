use astragal_store::Address;
use astragal_tabletop::traits::{Bias, Trait};

use super::state::Subject;
use super::*;
use crate::session::Session;
use crate::session::testing::session_with;

fn honest() -> Trait {
    Trait::named("honest").unwrap()
}

fn run(state: &mut State, actions: impl IntoIterator<Item = Action>, session: &mut Session) {
    actions.into_iter().for_each(|action| state.reduce(action, session));
}

fn preset_bias(state: &State) -> Option<i64> {
    state.own_copy("Monk").map(|preset| Bias::toward(&preset.biases, honest()))
}

/// A sheet saved with Monk at +2, after which Monk became +3.
fn with_old_sheet(session: &mut Session) -> State {
    let mut state = State::default();
    run(
        &mut state,
        [
            Action::NewPreset,
            Action::Name("Monk".into()),
            Action::LeanPreset(honest()),
            Action::Save,
        ],
        session,
    );
    run(
        &mut state,
        [Action::Roll, Action::KeepSheet, Action::Name("Cadfael".into()), Action::Save],
        session,
    );
    run(
        &mut state,
        [Action::EditPreset("Monk".into()), Action::LeanPreset(honest()), Action::Save],
        session,
    );
    state.reduce(Action::OpenSaved("Cadfael".into()), session);
    state
}

#[test]
fn an_old_sheet_keeps_its_preset_to_itself() {
    let session = &mut session_with(&[]);
    let mut state = with_old_sheet(session);
    assert_eq!(preset_bias(&state), Some(2));
    state.reduce(Action::EditPreset("Monk".into()), session);
    assert_eq!(
        state.form.as_ref().unwrap().subject,
        Subject::Preset(vec![Bias::new("honest", 3).unwrap()])
    );
    run(&mut state, [Action::Close, Action::Roll], session);
    assert_eq!(preset_bias(&state), Some(3));
}

#[test]
fn a_deleted_preset_is_off_for_new_rolls() {
    let session = &mut session_with(&[]);
    let mut state = with_old_sheet(session);
    run(&mut state, [Action::EditPreset("Monk".into()), Action::DeletePreset], session);
    assert_eq!(preset_bias(&state), Some(2), "the saved sheet on screen is as it was saved");
    state.reduce(Action::OpenSaved("Cadfael".into()), session);
    assert_eq!(preset_bias(&state), Some(2));
    state.reduce(Action::Roll, session);
    assert_eq!((preset_bias(&state), state.is_on("Monk")), (None, false));
}

#[test]
fn a_whole_group_is_in_its_link() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    run(
        &mut state,
        [
            Action::GroupSize("5".into()),
            Action::Roll,
            Action::Pick(3),
            Action::Lean(honest()),
            Action::Pick(1),
        ],
        session,
    );
    let Ok(Address::Traits(link)) = Address::read(&Address::Traits(state.link()).write()) else {
        panic!()
    };
    assert_eq!((link.group.len(), link.picked), (5, 1));
    assert_eq!(link.group, state.group);
}

#[test]
fn an_arrow_starts_at_two_and_then_moves_by_one() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    state.reduce(Action::Roll, session);
    let after = [honest(), honest(), honest().opposite()].map(|side| {
        state.reduce(Action::Lean(side), session);
        Bias::toward(&state.current().unwrap().sheet.biases, honest())
    });
    assert_eq!(after, [2, 3, 2]);
}
