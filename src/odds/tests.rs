use astragal_store::{Measure, OddsLink};

use super::answers::labels;
use super::*;
use crate::session::Session;
use crate::session::testing::session_with;

fn typed(text: &str, session: &mut Session) -> State {
    let mut state = State::default();
    for key in text.chars() {
        let last = state.rows.last().unwrap();
        state.reduce(Action::Typed(last.id, format!("{}{key}", last.text)), session);
    }
    state
}

#[test]
fn a_semicolon_starts_the_next_row_while_there_is_room() {
    let session = &mut session_with(&[]);
    assert_eq!(
        typed("2d6;1d12;3d4", session).own_link(&Default::default()).rolls,
        ["2d6", "1d12", "3d4"]
    );
    assert_eq!(
        typed("1;2;3;4;5;6;7;8;9", session).own_link(&Default::default()).rolls[6..],
        ["7", "8;9"]
    );
}

#[test]
fn removing_a_row_twice_removes_one() {
    let session = &mut session_with(&[]);
    let mut state = typed("d4;d6;d8", session);
    let first = state.rows[0].id;
    state.reduce(Action::Remove(first), session);
    state.reduce(Action::Remove(first), session);
    assert_eq!(state.own_link(&Default::default()).rolls, ["d6", "d8"]);
}

#[test]
fn the_pair_is_in_the_link_and_follows_its_rows() {
    let session = &mut session_with(&[]);
    let mut state = typed("d4;d6;d8;d10", session);
    state.reduce(Action::Pair([state.rows[3].id, state.rows[1].id]), session);
    assert_eq!(
        State::opened(state.own_link(&Default::default())).own_link(&Default::default()).pair,
        Some([3, 1])
    );
    state.reduce(Action::Remove(state.rows[0].id), session);
    assert_eq!(state.own_link(&Default::default()).pair, Some([2, 0]));
}

#[test]
fn only_a_shared_link_has_its_names_written_out() {
    let session = &mut session_with(&[("str", "3"), ("Axe", "1d8+@str"), ("Both", "d20; d6")]);
    let mut state = typed("d6+@str", session);
    state.reduce(Action::AddSaved("Axe".into()), session);
    state.reduce(Action::AddSaved("Both".into()), session);
    assert_eq!(
        state.own_link(&Default::default()).rolls,
        ["d6+@str", "@Axe", "1d20 # Both 1", "1d6 # Both 2"]
    );
    assert_eq!(state.shared_link(&session.character()).rolls[..2], ["1d6 + 3", "1d8 + 3 # Axe"]);
}

#[test]
fn one_roll_against_another_can_be_charted_as_two() {
    let session = &mut session_with(&[]);
    let mut state = typed("4d6h3 vs 3d6", session);
    state.reduce(Action::Separate(state.rows[0].id), session);
    assert_eq!(state.own_link(&Default::default()).rolls, ["4d6h3", "3d6"]);
}

#[test]
fn a_target_is_read_as_the_page_prints_numbers() {
    let read = |target: &str| {
        let state = State::opened(OddsLink {
            target: target.into(),
            measure: Measure::AtLeast,
            ..OddsLink::default()
        });
        state.aim().map(|aim| aim.ok().map(|aim| aim.words()))
    };
    assert_eq!(
        ["50,500", "−3", "7–9", "-3..-1", "6-", "9-7", "1,5", "x"].map(|text| read(text).unwrap()),
        [
            Some("50,500 or more"),
            Some("−3 or more"),
            Some("7 to 9"),
            Some("−3 to −1"),
            Some("6 or less"),
            None,
            None,
            None
        ]
        .map(|words| words.map(str::to_owned))
    );
    assert_eq!(read(""), None);
}

#[test]
fn long_rolls_that_start_alike_get_different_labels() {
    let start = "1d6 + ".repeat(10);
    let cut = labels(&[(0, &format!("{start}1")), (1, "d4"), (2, &format!("{start}2"))]);
    assert!(cut[0].starts_with("Roll 1: 1d6") && cut[2].starts_with("Roll 3: 1d6"));
    assert_eq!(cut[1], "d4");
}

#[test]
fn a_let_stays_with_every_row_that_follows_it() {
    let session = &mut session_with(&[]);
    let mut state = State::default();
    state.reduce(
        Action::Typed(state.rows[0].id, "let r = 4d6; highest(@r);lowest(@r)".into()),
        session,
    );
    let rolls = state.own_link(&session.character()).rolls;
    assert_eq!(rolls, ["let r = 4d6; highest(@r)", "let r = 4d6; lowest(@r)"]);
}

#[test]
fn deleting_any_one_character_of_a_rule_leaves_it_in_one_row() {
    let session = &mut session_with(&[]);
    let rule =
        "let hits = 0; let tries = 0; until @hits = 3 { hits += d20 >= 8; tries += 1 }; @tries";
    for at in 0..rule.len() {
        let mut state = typed(rule, session);
        let edited = format!("{}{}", &rule[..at], &rule[at + 1..]);
        state.reduce(Action::Typed(state.rows[0].id, edited.clone()), session);
        assert_eq!(Vec::from_iter(state.rows.iter().map(|row| &*row.text)), [edited]);
    }
    let unfinished = rule.replace("= 3", "=");
    assert_eq!(typed(&unfinished, session).rows.len(), 1);
}

#[test]
fn the_semicolons_of_a_loop_start_no_row_as_it_is_typed() {
    let session = &mut session_with(&[]);
    let statements = "let n = 0; let f(k) = (let r = d6; @r * @k); until @n > 9 { let r = @f(2); n += @r; repeat 2 { n -= 1; n += 1 } }; given @n > 10;";
    let rolls =
        typed(&format!("{statements} @n;@n > 12"), session).own_link(&session.character()).rolls;
    assert_eq!(rolls, [format!("{statements} @n"), format!("{statements} @n > 12")]);
}
