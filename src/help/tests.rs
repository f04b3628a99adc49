use astragal_tabletop::play::{Amount, Verb};
use std::collections::HashMap;

use astragal_store::Command;

use super::chapter::EXAMPLE_HEADINGS;
use super::manual::{Block, TUTORIAL, examples, sample_character};
use super::recipes::{Recipe, TASK};
use super::search::find;
use super::*;
use crate::session::testing::session_with;

fn rows_under<'a>(
    chapters: impl Iterator<Item = &'a Chapter>,
    is_wanted: impl Fn(&[String]) -> bool,
) -> Vec<Vec<String>> {
    let rows = |block: &Block| match block {
        Block::Table { headings, rows } if is_wanted(headings) => rows.clone(),
        _ => Vec::new(),
    };
    chapters.flat_map(|chapter| &chapter.blocks).flat_map(rows).collect()
}

fn examples_under(heading: &str) -> Vec<String> {
    let is_wanted = |headings: &[String]| {
        headings[0] == heading && EXAMPLE_HEADINGS.iter().any(|first| headings[..2] == *first)
    };
    let rows = rows_under(PAGES.iter().flat_map(|page| &page.chapters), is_wanted);
    rows.iter().flat_map(|row| examples(&row[0])).collect()
}

/// For each result of each example: its mean, a total, and the chance to reach that total.
/// They come from enumerating what the example's row says, apart from the engine.
const ODDS: &str = include_str!("../../tests/fixtures/manual-odds.json");

