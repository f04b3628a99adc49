use astragal_engine::CritRule;

use super::*;

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn version_1_opens_whole_and_is_written_back_the_same() {
    assert_eq!(json(&whole(FIXTURE).write()), json(FIXTURE));
    assert_eq!(imported(Book::default(), FIXTURE).0, whole(FIXTURE));
    assert_eq!(imported(whole(FIXTURE), FIXTURE).1.edits, []);
}

#[test]
fn a_retyped_export_is_read_or_its_fault_is_named() {
    for file in
        [format!("```json\n{FIXTURE}```\n"), FIXTURE.replace("\"value\": 2", "\"value\": 2.0")]
    {
        let (book, import) = imported(Book::default(), &file);
        assert_eq!((rolls(&book), import.notes.len()), (rolls(&whole(FIXTURE)), 0));
    }
    let (_, import) = imported(Book::default(), &FIXTURE.replace("\"3d6\"", "null"));
    assert!(import.notes[0].contains("“Sneak attack”, among the rolls"), "{:?}", import.notes);
}

#[test]
fn unknown_fields_survive_an_overwrite() {
    let text = r#"{"version":1,"a":1,"settings":{"b":2},"characters":[{"id":"1","name":"N","c":3,"rolls":[{"name":"x","roll":"d4","d":[4]}]}]}"#;
    let mut book = whole(text);
    book.apply(&book.save("1", Section::Rolls, None, Entry::roll("x", "d6")).unwrap());
    assert_eq!(json(&book.write()), json(&text.replace("d4", "d6")));
}

#[test]
fn a_clash_is_renamed_and_its_references_follow() {
    let (book, _) = imported(
        book_of(&[("str", "3"), ("Axe", "d12 + @str"), ("Bow", "d8")]),
        "str = 5\nAxe d12 + @str\nBow d8",
    );
    assert_eq!(rolls(&book)[3..], [("str (2)", "5"), ("Axe (2)", "d12 + @{str (2)}")]);
}

#[test]
fn files_that_cannot_be_taken_change_nothing() {
    let many = |count| (0..count).map(|number| format!("r{number} = d6\n")).collect::<String>();
    assert_eq!(imported(Book::default(), &many(2000)).0.roll_count(), 2000);
    let refusals = [
        (many(2001), "2,000"),
        (" ".repeat(5_000_001), "5 MB"),
        ("{\"version\":2}".into(), "newer"),
        ("PK\x03\x04".into(), "spreadsheet"),
        (String::new(), "no rolls"),
        ("Name,Roll\n".into(), "no rolls"),
    ];
    for (file, cause) in refusals {
        assert!(
            plan(&Book::default(), &file, &Choices::default()).unwrap_err().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn an_import_changes_a_crit_rule_only_when_that_is_ticked() {
    let export = r#"{"version":1,"characters":[{"id":"1","name":"Thorin","crit":"doubleTotal","rolls":[{"name":"Axe","roll":"d8"}]}]}"#;
    let mine = whole(
        r#"{"version":1,"characters":[{"id":"1","name":"Thorin","rolls":[{"name":"Bow","roll":"d6"}]}]}"#,
    );
    let (book, import) = imported(mine.clone(), export);
    assert_eq!(
        (book.characters[0].crit_rule(), book.roll_count(), import.changes_settings),
        (CritRule::DoubleDice, 2, false)
    );

    let offered = import.rows.iter().find(|row| !row.is_taken).unwrap();
    let ticked = plan(
        &mine,
        export,
        &Choices { flipped: offered.id.into_iter().collect(), ..Choices::default() },
    )
    .unwrap();
    let mut book = mine;
    book.apply(&ticked.edits);
    assert_eq!(
        (book.characters[0].crit_rule(), ticked.changes_settings),
        (CritRule::DoubleTotal, true)
    );
}

#[test]
fn an_imported_character_does_not_take_the_id_of_a_deleted_one() {
    let export = r#"{"version":1,"characters":[{"id":"2","name":"Lobo","rolls":[{"name":"Bow","roll":"d8"}]}]}"#;
    let choices = Choices { used_ids: ["2".to_owned()].into(), ..Choices::default() };
    let mut book = book_of(&[("Axe", "d6")]);
    book.apply(&plan(&book, export, &choices).unwrap().edits);
    assert_eq!(book.characters[1].name, "Lobo");
    assert_ne!(book.characters[1].id, "2");
}

#[test]
fn a_monster_brings_the_crits_of_its_game() {
    use astragal_engine::CritRule;
    let rules = |block: &str| {
        let book = imported(book_of(&[]), block).0;
        let character = &book.characters[0];
        let line = character.line(&character.lookup("Rat Bite").unwrap()).unwrap();
        let rules = character.rules_for("Rat Bite", &line);
        (rules.crit, rules.crits_unasked)
    };
    let fifth = "Rat\nTiny beast\nArmor Class 10\nHit Points 2\nActions\nBite. Melee Weapon Attack: +2 to hit. Hit: 3 (1d4 + 1) piercing damage.";
    let second = "Rat Creature 1\nPerception +5\nAC 15; Fort +6, Ref +7, Will +3\nHP 8\nMelee [one-action] bite +7, Damage 1d6+1 piercing";
    let first = "Rat CR 1\nXP 400\nInit +2\nAC 14, touch 14, flat-footed 12\nhp 4 (1d8)\nFort +2, Ref +4, Will +1\nMelee bite +4 (1d3+1)";
    assert_eq!(rules(fifth), (CritRule::DoubleDice, true));
    assert_eq!(rules(second), (CritRule::DoubleTotal, true));
    assert_eq!(rules(first), (CritRule::DoubleTotal, false));
}
