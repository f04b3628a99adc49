//! The sentence of a Multiattack, which says how many of which attacks are made.

use astragal_engine::name_key;

use super::titles::Entry;
use super::words::{Scan, Words};
use super::{Monster, Repeated};

const COUNTS: [&str; 10] = [
    "one|once",
    "two|twice",
    "three|thrice",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
];
/// A card's `if`s nest one deeper for each.
const MOST_CHOICES: usize = 8;
const LONGEST_SENTENCE: usize = 80;
const MOST_ATTACKS: i64 = 20;
const OWNED: &str = "its|his|her|their|a|an|the?";

fn count(words: Words) -> Option<(i64, Words)> {
    let spelt = (1..).zip(COUNTS).find_map(|(count, word)| Some((count, words.after(word)?)));
    spelt.or(words.number()).filter(|(count, _)| (1..=MOST_ATTACKS).contains(count))
}

/// What one clause of the sentence says.
enum Clause {
    Attacks(Repeated),
    /// `three attacks`, with any of these, and whether the next clauses name them.
    Total(Repeated, bool),
}

impl Monster {
    pub(super) fn read_multiattack(&mut self, entry: &Entry) {
        let mut sentences =
            entry.body.sentences().map(|sentence| sentence.within(LONGEST_SENTENCE));
        let is_attacking = |sentence: &Words| {
            sentence.has("makes|make|attacks")
                || self.clauses(sentence).is_some_and(|read| !read.0.is_empty())
        };
        let read = sentences
            .by_ref()
            .take(4)
            .find(is_attacking)
            .and_then(|sentence| self.routine_in(sentence));
        let text = entry.words.within(LONGEST_SENTENCE).text();
        let Some((routine, is_whole)) = read else {
            return self
                .notes
                .push(format!("This names no one set of attacks, so it has no card: {text}"));
        };
        self.routine = routine;
        if !is_whole
            || sentences.take(3).any(|sentence| sentence.has("make|makes|use|uses|replace|attacks"))
        {
            self.notes.push(format!("Its card makes the first set of attacks in: {text}"));
        }
    }

    /// The attacks of `sentence`, and whether those are all that it tells of. `None` unless every number is accounted for.
    fn routine_in(&self, sentence: Words) -> Option<(Vec<Repeated>, bool)> {
        if sentence.has("only|if|each|instead|replace|many|number") {
            return None;
        }
        let (clauses, is_whole) = self.clauses(sentence)?;
        let mut routine = Vec::new();
        // What is left of the last total, once the attacks that follow it are taken off.
        let mut open: Option<(Repeated, i64)> = None;
        for clause in clauses.into_iter().map(Some).chain([None]) {
            if let (Some(Clause::Attacks(named)), Some((_, left @ 1..))) = (&clause, &mut open) {
                *left -= named.count;
            } else if let Some((total, left)) = open.take().filter(|(_, left)| *left != 0) {
                (left == total.count && !total.choices.is_empty()).then(|| routine.push(total))?;
            }
            match clause {
                Some(Clause::Attacks(named)) => routine.push(named),
                Some(Clause::Total(total, true)) => open = Some((total.clone(), total.count)),
                Some(Clause::Total(total, false)) => {
                    (!total.choices.is_empty()).then(|| routine.push(total))?
                }
                None => {}
            }
        }
        (!routine.is_empty()).then_some((routine, is_whole))
    }

    /// The clauses up to any `or` between two sets of attacks, and whether nothing else is done.
    fn clauses(&self, sentence: Words) -> Option<(Vec<Clause>, bool)> {
        let (mut clauses, mut rest, mut is_whole) = (Vec::new(), sentence, true);
        while !rest.is_empty() {
            if rest.begins("or") && !clauses.is_empty() {
                return Some((clauses, false));
            }
            match self.clause(rest) {
                Some((clause, after)) => {
                    clauses.push(clause);
                    rest = after;
                }
                None if count(rest).is_some() && !rest.skip(1).begins("use|uses") && is_whole => {
                    return None;
                }
                None => {
                    is_whole &= !rest.begins("uses|use|casts|cast");
                    rest = rest.skip(1);
                }
            }
        }
        Some((clauses, is_whole))
    }

