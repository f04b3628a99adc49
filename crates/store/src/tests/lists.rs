use super::*;
use crate::exchange::import::{ColumnId, Role};

#[test]
fn lists_read_the_same_however_they_were_saved() {
    let clean = "Épée longue 1d8+3\nHeal max(1, 1d4)\nTurn 1d20; 2d6\nstr = 3\n";
    let files: [String; _] = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        clean.replace('\n', "\r"),
        "Épée longue, 1d8+3\nHeal, max(1, 1d4)\nTurn, 1d20; 2d6\nstr, 3".into(),
        "Épée longue\t1d8+3\t\nHeal\tmax(1, 1d4)\n\t\nTurn\t1d20; 2d6\nstr\t3".into(),
        "sep=;\n\"Name\";\"Roll\"\n\"Épée longue\";\"1d8+3\"\nHeal;max(1, 1d4)\n;\nTurn;\"1d20; 2d6\"\nstr;3".into(),
        "Dice,Notes,Name\n1d8+3,sharp,Épée longue\n\"max(1, 1d4)\",,Heal\n1d20; 2d6,,Turn\n3,,str".into(),
    ];
    for file in files {
        let expected = [
            ("Épée longue", "1d8+3"),
            ("Heal", "max(1, 1d4)"),
            ("Turn", "1d20; 2d6"),
            ("str", "3"),
        ];
        assert_eq!(rolls(&imported(Book::default(), &file).0), expected, "{file}");
    }
}

#[test]
fn lines_that_fail_are_listed_by_number() {
    let (book, import) =
        imported(Book::default(), "My rolls\n\nBow 1d8\nAxe 1d12+\nSling;1d4;30\n");
    assert_eq!(rolls(&book), [("Bow", "1d8")]);
    assert_eq!(
        import.notes.iter().map(|note| &note[..7]).collect::<Vec<_>>(),
        ["Line 1:", "Line 4:", "Line 5:"]
    );
}

fn read(text: &str) -> Vec<String> {
    let book = imported(Book::default(), text).0;
    let canonical = |(name, text)| format!("{name} = {}", book.characters[0].line(text).unwrap());
    rolls(&book).into_iter().map(canonical).collect()
}

#[test]
fn a_cell_of_several_lines_is_one_cell() {
    for ending in ["\n", "\r\n"] {
        let file = "Name,Notes,Roll\nFlame tongue,\"Magic\nGlows 1d4\nstr = 3\",1d8+3\nBow,\"a \"\"long\"\" one\",1d8\n".replace('\n', ending);
        assert_eq!(read(&file), ["Flame tongue = 1d8 + 3", "Bow = 1d8"]);
    }
}

#[test]
fn titles_comments_and_footers_are_not_saved() {
    let tops = [
        "# Exported: 2021-05-26",
        "Thorin level 5",
        "Thorin level 5\n",
        "// version 2",
        "Date: 26/05/2021",
    ];
    for top in tops {
        assert_eq!(read(&format!("{top}\nAxe 1d8\nstr = 3")), ["Axe = 1d8", "str = 3"], "{top}");
        assert_eq!(
            read(&format!("{top}\nName,Roll\nAxe,1d8\nstr,3\nTotal,2")),
            ["Axe = 1d8", "str = 3"],
            "{top}"
        );
    }
    assert_eq!(read("Long reach 5\nAxe 1d8 + @{Long reach}"), ["Long reach = 5", "Axe = 1d8 + 5"]);
}

