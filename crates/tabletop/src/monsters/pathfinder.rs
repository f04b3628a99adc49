//! The attacks and saves of Pathfinder 2, and of 3.5 with Pathfinder 1.

use super::amounts::{Found, PrintedDamage};
use super::figures::THREE_SAVES;
use super::words::{Scan, Word, WordKind, Words};
use super::{Attack, Monster, Repeated, SaveAction};

/// An amount that is followed by one of these is no damage of the hit itself.
const APART: &str = "str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|persistent|bleed|splash|rounds|levels|level|negative levels|ability|drain|temporary";
const NO_TITLE: &str = "the|a|an|each|any|all|it|if|when|this|creatures|effect|requirements|trigger|frequency|critical|success|failure|stage|dc|damage|fort|fortitude|ref|reflex|will|saving|once|as";
const MOST_IN_A_LINE: usize = 24;

fn without_actions(words: Words) -> Words {
    let words = words.past_aside();
    words.after("single|one|two -? action|actions").unwrap_or(words)
}

impl Monster {
    /// What `words` begin with, and each later part that `plus` or `and` adds on no condition.
    fn damage_in(&mut self, words: Words) -> PrintedDamage {
        let mut damage = PrintedDamage::default();
        for (at, tail) in words.tails().enumerate() {
            let is_added = at > 0 && words[at - 1].is("plus|and|,") && !words[..at].has("or|(");
            let is_dealt = |found: &Found| {
                let is_bare =
                    found.rest.is_empty() || found.rest.begins("plus|and|/|,|nonlethal|+");
                (found.is_damage || is_bare && (at == 0 || found.part.sum.has_dice))
                    && !found.rest.begins(APART)
                    && !found.is_conditional()
            };
            let found = Found::at(tail).filter(|found| (at == 0 || is_added) && is_dealt(found));
            damage.0.extend(found.map(|found| found.take(&mut self.notes)));
        }
        damage
    }

    /// As `Melee jaws +14 (reach), Damage 2d8+7 piercing`.
    pub(super) fn read_strikes(&mut self, block: Words) {
        for tail in block.tails().filter(|tail| tail[0].is("melee|ranged") && tail[0].is_capital())
        {
            let named = without_actions(tail.skip(1).after(":?").unwrap_or(&[]));
            let strike = (1..12).find_map(|length| {
                let (bonus, traits) = named.skip(length).signed()?;
                let rest = traits.past_aside().past_aside();
                Some((
                    named.within(length),
                    bonus,
                    traits.before(rest),
                    rest.after(",|;? damage|effect :?")?,
                ))
            });
            let Some((name, bonus, traits, rest)) =
                strike.filter(|strike| !strike.0.has("damage|melee|ranged"))
            else {
                continue;
            };
            let ends = |(index, word): (usize, &Word)| {
                let is_next_line = word.starts_line
                    && word.is_capital()
                    && !rest[..index].last().is_some_and(|last| last.is("plus|and"));
                word.is(".|;") || is_next_line || word.is("melee|ranged")
            };
            let length = rest.within(40).iter().enumerate().position(ends).unwrap_or(40);
            let damage = self.damage_in(rest.within(length));
            let penalty = if traits.has("agile") { 4 } else { 5 };
            self.attacks.push(Attack::plain(
                name.capitalised(),
                vec![bonus, bonus - penalty, bonus - 2 * penalty],
                damage,
            ));
        }
    }

    /// As `Melee 2 claws +8 (1d6+4/19–20 plus 1d6 fire), bite +3 (1d8)`.
    pub(super) fn read_attack_lines(&mut self, block: Words) {
        for (at, tail) in block.tails().enumerate() {
            let is_full = at > 0 && block[at - 1].is("full");
            let line =
                tail.after("melee|ranged|attack|attacks|atk :?").filter(|_| tail[0].is_capital());
            let Some(mut rest) = line else { continue };
            let (mut routine, mut is_first_choice) = (Vec::new(), true);
            for _ in 0..MOST_IN_A_LINE {
                let Some((attack, count, after)) = self.listed_attack(rest) else { break };
                routine.extend(is_first_choice.then(|| Repeated { choices: vec![attack], count }));
                is_first_choice &= !after.begins(",|;? or");
                rest = after.after(",|;|and|or and|or?").unwrap_or(&[]);
            }
            let throws =
                |each: &Repeated| self.attacks[each.choices[0]].bonuses.len() as i64 * each.count;
            if self.routine.is_empty()
                && (is_full || tail[0].is("melee|atk"))
                && routine.iter().map(throws).sum::<i64>() > 1
            {
                self.routine = routine;
            }
        }
    }

