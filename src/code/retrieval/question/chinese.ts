import { FUNCTION_WORDS } from './chinese-function-words.ts';
import { CHINESE_TERMS } from './chinese-terms.ts';

const HAN_RUN = /\p{Script=Han}+/gu;
const MAX_TERM_LENGTH = 6;

const ASKS_HOW = /如何|怎么|怎样|为什么|为何|原理|流程|机制/;
const FLOW =
  /^(?:从)?(.+?)(?:是)?(?:如何|怎么|怎样)(?:一步步|最终)?(?:调用到|到达|走到|传递到|传到|流向|进入|变成)(.+)$|^从(.+?)到(.+?)的?(?:调用)?(?:链|路径|流程)/s;
const IMPACT =
  /(?:会|将)?(?:影响|破坏)(?:到)?(?:什么|哪些|哪里|谁)\S*|(?:有什么|有哪些|的)影响(?:范围)?|影响范围|(?:谁|哪些地方|哪里|在哪里?被?)(?:调用|使用|依赖|引用)了?|的调用[者方]/;
const CHANGING = /修改|改动|更改|改变|删除|重命名|如果|改/g;
const OVERVIEW = /(?:项目|代码库?|仓库|整体|总体|目录)的?(?:结构|组织)|架构|概览|概述|总览|主要模块/;
const PROJECT = /项目|代码库|仓库|系统/g;

export function readGlossary(): Map<string, string[]> {
  const entries = CHINESE_TERMS.trim()
    .split(/\s*[;\n]\s*/)
    .map((entry) => entry.split(' '));
  return new Map(
    entries.flatMap(([chinese, ...english]) =>
      chinese!
        .split('/')
        .map((word): [string, string[]] => [word, english.map((phrase) => phrase.replaceAll('_', ' '))]),
    ),
  );
}

export const glossary: ReadonlyMap<string, readonly string[]> = readGlossary();

/** Known words are taken longest first; the segmenter splits what lies between them. */
export function wordsOf(run: string): string[] {
  const words: string[] = [];
  let unknown = '';
  const segmentUnknown = (): void => {
    if (unknown)
      words.push(
        ...Array.from(new Intl.Segmenter('zh', { granularity: 'word' }).segment(unknown), ({ segment }) => segment),
      );
    unknown = '';
  };
  for (let at = 0; at < run.length;) {
    const candidates = Array.from({ length: MAX_TERM_LENGTH - 1 }, (_, shorter) =>
      run.slice(at, at + MAX_TERM_LENGTH - shorter),
    );
    // One character may be the start of a longer word that isn't listed, so that is for the segmenter to say.
    const known = candidates.find((word) => word.length > 1 && (glossary.has(word) || FUNCTION_WORDS.has(word)));
    if (known) {
      segmentUnknown();
      words.push(known);
    } else unknown += run[at];
    at += known?.length ?? 1;
  }
  segmentUnknown();
  return words.filter((word) => !FUNCTION_WORDS.has(word));
}

/** The usual English for each word, then as a second sentence its other meanings and the Chinese, which comments may hold. */
function translateWords(text: string): string {
  const others: string[] = [];
  const sentence = text.replace(/[，。？！：；、（）]/g, ' ').replace(HAN_RUN, (run) => {
    const english = wordsOf(run).map((word) => {
      const [usual, ...rest] = glossary.get(word) ?? [];
      if (usual) others.push(...rest, word);
      return usual ?? word;
    });
    return ` ${english.join(' ')} `;
  });
  return `${sentence.trim()}\n${others.join(' ')}`;
}

/** Puts a Chinese or mixed question into English words, keeping its kind. Names and quoted text stay as they are. */
export function translate(query: string): string {
  const quoted: string[] = [];
  const text = query.replace(/"[^"\n]+"|“[^”\n]+”|(?<=^|\s)in:\S+|\S*\/\S*\.\w+\S*/g, (part) =>
    /\p{Script=Han}/u.test(part) && quoted.push(part) ? ' ' : part,
  );
  const kept = quoted.join(' ');
  const [, ...ends] = FLOW.exec(text) ?? [];
  const [from, to] = ends.filter(Boolean);
  if (from && to) return `how does ${translateWords(from)} reach ${translateWords(to)} ${kept}`;
  if (IMPACT.test(text))
    return `what breaks if I change ${translateWords(text.replace(IMPACT, ' ').replace(CHANGING, ' '))} ${kept}`;
  if (OVERVIEW.test(text))
    return `overview of ${translateWords(text.replace(new RegExp(OVERVIEW, 'g'), ' ').replace(PROJECT, ' '))} ${kept}`;
  return `${ASKS_HOW.test(text) ? 'how ' : ''}${kept} ${translateWords(text)}`;
}
