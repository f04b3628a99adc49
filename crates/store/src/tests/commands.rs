use super::*;
use crate::document::Replies;

fn understood(text: &str) -> String {
    let book = book_of(&[
        ("toto", "1d20 + 6"),
        ("str", "3"),
        ("Check", "d20 adv >= 15; d8"),
        ("Удар", "2d6"),
        ("Attack 2", "d4"),
        ("W3", "d8"),
    ]);
    match book.characters[0].understand(text).map(|understood| understood.command) {
        Ok(Command::Roll(line)) => format!("roll {line}"),
        Ok(Command::RollSaved { name, line, .. }) => format!("{name}: {line}"),
        Ok(Command::Save { name, text, .. }) => format!("save {name} = {text}"),
        Ok(Command::Quick(quick)) => format!("quick {}", quick.command.into_str()),
        Ok(other) => format!("{other:?}"),
        Err(error) => format!(
            "error at `{}`{}",
            &text[error.span()],
            error.fix().map(|fix| format!(", fix {fix}")).unwrap_or_default()
        ),
    }
}

#[test]
fn a_slip_with_a_saved_name_is_read_or_mended_as_meant() {
    for (text, expected) in [
        ("toto 2 1d20+5", "error at `2`, fix toto 2 = 1d20+5"),
        ("toto x2", "toto: (1d20 + 6) * 2"),
        ("3x toto", "toto: 3#1d20 + 6"),
        ("3 x toto", "toto: 3#1d20 + 6"),
        ("toto +2 half", "error at `half`, fix (@toto +2) / 2"),
        ("Check double", "error at `double`"),
        ("ttoo + 2", "error at `ttoo`, fix toto + 2"),
        ("Chekc", "error at `Chekc`, fix Check"),
        ("1d8+str", "error at `str`, fix 1d8+@str"),
        ("W20 + 1", "roll 1d20 + 1"),
        ("Angriff 1W20+3", "save Angriff = 1W20+3"),
        ("W2 = 5", "save W2 = 5"),
        ("w3 + 1", "W3: 1d8 + 1"),
    ] {
        assert_eq!(understood(text), expected, "{text}");
    }
}

#[test]
fn each_line_means_what_the_manual_says() {
    let cases = [
        ("1d6 + 4", "roll 1d6 + 4"),
        ("2d6=7", "roll 2d6 = 7"),
        ("Hit: 7 (2d6)", "roll 2d6"),
        ("Long sword 1d8+3", "save Long sword = 1d8+3"),
        ("Giant's two-handed axe d12 + @str", "save Giant's two-handed axe = d12 + @str"),
        ("Heal max(1, 1d4-1)", "save Heal = max(1, 1d4-1)"),
        ("Ambush adv 1d20", "save Ambush = adv 1d20"),
        ("Luck dF", "save Luck = dF"),
        ("Pool 5d10>=8", "save Pool = 5d10>=8"),
        ("Attack 2 = d20+5", "save Attack 2 = d20+5"),
        ("2nd attack = d20", "save 2nd attack = d20"),
        ("Bow: 1d8", "save Bow = 1d8"),
        ("dex = -1", "save dex = -1"),
        ("Max damage = 2d6", "save Max damage = 2d6"),
        ("<img src=x onerror=alert(1)> = d6", "save <img src=x onerror=alert(1)> = d6"),
        ("TOTO", "toto: 1d20 + 6"),
        ("удар", "Удар: 2d6"),
        ("toto + d4", "toto: 1d20 + 6 + 1d4"),
        ("toto-d4", "toto: 1d20 + 6 - 1d4"),
        ("toto plus d4", "toto: 1d20 + 6 + 1d4"),
        ("toto adv + d20", "toto: 2d20h1 + 6 + 1d20"),
        ("toto + 2 = 15", "toto: 1d20 + 6 + 2 = 15"),
        ("toto +1 = d20", "save toto +1 = d20"),
        ("Axe (1d8+1): d8+1", "save Axe (1d8+1) = d8+1"),
        ("toto * 2", "toto: (1d20 + 6) * 2"),
        ("toto adv", "toto: 2d20h1 + 6"),
        ("toto >= 15", "toto: 1d20 + 6 >= 15"),
        ("attack 2 + 1", "Attack 2: 1d4 + 1"),
        ("check + 2 dis", "Check: 1d20 + 2 >= 15; 1d8"),
        ("delete Toto", "Delete(\"toto\")"),
        (" ", "RollAll"),
        ("help", "Help"),
        ("average_attack = 12", "Average(Some(12.0))"),
        ("mean 25 16/16/9 5d6+5+15", "quick mean"),
        ("max(1, d4)", "roll max(1, 1d4)"),
    ];
    for (text, expected) in cases {
        assert_eq!(understood(text), expected, "{text}");
    }
}

