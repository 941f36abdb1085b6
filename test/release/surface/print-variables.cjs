// Preloaded into a command, it prints each environment variable that Clew's own code reads.
'use strict';
const { writeSync } = require('node:fs');
const { dirname } = require('node:path');

const dist = dirname(process.argv[1]);

process.env = new Proxy(process.env, {
  get(variables, name) {
    const caller = new Error().stack.split('\n')[2];
    if (typeof name === 'string' && caller?.includes(dist)) writeSync(2, `variable ${name}\n`);
    return variables[name];
  },
});
