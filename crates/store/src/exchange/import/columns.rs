//! A table's columns: what each is taken to hold, and the roll that a row's cells make.

use astragal_engine::{excerpt, fold, is_letter, name_key, outline};

use super::loose::{Parting, Read, entry, tried};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColumnId {
    pub table: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Name,
    /// One part of the roll.
    Roll,
    /// One part of the roll, in which a bare bonus goes on a d20.
    ToHit,
    // The rest belong to the nearest `Roll` column.
    Bonus,
    Count,
    Sides,
    Label,
    LeftOut,
}

const LONGEST_HEADING: usize = 100;

/// What a heading says of its column.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Name,
    /// Such as "Weapon": the name, unless a column is called that.
    Thing,
    Roll,
    Value,
    Damage,
    /// A name or a bonus, by what stands under it.
    Attack,
    Bonus,
    DamageBonus,
    Count,
    Sides,
    Type,
    DamageType,
    Unknown,
}

fn heading(cell: &str) -> Heading {
    if cell.len() > LONGEST_HEADING {
        return Heading::Unknown;
    }
    match name_key(&cell.replace(['_', '-'], " ")).trim_end_matches([':', '.']) {
        "name" | "names" | "title" | "label" | "roll name" => Heading::Name,
        "weapon" | "weapons" | "spell" | "spells" | "item" | "skill" | "action" | "ability" => {
            Heading::Thing
        }
        "roll" | "rolls" | "dice" | "die" | "formula" | "expression" | "notation" | "dice roll" => {
            Heading::Roll
        }
        "value" => Heading::Value,
        "damage" | "dmg" | "damage dice" | "damage roll" | "damage/type" | "healing" => {
            Heading::Damage
        }
        "attack" | "atk" | "hit" | "to hit" | "attack bonus" | "atk bonus" | "attack roll" => {
            Heading::Attack
        }
        "modifier" | "mod" | "bonus" | "plus" => Heading::Bonus,
        "damage bonus" | "dmg bonus" | "damage modifier" | "damage mod" => Heading::DamageBonus,
        "count" | "number of dice" | "dice count" => Heading::Count,
        "sides" | "faces" => Heading::Sides,
        "type" => Heading::Type,
        "damage type" | "dmg type" => Heading::DamageType,
        _ => Heading::Unknown,
    }
}

/// Whether these cells head a name and a roll.
pub(super) fn is_header(cells: &[String]) -> bool {
    use Heading::{Attack, Damage, Name, Roll, Sides, Thing, Value};
    let headings: Vec<Heading> = cells.iter().map(|cell| heading(cell)).collect();
    let name = headings.iter().position(|found| matches!(found, Name | Thing | Attack));
    let is_roll = |(index, found)| {
        Some(index) != name && matches!(found, &(Roll | Value | Damage | Attack | Sides))
    };
    name.is_some() && headings.iter().enumerate().any(is_roll)
}

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    Dice,
    Numbers,
    Words,
    Nothing,
}

/// A cell that says that nothing is there.
fn is_nothing(cell: &str) -> bool {
    matches!(name_key(cell).as_str(), "" | "-" | "--" | "n/a" | "none")
}

impl Content {
    pub fn of_cell(cell: &str) -> Self {
        match tried(cell) {
            _ if is_nothing(cell) => Self::Nothing,
            Ok(line) if line.has_dice() => Self::Dice,
            Ok(_) => Self::Numbers,
            Err(_) => Self::Words,
        }
    }

    pub fn of_column<'a>(cells: impl Iterator<Item = &'a String>) -> Self {
        let found: Vec<Self> = cells.map(|cell| Self::of_cell(cell)).collect();
        let count = |content| found.iter().filter(|each| **each == content).count();
        match (count(Self::Dice), count(Self::Numbers), count(Self::Words)) {
            (0, 0, 0) => Self::Nothing,
            (dice, numbers, words) if words > dice + numbers => Self::Words,
            (0, ..) => Self::Numbers,
            _ => Self::Dice,
        }
    }
}

