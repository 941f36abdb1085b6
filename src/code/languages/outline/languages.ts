/** The outline languages, and the files that are theirs. What each one's code looks like is in `data/`. */
import { nameOf } from '../../files/paths.ts';
import { cpp } from '../cpp/language.ts';
import { javascript } from '../javascript/language.ts';
import type { Language } from '../language.ts';
import { python } from '../python/language.ts';
import { settings, settingsFormatOf } from '../settings/language.ts';
import type { Outline } from './outline.ts';

type Load = () => Promise<{ outline: Outline }>;

function outlined(name: string, extensions: string, load: Load, more: Partial<Language> = {}): Language {
  return {
    name,
    family: name,
    extensions: extensions.split(' ').filter(Boolean),
    isOutline: true,
    isSlowToCompile: true,
    loadExtractor: async () => (await import('./extractor.ts')).loadExtractor((await load()).outline),
    loadRules: async () => (await import('./rules.ts')).rulesOf((await load()).outline),
    ...more,
  };
}

/** A language whose code is handed to the extractor of a full one. */
function hosted(name: string, extensions: string, host: Language, loadExtractor: Language['loadExtractor']): Language {
  return {
    name,
    family: host.family,
    extensions: extensions.split(' '),
    isOutline: true,
    loadExtractor,
    loadRules: host.loadRules,
  };
}

const run = (...interpreters: string[]): Partial<Language> => ({ interpreters });
const named = (pattern: RegExp): Partial<Language> => ({ matches: (path) => pattern.test(nameOf(path)) });
/** For extensions that other languages use too: the files that have a line like this. */
const unlessLine = (pattern: RegExp): Partial<Language> => ({ disowns: (text) => pattern.test(text) });
/** Their grammars are small. */
const BUILD = { isBuild: true, isSlowToCompile: false };

const OBJECTIVE_C = /^[ \t]*(?:@(?:interface|implementation|protocol|import)\s|#\s*import\s*["<])/m;
/** Prolog's clauses, and the commands of a Cram test. */
const NOT_PERL = /^:-|^[a-z]\w*(?:\(.*\))?\s*:-|^  \$ [a-z]/m;
/** What a compiler writes for Make has the extension of D. */
const DEPENDENCIES = /^\S+\.\w+(?: \S+)*:(?: |$)/m;

const stages = outlined('dockerfile', '', () => import('./data/dockerfile.ts'), BUILD);

/** Its variables are settings, which the code of any language may read. */
const dockerfile: Language = {
  ...stages,
  family: settings.family,
  matches: (path) => settingsFormatOf(path) === 'dockerfile',
  async loadExtractor() {
    const extractors = [await settings.loadExtractor(), await stages.loadExtractor()];
    return async (path, text, facts) => {
      for (const extract of extractors) await extract(path, text, facts);
    };
  },
  loadRules: async () => ({ ...(await settings.loadRules()), ...(await stages.loadRules()) }),
};

export const OUTLINE_LANGUAGES: readonly Language[] = [
  outlined('ada', '.adb .ads', () => import('./data/ada.ts')),
  outlined('clojure', '.clj .cljs .cljc .bb', () => import('./data/clojure.ts'), run('bb')),
  outlined('cmake', '.cmake', () => import('./data/cmake.ts'), { ...BUILD, ...named(/^CMakeLists\.txt$/i) }),
  outlined('commonlisp', '.lisp .lsp .asd', () => import('./data/commonlisp.ts'), run('sbcl')),
  outlined('d', '.d .di', () => import('./data/d.ts'), unlessLine(DEPENDENCIES)),
  dockerfile,
  outlined('elisp', '.el', () => import('./data/elisp.ts')),
  outlined('elixir', '.ex .exs', () => import('./data/elixir.ts'), run('elixir')),
  outlined('elm', '.elm', () => import('./data/elm.ts')),
  outlined('erlang', '.erl .hrl .escript', () => import('./data/erlang.ts'), run('escript')),
  outlined('fortran', '.f90 .f95 .f03 .f08 .f .for', () => import('./data/fortran.ts')),
  outlined('gdscript', '.gd', () => import('./data/gdscript.ts')),
  outlined('gleam', '.gleam', () => import('./data/gleam.ts')),
  outlined('glsl', '.glsl .vert .frag .geom .comp .tesc .tese', () => import('./data/glsl.ts')),
  outlined('groovy', '.groovy .gvy .gradle', () => import('./data/groovy.ts'), {
    ...run('groovy'),
    ...named(/^Jenkinsfile$/),
  }),
  outlined('haskell', '.hs', () => import('./data/haskell.ts'), run('runghc', 'runhaskell')),
  outlined('hcl', '.tf .hcl', () => import('./data/hcl.ts'), BUILD),
  outlined('julia', '.jl', () => import('./data/julia.ts'), run('julia')),
  outlined('just', '.just', () => import('./data/just.ts'), { ...BUILD, ...named(/^\.?justfile$/i) }),
  outlined('lua', '.lua', () => import('./data/lua.ts'), run('lua', 'luajit')),
  outlined('make', '.mk .mak', () => import('./data/make.ts'), {
    ...BUILD,
    ...named(/^(?:GNU)?makefile(?:\.(?:am|in))?$/i),
  }),
  outlined('matlab', '.m', () => import('./data/matlab.ts'), unlessLine(/^(?::- module|\(\*|BeginPackage\[)/m)),
  outlined('nim', '.nim .nims', () => import('./data/nim.ts')),
  outlined('nix', '.nix', () => import('./data/nix.ts'), BUILD),
  // A C header may have a part for Objective-C.
  outlined('objc', '.mm .m .h', () => import('./data/objc.ts'), {
    claims: (text) => OBJECTIVE_C.test(text) && !/#\s*if.*__OBJC__/.test(text),
  }),
  outlined('ocaml', '.ml', () => import('./data/ocaml.ts'), run('ocaml')),
  outlined('perl', '.pl .pm .t .psgi', () => import('./data/perl.ts'), { ...run('perl'), ...unlessLine(NOT_PERL) }),
  outlined('powershell', '.ps1 .psm1', () => import('./data/powershell.ts'), run('pwsh')),
  outlined('r', '.r', () => import('./data/r.ts'), { ...run('Rscript'), ...unlessLine(/^REBOL\s*\[|^#include\s/im) }),
  outlined('racket', '.rkt', () => import('./data/racket.ts'), run('racket')),
  outlined('rescript', '.res', () => import('./data/rescript.ts')),
  outlined('scala', '.scala .sc .sbt', () => import('./data/scala.ts'), run('scala')),
  outlined('scheme', '.scm .ss .sld .sls', () => import('./data/scheme.ts'), {
    ...run('guile'),
    ...unlessLine(/^[^;"\n]*[)\]] @[a-z]|^[^;"\n]*\{[{%]|^[\w.-]+:$/m),
  }),
  outlined('solidity', '.sol', () => import('./data/solidity.ts')),
  outlined('vim', '.vim', () => import('./data/vim.ts'), named(/^[._]?g?vimrc$/)),
  outlined('zig', '.zig', () => import('./data/zig.ts')),
  hosted('astro', '.astro', javascript, async () => (await import('./astro.ts')).loadExtractor()),
  hosted('cuda', '.cu .cuh', cpp, async () => (await import('./cuda.ts')).loadExtractor()),
  hosted('notebook', '.ipynb', python, async () => (await import('./notebook.ts')).loadExtractor()),
];
