use astragal_store::Memory;

use super::model::Action;
use super::routing::{Location, View};
use super::testing::Tab;
use crate::roll::FormAction;
use crate::session::Direction::{Redo, Undo};
use crate::session::Rolled;
use crate::{damage, menu};

const THORIN: &str = r#"{"version":1,"characters":[{"id":"9","name":"Thorin","rolls":[{"name":"Bow","roll":"d6"}]}]}"#;

fn tab() -> Tab {
    Tab::open(&Memory::default(), 1)
}

fn delete_character(tab: &mut Tab) {
    tab.menu([menu::Action::EditCharacter, menu::Action::DeleteCharacter]);
}

fn all_rolls(tab: &Tab) -> Vec<String> {
    let characters = tab.model.session.store.book.characters.iter();
    let mut names: Vec<String> = characters
        .flat_map(|own| own.rolls.iter().map(|entry| format!("{} {}", entry.name, entry.text())))
        .collect();
    names.sort();
    names
}

#[test]
fn undoing_an_import_leaves_what_was_saved_since() {
    let mut tab = tab();
    tab.import(THORIN);
    tab.enter("Axe 1d8");
    tab.step(Undo);
    assert!(all_rolls(&tab).contains(&"Axe 1d8".to_owned()));
}

#[test]
fn an_undo_that_would_write_over_later_work_is_withdrawn() {
    let mut tab = tab();
    ["lobo 1d20+1", "delete lobo", "lobo 1d20+9"].into_iter().for_each(|line| tab.enter(line));
    assert_eq!(tab.model.session.undo_labels().undo, None);

    tab.enter("str = 3");
    tab.form([FormAction::Edit("str".into()), FormAction::Name("might".into()), FormAction::Save]);
    tab.enter("str = 9");
    tab.step(Undo);
    assert_eq!(all_rolls(&tab), ["lobo 1d20+9", "might 3", "str 9"]);
}

#[test]
fn undoing_the_deletion_of_the_only_character_leaves_its_successor() {
    let mut tab = tab();
    tab.enter("lobo 1d20+1");
    delete_character(&mut tab);
    tab.enter("lobo 1d20+9");
    tab.step(Undo);
    assert_eq!(all_rolls(&tab), ["lobo 1d20+1", "lobo 1d20+9"]);
}

#[test]
fn undos_are_all_kept_bring_results_back_and_can_be_undone() {
    let mut tab = tab();
    ["a 3d1", "b 4d1", "delete a", "delete b"].into_iter().for_each(|line| tab.enter(line));
    tab.step(Undo);
    tab.step(Undo);
    let last = &tab.model.session.store.results.last;
    assert_eq!((last.get("1", "a"), last.get("1", "b")), (Some("3"), Some("4")));
    tab.step(Redo);
    assert_eq!(all_rolls(&tab), ["b 4d1"]);
}

#[test]
fn a_reload_keeps_names_as_typed_and_a_stranger_gets_them_written_out() {
    let mut tab = tab();
    tab.enter("dex = 3");
    let hash = r#"#/damage/{"attacks":[{"bonus":"@dex","damage":"1d8"}]}"#.to_owned();
    tab.act([Action::Navigated(Location { hash, own: None })]);
    tab.reload();
    tab.act(
        [damage::Action::Keep, damage::Action::Name("Bow".into()), damage::Action::Save]
            .map(Action::Damage),
    );
    assert_eq!(tab.model.session.character().builds[0].plan().unwrap().attacks[0].bonus.0, "@dex");

    let mut stranger = self::tab();
    stranger.act([Action::Navigated(Location { own: None, ..tab.location() })]);
    assert_eq!(
        (stranger.model.view, stranger.model.damage.plan.attacks[0].bonus.0.as_str()),
        (View::Damage, "3")
    );
}

#[test]
fn a_form_left_open_while_another_tab_deletes_its_character_keeps_its_text_and_asks() {
    let key_values = Memory::default();
    let mut one = Tab::open(&key_values, 1);
    one.enter("Bow d4");
    one.import(THORIN);
    one.form([FormAction::Edit("Bow".into()), FormAction::Text("d12".into())]);
    delete_character(&mut Tab::open(&key_values, 2));
    one.act([Action::StorageChanged]);
    assert!(one.model.session.problem.as_ref().unwrap().contains("Thorin"));
    one.form([FormAction::Delete]);
    assert_eq!(
        (all_rolls(&one), one.model.roll.form.as_ref().unwrap().text.as_str()),
        (vec!["Bow d4".to_owned()], "d12")
    );
}

#[test]
fn exit_says_that_all_is_saved_only_when_it_is() {
    let key_values = Memory::default();
    let mut tab = Tab::open(&key_values, 1);
    let farewell = |tab: &mut Tab| {
        tab.enter("exit");
        matches!(&tab.model.roll.table.rolled, Rolled::Note(note) if note.starts_with("All is saved"))
    };
    assert!(farewell(&mut tab));
    key_values.room.set(10);
    assert!(!farewell(&mut tab));
    tab.enter("Axe d8");
    assert!(!farewell(&mut tab));
}

#[test]
fn a_broken_link_changes_nothing() {
    let mut tab = tab();
    tab.enter("2d6");
    let before = tab.location();
    tab.act([Action::Navigated(Location { hash: "#/damage/%7B".into(), own: None })]);
    assert!(tab.model.session.problem.is_some());
    assert_eq!(tab.location(), before);
}
