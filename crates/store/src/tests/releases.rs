//! What each release stored still opens whole.

use std::rc::Rc;

use serde_json::{Value, json};

use super::*;
use crate::storage::{BOOK_KEY, HISTORY_KEY};

const BOOK_OF_1_2: &str = include_str!("../../../../tests/fixtures/book-v1-release-1.2.json");

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn opened(pinned: &Value) -> Store {
    let [shared, tab] = ["local", "session"].map(|area| {
        let key_values = Memory::default();
        for (key, text) in pinned[area].as_object().unwrap() {
            key_values.set(key, text.as_str().unwrap());
        }
        key_values
    });
    shared.open_in(&tab)
}

/// Fails unless all that is `stored` was `read` into its type. A later version may add fields.
fn assert_read(stored: &Value, read: &Value, path: &str) {
    match stored {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| assert_read(field, &read[key], &format!("{path}/{key}"))),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| assert_read(item, &read[index], &format!("{path}/{index}"))),
        _ => assert_eq!(stored, read, "{path}"),
    }
}

#[test]
fn a_document_with_every_field_of_1_1_opens_whole_and_is_written_the_same() {
    let text = include_str!("../../../../tests/fixtures/book-v1-every-field.json");
    let book = whole(text);
    assert_eq!(json(&book.write())["characters"], json(text)["characters"]);
    let character = &book.characters[0];
    assert!(character.rules().crits_unasked && character.rules().ac == Some(15));
    assert!(character.rolls.iter().all(|entry| character.card_line(entry).is_ok()));
    let sword = character.card_line(&character.rolls[1]).unwrap();
    assert_eq!((sword.rolls().count(), sword.asks()[0].answer().to_string()), (4, "2".to_owned()));
    assert!(character.rolls[2].card().is_on && character.rolls[4].target().is_some());
    let plan = character.builds[0].plan().unwrap();
    assert_eq!(serde_json::json!(plan), json(text)["characters"][0]["builds"][0]["round"]);
    assert!(character.round(&plan).is_ok());
}

#[test]
fn every_key_that_1_1_stored_opens_whole() {
    let pinned = json(include_str!("../../../../tests/release/1.1/storage.json"));
    let store = opened(&pinned);
    assert_eq!(store.book.write(), pinned["local"][BOOK_KEY]);
    assert_eq!((store.character().name.as_str(), store.damaged_books().len()), ("Thorin", 1));
    let (_, play, _) = store.kept_table().unwrap();
    assert_eq!(Vec::from_iter(play.rows.iter().map(|row| row.outcome.total())), [11, 19]);
}

#[test]
fn every_field_of_1_2_is_understood_written_the_same_and_imported() {
    let (book, stored) = (whole(BOOK_OF_1_2), json(BOOK_OF_1_2));
    assert_eq!(json(&book.write()), stored);
    let [aldith, landon] = &book.characters[..] else { panic!("not two characters") };
    for (entry, stored) in
        aldith.rolls.iter().zip(stored["characters"][0]["rolls"].as_array().unwrap())
    {
        let mut card = json!(entry.card());
        (card["name"], card["roll"]) = (json!(entry.name), json!(entry.text()));
        assert_read(stored, &card, &entry.name);
        assert!(aldith.card_line(entry).is_ok(), "{}", entry.name);
    }
    let fight = book.fight("The toll bridge").unwrap();
    let mut read = json!(fight);
    read["name"] = json!("The toll bridge");
    assert_read(&stored["fights"][0], &read, "fight");
    assert!(book.muster(&fight).is_ok() && book.character_of(&fight.rows[3]) == Some(aldith));
    assert_eq!(landon.games()[0].name, "Fate");
    assert_eq!(book.entries(Section::Programs)[0].program(), stored["programs"][0]["program"]);

    let arrived = json(&imported(Book::default(), BOOK_OF_1_2).0.write());
    let rolls_of = |book: &Value, name: &str| {
        let mut characters = book["characters"].as_array().unwrap().iter();
        let own = characters.find(|each| each["name"] == name).unwrap();
        (own["rolls"].clone(), own["games"].clone())
    };
    for name in ["Aldith", "Landon"] {
        assert_eq!(rolls_of(&arrived, name), rolls_of(&stored, name));
    }
    assert_eq!(arrived["programs"], stored["programs"]);
    assert_eq!(arrived["fights"][0]["result"], stored["fights"][0]["result"]);
}

#[test]
fn every_key_that_1_2_stored_opens_whole() {
    let mut pinned = json(include_str!("../../../../tests/release/1.2/storage.json"));
    pinned["local"][BOOK_KEY] = json!(BOOK_OF_1_2);
    let store = opened(&pinned);
    let history = json!(Vec::from_iter(store.results.history.records.iter().map(Rc::as_ref)));
    assert_read(&json(pinned["local"][HISTORY_KEY].as_str().unwrap()), &history, "history");
    let (_, play, record) = store.kept_table().unwrap();
    assert_eq!(Vec::from_iter(play.rows.iter().map(|row| row.outcome.total())), [18, 22]);
    assert!(record.title.crit && store.stored_preferences().unwrap().hides_games);
    let (name, draft) = store.kept_draft().unwrap();
    assert_eq!((name.as_str(), draft.rows[1].words.as_str()), ("Loot", "Gold"));
}
