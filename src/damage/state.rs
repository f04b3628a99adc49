//! The Damage view's state, and its reducer. Rounds are kept as typed, so nothing typed is lost.

use std::rc::Rc;

use astragal_engine::{Ask, Result, name_key};
use astragal_store::{
    Address, Build, Character, Command, DamageLink, Entry, Figure, MOST_BUILDS, Section,
    written_out,
};
use astragal_tabletop::damage::{
    AttackPlan, CheckedRound, Fault, FieldPath, Plan, Quick, Rules, TargetPlan,
};

use super::editing::{Change, has_details};
use crate::session::{Effect, Naming, Session};
use crate::shared::{Derived, Shared};
use crate::sweeps::{AskChange, Showing, Sweeps, Tool};

/// The id of the chart that compares builds.
pub const AGAINST_AC: &str = "against-ac";

#[derive(Clone, Debug)]
pub enum Action {
    TypedQuick(String),
    SubmitQuick,
    Open(Box<Build>),
    /// Opens it against the form's target, if that is filled in.
    Inspect(Box<Build>),
    OpenSaved(String),
    /// Takes the target from the counter of this name.
    UseTarget(String),
    /// Takes the target that the open build was saved with.
    UseOwnTarget,
    Ask(AskChange),
    Tool(Tool),
    Clear,
    Change(Change),
    Rules(Rules),
    ToggleDetails,
    CompareSaved(String),
    StopComparing(String),
    Delete(String),
    CopyLink,
    Keep,
    Name(String),
    Save,
    Close,
}

/// A build that the form's round is compared with.
#[derive(Clone, Debug)]
enum Rival {
    /// By its name, so that it is always as it was saved last.
    Saved(String),
    Linked(Box<Build>),
}

/// What the quick command asks.
pub enum Asked {
    Damage(Shared<Quick>),
    Average(Option<f64>),
}

#[derive(Clone, Default)]
pub struct QuickLine {
    pub text: String,
    pub is_submitted: bool,
    pub note: Option<String>,
    /// The `average_attack` that came in a link with this command.
    pub average: Option<f64>,
    asked: Derived<Rc<Character>, Option<Result<Asked>>>,
}

pub type Checked = Result<Rc<CheckedRound>, Fault>;

#[derive(Clone)]
pub struct State {
    pub quick: QuickLine,
    pub plan: Shared<Plan>,
    pub name: String,
    /// The field being typed in, and its text, which reading it as a list would tidy too soon.
    pub draft: Option<(FieldPath, String)>,
    pub shows_details: bool,
    pub form: Option<Naming>,
    /// The target that the open build was saved with, where the form kept its own.
    pub own_target: Option<TargetPlan>,
    pub sweeps: Sweeps,
    pub showing: Showing,
    rivals: Vec<Rival>,
    asks: Derived<Askers, Vec<Ask>>,
    checked: Derived<(Rc<Character>, Shared<Plan>), Checked>,
}

fn blank() -> Plan {
    Plan { attacks: vec![AttackPlan::default()], ..Plan::default() }
}

impl Default for State {
    fn default() -> Self {
        Self {
            quick: QuickLine::default(),
            plan: Shared::new(blank()),
            name: String::new(),
            draft: None,
            shows_details: false,
            form: None,
            own_target: None,
            sweeps: Sweeps::default(),
            showing: Showing { figure: Some(Figure::Mean), ..Showing::default() },
            rivals: Vec::new(),
            asks: Derived::default(),
            checked: Derived::default(),
        }
    }
}

impl Action {
    pub fn is_frequent(&self) -> bool {
        matches!(self, Self::TypedQuick(_) | Self::Ask(_) | Self::Change(Change::Text(..)))
    }
}

impl QuickLine {
    fn typed(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// `None` while it is blank.
    pub fn asked(&self, character: &Rc<Character>) -> Shared<Option<Result<Asked>>> {
        self.asked.get(character.clone(), |character| {
            let text = &self.text;
            (!text.trim().is_empty()).then(|| {
                match character.understand(text).map(|understood| understood.command) {
                    Ok(Command::Average(average)) => Ok(Asked::Average(average)),
                    Err(error) if text.trim_start().starts_with("average_attack") => Err(error),
                    _ => Quick::read(text, &|name| character.lookup(name))
                        .map(|quick| Asked::Damage(Shared::new(quick))),
                }
            })
        })
    }
}

impl Rival {
    fn is_named(&self, name: &str) -> bool {
        let own = match self {
            Self::Saved(name) => name,
            Self::Linked(build) => &build.name,
        };
        name_key(own) == name_key(name)
    }

