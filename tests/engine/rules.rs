//! Lines with rules: what they share, how they read, and where they stop.

use std::fmt::Write;

use astragal::{Answer, Budget, ErrorKind, Line, Method, Roll, Roller};

use crate::support::{close, roll};

fn read(text: &str) -> Result<Line, astragal::Error> {
    let saved = [
        ("a", "100"),
        ("tn", "8"),
        ("Twin", "let a = d1000; @a - @a + d2"),
        ("Gem", "d2 -> Ruby | Pearl # stones"),
        ("Blast", "?{Level|3}d6"),
    ];
    Line::parse_with(text, |name| {
        saved.iter().find(|each| each.0 == name).map(|each| each.1.to_owned())
    })
}

fn totals(text: &str, seed: u64) -> Vec<i64> {
    let outcomes = read(text).unwrap().roll(&mut Roller::seeded(seed)).unwrap();
    outcomes.iter().map(|outcome| outcome.total()).collect()
}

#[test]
fn a_let_is_thrown_once_for_the_line_and_anew_for_each_repeat_round_it() {
    for seed in 0..20 {
        let shared = totals(
            "let a = d1000000; let b = @a + d1000; 2#@a; if(d2 = 1, @b, @b); d6; @b - @a",
            seed,
        );
        assert_eq!((shared[1], shared[2]), (shared[0], shared[0] + shared[4]));
        let repeated = totals("let a = d1000000; 2#(let b = d1000000; @a; @b; @b)", seed);
        assert_eq!(
            (repeated[3], repeated[2], repeated[5]),
            (repeated[0], repeated[1], repeated[4])
        );
        assert_ne!(repeated[1], repeated[4]);
        let hidden = totals("@a; let a = d6 + 1000; @a; @Twin", seed);
        assert!(hidden[0] == 100 && hidden[1] > 1000 && hidden[2] <= 2, "{hidden:?}");
    }
    let twice = read("@Twin + @Twin").unwrap().rolls().next().unwrap().odds().unwrap();
    assert_eq!(twice.probabilities(), [0.25, 0.5, 0.25]);
}

#[test]
fn a_result_shows_the_dice_of_a_let_once_and_throws_one_branch() {
    let outcomes =
        read("let r = 2d{3} ; highest(@r); @r + if(@r > 5, d{1}, 50d6) -> 7: [[@Gem]]").unwrap();
    let outcomes = outcomes.roll(&mut Roller::seeded(1)).unwrap();
    assert_eq!(outcomes[0].to_string(), "r: [3, 3]; highest(r) = 3");
    assert_eq!(outcomes.iter().map(|outcome| outcome.dice().count()).collect::<Vec<_>>(), [2, 2]);
    assert!(matches!(outcomes[1].words(), Some("Ruby" | "Pearl")));
    let uncovered = roll("d4 -> 9: Nine").roll(&mut Roller::seeded(1)).unwrap();
    assert_eq!(uncovered.words(), None);
}

#[test]
fn what_release_one_read_is_read_the_same() {
    for (text, canonical) in [
        ("2d6 fire and brimstone", "2d6[fire and brimstone]"),
        ("1d8 count or pool", "1d8[count or pool]"),
        ("1d20!=20", "1d20!20"),
        ("5d10>=@tn", "5d10 >= 8"),
        ("5d10>=(4+4)", "5d10 >= 4 + 4"),
        ("@tn#2d6", "(8) # 2d6"),
        ("2#(d6 + 1) * 2", "2#(1d6 + 1) * 2"),
        ("2#(d6[a;b]); d8 # x -> y | z", "2#1d6[a;b]; 1d8 # x -> y | z"),
    ] {
        assert_eq!(read(text).unwrap().to_string(), canonical, "{text}");
    }
}

