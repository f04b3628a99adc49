//! The parser's frame, and the grammar from a line down to a product.
//!
//! ```text
//! line     = part { ";" part }
//! part     = { leading word } [ number ("#" | "x") ] scope [ "#" comment ]
//! scope    = { edge } sum [ (relation | "vs" | "dc" | "ac") sum ]
//! sum      = { sign } term { sign { sign } term }
//! term     = factor { ("*" | "x" | "/") { sign } factor }
//! factor   = (dice | group | atom) { "[" label "]" | bare label | edge }
//! dice     = [ atom ] "d" (atom | "%" | "f" | "{" number { "," number } "}") { modifier }
//! group    = "{" scope { "," scope } "}" { modifier }
//! atom     = number | decimal | number " (" scope ")" | "@" name | "(" scope ")"
//!          | "[[" scope "]]" | function "(" scope { "," scope } ")"
//! modifier = name [ number | test ]
//! test     = number | relation [ "-" ] number
//! edge     = "adv" | "dis", or either in full
//! ```
//!
//! Spaces change the meaning in a few places, so there is no separate lexer.

use super::cursor::{Cursor, END, is_letter};
use super::error::{Error, ErrorKind, Result, Span, excerpt, splice};
use super::labels::Labels;
use super::limits;
use super::outline::Outline;
use super::syntax::{Edge, Expr, Factor, Form, Operator, Part, Relation, Term};
use super::vocabulary::LEADING_WORDS;

/// The one thing that the parser must ask of the checker.
pub(crate) trait Context {
    /// The least and greatest value of `expr`, whose `@` names are resolved on the way.
    /// They decide whether a test counts dice or compares.
    fn bounds(&self, expr: &mut Expr) -> Result<Option<(i64, i64)>>;
}

pub(super) struct Parser<'a> {
    pub text: Cursor<'a>,
    pub context: &'a dyn Context,
    pub depth: usize,
    /// The edge words met in the innermost brackets.
    pub edges: Vec<(Edge, Span)>,
    /// Where the innermost sum starts, and the dice met in the part: fixes are built from them.
    pub sum_start: usize,
    pub dice_seen: Vec<Span>,
    pub outline: Outline<'a>,
    /// Whether the first factor is a saved roll that the text carries on from.
    given: bool,
}

/// Reads a line of one or more parts that stands `depth` brackets deep.
pub(crate) fn parse(text: &str, context: &dyn Context, depth: usize) -> Result<Vec<Part>> {
    limits::check_text(text)?;
    let mut parser = Parser::new(text, context, depth);
    let mut parts = vec![parser.part()?];
    while parser.text.eat(";") {
        parts.push(parser.part()?);
    }
    parser.finish()?;
    Ok(parts)
}

