//! A die's listed faces, with their numbers and symbols.

use super::cursor::END;
use super::parser::Parser;
use crate::ast::{Face, Symbols};
use crate::{Error, ErrorKind, Result};

impl Parser<'_> {
    pub fn listed_faces(&mut self) -> Result<Vec<Face>> {
        let start = self.text.at;
        self.text.at += 1;
        let mut faces = Vec::new();
        while let Some(face) = self.face()? {
            faces.push(face);
            if self.text.eat("}") {
                return Ok(faces);
            }
            if !self.text.eat(",") {
                break;
            }
        }
        let stop = self.text.ahead();
        let kind =
            if self.text.char_at(stop) == END { ErrorKind::Incomplete } else { ErrorKind::Syntax };
        let message = "Listed faces are whole numbers, words or `-` between braces, like `d{1,1,2,3}` or `d{hit, hit crit, -}`.";
        Err(Error::new(kind, message).at(self.text.span(start, stop + 1)))
    }

    fn face(&mut self) -> Result<Option<Face>> {
        let mut number = None;
        let mut words = Vec::new();
        loop {
            if number.is_none()
                && let Some(found) = self.signed_number()?
            {
                number = Some(found);
            } else if let Some(symbol) = self.symbol() {
                words.push(symbol);
            } else {
                break;
            }
            if self.text.peek() != ' ' {
                break;
            }
        }
        let is_face = number.is_some() || !words.is_empty() || self.text.eat("-");
        Ok(is_face.then(|| Face { number: number.unwrap_or(0), symbols: Symbols::new(words) }))
    }
}
