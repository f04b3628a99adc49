//! Puts a program's draws in order, works each register out as soon as it can be, and drops it after its last use.

use super::program::{Definition, Input, Operation, Program, Register};
use crate::odds::budget::{Meter, Work};

/// Readings of linked pools, which are drawn at once.
#[derive(Default)]
pub(super) struct Bundle {
    id: usize,
    pub outputs: Vec<Register>,
    /// Each input, and the register that its value is taken from.
    pub inputs: Vec<(Input, Register)>,
    is_placed: bool,
}

pub(super) enum Draw {
    Bundle(Bundle),
    /// Every value in a range, each with the whole weight. A later check keeps just the right one.
    ///
    /// That is how a draw takes an input that it decides itself, as in `count(@r = highest(@r))`.
    Guess(Register, std::ops::RangeInclusive<i64>),
}

pub(super) struct Instruction<'a> {
    pub target: Register,
    pub operation: Operation<'a>,
    pub operands: [Register; 3],
}

pub(super) struct Stage<'a> {
    /// The first stage has none.
    pub draw: Option<Draw>,
    pub instructions: Vec<Instruction<'a>>,
    /// A guess, and what it was a guess at.
    pub checks: Vec<[Register; 2]>,
    /// What later stages need.
    pub kept: Vec<Register>,
}

pub(super) struct Schedule<'a> {
    pub stages: Vec<Stage<'a>>,
    /// Each register's value, if it is a constant.
    pub constants: Vec<i64>,
    /// Whether a guess stops short of its bounds.
    pub is_cut: bool,
}

struct Scheduler<'a, 'p> {
    program: &'p Program<'a>,
    meter: &'p Meter,
    bundles: Vec<Bundle>,
    /// For each register that is wanted and drawn.
    bundle_of: Vec<Option<usize>>,
    is_wanted: Vec<bool>,
    stages: Vec<Stage<'a>>,
    constants: Vec<i64>,
    /// The stage at which each register gets its value, and the last that needs it.
    lives: Vec<[usize; 2]>,
    guesses: Vec<[Register; 2]>,
    reach: i64,
    is_cut: bool,
}

impl Definition<'_> {
    fn operands(&self) -> Vec<Register> {
        match self {
            Self::Constant(_) | Self::Drawn(_) => Vec::new(),
            Self::Sum(_, terms) => terms.iter().map(|term| term.1).collect(),
            Self::Computed(_, operands) => operands.to_vec(),
        }
    }
}

/// A guess at a number with no bound goes only as far as `reach`.
pub(super) fn schedule<'a>(program: &Program<'a>, reach: i64, meter: &Meter) -> Work<Schedule<'a>> {
    let count = program.registers.len();
    let mut scheduler = Scheduler {
        program,
        meter,
        bundles: Vec::new(),
        bundle_of: vec![None; count],
        is_wanted: vec![false; count],
        stages: Vec::new(),
        constants: vec![0; count],
        lives: vec![[0, 0]; count],
        guesses: Vec::new(),
        reach,
        is_cut: false,
    };
    scheduler.add_stage(None);
    scheduler.find_wanted()?;
    for register in 0..count {
        if let Some(bundle) = scheduler.bundle_of[register] {
            scheduler.place(bundle)?;
        }
    }
    scheduler.add_instructions();
    scheduler.finish()
}

