//! From a text to a checked line: parsing, then names, then asks, then lowering.

use std::sync::Arc;

use super::expr::Lowering;
use super::scope::{Foresight, Scope};
use crate::ast::{Expr, ExprKind, Statement};
use crate::error::{Error, Result};
use crate::hints::Hint;
use crate::ir::{Answers, Draft, Let, Line, Node, Part, Step};
use crate::parse::Outline;
use crate::resolve::{Asked, Lookup, Names};
use crate::text::excerpt;
use crate::{error, hints, limits, parse, print, resolve, text};

impl Line {
    /// Reads `text`, and makes any `change`, such as `+ d4`, to the part that it numbers.
    ///
    /// The two share their asks. With a change, spans are within that.
    #[doc(hidden)]
    pub fn check(
        text: &str,
        change: Option<(usize, &str)>,
        names: Lookup<'_>,
        answers: Answers<'_>,
        foresight: &dyn Foresight,
    ) -> Result<Self> {
        limits::check_text(text)?;
        let names = Names::new(text, names);
        let (statements, outline) = parse::parse(text, &names, 0)?;
        let changing = change.map(|(_, change)| parse::parse_change(change, &names)).transpose()?;
        let mut exprs: Vec<&Expr> = statements.iter().flat_map(Statement::exprs).collect();
        exprs.extend(&changing);
        let may_have_names = !outline.references.is_empty() || change.is_some();
        if may_have_names {
            exprs.iter().try_for_each(|expr| names.resolve(expr))?;
        }
        let has_asks = outline.asks > 0 || may_have_names;
        let asked = if has_asks { resolve::gather(&exprs, answers)? } else { Vec::new() };
        let asked_lets = names.asked_lets.take();
        let new_scope = || Scope { asked: &asked, asked_lets: &asked_lets, ..Scope::default() };
        let scope = Scope { foresight: Some(foresight), ..new_scope() };
        let lowering = Lowering::new(text, &scope);
        hint_at_names(lowering, &outline);
        scope.hints.borrow_mut().extend(outline.remarks.into_iter().map(Hint::from));
        let line = lowering
            .steps(&statements, &mut 0)
            .and_then(Self::checked)
            .map_err(|error| with_answers(error, &asked));
        let asks = asked.iter().map(|asked| asked.ask.clone()).collect();
        if let Some(((part, change), expr)) = change.zip(changing.as_ref()) {
            let line = line.map_err(|error| Error::new(error.kind(), error.to_string()))?;
            return Ok(line
                .changed(part, expr, Lowering::new(change, &new_scope()))?
                .asking(asks, None));
        }
        if asked.is_empty() {
            return line;
        }
        let line = line?;
        let spelled = print::spelled(text, &statements, &asked);
        limits::check_text(&spelled).map_err(|error| error.at(0..text.len()))?;

        Ok(line.asking(asks, Some(spelled.into())))
    }

    fn changed(&self, index: usize, expr: &Expr, lowering: Lowering<'_>) -> Result<Self> {
        // Where the part's d20 is thrown by a `let` of the line, that is where advantage goes.
        let d20 = self.parts().get(index).and_then(|part| part.shared_d20());
        let (expr, edged) = match (&expr.kind, d20) {
            (ExprKind::Edged(inner, edge, _), Some(d20)) => (&**inner, edge.zip(Some(d20))),
            _ => (expr, None),
        };
        let mut from = |given: &Node| Lowering { given: Some(given), ..lowering }.node(expr);
        let mut indices = 0..;
        let whole = 0..lowering.source.len();
        let mut change_let = |each: &Arc<Let>| match edged.filter(|(_, d20)| Arc::ptr_eq(d20, each))
        {
            Some((edge, _)) => each.with_edge(edge),
            None => Ok(each.clone()),
        };
        let line = self.rewritten(&mut change_let, &mut |part, body| {
            part.span = whole.clone();
            if indices.next() != Some(index) {
                return Ok(body.clone());
            }
            part.hints = hints::find(lowering.source, expr, &mut 0);
            body.map_total(&mut from)
        });
        line.map_err(|error| error.or_at(&whole))
    }
}

