use astragal_store::{ColumnId, Edit, IfFull, Role};

use super::*;
use crate::session::testing::session_with;
use crate::session::{Direction, Effect, Session};

fn run(actions: impl IntoIterator<Item = Action>, session: &mut Session) -> State {
    let mut state = State::default();
    actions.into_iter().for_each(|action| state.reduce(action, session));
    state
}

fn names(session: &Session) -> Vec<&str> {
    session.store.book.characters.iter().map(|character| character.name.as_str()).collect()
}

fn add(name: &str, session: &mut Session) -> State {
    run([Action::NewCharacter, Action::Name(name.into()), Action::SaveCharacter], session)
}

#[test]
fn undo_puts_a_character_back_in_its_place() {
    let session = &mut session_with(&[("Axe", "d8")]);
    add("Lobo", session);
    add("Mira", session);
    let lobo = session.store.book.characters[1].id.clone();
    run(
        [
            Action::Choose(lobo),
            Action::EditCharacter,
            Action::DeleteCharacter,
            Action::DeleteCharacter,
        ],
        session,
    );
    assert_eq!(names(session)[1..], ["Mira"]);
    session.step(Direction::Undo);
    assert_eq!(
        (&names(session)[1..], session.character().name.as_str()),
        (&["Lobo", "Mira"][..], "Lobo")
    );
}

#[test]
fn two_characters_cannot_share_a_name() {
    let session = &mut session_with(&[]);
    add("Lobo", session);
    assert!(matches!(add(" LOBO ", session), State::Character(naming) if naming.error.is_some()));
    assert_eq!(names(session).len(), 2);
}

#[test]
fn a_form_whose_character_is_gone_acts_on_no_other() {
    let session = &mut session_with(&[("Axe", "d8")]);
    add("Lobo", session);
    let mut state = run([Action::EditCharacter], session);
    let lobo = session.character().id.clone();
    session.edit(vec![Edit::RemoveCharacter(lobo)], IfFull::Refuse).unwrap();
    let before = session.store.book.clone();
    for action in [Action::Name("Mira".into()), Action::SaveCharacter, Action::DeleteCharacter] {
        state.reduce(action, session);
    }
    assert_eq!(session.store.book, before);
    assert!(matches!(state, State::Character(naming) if naming.error.is_some()));
}

#[test]
fn an_import_does_only_what_its_preview_showed() {
    let session = &mut session_with(&[]);
    let mut state = run([Action::Import(ImportAction::Paste("Axe d8".into()))], session);
    session
        .save("1", astragal_store::Section::Rolls, None, astragal_store::Entry::roll("Axe", "d12"))
        .unwrap();
    state.reduce(Action::Import(ImportAction::Confirm), session);
    assert!(matches!(&state, State::Import(importing) if importing.refusal.is_some()));
    assert_eq!(session.store.book.roll_count(), 1);
    state.reduce(Action::Import(ImportAction::Confirm), session);
    assert_eq!(
        (session.saved("Axe").as_deref(), session.saved("Axe (2)").as_deref()),
        (Some("d12"), Some("d8"))
    );
}

/// Goes on reading for as long as the reducer asks, and counts the steps.
fn read_to_the_end(state: &mut State, session: &mut Session) -> usize {
    let mut steps = 0;
    while std::mem::take(&mut session.effects).contains(&Effect::ReadOn) {
        state.reduce(Action::Import(ImportAction::ReadOn), session);
        steps += 1;
    }
    steps
}

#[test]
fn a_long_list_is_read_in_steps_and_again_when_a_column_changes() {
    let session = &mut session_with(&[]);
    let rows = (0..900).map(|row| format!("Roll {row},1d6,{row}\n"));
    let text = format!("Name,Dice,Modifier\n{}", rows.collect::<String>());
    let mut state =
        run([ImportAction::Paste(text), ImportAction::Confirm].map(Action::Import), session);
    assert_eq!(session.store.book.roll_count(), 0, "half of a list is never imported");
    assert!(read_to_the_end(&mut state, session) > 3);

    let leave_out = ImportAction::Role(ColumnId { table: 0, column: 2 }, Role::LeftOut);
    state.reduce(Action::Import(leave_out), session);
    state.reduce(Action::Import(ImportAction::Confirm), session);
    assert_eq!(session.store.book.roll_count(), 0);
    assert!(read_to_the_end(&mut state, session) > 3);

    state.reduce(Action::Import(ImportAction::Flip(2)), session);
    assert_eq!(read_to_the_end(&mut state, session), 0);
    state.reduce(Action::Import(ImportAction::Confirm), session);
    let character = session.character();
    let saved = character.rolls.iter().map(|roll| format!("{}: {}", roll.name, roll.text()));
    assert!(saved.eq((1..900).map(|row| format!("Roll {row}: 1d6"))));
}
