use astragal_engine::{Edge, Line};
use astragal_store::{Edit, IfFull, RollLink};

use super::form::FormAction;
use super::keys::Key;
use super::*;
use crate::session::Session;
use crate::session::testing::session_with;

pub struct Player {
    pub state: State,
    pub session: Session,
}

impl Player {
    pub fn with(rolls: &[(&str, &str)]) -> Self {
        Self { state: State::default(), session: session_with(rolls) }
    }

    pub fn act(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| self.state.reduce(action, &mut self.session));
    }

    pub fn enter(&mut self, text: &str) {
        self.act([Action::Typed(text.into()), Action::Enter]);
    }

    pub fn totals(&self) -> Vec<i64> {
        self.state.table.rolled.results().iter().map(|shown| shown.outcome.headline()).collect()
    }

    pub fn newest(&self) -> Rc<astragal_store::Record> {
        self.session.store.results.history.records[0].clone()
    }

    pub fn on_card(&self, key: &str) -> Option<&str> {
        self.session.store.results.last.get("1", key)
    }
}

#[test]
fn a_key_after_a_save_changes_the_roll_this_once() {
    let mut player = Player::with(&[]);
    player.enter("toto 1d20+6");
    player.act([Action::Press(Key::Text("+")), Action::Press(Key::Die("4")), Action::Submit]);
    assert_eq!(player.session.saved("toto").as_deref(), Some("1d20+6"));
    assert_eq!(
        (player.newest().title.to_string().as_str(), player.newest().roll.as_str()),
        ("toto + d4", "1d20 + 6 + 1d4")
    );
}

#[test]
fn a_line_saves_once() {
    let mut player = Player::with(&[]);
    player.enter("toto 1d20+6");
    player.act(
        [FormAction::Edit("toto".into()), FormAction::Text("d4".into()), FormAction::Save]
            .map(Action::Form),
    );
    player.act([Action::Submit]);
    assert_eq!(
        (player.session.saved("toto").as_deref(), player.newest().roll.as_str()),
        (Some("d4"), "1d4")
    );
}

#[test]
fn a_saved_line_does_not_follow_to_another_character() {
    let mut player = Player::with(&[]);
    player.enter("toto 1d20+6");
    player.session.edit(vec![Edit::add_character("2", "Lobo")], IfFull::Refuse).unwrap();
    player.session.store.choose_character("2");
    player.state.leave_character(&mut player.session);
    player.act([Action::Submit]);
    assert_eq!(player.session.saved("toto"), None);
}

#[test]
fn replacing_says_who_depends_on_it_first() {
    let mut player = Player::with(&[("str", "3"), ("Axe", "d8 + @str")]);
    player.act([Action::Typed("Str 1d20+3".into())]);
    let character = player.session.character();
    let warning = player.state.line.command(&character).unwrap().warning(&character).unwrap();
    assert!(warning.contains("value “str”") && warning.contains("Axe"), "{warning}");
}

#[test]
fn the_chart_and_the_history_show_an_edge() {
    let mut player = Player::with(&[("Hit", "1d20+5 >= 15")]);
    player.act([Action::Typed("1d20+5 >= 15".into()), Action::ToggleEdge(Edge::Advantage)]);
    let chance =
        player.state.charted(&player.session.character()).unwrap().parts[0].odds().unwrap().mean();
    assert!((chance - (1.0 - 0.45 * 0.45)).abs() < 1e-12);
    player.act([Action::Card("Hit".into())]);
    assert_eq!(
        (player.newest().title.to_string().as_str(), player.state.edge),
        ("Hit (advantage)", None)
    );
}

#[test]
fn a_check_is_noted_by_its_total() {
    let mut player = Player::with(&[]);
    player.enter("13#1d1+5>=15");
    assert_eq!(player.totals(), [6; 13]);
    assert!(player.newest().totals.starts_with("6 ✗, 6 ✗"));
}

#[test]
fn a_crit_doubles_damage_and_nothing_else() {
    let mut player = Player::with(&[("Axe", "2d1"), ("Heal", "1d1")]);
    player.enter("Axe");
    player.enter("Axe + 100");
    player.act([ChangeAction::Crit, ChangeAction::Crit].map(Action::Change));
    assert_eq!((player.totals(), player.on_card("axe")), (vec![104], Some("2")));

    player.act([Action::RollAll, Action::Change(ChangeAction::Crit)]);
    assert_eq!(player.totals(), [2, 1]);
    for line in ["3d6 <= 10", "8d6cs>=5"] {
        player.enter(line);
        assert!(!player.state.table.allowed().crit, "{line}");
    }
}

