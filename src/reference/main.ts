// `npm run docs`. It is no part of the package.
import { writeFileSync } from 'node:fs';
import { PYTHON_METHODS_FILE, pythonMethods } from './python.ts';
import { referencePage } from './reference.ts';

writeFileSync('docs/reference.md', await referencePage());
writeFileSync(PYTHON_METHODS_FILE, await pythonMethods());
