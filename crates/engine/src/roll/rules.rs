//! Evaluates `let`s, conditions, facts and outcomes.

use std::sync::Arc;

use super::evaluate::Evaluation;
use super::facts::{self, Hand, hand};
use super::outcome::{Piece, Tag};
use crate::check::{Binding, Cases, Fact, Kind, Let, Node, Slot, When, Word, in_range};
use crate::notation::{Junction, Result};

/// What a name has come to.
pub(super) struct Named {
    slot: Slot,
    value: i64,
    /// Empty unless it is a pool.
    dice: Hand,
}

/// The case that came up, and its words with their rolls made.
pub(super) type Verdict = (usize, String);

impl Evaluation<'_> {
    pub fn declare(&mut self, lets: &[Arc<Let>]) -> Result<()> {
        for each in lets {
            self.show(|| Piece::Named(Tag { name: each.name.clone(), slot: each.slot }));
            let (value, dice) = match &each.node.kind {
                // Under a name, dice that stand together need no word for it.
                Kind::Fact(Fact::Union, pools) => {
                    self.arguments(&Fact::Union, pools).map(|(value, dice)| (value, hand(dice)))?
                }
                _ => self.dice(&each.node)?,
            };
            self.show(|| Piece::NamedEnd(value));
            self.names.push(Named { slot: each.slot, value, dice });
        }
        Ok(())
    }

    /// Runs `work` after `lets`, and forgets them again.
    pub fn scoped<T>(
        &mut self,
        lets: &[Arc<Let>],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outside = self.names.len();
        self.put("(");
        self.declare(lets)?;
        let result = work(self)?;
        self.put(")");
        self.names.truncate(outside);
        Ok(result)
    }

    fn named(&self, slot: Slot) -> Option<&Named> {
        self.names.iter().rfind(|named| named.slot == slot)
    }

    pub fn local(&mut self, slot: Slot, name: &Arc<str>) -> i64 {
        let value = self.named(slot).map_or(0, |named| named.value);
        self.show(|| Piece::Local(Tag { name: name.clone(), slot }, Some(value)));
        value
    }

    /// The value of `node`, and its kept dice if it is a pool.
    pub fn dice(&mut self, node: &Node) -> Result<(i64, Hand)> {
        let mut held = Vec::new();
        let value = match &node.kind {
            Kind::Pool(_) | Kind::Group(_) | Kind::Computed(_) => {
                self.thrown(node, Some(&mut held))?
            }
            Kind::Local(local) if local.holding.is_some() => {
                self.show(|| {
                    Piece::Local(Tag { name: local.name.clone(), slot: local.slot }, None)
                });
                return Ok(self
                    .named(local.slot)
                    .map_or((0, hand(held)), |named| (named.value, named.dice.clone())));
            }
            Kind::Fact(fact, operands) if fact.is_pool() => {
                let (value, dice) = self.read(fact, operands)?;
                return Ok((value, hand(dice)));
            }
            Kind::Let(lets, body) => return self.scoped(lets, |inner| inner.dice(body)),
            Kind::Sum(terms) if node.wrapped().is_some() => {
                let (value, dice) = self.dice(&terms[0].node)?;
                terms[0]
                    .label
                    .iter()
                    .for_each(|label| self.show(|| Piece::Label(label.clone(), value)));
                return Ok((value, dice));
            }
            _ => self.value(node)?,
        };
        Ok((value, hand(held)))
    }

    fn read(&mut self, fact: &Fact, operands: &[Node]) -> Result<(i64, Vec<facts::Held>)> {
        self.put_with(|| format!("{}(", fact.name().word()));
        let read = self.arguments(fact, operands)?;
        self.put(")");
        Ok(read)
    }

    fn arguments(&mut self, fact: &Fact, operands: &[Node]) -> Result<(i64, Vec<facts::Held>)> {
        let (pools, number) = fact.split(operands);
        let mut hands = Vec::new();
        for pool in pools {
            self.put(if hands.is_empty() { "" } else { ", " });
            hands.push(match (fact, &pool.kind) {
                (Fact::Count | Fact::Symbol(_), Kind::Fact(test @ Fact::Where(_), operands)) => {
                    hand(self.arguments(test, operands)?.1)
                }
                _ => self.dice(pool)?.1,
            });
        }
        let number = match (fact, number) {
            (Fact::Highest | Fact::Lowest, Some(Node { kind: Kind::Number(1), .. })) => 1,
            (Fact::Where(relation), Some(number)) => {
                self.put_with(|| format!(" {} ", relation.symbol()));
                self.operand(number, Binding::Sum)?
            }
            (_, Some(number)) => {
                self.put(", ");
                self.value(number)?
            }
            (_, None) => 0,
        };
        if let Fact::Symbol(symbol) = fact {
            self.put_with(|| format!(", {symbol}"));
        }
        let (value, counted) = facts::read(fact, &hands, number);
        Ok((in_range(value)?, counted))
    }

    pub fn fact(&mut self, fact: &Fact, operands: &[Node]) -> Result<i64> {
        let (value, counted) = self.read(fact, operands)?;
        // To mark every die of a pool for being there would say nothing.
        let is_whole_pool = *fact == Fact::Union
            || (*fact == Fact::Count && !matches!(operands, [Node { kind: Kind::Fact(..), .. }]));
        if let Some(pieces) = self.pieces.as_mut().filter(|_| !is_whole_pool) {
            for (piece, die) in counted.iter().map(|held| held.place) {
                pieces.get_mut(piece).into_iter().for_each(|piece| piece.count(die));
            }
        }
        self.show(|| Piece::Worth(value));
        Ok(value)
    }

    pub fn logic(&mut self, junction: Junction, tests: &[Node]) -> Result<i64> {
        let mut held = 0;
        for (index, test) in tests.iter().enumerate() {
            if index > 0 {
                self.put_with(|| format!(" {} ", junction.word()));
            }
            held += usize::from(self.operand(test, Binding::Comparison)? != 0);
        }
        Ok(i64::from(if junction == Junction::And { held == tests.len() } else { held > 0 }))
    }

    pub fn branch<'n, T>(
        &mut self,
        [test, yes, no]: &'n [Node; 3],
        work: fn(&mut Self, &'n Node) -> Result<T>,
    ) -> Result<T> {
        self.put("if(");
        let value = if self.value(test)? != 0 {
            self.put(", ");
            let value = work(self, yes)?;
            self.skip(no);
            self.put(", …");
            value
        } else {
            self.put(", …, ");
            self.skip(yes);
            work(self, no)?
        };
        self.put(")");
        Ok(value)
    }

    /// The first case that fits `total`.
    pub fn verdict(&mut self, cases: &Cases, total: i64) -> Result<Option<Verdict>> {
        self.names.push(Named { slot: cases.slot, value: total, dice: hand(Vec::new()) });
        let mut verdict = None;
        for (index, case) in cases.cases.iter().enumerate() {
            let fits = match &case.when {
                When::Holds(test) if verdict.is_some() => {
                    self.skip(test);
                    false
                }
                When::Holds(test) => self.aside(test, |inner| inner.value(test))? != 0,
                When::Between(low, high) => {
                    verdict.is_none()
                        && low.is_none_or(|low| low <= total)
                        && high.is_none_or(|high| total <= high)
                }
            };
            if fits {
                verdict = Some((index, self.words(&case.words)?));
            } else {
                case.rolls().for_each(|roll| self.skip(roll));
            }
        }
        self.names.pop();
        Ok(verdict)
    }

    /// What is no part of the total is shown only if it throws dice.
    fn aside<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.pieces.as_ref().map_or(0, Vec::len);
        self.show(|| Piece::Aside);
        let result = work(self)?;
        if let Some(pieces) = self.pieces.as_mut().filter(|_| node.load.dice == 0.0) {
            pieces.truncate(before);
        }
        Ok(result)
    }

    fn words(&mut self, words: &[Word]) -> Result<String> {
        let mut text = String::new();
        for word in words {
            match word {
                Word::Text(written) => text += written,
                Word::Roll(roll, _) => {
                    let whole = self.aside(roll, |inner| inner.whole(roll))?;
                    text +=
                        &whole.verdict.map_or_else(|| whole.total.to_string(), |verdict| verdict.1);
                }
            }
        }
        Ok(text)
    }
}
