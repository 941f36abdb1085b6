// Preloaded, it has Linux call every path that holds the text in NETWORK_FOLDER an NFS mount.
const fs = require('node:fs');

const NFS = 0x6969;
const { statfsSync } = fs;
fs.statfsSync = (path) => ({ ...statfsSync(path), ...(path.includes(process.env.NETWORK_FOLDER) && { type: NFS }) });
require('node:module').syncBuiltinESMExports();
