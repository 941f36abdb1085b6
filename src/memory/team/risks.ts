/** The server's settings that decide whether it keeps what it acknowledged. */
export interface Durability {
  hasAppendOnlyFile: boolean;
  /** Undefined if the server won't say, as hosted ones often don't. */
  appendFsync: string | undefined;
  evictionPolicy: string | undefined;
}

/** Each way in which the server can lose the team's graph, with the remedy. */
export function risksOf({ hasAppendOnlyFile, appendFsync, evictionPolicy }: Durability): string[] {
  const risks: string[] = [];
  if (!hasAppendOnlyFile) {
    risks.push('has AOF off, so a crash there loses commits. Start it with --appendonly yes --appendfsync always.');
  } else if (appendFsync === 'no') {
    risks.push('has appendfsync no, so a power cut there loses commits. Start it with --appendfsync always.');
  }
  // A graph is one key. The volatile policies take only keys that expire, which Clew's don't.
  if (evictionPolicy?.startsWith('allkeys-')) {
    const loss = 'so it may delete the whole graph when it reaches its memory limit';
    risks.push(`has maxmemory-policy ${evictionPolicy}, ${loss}. Start it with --maxmemory-policy noeviction.`);
  }
  return risks;
}
