use std::rc::Rc;

use super::*;
use crate::storage::{BOOK_KEY, HISTORY_KEY, WRITE_LOG_KEY};

fn key_values(book: &str, room: usize) -> Memory {
    let key_values = Memory::default();
    key_values.set(BOOK_KEY, book);
    key_values.room.set(room);
    key_values
}

fn record(size: usize) -> Vec<(Rc<Record>, bool)> {
    vec![(Rc::new(Record::new(Title::default(), "1".repeat(size), &[])), false)]
}

impl Store {
    fn make(&mut self, edits: Vec<Edit>) -> Result<Reversal, Refusal> {
        self.edit(edits, IfFull::KeepInMemory)
    }
}

#[test]
fn two_tabs_lose_nothing_even_to_an_undo() {
    let key_values = key_values(&Book::default().write(), 10_000);
    let (mut one, mut two) = (key_values.open(), key_values.open());
    let undo = one.make(save("a", "d4")).unwrap();
    two.make(save("b", "d6")).unwrap();
    one.make(save("c", "d8")).unwrap();
    one.reverse(&undo).unwrap();
    assert_eq!(rolls(&key_values.open().book), [("b", "d6"), ("c", "d8")]);
}

#[test]
fn a_cut_off_book_is_set_aside_and_its_start_is_kept() {
    let text = book_of(&[("a", "d4"), ("b", "d6 [}]"), ("c", "d8")]).write();
    let cut = &text[..text.len() - 9];
    let key_values = key_values(cut, 10_000);
    assert_eq!(key_values.open().unreadable.as_deref(), Some(cut));
    let store = key_values.open();
    assert_eq!(
        (rolls(&store.book), store.damaged_books()),
        (vec![("a", "d4"), ("b", "d6 [}]")], vec![cut.to_owned()])
    );
}

#[test]
fn what_cannot_be_read_is_never_written_over() {
    for (text, room, trouble) in
        [("{\"version\":2}", 10_000, Trouble::Newer), ("not json", 10, Trouble::Stuck)]
    {
        let key_values = key_values(text, room);
        let mut store = key_values.open();
        key_values.room.set(10_000);
        store.make(save("a", "d4")).unwrap();
        assert_eq!(
            (store.trouble, store.book.roll_count(), key_values.get(BOOK_KEY).as_deref()),
            (Some(trouble), 1, Some(text))
        );
    }
}

#[test]
fn history_gives_way_and_unsaved_edits_wait_for_room() {
    let key_values = key_values(&Book::default().write(), 1000);
    let mut store = key_values.open();
    store.record(record(700), None);
    store.make(save("a", &"1".repeat(500))).unwrap();
    assert_eq!((store.trouble, key_values.open().results.history.records.len()), (None, 0));
    assert!(store.edit(save("b", &"1".repeat(500)), IfFull::Refuse).is_err());
    assert_eq!((store.trouble, store.book.roll_count()), (None, 1));
    store.make(save("b", &"1".repeat(500))).unwrap();
    assert_eq!(store.trouble, Some(Trouble::Full));
    key_values.room.set(10_000);
    key_values.open().make(save("other tab", "d4")).unwrap();
    store.make(save("c", "d4")).unwrap();
    assert_eq!((store.trouble, key_values.open().book.roll_count()), (None, 4));
}

#[test]
fn the_book_and_the_history_are_capped() {
    let mut store = Store::open(Storage::default(), 1);
    store.make((0..2000).flat_map(|number| save(&format!("r{number}"), "d6")).collect()).unwrap();
    assert!(store.make(save("one more", "d6")).is_err());
    assert!(store.make(save("r1", &"1".repeat(2_000_000))).is_err());
    (0..8).for_each(|_| store.record(record(19_000), None));
    assert_eq!(store.results.history.records.len(), 5);
}

#[test]
fn a_refused_import_leaves_storage_as_it_was() {
    let key_values = key_values(&Book::default().write(), 1000);
    let mut store = key_values.open();
    store.record(record(300), None);
    let before = key_values.get(HISTORY_KEY);
    assert_eq!(
        store.edit(save("a", &"1".repeat(2000)), IfFull::Refuse).unwrap_err(),
        Refusal::NoRoom
    );
    assert!(before.is_some());
    assert_eq!((key_values.get(HISTORY_KEY), store.results.history.records.len()), (before, 1));
}

#[test]
fn a_save_that_another_tab_wrote_over_is_made_again() {
    let key_values = key_values(&Book::default().write(), 10_000);
    let mut one = key_values.open();
    // The second tab has not heard of the first one's save when it makes its own.
    let stale = key_values.copy();
    one.make(save("a", "d4")).unwrap();
    stale.open().make(save("b", "d6")).unwrap();
    key_values.take_from(&stale);
    assert_eq!(rolls(&key_values.open().book), [("b", "d6")]);
    one.refresh();
    assert_eq!(rolls(&key_values.open().book), [("b", "d6"), ("a", "d4")]);
}

