use super::*;

fn roll(text: &str) -> Roll {
    Roll::parse(text).unwrap()
}

fn values(outcome: &Outcome) -> Vec<i64> {
    outcome.dice().map(RolledDie::value).collect()
}

#[test]
fn a_roll_is_scored_from_its_throws_alone() {
    for seed in 0..50 {
        let thrown = roll("4d6").roll(&mut Roller::seeded(seed)).unwrap();
        let mut faces = values(&thrown);
        faces.sort_unstable();
        let scored = |text| roll(text).score(thrown.throws.clone()).unwrap().total();
        assert_eq!(
            roll("4d6").score(thrown.throws.clone()).unwrap().to_string(),
            thrown.to_string()
        );
        assert_eq!(scored("4d6h3 + 1"), faces[1..].iter().sum::<i64>() + 1);
        assert_eq!(scored("4d6cs>=5"), faces.iter().filter(|&&face| face >= 5).count() as i64);
    }
}

#[test]
fn throws_of_other_dice_are_refused() {
    let thrown = roll("4d6").roll(&mut Roller::seeded(1)).unwrap();
    for other in ["5d6", "4d8", "4d6 + d6"] {
        assert!(roll(other).score(thrown.throws.clone()).is_err(), "{other}");
    }
}

#[test]
fn a_crit_keeps_every_die_where_it_was() {
    for seed in 0..50 {
        let mut roller = Roller::seeded(seed);
        let damage = roll("(1d3)d6ro1! + 2d8 + 4");
        let hit = damage.roll(&mut roller).unwrap();
        let dice = |outcome: &Outcome| -> Vec<Vec<RolledDie>> {
            outcome.pools().map(|pool| pool.dice.clone()).collect()
        };
        let crit = |rule, roller: &mut Roller| damage.crit(&hit, rule, roller).unwrap().1;

        let doubled = dice(&crit(CritRule::DoubleDice, &mut roller));
        assert_eq!(doubled.len(), 6);
        assert_eq!([0, 1, 4].map(|pool| doubled[pool].clone()).to_vec(), dice(&hit));
        assert_eq!(crit(CritRule::DoubleTotal, &mut roller).total(), 2 * hit.total());
        assert_eq!(crit(CritRule::MaxPlusRoll, &mut roller).total(), hit.total() + 18 + 16);
    }
}

#[test]
fn only_damage_can_crit() {
    for text in ["2d6 + 3", "(8d6)/2", "{d8!, d6!}kh1", "max(1, d4 - 1)"] {
        assert!(roll(text).can_crit(), "{text}");
    }
    let others = ["5", "d20 + 5", "3d6 <= 10", "8d6cs>=5", "d6 + 8d6cs6", "(3d6 <= 10) * 4"];
    for text in others {
        assert!(!roll(text).can_crit(), "{text}");
    }
}

#[test]
fn luck_looks_the_way_that_the_check_does() {
    let luck = |text| {
        let outcome = roll(text).roll(&mut Roller::seeded(1)).unwrap();
        roll(text).as_good_as(&outcome).map(|(total, test)| format!("{total}: {}", test.words()))
    };
    assert_eq!(luck("7d1 <= 55").unwrap(), "7d1: 7 or less");
    assert_eq!(luck("7d1 < 3").unwrap(), "7d1: 7 or less");
    assert_eq!(luck("7d1 > 3").unwrap(), "7d1: 7 or more");
    assert_eq!(luck("7d1 + 1").unwrap(), "7d1 + 1: 8 or more");
    assert_eq!(luck("d6 > d6"), None);
}
