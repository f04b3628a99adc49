//! Name resolution: the pass between parsing and lowering that gives each `@` name its roll.

use std::cell::{Cell, RefCell};

use super::lower::Lowering;
use crate::notation::{
    self, Context, Error, ErrorKind, Expr, Form, Result, Span, excerpt, fold, limits, tidy,
};

/// Gives the text of the roll or value saved under a name.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What two spellings of one name have in common.
pub(crate) fn name_key(name: &str) -> String {
    if name.is_ascii() {
        return tidy(name).to_ascii_lowercase();
    }
    // Upper case first, so that `ß` meets `SS` and `ς` meets `σ`.
    tidy(name)
        .chars()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter_map(fold)
        .collect()
}

pub(super) struct Names<'a> {
    lookup: Lookup<'a>,
    /// The names being resolved, outermost first.
    open: RefCell<Vec<String>>,
    /// The line's length so far, with its names written out.
    length: Cell<usize>,
    resolved: Cell<usize>,
}

impl<'a> Names<'a> {
    pub fn new(text: &str, lookup: Lookup<'a>) -> Self {
        Self {
            lookup,
            open: RefCell::default(),
            length: Cell::new(text.chars().count()),
            resolved: Cell::new(0),
        }
    }

    /// Turns each `Name` in `expr` into a `Named`.
    pub fn resolve(&self, expr: &mut Expr) -> Result<()> {
        let Form::Name { name, depth } = &mut expr.form else {
            return expr.children_mut().into_iter().try_for_each(|child| self.resolve(child));
        };
        let roll = self.saved_roll(name, &expr.span, *depth + 1)?;
        expr.form = Form::Named(std::mem::take(name), Box::new(roll));
        Ok(())
    }

    fn saved_roll(&self, name: &str, span: &Span, depth: usize) -> Result<Expr> {
        let quoted = excerpt(name);
        let refuse =
            |why: &str| Error::new(ErrorKind::Name, format!("`@{quoted}` {why}")).at(span.clone());
        let text = (self.lookup)(name).ok_or_else(|| refuse("is not a saved roll or value."))?;
        let key = name_key(name);
        if self.open.borrow().contains(&key) {
            return Err(refuse("refers back to itself."));
        }
        self.make_room(name, span, &text)?;

        self.open.borrow_mut().push(key);
        let parts = notation::parse(&text, self, depth).and_then(|mut parts| {
            parts.iter_mut().try_for_each(|part| self.resolve(&mut part.expr))?;
            Ok(parts)
        });
        self.open.borrow_mut().pop();

        let mut parts = parts.map_err(|error| error.through(&quoted, span.clone()))?;
        match parts.pop() {
            Some(only) if parts.is_empty() && only.repeat.is_none() => Ok(only.expr),
            _ => Err(refuse("has several parts, so it cannot stand inside another roll.")),
        }
    }

    /// Holds the line to its limit, once the reference has given way to `text` in brackets.
    fn make_room(&self, name: &str, span: &Span, text: &str) -> Result<()> {
        let marks = if span.len() > name.len() + 1 { "@{}".len() } else { "@".len() };
        let grown = self.length.get() + text.chars().count() + "()".len();
        self.length.set(grown.saturating_sub(name.chars().count() + marks));
        self.resolved.set(self.resolved.get() + 1);
        if self.length.get() > limits::TEXT || self.resolved.get() > limits::TEXT / 2 {
            return Err(limits::too_long().at(span.clone()));
        }
        Ok(())
    }
}

impl Context for Names<'_> {
    fn bounds(&self, expr: &mut Expr) -> Result<Option<(i64, i64)>> {
        self.resolve(expr)?;
        Ok(Lowering::new("").node(expr).ok().map(|node| node.bounds.whole()))
    }
}
