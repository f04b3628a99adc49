//! Turns a syntax tree into a checked one.

use super::pool::{Faces, Listed, Pool, Selection};
use super::tree::{Factor, Kind, Node, Term};
use crate::notation::{
    self as syntax, Action, Error, ErrorKind, Expr, Form, Operator, Result, Rounding, Span, splice,
};

#[derive(Clone, Copy)]
pub(super) struct Lowering<'a> {
    pub source: &'a str,
    /// How divisions round here.
    pub rounding: Rounding,
    /// The saved roll that a change carries on from.
    pub given: Option<&'a Node>,
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, rounding: Rounding::Down, given: None }
    }

    pub fn node(self, expr: &Expr) -> Result<Node> {
        let kind = match &expr.form {
            Form::Number(number) => return Ok(Node::number(*number)),
            Form::Decimal(_) => return Err(stray_decimal(&expr.span)),
            Form::Name { .. } => {
                let error = Error::new(ErrorKind::Name, "This name has not been looked up.");
                return Err(error.at(expr.span.clone()));
            }
            Form::Named(name, roll) => {
                return self.node(roll).map_err(|error| error.through(name, expr.span.clone()));
            }
            Form::Given => return Ok(self.given.cloned().unwrap_or(Node::number(0))),
            Form::Bracket(inner) => return self.node(inner),
            Form::Average(average, inner) => return self.average(*average, inner, &expr.span),
            Form::Edged(inner, edge, word) => return self.edged(inner, *edge, word),
            Form::Dice(dice) => return self.dice(dice, &expr.span),
            Form::Sum(terms) => {
                return Node::sum(self.terms(terms)?).map_err(|error| error.at(expr.span.clone()));
            }
            Form::Group(members, _) if members.len() == 1 => return self.node(&members[0]),
            Form::Group(members, modifiers) => {
                let mut selection = Selection::default();
                modifiers.iter().try_for_each(|modifier| selection.take(modifier))?;
                selection.leaves_some(members.len() as i64, modifiers)?;
                Kind::Group(self.nodes(members)?, Box::new(selection))
            }
            Form::Product(first, factors) => self.product(first, factors)?,
            Form::Call(function, members) => Kind::Call(*function, self.nodes(members)?),
            Form::Rounded(rounding, inner) => Kind::Rounded(
                *rounding,
                Box::new(Self { rounding: *rounding, ..self }.node(inner)?),
            ),
            Form::Compare(left, relation, _, right) => {
                Kind::Compare(Box::new(self.node(left)?), *relation, Box::new(self.node(right)?))
            }
        };
        Node::new(kind).map_err(|error| error.at(expr.span.clone()))
    }

    fn nodes(self, exprs: &[Expr]) -> Result<Vec<Node>> {
        exprs.iter().map(|expr| self.node(expr)).collect()
    }

    fn terms(self, written: &[syntax::Term]) -> Result<Vec<Term>> {
        let mut terms = Vec::with_capacity(written.len());
        for term in written {
            let node = self.node(&term.expr)?;
            match (&term.expr.form, &term.label) {
                (Form::Given, None) => terms.extend(node.into_terms()),
                _ => terms.push(Term { negative: term.negative, node, label: term.label.clone() }),
            }
        }
        Ok(terms)
    }

    fn product(self, first: &Expr, written: &[syntax::Factor]) -> Result<Kind> {
        let mut factors = Vec::new();
        let (first, rest) = match (decimal(first), written) {
            // `1.5 * 2d6` is `2d6 * 1.5`.
            (Some(by), [next, rest @ ..]) if next.operator != Operator::Over => {
                factors.push(Factor::Scale(by, self.rounding));
                (self.node(&next.expr)?, rest)
            }
            _ => (self.node(first)?, written),
        };
        for factor in rest {
            factors.push(match (factor.operator, decimal(&factor.expr)) {
                (Operator::Over, _) => {
                    let divisor = self.node(&factor.expr)?;
                    divisor.as_divisor().map_err(|error| error.at(factor.expr.span.clone()))?;
                    Factor::Over(divisor, self.rounding)
                }
                (_, Some(by)) => Factor::Scale(by, self.rounding),
                (_, None) => Factor::Times(self.node(&factor.expr)?),
            });
        }
        Ok(Kind::Product(Box::new(first), factors))
    }

    fn operand(self, expr: &Expr, fits: fn(&Node) -> Result<()>) -> Result<Node> {
        let node = self.node(expr)?;
        fits(&node).map_err(|error| error.at(expr.span.clone()))?;
        Ok(node)
    }

    fn dice(self, dice: &syntax::Dice, span: &Span) -> Result<Node> {
        let count = match &dice.count {
            Some(count) => self.operand(count, Node::as_count)?,
            None => Node::number(1),
        };
        let faces = match &dice.faces {
            syntax::Faces::Sides(size) => Faces::Sides(self.operand(size, Node::as_size)?),
            syntax::Faces::Percent => Faces::Percent,
            syntax::Faces::Fate => Faces::Fate,
            syntax::Faces::Listed(faces) => Faces::Listed(Listed {
                written: faces.clone(),
                lowest: faces.iter().copied().min().unwrap_or(0),
                highest: faces.iter().copied().max().unwrap_or(0),
            }),
        };
        let mut pool = Pool::plain(count, faces);
        pool.settle(&dice.modifiers)?;
        // In `2d20>=15h` the keep comes too late for the parser to see that one die is tested.
        let short_form = dice
            .modifiers
            .iter()
            .find(|modifier| modifier.name.is_empty() && !pool.crits.is_empty());
        let comparison = short_form.and_then(|modifier| {
            if let Action::Success(test) = modifier.action { Some(test) } else { None }
        });
        if comparison.is_some() {
            pool.crits.remove(0);
        }
        let node = Node::new(Kind::Pool(Box::new(pool)));
        match comparison {
            Some(test) => node.and_then(|node| {
                Node::new(Kind::Compare(
                    Box::new(node),
                    test.relation,
                    Box::new(Node::number(test.number)),
                ))
            }),
            None => node,
        }
        .map_err(|error| error.at(span.clone()))
    }

    fn average(self, average: i64, inner: &Expr, span: &Span) -> Result<Node> {
        let node = self.node(inner)?;
        let plain_die = |node: &Node| match &node.kind {
            Kind::Pool(pool) => {
                pool.is_plain()
                    && pool.count.load.dice == 0.0
                    && pool.faces.size().is_some_and(|size| size.load.dice == 0.0)
            }
            kind => matches!(kind, Kind::Number(_)),
        };
        let is_plain =
            node.has_dice() && node.clone().into_terms().iter().all(|term| plain_die(&term.node));
        // Plain dice are symmetric, so their mean is halfway along their range.
        let (low, high) = node.bounds.whole();
        let mean = (low + high).div_euclid(2);
        if is_plain && mean == average {
            return Ok(node);
        }
        let why = if is_plain {
            format!(" It is not a stat block's average either, which would be {mean}.")
        } else {
            String::new()
        };
        let written = self.source.get(span.clone()).unwrap_or("");
        let digits = span.start + written.find(|c| syntax::fold(c) == Some(' ')).unwrap_or(0);
        let error = Error::new(
            ErrorKind::Syntax,
            format!("A number before a bracket needs `*` to multiply.{why}"),
        );
        Err(error.at(span.clone()).with_fix(splice(self.source, digits..digits, " *")))
    }

    fn edged(self, inner: &Expr, edge: Option<syntax::Edge>, word: &Span) -> Result<Node> {
        let node = self.node(inner)?;
        if !node.any_pool(&Pool::takes_edge) {
            let message =
                "Advantage and disadvantage need a single d20 to act on, like `1d20 + 5 adv`.";
            return Err(Error::new(ErrorKind::Modifier, message).at(word.clone()));
        }
        match edge {
            Some(edge) => node.with_edge(edge).map_err(|error| error.at(word.clone())),
            None => Ok(node),
        }
    }
}

/// The decimal that `expr` is, seen through brackets and names.
fn decimal(expr: &Expr) -> Option<syntax::Decimal> {
    match &expr.form {
        Form::Decimal(decimal) => Some(*decimal),
        Form::Bracket(inner) | Form::Named(_, inner) => decimal(inner),
        _ => None,
    }
}

fn stray_decimal(span: &Span) -> Error {
    Error::new(
        ErrorKind::Syntax,
        "Rolls are whole numbers. A decimal can only multiply, like `2d6 * 1.5`.",
    )
    .at(span.clone())
}
