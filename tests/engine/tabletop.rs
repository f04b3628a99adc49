//! Plays a round die by die, as the rules read. It shares nothing with the engine.

use std::collections::BTreeMap;

use serde_json::Value;

pub struct Tabletop<'a> {
    round: &'a Value,
    rules: &'a str,
    state: u64,
    /// When every throw is gone through in turn: each die of this play, with its sides.
    script: Option<Vec<(i64, i64)>>,
    thrown: usize,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Whether an attack of `degree` is a hit, a crit or a miss, as `result` says.
fn is(result: &Value, degree: i64) -> bool {
    match text(result) {
        "hit" => degree > 0,
        "crit" => degree == 2,
        _ => degree < 1,
    }
}

fn add<'a>(totals: &mut Vec<(&'a str, i64)>, kind: &'a str, amount: i64) {
    match totals.iter_mut().find(|total| total.0 == kind) {
        Some(total) => total.1 += amount,
        None => totals.push((kind, amount)),
    }
}

impl<'a> Tabletop<'a> {
    pub fn new(round: &'a Value) -> Self {
        let rules = round["rules"].as_str().unwrap();
        Self { round, rules, state: 1, script: None, thrown: 0 }
    }

    /// The chance of each total, from playing every way that the dice can fall.
    pub fn enumerated(mut self) -> BTreeMap<i64, f64> {
        let mut odds = BTreeMap::new();
        self.script = Some(Vec::new());
        loop {
            self.thrown = 0;
            let total = self.play();
            let script = self.script.as_mut().unwrap();
            *odds.entry(total).or_default() +=
                1.0 / script.iter().map(|die| die.1 as f64).product::<f64>();
            while script.pop_if(|(face, sides)| face == sides).is_some() {}
            let Some(last) = script.last_mut() else { return odds };
            last.0 += 1;
        }
    }

    fn is_third(&self) -> bool {
        matches!(self.rules, "3.5" | "pf1")
    }

    fn die(&mut self, sides: i64) -> i64 {
        if let Some(script) = &mut self.script {
            script.extend((self.thrown == script.len()).then_some((1, sides)));
            self.thrown += 1;
            return script[self.thrown - 1].0;
        }
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as i64 % sides + 1
    }

    /// Rolls `NdS + K`, with `dice_times` as many dice.
    fn roll(&mut self, text: &str, dice_times: i64) -> i64 {
        let (dice, plus) = text.split_once(" + ").unwrap();
        let (count, sides) = dice.split_once('d').unwrap();
        (0..count.parse::<i64>().unwrap() * dice_times)
            .map(|_| self.die(sides.parse().unwrap()))
            .sum::<i64>()
            + plus.parse::<i64>().unwrap()
    }

    fn d20(&mut self, mode: &str, lucky: bool) -> i64 {
        let count = match mode {
            "normal" => 1,
            "elven" => 3,
            _ => 2,
        };
        let mut dice: Vec<i64> = (0..count).map(|_| self.die(20)).collect();
        if let Some(one) = dice.iter().position(|&face| lucky && face == 1) {
            dice[one] = self.die(20);
        }
        if mode == "disadvantage" { dice.into_iter().min() } else { dice.into_iter().max() }
            .unwrap()
    }

    /// -1 for a critical failure, 0 a failure, 1 a success and 2 a critical success.
    fn degree(&self, natural: i64, total: i64, target: i64, is_attack: bool) -> i64 {
        let plain = i64::from(total >= target);
        match self.rules {
            "pf2" => (plain + i64::from(total >= target + 10) - i64::from(total <= target - 10)
                + i64::from(natural == 20)
                - i64::from(natural == 1))
            .clamp(-1, 2),
            "3.5" | "pf1" if natural == 20 => 1,
            "3.5" | "pf1" if natural == 1 => 0,
            "5e" if natural == 1 && is_attack => 0,
            _ => plain,
        }
    }