    /// Its place among the attacks, how many are made, and what follows.
    fn listed_attack<'a>(&mut self, words: Words<'a>) -> Option<(usize, i64, Words<'a>)> {
        let (count, named) = words.number().unwrap_or((1, words));
        let (name, bonuses, aside) = (1..16).find_map(|length| {
            let (first, mut rest) = named.skip(length).signed()?;
            let mut bonuses = vec![first];
            while let Some((next, after)) =
                rest.after("/").and_then(Scan::signed).filter(|_| bonuses.len() < 8)
            {
                bonuses.push(next);
                rest = after;
            }
            let aside = rest.after("incorporeal? melee|ranged? incorporeal? touch?")?;
            aside.begins("(").then_some((named.within(length), bonuses, aside))
        })?;
        let rest = aside.past_aside();
        let inside = aside.before(rest).get(1..)?.split_last()?.1;
        if name.has(":|.|;|,|cmb|cmd") || inside.begins("+|-") || !(1..=20).contains(&count) {
            return None;
        }
        let critical = |pattern| {
            inside.tails().find_map(|tail| tail.after(pattern)?.number()).map(|found| found.0)
        };
        let name = name.capitalised();
        let name = name.split(" (").next().unwrap_or("");
        let mut attack = Attack::plain(name.to_owned(), bonuses, self.damage_in(inside));
        if attack.damages.is_empty() && inside.number().is_some() {
            self.notes.push(format!("{name} has no damage on its card: {}", inside.text()));
        }
        (attack.crit_on, attack.crit_times) =
            (critical("/").filter(|low| (2..20).contains(low)), critical("x"));
        // 3.5 lists an attack by itself, and again in its full attack.
        let is_same = |other: &Attack| {
            other.bonuses[0] == attack.bonuses[0]
                && other.damages == attack.damages
                && attack.name.starts_with(other.name.trim_end_matches('s'))
        };
        let place = self
            .attacks
            .iter()
            .take(4 * MOST_IN_A_LINE)
            .position(is_same)
            .unwrap_or(self.attacks.len());
        match self.attacks.get_mut(place) {
            Some(same) if same.bonuses.len() < attack.bonuses.len() => {
                same.bonuses = attack.bonuses
            }
            Some(_) => {}
            None => self.attacks.push(attack),
        }
        Some((place, count, rest))
    }

    /// As `deals 7d6 fire damage (DC 22 basic Reflex save)`, or `breath weapon (6d8 fire, Reflex DC 19 half)`.
    pub(super) fn read_basic_saves(&mut self, block: Words) {
        let mut title = String::new();
        for (at, tail) in block.tails().enumerate() {
            let is_named = |word: &&Word| word.is_capital() && !word.is(NO_TITLE);
            let length = tail
                .iter()
                .take(5)
                .enumerate()
                .take_while(|(index, word)| is_named(word) && (*index == 0 || !word.starts_line))
                .count();
            if tail[0].starts_line
                && length > 0
                && (at == 0 || block[at - 1].is(".|)") || tail.skip(length).begins("(|["))
            {
                title = tail.within(length).text();
            }
            let Some((dc, after)) = tail.after("dc").and_then(Scan::number) else { continue };
            let near = &block[at.saturating_sub(45)..at];
            let opened = near.iter().rposition(|word| word.is("(|)")).filter(|open| {
                near[*open].is("(")
                    && near
                        .skip(*open)
                        .iter()
                        .any(|word| matches!(word.kind, WordKind::Dice { .. }))
            });
            let stop = near.windows(2).rposition(|pair| {
                pair[0].is(".") && pair[1].is_capital()
                    || pair[1].starts_line && pair[1].is("melee|ranged")
            });
            let before = near.skip(opened.or(stop).unwrap_or(0));
            let around = block.skip(at.saturating_sub(4)).within(11);
            let ability = THREE_SAVES.iter().find(|each| around.has(each.1));
            let mut amounts = Found::all_in(before);
            let (Some(found), None, Some((ability, _))) = (amounts.next(), amounts.next(), ability)
            else {
                continue;
            };
            if !around.has("basic|half|halves") || before.has("dc") {
                continue;
            }
            let own = opened.map(|open| {
                near[..open]
                    .rsplit(|word| word.kind != WordKind::Letters || word.is_capital())
                    .next()
                    .unwrap_or(&[])
            });
            let name = own
                .filter(|own| (1..4).contains(&own.len()))
                .map_or(title.clone(), Scan::capitalised);
            tail.before(after).mark_used();
            let damage = PrintedDamage(vec![found.take(&mut self.notes)]);
            let name = if name.is_empty() { format!("{ability} save") } else { name };
            self.save_actions.push(SaveAction { name, ability, dc, damage, is_half: true });
        }
    }
}