    fn build(&self, character: &Character) -> Option<Build> {
        match self {
            Self::Saved(name) => {
                let entry = character.find(Section::Builds, name)?;
                Some(Build { name: entry.name.clone(), round: entry.plan().ok()? })
            }
            Self::Linked(build) => Some((**build).clone()),
        }
    }
}

impl State {
    pub fn reduce(&mut self, action: Action, session: &mut Session) {
        let character = session.character();
        match action {
            Action::TypedQuick(text) => self.quick = QuickLine::typed(text),
            Action::SubmitQuick => {
                self.quick.is_submitted = true;
                if let Some(Ok(Asked::Average(average))) = *self.quick.asked(&character) {
                    self.quick.note = Some(session.average_attack(average));
                }
            }
            Action::Open(build) => {
                session.ask(Effect::KeepAddress);
                self.rivals.retain(|rival| !rival.is_named(&build.name));
                self.show(build.name, build.round);
            }
            Action::Inspect(mut build) => {
                self.keep_comparing_form(&build.name, &character);
                let mut own_target = None;
                if !self.plan.target.ac.is_blank() {
                    own_target =
                        Some(std::mem::replace(&mut build.round.target, self.plan.target.clone()));
                }
                for (name, answer) in self.plan.answers.iter().filter(|_| !self.rivals.is_empty()) {
                    build.round.set_reply(name, Some(answer.clone()));
                }
                self.reduce(Action::Open(build), session);
                self.own_target =
                    own_target.filter(|own| !own.is_blank() && *own != self.plan.target);
            }
            Action::OpenSaved(name) => {
                match character.find(Section::Builds, &name).map(Entry::plan) {
                    Some(Ok(round)) => {
                        self.reduce(Action::Inspect(Box::new(Build { name, round })), session)
                    }
                    Some(Err(error)) => {
                        session.problem = Some(format!("{name} cannot be opened. {error}"))
                    }
                    None => {}
                }
            }
            Action::UseTarget(name) => self
                .use_target(character.find(Section::Rolls, &name).and_then(Entry::target), session),
            Action::UseOwnTarget => self.use_target(self.own_target.clone(), session),
            Action::Ask(AskChange::Reply(ask, text)) => {
                self.plan.edit().set_reply(ask.name(), Some(text.into()))
            }
            Action::Ask(AskChange::Sweep(ask, range)) => {
                // An answer that is at fault would stop the sweep, with no field to mend it in.
                if self.checked(&character).is_err() {
                    self.plan.edit().set_reply(ask.name(), None);
                }
                self.sweeps.set(&ask, range);
            }
            Action::Tool(tool) => self.showing.reduce(tool),
            Action::Clear => self.reduce(
                Action::Open(Box::new(Build { name: String::new(), round: blank() })),
                session,
            ),
            Action::Change(change) => {
                self.draft = if let Change::Text(path, text) = &change {
                    Some((*path, text.clone()))
                } else {
                    None
                };
                let before = self.asks(&character);
                let old = self.plan.clone();
                change.apply(self.plan.edit(), &character);
                character
                    .reading(self.plan.edit(), |plan, reader| plan.follow_attacks(&old, reader));
                self.withdraw_answers(&before, &character);
            }
            Action::Rules(rules) => {
                let lost = character
                    .reading(self.plan.edit(), |plan, reader| plan.switch_rules(rules, reader));
                if !lost.is_empty() {
                    session.ask(Effect::KeepAddress);
                    session
                        .say(&format!("Taken out, as these rules lack it: {}.", lost.join(", ")));
                }
            }
            Action::ToggleDetails => self.shows_details ^= true,
            Action::CompareSaved(name) => {
                self.rivals
                    .retain(|rival| !rival.is_named(&name) && rival.build(&character).is_some());
                if self.rivals.len() + 1 < MOST_BUILDS {
                    self.rivals.push(Rival::Saved(name));
                    session.ask(Effect::ScrollTo(AGAINST_AC));
                } else {
                    session.say("Six builds can be compared at most.");
                }
            }
            Action::StopComparing(name) => self.rivals.retain(|rival| !rival.is_named(&name)),
            Action::Delete(name) => session.delete(&character.id, Section::Builds, &name),
            Action::CopyLink => {
                let link = self.shared_link(&character, session.store.book.average_attack());
                session.ask(Effect::CopyLink(Address::Damage(link)))
            }
            Action::Keep => self.form = Some(Naming::new(&character, &self.name)),
            Action::Name(name) => {
                self.form.iter_mut().for_each(|form| form.type_name(name.clone()))
            }
            Action::Save => {
                let entry = |name: &str| Entry::build(name, &self.plan);
                if let Some(name) =
                    self.form.as_mut().and_then(|form| form.save(session, Section::Builds, entry))
                {
                    self.rivals
                        .iter_mut()
                        .filter(|rival| rival.is_named(&name))
                        .for_each(|rival| *rival = Rival::Saved(name.clone()));
                    self.name = name;
                    self.own_target = None;
                    self.form = None;
                }
            }
            Action::Close => self.form = None,
        }
    }

