//! The figures at the head of a block: AC, hit points, scores, saves, skills and defences.

use super::Monster;
use super::amounts::{Found, Sum, TYPES};
use super::words::{Scan, Word, Words};
use crate::combat::Rules;
use crate::damage::{CRITICAL_HITS, DefenceKind};

pub(super) const ABILITIES: [(&str, &str); 6] = [
    ("Str", "str|strength"),
    ("Dex", "dex|dexterity"),
    ("Con", "con|constitution"),
    ("Int", "int|intelligence"),
    ("Wis", "wis|wisdom"),
    ("Cha", "cha|charisma"),
];
pub(super) const THREE_SAVES: [(&str, &str); 3] =
    [("Fort", "fort|fortitude"), ("Ref", "ref|reflex"), ("Will", "will")];
const LABELS: &str = "damage|condition|senses|languages|challenge|cr|gear|immunities|immune|resistances|resist|weaknesses|vulnerabilities|speed|sr|offense|actions|traits|skills|saves|abilities";

pub(super) type Bonuses = Vec<(String, i64)>;

/// What follows each `label` in them, and its colon.
fn labelled<'a>(words: Words<'a>, label: &'a str) -> impl Iterator<Item = Words<'a>> {
    words.tails().filter_map(move |tail| tail.after(label)?.after(":?"))
}

/// The same, but not for a shield or a mount, whose figures stand in brackets or beside a Hardness and a BT.
fn own_figures<'a>(words: Words<'a>, label: &'a str) -> impl Iterator<Item = Words<'a>> {
    labelled(words, label).filter(move |rest| {
        let before = words.before(rest);
        let near = before.skip(before.len().saturating_sub(20));
        let is_aside = near.iter().rfind(|word| word.is("(|)")).is_some_and(|last| last.is("("));
        !is_aside && !rest.skip(1).begins(",|;|(? bt")
    })
}

/// A figure that goes on, as `11 + the spell's level` does, is none.
fn whole(words: Words) -> Option<(i64, Words)> {
    let (number, rest) = words.number()?;
    match rest.after(",").and_then(Scan::number).filter(|_| rest[1].text.len() == 3) {
        Some((units, rest)) => Some((1000 * number + units, rest)),
        None => (!rest.begins("+|plus")).then_some((number, rest)),
    }
}

/// One ability's modifier and, in the wording of 2024, its save.
fn score(words: Words) -> Option<(Option<i64>, Option<i64>, Words)> {
    let words = words.after(":?")?;
    if let Some((modifier, rest)) = words.signed() {
        return Some((Some(modifier), None, rest));
    }
    let Some((score, rest)) = words.number() else {
        return Some((None, None, words.after("-|Ø")?));
    };
    let Some((modifier, rest)) = rest.after("(?")?.signed() else {
        return Some((Some(score.div_euclid(2) - 5), None, rest.past_aside()));
    };
    let save = rest.signed().or(rest.number());
    Some((Some(modifier), save.map(|save| save.0), save.map_or(rest, |save| save.1).after(")?")?))
}

/// The checks and the saves, from scores that follow each name or stand in a row below them all.
fn scores(words: Words) -> Option<(Bonuses, Bonuses)> {
    let row = ABILITIES.iter().try_fold(words, |rest, (_, spelt)| rest.after(spelt));
    let (mut checks, mut saves, mut rest) = (Vec::new(), Vec::new(), row.unwrap_or(words));
    for (name, spelt) in ABILITIES {
        if row.is_none() {
            rest = rest
                .after(",|;? ability? score? mod? save? mod? save? mod? save?")?
                .after(spelt)?;
        }
        let (modifier, save, after) = score(rest)?;
        checks.extend(modifier.map(|modifier| (name.to_owned(), modifier)));
        saves.extend(save.or(modifier).map(|save| (name.to_owned(), save)));
        rest = after;
    }
    Some((checks, saves))
}