#[test]
fn the_words_of_rules_are_not_reserved() {
    let cases = [
        ("Count 1d6", "save Count = 1d6"),
        ("Count (1d6)", "roll count(1d6)"),
        ("Count = (1d6)", "save Count = (1d6)"),
        ("count(1d6)", "roll count(1d6)"),
        ("if (d6 > 3, 2, 0)", "roll if(1d6 > 3, 2, 0)"),
        ("let x = d6", "save let x = d6"),
        ("let x = d6; d8", "roll 1d8"),
        ("let str = d6; @str", "roll let str = 1d6; @str"),
        ("let str = d6; 1 / (@str - 1)", "error at `(@str - 1)`"),
        ("let a = d6; let b = d8; @b", "roll let b = 1d8; @b"),
        ("if(@n = 20, 4d6, 2d6)", "error at `@n`"),
        ("Duel let a = d6; @a - @str", "save Duel = let a = d6; @a - @str"),
        ("Duel = let a = d6; @a", "save Duel = let a = d6; @a"),
        ("Hit if(@str = 3, d6, d8)", "save Hit = if(@str = 3, d6, d8)"),
        ("Move 2d6 -> 6-: Miss | else: Hit", "save Move = 2d6 -> 6-: Miss | else: Hit"),
        ("Shot ?{Aim|2} + d20", "save Shot = ?{Aim|2} + d20"),
        ("toto != 15", "toto: 1d20 + 6 != 15"),
    ];
    for (text, expected) in cases {
        assert_eq!(understood(text), expected, "{text}");
    }
}

#[test]
fn a_change_goes_to_a_rules_total_and_advantage_to_its_d20() {
    let book = book_of(&[("Move", "let n = d20; @n -> >= 22: High | else: Low; @n = 20")]);
    let changed =
        |text| book.characters[0].understand(text).unwrap().command.line().unwrap().clone();
    let line = changed("Move + 3 adv");
    assert_eq!(line.to_string(), "let n = 2d20h1; @n + 3 -> >= 22: High | else: Low; @n = 20");
    let odds = line.rolls().next().unwrap().odds().unwrap();
    assert!((odds.outcomes()[0].chance() - 0.19).abs() < 1e-12);
}

#[test]
fn a_change_shares_its_asks_with_the_roll() {
    let book = book_of(&[("Blast", "?{Level|3}d1"), ("Bow", "d1 + ?{Range|Near,10|Far,20}")]);
    let character = &book.characters[0];
    let mean = |text, replies: &[(&str, &str)]| {
        let pairs = replies.iter().map(|(name, text)| (name.to_string(), text.to_string()));
        let understood = character.understand(text).unwrap();
        let answered = character.answer(&understood, &Replies::of(pairs.collect())).unwrap();
        let line = answered.command.line().unwrap();
        assert_eq!(line.asks().len(), 1, "{text}");
        line.rolls().next().unwrap().odds().unwrap().mean()
    };
    assert_eq!(mean("Blast + ?{Level}", &[]), 6.0);
    assert_eq!(mean("Blast + ?{LEVEL|9}", &[]), 6.0);
    assert_eq!(mean("Blast + ?{level}", &[("Level", "5")]), 10.0);
    assert_eq!(mean("Blast + @Blast", &[("Level", "2")]), 4.0);
    assert_eq!(mean("Bow + ?{Range}", &[]), 21.0);
    assert_eq!(mean("Bow + ?{Range}", &[("Range", "Far")]), 41.0);
}