#[test]
fn every_example_has_the_odds_that_its_row_describes() {
    let all: HashMap<String, Vec<(f64, i64, f64)>> = serde_json::from_str(ODDS).unwrap();
    for text in examples_under("Write") {
        let line = sample_character().line(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let expected = all.get(&text).unwrap_or_else(|| panic!("no odds for {text}"));
        assert_eq!(line.rolls().count(), expected.len(), "{text}");
        for (roll, &(mean, total, chance)) in line.rolls().zip(expected) {
            let odds = roll.odds().unwrap();
            let reaching: f64 =
                odds.entries().filter(|entry| entry.0 >= total).map(|entry| entry.1).sum();
            assert!((odds.mean() - mean).abs() < 1e-7, "{text}: mean {}, not {mean}", odds.mean());
            assert!((reaching - chance).abs() < 1e-8, "{text}: {reaching}, not {chance}");
        }
    }
}

#[test]
fn every_command_does_what_its_row_says() {
    let done = examples_under("Type").into_iter().map(|text| {
        match sample_character().understand(&text).unwrap().command {
            Command::Save { name, line, .. } => format!("save {name} as {line}"),
            Command::RollSaved { name, line, .. } => format!("roll {name} as {line}"),
            Command::Count { effects, line } => {
                let amount = match effects[0].amount {
                    Amount::Number(number) => number.to_string(),
                    _ => line.to_string(),
                };
                format!(
                    "{} {} {amount}",
                    effects[0].counter,
                    if effects[0].verb == Verb::Take { "less" } else { "plus" }
                )
            }
            Command::Delete(name) => format!("delete {name}"),
            Command::Quick(quick) => quick.to_string(),
            other => format!("{other:?}"),
        }
    });
    let expected = [
        "save Long sword as 1d8 + 3",
        "save Attack 2 as 1d20 + 5",
        "save Bow as 1d8",
        "save str as 3",
        "roll Bow as 1d8",
        "roll Bow as 1d8 + 1d4",
        "roll Attack 2 as 2d20h1 + 5",
        "roll Axe as 1d20 + 5; 1d12 + 3 + 2d6",
        "roll Axe as 4#(1d20 + 5; 1d12 + 3)",
        "roll Axe as 4#(1d20 + 5 >= 16; 1d12 + 3)",
        "hp less 7",
        "hp plus 2d4 + 2",
        "delete Bow",
        "mean 25 16/16/9 5d6 + 20",
        "max 15 7 1d8 + 4",
        "min 15 7 1d8 + 4",
        "Average(Some(12.0))",
        "Help",
        "Exit",
    ];
    assert_eq!(done.collect::<Vec<_>>(), expected);
}

#[test]
fn a_tapped_example_works_and_changes_nothing_that_is_saved() {
    let session = &mut session_with(&[("Bow", "2d12")]);
    let before = session.store.book.clone();
    let mut state = State::default();
    for example in examples_under("Write").into_iter().chain(examples_under("Type")) {
        state.reduce(Action::Try(example.clone()), session);
        match &state.rolled {
            Rolled::Note(note) => {
                assert!(note.starts_with("In the command line"), "{example}: {note}")
            }
            rolled => assert_ne!(*rolled, Rolled::Nothing, "{example}"),
        }
    }
    assert_eq!(session.store.book, before);
    state.reduce(Action::Dismiss, session);
    assert_eq!(state.rolled, Rolled::Nothing);
}

#[test]
fn the_words_that_players_use_find_their_rows() {
    let wanted = [
        ("exploding", "`3d6!`"),
        ("Critical", "`1d20cs>=19cf1`"),
        ("dice pool", "`5d10cs>=8`"),
        ("target number", "`1d20+5 DC 15`"),
        ("counting successes", "`5d10cs>=8`"),
        ("dropping lowest", "`4d6dl1`"),
        ("rerolling", "`2d6ro1`"),
        ("acing", "`3d6!`"),
    ];
    for (query, example) in wanted {
        let rows =
            rows_under(find(query).iter().take(MOST_FOUND).map(|found| &found.excerpt), |_| true);
        assert!(rows.iter().any(|row| row[0].contains(example)), "{query}");
    }
    assert!(find("zzz ééing").is_empty());
}

#[test]
fn a_question_finds_its_recipe_first() {
    for (query, task) in [
        ("how to count successes", "Count successes"),
        ("rule", "Write your own rule"),
        ("sweep", "Sweep"),
        ("rest", "Track hit points"),
        ("How do I roll initiative?", "Roll initiative"),
        ("concentration", "Track hit points"),
        ("back up my precious rolls", "Back up"),
        ("new phone", "Back up"),
        ("tens roll again", "Roll again on a ten"),
        ("10 again", "Roll again on a ten"),
        ("exploding dice", "Roll again on a ten"),
        ("keep bless on", "Keep a bonus"),
        ("reroll just one die", "Reroll one die"),
        ("chance of at least 3 successes", "Find the chance"),
        ("damage only if it hits", "Deal damage only"),
        ("share a roll with my friends", "Share a roll"),
        ("make a die with custom symbols", "Make a die"),
        ("reroll ones", "Reroll ones"),
        ("critical hit", "Attack and deal damage"),
    ] {
        assert!(best_row(query).starts_with(task), "{query}: {}", best_row(query));
    }
}

fn best_row(query: &str) -> String {
    match &find(query)[0].excerpt.blocks[0] {
        Block::Table { rows, .. } => rows[0][0].clone(),
        Block::Paragraph(text) | Block::Code(text) => text.clone(),
    }
}

#[test]
fn a_question_about_the_page_finds_its_row() {
    for (query, start) in [
        ("turn off sound", "Turn sound"),
        ("dark mode", "Choose dark mode"),
        ("export to spreadsheet", "Export the odds"),
        ("delete a saved roll", "Edit, rename"),
        ("is it really random", "Yes."),
    ] {
        assert!(best_row(query).starts_with(start), "{query}: {}", best_row(query));
    }
}

#[test]
fn one_of_our_words_finds_its_meaning() {
    for (query, word) in
        [("what does ask mean?", "Ask"), ("Exact to 9 places", "Exact to 9 places")]
    {
        assert_eq!(best_row(query), word);
    }
}

#[test]
fn each_recipe_opens_something_that_works() {
    let rows = rows_under(PAGES[0].chapters.iter(), |headings| headings[0] == TASK);
    assert!(rows.len() > 10);
    for recipe in rows.iter().map(|row| Recipe::of(row).unwrap()) {
        assert_eq!(recipe.address().is_some(), !recipe.view.is_empty(), "{}", recipe.task);
        match recipe.view {
            "Program" => assert!(astragal_anydice::check(&recipe.text).is_ok()),
            _ if recipe.text.is_empty() => {}
            _ => assert!(
                astragal_engine::Line::parse(&recipe.text)
                    .unwrap()
                    .rolls()
                    .all(|roll| roll.odds().is_ok())
            ),
        }
    }
}

#[test]
fn the_tutorial_gives_the_true_figures() {
    // Counted over the 36 or 216 throws. Of the 21 that reach 7, three are doubles; a hit takes 36/21 tries.
    let truths =
        [7.0, 21.0 / 36.0, 174.0 / 216.0, 10.0 / 36.0, 15.0 / 36.0, 18.0 / 36.0, 3.0 * 36.0 / 21.0];
    let blocks: Vec<&Block> =
        PAGES[TUTORIAL].chapters.iter().flat_map(|chapter| &chapter.blocks).collect();
    let steps: Vec<_> = blocks
        .windows(2)
        .filter_map(|pair| match pair {
            [Block::Code(text), Block::Paragraph(said)] => Some((text, said)),
            _ => None,
        })
        .collect();
    assert_eq!(steps.len(), truths.len());
    for ((text, said), truth) in steps.into_iter().zip(truths) {
        let odds = astragal_engine::Roll::parse(text).unwrap().odds().unwrap();
        let named = odds.outcomes().iter().find(|outcome| said.starts_with(outcome.name()));
        assert!(
            (named.map_or(odds.mean(), |outcome| outcome.chance()) - truth).abs() < 1e-9,
            "{text}"
        );
        let figure = said
            .split(' ')
            .find_map(|word| word.trim_end_matches(['%', '.']).parse::<f64>().ok())
            .unwrap();
        assert!(
            (figure / if said.contains('%') { 100.0 } else { 1.0 } / truth - 1.0).abs() < 1e-3,
            "{said}"
        );
    }
}
