//! The form for a round. It starts simple, and opens up on request.

use std::cell::Cell;

use serde_json::Value;
use yew::Html;

use crate::app::state::damage::{DamageAction, Holds, has_details, shown};
use crate::app::widgets::Ui;
use crate::app::widgets::controls::{Attribute, element, heading, labelled, list, text, when};
use crate::app::widgets::messages::{alert, flagged};
use crate::damage::{Rules, Typed};
use crate::notation::{Error, ErrorKind};

struct RoundForm<'a> {
    ui: &'a Ui<'a>,
    round: &'a Value,
    details: bool,
    rules: Rules,
    error: Option<&'a Error>,
    /// Whether the error has been shown beside its field.
    error_placed: Cell<bool>,
}

fn options(names: &[&'static str], labels: &[&'static str]) -> Vec<(&'static str, &'static str)> {
    names.iter().copied().zip(labels.iter().copied()).collect()
}

pub fn form(ui: &Ui<'_>) -> Html {
    let damage = &ui.state.damage;
    let rules = serde_json::from_value(shown(&damage.round["rules"]).into()).unwrap_or_default();
    let form = RoundForm {
        ui,
        round: &damage.round,
        details: damage.details_open,
        rules,
        error: damage.checked.as_ref().err(),
        error_placed: Cell::new(false),
    };
    let sections = vec![
        form.target(),
        list((0..form.count("/attacks")).map(|index| form.attack(index))),
        list((0..form.count("/saves")).map(|index| form.save(index))),
        form.extras(),
    ];
    let stray = form
        .error
        .filter(|_| !form.error_placed.get())
        .map(|error| alert(&format!("{error} {}", error.field().unwrap_or(""))));
    let more = ui
        .button(
            "quiet",
            if form.details { "Fewer options" } else { "More options" },
            DamageAction::ToggleDetails,
        )
        .expanded(form.details);
    let add = |label, list: &str| ui.button("chip", label, DamageAction::Append(list.to_owned()));
    element(
        "section",
        "stack",
        vec![
            list(sections),
            list(stray),
            when(!form.details && has_details(form.round), || {
                text("p", "hint", "Some of the hidden options are set, and count in the answer.")
            }),
            element(
                "div",
                "chips",
                vec![add("+ Attack", "/attacks"), add("+ Saving throw", "/saves"), more],
            ),
        ],
    )
}

