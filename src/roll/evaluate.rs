//! Walks a checked tree with a source of throws, writing down what happens if asked to.

use super::hand::{kept_flags, kept_total, throw_pool};
use super::outcome::{Outcome, Piece, Shape, Thrown};
use super::roller::Roller;
use super::throws::{Completing, Lying, Source, Throws, room_for};
use crate::check::{Binding, Die, Faces, Factor, Kind, Node, Pool, Selection, Term, in_range};
use crate::notation::{Function, Result};

struct Evaluation<'a, S> {
    source: &'a mut S,
    pieces: Option<Vec<Piece>>,
    pools_thrown: u32,
    /// How many pools are waiting for their count or size.
    pools_open: usize,
}

/// The total alone, which is much quicker.
pub(crate) fn total(node: &Node, roller: &mut Roller) -> Result<i64> {
    Evaluation::new(roller, None).value(node)
}

/// Every throw that `node` needs: those that are `lying`, and fresh ones for the rest.
pub(super) fn complete(node: &Node, lying: &Throws, roller: &mut Roller) -> Result<Throws> {
    let mut source = Completing { lying: Lying::new(lying), roller, made: Throws::default() };
    Evaluation::new(&mut source, None).value(node)?;
    Ok(source.made)
}

pub(super) fn score(node: &Node, throws: Throws) -> Result<Outcome> {
    let outcome = show(node, &mut Lying::new(&throws))?;
    Ok(Outcome { throws, ..outcome })
}

/// The same as scoring fresh throws, in one pass.
pub(super) fn roll(node: &Node, roller: &mut Roller) -> Result<Outcome> {
    let none = Throws::default();
    let mut source = Completing {
        lying: Lying::new(&none),
        roller,
        made: Throws::with_room_for(node.load.throws),
    };
    let outcome = show(node, &mut source)?;
    Ok(Outcome { throws: source.made, ..outcome })
}

/// The outcome, less its throws.
fn show(node: &Node, source: &mut impl Source) -> Result<Outcome> {
    let mut evaluation = Evaluation::new(source, Some(Vec::new()));
    let mut terms = Vec::new();
    let mut tested = None;
    let total = match &node.kind {
        Kind::Sum(written) => evaluation.sum(written, &mut |term| terms.push(term))?,
        Kind::Compare(left, relation, right) => {
            let (left, right) = evaluation.sides(left, relation.symbol(), right)?;
            tested = Some(left);
            relation.holds(left, right).into()
        }
        _ => evaluation.value(node)?,
    };
    if terms.is_empty() {
        terms.push(total);
    }
    Ok(Outcome {
        total,
        headline: tested.unwrap_or(total),
        terms,
        pieces: evaluation.pieces.unwrap_or_default(),
        kind: node.result_kind(),
        throws: Throws::default(),
    })
}

impl<'a, S: Source> Evaluation<'a, S> {
    fn new(source: &'a mut S, pieces: Option<Vec<Piece>>) -> Self {
        Self { source, pieces, pools_thrown: 0, pools_open: 0 }
    }