impl<'a> Scheduler<'a, '_> {
    fn find_wanted(&mut self) -> Work<()> {
        let mut waiting = self.program.results.clone();
        while let Some(register) = waiting.pop() {
            if std::mem::replace(&mut self.is_wanted[register], true) {
                continue;
            }
            self.meter.pay(200.0 + 2.0 * self.bundles.len() as f64)?;
            let definition = &self.program.registers[register];
            waiting.extend(definition.operands());
            let Definition::Drawn(readings) = definition else { continue };
            let id = readings.first().map_or(0, |first| self.program.bundle_of(first.1));
            let index = self
                .bundles
                .iter()
                .position(|bundle| bundle.id == id)
                .unwrap_or(self.bundles.len());
            self.bundles.resize_with(self.bundles.len().max(index + 1), || Bundle {
                id,
                ..Bundle::default()
            });
            self.bundle_of[register] = Some(index);
            let bundle = &mut self.bundles[index];
            bundle.outputs.push(register);
            for input in readings.iter().flat_map(|reading| self.program.inputs_of(reading.1)) {
                match bundle.inputs.iter_mut().find(|known| known.1 == input.register) {
                    Some(known) => known.0.bounds = known.0.bounds.intersect(input.bounds),
                    None => bundle.inputs.push((input, input.register)),
                }
                waiting.push(input.register);
            }
        }
        Ok(())
    }

    fn add_stage(&mut self, draw: Option<Draw>) -> usize {
        self.stages.push(Stage {
            draw,
            instructions: Vec::new(),
            checks: Vec::new(),
            kept: Vec::new(),
        });
        self.stages.len() - 1
    }

    fn add_register(&mut self, stage: usize, constant: i64) -> Register {
        self.constants.push(constant);
        self.lives.push([stage, stage]);
        self.constants.len() - 1
    }

    /// The bundles not yet placed that `register` depends on.
    fn bundles_behind(&self, register: Register) -> Work<Vec<usize>> {
        self.meter.pay(self.is_wanted.len() as f64)?;
        let mut is_seen = vec![false; self.is_wanted.len()];
        let mut waiting = vec![register];
        let mut found = Vec::new();
        while let Some(register) = waiting.pop() {
            if std::mem::replace(&mut is_seen[register], true) {
                continue;
            }
            self.meter.pay(60.0)?;
            waiting.extend(self.program.registers[register].operands());
            if let Some(bundle) =
                self.bundle_of[register].filter(|&bundle| !self.bundles[bundle].is_placed)
            {
                waiting.extend(self.bundles[bundle].inputs.iter().map(|input| input.0.register));
                found.push(bundle);
            }
        }
        Ok(found)
    }

    fn place(&mut self, index: usize) -> Work<()> {
        if self.bundles[index].is_placed {
            return Ok(());
        }
        let mut guessed = Vec::new();
        for (position, (input, _)) in self.bundles[index].inputs.clone().into_iter().enumerate() {
            let behind = self.bundles_behind(input.register)?;
            if behind.contains(&index) {
                guessed.push((position, input));
            } else {
                behind.into_iter().rev().try_for_each(|bundle| self.place(bundle))?;
            }
        }
        let mut bundle = std::mem::replace(
            &mut self.bundles[index],
            Bundle { is_placed: true, ..Bundle::default() },
        );
        for (position, input) in guessed {
            let (low, high) = input.bounds.ends();
            self.is_cut |= low.is_none() || high.is_none();
            let low = low.unwrap_or(high.unwrap_or(0).min(0) - self.reach);
            let high = high.unwrap_or(low.max(0) + self.reach);
            let guess = self.add_register(self.stages.len(), 0);
            self.add_stage(Some(Draw::Guess(guess, low..=high)));
            self.guesses.push([guess, input.register]);
            bundle.inputs[position].1 = guess;
        }
        let stage = self.stages.len();
        bundle.outputs.iter().for_each(|&output| self.lives[output] = [stage, stage]);
        self.add_stage(Some(Draw::Bundle(bundle)));
        Ok(())
    }

    /// The first stage at which all of `registers` are known, until which they must be kept.
    fn gather(&mut self, registers: &[Register]) -> usize {
        let stage = registers.iter().map(|&register| self.lives[register][0]).max().unwrap_or(0);
        registers.iter().for_each(|&register| self.keep_until(register, stage));
        stage
    }

    fn keep_until(&mut self, register: Register, stage: usize) {
        self.lives[register][1] = self.lives[register][1].max(stage);
    }

    fn add_instruction(
        &mut self,
        target: Register,
        operation: Operation<'a>,
        operands: [Register; 3],
    ) {
        let stage = self.gather(&operands);
        self.lives[target] = [stage, stage];
        self.stages[stage].instructions.push(Instruction { target, operation, operands });
    }

    fn add_instructions(&mut self) {
        for (register, definition) in self.program.registers.iter().enumerate() {
            match definition {
                _ if !self.is_wanted[register] => {}
                Definition::Drawn(_) => {}
                Definition::Constant(constant) => self.constants[register] = *constant,
                Definition::Computed(operation, operands) => {
                    self.add_instruction(register, *operation, *operands)
                }
                Definition::Sum(constant, terms) => {
                    // Each term joins the sum as soon as it is known.
                    let mut order: Vec<(i64, usize)> = (0..terms.len())
                        .map(|index| (self.lives[terms[index].1][0] as i64, index))
                        .collect();
                    order.sort_unstable();
                    let mut sum = self.add_register(0, *constant);
                    for (done, &(_, index)) in order.iter().enumerate() {
                        let (multiple, term) = terms[index];
                        let target = if done + 1 == terms.len() {
                            register
                        } else {
                            self.add_register(0, 0)
                        };
                        self.add_instruction(target, Operation::Add(multiple), [sum, term, term]);
                        sum = target;
                    }
                }
            }
        }
    }

    fn finish(mut self) -> Work<Schedule<'a>> {
        for check in std::mem::take(&mut self.guesses) {
            let stage = self.gather(&check);
            self.stages[stage].checks.push(check);
        }
        for stage in 0..self.stages.len() {
            let Some(Draw::Bundle(bundle)) = &self.stages[stage].draw else { continue };
            let inputs: Vec<Register> = bundle.inputs.iter().map(|input| input.1).collect();
            inputs.into_iter().for_each(|input| self.keep_until(input, stage));
        }
        self.program.results.iter().for_each(|&result| self.keep_until(result, usize::MAX));
        self.meter.pay(self.lives.len() as f64 * self.stages.len() as f64)?;
        // What is known before any draw is the same in every state, and so is not kept in them.
        for (register, &[first, last]) in
            self.lives.iter().enumerate().filter(|(_, life)| life[0] > 0)
        {
            self.stages
                .iter_mut()
                .take(last)
                .skip(first)
                .for_each(|stage| stage.kept.push(register));
        }
        Ok(Schedule { stages: self.stages, constants: self.constants, is_cut: self.is_cut })
    }
}
