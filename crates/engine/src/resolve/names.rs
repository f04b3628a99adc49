//! Name resolution: the pass between parsing and lowering that gives each `@` name its roll.

use std::cell::{Cell, RefCell};

use crate::ast::{Expr, ExprKind, LetId, SavedRoll, Statement};
use crate::error::{Error, ErrorKind, Result};
use crate::lower::{Lowering, Name, Scope};
use crate::parse::Context;
use crate::text::{Span, excerpt, name_key};
use crate::{ast, limits, parse};

/// Gives the text of the roll or value saved under a name.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) struct Names<'a> {
    lookup: Lookup<'a>,
    /// The names being resolved, outermost first.
    open: RefCell<Vec<String>>,
    /// The line's length so far, with its names written out.
    length: Cell<usize>,
    resolved: Cell<usize>,
    /// Every `let` met so far that no answer can change.
    declared: RefCell<Vec<Name>>,
    lets: Cell<usize>,
    pub asked_lets: RefCell<Vec<LetId>>,
}

impl<'a> Names<'a> {
    pub fn new(text: &str, lookup: Lookup<'a>) -> Self {
        Self {
            lookup,
            open: RefCell::default(),
            length: Cell::new(text.chars().count()),
            resolved: Cell::new(0),
            declared: RefCell::default(),
            lets: Cell::new(0),
            asked_lets: RefCell::default(),
        }
    }

    /// Gives each saved roll's name in `expr` its roll.
    pub fn resolve(&self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            ExprKind::Saved(saved) if saved.roll.get().is_none() => {
                let roll = self.saved_roll(&saved.name, &expr.span, saved.depth + 1)?;
                saved.roll.get_or_init(|| roll);
                Ok(())
            }
            _ => expr.children().into_iter().try_for_each(|child| self.resolve(child)),
        }
    }

    /// `expr` as the parser needs it, where an error is left for later.
    fn sketch(&self, expr: &Expr) -> Option<crate::ir::Node> {
        let scope = Scope { names: self.declared.take().into(), ..Scope::default() };
        let node = Lowering { is_own_text: false, ..Lowering::new("", &scope) }.node(expr).ok();
        self.declared.replace(scope.names.into_inner());
        node
    }

    fn saved_roll(&self, name: &str, span: &Span, depth: usize) -> Result<SavedRoll> {
        let quoted = excerpt(name);
        let refuse =
            |why: &str| Error::new(ErrorKind::Name, format!("`@{quoted}` {why}")).at(span.clone());
        let text = (self.lookup)(name).ok_or_else(|| Error::unknown_name(name).at(span.clone()))?;
        let key = name_key(name);
        if self.open.borrow().contains(&key) {
            return Err(refuse("refers back to itself."));
        }
        self.make_room(name, span, &text)?;

        self.open.borrow_mut().push(key);
        let statements = parse::parse(&text, self, depth).and_then(|(statements, _)| {
            statements.iter().flat_map(Statement::exprs).try_for_each(|expr| self.resolve(expr))?;
            Ok(statements)
        });
        self.open.borrow_mut().pop();

        let several = || refuse("has several parts, so it cannot stand inside another roll.");
        let mut statements = statements.map_err(|error| error.through(&quoted, span.clone()))?;
        let Some(Statement::Part(part @ ast::PartStatement { repeat: None, .. })) =
            statements.pop()
        else {
            return Err(several());
        };
        let as_let =
            |statement| if let Statement::Let(each) = statement { Some(each) } else { None };
        let lets: Vec<_> =
            statements.into_iter().map(as_let).collect::<Option<_>>().ok_or_else(several)?;
        let span = lets.first().map_or(part.span.start, |first| first.span.start)..part.rule_end;
        let expr = match lets.is_empty() {
            true => part.expr,
            false => Expr { kind: ExprKind::Scoped(lets, Box::new(part.expr)), span: span.clone() },
        };
        Ok(SavedRoll { text, span, expr })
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
    fn bounds(&self, expr: &Expr) -> Result<Option<(i64, i64)>> {
        self.resolve(expr)?;
        Ok(self.sketch(expr).map(|node| node.bounds.whole()))
    }

    fn is_asked(&self, expr: &Expr) -> Result<bool> {
        self.resolve(expr)?;
        Ok(expr.has(&|kind| kind.is_answered(&self.asked_lets.borrow())))
    }

    fn declare(&self, value: &Expr) -> Result<LetId> {
        let id = LetId(self.lets.replace(self.lets.get() + 1));
        if self.is_asked(value)? {
            self.asked_lets.borrow_mut().push(id);
        } else if let Some(node) = self.sketch(value) {
            // Only bounds are wanted of a sketch, but narrowing finds a name by its slot.
            let local = node.local(crate::ir::Slot::MAX - id.0 as crate::ir::Slot, "".into());
            self.declared.borrow_mut().push(Name { id, local, given: None });
        }
        Ok(id)
    }
}
