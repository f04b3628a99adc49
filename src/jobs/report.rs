//! What the page needs to know of a distribution, small enough to pass from the worker at once.

use std::rc::Rc;

use astragal_engine::{Distribution, Method, OutcomeOdds, Relation, Test};
use astragal_tabletop::damage::{AttackOdds, Damage, Dropping};
use astragal_tabletop::play::{Tone, Tones};
use serde::{Deserialize, Serialize};

use super::aim::Aim;

/// With more totals than this, neighbours are put in bins.
const MOST_BINS: usize = 2_000;
/// What a total that no case covers is called.
pub const NO_OUTCOME: &str = "No outcome";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub method: Method,
    /// The number of rolls and the margin, if it is simulated.
    pub simulation: Option<(usize, f64)>,
    pub range: (Option<i64>, Option<i64>),
    /// Whether the true range may be narrower.
    pub is_range_loose: bool,
    pub mean: f64,
    pub std_dev: f64,
    pub median: i64,
    /// The first and last of the likeliest totals, and how many there are.
    pub modes: (i64, i64, usize),
    pub middle_90: (i64, i64),
    /// Each bin's least total and its chance. Bins start at 1 and at multiples of `bin_width` from there.
    pub bins: Rc<[(i64, f64)]>,
    pub bin_width: i64,
    pub outcomes: Vec<OutcomeReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutcomeReport {
    /// Empty for what no case covers.
    pub name: String,
    pub chance: Chance,
    /// Its share of the report's bins. Neighbours may be of the same bin.
    pub bins: Vec<(i64, f64)>,
    /// As a card says. The worker knows no card.
    #[serde(skip)]
    pub tone: Option<Tone>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub value: f64,
    /// `value` alone cannot say these: it rounds to 0 and to 1.
    pub possible: bool,
    pub certain: bool,
    pub margin: Option<f64>,
    pub fraction: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundReport {
    pub total: Rc<Report>,
    pub attacks: Vec<AttackOdds>,
    pub no_damage: Chance,
    /// The target's hit points, and the chance to drop it.
    pub kill: Option<(i64, Chance)>,
    pub dropping: Option<Dropping>,
    pub by_ac: Rc<[(i64, f64)]>,
}

impl RoundReport {
    pub fn of(damage: &Damage, hp: Option<i64>) -> Self {
        let chance =
            |relation, number| Chance::of(damage.total(), Aim::Test(Test { relation, number }));

        Self {
            total: Rc::new(Report::of(damage.total())),
            attacks: damage.attacks().to_vec(),
            no_damage: chance(Relation::AtMost, 0),
            kill: hp.map(|hp| (hp, chance(Relation::AtLeast, hp))),
            dropping: damage.dropping(),
            by_ac: damage.mean_by_ac().into(),
        }
    }
}

/// Whether `total` may come up. Where a tail was cut or never seen, any in range may.
fn may_show(odds: &Distribution, total: i64) -> bool {
    let is_fully_listed = match (odds.method(), odds.values()) {
        (Method::Exact, _) => true,
        (Method::Truncated, [first, .., last]) => (first..=last).contains(&&total),
        _ => false,
    };
    let is_in_range =
        odds.min().is_none_or(|min| min <= total) && odds.max().is_none_or(|max| total <= max);
    is_in_range && (!is_fully_listed || odds.values().binary_search(&total).is_ok())
}

fn can_tie(first: &Distribution, second: &Distribution) -> bool {
    // If they share any total, they share a listed one, an end of a range, or the first past a list.
    let mut candidates = [first, second].into_iter().flat_map(|odds| {
        let below = odds.values().first().map(|low| low - 1);
        let above = odds.values().last().map(|high| high + 1);
        odds.values()
            .iter()
            .copied()
            .chain([odds.min(), odds.max(), below, above].into_iter().flatten())
    });
    candidates.any(|total| may_show(first, total) && may_show(second, total))
}

pub fn bin_start(total: i64, width: i64) -> i64 {
    (total - 1).div_euclid(width) * width + 1
}

fn binned(chances: &mut dyn Iterator<Item = (i64, f64)>, width: i64) -> Vec<(i64, f64)> {
    let mut bins: Vec<(i64, f64)> = Vec::new();
    for (total, chance) in chances {
        let start = bin_start(total, width);
        match bins.last_mut() {
            Some(bin) if bin.0 == start => bin.1 += chance,
            _ => bins.push((start, chance)),
        }
    }
    bins
}

impl OutcomeReport {
    fn of(outcome: &OutcomeOdds, odds: &Distribution, bin_width: i64) -> Self {
        // Where a tail was cut or never seen, an outcome that did not come up still may.
        let is_all_seen = odds.method() == Method::Exact;
        let is_only =
            odds.outcomes().iter().all(|other| other == outcome || other.totals.is_empty());
        let chance = Chance {
            value: outcome.chance(),
            possible: !outcome.totals.is_empty() || !is_all_seen,
            certain: is_only && (is_all_seen || odds.outcomes().len() == 1),
            margin: odds.margin(),
            fraction: None,
        };
        let bins = binned(&mut outcome.totals.iter().copied(), bin_width);
        Self { name: outcome.name().to_owned(), chance, bins, tone: None }
    }

    pub fn tones(outcomes: &[Self]) -> Option<Vec<Tone>> {
        let said: Option<Vec<Tone>> = outcomes.iter().map(|outcome| outcome.tone).collect();
        said.filter(|said| !said.is_empty())
            .or_else(|| Tone::of_all(outcomes.iter().map(Self::label)))
    }

    pub fn label(&self) -> &str {
        if self.name.is_empty() { NO_OUTCOME } else { &self.name }
    }
}

impl Report {
    pub fn of(odds: &Distribution) -> Self {
        let mut bin_width = 1;
        let central = odds.quantile(1.0 - 1e-5) - odds.quantile(1e-5);
        while odds.values().len() > MOST_BINS && central / bin_width >= MOST_BINS as i64 {
            bin_width *= 10;
        }
        // Only a very long tail is left out, and only where it is thinner than the chances are precise.
        let kept = if odds.values().len() > MOST_BINS {
            odds.quantile(2e-12)..=odds.quantile(1.0)
        } else {
            i64::MIN..=i64::MAX
        };
        let bins = binned(&mut odds.entries().filter(|entry| kept.contains(&entry.0)), bin_width);
        let modes = odds
            .modes()
            .fold((i64::MAX, 0, 0), |(first, _, count), mode| (first.min(mode), mode, count + 1));
        Self {
            method: odds.method(),
            simulation: odds.samples().zip(odds.margin()),
            range: (odds.min(), odds.max()),
            is_range_loose: odds.has_loose_end(),
            mean: odds.mean(),
            std_dev: odds.std_dev(),
            median: odds.quantile(0.5),
            modes,
            middle_90: (odds.quantile(0.05 + 2e-12), odds.quantile(0.95)),
            bins: bins.into(),
            bin_width,
            outcomes: odds
                .outcomes()
                .iter()
                .map(|each| OutcomeReport::of(each, odds, bin_width))
                .collect(),
        }
    }

    /// With what the player's cards say of its outcomes.
    pub fn judged(self: Rc<Self>, tones: &Tones) -> Rc<Self> {
        let Some(said) =
            tones.said(&Vec::from_iter(self.outcomes.iter().map(OutcomeReport::label)))
        else {
            return self;
        };
        let mut report = Rc::unwrap_or_clone(self);
        report.outcomes.iter_mut().zip(said).for_each(|(outcome, tone)| outcome.tone = Some(tone));
        Rc::new(report)
    }

    /// That any of the outcomes which pass `test` comes up. It is given each with its index.
    pub fn chance_of_outcomes(&self, test: impl Fn(usize, &OutcomeReport) -> bool) -> Chance {
        let (within, without): (Vec<_>, Vec<_>) =
            self.outcomes.iter().enumerate().partition(|(index, each)| test(*index, each));
        Chance {
            value: within.iter().map(|(_, each)| each.chance.value).sum::<f64>().min(1.0),
            possible: within.iter().any(|(_, each)| each.chance.possible),
            certain: !within.is_empty() && without.iter().all(|(_, each)| !each.chance.possible),
            margin: self.simulation.map(|simulation| simulation.1),
            fraction: None,
        }
    }

    /// That a good outcome comes up, where their words tell which those are.
    pub fn chance_of_good(&self) -> Option<Chance> {
        let tones = OutcomeReport::tones(&self.outcomes)
            .filter(|tones| tones.iter().any(|tone| tone.is_good()))?;
        Some(self.chance_of_outcomes(|index, _| tones[index].is_good()))
    }

    /// The chance `value` of a total in `low..=high`, as added up from the bins.
    pub fn chance_between(&self, low: i64, high: i64, value: f64) -> Chance {
        let (least, most) = (self.range.0.unwrap_or(i64::MIN), self.range.1.unwrap_or(i64::MAX));
        // Among listed totals, a gap is known to be impossible; beyond them, only the range can tell.
        let listed =
            self.bins.first().zip(self.bins.last()).map_or(0..=0, |(first, last)| first.0..=last.0);
        let is_gap = value == 0.0
            && self.simulation.is_none()
            && listed.contains(&low)
            && listed.contains(&high)
            && {
                self.bins
                    .get(self.bins.partition_point(|bin| bin.0 < low))
                    .is_none_or(|bin| bin.0 > high)
            };
        let possible = low <= most && high >= least && !is_gap;
        let margin = self.simulation.map(|simulation| simulation.1);
        Chance { value, possible, certain: low <= least && high >= most, margin, fraction: None }
    }
}

impl Chance {
    pub fn plain(value: f64) -> Self {
        Self { value, possible: value > 0.0, certain: value >= 1.0, margin: None, fraction: None }
    }

    pub fn of(odds: &Distribution, aim: Aim) -> Self {
        let totals = match aim {
            Aim::Between(low, high) => low..=high,
            Aim::Test(Test { relation, number }) => match relation {
                Relation::Less => i64::MIN..=number - 1,
                Relation::AtMost => i64::MIN..=number,
                Relation::Equal => number..=number,
                Relation::AtLeast => number..=i64::MAX,
                Relation::Greater => number + 1..=i64::MAX,
                Relation::NotEqual => {
                    let equal = Self::of(odds, Aim::Between(number, number));
                    return Self {
                        value: 1.0 - equal.value,
                        possible: !equal.certain,
                        certain: !equal.possible,
                        fraction: None,
                        ..equal
                    };
                }
            },
        };
        let (in_range, certain) =
            aim.over(odds.min().unwrap_or(i64::MIN), odds.max().unwrap_or(i64::MAX));
        let is_listed = odds.values().first().is_some_and(|low| low < totals.start())
            && odds.values().last().is_some_and(|high| high > totals.end());
        let is_gap =
            odds.rows_in(&totals).is_empty() && is_listed && odds.method() != Method::Simulated;
        Self {
            value: odds.chance(totals.clone()),
            possible: in_range && !is_gap,
            certain,
            margin: odds.margin(),
            fraction: odds.fraction(totals),
        }
    }

    /// That the first is higher, that they tie, and that the second is higher.
    pub fn contest(first: &Distribution, second: &Distribution) -> [Self; 3] {
        let ends =
            |odds: &Distribution| (odds.min().unwrap_or(i64::MIN), odds.max().unwrap_or(i64::MAX));
        let a = ends(first);
        let b = ends(second);
        let values = first.against(second);
        let margin = first.margin().into_iter().chain(second.margin()).reduce(|a, b| a + b);
        let possible = [a.1 > b.0, can_tie(first, second), b.1 > a.0];
        let only_one = possible.iter().filter(|&&possible| possible).count() == 1;
        [0, 1, 2].map(|way| {
            let (possible, certain) = (possible[way], possible[way] && only_one);
            Self { possible, certain, margin, ..Self::plain(values[way]) }
        })
    }
}
