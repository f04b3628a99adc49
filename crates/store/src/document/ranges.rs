//! Ranges of totals as people write them: `7-9`, `01–15`, `96-00`, `-2..0`, `1 to 3`, `20+`, `1 or less`.

use std::fmt;

use astragal_engine::{fold, limits};

/// An open end is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Totals {
    pub low: Option<i64>,
    pub high: Option<i64>,
}

/// `text` without `word` at its start, spaces and look-alikes aside.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut chars = text.trim_start().chars();
    word.chars().all(|wanted| chars.next().and_then(fold) == Some(wanted)).then_some(chars.as_str())
}

/// With `is_top`, `00` is 100.
fn number(text: &str, is_top: bool) -> Option<(i64, &str)> {
    let (sign, text) = after(text, "-").map_or((1, text.trim_start()), |rest| (-1, rest));
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let number = match digits {
        "00" | "000" if is_top => 10_i64.pow(digits.len() as u32),
        _ => digits.parse().ok().filter(|number| *number <= limits::VALUE)?,
    };
    Some((sign * number, rest))
}

impl Totals {
    pub fn only(total: i64) -> Self {
        Self { low: Some(total), high: Some(total) }
    }

    /// The range that `text` starts with, and what follows it. Its ends may be the wrong way round.
    pub fn starting(text: &str) -> Option<(Self, &str)> {
        let (low, rest) = number(text, false)?;
        let is_even = |rest: &&str| {
            rest.starts_with(' ') == rest.trim_start().chars().nth(1).is_some_and(|c| c == ' ')
        };
        let dash = after(rest, "-").filter(|_| is_even(&rest));
        if let Some((high, rest)) =
            dash.or(after(rest, "..")).or(after(rest, "to ")).and_then(|rest| number(rest, true))
        {
            return Some((Self { low: Some(low), high: Some(high) }, rest));
        }
        let (only, _) = number(text, true)?;
        let glued = |sign| {
            after(rest, sign)
                .filter(|after| !rest.starts_with(' ') && !after.starts_with(char::is_alphanumeric))
        };
        let any = |words: [&str; 3]| words.into_iter().find_map(|words| after(rest, words));
        if let Some(rest) = glued("+").or(any(["or more", "or higher", "or above"])) {
            return Some((Self { low: Some(only), high: None }, rest));
        }
        let below = glued("-")
            .filter(|rest| rest.trim().is_empty())
            .or(any(["or less", "or lower", "or below"]));
        Some(
            below.map_or((Self::only(only), rest), |rest| {
                (Self { low: None, high: Some(only) }, rest)
            }),
        )
    }

    /// If that is all that `text` is.
    pub fn read(text: &str) -> Option<Self> {
        let plain: String = text.chars().filter_map(fold).collect();
        let tight = plain.replace(" -", "-").replace("- ", "-");
        [plain, tight].iter().find_map(|text| {
            Some(Self::starting(text).filter(|found| found.1.trim().is_empty())?.0)
        })
    }

    pub fn is_backwards(self) -> bool {
        self.low.zip(self.high).is_some_and(|(low, high)| low > high)
    }

    pub fn ends(self) -> (i64, i64) {
        (self.low.unwrap_or(i64::MIN), self.high.unwrap_or(i64::MAX))
    }
}

/// As the notation has it.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) if low == high => write!(f, "{low}"),
            (Some(low @ 0..), Some(high)) => write!(f, "{low}-{high}"),
            (Some(low), Some(high)) => write!(f, "{low}..{high}"),
            (Some(low), None) => write!(f, "{low}+"),
            (None, Some(high)) => write!(f, "{high}-"),
            (None, None) => f.write_str("else"),
        }
    }
}