#[test]
fn an_answer_never_changes_the_reading() {
    for (text, each_die, added) in [
        ("?{N}d10>=8 + 2", 0.3, 2.0),
        ("?{N}d20cs<=12", 0.6, 0.0),
        ("?{N}d20>=15 + 1", 0.3, 1.0),
        ("let n = ?{N}; @{n}d6>=1", 1.0, 0.0),
        ("{?{N}#d4}>=4", 0.25, 0.0),
    ] {
        for dice in 1..=3 {
            let asked = Roll::parse_answered(text, &[("n", Answer::Number(dice))]).unwrap();
            let answered = asked.plus(&roll("0")).unwrap();
            for odds in [asked.odds(), roll(&answered.to_string()).odds()] {
                close(odds.unwrap().mean(), dice as f64 * each_die + added, 1e-12, text);
            }
        }
    }
    close(roll("2d6>=?{Target|7}").odds().unwrap().mean(), 0.0, 0.0, "no die reaches 7");
}

#[test]
fn asks_are_shared_by_name_and_refuse_what_does_not_fit() {
    let line = read("?{level} + @Blast; (1..4) + (1..4); ?{Aim|Low,0|High,d4}").unwrap();
    let asks: Vec<_> =
        line.asks().iter().map(|ask| format!("{}: {}", ask.name(), ask.default())).collect();
    assert_eq!(asks, ["level: 3", "1..4: 1", "1..4 (2): 1", "Aim: Low"]);
    let answered =
        |name, answer| Roll::parse_answered("?{A|1..8} + ?{B|x,1|y,d4}", &[(name, answer)]);
    assert_eq!(
        answered("b", Answer::Choice("Y".into())).unwrap().to_string(),
        "?{A|1..8} + ?{B|y,d4|x,1}"
    );
    assert_eq!(answered("A", Answer::Number(9)).unwrap_err().kind(), ErrorKind::Value);
    assert_eq!(answered("B", Answer::Number(1)).unwrap_err().kind(), ErrorKind::Value);
    assert_eq!(answered("C", Answer::Number(1)).unwrap_err().kind(), ErrorKind::Name);
    // An answer, or a condition, can rule out what would break.
    assert_eq!(roll("if(?{D} > 0, 12 / ?{D}, 0)").range(), (Some(0), Some(0)));
    close(
        roll("let n = d4 - 2; if(@n > 0, (@n)d6, 0)").odds().unwrap().mean(),
        3.5 * 0.75,
        1e-12,
        "narrowed",
    );
}

#[test]
fn what_does_not_fit_the_budget_is_estimated_and_says_so() {
    let rule = roll("let r = 30d20; matches(@r) -> 1: Never | count(@r = 1) > 0: One | else: None");
    let odds = rule.odds_within(Budget::new(30_000_000, 1 << 20)).unwrap();
    assert_eq!(odds.method(), Method::Simulated);
    close(odds.outcomes()[2].chance(), 0.95_f64.powi(30), 2.0 * odds.margin().unwrap(), "no ones");
    close(rule.odds().unwrap().outcomes()[2].chance(), 0.95_f64.powi(30), 1e-12, "no ones");
}

#[test]
fn large_pools_match_arithmetic() {
    let mean = |text: &str| {
        let odds = roll(text).odds().unwrap();
        assert_ne!(odds.method(), Method::Simulated, "{text}");
        odds.mean()
    };
    // Two different dice are a 5 or 6, and a 1.
    close(
        mean("let r = 60d6; count(@r >= 5) * count(@r = 1)"),
        60.0 * 59.0 / 18.0,
        1e-9,
        "product",
    );
    close(mean("sets(40d20, 1)"), 20.0 * (1.0 - 0.95_f64.powi(40)), 1e-9, "distinct faces");
    close(mean("let r = 30d6!; count(@r >= 5) * 100 + count(@r = 1)"), 1206.0, 1e-9, "exploding");
    close(mean("let r = 12d8; @r - highest(@r, 5) - lowest(@r, 7)"), 0.0, 0.0, "ranks");
    let lowest: f64 =
        (1..=6).map(|face| (f64::from(7 - face) / 6.0).powi(14) * f64::from(9 - face) / 8.0).sum();
    close(mean("{14#d6, d8}dl1"), 14.0 * 3.5 + 4.5 - lowest, 1e-9, "unlike dice");
}

