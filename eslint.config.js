import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist/', '**/target/', 'test-results/', 'tests/release/1.1/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