impl RoundForm<'_> {
    fn at(&self, pointer: &str) -> &Value {
        self.round.pointer(pointer).unwrap_or(&Value::Null)
    }

    fn count(&self, pointer: &str) -> usize {
        self.at(pointer).as_array().map_or(0, Vec::len)
    }

    fn entry(
        &self,
        class: &'static str,
        label: &str,
        pointer: &str,
        holds: Holds,
        example: &str,
    ) -> Html {
        let draft = self.ui.state.damage.draft.as_ref().filter(|draft| draft.0 == pointer);
        let value = draft.map_or_else(|| shown(self.at(pointer)), |draft| draft.1.clone());
        let place = pointer.to_owned();
        let set = move |text| DamageAction::Set(place.clone(), holds, text).into();
        let is_here = |field: &str| {
            field.strip_prefix(pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let error = self.error.filter(|error| error.field().is_some_and(is_here));
        self.error_placed.set(self.error_placed.get() || error.is_some());
        let insist = error.is_some_and(|error| error.kind() != ErrorKind::Incomplete);
        let input =
            flagged(self.ui.input(&value, set.clone()).with("placeholder", example), error, insist);
        let hints = (value.contains(|c: char| c.is_ascii_digit()) && class.contains("notation"))
            .then(|| self.ui.state.store.character().one_roll(&value).ok())
            .flatten();
        let under = match error.filter(|_| insist || !value.is_empty()) {
            Some(error) => self.ui.error(&value, error, insist, &set),
            None => list(hints.map(|roll| self.ui.hints(roll.hints(), &set))),
        };
        list([labelled(class, label, input), under])
    }

    fn number(&self, label: &str, pointer: &str, example: &str) -> Html {
        self.entry("field", label, pointer, Holds::Text, example)
    }

    fn choice(&self, label: &str, pointer: &str, options: &[(&str, &str)]) -> Html {
        let (place, value) = (pointer.to_owned(), shown(self.at(pointer)));
        let chosen = if value.is_empty() { options[0].0 } else { &value };
        labelled(
            "field roomy",
            label,
            self.ui.select(options, chosen, move |value| {
                DamageAction::Set(place.clone(), Holds::Text, value)
            }),
        )
    }

    fn mode(&self, label: &str, owner: &str) -> Html {
        self.choice(
            label,
            &format!("{owner}/mode"),
            &options(
                &["normal", "advantage", "disadvantage", "elven"],
                &["Normal", "Advantage", "Disadvantage", "Best of three"],
            ),
        )
    }

    fn group(&self, title: &str, removable: Option<&str>, fields: Vec<Html>) -> Html {
        let remove = removable.map(|pointer| {
            self.ui
                .button("quiet", "✕", DamageAction::Remove(pointer.to_owned()))
                .named(&format!("Remove {}", title.to_lowercase()))
        });
        element(
            "div",
            "panel",
            vec![heading(title, vec![list(remove)]), element("div", "fields", fields)],
        )
        .with("role", "group")
    }

    /// A roll, or its parts.
    fn damage(&self, label: &str, pointer: &str, whens: &[(&str, &str)]) -> Html {
        let part = |pointer: &str, label: &str| {
            list([
                self.entry(
                    "field wide notation",
                    label,
                    &format!("{pointer}/roll"),
                    Holds::Text,
                    "1d6",
                ),
                self.number("Type", &format!("{pointer}/type"), "fire"),
                when(!whens.is_empty(), || self.choice("When", &format!("{pointer}/when"), whens)),
            ])
        };
        let parts = match self.at(pointer) {
            Value::Array(parts) => list(parts.iter().enumerate().map(|(index, each)| {
                let (pointer, label) =
                    (format!("{pointer}/{index}"), format!("{label}, part {}", index + 1));
                let fields = if each.is_object() {
                    part(&pointer, &label)
                } else {
                    self.entry("field wide notation", &label, &pointer, Holds::Text, "1d6")
                };
                list([
                    fields,
                    self.ui
                        .button("quiet end", "✕", DamageAction::Remove(pointer))
                        .named(&format!("Remove part {}", index + 1)),
                ])
            })),
            Value::Object(_) => part(pointer, label),
            _ => self.entry(
                "field wide notation",
                label,
                pointer,
                Holds::Text,
                if pointer == "/firstHit" { "3d6" } else { "1d8 + 3 slashing" },
            ),
        };
        let can_add = self.details || self.at(pointer).is_array();
        list([
            parts,
            when(can_add, || {
                self.ui.button(
                    "quiet wide start",
                    "+ Another part, such as on a crit or a miss",
                    DamageAction::Append(pointer.to_owned()),
                )
            }),
        ])
    }

    fn whens() -> Vec<(&'static str, &'static str)> {
        options(
            &["hit", "unmultiplied", "crit", "noCrit", "miss"],
            &[
                "On a hit",
                "On a hit, not multiplied",
                "On a crit only",
                "On a hit that is no crit",
                "On a miss",
            ],
        )
    }

    fn target(&self) -> Html {
        let defence = |label, name: &str, holds, example| {
            self.entry("field roomy", label, &format!("/target/{name}"), holds, example)
        };
        let defences = when(self.details, || {
            list([
                defence("Resists", "resist", Holds::List, "fire, cold"),
                defence("Immune to", "immune", Holds::List, "poison"),
                defence("Vulnerable to", "vulnerable", Holds::List, "radiant"),
                defence("Weakness", "weakness", Holds::Amounts, "fire 5"),
                defence("Reduces", "reduce", Holds::Amounts, "slashing 5"),
            ])
        });
        let idle = self.ui.state.damage.checked.iter().filter(|checked| !checked.1.is_empty());
        self.group(
            "Target",
            None,
            vec![
                self.number("AC", "/target/ac", "15"),
                self.number("Hit points", "/target/hp", "none"),
                when(self.count("/saves") > 0, || self.number("Save bonus", "/target/save", "0")),
                self.choice(
                    "Rules",
                    "/rules",
                    &options(
                        &["5e", "3.5", "pf2", "simple"],
                        &["5e", "3.5, Pathfinder 1", "Pathfinder 2", "Simple"],
                    ),
                ),
                defences,
                list(idle.map(|checked| {
                    text(
                        "p",
                        "hint",
                        &format!("Nothing in this round deals {}.", checked.1.join(" or ")),
                    )
                })),
            ],
        )
    }

    fn attack(&self, index: usize) -> Html {
        let pointer = format!("/attacks/{index}");
        let field = |name| format!("{pointer}/{name}");
        let is_alone = self.count("/attacks") + self.count("/saves") == 1;
        let details = when(self.details, || {
            list([
                self.mode("Rolled with", &pointer),
                when(self.rules.has_threat_range(), || {
                    self.number("Crit on", &field("critOn"), "20")
                }),
                when(self.rules.confirms_crits(), || {
                    self.number("Crit times", &field("critTimes"), "2")
                }),
            ])
        });
        let title = if is_alone { "Attack".to_owned() } else { format!("Attack {}", index + 1) };
        self.group(
            &title,
            (!is_alone).then_some(&pointer),
            vec![
                self.entry("field notation", "Bonus", &field("bonus"), Holds::Text, "0"),
                self.number("How many", &field("count"), "1"),
                self.bonus_advice(index, &shown(self.at(&field("bonus")))),
                details,
                self.damage("Damage", &field("damage"), &Self::whens()),
            ],
        )
    }

    fn bonus_advice(&self, index: usize, bonus: &str) -> Html {
        if let Some(bonuses) = Typed::from(bonus).iterative_bonuses() {
            return self.ui.button(
                "fix wide",
                &format!("Make it {} attacks", bonuses.len()),
                DamageAction::Split(index, bonuses),
            );
        }
        let has_d20 =
            self.ui.state.store.character().line(bonus).is_ok_and(|line| line.takes_edge());
        when(has_d20, || {
            text("p", "hint", "The attack's own d20 is rolled already, so this adds a second.")
        })
    }

    fn save(&self, index: usize) -> Html {
        let pointer = format!("/saves/{index}");
        self.group(
            &format!("Saving throw {}", index + 1),
            Some(&pointer),
            vec![
                self.number("DC", &format!("{pointer}/dc"), "15"),
                self.choice(
                    "On a success",
                    &format!("{pointer}/onSuccess"),
                    &[("half", "Half"), ("none", "None")],
                ),
                when(self.details, || self.mode("Target rolls with", &pointer)),
                self.damage("Damage", &format!("{pointer}/damage"), &[]),
            ],
        )
    }

    fn extras(&self) -> Html {
        let whens: Vec<_> = [("", "As the rules have it")]
            .into_iter()
            .chain(Self::whens().into_iter().filter(|when| when.0 != "miss"))
            .collect();
        when(self.details, || {
            self.group(
                "Once a round",
                None,
                vec![
                    self.damage("On the first hit, like sneak attack", "/firstHit", &whens),
                    self.choice(
                        "A fumble",
                        "/fumble",
                        &[("miss", "Just misses"), ("endRound", "Ends the round")],
                    ),
                ],
            )
        })
    }
}