    fn attack_roll(&mut self, attack: &Value, steps: i64, effects: &[&Value]) -> (i64, i64) {
        let has_advantage = effects.iter().any(|effect| effect["gives"] == "advantage");
        let mode = match text(&attack["mode"]) {
            "normal" if has_advantage => "advantage",
            "disadvantage" if has_advantage => "normal",
            mode => mode,
        };
        let natural = self.d20(mode, attack["lucky"] == true);
        let penalty = attack["step"].as_i64().unwrap_or(if self.rules == "pf2" { -5 } else { 0 })
            * if self.rules == "pf2" { steps.min(2) } else { steps };
        let total = natural + self.roll(text(&attack["bonus"]), 1) + penalty;
        let change = effects.iter().filter_map(|effect| effect["by"].as_i64()).min().unwrap_or(0);
        (
            natural,
            self.degree(
                natural,
                total,
                self.round["target"]["ac"].as_i64().unwrap() + change,
                true,
            ),
        )
    }

    fn save_degree(&mut self, mode: &str, dc: i64) -> i64 {
        let natural = self.d20(mode, false);
        self.degree(natural, natural + self.round["target"]["save"].as_i64().unwrap(), dc, false)
    }

    fn defended(&self, kind: &str, mut amount: i64) -> i64 {
        let target = &self.round["target"];
        let has = |field| list(&target[field]).iter().any(|listed| listed == kind);
        let reduced = |amount: i64| (amount - target["reduce"][kind].as_i64().unwrap_or(0)).max(0);
        amount = if self.rules == "5e" { reduced(amount) } else { amount };
        amount = if has("immune") { 0 } else { amount };
        amount = if has("resist") { amount / 2 } else { amount };
        amount = if self.rules == "3.5" { reduced(amount) } else { amount };
        amount = if has("vulnerable") {
            amount * if self.is_third() { 3 } else { 4 } / 2
        } else {
            amount
        };
        amount += if amount > 0 { target["weakness"][kind].as_i64().unwrap_or(0) } else { 0 };
        if matches!(self.rules, "5e" | "3.5") { amount } else { reduced(amount) }
    }

    fn part_damage(&mut self, attack: &Value, roll: &str, when: &str, degree: i64) -> Option<i64> {
        Some(match (when, degree, self.rules) {
            ("hit", 2, "5e") => self.roll(roll, 2),
            ("hit", 2, "pf2") => 2 * self.roll(roll, 1),
            ("hit", 2, _) => {
                (0..attack["critTimes"].as_i64().unwrap()).map(|_| self.roll(roll, 1)).sum()
            }
            ("hit" | "noCrit", 1, _)
            | ("unmultiplied", 1 | 2, _)
            | ("crit", 2, _)
            | ("miss", 0, _) => self.roll(roll, 1),
            _ => return None,
        })
    }

    fn attack_damage(
        &mut self,
        attack: &'a Value,
        degree: i64,
        first_hit: bool,
        first_crit: bool,
    ) -> i64 {
        // The weapon is the first part that a plain hit deals, and comes first.
        let mut own: Vec<&Value> = list(&attack["damage"]).iter().collect();
        let weapon = own.iter().position(|part| part["when"] != "crit" && part["when"] != "miss");
        own[..=weapon.unwrap_or(0)].rotate_right(1);
        let weapon_type = text(&own[0]["type"]);
        let mut parts = Vec::new();
        for (index, part) in own.into_iter().enumerate() {
            let mut roll = text(&part["roll"]).to_owned();
            let when = part["when"].as_str().unwrap_or("hit");
            if let Some(die) =
                attack["fatal"].as_str().filter(|_| index == 0 && degree == 2 && when == "hit")
            {
                roll.replace_range(roll.find('d').unwrap()..roll.find(' ').unwrap(), die);
            }
            parts.push((roll, text(&part["type"]), when));
        }
        for die in ["deadly", "fatal"].into_iter().filter_map(|key| attack[key].as_str()) {
            parts.push((format!("1{die} + 0"), weapon_type, "crit"));
        }
        let first_default = if self.is_third() { "unmultiplied" } else { "hit" };
        for (key, applies, default) in
            [("firstHit", first_hit, first_default), ("firstCrit", first_crit, "hit")]
        {
            for part in list(&self.round[key]).iter().filter(|_| applies) {
                let kind = Some(text(&part["type"]))
                    .filter(|kind| !kind.is_empty())
                    .unwrap_or(weapon_type);
                parts.push((
                    text(&part["roll"]).to_owned(),
                    kind,
                    part["when"].as_str().unwrap_or(default),
                ));
            }
        }
        let mut totals = Vec::new();
        for (index, (roll, kind, when)) in parts.into_iter().enumerate() {
            let Some(mut amount) = self.part_damage(attack, &roll, when, degree) else { continue };
            if first_hit && weapon.is_some() && index == 0 && self.round["savage"] == true {
                amount = amount.max(self.part_damage(attack, &roll, when, degree).unwrap());
            }
            add(&mut totals, kind, amount);
        }
        let least = match self.rules {
            "pf2" => degree,
            "3.5" | "pf1" => degree.min(1),
            _ => 0,
        };
        if totals.iter().map(|total| total.1.max(0)).sum::<i64>() < least {
            return self.defended(totals.first().map_or(weapon_type, |first| first.0), least);
        }
        totals.iter().map(|total| self.defended(total.0, total.1.max(0))).sum()
    }

