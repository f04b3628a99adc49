//! Terms labelled `[on crit]`, which are held back until their attack is one.

use super::node::{Node, NodeKind, Term};
use super::roll::Roll;
use crate::{Result, name_key};

const ON_CRIT: [&str; 2] = ["on crit", "on a crit"];

pub fn says_on_crit(label: &str) -> bool {
    let key = name_key(label);
    let is_so = |phrase: &str| {
        ON_CRIT.iter().any(|words| {
            phrase.strip_suffix(words).is_some_and(|rest| rest.is_empty() || rest.ends_with(' '))
        })
    };
    key.split(", ").any(is_so)
}

fn holds_any(node: &Node) -> bool {
    let NodeKind::Sum(terms) = &node.kind else { return false };
    terms
        .iter()
        .any(|term| term.label.as_deref().is_some_and(says_on_crit) || holds_any(&term.node))
}

/// The terms that are always thrown, and those that are held. One that reads a `let` is never held.
pub fn split_on_crit(terms: Vec<Term>) -> Result<(Vec<Term>, Vec<Term>)> {
    let (mut plain, mut held) = (Vec::new(), Vec::new());
    for term in terms {
        if term.label.as_deref().is_some_and(says_on_crit) && term.node.free.is_none() {
            held.push(term);
        } else if holds_any(&term.node) {
            let (inner, within) = split_on_crit(term.node.into_terms())?;
            let signed = |inner: Term| Term { negative: inner.negative != term.negative, ..inner };
            held.extend(within.into_iter().map(signed));
            plain.push(Term {
                negative: term.negative,
                label: term.label,
                node: Node::sum(inner)?,
            });
        } else {
            plain.push(term);
        }
    }
    Ok((plain, held))
}

impl Node {
    /// What a plain hit throws, if that is less than all of it.
    pub(super) fn on_a_plain_hit(&self) -> Result<Option<Self>> {
        if !holds_any(self.body()) {
            return Ok(None);
        }
        let (plain, _) = split_on_crit(self.body().clone().into_terms())?;
        // A roll that is all for a crit is thrown as it stands, since that is why it was asked for.
        (!plain.is_empty()).then(|| self.map_body(&mut |_| Self::sum(plain.clone()))).transpose()
    }
}

#[doc(hidden)]
impl Roll {
    pub fn has_crit_terms(&self) -> bool {
        holds_any(self.node.body()) || self.comment.as_deref().is_some_and(says_on_crit)
    }

    /// The terms of a damage that any hit throws, and those that only a crit does.
    /// The words that say so are left out of their labels.
    pub fn apart_on_crit(&self) -> Result<(Vec<Term>, Vec<Term>)> {
        let terms = self.tree().into_terms();
        let (plain, mut held) = match self.comment.as_deref().is_some_and(says_on_crit) {
            true => (Vec::new(), terms),
            false => split_on_crit(terms)?,
        };
        for term in &mut held {
            let key = term.label.take().map(|label| name_key(&label)).unwrap_or_default();
            let rest = ON_CRIT.iter().fold(key, |key, words| key.replace(words, ""));
            term.label =
                Some(rest.trim_matches([' ', ',']).to_owned()).filter(|rest| !rest.is_empty());
        }
        Ok((plain, held))
    }
}
