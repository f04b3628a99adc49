//! Reads damage into parts, each of one type.

use astragal_engine::{Error, Node, NodeKind, Result, Term, excerpt};

use super::defences::Defences;
use super::reader::{Reader, missing, refused};
use crate::combat::{DamageType, Degree, Rules, is_known_type};
use crate::damage::spec::{Checked, DamagePlan, DamageSource, FieldPath, When};

impl When {
    /// Whether `source` can have a part that applies then.
    #[doc(hidden)]
    pub fn suits(self, source: DamageSource) -> bool {
        match source {
            DamageSource::Attack(_) => true,
            DamageSource::FirstHit => self != Self::Miss,
            DamageSource::FirstCrit => matches!(self, Self::Hit | Self::Unmultiplied | Self::Crit),
            DamageSource::Save(_) => self == Self::Hit,
        }
    }

    pub(crate) fn includes_plain_hit(self) -> bool {
        matches!(self, Self::Hit | Self::Unmultiplied | Self::NoCrit)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CheckedPart {
    pub roll: Node,
    /// What a crit throws in its place.
    pub on_crit: Option<Node>,
    pub kind: DamageType,
    pub when: When,
    /// Whether the rules, and not the round, said when it is dealt.
    pub is_when_usual: bool,
    /// Whether it holds the weapon's own dice.
    pub is_weapon: bool,
    /// Which of the damage's fields it was written in.
    pub field: usize,
}

impl CheckedPart {
    /// The roll that this part adds to an attack of `degree`, if any.
    /// A crit multiplies by `crit_times` where the rules leave that open, and with none, not at all.
    pub fn on(
        &self,
        degree: Degree,
        rules: Rules,
        crit_times: Option<i64>,
    ) -> Option<Result<Node>> {
        match (self.when, degree) {
            (When::Hit, Degree::Crit) => {
                let roll = self.on_crit.as_ref().unwrap_or(&self.roll);
                Some(
                    crit_times
                        .map_or_else(|| Ok(roll.clone()), |times| rules.critical(roll, times)),
                )
            }
            (When::Hit | When::NoCrit, Degree::Hit)
            | (When::Unmultiplied, Degree::Hit | Degree::Crit)
            | (When::Crit, Degree::Crit)
            | (When::Miss, Degree::Miss) => Some(Ok(self.roll.clone())),
            _ => None,
        }
    }

    /// As it is when added to a weapon's damage: with no type, it takes the weapon's.
    pub fn beside(&self, weapon: Option<&Self>) -> Self {
        let kind = match weapon.filter(|_| self.kind.name.is_empty()) {
            Some(weapon) => {
                DamageType { is_precision: self.kind.is_precision, ..weapon.kind.clone() }
            }
            None => self.kind.clone(),
        };
        Self { kind, ..self.clone() }
    }
}

/// Reads the damages of one round.
pub(crate) struct PartReader<'a> {
    pub reader: &'a Reader<'a>,
    pub defences: &'a Defences,
}

impl PartReader<'_> {
    /// `usual` is when a part applies unless it says otherwise.
    pub fn read(
        &self,
        plan: &DamagePlan,
        source: DamageSource,
        usual: When,
    ) -> Checked<Vec<CheckedPart>> {
        let mut parts: Vec<CheckedPart> = Vec::new();
        for (field, part) in plan.parts.iter().enumerate() {
            let when = part.when.unwrap_or(usual);
            if !when.suits(source) {
                return refused(
                    FieldPath::When(source, field),
                    "This damage cannot be dealt at that time.",
                );
            }
            let path = FieldPath::Roll(source, field);
            if part.roll.is_blank() {
                return missing(path, "Give the damage, like `1d8 + 3`.");
            }
            let roll = match (source, part.roll.apart_from_crit_range()) {
                // A fix of what is left would lose the range.
                (DamageSource::Attack(_), (text, ..)) if text != part.roll => {
                    path.blame(self.reader.roll(&text.0).map_err(|error| error.or_fix(None)))?
                }
                _ => self.reader.roll_at(&part.roll, path)?,
            };
            let (plain, on_crit) = path.blame(roll.apart_on_crit())?;
            if !on_crit.is_empty() && !When::Crit.suits(source) {
                return refused(path, "A save is never a crit, so leave `on crit` out.");
            }
            // A part that is only a penalty would be lost by itself.
            let is_penalty = !roll.node.has_dice() && roll.node.bounds.high < 0.0;
            let typed_last = parts.iter().rfind(|part| !part.kind.name.is_empty());
            let mut outer = DamageType::read(&part.kind.0);
            if let Some(last) = typed_last.filter(|_| is_penalty && outer.name.is_empty()) {
                outer = last.kind.clone();
            }
            let first = parts.len();
            for (terms, when) in [(plain, when), (on_crit, When::Crit)] {
                for (kind, terms) in path.blame(self.by_type(terms, &outer))? {
                    let part = CheckedPart {
                        roll: path.blame(Node::sum(terms))?,
                        on_crit: None,
                        kind,
                        when,
                        is_when_usual: part.when.is_none(),
                        is_weapon: false,
                        field,
                    };
                    let weapon = parts.get(first).filter(|_| when == When::Crit);
                    parts.push(part.beside(weapon));
                }
            }
        }
        Ok(parts)
    }