/// The likeliest role of each column.
pub(super) fn guess(headings: &[String], contents: &[Content]) -> Vec<Role> {
    let headings: Vec<Heading> = headings.iter().map(|cell| heading(cell)).collect();
    let columns = || 0..headings.len();
    let headed = |wanted| columns().find(|&column| headings[column] == wanted);
    let holding = |wanted| columns().find(|&column| contents[column] == wanted);
    let name = headed(Heading::Name).or(headed(Heading::Thing)).or(holding(Content::Words));
    let damage = headed(Heading::Damage).filter(|&column| contents[column] != Content::Words);
    let others = || columns().filter(|&column| Some(column) != name);
    let attack = others()
        .find(|&column| headings[column] == Heading::Attack && contents[column] != Content::Words);
    let main = headed(Heading::Roll).or(headed(Heading::Damage));
    let main = main.or(headed(Heading::Value)).or_else(|| {
        let dice =
            others().find(|&column| contents[column] == Content::Dice && Some(column) != attack);
        let is_needed = attack.is_none() && headed(Heading::Sides).is_none();
        dice.or(others().find(|&column| is_needed && contents[column] == Content::Numbers))
    });
    // In `Weapon, Bonus, Damage`, the bonus is to hit.
    let attack =
        attack.or(headed(Heading::Bonus).filter(|&bonus| main == damage && Some(bonus) < damage));
    let role = |column: usize| match headings[column] {
        _ if Some(column) == name => Role::Name,
        _ if Some(column) == main || Some(column) == damage => Role::Roll,
        _ if Some(column) == attack => Role::ToHit,
        Heading::Bonus | Heading::DamageBonus => Role::Bonus,
        Heading::Count => Role::Count,
        Heading::Sides => Role::Sides,
        Heading::DamageType => Role::Label,
        Heading::Type if damage.is_some() => Role::Label,
        _ => Role::LeftOut,
    };
    columns().map(role).collect()
}

/// `roll` with `bonus` added, or nothing if the bonus could belong to several things in it.
fn plus(roll: &str, bonus: &str) -> Option<String> {
    let takes_bonus = |line: astragal_engine::Line| {
        line.rolls().all(|roll| !roll.is_check() && roll.comment.is_none())
            && line.parts().len() == 1
    };
    let mut signs = bonus.chars();
    let (sign, amount) = match signs.next().and_then(fold) {
        Some(sign @ ('+' | '-')) => (sign, signs.as_str().trim_start()),
        _ => ('+', bonus),
    };
    if amount == "0" {
        return Some(roll.to_owned());
    }
    tried(roll).map_or(true, takes_bonus).then(|| format!("{roll} {sign} {amount}"))
}

/// `part` with what a cell of another role says of it.
fn amended(part: &str, role: Role, cell: &str) -> Option<String> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    Some(match role {
        Role::Bonus if part.is_empty() => cell.to_owned(),
        Role::Bonus => plus(part, cell)?,
        Role::Sides if part.is_empty() || is_number(part) => {
            format!("{part}d{}", cell.trim_start_matches(['d', 'D']))
        }
        Role::Count if part.starts_with(['d', 'D']) => format!("{cell}{part}"),
        Role::Count if is_number(part) => format!("{cell}d{part}"),
        Role::Count if cell == "1" => part.to_owned(),
        Role::Count | Role::Sides => return None,
        _ if part.is_empty() => String::new(),
        _ => {
            let labelled = format!("{part} {cell}");
            let is_label =
                cell.chars().all(|c| is_letter(c) || c == ' ') && tried(&labelled).is_ok();
            if is_label { labelled } else { format!("{part} # {}", cell.replace(';', ",")) }
        }
    })
}

/// The saved roll that one row makes.
pub(super) fn read_row(cells: &[String], roles: &[Role]) -> Read {
    let cell = |column: usize| cells.get(column).map_or("", String::as_str);
    let with_role = |wanted: Role| (0..roles.len()).filter(move |&column| roles[column] == wanted);
    let filled = |wanted| with_role(wanted).filter(|&column| !is_nothing(cell(column)));
    let name = with_role(Role::Name).map(cell).collect::<Vec<_>>().join(" ");

    let mut parts = vec![String::new(); roles.len()];
    for column in filled(Role::Roll) {
        cell(column).clone_into(&mut parts[column]);
    }
    for column in filled(Role::ToHit) {
        let bonus = cell(column);
        parts[column] = if outline(bonus).has_die() {
            bonus.to_owned()
        } else {
            plus("1d20", bonus).unwrap_or_default()
        };
    }
    for role in [Role::Sides, Role::Count, Role::Bonus, Role::Label] {
        for column in filled(role) {
            let nearest =
                with_role(Role::Roll).min_by_key(|&roll| (roll > column, roll.abs_diff(column)));
            let own = nearest.or(with_role(Role::Sides).next()).or(with_role(Role::ToHit).next());
            let part = &mut parts[own.unwrap_or(column)];
            *part = amended(part, role, cell(column).trim_end_matches('.')).ok_or_else(|| {
                format!(
                    "{}: it is not clear how `{}` goes with `{}`.",
                    excerpt(&name),
                    excerpt(cell(column)),
                    excerpt(part)
                )
            })?;
        }
    }
    // The roll to hit comes first, since a change such as `Axe + d4` goes on the first part.
    let is_to_hit = |column: &usize| roles[*column] == Role::ToHit;
    let (to_hit, rest): (Vec<usize>, Vec<usize>) = (0..roles.len()).partition(is_to_hit);
    let parts = to_hit.into_iter().chain(rest).map(|column| parts[column].as_str());
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    entry(&name, &parts.join("; "), Parting::Mark)
}