    /// When a rival is opened, the form's round takes its place in the comparison.
    fn keep_comparing_form(&mut self, opened: &str, character: &Character) {
        let is_rival = |name: &str| self.rivals.iter().any(|rival| rival.is_named(name));
        if !is_rival(opened) || self.is_blank() || name_key(&self.name) == name_key(opened) {
            return;
        }
        let build = Build { name: self.label(character), round: (*self.plan).clone() };
        match (self.is_as_saved(character), is_rival(&build.name)) {
            (_, true) => {}
            (true, _) => self.rivals.push(Rival::Saved(build.name)),
            (false, _) => self.rivals.push(Rival::Linked(Box::new(build))),
        }
    }

    /// Whether the form holds the saved build of its name, whatever its target and its answers.
    fn is_as_saved(&self, character: &Character) -> bool {
        Rival::Saved(self.name.clone()).build(character).is_some_and(|saved| self.holds(&saved))
    }

    fn holds(&self, build: &Build) -> bool {
        let (target, answers) = (self.plan.target.clone(), self.plan.answers.clone());
        name_key(&build.name) == name_key(&self.name)
            && *self.plan == Plan { target, answers, ..build.round.clone() }
    }

    /// What a chart calls the form's round, so that it differs from a rival of its name.
    pub fn label(&self, character: &Character) -> String {
        let is_saved = character.find(Section::Builds, &self.name).is_some();
        let is_other =
            |rival: &Build| name_key(&rival.name) == name_key(self.title()) && !self.holds(rival);
        match self.rivals(character).iter().any(is_other) {
            true if !is_saved => format!("{} (open)", self.title()),
            false if !is_saved || self.is_as_saved(character) => self.title().to_owned(),
            _ => format!("{} (changed)", self.title()),
        }
    }

    fn use_target(&mut self, target: Option<TargetPlan>, session: &mut Session) {
        let Some(target) = target else { return };
        session.ask(Effect::KeepAddress);
        self.shows_details |= !target.defences.is_empty();
        self.plan.edit().target = target;
        self.draft = None;
        self.own_target = None;
    }

    /// An answer goes when its ask does, or is given another default.
    fn withdraw_answers(&mut self, before: &[Ask], character: &Rc<Character>) {
        if self.plan.answers.is_empty() {
            return;
        }
        let asks = self.asks(character);
        let is_whole = self.checked(character).is_ok();
        for name in self.plan.answers.clone().keys() {
            let default_in = |asks: &[Ask]| {
                let ask = asks.iter().find(|ask| name_key(ask.name()) == name_key(name));
                ask.map(|ask| ask.default().clone())
            };
            let is_stale = default_in(&asks)
                .map_or(is_whole, |now| default_in(before).is_some_and(|then| then != now));
            if is_stale {
                self.plan.edit().set_reply(name, None);
            }
        }
    }

    fn show(&mut self, name: String, plan: Plan) {
        self.shows_details = has_details(&plan);
        self.plan = Shared::new(plan);
        self.name = name;
        self.draft = None;
        self.own_target = None;
    }

    /// A build in the link that is the same as a saved one is that one.
    pub fn open(&mut self, link: DamageLink, character: &Character) {
        let rival = |build: Build| {
            let saved = Rival::Saved(build.name.clone());
            let is_same = |own: Build| {
                own.round == build.round || character.plan_written_out(&own.round) == build.round
            };
            if saved.build(character).is_some_and(is_same) {
                saved
            } else {
                Rival::Linked(Box::new(build))
            }
        };
        self.rivals = link.versus.into_iter().map(rival).collect();
        self.quick = QuickLine { average: link.average_attack, ..QuickLine::typed(link.quick) };
        self.showing.figure = link.figure.or(Some(Figure::Mean));
        self.sweeps = Sweeps::of(link.sweeps);
        self.show(link.name, link.round.unwrap_or_else(blank));
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() { "This round" } else { &self.name }
    }

    /// Answers may be there for the rivals' sake, and so may a save.
    pub fn is_blank(&self) -> bool {
        let target = TargetPlan { save: self.plan.target.save.clone(), ..TargetPlan::default() };
        *self.plan == Plan { answers: self.plan.answers.clone(), target, ..blank() }
    }