#[test]
fn hints_follow_an_answer() {
    let book = book_of(&[]);
    let character = &book.characters[0];
    for text in ["d6 + ?{B} -> 1-6: a", "Loot = d6 + ?{B} -> 1-6: a"] {
        let understood = character.understand(text).unwrap();
        assert!(understood.hints.is_empty());
        let replies = Replies::of(vec![("B".into(), "3".into())]);
        let hints = character.answer(&understood, &replies).unwrap().hints;
        assert!(hints.iter().any(|hint| hint.to_string().contains("7 to 9")), "{hints:?}");
    }
}

#[test]
fn a_slip_never_saves() {
    let cases = [
        ("2d6 +", "error at `+`"),
        ("4d6khh3", "error at `khh`, fix 4d6kh3"),
        ("Stealth +7", "error at `Stealth`, fix Stealth d20+7"),
        ("dex 3", "error at `dex`, fix dex = 3"),
        ("Bow 1d8 +", "error at `+`"),
        ("Bow 1d8khh = 3", "error at `khh`, fix Bow 1d8kh = 3"),
        ("2d6+ = 7", "error at `=`"),
        ("Hit: 2d6+", "error at `+`"),
        ("adv 2d6", "error at `adv`"),
        ("roll = 1d6", "error at `roll `"),
        ("let x 1d6", "error at `let x`, fix let x = 1d6"),
        ("delete nothing", "error at `nothing`"),
        ("toto = @toto + 1", "error at `@toto`"),
        ("average_attack = 21", "error at `= 21`"),
    ];
    for (text, expected) in cases {
        assert_eq!(understood(text), expected, "{text}");
    }
    for text in [
        "Attack: 1d20+5; Damage: 1d8",
        "str = 3; dex = 2",
        "Sword 1d20+7: 2d6",
        "2s6 = 7",
        "2d = 7",
    ] {
        assert!(understood(text).starts_with("error"), "{text}");
    }
    let errors: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../../../tests/cases/errors.json")).unwrap();
    for case in errors {
        assert!(understood(case["roll"].as_str().unwrap()).starts_with("error"), "{case}");
    }
    assert!(understood(&format!("{} = d6", "n".repeat(80))).starts_with("save"));
    assert!(understood(&format!("{} = d6", "n".repeat(81))).starts_with("error"));
}

#[test]
fn renaming_rewrites_references_and_can_be_undone() {
    let before =
        book_of(&[("str", "3"), ("Axe", "@{STR}d6 + @str + @strong [@str]"), ("strong", "1")]);
    let mut book = before.clone();
    assert_eq!(book.characters[0].used_by("str").as_deref(), Some("Axe"));
    let undo = book
        .apply(&book.save("1", Section::Rolls, Some("str"), Entry::roll("Might", "4")).unwrap());
    assert_eq!(
        rolls(&book),
        [("Might", "4"), ("Axe", "@{Might}d6 + @Might + @strong [@str]"), ("strong", "1")]
    );
    book.apply(&undo);
    assert_eq!(book, before);
    assert!(book.save("1", Section::Rolls, Some("str"), Entry::roll("axe", "4")).is_err());
}

#[test]
fn names_file_as_in_a_dictionary() {
    let book = book_of(&[
        ("Turn", "d4"),
        ("Épée", "d4"),
        ("axe", "d4"),
        ("Fist", "d4"),
        ("Ørn", "d4"),
        ("Pike", "d4"),
    ]);
    let names: Vec<String> =
        book.characters[0].catalogue().rolls.into_iter().map(|entry| entry.name).collect();
    assert_eq!(names, ["axe", "Épée", "Fist", "Ørn", "Pike", "Turn"]);
}

#[test]
fn a_name_that_is_nearly_a_saved_one_gets_it_as_a_fix() {
    let book = book_of(&[("str", "3"), ("Axe", "d8"), ("\u{c9}p\u{e9}e", "d6")]);
    let character = &book.characters[0];
    for (slip, fix) in [("d20 + @stt", "d20 + @str"), ("Axx", "Axe")] {
        assert_eq!(character.understand(slip).err().unwrap().fix(), Some(fix));
    }
    assert_eq!(character.line("@e\u{301}pe\u{301}e").unwrap().to_string(), "1d6");
}
