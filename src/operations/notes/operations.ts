import { brief } from './brief.ts';
import { forget } from './forget.ts';
import { recall } from './recall.ts';
import { remember } from './remember.ts';
import { exportNotes, importNotes } from './transfer.ts';

export const NOTES_OPERATIONS = [remember, recall, forget, brief, exportNotes, importNotes] as const;
