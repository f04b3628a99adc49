// The Rust library as others get it: through a git dependency.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' }).trim();

test('a new crate uses the library by git, with no browser crate in its tree', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'astragal-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const [library, user, target] = [join(folder, 'library'), join(folder, 'user'), resolve('target/user')];
  for (const part of ['Cargo.toml', 'README.md', 'src', 'crates', 'games', 'tests/architecture.rs'])
    cpSync(part, join(library, part), { recursive: true });
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Unpack']])
    run(
      library,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      '-c',
      'init.defaultBranch=main',
      ...step,
    );

  mkdirSync(join(user, 'src'), { recursive: true });
  cpSync('Cargo.lock', join(user, 'Cargo.lock'));
  writeFileSync(
    join(user, 'Cargo.toml'),
    `[package]\nname = "user"\nedition = "2024"\n[dependencies]\nastragal = { git = "file://${library}" }\n`,
  );
  writeFileSync(
    join(user, 'src/main.rs'),
    `fn main() -> Result<(), astragal::Error> {
        let roll = astragal::Roll::parse("2 d20h + 5")?;
        assert!((6..=25).contains(&roll.roll(&mut astragal::Roller::new()?)?.total()));
        Ok(println!("{roll} {:?}", roll.odds()?.fraction(25..)))
    }`,
  );
  assert.equal(run(user, 'cargo', 'run', '--quiet', '--target-dir', target), '2d20h1 + 5 Some("39/400")');
  assert.doesNotMatch(
    run(user, 'cargo', 'tree', '--target', 'all'),
    /wasm-bindgen|js-sys|web-sys|yew|gloo|plotters/,
  );
});

test('every dependency has a licence that MIT can ship with', () => {
  const licences = run(
    '.',
    'cargo',
    'tree',
    '--locked',
    '--workspace',
    '--target',
    'wasm32-unknown-unknown',
    '--edges',
    'normal',
    '--prefix',
    'none',
    '--format',
    'under {l}',
  ).split(/\n+/);
  assert.ok(licences.length > 20);
  assert.deepEqual(
    licences.filter(
      (licence) => !/MIT|Apache-2.0|BSD|BSL-1.0|Zlib|Unlicense/.test(licence) || /GPL/.test(licence),
    ),
    [],
  );
});
