import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { isRecord, uniqueBy } from '../base/collections.ts';
import { ClewError } from '../base/errors.ts';
import { type Config, isTunable, parseTunable } from './config.ts';
import { type Identity, type KnownProject, type Recognition, recognise } from './known-projects.ts';
import {
  globalRulesFile,
  hasFilesNamed,
  type Kind,
  knownProjectsIn,
  projectFile,
  scopesFile,
  type Storage,
} from './locations.ts';
import { type MergingFormat, ProjectFile } from './project-file.ts';
import { type KnownQuestion, QUESTIONS_FORMAT } from './questions.ts';
import { type Rule, RULES_FORMAT } from './rule.ts';
import { linkedTo, type Scope, scopeAt, SCOPES_FORMAT, withScopeMoved } from './scopes.ts';
import { isTextList, StoredFile } from './stored-file.ts';
import { type Synonym, SYNONYMS_FORMAT } from './synonyms.ts';

const CONFIG_FORMAT: MergingFormat<Config> = {
  field: 'config',
  empty: {},
  merge: (first, second) => ({ ...second, ...first }),
  parse(value) {
    if (!isRecord(value)) throw new Error('expected an object');
    const entries = Object.entries(value).map(([key, each]) => [key, isTunable(key) ? parseTunable(key, each) : each]);
    return Object.fromEntries(entries) as Config;
  },
};

const WORDS_FORMAT: MergingFormat<readonly string[]> = {
  field: 'words',
  empty: [],
  merge: (first, second) => [...second, ...first],
  parse(value) {
    if (isTextList(value)) return value;
    throw new Error('expected a list of words');
  },
};

const PINS_FORMAT: MergingFormat<number> = {
  field: 'highest',
  empty: 0,
  merge: (first, second) => Math.max(first, second),
  parse(value) {
    if (typeof value === 'number' && Number.isSafeInteger(value)) return value;
    throw new Error('expected a whole number');
  },
};

type RuleFile = StoredFile<readonly Rule[]>;

/** The rules of several files, by those of the first. */
const joinedRules = new WeakMap<readonly Rule[], { parts: (readonly Rule[])[]; all: readonly Rule[] }>();

/** What users taught Clew about one project, in any of its checkouts. It outlives the index. Make one for each call. */
export class Tuning {
  readonly root: string;
  readonly rules: RuleFile;
  readonly globalRules: RuleFile;
  readonly scopes: StoredFile<readonly Scope[]>;
  readonly synonyms: StoredFile<readonly Synonym[]>;
  readonly config: StoredFile<Config>;
  readonly questions: StoredFile<readonly KnownQuestion[]>;
  /** The latest words of queries that had no mapping and no match. */
  readonly unknownWords: StoredFile<readonly string[]>;
  /** The highest version that a snapshot has had. */
  readonly pins: StoredFile<number>;
  /** Where all of these are or would be. */
  readonly paths: readonly string[];
  readonly #storage: Storage;
  readonly #identify: (root: string) => Identity;
  readonly #identity: Identity;
  readonly #known: StoredFile<readonly KnownProject[]>;
  readonly #recognition: Recognition;
  #links: ReturnType<typeof linkedTo> | undefined;
  #sharing: Tuning[] | undefined;

  /** `root` is a real path. */
  constructor(storage: Storage, root: string, identify: (root: string) => Identity) {
    const { dataDir, rulesPath } = storage;
    this.root = root;
    this.#storage = storage;
    this.#identify = identify;
    this.#identity = identify(root);
    this.#known = knownProjectsIn(dataDir);
    this.#recognition = this.#recognise(this.#known.content);
    const own = <Content>(kind: Kind, format: MergingFormat<Content>): StoredFile<Content> => {
      const paths = this.#recognition.project.names.map((name) => projectFile(dataDir, name, kind));
      return new ProjectFile(paths, format, () => this.record());
    };
    this.rules =
      rulesPath === undefined ? own('rules', RULES_FORMAT) : new StoredFile(resolve(root, rulesPath), RULES_FORMAT);
    this.globalRules = new StoredFile(globalRulesFile(dataDir), RULES_FORMAT);
    this.scopes = new StoredFile(scopesFile(storage, root), SCOPES_FORMAT);
    this.synonyms = own('synonyms', SYNONYMS_FORMAT);
    this.config = own('config', CONFIG_FORMAT);
    this.questions = own('questions', QUESTIONS_FORMAT);
    this.unknownWords = own('unknown-words', WORDS_FORMAT);
    this.pins = own('pins', PINS_FORMAT);
    const { rules, globalRules, scopes, synonyms, config, questions, unknownWords, pins } = this;
    this.paths = [rules, globalRules, scopes, synonyms, config, questions, unknownWords, pins].map(({ path }) => path);
  }

