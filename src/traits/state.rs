//! The Traits view's state, and its reducer.

use astragal_store::{Address, Entry, LARGEST_GROUP, NamedSheet, Section, TraitsLink};
use astragal_tabletop::traits::{Bias, Preset, Sheet, Trait};

use super::presets::{current, is_same_name};
use crate::session::{Effect, Naming, Session};

#[derive(Clone, Debug)]
pub enum Action {
    Roll,
    GroupSize(String),
    TogglePreset(String),
    /// Swaps the sheets' own copy of a preset for the one that has its name now.
    UseCurrent(String),
    Lean(Trait),
    RemoveBias(Trait),
    Check(Trait),
    Pick(usize),
    OpenSaved(String),
    Delete(String),
    Copy(String),
    CopyLink,
    KeepSheet,
    NewPreset,
    /// Edits one of the player's presets, or copies any other.
    EditPreset(String),
    Name(String),
    LeanPreset(Trait),
    Save,
    DeletePreset,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamingForm {
    pub naming: Naming,
    pub subject: Subject,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Sheet,
    Preset(Vec<Bias>),
}

#[derive(Clone, Default)]
pub struct State {
    /// The sheets on the table. Each has its own copy of its presets, as they were when put on.
    pub group: Vec<NamedSheet>,
    pub picked: usize,
    pub group_size: String,
    /// The names of the presets that are on. A new roll takes each as the book has it then.
    pub chosen: Vec<String>,
    /// The pair that was checked last, and how it went.
    pub check: Option<(usize, String)>,
    pub form: Option<NamingForm>,
}

impl State {
    pub fn reduce(&mut self, action: Action, session: &mut Session) {
        let character = session.character();
        let book = session.store.book.clone();
        self.check = None;
        match action {
            Action::Roll => {
                let Some(size) = self.size() else { return };
                session.ask(Effect::KeepAddress);
                let presets: Vec<Preset> = self
                    .chosen
                    .iter()
                    .filter_map(|name| Some(current(&book, name)?.preset))
                    .collect();
                let roll = |_| NamedSheet {
                    name: String::new(),
                    sheet: Sheet::roll(&mut session.roller, presets.clone()),
                };
                self.open(TraitsLink { group: (0..size).map(roll).collect(), picked: 0 });
            }
            Action::GroupSize(size) => self.group_size = size,
            Action::TogglePreset(name) if self.is_on(&name) => self.set_preset(&name, None),
            Action::TogglePreset(name) | Action::UseCurrent(name) => {
                self.set_preset(&name, current(&book, &name).map(|now| now.preset))
            }
            Action::Lean(side) => {
                self.sheet_mut().into_iter().for_each(|sheet| Bias::lean(&mut sheet.biases, side))
            }
            Action::RemoveBias(side) => self
                .sheet_mut()
                .into_iter()
                .for_each(|sheet| sheet.biases.retain(|bias| bias.toward != side)),
            Action::Check(side) => {
                self.check = self
                    .sheet_mut()
                    .map(|sheet| (side.pair(), sheet.check(side, &mut session.roller)))
            }
            Action::Pick(index) => self.picked = index,
            Action::OpenSaved(name) => match character
                .find(Section::Sheets, &name)
                .and_then(Entry::sheet)
            {
                Some(saved) => {
                    session.ask(Effect::KeepAddress);
                    session.ask(Effect::ScrollToTop);
                    self.open(TraitsLink { group: vec![saved], picked: 0 });
                }
                None => session.problem = Some(format!("{name} is damaged, and cannot be opened.")),
            },
            Action::Delete(name) => session.delete(&character.id, Section::Sheets, &name),
            Action::Copy(text) => session.ask(Effect::Copy(text)),
            Action::CopyLink => session.ask(Effect::CopyLink(Address::Traits(self.link()))),
            Action::KeepSheet => {
                self.form = self.current().map(|picked| NamingForm {
                    naming: Naming::new(&character, &picked.name),
                    subject: Subject::Sheet,
                });
            }
            Action::NewPreset => {
                self.form = Some(NamingForm {
                    naming: Naming::new(&character, ""),
                    subject: Subject::Preset(Vec::new()),
                })
            }
            Action::EditPreset(name) => {
                let offered = current(&book, &name);
                let naming = match &offered {
                    Some(offered) if offered.is_own => {
                        Naming::editing(&character, &offered.preset.name)
                    }
                    _ => Naming::new(&character, &format!("My {name}")),
                };
                let preset =
                    offered.map(|offered| offered.preset).or_else(|| self.own_copy(&name).cloned());
                self.form = preset
                    .map(|preset| NamingForm { naming, subject: Subject::Preset(preset.biases) });
            }
            Action::Name(name) => {
                self.form.iter_mut().for_each(|form| form.naming.type_name(name.clone()))
            }
            Action::LeanPreset(side) => {
                if let Some(NamingForm { subject: Subject::Preset(biases), .. }) = &mut self.form {
                    Bias::lean(biases, side);
                }
            }
            Action::Save => self.form = self.form.take().and_then(|form| self.save(form, session)),
            Action::DeletePreset => {
                if let Some(mut form) = self.form.take()
                    && form.naming.delete(session, Section::Presets)
                    && !self.shows_named_sheet()
                {
                    self.set_preset(&form.naming.editing.unwrap_or_default(), None);
                }
            }
            Action::Close => self.form = None,
        }
    }