#[test]
fn lines_past_a_limit_are_refused() {
    let many = |count, each: &dyn Fn(usize) -> String| (0..count).map(each).collect::<String>();
    let doubling = many(40, &|n| format!("let p{} = pool(@p{n}, @p{n}); ", n + 1));
    let nested = many(12, &|n| {
        format!("?{{a{n}|x,{}|y,0}} + ", format!("?{{a{}}} + ", n + 1).repeat(9) + "0")
    });
    for (within, past) in [
        (
            many(100, &|n| format!("let a{n} = 1; ")) + "1",
            many(101, &|n| format!("let a{n} = 1; ")) + "1",
        ),
        (
            many(20, &|n| format!("?{{a{n}}} + ")) + "1",
            many(21, &|n| format!("?{{a{n}}} + ")) + "1",
        ),
        (
            format!("d6 -> 0: a{}", "|1: a".repeat(999)),
            format!("d6 -> 0: a{}", "|1: a".repeat(1000)),
        ),
        (
            format!("?{{a{}}}", many(100, &|n| format!("|{n}"))),
            format!("?{{a{}}}", many(101, &|n| format!("|{n}"))),
        ),
        ("{1000#1}".to_owned(), "{1000#{1000#1}}".to_owned()),
        ("let r = 10000d6; 9#@r".to_owned(), "let r = 10000d6; 200#@r".to_owned()),
        ("if(d2 = 1, 9999d6, 9999d6)".to_owned(), "if(d2 = 1, 10000d6, 0)".to_owned()),
        ("let p0 = d6; pool(@p0, @p0)".to_owned(), format!("let p0 = d6; {doubling}@p40")),
        ("?{a|x,?{b}|y,0}".to_owned(), nested + "0"),
    ] {
        assert!(read(&within).is_ok(), "{within}: {:?}", read(&within).err());
        assert_eq!(
            read(&past).map(drop).map_err(|error| error.kind()),
            Err(ErrorKind::Limit),
            "{past}"
        );
    }
}

#[test]
fn rules_read_back_and_in_plain_words() {
    let texts = [
        "let hope = d12;\nlet fear = d12; @hope + @fear; @hope > @fear",
        "let unused = d6; let n = d20; if(@n = 20 or not(@n != 1), 4d6, mod(@n, 3))",
        "4#(let n = d20; @n + 4 vs 16 # hit; d6 + 2 # damage)",
        "let r = pool(2d6, d8); count(@r>=5) + lowest(where(@r > 1), 2) - wins(@r, {2#4d6h3})",
        "count(3d{Hit, crit hit, 1 effect, -}, hti) + count(2d6!>=5) + highest(d6, d8)",
        "let tn = d4 + 2; 5d6!kh(2+2)cs>=@tn; 5d10>=@tn",
        "d6 → 6-: \"Say \"\"no\"\"; run\" | 7+: Never.",
        "d8 -> -2..1: 10\" pole (old) | >= 7 and <= 7: [[d4]] × [[@Gem]] | 3: 10\" pole (old) # loot",
        "d6*10+d2 -> a|b|c|d|e|f|g|h|i|j|k|l",
        "2#@Gem; @Gem + @Twin",
        "?{Dice|2 in 1..8}d6 + @Blast + ?{Dice|5}",
    ];
    let mut report = String::new();
    for text in texts {
        let line = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(Line::parse(&line.to_string()).as_ref(), Ok(&line), "{text}");
        writeln!(report, "{line}\n  {}", line.describe()).unwrap();
        for hint in line.hints() {
            assert!(hint.fix().is_none_or(|fix| read(fix).is_ok()), "{hint:?}");
            writeln!(
                report,
                "  `{}`: {hint} → {}",
                &text[hint.span()],
                hint.fix().unwrap_or("none")
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(report);
}