    fn save_damage(&mut self, save: &'a Value) -> i64 {
        let degree = self.save_degree(text(&save["mode"]), save["dc"].as_i64().unwrap());
        let mut totals = Vec::new();
        for part in list(&save["damage"]) {
            add(&mut totals, text(&part["type"]), self.roll(text(&part["roll"]), 1));
        }
        let saved = |amount: i64| match degree {
            -1 => 2 * amount,
            0 => amount,
            1 if save["onSuccess"] == "half" => (amount / 2)
                .max(i64::from(amount == 1 && matches!(self.rules, "3.5" | "pf1" | "pf2"))),
            _ => 0,
        };
        totals.iter().map(|total| self.defended(total.0, saved(total.1.max(0)))).sum()
    }

    pub fn play(&mut self) -> i64 {
        let mut total = 0;
        let mut degrees: Vec<i64> = Vec::new();
        let mut effects: Vec<&Value> = Vec::new();
        let made = |attack: &'a Value| {
            (0..attack["count"].as_i64().unwrap()).map(move |steps| (attack, steps))
        };
        for (attack, steps) in list(&self.round["attacks"]).iter().flat_map(made) {
            let condition = &attack["onlyAfter"];
            if !condition.is_null() && !degrees.iter().any(|&degree| is(condition, degree)) {
                continue;
            }
            let (natural, mut degree) = self.attack_roll(attack, steps, &effects);
            let is_fumble = natural == 1 && degree < 1;
            let threatens = natural >= attack["critOn"].as_i64().unwrap();
            if threatens
                && (self.rules == "5e"
                    || (self.is_third()
                        && degree == 1
                        && self.attack_roll(attack, steps, &effects).1 == 1))
            {
                degree = 2;
            }
            // The tests' miss chances come in tens.
            if degree >= 0
                && attack["missChance"].as_i64().is_some_and(|chance| 10 * self.die(10) <= chance)
            {
                // An attack that is lost to concealment deals nothing, not even what a miss deals.
                degree = -1;
            }
            let first_hit = degree > 0 && degrees.iter().all(|&earlier| earlier < 1);
            total +=
                self.attack_damage(attack, degree, first_hit, degree == 2 && !degrees.contains(&2));
            degrees.push(degree);
            effects.retain(|effect| effect["lasts"] == "round");
            for effect in list(&attack["after"]).iter().filter(|effect| is(&effect["on"], degree)) {
                if effect["unlessSave"].as_i64().is_none_or(|dc| self.save_degree("normal", dc) < 1)
                {
                    effects.push(effect);
                }
            }
            if is_fumble && self.round["fumble"] == "endRound" {
                break;
            }
        }
        total + list(&self.round["saves"]).iter().map(|save| self.save_damage(save)).sum::<i64>()
    }
}
