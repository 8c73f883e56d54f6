import js from '@eslint/js'
import typescript from 'typescript-eslint'

export default [
  { ignores: ['sdk/generated', '**/.mortar'] },
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map(config => ({ ...config, files: ['**/*.ts'] })),
  { files: ['**/*.ts'], languageOptions: { parserOptions: { project: './tsconfig.json' } } },
  { files: ['tools/*.js'], languageOptions: { globals: { console: 'readonly', process: 'readonly' } } },
]
