import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  {ignores: ['crates/page/**'], languageOptions: {globals: globals.node}},
  // Some of a test's functions run in the page.
  {files: ['crates/page/**/*.js', 'review.test.js', 'app/*.js'], languageOptions: {globals: globals.browser}},
  {files: ['crates/page/web/site/{top,workers}/*.js'], languageOptions: {globals: globals.worker}},
]
