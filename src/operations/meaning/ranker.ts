/** How `recall` and `graph_rag` use the model. */
import { warn } from '../../base/checkpoint.ts';
import { ClewError, messageOf } from '../../base/errors.ts';
import { fuse } from '../../meaning/fuse.ts';
import { QuestionProcess } from '../../meaning/question-process.ts';
import { type ModelPlace, placeOf, readSetup } from '../../meaning/setup.ts';
import { similarities } from '../../meaning/vector-store.ts';
import type { Settings } from '../settings.ts';
import { makeVectorsInBackground } from './background.ts';

/** Ranks items by their scores for a question's words, and by how like the question their texts are. */
export type Ranker = <Item>(
  texts: ReadonlyMap<Item, string>,
  byWords: ReadonlyMap<Item, number>,
) => { ranked: Item[]; withoutVectors: number };

/** One for each thread and model. */
const children = new Map<string, QuestionProcess>();

function childFor(place: ModelPlace): QuestionProcess {
  if (children.get(place.model)?.isEnded !== false) children.set(place.model, new QuestionProcess(place));
  return children.get(place.model)!;
}

function rankerWith(settings: Settings, place: ModelPlace, question: Float32Array, root: string | undefined): Ranker {
  return (texts, byWords) => {
    const found = similarities(place, question, [...texts.values()]);
    const byMeaning = new Map(
      [...texts.keys()].flatMap((item, i) => (found[i] === undefined ? [] : [[item, found[i]]])),
    );
    if (byMeaning.size < texts.size) makeVectorsInBackground(settings, root);
    return { ranked: fuse(byWords, byMeaning), withoutVectors: texts.size - byMeaning.size };
  };
}

/** Undefined if meaning is off or broken: words still give an answer. */
export async function rankerFor(settings: Settings, question: string, root?: string): Promise<Ranker | undefined> {
  try {
    const setup = readSetup(settings.dataDir);
    if (!setup) return undefined;
    const place = placeOf(settings.dataDir, setup.id);
    return rankerWith(settings, place, await childFor(place).embed(question), root);
  } catch (error) {
    warn(
      `Meaning is left out. ${messageOf(error)}${error instanceof ClewError ? '' : ' Run "clew meaning on" again.'}`,
    );
    return undefined;
  }
}
