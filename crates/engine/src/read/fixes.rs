//! Holds back every fix that does not read.

use crate::ir::Line;
use crate::parse::outline;
use crate::{Error, Result, near_name, reference, splice};

/// Each fix costs another reading, so a longer text gets none.
const LONGEST: usize = 2_000;
/// How many mistakes one fix may mend.
const MOST_MISTAKES: usize = 12;

/// What `read` makes of `text`, with only fixes that it can read too.
pub(super) fn vetted(text: &str, read: &dyn Fn(&str) -> Result<Line>) -> Result<Line> {
    let mut line = read(text).map_err(|error| {
        let error = error.with_near_name(text, []);
        let fix = error.fix().and_then(|fix| readable(fix, read));
        error.or_fix(fix)
    })?;
    line.vet_hints(&|fix| readable(fix, read));
    Ok(line)
}

/// `fix`, with the fixes of whatever is still wrong after it.
fn readable(fix: &str, read: &dyn Fn(&str) -> Result<Line>) -> Option<String> {
    let mut fix = (fix.len() <= LONGEST).then(|| fix.to_owned())?;
    for _ in 0..MOST_MISTAKES {
        match read(&fix) {
            Ok(_) => return Some(fix),
            Err(next) => fix = next.fix()?.to_owned(),
        }
    }
    None
}

impl Error {
    /// For an unknown `@` name in `text`, offers the one of `saved`, or of its `let`s, that is one slip away.
    #[doc(hidden)]
    pub fn with_near_name<'a>(
        self,
        text: &'a str,
        saved: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if !self.is_unknown_name() || self.fix().is_some() || text.len() > LONGEST {
            return self;
        }
        let outline = outline(text);
        let Some(unknown) = outline.references.iter().find(|found| found.span == self.span())
        else {
            return self;
        };
        let lets = outline.lets.iter().filter(|each| each.span.end <= unknown.span.start);
        let fix = near_name(unknown.name, lets.map(|each| each.name).chain(saved))
            .map(|meant| splice(text, self.span(), &reference(meant)));
        self.or_fix(fix)
    }
}
