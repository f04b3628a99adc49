//! Generated rolls: the odds against enumeration, the roller against the odds, and the range against both.

use astragal::{Line, Method, Roller};
use proptest::prelude::*;

use crate::model::rolls;
use crate::support::{close, roll, seeded};

const TOKENS: [&str; 48] = [
    "d",
    "D6",
    "2d6",
    "d20",
    "1",
    "0",
    "20",
    "999999",
    "9007199254740991",
    ".5",
    " ",
    "+",
    "−",
    "*",
    "/",
    "x",
    "(",
    ")",
    "{",
    "}",
    ",",
    "[",
    "]",
    "!",
    "p",
    "kh",
    "l",
    "ro",
    "r",
    "cs",
    "cf",
    "f",
    ">=",
    "<",
    "=",
    ";",
    "#",
    "@a",
    "adv",
    "max(",
    "ceil(",
    "fire",
    "drop",
    "F",
    "%",
    "\u{200b}",
    "８",
    "é",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn odds_and_range_match_enumeration(sample in rolls()) {
        let roll = roll(&sample.text);
        let odds = roll.odds().unwrap();
        prop_assert_ne!(odds.method(), Method::Simulated);
        for &value in sample.odds.keys().chain(odds.values()) {
            close(odds.chance(value..=value), sample.odds.get(&value).copied().unwrap_or(0.0), 1e-9, &format!("{} = {value}", sample.text));
        }
        let (least, most) = (sample.odds.keys().next().copied(), sample.odds.keys().last().copied());
        // Where dice can explode without end, the range is found die by die, and may be wider.
        let is_finite = odds.method() == Method::Exact && !sample.text.replace("!o", "").contains('!');
        for (low, high) in [roll.range(), (odds.min(), odds.max())] {
            if is_finite {
                prop_assert_eq!((low, high), (least, most), "{}", sample.text);
            }
            prop_assert!(low <= least && (high.is_none() || high >= most), "{}: {low:?} to {high:?}", sample.text);
        }
    }

    #[test]
    fn the_roller_matches_the_odds(sample in rolls()) {
        const ROLLS: usize = 2000;
        let roll = roll(&sample.text);
        let odds = roll.odds().unwrap();
        let mut totals = roll.sample(ROLLS, &mut Roller::seeded(1)).unwrap();
        prop_assert_eq!(roll.roll(&mut Roller::seeded(1)).unwrap().total(), totals[0]);
        totals.sort_unstable();
        // By the Dvoretzky–Kiefer–Wolfowitz bound, a fair roller strays this far once in a million.
        for &value in odds.values().iter().take(300).chain(&totals) {
            let seen = totals.partition_point(|&total| total <= value) as f64 / ROLLS as f64;
            close(seen, odds.chance(..=value), 0.061, &sample.text);
        }
        prop_assert!(totals.iter().all(|total| odds.values().binary_search(total).is_ok()), "{}", sample.text);
    }
}

fn reads_or_points_at_the_cause(text: &str) {
    match Line::parse_with(text, |_| Some("1d4 + 1".to_owned())) {
        Ok(line) => {
            assert_eq!(Line::parse(&line.to_string()).as_ref(), Ok(&line), "{text}");
            assert!(line.hints().all(|hint| text.get(hint.span()).is_some()), "{text}");
        }
        Err(error) => assert!(text.get(error.span()).is_some(), "{text}: {error:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn any_unicode_is_read_or_refused(text in prop::collection::vec(any::<char>(), 0..12)) {
        reads_or_points_at_the_cause(&format!("2d6{}", String::from_iter(text)));
    }

    #[test]
    fn any_run_of_tokens_is_read_or_refused(tokens in prop::collection::vec(prop::sample::select(&TOKENS[..]), 1..8)) {
        reads_or_points_at_the_cause(&tokens.concat());
        reads_or_points_at_the_cause(&format!("3d6{}", tokens.concat()));
    }
}
