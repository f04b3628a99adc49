//! Finds what the manual says about a few words.

use std::iter::repeat;
use std::sync::LazyLock;

use astragal_tabletop::games::{self, Game};

use super::manual::{Block, Chapter, PAGES, Page};

const ENDINGS: [&str; 5] = ["ing", "es", "ed", "s", "e"];
const SHORTEST_STEM: usize = 4;
const MOST_WORDS: usize = 12;
/// What a word counts for if it only begins as the wanted one does.
const BEGUN: f64 = 0.5;
/// The share of the best passage's score that another must have to be shown.
const NEARLY: f64 = 0.8;
/// A recipe is the likelier answer, and is written in a player's words.
const RECIPE_FAVOUR: f64 = 1.5;
/// The words of a question that say nothing of its subject.
const FILLERS: [&str; 26] = [
    "a", "an", "the", "how", "to", "do", "does", "i", "my", "can", "what", "is", "are", "of", "in",
    "on", "for", "with", "get", "use", "want", "it", "just", "if", "me", "and",
];

/// So that "exploding" finds "explode", and "successes" finds "success".
fn stem(word: &str) -> &str {
    let stems = ENDINGS.into_iter().filter_map(|ending| word.strip_suffix(ending));
    let stem = stems.into_iter().find(|stem| stem.len() >= SHORTEST_STEM).unwrap_or(word);
    // The second `p` of "dropping".
    match stem.as_bytes() {
        [.., before, last] if before == last && last.is_ascii_alphabetic() && stem != word => {
            &stem[..stem.len() - 1]
        }
        _ => stem,
    }
}

/// The stems of the words that matter.
fn stems(query: &str) -> Vec<&str> {
    let words = query.split_whitespace().map(|word| {
        Some(word.trim_end_matches(['?', ',', '.'])).filter(|word| !word.is_empty()).unwrap_or(word)
    });
    let (words, fillers): (Vec<&str>, Vec<&str>) =
        words.take(MOST_WORDS).partition(|word| !FILLERS.contains(word));
    if words.is_empty() { fillers } else { words }.into_iter().map(stem).collect()
}

/// 1 if `text` has the word, and less if one only begins so. A sign, such as `!`, can stand anywhere.
fn presence(text: &str, wanted: &str) -> f64 {
    let strength = |(at, _)| {
        let word = text[at..].split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        match () {
            () if !wanted.chars().all(char::is_alphabetic) => 1.0,
            () if text[..at].ends_with(char::is_alphabetic) => 0.0,
            () if stem(word) == wanted => 1.0,
            () => BEGUN,
        }
    };
    text.match_indices(wanted).map(strength).fold(0.0, f64::max)
}

/// A paragraph, or one row of a table.
struct Passage {
    page: &'static Page,
    chapter: &'static Chapter,
    block: Block,
    /// What it is about: its row's first cell, or else its chapter's title. This and `text` are in lower case.
    subject: String,
    text: String,
}

static PASSAGES: LazyLock<Vec<Passage>> = LazyLock::new(|| {
    let mut passages = Vec::new();
    for (page, chapter) in PAGES.iter().flat_map(|page| repeat(page).zip(&page.chapters)) {
        let mut add = |block, subject: &str, text: &str| {
            let text = format!("{} {text}", chapter.title).to_lowercase();
            passages.push(Passage { page, chapter, block, subject: subject.to_lowercase(), text });
        };
        for block in &chapter.blocks {
            match block {
                Block::Paragraph(text) | Block::Code(text) => {
                    add(block.clone(), &chapter.title, text)
                }
                Block::Table { headings, rows } => rows.iter().for_each(|row| {
                    let block =
                        Block::Table { headings: headings.clone(), rows: vec![row.clone()] };
                    add(block, &row[0], &row.join(" "));
                }),
            }
        }
    }
    passages
});

/// The passages that have nearly as much of the query as any has, best first. A rare word counts for more.
fn ranked(stems: &[&str]) -> Vec<&'static Passage> {
    // For each passage: how much it has, and how much of that is its subject.
    let mut scores = vec![(0.0, 0.0); PASSAGES.len()];
    for stem in stems {
        let found = Vec::from_iter(PASSAGES.iter().map(|each| presence(&each.text, stem)));
        let rarity = (1.0 + PASSAGES.len() as f64 / (1.0 + found.iter().sum::<f64>())).ln();
        for ((score, found), passage) in scores.iter_mut().zip(found).zip(&*PASSAGES) {
            score.0 += rarity * found;
            score.1 += rarity * presence(&passage.subject, stem);
        }
    }
    let least = NEARLY * scores.iter().map(|score| score.0).fold(f64::MIN_POSITIVE, f64::max);
    let scored = |(passage, (all, subject)): (&'static Passage, (f64, f64))| {
        let favour = if passage.page.title == PAGES[0].title { RECIPE_FAVOUR } else { 1.0 };
        (all * favour >= least && all > 0.0).then_some((passage, (all + subject / 2.0) * favour))
    };
    let mut kept: Vec<_> = PASSAGES.iter().zip(scores).filter_map(scored).collect();
    kept.sort_by(|a, b| b.1.total_cmp(&a.1));
    kept.into_iter().map(|(passage, _)| passage).collect()
}

#[derive(Clone, PartialEq)]
pub struct Found {
    pub page: &'static str,
    pub whole: &'static Chapter,
    /// The passages of it that were found.
    pub excerpt: Chapter,
}

/// Each chapter that speaks of `query`, in the order of their best passages.
pub fn find(query: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for Passage { page, chapter, block, .. } in ranked(&stems(&query.to_lowercase())) {
        match found.iter_mut().find(|each| std::ptr::eq(each.whole, *chapter)) {
            Some(known) => known.excerpt.add(block.clone()),
            None => {
                let excerpt = Chapter { title: chapter.title.clone(), blocks: vec![block.clone()] };
                found.push(Found { page: &page.title, whole: chapter, excerpt });
            }
        }
    }
    found
}

impl Chapter {
    /// Rows join the table that they came from.
    fn add(&mut self, block: Block) {
        if let Block::Table { headings, rows } = &block {
            for own in &mut self.blocks {
                if let Block::Table { headings: own_headings, rows: own_rows } = own
                    && own_headings == headings
                {
                    return own_rows.extend_from_slice(rows);
                }
            }
        }
        self.blocks.push(block);
    }
}

/// The games that go by all the words.
pub fn games(query: &str) -> Vec<&'static Game> {
    let query = query.to_lowercase();
    let is_found = |game: &&Game| {
        let names = format!("games starters {} {}", game.name.as_str(), game.also).to_lowercase();
        query.split_whitespace().all(|word| names.contains(word))
    };
    games::all().iter().filter(is_found).collect()
}
