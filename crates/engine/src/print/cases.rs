//! Prints named outcomes.

use super::expr::Printer;
use crate::ir::{Case, Node, When, Word};
use crate::parse::{escaped, needs_quotes};

impl Printer {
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
