//! Amounts of damage, as `7 (1d8 + 3) slashing damage` or `2d8+7 piercing`.

use std::fmt::{self, Display};

use super::words::{Scan, Word, WordKind, Words};

pub(super) const TYPES: &str = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|electricity|sonic|mental|negative|positive|void|vitality|spirit|good|evil|lawful|chaotic|precision|holy|unholy";
/// What makes an amount hang on something.
pub(super) const CONDITIONS: &str =
    "if|only|provided|when|while|unless|against|vs|at|for|per|on|each|to|with|in";
/// Words that stand for a number.
const NUMBERS: &str = "str|dex|con|int|wis|cha|pb|level|lv|modifier|bonus";
const MOST_TERMS: usize = 8;

/// Dice and numbers, added up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum {
    notation: String,
    twice_mean: i128,
    least: i128,
    pub(super) has_dice: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TypedSum {
    pub sum: Sum,
    pub kind: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PrintedDamage(pub(super) Vec<TypedSum>);

/// A part as it was found.
pub(super) struct Found<'a> {
    pub part: TypedSum,
    pub words: Words<'a>,
    pub rest: Words<'a>,
    /// Whether it is called damage, or has a type.
    pub is_damage: bool,
    printed_mean: Option<i64>,
}

impl Sum {
    /// `None` too for one that goes on in words, like `1d8 + the spell's level`.
    pub(super) fn read(words: Words) -> Option<(Self, Words)> {
        let (mut sum, mut rest, mut sign) = (Self::default(), words, 1);
        for _ in 0..MOST_TERMS {
            let (written, least, most) = match rest.first()?.kind {
                WordKind::Dice { count, sides } => {
                    (format!("{count}d{sides}"), count, count * sides)
                }
                WordKind::Number(number) => (number.to_string(), number, number),
                _ => return None,
            };
            sum.has_dice |= rest.number().is_none();
            sum.notation += &written;
            sum.twice_mean += sign * (i128::from(least) + i128::from(most));
            sum.least += sign * i128::from(if sign > 0 { least } else { most });
            rest = rest.skip(1);
            let is_dash =
                rest.begins("-") && rest.get(1).is_none_or(|next| next.kind == WordKind::Letters);
            // One word that ends it, as in `1 + poison`, is an effect and no number.
            let is_effect = matches!(rest, [sign, word] if sign.is("+") && word.kind == WordKind::Letters && !word.is(NUMBERS));
            if is_dash || is_effect || !rest.begins("+|-") {
                return Some((sum, rest));
            }
            sign = if rest.begins("-") { -1 } else { 1 };
            sum.notation += rest[0].text;
            rest = rest.skip(1);
        }
        None
    }

    pub(super) fn at_least(&self, least: i128) -> String {
        if self.least < least { format!("max({least}, {self})") } else { self.to_string() }
    }

    pub(super) fn mean(&self) -> i128 {
        self.twice_mean.div_euclid(2)
    }
}

impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation)
    }
}

impl<'a> Found<'a> {
    pub fn at(words: Words<'a>) -> Option<Self> {
        let averaged = words.number().and_then(|(mean, rest)| Some((mean, rest.after("(")?)));
        let (sum, rest) = match averaged {
            Some((_, inside)) => {
                Sum::read(inside).and_then(|(sum, rest)| Some((sum, rest.after(")")?)))?
            }
            None => Sum::read(words)?,
        };
        let typed = rest.after("points|point of").unwrap_or(rest).after("magical|extra?")?;
        let is_type = |word: &&Word| word.is(TYPES) || word.is(",|or|energy");
        let several = typed.skip(typed.iter().take(12).take_while(is_type).count());
        let (kind, end) = match (several.after("damage"), typed.after(TYPES)) {
            (Some(end), _) if typed.before(several).has("or") => (None, Some(end)),
            (end, Some(after_type)) => {
                (Some(typed[0].text.to_lowercase()), end.or(Some(after_type)))
            }
            (end, None) => (None, end.or(typed.after("energy|untyped"))),
        };
        let rest = end.unwrap_or(rest);
        let printed_mean = averaged.map(|(mean, _)| mean);
        Some(Self {
            part: TypedSum { sum, kind },
            words: words.before(rest),
            rest,
            is_damage: end.is_some(),
            printed_mean,
        })
    }

    /// Each amount of damage with dice that no card holds yet.
    pub fn all_in(words: Words<'a>) -> impl Iterator<Item = Self> {
        let mut rest = words;
        std::iter::from_fn(move || {
            let is_new = |found: &Self| {
                found.is_damage && found.part.sum.has_dice && !found.words[0].is_used.get()
            };
            let found = rest.tails().find_map(|tail| Self::at(tail).filter(is_new))?;
            rest = found.rest;
            Some(found)
        })
    }

    pub fn is_conditional(&self) -> bool {
        let is_condition =
            |word: &Word| word.is(CONDITIONS) && !(word.starts_line && word.is_capital());
        self.rest.begins(",|(|- but? only|if|when|while|unless|provided|against|vs")
            || self.rest.first().is_some_and(is_condition)
    }

    /// The part that `plus` adds to this one.
    pub fn next(&self) -> Option<Self> {
        Self::at(self.rest.after(",|-? plus|and an? additional|extra?")?)
            .filter(|next| next.is_damage)
    }

    /// Where its average disagrees with its dice, the dice win, with a note.
    pub fn take(&self, notes: &mut Vec<String>) -> TypedSum {
        self.words.mark_used();
        let mean = self.part.sum.mean();
        if self.printed_mean.is_some_and(|printed| {
            i128::from(printed) != mean.max(1) && i128::from(printed) != mean
        }) {
            notes.push(format!(
                "In “{}” the dice average {mean}. The dice are used.",
                self.words.text()
            ));
        }
        self.part.clone()
    }
}

impl PrintedDamage {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As a card rolls it: never less than `least`.
    pub(super) fn at_least(&self, least: i128) -> String {
        let mut held = self.clone();
        for (index, TypedSum { sum, .. }) in held.0.iter_mut().enumerate() {
            sum.notation = sum.at_least(if index == 0 { least } else { 0 });
        }
        match self.0.as_slice() {
            // A bare number could be taken for another's total.
            [TypedSum { sum, kind: None }] if !sum.has_dice => format!("{held} damage"),
            _ => held.to_string(),
        }
    }
}

impl Display for PrintedDamage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A bare label would cover a part before it that has no type.
        let are_all_typed = self.0.iter().all(|part| part.kind.is_some());
        let written = |TypedSum { sum, kind }: &TypedSum| match kind {
            None => sum.to_string(),
            Some(kind) if are_all_typed => format!("{sum} {kind}"),
            Some(kind) if sum.notation.contains(['+', '-']) => format!("({sum})[{kind}]"),
            Some(kind) => format!("{sum}[{kind}]"),
        };
        f.write_str(&self.0.iter().map(written).collect::<Vec<_>>().join(" + "))
    }
}