/// An error within an answered ask's reach may be that answer's fault, so it names the answers.
fn with_answers(error: Error, asked: &[Asked<'_>]) -> Error {
    let span = error.span();
    let is_within = |asked: &&Asked<'_>| {
        asked
            .uses
            .iter()
            .any(|(_, expr)| span.start <= expr.span.start && expr.span.end <= span.end)
    };
    let named = asked.iter().filter(is_within).map(|asked| {
        format!("{} at {}", excerpt(asked.ask.name()), excerpt(&asked.ask.answer().to_string()))
    });
    let answers: Vec<String> = named.take(3).collect();
    let is_of_numbers = !matches!(error.kind(), error::ErrorKind::Syntax | error::ErrorKind::Name);
    if answers.is_empty() || !is_of_numbers {
        error
    } else {
        error.answered(&answers.join(" and "))
    }
}

fn hint_at_names(lowering: Lowering<'_>, outline: &Outline<'_>) {
    for unused in outline.lets.iter().filter(|each| !each.is_used) {
        let message = format!(
            "Nothing uses `{}`, so it is not thrown.",
            excerpt(&crate::print::reference(unused.name))
        );
        lowering.hint(&unused.span, message, None);
    }
    for asked in lowering.scope.asked {
        let written = |expr: &Expr| lowering.source.get(expr.span.clone()).map(text::name_key);
        let mut offers = asked
            .uses
            .iter()
            .filter(|(each, place)| each.offer.is_some() && matches!(place.kind, ExprKind::Ask(_)));
        let first = offers.next().and_then(|(_, place)| written(place));
        if let Some((_, place)) = offers.find(|(_, place)| written(place) != first) {
            let message = format!(
                "Asks of one name share an answer, so the first {} holds here too.",
                excerpt(asked.ask.name())
            );
            lowering.hint(&place.span, message, None);
        }
    }
}

impl Lowering<'_> {
    fn hints_at(self, expr: &Expr, given: &mut usize) -> Vec<Hint> {
        match self.scope.foresight.is_none_or(Foresight::wants_hints) {
            true => hints::find(self.source, expr, given),
            false => Vec::new(),
        }
    }

    fn steps(mut self, statements: &[Statement], hints_given: &mut usize) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        let mut hints: Vec<Hint> = Vec::new();
        for statement in statements {
            steps.push(match statement {
                Statement::Let(written) => {
                    hints.extend(self.hints_at(&written.value, hints_given));
                    Step::Let(self.declare(written)?)
                }
                Statement::Block { times, statements } => {
                    let times = self.times(times, 1)?;
                    Step::Block(times, self.scope.within(|_| self.steps(statements, hints_given))?)
                }
                Statement::Part(written) => {
                    let times =
                        written.repeat.as_ref().map_or(Ok(1), |times| self.times(times, 1))?;
                    let body = self.whole(&written.expr)?;
                    hints.extend(self.hints_at(&written.expr, hints_given));
                    hints.extend(
                        self.scope
                            .hints
                            .take()
                            .into_iter()
                            .take(limits::HINTS.saturating_sub(*hints_given))
                            .inspect(|_| *hints_given += 1),
                    );
                    let draft = Draft {
                        comment: written.comment.clone(),
                        hints: std::mem::take(&mut hints),
                        times,
                        span: written.span.clone(),
                    };
                    let part = Part::new(body, &self.scope.lets(0), draft)?;
                    self.scope
                        .spend(part.roll.node.cost.nodes - part.body().cost.nodes)
                        .map_err(|error| error.at(written.span.clone()))?;
                    Step::Part(part)
                }
            });
        }
        if let Some(Step::Part(last)) = steps.iter_mut().rfind(|step| matches!(step, Step::Part(_)))
        {
            last.roll.hints.extend(hints);
        }
        Ok(steps)
    }
}
