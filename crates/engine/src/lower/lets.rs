//! Lowers `let`s and asks, and each use of one.

use std::sync::Arc;

use super::expr::Lowering;
use super::scope::Name;
use crate::ast::{AskUse, Expr, LetId};
use crate::ir::{Answer, Let, Node};
use crate::{Error, Result, Span, ast, limits};

impl Lowering<'_> {
    /// Lowers a `let`, and lets what follows see it.
    pub fn declare(&mut self, written: &ast::Let) -> Result<Arc<Let>> {
        let node = self.pool_or_number(&written.value, false)?;
        let given = Arc::new(Let { slot: self.slots, name: written.name.as_str().into(), node });
        let local = given.node.local(given.slot, given.name.clone());
        self.scope.names.borrow_mut().push(Name {
            id: written.id,
            local,
            given: Some(given.clone()),
        });
        self.slots += 1;
        Ok(given)
    }

    pub fn scoped(mut self, lets: &[ast::Let], body: &Expr) -> Result<Node> {
        self.scope.within(|outside| {
            for written in lets {
                self.declare(written)?;
            }
            self.whole(body)?
                .after(&self.scope.lets(outside))
                .map_err(|error| error.at(body.span.clone()))
        })
    }

    pub fn local(self, id: LetId, span: &Span) -> Result<Node> {
        let names = self.scope.names.borrow();
        let found = names.iter().skip(self.hidden_names).rfind(|name| name.id == id);
        let message = "A choice that uses a `let` can be asked for in one place only. Give the ask a `let` of its own.";
        found.map(|name| name.local.clone()).ok_or_else(|| Error::name(message).at(span.clone()))
    }

    pub fn answer(self, written: &AskUse, span: &Span) -> Result<Node> {
        let Some(asked) = self.scope.asked.iter().find(|asked| asked.has(written)) else {
            return Err(Error::value("This has no answer yet.").at(span.clone()));
        };
        let Some(chosen) = asked.chosen() else {
            let Answer::Number(number) = asked.ask.answer() else { return Ok(Node::number(0)) };
            return Ok(Node::number(*number));
        };
        if asked.defining().is_some_and(|(first, _)| std::ptr::eq(first, written)) {
            return self.whole(chosen);
        }
        // The choice was written elsewhere, perhaps within itself.
        let depth = self.borrowed_depth + written.depth + 1;
        if depth + chosen.depth() > limits::NESTING {
            return Err(limits::too_deep().at(span.clone()));
        }
        let hidden_names = self.scope.names.borrow().len();
        let elsewhere = Self { hidden_names, borrowed_depth: depth, is_own_text: false, ..self };
        elsewhere.whole(chosen).map_err(|error| error.unplaced().at(span.clone()))
    }
}