    fn put(&mut self, text: &str) {
        let Some(pieces) = self.pieces.as_mut().filter(|_| !text.is_empty()) else { return };
        match pieces.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => pieces.push(Piece::Text(text.to_owned())),
        }
    }

    fn put_with(&mut self, text: impl FnOnce() -> String) {
        if self.pieces.is_some() {
            self.put(&text());
        }
    }

    fn operand(&mut self, node: &Node, needs: Binding) -> Result<i64> {
        if node.binding() >= needs {
            return self.value(node);
        }
        self.put("(");
        let value = self.value(node)?;
        self.put(")");
        Ok(value)
    }

    fn value(&mut self, node: &Node) -> Result<i64> {
        match &node.kind {
            Kind::Number(number) => {
                self.put_with(|| number.to_string());
                Ok(*number)
            }
            Kind::Pool(pool) => self.pool(pool, node.load.throws),
            Kind::Group(members, selection) => self.group(members, selection),
            Kind::Sum(terms) => self.sum(terms, &mut |_| {}),
            Kind::Product(first, factors) => {
                let first = self.operand(first, Binding::Dice)?;
                factors.iter().try_fold(first, |left, factor| {
                    self.put(if matches!(factor, Factor::Over(..)) { " / " } else { " × " });
                    if let Factor::Scale(by, _) = factor {
                        self.put_with(|| by.to_string());
                    }
                    let right =
                        factor.operand().map_or(Ok(0), |node| self.operand(node, Binding::Dice))?;
                    factor.apply(left, right)
                })
            }
            Kind::Call(function, members) => {
                self.call(function.name(), members, |so_far, next| match function {
                    Function::Min => so_far.map_or(next, |least: i64| least.min(next)),
                    Function::Max => so_far.map_or(next, |most: i64| most.max(next)),
                    Function::Abs => next.abs(),
                })
            }
            Kind::Rounded(rounding, inner) => {
                self.call(rounding.name(), std::slice::from_ref(inner), |_, value| value)
            }
            Kind::Compare(left, relation, right) => {
                let (left, right) = self.sides(left, relation.symbol(), right)?;
                Ok(relation.holds(left, right).into())
            }
        }
    }

    fn call(
        &mut self,
        name: &str,
        members: &[Node],
        fold: impl Fn(Option<i64>, i64) -> i64,
    ) -> Result<i64> {
        self.put(name);
        let mut result = None;
        for member in members {
            self.put(if result.is_some() { ", " } else { "(" });
            result = Some(fold(result, self.value(member)?));
        }
        self.put(")");
        Ok(result.unwrap_or(0))
    }

    fn sides(&mut self, left: &Node, symbol: &str, right: &Node) -> Result<(i64, i64)> {
        let left = self.operand(left, Binding::Sum)?;
        self.put_with(|| format!(" {symbol} "));
        Ok((left, self.operand(right, Binding::Sum)?))
    }

    fn sum(&mut self, terms: &[Term], each: &mut dyn FnMut(i64)) -> Result<i64> {
        let (mut total, mut labelled_from) = (0, 0);
        for (index, term) in terms.iter().enumerate() {
            self.put(term.sign_text(index));
            let size = self.operand(&term.node, Binding::Product)?;
            let value = if term.negative { -size } else { size };
            each(value);
            total = in_range(i128::from(total) + i128::from(value))?;
            // Neighbours with one label share a subtotal.
            if let Some(pieces) = &mut self.pieces
                && terms.get(index + 1).is_none_or(|next| next.label != term.label)
            {
                pieces.extend(
                    term.label.clone().map(|label| Piece::Label(label, total - labelled_from)),
                );
                labelled_from = total;
            }
        }
        Ok(total)
    }

    fn group(&mut self, members: &[Node], selection: &Selection) -> Result<i64> {
        let (mut values, mut places) = (Vec::with_capacity(members.len()), Vec::new());
        for member in members {
            self.put(if values.is_empty() { "{" } else { ", " });
            let value = self.value(member)?;
            values.push(value);
            if let Some(pieces) = &mut self.pieces {
                places.push(pieces.len());
                pieces.push(Piece::Member(value, true));
            }
        }
        if let Some(pieces) = &mut self.pieces {
            for ((place, &value), kept) in
                places.into_iter().zip(&values).zip(kept_flags(selection, &values))
            {
                pieces[place] = Piece::Member(value, kept);
            }
        }
        self.put_with(|| format!("}}{}", selection.text()));
        kept_total(selection, &mut values)
    }

    /// A pool's count or size, shown only if dice decide it.
    fn computed(&mut self, node: &Node, role: &str) -> Result<i64> {
        if let Some(constant) = node.bounds.constant().filter(|_| node.load.dice == 0.0) {
            return Ok(constant);
        }
        self.pools_open += 1;
        self.put("(");
        let value = self.value(node)?;
        self.put(role);
        self.pools_open -= 1;
        Ok(value)
    }

    fn pool(&mut self, pool: &Pool, expected_throws: f64) -> Result<i64> {
        let count = self.computed(&pool.count, " dice) ")?;
        let size = pool.faces.size().map_or(Ok(0), |size| self.computed(size, " faces) "))?;
        let die = Die::new(pool, size);
        let room = if self.pieces.is_some() { room_for(expected_throws) } else { 0 };
        let mut dice = Vec::with_capacity(room);
        let shown = self.pieces.is_some().then_some(&mut dice);
        let total = throw_pool(die, self.pools_thrown, count, self.source, shown)?;
        self.pools_thrown += 1;
        if let Some(pieces) = &mut self.pieces {
            let shape = match pool.faces {
                Faces::Sides(_) | Faces::Percent => Shape::Sides(die.sides()),
                Faces::Fate => Shape::Fate,
                Faces::Listed(_) => Shape::Listed,
            };
            pieces.push(Piece::Dice(Thrown { shape, dice, outermost: self.pools_open == 0 }));
        }
        Ok(total)
    }
}
