//! Reads a roll or a line from its text and its context, and keeps the one read last.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use astragal_engine::{Answer, Error, Foresight, Glance, Line, Roll, TotalsAlone, name_key};
use serde::Deserialize;

use super::Thrown;
use super::convert::error;

/// [`Given`] as JSON, or nothing for a roll that is given nothing.
pub(super) type Context = Option<String>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Given {
    names: BTreeMap<String, String>,
    answers: BTreeMap<String, Reply>,
    is_line: bool,
    /// Which of the line's rolls is meant, if not the whole line.
    part: Option<usize>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Number(i64),
    Choice(String),
}

pub(super) struct Read {
    text: String,
    context: Context,
    pub line: Line,
    /// The roll that is meant, or else the line's first.
    pub roll: Roll,
    /// Whether the whole line is meant.
    pub is_line: bool,
}

thread_local! {
    /// So that rolling one in a loop reads its text once. Odds are never kept.
    static LAST: RefCell<Option<Rc<Read>>> = const { RefCell::new(None) };
}

fn keep(read: Read) -> Rc<Read> {
    let read = Rc::new(read);
    LAST.set(Some(read.clone()));
    read
}

pub(super) fn read(text: &str, context: Context) -> Thrown<Rc<Read>> {
    let last =
        LAST.with_borrow(Option::clone).filter(|last| last.text == text && last.context == context);
    last.map_or_else(|| read_afresh(text, context), Ok)
}

pub(super) fn read_afresh(text: &str, context: Context) -> Thrown<Rc<Read>> {
    parse(text, context, &TotalsAlone).map(keep).map_err(|cause| error(&cause, text))
}

/// Only this reading has its hints.
pub(super) fn read_hinted(text: &str, context: Context) -> Thrown<Read> {
    parse(text, context, &Glance).map_err(|cause| error(&cause, text))
}

fn parse(text: &str, context: Context, foresight: &dyn Foresight) -> Result<Read, Error> {
    let refuse = || Error::value("Names are texts, and answers are whole numbers or texts.");
    let given: Given = context
        .as_deref()
        .map_or(Ok(Given::default()), serde_json::from_str)
        .map_err(|_| refuse())?;
    let names: BTreeMap<String, &String> =
        given.names.iter().map(|(name, text)| (name_key(name), text)).collect();
    let answer = |reply: &Reply| match reply {
        Reply::Number(number) => Answer::Number(*number),
        Reply::Choice(name) => Answer::Choice(name.clone()),
    };
    let answers: Vec<_> =
        given.answers.iter().map(|(name, reply)| (name.as_str(), answer(reply))).collect();
    let line = Line::read_answered(
        text,
        &|name| names.get(&name_key(name)).map(|&text| text.clone()),
        &answers,
        foresight,
    )
    .map_err(|error| error.with_near_name(text, given.names.keys().map(String::as_str)))?;
    let roll = match given.is_line {
        true => line.rolls().nth(given.part.unwrap_or(0)).cloned().ok_or_else(refuse)?,
        false => line.only_roll()?,
    };
    Ok(Read {
        text: text.to_owned(),
        context,
        line,
        roll,
        is_line: given.is_line && given.part.is_none(),
    })
}

/// Gives the canonical text of `roll`, which need not be read when it comes back.
pub(super) fn remember(roll: Roll) -> String {
    let text = roll.to_string();
    keep(Read {
        text: text.clone(),
        context: None,
        line: Line::of(roll.clone()),
        roll,
        is_line: false,
    });
    text
}