/// Reads a change to a saved roll, such as `+ d4` or `adv`.
pub(crate) fn parse_change(text: &str, context: &dyn Context) -> Result<Expr> {
    limits::check_text(text)?;
    let mut parser = Parser { given: true, ..Parser::new(text, context, 0) };
    let change = parser.scope()?;
    parser.finish()?;
    Ok(change)
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, context: &'a dyn Context, depth: usize) -> Self {
        let text = Cursor::new(text).without_full_stop();
        Self {
            text,
            context,
            depth,
            edges: Vec::new(),
            sum_start: 0,
            dice_seen: Vec::new(),
            outline: Outline::default(),
            given: false,
        }
    }

    /// An error about the characters `from..to`. At the end of the text it is `Incomplete`.
    pub fn expected(&self, from: usize, to: usize, message: impl Into<String>) -> Error {
        let at_end = self.text.char_at(self.text.past_spaces(to)) == END;
        let kind = if at_end { ErrorKind::Incomplete } else { ErrorKind::Syntax };
        Error::new(kind, message).at(self.text.span(from, to))
    }

    pub fn fixed(&self, span: Span, with: &str) -> String {
        splice(self.text.source, span, with)
    }

    fn finish(&self) -> Result<()> {
        if self.text.char_at(self.text.ahead()) == END { Ok(()) } else { Err(self.leftover()) }
    }

    /// Explains whatever stands after a whole roll.
    pub fn leftover(&self) -> Error {
        let start = self.text.ahead();
        let first = self.text.char_at(start);
        let end = self.text.scan(start, |c| c.is_alphanumeric()).max(start + 1);
        let (span, found) = (self.text.span(start, end), excerpt(self.text.text(start, end)));
        let error = |message: String| Error::new(ErrorKind::Syntax, message).at(span.clone());
        let gap = self.text.span(self.text.at, start);
        let follows_word = self.text.at > 0 && is_letter(self.text.char_at(self.text.at - 1));
        match first {
            ')' | '}' | ']' => {
                let bracket = self.text.span(start, start + 1);
                error(format!("This `{found}` closes nothing.")).with_fix(self.fixed(bracket, ""))
            }
            '(' if self.starts_factor(self.text.past_spaces(start + 1)) => {
                error("A bracket needs an operator before it, like `*`.".into())
                    .with_fix(self.fixed(gap, " * "))
            }
            '(' => error(
                "Round brackets hold a roll. A label goes in square ones, like `2d6[fire]`.".into(),
            ),
            ',' if self.text.char_at(start + 1).is_ascii_digit() => {
                error("Write a number with no commas, and part several rolls with `;`.".into())
            }
            '!' if self.text.has(start, "!=") => {
                error("There is no “not equal”. Compare with `=`, `<` or `>`.".into())
            }
            '!' => error("`!` explodes dice, so it goes right after them, like `2d6!`.".into()),
            ',' => error("Part several rolls with `;`.".into())
                .with_fix(self.fixed(self.text.span(start, start + 1), ";")),
            '0'..='9' if follows_word => error(format!(
                "`{found}` follows a word. Join it with an operator, or write a modifier with no spaces, like `4d6k3`."
            )),
            _ if first.is_ascii_digit() || first == '@' || self.text.die_at(start) => {
                error(format!("`{found}` needs an operator before it, like `+`."))
                    .with_fix(self.fixed(gap, " + "))
            }
            _ if is_letter(first) || matches!(first, '{' | '[') => {
                error(format!("`{found}` needs an operator before it, like `+`."))
            }
            _ => error(format!("`{found}` is not dice notation.")),
        }
    }

    pub fn part(&mut self) -> Result<Part> {
        self.dice_seen.clear();
        self.skip_leading_words();
        let start = self.text.at;
        let repeat = self.repeat()?;
        let expr = self.scope()?;
        let comment = self.comment();
        Ok(Part { repeat, expr, comment, span: self.text.since(start) })
    }

    fn skip_leading_words(&mut self) {
        loop {
            self.text.skip_spaces();
            let start = self.text.at;
            if let Some(word) = LEADING_WORDS.iter().find(|word| self.text.has_word(start, word)) {
                self.text.at += word.len();
            } else if !self.text.eat("hit:") {
                return;
            }
        }
    }

    fn repeat(&mut self) -> Result<Option<(i64, Span)>> {
        let start = self.text.at;
        let digits_end = self.text.past_digits(start);
        let mark = self.text.past_spaces(digits_end);
        let body = self.text.past_spaces(mark + 1);
        let starts_roll = self.starts_factor(body);
        let repeats = match self.text.char_at(mark) {
            _ if digits_end == start => false,
            '#' => mark == digits_end || starts_roll,
            // `3x10` has no dice to repeat, so it multiplies.
            'x' => starts_roll && self.dice_before_next_part(body),
            _ => false,
        };
        if !repeats {
            return Ok(None);
        }
        let times = self.whole_number()?;
        self.text.at = mark + 1;
        Ok(Some((times, self.text.since(start))))
    }

    fn dice_before_next_part(&self, from: usize) -> bool {
        let end = self.text.scan(from, |c| c != ';' && c != '#');
        (from..end).any(|index| self.text.die_at(index) || self.text.char_at(index) == '@')
    }

    /// A whole roll, with its own `adv` and `dis`.
    pub fn scope(&mut self) -> Result<Expr> {
        let outer_edges = std::mem::take(&mut self.edges);
        let outer_sum = self.sum_start;
        while !self.given && self.edge() {}
        let expr = self.comparison()?;
        self.sum_start = outer_sum;
        let edges = std::mem::replace(&mut self.edges, outer_edges);
        let Some((first, word_span)) = edges.first().cloned() else { return Ok(expr) };
        let edge = edges.iter().all(|(edge, _)| *edge == first).then_some(first);
        let span = expr.span.clone();
        Ok(Expr { form: Form::Edged(Box::new(expr), edge, word_span), span })
    }

    fn comparison(&mut self) -> Result<Expr> {
        let left = self.sum()?;
        let start = self.text.ahead();
        let Some(relation) = self.comparator() else { return Ok(left) };
        let operator = self.text.since(start);
        self.require_operand(start)?;
        let right = self.sum()?;
        let second = self.text.ahead();
        if self.comparator().is_some() {
            let message =
                "Comparisons do not chain. Put the first one in brackets, or roll them apart.";
            return Err(Error::new(ErrorKind::Syntax, message).at(self.text.since(second)));
        }
        let span = left.span.start..right.span.end;
        Ok(Expr { form: Form::Compare(Box::new(left), relation, operator, Box::new(right)), span })
    }

    fn comparator(&mut self) -> Option<Relation> {
        if self.text.eat_word(&["vs"]).is_some() {
            self.text.eat(".");
            self.text.eat_word(&["dc", "ac"]);
            return Some(Relation::AtLeast);
        }
        self.text.eat_word(&["dc", "ac"]).map(|_| Relation::AtLeast).or_else(|| self.relation())
    }

    pub fn relation(&mut self) -> Option<Relation> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less};
        if !matches!(self.text.char_at(self.text.ahead()), '<' | '=' | '>') {
            return None;
        }
        if self.text.eat("==") {
            return Some(Equal);
        }
        [AtMost, AtLeast, Less, Greater, Equal]
            .into_iter()
            .find(|relation| self.text.eat(relation.symbol()))
    }

    /// Blames the operator that starts at `start` if nothing follows it.
    fn require_operand(&self, start: usize) -> Result<()> {
        if !matches!(self.text.char_at(self.text.ahead()), END | ';' | '#' | ')' | '}' | ',' | ']')
        {
            return Ok(());
        }
        let operator = excerpt(self.text.text(start, self.text.at));
        Err(self.expected(
            start,
            self.text.at,
            format!("`{operator}` needs a die or a number after it."),
        ))
    }

    /// Takes a run of signs, and tells whether they come to a minus.
    pub fn signs(&mut self) -> Result<Option<bool>> {
        let (mut negative, mut last) = (false, None);
        loop {
            let start = self.text.ahead();
            if self.text.eat("-") || self.text.eat_word(&["minus"]).is_some() {
                negative = !negative;
            } else if !self.text.eat("+") && self.text.eat_word(&["plus"]).is_none() {
                break;
            }
            last = Some(start);
        }
        last.map(|start| self.require_operand(start).map(|()| negative)).transpose()
    }

    fn sum(&mut self) -> Result<Expr> {
        let start = self.text.ahead();
        let mut negative = !self.given && self.signs()?.unwrap_or(false);
        let mut terms: Vec<Term> = Vec::new();
        let mut covered = 0;
        loop {
            self.sum_start = start;
            let mut labels = Labels::default();
            let expr = self.product(&mut labels)?;
            if let Some(bare) = &labels.bare {
                // Each covered term carries its own copy, which the canonical text spells out.
                let unlabelled =
                    terms[covered..].iter().filter(|term| term.label.is_none()).count();
                if unlabelled * bare.chars().count() > limits::TEXT {
                    return Err(limits::too_long().at(self.text.since(start)));
                }
                for term in &mut terms[covered..] {
                    term.label.get_or_insert_with(|| bare.clone());
                }
                covered = terms.len();
            }
            let next = self.signs()?;
            if next.is_none() && terms.is_empty() && !negative && labels.all.is_none() {
                return Ok(expr);
            }
            terms.push(Term { negative, expr, label: labels.all });
            match next {
                Some(sign) => negative = sign,
                None => return Ok(Expr { form: Form::Sum(terms), span: self.text.since(start) }),
            }
        }
    }

    fn product(&mut self, labels: &mut Labels) -> Result<Expr> {
        let first = if std::mem::take(&mut self.given) {
            Expr { form: Form::Given, span: 0..0 }
        } else {
            self.factor()?
        };
        self.suffixes(labels)?;
        let mut factors = Vec::new();
        loop {
            let start = self.text.ahead();
            let operator = match self.text.char_at(start) {
                '*' => Operator::Times,
                '/' => Operator::Over,
                'x' if self.multiplying_x(start) => Operator::LetterX,
                _ => break,
            };
            self.text.at = start + 1;
            let operator_span = self.text.since(start);
            self.require_operand(start)?;
            factors.push(Factor { operator, operator_span, expr: self.signed_factor()? });
            self.suffixes(labels)?;
        }
        let Some(last) = factors.last() else { return Ok(first) };
        let span = first.span.start..last.expr.span.end;
        Ok(Expr { form: Form::Product(Box::new(first), factors), span })
    }

    /// Whether the `x` at `index` stands before a number.
    pub fn multiplying_x(&self, index: usize) -> bool {
        let next = self.text.past_spaces(index + 1);
        // Right after `x`, `d1` drops a die and `df` counts failures.
        let is_modifier = next == index + 1
            && (self.text.has(next, "df")
                || (self.text.has(next, "d1") && self.text.past_digits(next + 1) == next + 2));
        let is_die = self.text.die_at(next) && !is_modifier;
        self.text.char_at(index) == 'x'
            && (is_die || matches!(self.text.char_at(next), '0'..='9' | '(' | '@'))
    }

    fn signed_factor(&mut self) -> Result<Expr> {
        let start = self.text.ahead();
        let negative = self.signs()?.unwrap_or(false);
        let expr = self.factor()?;
        let form = match expr.form {
            _ if !negative => return Ok(expr),
            Form::Decimal(decimal) => {
                Form::Decimal(super::Decimal { digits: -decimal.digits, ..decimal })
            }
            _ => Form::Sum(vec![Term { negative, expr, label: None }]),
        };
        Ok(Expr { form, span: self.text.since(start) })
    }
}
