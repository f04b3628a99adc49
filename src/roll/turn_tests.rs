//! A turn at the table: bonuses, changes to a result, counters and the order of cards.

use astragal_store::{Edit, IfFull, Position, Section};
use astragal_tabletop::play::{BonusTarget, Purpose, Scale};

use super::card_form::CardField;
use super::drawer::{Drawer, DrawerAction};
use super::form::FormAction;
use super::standing::StandingAction;
use super::tests::Player;
use super::*;

impl Player {
    fn set_up(&mut self, name: &str, fields: impl IntoIterator<Item = CardField>) {
        let fields = fields.into_iter().map(FormAction::Card);
        let actions =
            [FormAction::Edit(name.into())].into_iter().chain(fields).chain([FormAction::Save]);
        self.act(actions.map(Action::Form));
    }

    fn tap(&mut self, name: &str) {
        self.act([Action::Card(name.into())]);
    }

    fn change(&mut self, actions: impl IntoIterator<Item = ChangeAction>) {
        self.act(actions.into_iter().map(Action::Change));
    }

    fn rows(&self) -> usize {
        self.session.store.results.history.of(&self.session.character().id).count()
    }

    fn cards(&self) -> Vec<String> {
        self.session.desk().catalogue().rolls.iter().map(|entry| entry.name.clone()).collect()
    }
}

#[test]
fn a_smite_joins_the_damage_shares_its_crit_and_keeps_one_row() {
    let mut player = Player::with(&[("Sword", "d20 + 7; d1 + 4"), ("Smite", "2d1 radiant")]);
    player.tap("Sword");
    let to_hit = player.totals()[0];
    player.change([ChangeAction::Crit, ChangeAction::Add]);
    player.tap("Smite");
    player.change([ChangeAction::Add]);
    player.enter("3");
    player.change([ChangeAction::Scale(Scale::Half)]);
    assert_eq!((player.totals(), player.rows()), (vec![to_hit, (2 + 4 + 4 + 3) / 2], 1));
    assert_eq!(player.newest().title.to_string(), "Sword + Smite + 3 (halved) (crit)");
    player.act([Action::Repeat]);
    assert_eq!((player.totals()[1], player.rows()), (5, 2));
}

#[test]
fn a_bonus_is_added_once_however_a_roll_is_made_again() {
    let mut player = Player::with(&[("Axe", "d20; d1"), ("Rage", "2"), ("Hex", "5d1")]);
    for name in ["Rage", "Hex"] {
        player.set_up(name, [CardField::Bonus(Some(BonusTarget::Damage))]);
        player.act([Action::Standing(StandingAction::Toggle(name.into()))]);
    }
    player.tap("Axe");
    for again in [Action::Repeat, Action::Again(player.newest())] {
        player.act([again]);
        assert_eq!(player.totals()[1], 8);
    }
    player.act([Action::Typed("Axe".into())]);
    let charted = player.state.charted(&player.session.character()).unwrap();
    assert_eq!(charted.parts[1].odds().unwrap().mean(), 8.0);
    player
        .act([Action::Standing(StandingAction::Toggle("Rage".into())), Action::Card("Hex".into())]);
    assert_eq!(player.totals(), [5]);
}

#[test]
fn a_counter_stays_within_its_bounds_and_resets() {
    let mut player = Player::with(&[("hp", "31"), ("gold", "3"), ("ac", "10 + @gold")]);
    player.set_up("hp", [CardField::Max("40".into())]);
    for (line, name, expected) in [
        ("hp -= 7", "hp", "24"),
        ("HP+=2d1+2", "hp", "28"),
        ("hp − = 100", "hp", "0"),
        ("hp += 99", "hp", "40"),
        ("hp -= @gold", "hp", "37"),
        ("gold -= 5", "gold", "-2"),
        ("ac += 1", "ac", "10 + @gold"),
        ("hp -= 2#d4", "hp", "37"),
        ("hp -=", "hp", "37"),
    ] {
        player.enter(line);
        assert_eq!(player.session.saved(name).as_deref(), Some(expected), "{line}");
    }
    player.act([Action::Standing(StandingAction::ResetCounters)]);
    assert_eq!(["hp", "gold"].map(|name| player.session.saved(name).unwrap()), ["40", "-2"]);
}