    fn is_type(&self, kind: &DamageType) -> bool {
        is_known_type(&kind.name) || self.defences.names(&kind.name)
    }

    /// A number with no type of its own goes with the dice before it or, if there are none, after it.
    fn by_type(
        &self,
        terms: Vec<Term>,
        outer: &DamageType,
    ) -> Result<Vec<(DamageType, Vec<Term>)>> {
        let mut typed = Vec::new();
        terms.into_iter().try_for_each(|term| flatten(term, outer, &mut typed))?;
        let mut dice = typed.iter().find(|(_, term)| term.node.stands_for_dice());
        let mut by_type: Vec<(DamageType, Vec<Term>)> = Vec::new();
        for each @ (own, term) in &typed {
            let has_no_dice = dice.is_none_or(|(_, term)| !term.node.stands_for_dice());
            if term.node.stands_for_dice() || (has_no_dice && !own.name.is_empty()) {
                dice = Some(each);
            }
            let is_own = own.is_precision || self.is_type(own);
            let kind = dice.filter(|_| !is_own).map_or(own, |(kind, _)| kind);
            match by_type.iter_mut().find(|entry| entry.0 == *kind) {
                Some(entry) => entry.1.push(term.clone()),
                None => by_type.push((kind.clone(), vec![term.clone()])),
            }
        }
        Ok(by_type)
    }

    /// Where the target has defences, points out each part that none of them can meet.
    pub fn hint_at_untyped(&self, source: DamageSource, parts: &[CheckedPart]) {
        let is_unmet = |part: &&CheckedPart| !self.is_type(&part.kind) && !self.defences.is_empty();
        for part in parts.iter().filter(is_unmet).filter(|_| !self.defences.names("all")) {
            let message = match part.kind.name.as_str() {
                "" => {
                    format!("`{}` has no type, so no defence meets it.", excerpt(&part.roll.text()))
                }
                name => {
                    format!("`{}` is no type of damage, so no defence meets it.", excerpt(name))
                }
            };
            self.reader.hint(FieldPath::Roll(source, part.field), message, None);
        }
    }
}

/// Lists the terms of a roll, each with the type that its labels give it.
fn flatten(term: Term, outer: &DamageType, terms: &mut Vec<(DamageType, Term)>) -> Result<()> {
    let mut kind = type_of(&term, outer);
    if let NodeKind::Sum(inner) = term.node.kind {
        return inner.into_iter().try_for_each(|inner| {
            flatten(Term { negative: inner.negative != term.negative, ..inner }, &kind, terms)
        });
    }
    let mut inner = Vec::new();
    labels_within(&term.node, &kind, &mut inner);
    if let Some(first) = inner.first().filter(|_| term.label.is_none()) {
        kind.clone_from(first);
    }
    if inner.iter().any(|other| other.name != kind.name) {
        let message = "Types that are multiplied or compared together cannot be told apart. Give each type a term of its own.";
        return Err(Error::value(message));
    }
    terms.push((kind, Term { label: None, ..term }));
    Ok(())
}

fn type_of(term: &Term, outer: &DamageType) -> DamageType {
    term.label.as_deref().map_or_else(|| outer.clone(), DamageType::read)
}

/// The types inside a term. Beside a labelled term, unlabelled dice are of the `outer` type.
fn labels_within(node: &Node, outer: &DamageType, found: &mut Vec<DamageType>) {
    if let NodeKind::Sum(terms) = &node.kind
        && terms.iter().any(|term| term.label.is_some())
    {
        let kinds = terms.iter().map(|term| (type_of(term, outer), term.node.has_dice()));
        found.extend(
            kinds.filter(|(kind, has_dice)| *has_dice || !kind.name.is_empty()).map(|each| each.0),
        );
    }
    node.kind.children().into_iter().for_each(|child| labels_within(child, outer, found));
}
