// Prints what a built release offers. Linux only, since other systems read other variables.
//
//   node test/release/surface/main.mjs PATH_TO_BUILT_RELEASE > test/release/NAME/surface.txt
import { join } from 'node:path';
import { surfaceOf } from './surface.mjs';

console.log((await surfaceOf(join(process.argv[2], 'dist'))).join('\n'));
