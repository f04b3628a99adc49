//! A line that is parsed once, and bound to answers as often as wanted.

use super::names::{Lookup, Names};
use crate::ast::{Expr, Statement};
use crate::parse::{parse, parse_change};
use crate::{Hint, Result, excerpt, limits, reference};

/// A syntax tree whose `@` names are resolved, and whose asks have no answers yet.
#[derive(Debug)]
pub struct Template {
    pub(crate) text: String,
    pub(crate) statements: Vec<Statement>,
    pub(crate) change: Option<Change>,
    /// Whether it has no ask, name, `let` or short form, so that there is nothing to look for.
    pub(crate) is_plain: bool,
    /// Those that no answer changes.
    pub(crate) hints: Vec<Hint>,
}

/// Such as `+ d4`, made to one part. It shares the line's asks.
#[derive(Debug)]
pub struct Change {
    pub part: usize,
    pub text: String,
    pub expr: Expr,
}

impl Template {
    pub(crate) fn resolved(
        text: &str,
        change: Option<(usize, &str)>,
        names: Lookup<'_>,
    ) -> Result<Self> {
        let (statements, outline) = parse(text, 0)?;
        let parsed = |(part, text): (_, &str)| {
            Ok(Change { part, text: text.into(), expr: parse_change(text)? })
        };
        let change = change.map(parsed).transpose()?;
        let may_have_names = !outline.references.is_empty() || change.is_some();
        let is_plain = !may_have_names && !outline.has_short_form && outline.first_rule.is_none();
        let unused =
            outline.lets.iter().filter(|each| !each.is_used).take(limits::HINTS).map(|each| {
                let name = excerpt(&reference(each.name));
                Hint::new(format!("Nothing uses `{name}`, so it is not thrown."), &each.span, None)
            });
        let hints = unused.chain(outline.remarks).collect();
        let template = Self { text: text.to_owned(), statements, change, is_plain, hints };
        if may_have_names {
            let names = Names::new(text, names);
            template.exprs().into_iter().try_for_each(|expr| names.resolve(expr))?;
        }
        Ok(template)
    }

    pub(crate) fn exprs(&self) -> Vec<&Expr> {
        let change = self.change.iter().map(|change| &change.expr);
        self.statements.iter().flat_map(Statement::exprs).chain(change).collect()
    }
}