#[test]
fn a_save_that_another_tab_deleted_stays_deleted() {
    let key_values = Memory::default();
    let mut one = key_values.open();
    one.make(save("a", "d4")).unwrap();
    key_values.open().make(vec![Edit::remove("1", Section::Rolls, "a")]).unwrap();
    one.refresh();
    assert_eq!(key_values.open().book.roll_count(), 0);
}

#[test]
fn a_reloaded_tab_keeps_its_character_and_a_new_one_takes_the_last_chosen() {
    let (key_values, first_tab) = (Memory::default(), Memory::default());
    key_values.open_in(&first_tab).make(vec![Edit::add_character("2", "Lobo")]).unwrap();
    key_values.open().choose_character("2");
    assert_eq!(key_values.open_in(&first_tab).character().id, "1");
    assert_eq!(key_values.open().character().id, "2");
}

#[test]
fn a_save_made_between_another_tabs_two_writes_hides_no_loss() {
    for first_to_arrive in [BOOK_KEY, WRITE_LOG_KEY] {
        let (near, far) = (
            key_values(&Book::default().write(), 10_000),
            key_values(&Book::default().write(), 10_000),
        );
        let (mut one, mut two) = (near.open(), far.open());
        one.make(save("a", "d4")).unwrap();
        two.make(save("b", "d6")).unwrap();
        near.set(first_to_arrive, &far.get(first_to_arrive).unwrap());
        one.make(save("c", "d8")).unwrap();
        far.take_from(&near);
        two.refresh();
        assert_eq!(far.open().book.roll_count(), 3, "{first_to_arrive}");
    }
}

#[test]
fn many_edits_at_once_do_what_they_would_one_by_one() {
    let start = book_of(&[("r3", "d4"), ("old", "d6")]);
    let saves = || (0..80).flat_map(|index| save(&format!("r{}", index % 60), &index.to_string()));
    let rename = |from, to| Edit::replace("1", Section::Rolls, from, Some(Entry::roll(to, "d8")));
    let mut other = Character::new("2", "Other");
    other.rolls.push(Entry::roll("own", "d10"));
    let mut edits: Vec<Edit> = saves().collect();
    edits.push(rename("old", "new"));
    edits.extend(save("new", "d12"));
    edits.push(Edit::AddCharacter { character: Rc::new(other), at: None });
    edits.push(Edit::put("2", Section::Rolls, Entry::roll("own", "d20")));

    let (mut together, mut apart) = (start.clone(), start.clone());
    let undo = together.apply(&edits);
    edits.chunks(1).for_each(|edit| drop(apart.apply(edit)));
    assert_eq!(together, apart);
    assert_eq!(together.roll_count(), 62);
    together.apply(&undo);
    assert_eq!(together, start);
}

#[test]
fn a_row_that_another_tab_wrote_over_comes_back_unless_it_was_cleared() {
    let key_values = Memory::default();
    let mut one = key_values.open();
    let lengths = |store: &Store| {
        Vec::from_iter(store.results.history.records.iter().map(|row| row.roll.len()))
    };
    one.record(record(1), None);
    let stale = key_values.copy();
    one.record(record(2), None);
    stale.open().record(record(3), None);
    key_values.take_from(&stale);
    one.refresh();
    assert_eq!(lengths(&key_values.open()), [2, 3, 1]);

    key_values.open().change_history(|history| history.records.truncate(0));
    one.refresh();
    assert_eq!(lengths(&key_values.open()), [0; 0]);
}

#[test]
fn two_stored_names_that_differ_only_in_how_an_accent_is_encoded_are_both_kept() {
    let rolls = serde_json::json!([{ "name": "\u{c9}p\u{e9}e", "roll": "d6" }, { "name": "E\u{301}pe\u{301}e", "roll": "d8" }]);
    let stored = serde_json::json!({ "version": 1, "settings": {}, "characters": [{ "id": "1", "name": "Me", "rolls": rolls }] });
    let mut store = key_values(&stored.to_string(), 10_000).open();
    store.make(save("Bow", "d10")).unwrap();
    let character = store.character();
    let reached = character
        .entries(Section::Rolls)
        .iter()
        .map(|entry| character.lookup(&entry.name).unwrap());
    assert_eq!(
        (Vec::from_iter(reached), store.trouble),
        (["d6", "d8", "d10"].map(String::from).to_vec(), None)
    );
}
