//! What a chip takes from its attack. Names and asks stay as they were typed, so that it follows them.

use astragal_engine::{Node, Term, outline, sum_outline};

use super::choices::When;
use super::field_path::DamageSource;
use super::plan::{AttackPlan, DamagePlan, PartPlan, Typed};
use crate::damage::check::{CheckedPart, Defences, PartReader, Reader, put_weapon_first};

/// A mastery's DC is this and the attack's bonus.
const BASE_DC: i64 = 8;

/// A sum, parted into its dice and its numbers.
#[derive(Default)]
struct Parted {
    dice: String,
    /// With its sign, or else empty.
    numbers: String,
    /// What the numbers come to, if no name or answer can change that.
    fixed: Option<i64>,
}

impl Parted {
    fn of_terms(terms: Vec<Term>) -> Self {
        let (dice, numbers): (Vec<Term>, _) =
            terms.into_iter().partition(|term| term.node.has_dice());
        let fixed = Node::sum(numbers).ok().and_then(|sum| sum.fixed()).unwrap_or(0);
        let dice = Node::sum(dice).ok().filter(Node::has_dice).map(|sum| sum.text());
        Self { dice: dice.unwrap_or_default(), numbers: format!("{fixed:+}"), fixed: Some(fixed) }
    }

    /// `sum` as `text` spells it, if that has names or asks and its terms can be told apart.
    fn as_typed(text: &str, sum: &Node, reader: &Reader<'_>) -> Option<Self> {
        let found = outline(text);
        if found.references.is_empty() && found.asks == 0 {
            return None;
        }
        let mut own = sum.flat_terms();
        let mut parted = Self::default();
        for piece in sum_outline(text)? {
            let read = reader.roll(piece).ok()?.node.flat_terms();
            let piece = without_label(piece, &read, reader);
            let is_same = |term: &Term| read.first().is_some_and(|first| first.node == term.node);
            let Some(start) = own.iter().position(is_same) else { continue };
            own.drain(start..own.len().min(start + read.len()));
            let has_dice = read.iter().any(|term| term.node.has_dice());
            if has_dice && read.iter().any(|term| !term.node.has_dice()) {
                return None;
            }
            let side = if has_dice { &mut parted.dice } else { &mut parted.numbers };
            let is_signed = piece.trim_start().starts_with(['+', '-', '−']);
            side.extend([
                if is_signed || (has_dice && side.is_empty()) { " " } else { " + " },
                piece.trim(),
            ]);
        }
        own.is_empty().then_some(parted)
    }

    fn of(text: &str, sum: &Node, reader: &Reader<'_>) -> Self {
        Self::as_typed(text, sum, reader).unwrap_or_else(|| Self::of_terms(sum.flat_terms()))
    }

    fn modifier(&self) -> &str {
        Some(self.numbers.trim_start_matches([' ', '+']))
            .filter(|text| !text.is_empty())
            .unwrap_or("0")
    }
}

/// The shortest start of `piece` that has the same `terms`. Only a reading tells a name from its label.
fn without_label<'a>(piece: &'a str, terms: &[Term], reader: &Reader<'_>) -> &'a str {
    let is_whole = |start: &&str| {
        reader.roll(start).is_ok_and(|roll| {
            let read = roll.node.flat_terms();
            read.iter().map(|term| &term.node).eq(terms.iter().map(|term| &term.node))
        })
    };
    let ends = piece.match_indices([' ', '[']).map(|(end, _)| end);
    let references = outline(piece).references.len();
    ends.map(|end| &piece[..end])
        .filter(|start| outline(start).references.len() == references)
        .find(is_whole)
        .unwrap_or(piece)
}

/// The damage of an attack's weapon, and its type.
fn weapon(attack: &AttackPlan, reader: &Reader<'_>) -> Option<(Parted, String)> {
    let mut plan = attack.damage.clone();
    plan.retain(|part| part.when.is_none_or(When::includes_plain_hit));
    let parts = PartReader { reader, defences: &Defences::default() };
    let mut parts = parts.read(&plan, DamageSource::Attack(0), When::Hit).ok()?;
    put_weapon_first(&mut parts);
    let CheckedPart { roll, kind, field, .. } = parts.into_iter().next()?;
    let text = plan.parts[field].roll.apart_from_crit_range().0;
    let words: Vec<&str> = kind.qualities.iter().chain([&kind.name]).map(String::as_str).collect();
    Some((Parted::of(&text.0, &roll, reader), words.join(" ")))
}

/// Dice that are added to the roll to hit, as Bless's are, have no part in it.
pub(super) fn mastery_dc(attack: &AttackPlan, reader: &Reader<'_>) -> Typed {
    let bonus =
        reader.roll(&attack.bonus.0).map(|roll| Parted::of(&attack.bonus.0, &roll.node, reader));
    let Parted { numbers, fixed, .. } = bonus.unwrap_or_default();
    fixed.map_or_else(
        || format!("{BASE_DC}{numbers}").into(),
        |bonus| BASE_DC.saturating_add(bonus).into(),
    )
}

/// Nick's attack keeps the ability modifier only if it is negative.
pub(super) fn nick(attack: &AttackPlan, reader: &Reader<'_>) -> DamagePlan {
    let Some((damage, kind)) = weapon(attack, reader) else { return DamagePlan::default() };
    let kept = match damage.fixed {
        Some(penalty @ ..0) => format!(" - {}", penalty.unsigned_abs()),
        None if !damage.numbers.is_empty() => format!(" + min(0, {})", damage.modifier()),
        _ => String::new(),
    };
    DamagePlan::of(format!("{}{kept} {kind}", damage.dice).trim())
}

/// Graze deals the modifier on a miss, which is most often the number in the damage.
pub(super) fn graze(attack: &AttackPlan, reader: &Reader<'_>) -> PartPlan {
    let (damage, kind) = weapon(attack, reader).unwrap_or_default();
    PartPlan { roll: damage.modifier().into(), kind: kind.into(), when: Some(When::Miss) }
}