#[test]
fn a_name_is_never_read_back_out_of_a_title() {
    let mut player = Player::with(&[("Axe", "1d1"), ("Axe (crit)", "5d1")]);
    player.act([Action::Card("Axe (crit)".into())]);
    player.act([Action::Again(player.newest())]);
    assert_eq!((player.on_card("axe (crit)"), player.on_card("axe")), (Some("5"), None));
}

#[test]
fn a_tapped_card_is_in_the_address() {
    let mut player = Player::with(&[("str", "3"), ("Axe", "d8+@str")]);
    player.enter("2d6");
    player.act([Action::Card("Axe".into())]);
    let links = player.state.links(&player.session.character());
    assert_eq!(
        links.shared,
        RollLink { text: "1d8 + 3".into(), name: Some("Axe".into()), answers: Vec::new() }
    );
    assert_eq!(links.own.text, "d8+@str");
}

#[test]
fn the_keypad_starts_afresh_after_a_reload_and_joins_its_dice() {
    let mut player = Player::with(&[]);
    player.state.open(
        RollLink { text: "2d6".into(), name: None, answers: Vec::new() },
        &mut player.session,
    );
    player.act([Key::Die("20"), Key::Text("d"), Key::Text("4")].map(Action::Press));
    assert_eq!(
        player.session.character().line(&player.state.line.text).unwrap().to_string(),
        "1d20 + 1d4"
    );
}

#[test]
fn copy_link_keeps_an_edit() {
    let mut player = Player::with(&[("Axe", "d8")]);
    player.act(
        [FormAction::Edit("Axe".into()), FormAction::Text("d12".into()), FormAction::CopyLink]
            .map(Action::Form),
    );
    assert_eq!(player.state.form.unwrap().text, "d12");
}

#[test]
fn a_link_that_would_save_or_delete_does_neither() {
    for text in ["delete Axe", "Axe = d4"] {
        let mut player = Player::with(&[("Axe", "d8")]);
        player.state.open(
            RollLink { text: text.into(), name: None, answers: Vec::new() },
            &mut player.session,
        );
        assert!(player.session.problem.is_some());
        player.act([Action::Submit]);
        assert_eq!(player.session.saved("Axe").as_deref(), Some("d8"));
    }
}

impl Player {
    pub fn reply(&mut self, text: &str) {
        let ask = self.state.asking(&self.session.character()).unwrap().asks[0].clone();
        self.act([Action::Reply(ask, text.into())]);
    }
}

#[test]
fn an_answer_belongs_to_its_card_and_to_the_default_that_it_replaced() {
    let mut player = Player::with(&[("Axe", "d1 + ?{Bonus}"), ("Bow", "d1 + ?{Bonus}")]);
    player.act([Action::Card("Axe".into())]);
    assert!(player.totals().is_empty(), "it asks before it rolls");
    let ask = Line::parse("?{Bonus}").unwrap().asks()[0].clone();
    player.act([Action::Drawer(drawer::DrawerAction::Throw(Some((ask, "5".into()))))]);
    assert_eq!((player.totals(), player.on_card("axe")), (vec![6], Some("6")));
    let with_five = player.newest();
    player.act([Action::RollAll]);
    assert_eq!(player.totals(), [6, 1]);
    player.enter("Axe + 10");
    assert_eq!(player.totals(), [16]);
    player.reply("7");
    player.act([Action::Again(with_five)]);
    assert_eq!(player.totals(), [6]);

    player.enter("d1 + ?{Bonus}");
    assert_eq!(player.totals(), [1]);
    player.reply("2");
    player.enter("2d1 + ?{Bonus}");
    assert_eq!(player.totals(), [4]);
    player.enter("d1 + ?{Bonus|30}");
    assert_eq!(player.totals(), [31]);
    player.reply("lots");
    let before = player.newest();
    player.act([Action::Submit]);
    assert!(Rc::ptr_eq(&before, &player.newest()));
}

#[test]
fn a_starter_that_was_added_by_1_1_does_not_ask_for_its_settings() {
    let save = "d20 + (@Str/2 - 5) + ?{Proficient|No,0|Yes,@Proficiency}";
    let own = "d20 + ?{Proficient|No,0|Yes,@Proficiency}";
    let mut player =
        Player::with(&[("Str", "10"), ("Proficiency", "2"), ("Save", save), ("Own", own)]);
    player.act([Action::Card("Own".into())]);
    assert!(player.totals().is_empty());
    player.act([Action::Drawer(drawer::DrawerAction::Close), Action::Card("Save".into())]);
    assert_eq!((player.totals().len(), &player.state.drawer), (1, &None));
}
