//! The canonical text of `let`s, facts, rolled modifiers and outcomes.

use super::canonical::{Binding, Printer, reference};
use super::computed::Computed;
use super::facts::Fact;
use super::rule_tree::{Case, Let, When, Word};
use super::tree::{Kind, Node};
use crate::notation::{Action, Relation, escaped, needs_quotes};

impl Printer {
    /// A whole part, and its `#` label. Its `let`s need no brackets if nothing else `is_alone` in the line.
    pub fn labelled(&mut self, node: &Node, comment: Option<&str>, is_alone: bool) {
        let last = if is_alone { node.body() } else { node };
        // A number or a name and then `#` would read as a repeat.
        let is_bare = matches!(last.kind, Kind::Number(_) | Kind::Local(_)) && comment.is_some();
        if is_alone {
            self.declarations(node);
        }
        if is_bare {
            self.list("(", std::slice::from_ref(last), ")")
        } else {
            self.node(last)
        }
        if let Some(comment) = comment {
            self.text.extend([" # ", comment]);
        }
    }

    /// The `let`s that come before its body.
    fn declarations(&mut self, node: &Node) {
        if let Kind::Let(lets, body) = &node.kind {
            for each in lets {
                self.declaration(each);
                self.put("; ");
            }
            self.declarations(body);
        }
    }

    pub fn declaration(&mut self, each: &Let) {
        self.text.extend(["let ", reference(&each.name).trim_start_matches('@'), " = "]);
        self.node(&each.node);
    }

    pub fn enclosed(&mut self, open: &str, node: &Node, close: &str) {
        self.open(open);
        self.declarations(node);
        self.node(node.body());
        self.close(close);
    }

    pub fn fact(&mut self, fact: &Fact, operands: &[Node]) {
        self.put(fact.name().word());
        self.open("(");
        match (fact, operands) {
            (Fact::Where(relation), [pool, number]) => self.compared(pool, *relation, number),
            (
                Fact::Count | Fact::Symbol(_),
                [Node { kind: Kind::Fact(Fact::Where(relation), test), .. }],
            ) if test.len() == 2 => {
                self.compared(&test[0], *relation, &test[1]);
            }
            (Fact::Highest | Fact::Lowest, [pool, Node { kind: Kind::Number(1), .. }]) => {
                self.node(pool)
            }
            _ => self.members(operands),
        }
        if let Fact::Symbol(symbol) = fact {
            self.text.extend([", ", symbol]);
        }
        self.close(")");
    }

    pub fn compared(&mut self, left: &Node, relation: Relation, right: &Node) {
        let start = self.text.len();
        self.operand(left, Binding::Sum);
        // The total that a case tests has no text.
        self.put(if self.text.len() > start { " " } else { "" });
        self.text.extend([relation.symbol(), " "]);
        self.operand(right, Binding::Sum);
    }

    pub fn computed(&mut self, computed: &Computed) {
        self.node(&computed.bare);
        for (action, argument) in &computed.modifiers {
            let (name, number) = spelling(*action);
            self.put(name);
            self.put(action.test().map_or("", |test| test.relation.symbol()));
            match (argument, number) {
                (Some(node), _) => self.list("(", std::slice::from_ref(node), ")"),
                (None, Some(number)) => self.show(&number),
                (None, None) => {}
            }
        }
    }

    pub fn cases(&mut self, total: &Node, cases: &[Case]) {
        self.node(total);
        for (index, case) in cases.iter().enumerate() {
            self.put(if index == 0 { " -> " } else { " | " });
            match case.when {
                When::Between(None, None) => self.put("else"),
                When::Between(Some(low), None) => self.show(&format_args!("{low}+")),
                When::Between(None, Some(high)) => self.show(&format_args!("{high}-")),
                When::Between(Some(low), Some(high)) if low == high => self.show(&low),
                When::Between(Some(low @ 0..), Some(high)) => {
                    self.show(&format_args!("{low}-{high}"))
                }
                When::Between(Some(low), Some(high)) => self.show(&format_args!("{low}..{high}")),
                When::Holds(ref condition) => self.node(condition),
            }
            self.put(": ");
            self.words(&case.words);
        }
    }

    fn words(&mut self, words: &[Word]) {
        let is_quoted =
            words.iter().any(|word| matches!(word, Word::Text(text) if needs_quotes(text)));
        let quote = if is_quoted { "\"" } else { "" };
        self.put(quote);
        for word in words {
            match word {
                Word::Text(text) => self.put(&escaped(text)),
                Word::Roll(_, Some(written)) => self.put(written),
                Word::Roll(node, None) => self.enclosed("[[", node, "]]"),
            }
        }
        self.put(quote);
    }
}

/// A modifier's name, and its number if it has one.
fn spelling(action: Action) -> (&'static str, Option<i64>) {
    let name = match action {
        Action::AtLeast(number) => return ("min", Some(number)),
        Action::AtMost(number) => return ("max", Some(number)),
        Action::Narrow(narrow) => return (narrow.name(), Some(narrow.amount)),
        Action::Reroll { once: true, .. } => "ro",
        Action::Reroll { once: false, .. } => "rr",
        Action::Explode(explosion, _) => explosion.name(),
        Action::Success(_) => "cs",
        Action::Failure(_) => "f",
        Action::Fumble(_) => "cf",
    };
    (name, action.test().map(|test| test.number))
}
