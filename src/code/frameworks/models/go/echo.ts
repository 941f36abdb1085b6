import { defineModel, type Model } from '../../model.ts';
import { callsOn } from './library.ts';
import {
  addRoute,
  groupWithMiddleware,
  handlerFirst,
  makesBlankRouter,
  UPPER_CASE_VERBS,
  usesMiddleware,
} from './routing.ts';

const onRouter = callsOn(/\/echo\.(?:New|Echo|Group)$/);
const onContext = callsOn(/\/echo\.Context$/);

export const echo: Model = defineModel({
  libraries: ['github.com/labstack/echo'],
  routers: { types: ['Echo', 'Group'] },
  rules: [
    onRouter(['New'], makesBlankRouter),
    onRouter([...UPPER_CASE_VERBS, 'Any'], handlerFirst),
    onRouter(['Add', 'Match'], (site, out) => {
      const middleware = site.args.slice(3);
      addRoute(site, out, { methods: site.arg(0), path: site.arg(1), handler: site.arg(2), middleware });
    }),
    onRouter(['Group'], groupWithMiddleware),
    onRouter(['Use', 'Pre'], usesMiddleware),
    onContext(['Render'], (site, out) => out.render(site.arg(1))),
  ],
});
