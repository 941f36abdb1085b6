// What a restore leaves in the data folder for later calls. Every call looks, so this imports nothing.

/** A copy of the backup, which is there from the moment when a restore counts until all of it is in place. */
export const UNFINISHED_RESTORE_FILE = 'restoring.backup';

/** Code snapshots belong in a project's index folder, and wait here until that project is used. */
export const WAITING_SNAPSHOTS_FOLDER = 'code-snapshots';
