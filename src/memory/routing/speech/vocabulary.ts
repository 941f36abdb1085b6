// The English and Chinese that a request is read with.
import { phrases } from './words.ts';

type Phrases = readonly (readonly string[])[];

function listOf(text: string): Phrases {
  return phrases(...text.split(',').map((phrase) => phrase.trim()));
}

export const OPENING_VERBS: Phrases = listOf(
  'open, check out, look at, inspect, review, compare, work on, switch to, go to, 打开, 查看, 切换到',
);
/** What follows one of these is a whole project, even if it is called api. */
export const PROJECT_VERBS: Phrases = listOf(
  'deploy, redeploy, release, ship, publish, clone, restart, 部署, 发布, 重启, 克隆',
);
/** What follows one of these is mostly a part of a project. */
export const EDITING_VERBS: Phrases = listOf(
  `add, change, check, create, delete, edit, fix, implement, merge, move, remove, rename, update, write,
   添加, 修复, 修改, 删除, 更新, 实现, 创建, 编写`,
);
/** Each starts a new part of a clause. */
export const VERBS: Phrases = [...OPENING_VERBS, ...EDITING_VERBS, ...listOf('build, deploy, run, 部署, 运行, 构建')];

export const PLACE_PREPOSITIONS: Phrases = listOf('in, inside, within, 在');
export const OTHER_PREPOSITIONS: Phrases = listOf('on, into, for, of');
export const TO: Phrases = listOf('to');
/** A verb follows the "to" after one of these. */
export const WISHES: Phrases = listOf('want, wants, need, needs, like, have, has, going, try, trying, time, how');
export const ON: Phrases = listOf('on');
export const CONJUNCTIONS: Phrases = listOf('and, or, with, versus, vs, against, 和, 与, 跟, 或者, 或, 还是');
export const DEFINITE_ARTICLES: Phrases = listOf('the, my, our, this, that, 这个, 那个');
/** These may stand between a cue and a name. */
export const FILLERS: Phrases = [...DEFINITE_ARTICLES, ...listOf('up, out, back, both, either, um, uh, 一下')];
/** Next to a name, these say that it is a project's. */
export const PROJECT_WORDS: Phrases = listOf('project, repo, repository, codebase, workspace, 项目, 仓库');
/** What stands next to one of these is its name, and no project's. */
export const OTHER_THINGS: Phrases = listOf('branch, tag, commit, PR, file, issue, request');

/** A noun phrase ends before one of these. */
export const PHRASE_ENDINGS: Phrases = [
  ...[PLACE_PREPOSITIONS, OTHER_PREPOSITIONS, TO, CONJUNCTIONS, VERBS].flat(),
  ...listOf(
    `s, at, by, from, as, after, before, so, if, when, because, but, that, which, is, was, has, please, now, again, first,
     next, too, instead, today, tonight, tomorrow, locally, up, down, thanks, real quick, right away, right now, asap,
     里, 中, 上, 下, 的, 吧, 吗, 了, 到, 给, 加, 写, 跑, 一下`,
  ),
];

export const SEQUELS: Phrases = listOf('then, 然后');
/** They take back what was said. The first kind needs no pause before it. */
export const CORRECTIONS: Phrases = listOf('no wait, I mean, I meant, scratch that, make that, 不对, 我是说');
export const CORRECTIONS_AFTER_PAUSE: Phrases = listOf('no, wait, actually, sorry, oops');

/** These negate a command. After a subject, as in "the tests don't pass in Rivvl", they only describe a fault. */
export const NEGATIONS: Phrases = listOf(
  `don't, dont, not, never, neither, won't, wouldn't, shouldn't, mustn't, needn't, isn't, stop working, stop looking,
   不要, 不用, 不想, 不是, 不, 别, 没必要`,
);
export const EXCLUSIONS: Phrases = listOf(
  'instead of, rather than, other than, except, without, anything but, everything but, no need, never mind, done with, 除了, 而不是',
);
/** They hold a negation, and ask for the thing all the same. */
export const FALSE_NEGATIONS: Phrases = listOf(
  "don't forget, do not forget, why don't, why not, 别忘, 不如, 不过, 分别, 识别, 区别, 特别",
);
/** What follows one of these is being left, if anything else is named. */
export const DISMISSALS: Phrases = listOf(
  'stop, skip, avoid, ignore, forget, forget about, leave, close, quit, switch from, away from, 关闭, 离开',
);
export const BUT: Phrases = listOf('but, just, 而是, 但是');
/** What may come before a command without being its subject. */
export const LEAD_INS: Phrases = listOf(
  `please, ok, okay, hey, so, and, but, now, just, also, um, uh, i, we, you, let's, lets, do, did, should, must, would,
   d, m, am, can, could, rather, better, really, make sure, whatever, 请, 先, 我, 我们, 你, 也, 千万`,
);

/** Projects get such titles, and so do the parts of every project. */
export const EVERYDAY_NAMES: ReadonlySet<string> = new Set(
  `admin android api app assets auth backend billing blog bot build cache cart chat checkout ci cli client code common config core dashboard
   data database db demo deploy design dev doc docs documentation editor email engine example examples frontend gateway go home
   infra ios lib library login logs main mobile model models new notes old payments platform plugin prod production project
   proxy release sandbox scripts sdk search server service settings shared site src staging test tests theme tmp todo tools
   types ui utils web website wiki work worker www 文档 测试 前端 后端 接口 应用 网站 工具`.split(/\s+/),
);
