//! What the Roll view's chart is of.

use std::rc::Rc;

use astragal_engine::Roll;
use astragal_store::Character;
use astragal_tabletop::play::{Role, TableRules, first_throws, hit_check};

use super::state::State;
use crate::session::{Rolled, Shown};
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub struct Charted {
    /// The rolls to choose from, where a line of several is not rolled yet.
    pub parts: Vec<Roll>,
    pub picked: usize,
    pub result: Option<Shared<Shown>>,
    /// Whether the picked part's attack hits, if it has a target.
    pub hit: Option<Roll>,
}

/// Of the attack that ends with the last of `rolls`, if they end with one.
fn attack_check<'a>(
    rolls: impl DoubleEndedIterator<Item = (&'a Roll, Role)>,
    rules: TableRules,
) -> Option<Roll> {
    let (roll, role) = rolls.rev().find(|(_, role)| *role != Role::Damage)?;
    hit_check(roll, rules).filter(|_| role == Role::ToHit)
}

impl State {
    /// The roll being typed, as it would be rolled now, or else the result.
    pub fn charted(&self, character: &Rc<Character>) -> Option<Charted> {
        let previewed = self.preview.as_ref().and_then(|preview| {
            let command = preview.line.command(character)?;
            let line = self.as_thrown(&command, character)?.ok()?;
            let rules = character.rules_for(&command.title().unwrap_or_default().name, &line);
            let thrown = first_throws(&line);
            let last = thrown.len().saturating_sub(1);
            let picked = preview.picked.map_or(last, |picked| picked.min(last));
            let hit = attack_check(
                thrown.iter().take(picked + 1).map(|(roll, role)| (roll, *role)),
                rules,
            );
            Some(Charted {
                picked,
                parts: thrown.into_iter().map(|(roll, _)| roll).collect(),
                result: None,
                hit,
            })
        });
        previewed.or_else(|| match &self.table.rolled {
            Rolled::Quick(quick) => Some(Charted {
                parts: vec![quick.damage.clone()],
                picked: 0,
                result: None,
                hit: None,
            }),
            rolled => {
                let shown = self.table.picked_result()?;
                let so_far = rolled.results()[..=self.table.picked].iter();
                let rules = self.table.play().map_or(character.rules(), |play| play.rules);
                let hit = attack_check(so_far.map(|shown| (&shown.roll, shown.role())), rules);
                Some(Charted {
                    parts: vec![shown.roll.clone()],
                    picked: 0,
                    result: Some(shown.clone()),
                    hit,
                })
            }
        })
    }
}