#[test]
fn the_columns_of_real_tables_are_understood() {
    let cases = [
        ("Weapon,Damage,Type\nAxe,1d8+3,slashing", "Axe = (1d8 + 3)[slashing]"),
        ("Name,Attack,Damage\nAxe,+5,1d8+3", "Axe = 1d20 + 5; 1d8 + 3"),
        ("Name,Attack,Damage\nAxe,1d20+5,1d8+3", "Axe = 1d20 + 5; 1d8 + 3"),
        ("Damage,Name,Attack\n1d8+3,Axe,+5", "Axe = 1d20 + 5; 1d8 + 3"),
        ("Name,Dice,Modifier\nAxe,1d8,3", "Axe = 1d8 + 3"),
        ("NAME;DICE;MODIFIER\nAxe;1d8;-1", "Axe = 1d8 - 1"),
        ("Name\tDice\tModifier\nAxe\t1d8\t", "Axe = 1d8"),
    ];
    for (file, expected) in cases {
        let (name, text) = expected.split_once(" = ").unwrap();
        let book = imported(Book::default(), file).0;
        let [(found_name, found)] = rolls(&book)[..] else { panic!("{file}: {:?}", rolls(&book)) };
        let odds = |text| {
            astragal_engine::Line::parse(text)
                .unwrap()
                .rolls()
                .map(|roll| roll.odds().unwrap().entries().collect::<Vec<_>>())
                .collect::<Vec<_>>()
        };
        assert_eq!((found_name, odds(found)), (name, odds(text)), "{file}: {found}");
    }
}

#[test]
fn a_full_stop_is_no_part_of_a_type() {
    let book = imported(Book::default(), "Weapon,Damage,Type\nAxe,1d8,slashing.").0;
    assert_eq!(rolls(&book), [("Axe", "1d8 slashing")]);
}

#[test]
fn a_column_of_numbers_is_never_dropped_in_silence() {
    let file = "Name,Roll,Range\nBow,1d8,150";
    let (book, import) = imported(Book::default(), file);
    assert_eq!(rolls(&book), [("Bow", "1d8")]);
    assert!(import.notes[0].contains("“Range”"), "{:?}", import.notes);

    let roles = [(ColumnId { table: 0, column: 2 }, Role::Bonus)].into();
    let import = plan(&Book::default(), file, &Choices { roles, ..Choices::default() }).unwrap();
    assert_eq!(
        (import.rows[0].text.replace(' ', "").ends_with("1d8+150"), import.notes.len()),
        (true, 0)
    );
}

#[test]
fn rows_can_be_left_out_and_missing_names_are_marked() {
    let file = "str = 3\nAxe 1d8 + @str\nBow 1d8 + @dex";
    let cautions = |choices: &Choices| {
        let rows = plan(&Book::default(), file, choices).unwrap().rows;
        rows.iter()
            .map(|row| {
                (row.is_taken, row.caution.as_ref().is_some_and(|caution| caution.contains('@')))
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(cautions(&Choices::default()), [(true, false), (true, false), (true, true)]);
    assert_eq!(
        cautions(&Choices { flipped: [1].into(), ..Choices::default() }),
        [(false, false), (true, true), (true, true)]
    );
}

#[test]
fn a_list_goes_to_the_character_that_is_named() {
    let mut book = book_of(&[("Axe", "d8")]);
    let import =
        plan(&book, "Axe d12", &Choices { character: Some("Lobo".into()), ..Choices::default() })
            .unwrap();
    book.apply(&import.edits);
    assert_eq!(book.character_named("lobo").unwrap().lookup("Axe").as_deref(), Some("d12"));
    assert_eq!(rolls(&book), [("Axe", "d8")]);
}

#[test]
fn no_control_character_stays_in_a_name() {
    let export = r#"{"version":1,"characters":[{"id":"1","name":"A\u0007","rolls":[{"name":"\u0000=1+1","roll":"d4"}]}]}"#;
    for file in
        ["Name,Roll\n\"Ax\u{7}e\u{1b}\",1d8\n\"\0Bow\nof yew\",1d6", "Ax\u{7}e = 1d8", export]
    {
        let book = imported(Book::default(), file).0;
        let names: String = book
            .characters
            .iter()
            .flat_map(|own| {
                own.rolls.iter().map(|entry| entry.name.as_str()).chain([own.name.as_str()])
            })
            .collect();
        assert!(book.roll_count() > 0 && !names.contains(char::is_control), "{names:?}");
    }
}
