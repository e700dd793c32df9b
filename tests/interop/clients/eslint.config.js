import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  {ignores: ['page.js'], languageOptions: {globals: globals.node}},
  // The parts of the review page's script are linted as one, which is how they are shipped.
  {files: ['page.js', 'review.test.js'], languageOptions: {globals: globals.browser}},
]
