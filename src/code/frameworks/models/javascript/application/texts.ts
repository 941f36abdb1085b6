/** i18next, next-intl, react-intl, vue-i18n, svelte-i18n and the translation services of Angular. */
import { isRelay } from '../../../../facts/relays.ts';
import { translationAt } from '../../../../files/translations.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from './dependencies.ts';

const TRANSLATES = /^(?:\$?t[cem]?|\$_|_{1,2}|translate|transloco|instant|selectTranslate|i18n)$/;
/** These give a function whose keys lie below the one that they are given. */
const OPENS_SECTION = /^(?:use|get)Translations$|^createTranslator$|^(?:use|get)ScopedI18n$/;
/** These give one whose keys lie in the file of a namespace. */
const OPENS_NAMESPACE = /^(?:useTranslation|getFixedT)$/;
const PLURAL_SUFFIXES = ['', '_zero', '_one', '_two', '_few', '_many', '_other', '_plural'];
const NAMESPACED = /^([\w/-]+):(\S.*)$/;

/** Many components are read again for each of their users, who can change only a key that comes from a parameter. */
function hasKey(site: Site): boolean {
  const { frame } = site.place;
  return (!frame || isRelay({ ...site.reference, from: frame.owner.index })) && site.arg(0).exacts.length > 0;
}

/** The call that made a function, or the object that it was taken from. */
function makerOf(translator: Term): Call | undefined {
  const holders = translator.trail.filter(({ expr }) => expr.op === 'member' || expr.op === 'index');
  const calls = [translator, ...holders.map((holder) => holder.part(holder.expr.operands[0]))].flatMap(
    (term) => term.calls,
  );
  return calls.find(({ name }) => OPENS_SECTION.test(name) || OPENS_NAMESPACE.test(name));
}

/** Other namespaces may have the key too, so the one that is meant is asked first. */
function useKey(key: string, namespaces: readonly string[], site: Site, out: Halves): void {
  const { author } = site;
  const keys = site.option('count').exists ? PLURAL_SUFFIXES.map((suffix) => key + suffix) : [key];
  for (const namespace of namespaces) {
    const paths = author.paths.named(`${namespace.split('/').at(-1)}.json`).filter((path) => translationAt(path));
    const messages = paths.flatMap((path) => keys.flatMap((one) => author.fileAt(path)?.ownMembers(one) ?? []));
    if (messages.length > 0) return out.link('references', messages);
  }
  out.message(keys);
}

function translate(site: Site, keys: Term, maker: Call | undefined, out: Halves): void {
  const isSection = maker !== undefined && OPENS_SECTION.test(maker.name);
  const opened = maker?.option('namespace').or(maker.arg(maker.name === 'getFixedT' ? 1 : 0));
  const prefix = isSection ? opened : maker?.option('keyPrefix');
  const namespaces = [...site.option('ns').exacts, ...(isSection ? [] : (opened?.exacts ?? []))];
  const hasPrefix = prefix?.exists === true && prefix.fields.size === 0;
  for (const start of hasPrefix ? prefix.exacts.map((text) => `${text}.`) : ['']) {
    for (const key of keys.exacts) {
      const [, namespace, rest] = NAMESPACED.exec(key) ?? [];
      if (namespace === undefined) useKey(start + key, namespaces, site, out);
      else {
        out.message([key, `${namespace}.${rest}`]);
        useKey(start + rest, [namespace], site, out);
      }
    }
  }
}

/** A key is joined only where a file of translations declares it, so these names need no import. */
export const texts: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: TRANSLATES,
      includesOwn: true,
      run: (site, out) => hasKey(site) && translate(site, site.arg(0), makerOf(site.callee), out),
    },
    {
      on: 'call',
      names: ['formatMessage', 'FormattedMessage', 'defineMessage'],
      run: (site, out) => out.message(site.arg(0).field('id')),
    },
    {
      on: 'call',
      names: ['defineMessages'],
      run: (site, out) => site.arg(0).fields.forEach((message) => out.message(message.field('id'))),
    },
    {
      on: 'call',
      names: ['Trans', 'Translate'],
      run: (site, out) => translate(site, site.option('i18nKey', 'contentKey'), makerOf(site.option('t')), out),
    },
    { on: 'call', names: ['I18nT'], run: (site, out) => out.message(site.option('keypath')) },
  ],
});

/** A local that holds a translating function has no name of its own, and a constant may have any. */
export const translators: Model = defineModel({
  ...inProjectsWith(['next-intl', 'use-intl', 'next-international', 'i18next', 'react-i18next', 'next-i18next']),
  rules: [
    {
      on: 'call',
      names: /^(?:|t[A-Z]\w*|rich|markup|raw)$/,
      run(site, out) {
        const maker = hasKey(site) ? makerOf(site.callee) : undefined;
        if (maker) translate(site, site.arg(0), maker, out);
      },
    },
  ],
});
