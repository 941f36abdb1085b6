import type { AnswerBuilder } from '../pack/answer-builder.ts';
import type { Reading } from '../question/understand.ts';

/** How much of the question a section answered. The more it did, the likelier a ranked line must be to follow it. */
export type AnsweredShare = 'nothing' | 'some' | 'most' | 'all';

/** What a form of question is owed, whatever the scorer thinks. */
export type Section = (builder: AnswerBuilder, reading: Reading) => AnsweredShare;
