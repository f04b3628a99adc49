//! Numbers as players read them.

use astragal_engine::Method;

use super::jobs::{Chance, Report};

/// With a true minus, and commas from 10,000 up.
pub fn whole(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if digits.len() > 4 && index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Rounded to at most `places`, halves away from zero, with no trailing zeros.
pub fn decimal(number: f64, places: u32) -> String {
    if !number.is_finite() {
        return if number < 0.0 { "−∞" } else { "∞" }.to_owned();
    }
    let unit = 10_i64.pow(places);
    // The nudge keeps a half that rounding error has left just short from going the wrong way.
    let fraction = (number.abs().fract() * unit as f64 + 1e-9).round() as i64;
    let (units, fraction) = (number.abs() as i64 + fraction / unit, fraction % unit);
    let sign = if number < 0.0 && (units, fraction) != (0, 0) { "−" } else { "" };
    let decimals = format!(".{fraction:0width$}", width = places as usize);
    format!("{sign}{}{}", whole(units), decimals.trim_end_matches('0').trim_end_matches('.'))
}

/// A chance that is known to be neither 0 nor 1, unless it is exactly so.
pub fn percent(chance: f64) -> String {
    Chance::plain(chance).percent()
}

/// Seeing none in N rolls puts a chance below 3/N, 19 times in 20. The margin of N rolls is 0.98/√N.
fn unseen_percent(margin: f64) -> f64 {
    let rolls = (0.98 / margin).powi(2);
    (100.0 * 3.0 / rolls).max(0.01)
}

impl Chance {
    /// A chance that is not 0 or 1 never prints as 0% or 100%.
    pub fn percent(&self) -> String {
        let percent = self.value * 100.0;
        match (self.possible, self.certain, self.margin) {
            (false, ..) => "0%".to_owned(),
            (_, true, _) => "100%".to_owned(),

            (.., Some(margin)) if self.value == 0.0 => {
                format!("<{}%", decimal(unseen_percent(margin), 2))
            }
            (.., Some(margin)) if self.value == 1.0 => {
                format!(">{}%", decimal(100.0 - unseen_percent(margin), 2))
            }
            (.., Some(_)) => format!("≈{}%", decimal(percent.clamp(0.01, 99.99), 2)),
            _ if percent < 0.0001 => "<0.0001%".to_owned(),
            _ if percent > 99.9999 => ">99.9999%".to_owned(),
            _ => {
                format!("{}%", decimal(percent, if (0.1..99.9).contains(&percent) { 2 } else { 4 }))
            }
        }
    }

    /// The same in whole percents, for a glance.
    pub fn short_percent(&self) -> String {
        match (self.possible, self.certain, 100.0 * self.value) {
            (false, ..) => "0%".to_owned(),
            (_, true, _) => "100%".to_owned(),
            (.., ..1.0) => "<1%".to_owned(),
            (.., percent) if percent > 99.0 => ">99%".to_owned(),
            (.., percent) => {
                format!("{}{}%", if self.margin.is_some() { "≈" } else { "" }, decimal(percent, 0))
            }
        }
    }

    pub fn one_in(&self) -> String {
        match 1.0 / self.value {
            _ if !self.possible => "never".to_owned(),
            _ if self.certain => "always".to_owned(),
            _ if self.value == 0.0 && self.margin.is_some() => "not seen".to_owned(),
            times if times > 1e9 => "1 in over a billion".to_owned(),
            times if times < 1.005 => "nearly always".to_owned(),
            times => format!("1 in {}", decimal(times, if times < 100.0 { 2 } else { 0 })),
        }
    }
}

pub fn span(low: i64, high: i64) -> String {
    match (low == high, low < 0) {
        (true, _) => whole(low),
        (_, true) => format!("{} to {}", whole(low), whole(high)),
        _ => format!("{}–{}", whole(low), whole(high)),
    }
}

impl Report {
    pub fn range_text(&self) -> String {
        let ends = match self.range {
            (Some(low), Some(high)) => span(low, high),
            (low, high) => format!(
                "{} to {}",
                low.map_or("−∞".to_owned(), whole),
                high.map_or("∞".to_owned(), whole)
            ),
        };
        if self.is_range_loose { format!("within {ends}") } else { ends }
    }

    /// What goes before a figure that is only estimated.
    pub fn about(&self) -> &'static str {
        if self.method == Method::Simulated { "≈" } else { "" }
    }

    pub fn mean_text(&self, places: u32) -> String {
        // A mean that rounds to an end of the range would say that nothing else can come up.
        let (low, high) = self.range;
        let rounds_to =
            |end: &i64, places| low != high && whole(*end) == decimal(self.mean, places);
        if let Some(low) = low.filter(|low| rounds_to(low, 4)) {
            return format!("<{}", decimal(low as f64 + 1e-4, 4));
        }
        if let Some(high) = high.filter(|high| rounds_to(high, 4)) {
            return format!(">{}", decimal(high as f64 - 1e-4, 4));
        }
        let is_near_end = [low, high].iter().flatten().any(|end| rounds_to(end, places));
        format!("{}{}", self.about(), decimal(self.mean, if is_near_end { 4 } else { places }))
    }

    /// For a check, whose total is 1 or 0.
    pub fn success_text(&self) -> String {
        self.chance_between(1, 1, self.mean).percent()
    }

    pub fn method_text(&self) -> String {
        match (self.method, self.simulation) {
            (Method::Exact, _) => "Exact".to_owned(),
            (_, Some((samples, margin))) => format!(
                "Estimated from {} rolls, ±{}%",
                whole(samples as i64),
                decimal(margin * 100.0, 2)
            ),
            _ => "Exact to 9 places".to_owned(),
        }
    }

    /// For a chart's label.
    pub fn summary(&self) -> String {
        format!("range {}, mean {}", self.range_text().replace('–', " to "), self.mean_text(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_round_as_on_paper() {
        let printed =
            [9.375, 54.375, 72.5, 30.0, -0.001, 1.005, 12_345.999].map(|number| decimal(number, 2));
        assert_eq!(printed, ["9.38", "54.38", "72.5", "30", "0", "1.01", "12,346"]);
    }

    #[test]
    fn only_the_impossible_and_the_certain_print_as_0_and_100() {
        assert_eq!(
            [0.0, 1e-300, 0.000_004, 0.5, 0.999_96, 1.0 - 1e-12, 1.0].map(percent),
            ["0%", "<0.0001%", "0.0004%", "50%", "99.996%", ">99.9999%", "100%"]
        );
        assert_eq!(Chance { possible: true, ..Chance::plain(0.0) }.percent(), "<0.0001%");
    }
}
