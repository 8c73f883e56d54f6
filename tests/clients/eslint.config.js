import js from '@eslint/js'
import globals from 'globals'

// Paths are from the repository's root, where the lint script runs.
export default [
  js.configs.recommended,
  { files: ['tests/**/*.js'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['host/server/web/*.js'], languageOptions: { globals: globals.browser } },
]
