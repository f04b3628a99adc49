//! Tells the weapon's own dice from the extra dice of an attack's damage, and adds what its traits do.

use astragal_engine::{Node, Result, Term, excerpt};

use super::parts::CheckedPart;
use super::reader::{Reader, refused};
use crate::damage::spec::{AttackPlan, Checked, DamageSource, FieldPath, Plan, When};

/// Moves the weapon's part to the front: physical damage if there is any, and never precision damage.
pub(crate) fn put_weapon_first(parts: &mut [CheckedPart]) {
    let is_own = |part: &CheckedPart| !part.kind.is_precision && part.when.includes_plain_hit();
    let is_physical =
        |part: &CheckedPart| is_own(part) && part.kind.is_physical() && part.roll.has_dice();
    if let Some(weapon) = parts.iter().position(is_physical).or(parts.iter().position(is_own)) {
        parts[..=weapon].rotate_right(1);
        parts[0].is_weapon = true;
    }
}

/// A weapon has one dice term, so any later ones of its part become a part of their own.
/// Tells whether there were any.
fn set_extra_dice_apart(parts: &mut Vec<CheckedPart>) -> Result<bool> {
    let Some(weapon) = parts.first_mut().filter(|first| first.is_weapon) else { return Ok(false) };
    let mut dice_terms = 0;
    let is_extra = |term: &Term| {
        let is_dice = term.node.has_dice() && !term.negative;
        dice_terms += usize::from(is_dice);
        is_dice && dice_terms > 1
    };
    let (extra, own): (Vec<Term>, _) =
        weapon.roll.clone().into_terms().into_iter().partition(is_extra);
    if extra.is_empty() {
        return Ok(false);
    }
    weapon.roll = Node::sum(own)?;
    let extra = CheckedPart { roll: Node::sum(extra)?, is_weapon: false, ..weapon.clone() };
    parts.insert(1, extra);
    Ok(true)
}

/// In 3.5 and Pathfinder 1, a crit multiplies the weapon's dice and no others.
fn spare_extra_dice(parts: &mut [CheckedPart], source: DamageSource, reader: &Reader<'_>) {
    let weapon_field = parts.first().map(|weapon| weapon.field);
    let is_extra = |part: &&mut CheckedPart| {
        !part.is_weapon && part.is_when_usual && part.when == When::Hit && part.roll.has_dice()
    };
    for part in parts.iter_mut().filter(is_extra) {
        if Some(part.field) == weapon_field || part.kind.is_precision {
            part.when = When::Unmultiplied;
        } else {
            let message = "A crit multiplies this part. In these rules, extra dice such as a flaming weapon's are “On a hit, not multiplied”.";
            reader.hint(FieldPath::Roll(source, part.field), message.to_owned(), None);
        }
    }
}

/// The `parts` of the attack at `index`, the weapon's first, with what its traits add to a crit.
pub(super) fn armed(
    mut parts: Vec<CheckedPart>,
    round: &Plan,
    index: usize,
    plan: &AttackPlan,
    reader: &Reader<'_>,
) -> Checked<Vec<CheckedPart>> {
    let source = DamageSource::Attack(index);
    let deadly = reader.trait_dice(&plan.deadly, FieldPath::Deadly(index))?;
    let fatal = reader.trait_dice(&plan.fatal, FieldPath::Fatal(index))?;
    put_weapon_first(&mut parts);
    let has_extra = FieldPath::Damage(source).blame(set_extra_dice_apart(&mut parts))?;
    let Some(first) = parts.first().cloned() else { return Ok(parts) };
    let spares = round.rules.confirms_crits();
    if has_extra && (round.savage || fatal.is_some() || spares) {
        let weapon = excerpt(&first.roll.text());
        let message = format!(
            "`{weapon}` is taken for the weapon's damage, and the dice after it for extra dice."
        );
        reader.hint(FieldPath::Roll(source, first.field), message, None);
    }
    for part in parts.iter_mut().filter(|part| part.kind.is_precision) {
        *part = part.beside(Some(&first));
    }
    if spares {
        spare_extra_dice(&mut parts, source, reader);
    }
    if let Some(die) = &fatal {
        let Some(enlarged) = FieldPath::Fatal(index).blame(first.roll.with_first_dice_like(die))?
        else {
            return refused(
                FieldPath::Fatal(index),
                "Fatal takes one die, like `d12`, and a weapon that has dice.",
            );
        };
        parts[0].on_crit = Some(enlarged);
    }
    let added = |roll| CheckedPart { roll, when: When::Crit, is_weapon: false, ..first.clone() };
    parts.extend(deadly.into_iter().chain(fatal).map(added));
    Ok(parts)
}