  /** Whether the project was recorded before, or has files that were left under its folder's name. */
  get isFamiliar(): boolean {
    return this.#recognition.isFamiliar;
  }

  /** The folders in which the project was seen, and which are gone. */
  get formerRoots(): string[] {
    return this.#recognition.project.roots.filter((root) => !existsSync(root));
  }

  /** Notes down this checkout, so that the project's files are found from its others, and after a move. */
  async record(): Promise<void> {
    const { content, problem } = this.#known;
    // Without the list, a project still has the files under its folder's name.
    if (problem || this.#recognise(content).known === content) return;
    mkdirSync(this.#storage.dataDir, { recursive: true, mode: 0o700 });
    await this.#known.update((known) => this.#recognise(known).known);
  }

  /** A scopes file that the user placed may be under version control, so that one is left for them to edit. */
  async reclaimScope(): Promise<void> {
    const { content } = this.scopes;
    if (this.#storage.scopesPath !== undefined || content.length === 0) return;
    const moved = (scopes: readonly Scope[]): readonly Scope[] => withScopeMoved(scopes, this.formerRoots, this.root);
    if (moved(content) !== content) await this.scopes.update(moved);
  }

  /** The other projects that a query searches. */
  get links(): ReturnType<typeof linkedTo> {
    if (this.#links) return this.#links;
    const scopes = this.scopes.content;
    return (this.#links = linkedTo(scopes, scopeAt(scopes, this.root)));
  }

  /** The files whose rules hold here: the project's, the global ones, and those of projects that share theirs. */
  get ruleFiles(): RuleFile[] {
    const files = [this.rules, this.globalRules, ...this.#partners().map(({ rules }) => rules)];
    return uniqueBy(files, ({ path }) => path);
  }

  /** It is the same list until one of the files changes, so what is derived from it can be kept. */
  allRules(): readonly Rule[] {
    const parts = this.ruleFiles.map(({ content }) => content).filter((rules) => rules.length > 0);
    const [first = RULES_FORMAT.empty] = parts;
    if (parts.length < 2) return first;
    const known = joinedRules.get(first);
    if (known?.parts.length === parts.length && known.parts.every((part, at) => part === parts[at])) return known.all;
    const all = uniqueBy(parts.flat(), ({ rule_id }) => rule_id);
    joinedRules.set(first, { parts, all });
    return all;
  }

  allSynonyms(): Synonym[] {
    return this.#synonymFiles().flatMap(({ content }) => content);
  }

  /** Replaces a rule by what `change` makes of it, or removes it if that is nothing. Returns it as it last was. */
  async changeRule(id: string, change: (rule: Rule) => Rule | undefined): Promise<Rule> {
    const hasId = ({ rule_id }: Rule): boolean => rule_id === id;
    let last: Rule | undefined;
    await this.ruleFiles
      .find(({ content }) => content.some(hasId))
      ?.update((rules) =>
        rules.flatMap((rule) => {
          if (!hasId(rule)) return rule;
          const changed = change(rule);
          last = changed ?? rule;
          return changed ?? [];
        }),
      );
    if (last) return last;
    const problem = this.ruleFiles.map((file) => file.problem).find(Boolean);
    if (problem) throw new ClewError('STORAGE', problem);
    throw new ClewError('NOT_FOUND', `There is no rule "${id}". rules_list and "clew rules list" give the ids.`);
  }

  /** A sentence for each file that can't be read. */
  problems(): string[] {
    const { scopes, config, questions, unknownWords, pins } = this;
    const files = [
      ...this.ruleFiles,
      ...this.#synonymFiles(),
      scopes,
      config,
      questions,
      unknownWords,
      pins,
      this.#known,
    ];
    return files.flatMap(({ problem }) => problem ?? []);
  }

  #recognise(known: readonly KnownProject[]): Recognition {
    return recognise(known, this.#identity, (name) => hasFilesNamed(this.#storage.dataDir, name));
  }

  #synonymFiles(): StoredFile<readonly Synonym[]>[] {
    return [this, ...this.#partners()].map(({ synonyms }) => synonyms);
  }

  #partners(): Tuning[] {
    const shared = this.links.filter(({ link_type }) => link_type === 'shared');
    return (this.#sharing ??= shared.map(({ scope }) => new Tuning(this.#storage, scope.root, this.#identify)));
  }
}
