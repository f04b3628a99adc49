use super::*;

#[test]
fn every_roll_survives_its_link() {
    for text in ["2d20h+5", "d%", "d%20", "6#4d6h3", "8d6/2", "1d20; 2d6 [a?b&c] # é 🎲", "5d10>=8"]
    {
        let roll = Address::Roll(RollLink {
            text: text.into(),
            name: Some("Long sword & +1".into()),
            answers: Vec::new(),
        });
        let odds = Address::Odds(OddsLink {
            rolls: vec![text.into(), "3d6".into()],
            measure: Measure::AtLeast,
            target: "-3".into(),
            pair: Some([1, 0]),
            answers: vec![Vec::new(), vec![("a & b".into(), "-2".into())]],
            sweeps: vec![vec![("Dice".into(), "1..10".into())], Vec::new()],
            figure: Some(Figure::Chance),
            counted: Some(vec![0, 2]),
        });
        for address in [roll, odds] {
            assert_eq!(Address::read(&address.write()), Ok(address));
        }
    }
}

#[test]
fn hand_typed_links_are_read_as_typed() {
    for (hash, text) in [
        ("#/roll/2d20h+5", "2d20h+5"),
        ("#/roll/1%2B1", "1+1"),
        ("#/roll/d%+5", "d%+5"),
        ("#/roll/6#4d6h3", "6#4d6h3"),
        ("", ""),
    ] {
        assert_eq!(
            Address::read(hash),
            Ok(Address::Roll(RollLink { text: text.into(), name: None, answers: Vec::new() }))
        );
    }
}

#[test]
fn broken_links_are_refused() {
    for hash in [
        "#/roll/%E0%A4%A",
        "#/roll/1%2",
        "#/damage/%7B",
        "#/traits/%7B%7D",
        "#/nowhere",
        "#/odds/1;2;3;4;5;6;7;8;9",
        &format!("#/roll/{}", "1".repeat(20_001)),
    ] {
        assert!(Address::read(hash).is_err(), "{hash}");
    }
}
