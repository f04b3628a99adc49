//! Every limit, just inside and just past.

use astragal::{ErrorKind, Line, Method, Roll, Roller};

use crate::support::{close, roll};

#[track_caller]
fn edge(inside: &str, past: &str, named: &str) {
    let names = |name: &str| {
        Some(if name == "long" { format!("1{}", " ".repeat(9_000)) } else { "(1)".to_owned() })
    };
    assert_eq!(Line::parse_with(inside, names).err(), None);
    let error = Line::parse_with(past, names).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(named), "{error:?}");
}

#[test]
fn text_is_limited_as_typed_as_expanded_and_as_canonical() {
    edge(&format!("1{}", "\u{a0}".repeat(19_999)), &format!("1{}", " ".repeat(20_000)), "20,000");
    edge(
        &format!("@long+@long{}", " ".repeat(1_993)),
        &format!("@long+@long{}", " ".repeat(1_994)),
        "20,000",
    );
    edge(&format!("1000{}", "+1".repeat(4_999)), &format!("10000{}", "+1".repeat(4_999)), "20,000");
}

#[test]
fn nesting_is_limited() {
    let nested = |depth, core| format!("{}{core}{}", "(".repeat(depth), ")".repeat(depth));
    edge(&nested(32, "1"), &nested(33, "1"), "32");
    edge(&nested(30, "@a"), &nested(31, "@a"), "32");
}

#[test]
fn dice_throws_results_and_modifiers_are_limited() {
    edge("10000d6", "10001d6", "10,000 dice");
    edge("100#50d6; 5000d4", "100#50d6; 5001d4", "10,000 dice");
    edge("(1d9999)d6", "(1d10000)d6", "10,000 dice");
    edge("d100000rr<100000", "d100001rr<100001", "100,000 throws");
    edge("10000d10!>1", "10000d11!>1", "100,000 throws");
    edge("999#d6; 1", "1000#d6; 1", "1,000 results");
    edge(&format!("d6{}", "ro1".repeat(32)), &format!("d6{}", "ro1".repeat(33)), "32 modifiers");
}

#[test]
fn faces_counts_divisors_and_values_are_limited() {
    edge("d1000000", "d1000001", "1,000,000 faces");
    edge("d(d4)", "d(d4-1)", "at least 1 face");
    edge("(d4-1)d6", "(d4-2)d6", "negative");
    edge("(0*d6!)d6", "(d6!)d6", "bound");
    edge("6/(d2-3)", "6/(d2-2)", "leave out 0");
    edge("9007199254740991", "9007199254740992", "largest value allowed");
    edge("-9007199254740989 - d2 + 5", "-9007199254740990 - d2 + 5", "largest value allowed");
}

#[test]
fn an_explosion_past_the_largest_value_is_an_error_when_rolled() {
    assert_eq!(
        roll("d2! * 9007199254740991").sample(64, &mut Roller::seeded(1)).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn samples_are_limited() {
    assert_eq!(roll("d6").sample(1_000_000, &mut Roller::seeded(1)).unwrap().len(), 1_000_000);
    for (text, times) in [("d6", 1_000_001), ("100d6 + 1", 1_000_000)] {
        assert_eq!(
            roll(text).sample(times, &mut Roller::seeded(1)).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}

#[test]
fn big_rolls_get_the_best_method_that_fits() {
    use Method::{Exact, Simulated, Truncated};
    let cases = [
        ("1000d6", Exact, 3500.0),
        ("100d100", Exact, 5050.0),
        ("100d20h50", Exact, 772.108086),
        ("1000d100", Exact, 50_500.0),
        ("200d6!", Truncated, 840.0),
        ("10000d100", Truncated, 505_000.0),
        ("10000d1000000", Simulated, 5_000_005_000.0),
    ];
    for (text, method, mean) in cases {
        let odds = Roll::parse(text).unwrap().odds().unwrap();
        assert_eq!(
            (odds.method(), odds.margin().is_some()),
            (method, method == Simulated),
            "{text}"
        );
        close(
            odds.mean(),
            mean,
            odds.samples().map_or(1e-6, |samples| 5.0 * odds.std_dev() / (samples as f64).sqrt()),
            text,
        );
    }
}
