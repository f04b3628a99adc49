//! The canonical text: one spelling of a checked roll that reads back as the same roll.

use std::fmt::Write;

use super::pool::{Faces, Pool, Selection, Trigger};
use super::tree::{Factor, Kind, Node};
use crate::notation::{Decimal, Explosion, Relation, Result, Test, limits};

/// How tightly a node's text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Binding {
    Comparison,
    Sum,
    Product,
    Dice,
    Atom,
}

impl Node {
    pub fn binding(&self) -> Binding {
        match self.kind {
            Kind::Compare(..) => Binding::Comparison,
            Kind::Sum(_) => Binding::Sum,
            Kind::Product(..) => Binding::Product,
            Kind::Pool(_) | Kind::Group(..) => Binding::Dice,
            Kind::Number(_) | Kind::Call(..) | Kind::Rounded(..) => Binding::Atom,
        }
    }

    /// The canonical text, if it nests within the limit.
    pub fn canonical(&self) -> Result<String> {
        let printer = Printer::of(self);
        if printer.deepest > limits::NESTING { Err(limits::too_deep()) } else { Ok(printer.text) }
    }

    pub fn text(&self) -> String {
        Printer::of(self).text
    }
}

impl Selection {
    pub fn text(&self) -> String {
        let mut printer = Printer::default();
        printer.selection(self);
        printer.text
    }
}

impl Faces {
    /// Such as `d6` or `dF`.
    pub fn text(&self) -> String {
        let mut printer = Printer::default();
        printer.faces(self);
        printer.text
    }
}

impl std::fmt::Display for Decimal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (unit, size) = (10_i64.pow(self.places), self.digits.abs());
        let sign = if self.digits < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:0places$}", size / unit, size % unit, places = self.places as usize)
    }
}

#[derive(Default)]
struct Printer {
    text: String,
    depth: usize,
    deepest: usize,
}

impl Printer {
    fn of(node: &Node) -> Self {
        let mut printer = Self { text: String::with_capacity(32), ..Self::default() };
        printer.node(node);
        printer
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn show(&mut self, value: &dyn std::fmt::Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{value}");
    }

    fn list(&mut self, open: &str, members: &[Node], close: &str) {
        self.put(open);
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        for (index, member) in members.iter().enumerate() {
            self.put(if index > 0 { ", " } else { "" });
            self.node(member);
        }
        self.depth -= 1;
        self.put(close);
    }

    fn operand(&mut self, node: &Node, needs: Binding) {
        if node.binding() >= needs {
            self.node(node)
        } else {
            self.list("(", std::slice::from_ref(node), ")")
        }
    }

    fn node(&mut self, node: &Node) {
        match &node.kind {
            Kind::Number(number) => self.show(number),
            Kind::Pool(pool) => self.pool(pool),
            Kind::Group(members, selection) => {
                self.list("{", members, "}");
                self.selection(selection);
            }
            Kind::Sum(terms) => {
                for (index, term) in terms.iter().enumerate() {
                    self.put(term.sign_text(index));
                    self.operand(&term.node, Binding::Product);
                    if let Some(label) = &term.label {
                        self.text.extend(["[", label, "]"]);
                    }
                }
            }
            Kind::Product(first, factors) => {
                self.operand(first, Binding::Dice);
                for factor in factors {
                    self.put(if matches!(factor, Factor::Over(..)) { " / " } else { " * " });
                    match factor {
                        Factor::Times(node) | Factor::Over(node, _) => {
                            self.operand(node, Binding::Dice)
                        }
                        Factor::Scale(by, _) => self.show(by),
                    }
                }
            }
            Kind::Call(function, members) => {
                self.put(function.name());
                self.list("(", members, ")");
            }
            Kind::Rounded(rounding, inner) => {
                self.put(rounding.name());
                self.list("(", std::slice::from_ref(inner), ")");
            }
            Kind::Compare(left, relation, right) => {
                self.operand(left, Binding::Sum);
                self.text.extend([" ", relation.symbol(), " "]);
                self.operand(right, Binding::Sum);
            }
        }
    }

    fn faces(&mut self, faces: &Faces) {
        self.put("d");
        match faces {
            Faces::Sides(Node { kind: Kind::Number(sides), .. }) => self.show(sides),
            Faces::Sides(size) => self.list("(", std::slice::from_ref(size), ")"),
            Faces::Percent => self.put("%"),
            Faces::Fate => self.put("F"),
            Faces::Listed(listed) => {
                for (index, face) in listed.written.iter().enumerate() {
                    self.put(if index > 0 { "," } else { "{" });
                    self.show(face);
                }
                self.put("}");
            }
        }
    }

    fn pool(&mut self, pool: &Pool) {
        self.operand(&pool.count, Binding::Atom);
        self.faces(&pool.faces);
        if let Some(reroll) = &pool.reroll {
            self.trigger(if reroll.once { "ro" } else { "rr" }, &reroll.trigger);
        }
        if let Some((explosion, trigger)) = &pool.explode {
            let name = match explosion {
                Explosion::Chain => "!",
                Explosion::Once => "!o",
                Explosion::Compound => "!!",
                Explosion::Penetrate => "!p",
            };
            self.trigger(name, trigger);
        }
        for (name, clamp) in [("min", pool.at_least), ("max", pool.at_most)] {
            if let Some(number) = clamp {
                self.put(name);
                self.show(&number);
            }
        }
        self.selection(&pool.selection);
        self.tests("cs", &pool.crits);
        self.tests("cf", &pool.fumbles);
    }

    fn trigger(&mut self, name: &str, trigger: &Trigger) {
        self.tests(name, &trigger.tests);
        self.put(if trigger.end_face { name } else { "" });
    }

    fn tests(&mut self, name: &str, tests: &[Test]) {
        for test in tests {
            self.put(name);
            self.put(if test.relation == Relation::Equal && test.number >= 0 {
                ""
            } else {
                test.relation.symbol()
            });
            self.show(&test.number);
        }
    }

    fn selection(&mut self, selection: &Selection) {
        for narrow in &selection.narrows {
            self.put(if narrow.keep { "" } else { "d" });
            self.put(if narrow.highest { "h" } else { "l" });
            self.show(&narrow.amount);
        }
        if let Some(count) = &selection.count {
            self.tests("cs", &count.successes);
            self.tests("f", &count.failures);
        }
    }
}

impl super::tree::Term {
    /// What stands before the term at `index` of a sum.
    pub fn sign_text(&self, index: usize) -> &'static str {
        match (index, self.negative) {
            (0, false) => "",
            (0, true) => "- ",
            (_, false) => " + ",
            (_, true) => " - ",
        }
    }
}