#[test]
fn several_attacks_come_from_a_count_typed_or_on_the_card() {
    let mut player = Player::with(&[("Bite", "d20 + 4; 2d1")]);
    player.enter("3#Bite");
    assert_eq!(player.newest().totals, "6 damage if all 3 hit");
    player.set_up("Bite", [CardField::Times("4".into())]);
    player.tap("Bite");
    player.act([Action::Times("Bite".into(), 2), Action::Repeat]);
    assert_eq!(player.on_card("bite"), Some("4 damage if all 2 hit"));
    player.enter("40x Bite vs 16");
    let hits = player.totals().iter().step_by(2).filter(|&&total| total >= 16).count();
    let crits = player.totals().iter().step_by(2).filter(|&&total| total == 24).count();
    assert!(crits > 0);
    assert_eq!(player.newest().totals, format!("{hits} hits, {} damage", 2 * (hits + crits)));
    for refused in ["0#Bite", "501#Bite", "99999999999999999999999#Bite"] {
        player.act([Action::Typed(refused.into())]);
        assert!(player.state.line.command(&player.session.character()).is_none(), "{refused}");
    }
}

#[test]
fn a_change_to_an_attack_offers_the_reading_that_adds_to_its_damage() {
    let mut player = Player::with(&[("Sword", "d20; d1")]);
    player.enter("Sword + 2d1");
    assert_eq!(player.totals()[1], 1);
    let understood = player.session.character().understand("Sword + 2d1").unwrap();
    player.enter(understood.offer.unwrap().fix().unwrap());
    assert_eq!((player.newest().roll.as_str(), player.totals()[1]), ("1d20; 1d1 + 2d1", 3));
}

#[test]
fn cards_are_pinned_grouped_and_placed_and_a_rename_keeps_that() {
    let mut player =
        Player::with(&[("A", "d4 + @E"), ("B", "d4"), ("C", "d4"), ("D", "d4"), ("E", "d4")]);
    player.set_up("D", [CardField::Pinned(true)]);
    player.set_up("B", [CardField::Group("Spells".into())]);
    assert_eq!(player.cards(), ["D", "A", "C", "E", "B"]);
    let position = FormAction::Card(CardField::Position(Some(Position::After("a".into()))));
    player.act(
        [FormAction::Edit("E".into()), FormAction::Name("Z".into()), position, FormAction::Save]
            .map(Action::Form),
    );
    assert_eq!(player.cards(), ["D", "A", "Z", "C", "B"]);
    assert_eq!(player.session.saved("A").as_deref(), Some("d4 + @Z"));
    player.enter("D = d6");
    player.set_up("B", [CardField::Group(String::new())]);
    assert_eq!(player.cards(), ["D", "A", "Z", "B", "C"]);
}

#[test]
fn a_history_is_its_characters_own() {
    let mut player = Player::with(&[]);
    player.enter("d4");
    player.session.edit(vec![Edit::add_character("2", "Lobo")], IfFull::Refuse).unwrap();
    player.session.store.choose_character("2");
    assert_eq!(player.rows(), 0);
    player.enter("d6");
    player.act([Action::ClearHistory]);
    player.session.store.choose_character("1");
    assert_eq!(player.rows(), 1);
}

#[test]
fn roll_does_not_count_again_once_something_else_is_in_hand() {
    for other in
        [Action::Card("Axe".into()), Action::RollAll, Action::Form(FormAction::Edit("hp".into()))]
    {
        let mut player = Player::with(&[("hp", "30"), ("Axe", "d20; d8")]);
        player.enter("hp -= 9");
        player.act([other, Action::Submit]);
        assert_eq!(player.session.saved("hp").as_deref(), Some("21"));
    }
}

#[test]
fn a_counters_pad_stays_open_until_its_amount_is_sound() {
    let mut player = Player::with(&[("hp", "30")]);
    let pad = Drawer::Counter { name: "hp".into(), amount: "7x".into() };
    player.act([DrawerAction::Open(pad), DrawerAction::Count(-1)].map(Action::Drawer));
    assert!(player.state.drawer.is_some());
    player.act(
        [DrawerAction::Amount("7".into()), DrawerAction::Count(-1), DrawerAction::Count(-1)]
            .map(Action::Drawer),
    );
    assert_eq!(player.session.saved("hp").as_deref(), Some("23"));
}

