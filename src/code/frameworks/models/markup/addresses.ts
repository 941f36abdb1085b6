import type { Expr } from '../../../facts/expr.ts';
import { cached } from '../../../linker/linker.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Body } from '../../reading/body.ts';
import type { Call } from '../../reading/call.ts';
import { isExact } from '../../reading/texts.ts';
import { namedRoute } from '../../routing/wiring.ts';

/** `url`, `url_for`, `path`, `route`, and a project's own `routePath` or `absolute_url`. */
const MAKES_ADDRESS =
  /^(?!\W|.*(?:icon|asset|static|image|img|file|encode|proxy))(?:reverse|.*(?:url|uri|path|route|href|link).*)$/i;
const ROUTE_NAME = /^[\w.:-]+$/;

/** A helper is given either a path, which it fills in or prefixes, or a route's name. */
function addressesOf(call: Call): string[] {
  return call.arg(0, 'name').texts.flatMap((text) => {
    if (/^\0?\//.test(text)) return text;
    if (!isExact(text) || !ROUTE_NAME.test(text)) return [];
    // In Flask, a name that starts with a dot is one of the present blueprint, after which templates' folders are named.
    return namedRoute(text.startsWith('.') ? `.${call.place.unit.path.split('/').at(-2)}${text}` : text);
  });
}

function addParts(parts: Set<Expr>, expr: Expr): void {
  if (parts.has(expr)) return;
  parts.add(expr);
  const { op, operands } = expr.form ?? expr;
  if (op === 'named' || op === 'joined' || op === 'union') for (const operand of operands) addParts(parts, operand);
}

/** The values that stand in the addresses of forms and links. */
const usedByElements = cached(new Set<Expr>(), (_linker, { references }: Body): Set<Expr> => {
  const parts = new Set<Expr>();
  for (const { kind, expr } of references) {
    if (kind !== 'notation' || !expr.operands[0]!.text.startsWith('<')) continue;
    for (const attribute of expr.operands.slice(1))
      if (!/^data-(?!hx-)/.test(attribute.text)) addParts(parts, attribute);
  }
  return parts;
});

/** The helpers that make addresses. An element that uses one knows the method; elsewhere, as in a script, any may be meant. */
export const addresses: Model = defineModel({
  rules: [
    { on: 'text', names: MAKES_ADDRESS, run: addressesOf },
    {
      on: 'call',
      names: MAKES_ADDRESS,
      run(site, out) {
        if (usedByElements(site.place.linker, site.body).has(site.expr)) out.understood();
        else out.request({ url: addressesOf(site) });
      },
    },
  ],
});
