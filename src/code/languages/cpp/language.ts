import type { Language } from '../language.ts';

/** Lines that only C++ has. Anchoring them keeps comments and strings from counting. */
const CPP_LINES = [
  /class\s+\w[\w \t]*(?:[:{;]|$)/,
  /(?:inline )?namespace(?:\s+[\w:]+)?\s*\{/,
  /template\s*</,
  /using\s+(?:namespace\s|\w+\s*=|\w+::)/,
  /(?:public|protected|private):/,
  /(?:virtual|explicit|constexpr)\s+[\w~:]+[\w\s:*&<>]*[(=]/,
  /enum\s+class\s/,
  /struct\s+\w+\s*:\s*\w/,
  /#\s*include\s*<[a-z_]+>/,
  /(?:(?:const|static|inline|extern) )*std::/,
];
const CPP_LINE = new RegExp(`^[ \\t]*(?:${CPP_LINES.map(({ source }) => source).join('|')})`, 'm');

export const cpp: Language = {
  name: 'cpp',
  family: 'c',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.hpp', '.hh', '.hxx', '.h++', '.inl', '.ipp', '.tpp', '.tcc', '.h'],
  claims: (text) => CPP_LINE.test(text),
  loadExtractor: async () => (await import('../c/extractor.ts')).loadExtractor('cpp'),
  loadRules: async () => (await import('./rules.ts')).rules,
};