    /// Gives the form back if it could not be saved.
    fn save(&mut self, mut form: NamingForm, session: &mut Session) -> Option<NamingForm> {
        match &form.subject {
            Subject::Sheet => {
                let picked = self.group.get_mut(self.picked)?;
                let entry = |name: &str| {
                    NamedSheet { name: name.to_owned(), sheet: picked.sheet.clone() }.entry()
                };
                let Some(name) = form.naming.save(session, Section::Sheets, entry) else {
                    return Some(form);
                };
                picked.name = name;
            }
            Subject::Preset(biases) => {
                let preset = |name: &str| Preset { name: name.to_owned(), biases: biases.clone() };
                let saved = form
                    .naming
                    .save(session, Section::Presets, |name| Entry::of_preset(&preset(name)));
                let Some(name) = saved else { return Some(form) };
                let old = form.naming.editing.as_ref().unwrap_or(&name);
                if !self.shows_named_sheet() {
                    self.set_preset(old, None);
                    self.set_preset(&name, Some(preset(&name)));
                }
            }
        }
        None
    }

    /// Such a sheet has been saved, and changes only when a preset is put on it by hand.
    fn shows_named_sheet(&self) -> bool {
        self.group.iter().any(|member| !member.name.is_empty())
    }

    /// A sheet's form speaks of the sheet that is shown, and must not outlast it.
    pub fn close_sheet_form(&mut self) {
        self.form.take_if(|form| form.subject == Subject::Sheet);
    }

    pub fn current(&self) -> Option<&NamedSheet> {
        self.group.get(self.picked)
    }

    fn sheet_mut(&mut self) -> Option<&mut Sheet> {
        self.group.get_mut(self.picked).map(|picked| &mut picked.sheet)
    }

    /// `None` if what is typed is no size for a group.
    pub fn size(&self) -> Option<usize> {
        let typed = self.group_size.trim();
        let size = if typed.is_empty() { Some(1) } else { typed.parse().ok() };
        size.filter(|size| (1..=LARGEST_GROUP).contains(size))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.chosen.iter().any(|chosen| is_same_name(chosen, name))
    }

    pub fn own_copy(&self, name: &str) -> Option<&Preset> {
        self.current()?.sheet.presets.iter().find(|preset| is_same_name(&preset.name, name))
    }

    /// Switches a preset on or off, for the sheets on the table and those to come.
    fn set_preset(&mut self, name: &str, preset: Option<Preset>) {
        self.chosen.retain(|chosen| !is_same_name(chosen, name));
        self.chosen.extend(preset.iter().map(|preset| preset.name.clone()));
        for presets in self.group.iter_mut().map(|member| &mut member.sheet.presets) {
            presets.retain(|own| !is_same_name(&own.name, name));
            presets.extend(preset.clone());
        }
    }

    pub fn open(&mut self, link: TraitsLink) {
        self.group = link.group;
        self.picked = link.picked;
        self.chosen = self
            .current()
            .iter()
            .flat_map(|picked| &picked.sheet.presets)
            .map(|preset| preset.name.clone())
            .collect();
        self.check = None;
    }

    pub fn link(&self) -> TraitsLink {
        TraitsLink { group: self.group.clone(), picked: self.picked }
    }
}