#[test]
fn a_smite_does_not_turn_a_miss_into_a_hit() {
    let mut player = Player::with(&[("Sword", "d20 - 30 vs 5; d8"), ("Smite", "40d1 radiant")]);
    player.tap("Sword");
    let before = player.totals();
    assert!(before[0] < -10, "no natural 20");
    player.change([ChangeAction::Add]);
    player.tap("Smite");
    assert_eq!(player.totals(), before);
    assert!(player.session.problem.is_some());
}

#[test]
fn a_history_row_rolls_its_card_with_the_values_of_today() {
    let mut player = Player::with(&[("str", "3"), ("Axe", "d1 + @str")]);
    player.tap("Axe");
    let row = player.newest();
    player.enter("str = 5");
    player.act([Action::Again(row)]);
    assert_eq!(player.totals(), [6]);
}

#[test]
fn a_damage_bonus_joins_only_what_is_damage() {
    let rolls = [("Rage", "2"), ("Mend", "3d1"), ("Bolt", "3d1 fire"), ("Trap", "3d1")];
    let mut player = Player::with(&rolls);
    player.set_up("Rage", [CardField::Bonus(Some(BonusTarget::Damage))]);
    player.set_up("Mend", [CardField::Purpose(Some(Purpose::Healing))]);
    player.set_up("Trap", [CardField::Purpose(Some(Purpose::Damage))]);
    player.act([Action::Standing(StandingAction::Toggle("Rage".into()))]);
    for (name, total) in [("Mend", 3), ("Bolt", 5), ("Trap", 5)] {
        player.tap(name);
        assert_eq!(player.totals(), [total], "{name}");
    }
}

#[test]
fn a_list_of_initiatives_is_no_attack() {
    let mut player = Player::with(&[]);
    player.enter("d20 + 2 # Orc; d20 # Wolf; 17 # Ana; 12 # Bo");
    assert!(!player.newest().totals.contains("damage"), "{}", player.newest().totals);
}

#[test]
fn a_dialog_saves_only_what_was_changed_in_it() {
    let mut player = Player::with(&[("Axe", "d8")]);
    player.act(
        [FormAction::Edit("Axe".into()), FormAction::Card(CardField::Times("2".into()))]
            .map(Action::Form),
    );
    let earlier = player.state.form.take();
    player.set_up("Axe", [CardField::Group("Weapons".into())]);
    player.state.form = earlier;
    player.act([Action::Form(FormAction::Save)]);
    let card = player.session.character().find(Section::Rolls, "Axe").unwrap().card();
    assert_eq!((card.group.as_str(), card.times), ("Weapons", Some(2)));

    player.act([Action::Form(FormAction::Edit("Axe".into()))]);
    player.session.delete("1", Section::Rolls, "Axe");
    player.act([Action::Form(FormAction::Save)]);
    assert_eq!((player.session.saved("Axe"), player.state.form.is_some()), (None, true));
}

#[test]
fn damage_that_follows_a_hit_says_when_it_has_the_same_bonus() {
    let mut player = Player::with(&[("Rage", "2"), ("Axe", "d20; d8"), ("Smite", "2d8 radiant")]);
    player.set_up("Rage", [CardField::Bonus(Some(BonusTarget::Damage))]);
    player.act([Action::Standing(StandingAction::Toggle("Rage".into()))]);
    for (name, is_told) in [("Smite", false), ("Axe", false), ("Axe", false), ("Smite", true)] {
        player.tap(name);
        let told = player.session.toast.take().is_some_and(|toast| toast.text.contains("tap Add"));
        assert_eq!(told, is_told, "{name}");
    }
}

#[test]
fn a_new_table_outlasts_closing_and_a_reload_until_it_is_saved() {
    let mut player = Player::with(&[]);
    let rows = |player: &Player| {
        player.state.form.as_ref().unwrap().draft().map(|draft| draft.1.rows.len())
    };
    let paste = FormAction::Table(super::table_form::TableAction::Paste("Ruby\nOpal\nJet".into()));
    player.act(
        [FormAction::NewTable, paste, FormAction::Name("Gems".into()), FormAction::Close]
            .map(Action::Form),
    );
    player.state = State::default();
    player.act([Action::Form(FormAction::NewTable)]);
    assert_eq!(rows(&player), Some(3));
    player.act([FormAction::Save, FormAction::NewTable].map(Action::Form));
    assert_eq!((rows(&player), player.session.saved("Gems").is_some()), (None, true));
}
