//! A line that is parsed once, and bound to answers as often as wanted.

use super::expr::Lowering;
use super::line::{hint_at_shared_asks, with_answers};
use super::scope::{Foresight, Scope};
use crate::ast::{Expr, LetId, Statement};
use crate::error::{Error, Result};
use crate::hints::Hint;
use crate::ir::{Answers, Line};
use crate::parse::{LetOutline, parse, parse_change};
use crate::resolve::{self, Lookup, Names};
use crate::text::excerpt;
use crate::{limits, print};

/// A syntax tree whose `@` names are resolved, and whose asks have no answers yet.
pub struct Template<'a> {
    text: &'a str,
    statements: Vec<Statement>,
    change: Option<Change<'a>>,
    /// The `let`s that an answer can change.
    asked_lets: Vec<LetId>,
    may_have_asks: bool,
    /// Those that no answer changes.
    hints: Vec<Hint>,
}

/// Such as `+ d4`, made to one part. It shares the line's asks.
struct Change<'a> {
    part: usize,
    text: &'a str,
    expr: Expr,
}

fn hint_at_unused(unused: &LetOutline<'_>) -> Hint {
    let name = excerpt(&print::reference(unused.name));
    Hint::new(format!("Nothing uses `{name}`, so it is not thrown."), &unused.span, None)
}

impl<'a> Template<'a> {
    /// Reads `text`, and any `change` to the part that it numbers. With a change, spans are within that.
    pub fn parse(
        text: &'a str,
        change: Option<(usize, &'a str)>,
        names: Lookup<'_>,
    ) -> Result<Self> {
        limits::check_text(text)?;
        let names = Names::new(text, names);
        let (statements, outline) = parse(text, &names, 0)?;
        let parsed =
            |(part, text)| parse_change(text, &names).map(|expr| Change { part, text, expr });
        let change = change.map(parsed).transpose()?;
        let may_have_names = !outline.references.is_empty() || change.is_some();
        let unused = outline.lets.iter().filter(|each| !each.is_used).take(limits::HINTS);
        let hints =
            unused.map(hint_at_unused).chain(outline.remarks.into_iter().map(Hint::from)).collect();
        let may_have_asks = outline.asks > 0 || may_have_names;
        let template =
            Self { text, statements, change, asked_lets: Vec::new(), may_have_asks, hints };
        if may_have_names {
            template.exprs().into_iter().try_for_each(|expr| names.resolve(expr))?;
        }
        Ok(Self { asked_lets: names.asked_lets.take(), ..template })
    }

    fn exprs(&self) -> Vec<&Expr> {
        let change = self.change.iter().map(|change| &change.expr);
        self.statements.iter().flat_map(Statement::exprs).chain(change).collect()
    }

    /// The checked line for these answers. An ask that has none takes its default.
    pub fn bind(&self, answers: Answers<'_>, foresight: &dyn Foresight) -> Result<Line> {
        let asked =
            if self.may_have_asks { resolve::gather(&self.exprs(), answers)? } else { Vec::new() };
        let new_scope =
            || Scope { asked: &asked, asked_lets: &self.asked_lets, ..Scope::default() };
        let scope =
            Scope { foresight: Some(foresight), hints: self.hints.clone().into(), ..new_scope() };
        let lowering = Lowering::new(self.text, &scope);
        hint_at_shared_asks(lowering);
        let steps = lowering.steps(&self.statements, &mut 0);
        let line = steps.and_then(Line::checked).map_err(|error| with_answers(error, &asked));
        let asks = asked.iter().map(|asked| asked.ask.clone()).collect();
        if let Some(Change { part, text, expr }) = &self.change {
            let line = line.map_err(|error| Error::new(error.kind(), error.to_string()))?;
            return Ok(line
                .changed(*part, expr, Lowering::new(text, &new_scope()))?
                .asking(asks, None));
        }
        if asked.is_empty() {
            return line;
        }
        let (line, spelled) = (line?, print::spelled(self.text, &self.statements, &asked));
        limits::check_text(&spelled).map_err(|error| error.at(0..self.text.len()))?;
        Ok(line.asking(asks, Some(spelled.into())))
    }
}