    fn clause<'a>(&self, words: Words<'a>) -> Option<(Clause, Words<'a>)> {
        let made = |choices, count| Repeated { choices, count };
        // `uses Frost Ray twice`, and `attacks twice with its claws`.
        if let Some(named) = words.after("uses|use|attacks|bites") {
            if let Some((times, rest)) = count(named)
                .filter(|_| named.begins("once|twice|thrice") || named.skip(1).begins("times"))
            {
                return self.with_weapon(times, rest.after("times?")?, None);
            }
            let (choices, rest) = self.choices(named.after("with?")?.after(OWNED)?)?;
            let times = count(rest)
                .filter(|_| rest.begins("once|twice|thrice") || rest.skip(1).begins("times"));
            let (times, rest) = times.unwrap_or((1, rest));
            return Some((Clause::Attacks(made(choices, times)), rest));
        }
        let (times, rest) = count(words).or(Some(1).zip(words.after("a|an")))?;
        if let Some((choices, rest)) = self.choices(rest.after("melee|ranged? weapon?")?) {
            return Some((Clause::Attacks(made(choices, times)), rest));
        }
        let range =
            rest.first().filter(|word| word.is("melee|ranged") && !rest.skip(1).begins("or"));
        let after = rest.after("melee|ranged? or? melee|ranged? weapon|spell? attack|attacks");
        let after = after.or(Some(rest).filter(|rest| rest.begins("with|using")))?;
        self.with_weapon(times, after, range.map(|word| word.is("ranged")))
    }

    /// `times` attacks with what `rest` names or, if it names none, with any that `is_ranged` allows.
    fn with_weapon<'a>(
        &self,
        times: i64,
        rest: Words<'a>,
        is_ranged: Option<bool>,
    ) -> Option<(Clause, Words<'a>)> {
        if let Some(named) = rest.after(",? with|using either?") {
            let named = named.after("any? combination? of?")?;
            let (choices, rest) = self.choices(named.after(OWNED)?)?;
            return Some((Clause::Attacks(Repeated { choices, count: times }), rest));
        }
        let suits = |index: &usize| {
            let attack = &self.attacks[*index];
            is_ranged
                .is_none_or(|is_ranged| if is_ranged { attack.is_ranged } else { attack.is_melee })
        };
        let choices = self.distinct((0..self.attacks.len()).filter(suits));
        let is_named_next = rest.after(":|,|-|(").and_then(count).is_some();
        Some((Clause::Total(Repeated { choices, count: times }, is_named_next), rest))
    }

    /// The attacks of `Scimitar or Shortbow`, and what follows them.
    fn choices<'a>(&self, words: Words<'a>) -> Option<(Vec<usize>, Words<'a>)> {
        let (first, mut rest) = self.attack_named(words)?;
        let (mut choices, mut sure) = (vec![first], (1, rest));
        while let Some(joint) = rest.after("attack|attacks? ,|or or? with?") {
            let Some((other, after)) = self.attack_named(joint.after(OWNED)?) else { break };
            choices.push(other);
            if rest.before(joint).has("or") {
                sure = (choices.len(), after);
            }
            rest = after;
        }
        Some((self.distinct(choices.into_iter().take(sure.0)), sure.1.after("attack|attacks?")?))
    }

    /// Those of `places` whose names differ, as the choices of an ask must.
    fn distinct(&self, places: impl Iterator<Item = usize>) -> Vec<usize> {
        let key = |place: usize| {
            name_key(&self.attacks[place].name.replace(|c: char| !c.is_alphanumeric(), ""))
        };
        let mut kept: Vec<usize> = Vec::new();
        for place in places {
            if kept.len() < MOST_CHOICES && kept.iter().all(|&other| key(other) != key(place)) {
                kept.push(place);
            }
        }
        kept
    }

    /// The attack whose name `words` begin with, in the singular or the plural, and what follows.
    fn attack_named<'a>(&self, words: Words<'a>) -> Option<(usize, Words<'a>)> {
        let key =
            |name: &str| name.to_lowercase().replace("ves", "f").trim_end_matches('s').to_owned();
        let named = |length: usize| {
            let name = key(&words.get(..length)?.text());
            let place = self.attacks.iter().position(|attack| key(&attack.name) == name)?;
            Some((place, words.skip(length)))
        };
        (1..=5).rev().find_map(named)
    }
}