/// As `Perception +4, Knowledge (planes) +9`.
/// Gives too what follows them, if that goes on like the list and could not be read.
fn listed(mut rest: Words) -> (Bonuses, Words) {
    let mut bonuses = Vec::new();
    while bonuses.len() < 40 {
        let name = rest.within(10).until("+|-|,|;|.");
        let signed = rest.skip(name.len()).after(",|:?").and_then(Scan::signed);
        let Some((bonus, after)) = signed.filter(|_| !name.is_empty()) else { break };
        bonuses.push((name.capitalised(), bonus));
        rest = after.past_aside().after(",").unwrap_or(&[]);
    }
    let line =
        rest.chunk_by(|_, next| !next.starts_line).next().unwrap_or(&[]).within(40).until(";|.");
    (bonuses, if line.tails().any(|tail| tail.signed().is_some()) { line } else { &[] })
}

fn first_number(words: Words) -> Option<i64> {
    words.tails().find_map(Scan::number).map(|found| found.0)
}

impl Monster {
    /// `head` is the part of `block` in which its defences can stand.
    pub(super) fn read_figures(&mut self, head: Words, block: Words) {
        let mut armour = own_figures(head, "armor|armour class").chain(own_figures(head, "ac"));
        self.ac = armour.find(|rest| rest.number().is_some()).and_then(whole).map(|ac| ac.0);
        self.read_hit_points(head);
        let scored = block.tails().filter(|tail| tail[0].is(ABILITIES[0].1)).find_map(scores);
        (self.checks, self.saves) = scored.unwrap_or_default();
        let bonus = |label: &str| labelled(head, label).find_map(Scan::signed).map(|found| found.0);
        if self.rules == Rules::Fifth {
            for (name, bonus) in labelled(head, "saving throws")
                .chain(labelled(head, "saves"))
                .take(1)
                .flat_map(|list| self.read_list("saves", list))
                .collect::<Bonuses>()
            {
                let is_same = |own: &&mut (String, i64)| {
                    name.to_lowercase().starts_with(&own.0.to_lowercase())
                };
                match self.saves.iter_mut().find(is_same) {
                    Some(own) => own.1 = bonus,
                    None => self.saves.push((name, bonus)),
                }
            }
        } else {
            self.saves = THREE_SAVES
                .iter()
                .filter_map(|(name, spelt)| Some((name.to_string(), bonus(spelt)?)))
                .collect();
        }
        let is_list = |list: &Words| list.within(10).tails().any(|tail| tail.signed().is_some());
        let skills = labelled(block, "skills").find(is_list);
        self.skills = skills.map(|list| self.read_list("skills", list)).unwrap_or_default();
        self.initiative = match self.rules {
            Rules::Pathfinder2 => bonus("perception"),
            _ => bonus("initiative|init").or(self
                .checks
                .iter()
                .find(|check| check.0 == "Dex")
                .map(|check| check.1)),
        };
        self.read_defences(head);
    }

    fn read_list(&mut self, what: &str, words: Words) -> Bonuses {
        let (bonuses, unread) = listed(words);
        if !unread.is_empty() {
            self.notes.push(format!("Of its {what}, this was not read: {}", unread.text()));
        }
        bonuses
    }

    fn read_hit_points(&mut self, head: Words) {
        let mut points = own_figures(head, "hit points").chain(own_figures(head, "hp"));
        let (hp, dice) = match labelled(head, "hit dice").next() {
            Some(dice) => {
                let stated =
                    dice.within(30).tails().filter_map(whole).find(|(_, rest)| rest.begins("hp"));
                (stated.map(|hp| hp.0), Some(dice))
            }
            None => {
                let stated = points.find(|rest| rest.number().is_some()).and_then(whole);
                let dice = stated.and_then(|(_, rest)| rest.after("("));
                // Pathfinder 1 counts the dice first, as in `9 HD; 4d8+5d10+27`.
                (stated.map(|hp| hp.0), dice.map(|dice| dice.skip(1).after("hd ;").unwrap_or(dice)))
            }
        };
        self.hp = hp;
        let Some((dice, (sum, rest))) = dice.and_then(|dice| Some((dice, Sum::read(dice)?))) else {
            return;
        };
        if sum.has_dice && rest.begins("(|)|;") {
            dice.before(rest).mark_used();
            if let Some(hp) =
                hp.filter(|hp| self.rules == Rules::Fifth && i128::from(*hp) != sum.mean().max(1))
            {
                self.notes.push(format!(
                    "Its hit dice average {}. The counter starts at the {hp} that it states.",
                    sum.mean()
                ));
            }
            self.hit_dice = Some(sum);
        }
    }

