//! Finds the reference's rows for a few words.

use astragal_tabletop::games::{self, Game};

use super::manual::{CHAPTERS, Chapter};

const ENDINGS: [&str; 5] = ["ing", "es", "ed", "s", "e"];
const SHORTEST_STEM: usize = 4;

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

/// The chapters that have a row with all the words, cut down to those rows.
pub fn find(query: &str) -> Vec<Chapter> {
    let query = query.to_lowercase();
    let stems: Vec<&str> = query.split_whitespace().map(stem).collect();
    let mut chapters = CHAPTERS.clone();
    for chapter in chapters.iter_mut().filter(|_| !stems.is_empty()) {
        chapter.intro.clear();
        chapter.rows.retain(|row| {
            let text = format!("{} {}", chapter.title, row.join(" ")).to_lowercase();
            stems.iter().all(|stem| text.contains(stem))
        });
    }
    chapters.retain(|chapter| !chapter.rows.is_empty());
    chapters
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