    pub fn checked(&self, character: &Rc<Character>) -> Shared<Checked> {
        self.checked.get((character.clone(), self.plan.clone()), |(character, plan)| {
            character.round(plan).map(Rc::new)
        })
    }

    /// Those of the form's round and of its rivals. Asks of one name are one.
    pub fn asks(&self, character: &Rc<Character>) -> Shared<Vec<Ask>> {
        let key = (character.clone(), self.plan.clone(), self.rivals(character));
        self.asks.get(key, |(character, plan, rivals)| {
            let mut asks = character.asks_of(plan);
            for ask in rivals.iter().flat_map(|rival| character.asks_of(&rival.round)) {
                if asks.iter().all(|known| name_key(known.name()) != name_key(ask.name())) {
                    asks.push(ask);
                }
            }
            asks
        })
    }

    /// The one answer to `ask` for all that is compared: the form's, or else that of the first rival with the ask.
    pub fn reply(&self, ask: &Ask, character: &Character) -> String {
        let is_this = |name: &str| name_key(name) == name_key(ask.name());
        let has_ask = |plan: &Plan| character.asks_of(plan).iter().any(|own| is_this(own.name()));
        if self.plan.answers.keys().any(|name| is_this(name)) || has_ask(&self.plan) {
            return self.plan.reply(ask);
        }
        let first = self.rivals(character).into_iter().find(|rival| has_ask(&rival.round));
        first.map_or_else(|| self.plan.reply(ask), |rival| rival.round.reply(ask))
    }

    /// What the rivals are set against: the form's target or, while that has no AC, the first rival's.
    pub fn common_target(&self, character: &Character) -> TargetPlan {
        let rivals = self.rivals(character);
        let mut target = self.plan.target.clone();
        for own in rivals.iter().map(|rival| &rival.round.target) {
            if target.is_blank() || (target.ac.is_blank() && !own.ac.is_blank()) {
                target = own.clone();
            }
        }
        let casters = rivals.iter().map(|rival| &rival.round).filter(|round| round.has_saves());
        let saves = [&self.plan.target.save, &target.save].into_iter();
        let saved = casters.map(|round| &round.target.save).filter(|_| !self.plan.has_saves());
        let save = saves.chain(saved).find(|save| !save.is_blank()).cloned();
        TargetPlan { save: save.unwrap_or_default(), ..target }
    }

    /// Each rival with the same answers and the same target. The build that is open is not among them.
    pub fn rivals_on_equal_terms(&self, character: &Rc<Character>) -> Vec<Build> {
        let mut rivals = self.rivals(character);
        rivals.retain(|rival| !self.holds(rival));
        let target = self.common_target(character);
        for ask in &*self.asks(character) {
            let reply = self.reply(ask, character);
            rivals
                .iter_mut()
                .for_each(|rival| rival.round.set_reply(ask.name(), Some((&reply).into())));
        }
        rivals.iter_mut().for_each(|rival| rival.round.target = target.clone());
        rivals
    }

    pub fn rivals(&self, character: &Character) -> Vec<Build> {
        self.rivals.iter().filter_map(|rival| rival.build(character)).collect()
    }

    pub fn compares_saved(&self, name: &str) -> bool {
        self.rivals.iter().any(|rival| matches!(rival, Rival::Saved(_)) && rival.is_named(name))
    }

    /// The rivals that came in a link.
    pub fn linked(&self) -> impl Iterator<Item = &Build> {
        self.rivals.iter().filter_map(|rival| {
            if let Rival::Linked(build) = rival { Some(&**build) } else { None }
        })
    }

    pub fn own_link(&self, character: &Rc<Character>) -> Box<DamageLink> {
        Box::new(DamageLink {
            round: (*self.plan != blank()).then(|| (*self.plan).clone()),
            name: self.name.clone(),
            versus: self.rivals(character),
            quick: self.quick.text.trim().to_owned(),
            average_attack: self.quick.average,
            sweeps: self.sweeps.linked(&self.asks(character)),
            figure: self.showing.figure.filter(|figure| *figure != Figure::Mean),
        })
    }

    pub fn shared_link(&self, character: &Rc<Character>, average_attack: f64) -> Box<DamageLink> {
        let mut link = self.own_link(character);
        for plan in
            link.round.iter_mut().chain(link.versus.iter_mut().map(|build| &mut build.round))
        {
            *plan = character.plan_written_out(plan);
        }
        if let Some(Ok(Asked::Damage(quick))) = &*self.quick.asked(character) {
            link.quick = written_out(&link.quick, &**quick);
            link.average_attack.get_or_insert(average_attack);
        }
        link
    }
}

/// All that can ask for an answer: the saved names, the form and the builds beside it.
type Askers = (Rc<Character>, Shared<Plan>, Vec<Build>);
