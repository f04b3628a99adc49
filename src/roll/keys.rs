//! What each key of the keypad does to the text.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// The die's faces as written: `6` or `%`.
    Die(&'static str),
    Text(&'static str),
    Backspace,
    Clear,
}

impl Key {
    /// Whether it starts a new roll when the last one has just been made, instead of adding to it.
    pub fn starts_afresh(self) -> bool {
        match self {
            Self::Text(text) => {
                text.starts_with(|c: char| c.is_ascii_digit() || c == '(' || c == 'd')
            }
            Self::Die(_) | Self::Clear => true,
            Self::Backspace => false,
        }
    }

    /// `before` is the key that made the end of `text`, if a key did.
    pub fn press(self, text: &str, before: Option<Self>) -> String {
        let after_die = matches!(before, Some(Self::Die(_) | Self::Text("dF")));
        let is_digit = |c: char| c.is_ascii_digit();
        let awaits_term = |before: &str| {
            before.trim_end().chars().last().is_none_or(|last| "+-*/(;#=,:".contains(last))
        };
        // Only what was just tapped counts dice: the 3 of a finished `1d8+3` stays a bonus.
        let new_term = |term: &str| {
            let count_start = if before.is_some() { text.trim_end_matches(is_digit) } else { text };
            let has_count =
                awaits_term(count_start) || (term == "d" && before == Some(Self::Text(")")));
            format!("{text}{}{term}", if has_count { "" } else { "+" })
        };
        match self {
            // The `d` of "any die" is waiting for its faces.
            Self::Die(faces) if before == Some(Self::Text("d")) => format!("{text}{faces}"),
            Self::Die(faces) => {
                if let Some(before) =
                    text.strip_suffix(faces).and_then(|rest| rest.strip_suffix('d'))
                {
                    let start = before.trim_end_matches(is_digit);
                    if awaits_term(start) {
                        return format!(
                            "{start}{}d{faces}",
                            before[start.len()..].parse::<u32>().unwrap_or(1).saturating_add(1)
                        );
                    }
                }
                new_term(&format!("d{faces}"))
            }
            // Otherwise d20 and then `d4` would drop four dice.
            Self::Text(die @ ("d" | "dF")) => new_term(die),
            // Otherwise d20 and then 7 would make a d207.
            Self::Text(more) if after_die && more.starts_with(|c| is_digit(c) || c == '(') => {
                format!("{text}+{more}")
            }
            Self::Text(more) => format!("{text}{more}"),
            Self::Backspace => {
                let text = text.trim_end();
                let whole_keys = ["ro", ">=", "d4", "d6", "d8", "d10", "d12", "d20", "d%"];
                let last = whole_keys
                    .into_iter()
                    .find(|key| text.ends_with(key))
                    .map(str::len)
                    .or(text.chars().last().map(char::len_utf8));
                text[..text.len() - last.unwrap_or(0)].trim_end().to_owned()
            }
            Self::Clear => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Key::{self, Backspace, Die, Text};

    fn typed(keys: &[Key]) -> String {
        keys.iter()
            .fold((String::new(), None), |(text, before), key| {
                (key.press(&text, before), Some(*key))
            })
            .0
    }

    #[test]
    fn keys_build_the_text_that_would_be_typed() {
        assert_eq!(
            typed(&[
                Text("1"),
                Die("20"),
                Text("+"),
                Text("7"),
                Text("; "),
                Die("6"),
                Die("6"),
                Text("4")
            ]),
            "1d20+7; 2d6+4"
        );
        assert_eq!(
            typed(&[Text("4"), Die("6"), Text("h"), Text("3"), Die("6"), Die("8")]),
            "4d6h3+d6+d8"
        );
        assert_eq!(typed(&[Die("20"), Die("10"), Backspace, Backspace]), "d20");
        assert_eq!(Die("4").press("1d8+3", None), "1d8+3+d4");
    }

    #[test]
    fn a_die_after_a_die_is_added() {
        assert_eq!(typed(&[Die("20"), Text("d"), Text("4")]), "d20+d4");
        assert_eq!(typed(&[Die("20"), Text("dF"), Text("2")]), "d20+dF+2");
        assert_eq!(typed(&[Text("3"), Text("d"), Text("7"), Text("d"), Die("6")]), "3d7+d6");
        assert_eq!(
            typed(&[Die("6"), Text("("), Die("4"), Text(")"), Text("d"), Text("3")]),
            "d6+(d4)d3"
        );
    }
}