    fn read_defences(&mut self, head: Words) {
        let has_amounts = self.rules != Rules::Fifth;
        for (label, kind) in [
            ("immunities|immunity|immune", DefenceKind::Immune),
            (
                "resistances|resistance|resist",
                if has_amounts { DefenceKind::Reduce } else { DefenceKind::Resist },
            ),
            ("vulnerabilities|vulnerability", DefenceKind::Vulnerable),
            ("weaknesses|weakness", DefenceKind::Weakness),
        ] {
            let Some(list) =
                labelled(head, label).find(|list| !list.begins("vs|+") && list.number().is_none())
            else {
                continue;
            };
            let list = list.within(60).until(".");
            let end = list.iter().position(|word| {
                word.is(LABELS) && word.is_capital() || word.is("immunity|resistance|vulnerability")
            });
            let mut depth = 0;
            let is_between = |word: &Word| {
                depth += i32::from(word.is("(")) - i32::from(word.is(")"));
                depth <= 0 && word.is(if self.rules == Rules::Pathfinder2 { ",|;" } else { ";" })
            };
            let groups: Vec<Words> =
                list.within(end.unwrap_or(usize::MAX)).split(is_between).collect();
            // In Pathfinder 2, each number may serve the types before it too.
            for (index, group) in groups.iter().enumerate() {
                let later = groups[index..].iter().find_map(|group| first_number(group));
                self.read_defence(kind, group, later);
            }
        }
        let reduction = labelled(head, "dr")
            .chain(labelled(head, "damage reduction"))
            .find(|rest| rest.number().is_some());
        let Some((amount, rest)) = reduction.and_then(Scan::number) else { return };
        let past =
            rest.after("/ cold? iron|magic|silver|adamantine|bludgeoning|piercing|slashing|-");
        match past.filter(|after| !after.begins("and|or")) {
            Some(after) => {
                let against = format!("physical (except {})", rest.before(after).skip(1).text());
                self.defences.push((
                    DefenceKind::Reduce,
                    against.replace(" (except -)", ""),
                    Some(amount),
                ));
            }
            None => self.notes.push(format!(
                "As a target, it lacks its DR {amount}{}.",
                rest.within(4).until(";|,").text()
            )),
        }
    }

    /// `later` is the first number in it or after it.
    fn read_defence(&mut self, kind: DefenceKind, group: Words, later: Option<i64>) {
        let takes_amount = matches!(kind, DefenceKind::Reduce | DefenceKind::Weakness);
        let named = group.until("(|from|that|while");
        let condition = match group.skip(named.len()) {
            [] => Some(String::new()),
            rest if rest.begins("from nonmagical") => Some(format!(" {}", rest.text())),
            rest if rest.begins("( except") => Some(format!(" {}", rest.until(";|)").text() + ")")),
            _ => None,
        };
        let against = |tail: Words| match () {
            _ if tail.begins("critical hits|hit") => Some(CRITICAL_HITS.to_owned()),
            _ if tail.begins("cold iron") => Some("cold iron".to_owned()),
            _ if tail.begins("all")
                && !tail.skip(1).begins("damage")
                && tail.skip(1).number().is_none() =>
            {
                None
            }
            _ => (tail[0].is(TYPES) || tail[0].is("physical|all|bleed|silver"))
                .then(|| tail[0].text.to_lowercase()),
        };
        let amount = |tail| first_number(tail).or(later).filter(|_| takes_amount);
        let found: Vec<_> =
            named.tails().filter_map(|tail| Some((against(tail)?, amount(tail)))).collect();
        let is_plain = !named.has("nonmagical|except")
            && Found::all_in(group).next().is_none()
            && found.iter().all(|each| each.1.is_some() == takes_amount);
        match condition.filter(|_| is_plain && !found.is_empty()) {
            Some(condition) => {
                let defence = |(against, amount)| (kind, format!("{against}{condition}"), amount);
                self.defences.extend(found.into_iter().map(defence));
            }
            None if !group.is_empty() && (takes_amount || !found.is_empty()) => {
                self.notes.push(format!("As a target, it lacks the defence “{}”.", group.text()));
            }
            None => {}
        }
        if group.has("double resistance") {
            self.notes.push(format!("As a target, it does not double “{}”.", group.text()));
        }
    }
}
