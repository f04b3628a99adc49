// A program written against 1.0 that uses the whole package. It must go on compiling unchanged.

import Default, {
  type AstragalError,
  type Damage,
  type DamageInput,
  type DamagePart,
  type Distribution,
  type Hint,
  type Mode,
  type Pair,
  Polyhedral,
  type QuickDamage,
  type Roll,
  type RollInput,
  type RollOptions,
  type Round,
  type Sheet,
  damage,
  quickDamage,
  traits,
} from 'astragal';

function say(what: string, ...values: unknown[]): void {
  const spelled = (_key: string, value: unknown): unknown => {
    if (typeof value === 'number') return Number.isInteger(value) ? value : value.toFixed(9);
    return typeof value === 'bigint' ? `${value}n` : value;
  };
  console.log(what, JSON.stringify(values, spelled));
}

function sayOdds(odds: Distribution): void {
  const method: 'exact' | 'truncated' | 'simulated' = odds.method;
  const values: Float64Array = odds.values;
  const probabilities: Float64Array = odds.probabilities;
  const weights: bigint[] | undefined = odds.weights;
  say('odds', method, values[1], probabilities[1], odds.mean, odds.stdDev, weights, odds.denominator);
}

function sayError(attempt: () => unknown): void {
  try {
    say('no error', attempt());
  } catch (thrown) {
    const { kind, span, fix, field } = thrown as AstragalError;
    say('error', thrown instanceof Error, kind, span, fix, field);
  }
}

const options: RollOptions = { seed: 42n };
const attack: Roll = new Polyhedral('2 d20h', options).plus(5).minus('d4 - 1');
say('text', attack.stringify(), String(attack), attack.describe(), Default === Polyhedral);
say('rolls', attack.roll(), attack.rollEach(), attack.sample(4), attack.sample().length);
say('range', attack.min(), attack.max(), Polyhedral('d6!').max());

const inputs: RollInput[] = ['d6', 3, -2n, attack, null, undefined, ''];
for (const input of inputs) say('input', Polyhedral(input, { seed: 1 }).plus().minus().stringify());

const hints: Hint[] = Polyhedral('d4').plus('2d6r1').hints();
for (const { message, text, span, fix } of hints) say('hint', typeof message, text, span, fix);

sayOdds(Polyhedral('2d4').distribution({ weights: true }));
sayOdds(Polyhedral('2d6!').distribution());
const { method, samples, margin } = Polyhedral('d1000000*d1000000').distribution();
say('estimate', method, typeof samples, typeof margin);

const mode: Mode = 'elven';
const graze: DamagePart = { roll: 3, type: 'slashing', when: 'miss' };
const sword: DamageInput = [{ roll: '2d6+3 slashing' }, graze];
const round: Round = {
  rules: '5e',
  target: {
    ac: 16,
    save: '1d4',
    hp: 25,
    immune: ['poison'],
    resist: ['cold'],
    vulnerable: ['acid'],
    weakness: { fire: 2 },
    reduce: { slashing: 1 },
  },
  attacks: [{ bonus: 7, count: 2, mode, critOn: 19, critTimes: 2, damage: sword }],
  firstHit: '1d6 fire',
  saves: [{ dc: 15, mode: 'normal', damage: '2d6 cold', onSuccess: 'half' }],
  fumble: 'endRound',
};
const dealt: Damage = damage(round);
sayOdds(dealt.total);
for (const { miss, hit, crit, fumble, mean } of dealt.attacks) say('attack', miss, hit, crit, fumble, mean);
say('kill', dealt.killChance, damage({}).killChance);

const quick: QuickDamage = quickDamage('mean 25 16/16/9 5d6+5+15', { averageAttack: 12 });
say('quick', quick.chances, quick.damages, quick.total, quick.simulated, quickDamage('max 10 0 d6').total);

const sheet: Sheet = traits({ seed: 3, presets: ['Dwarf'] }).incTra('just', 4);
const pairs: Pair[] = sheet.pairs();
for (const { virtue, vice, rolled, bias, score, virtueChance, viceChance } of pairs)
  say('pair', virtue, vice, rolled, bias, score, virtueChance, viceChance);
say('notable', sheet.notable(), traits().pairs().length);

sayError(() => Polyhedral('d6[🎲] + 4d6khh3'));
sayError(() => Polyhedral(1.5));
sayError(() => damage({ target: { ac: 10 }, attacks: [{ damage: '2d6 +' }] }));
sayError(() => sheet.incTra('valourous', 2));
