import type { Model } from '../../model.ts';
import { chi } from './chi.ts';
import { echo } from './echo.ts';
import { fiber } from './fiber.ts';
import { gin } from './gin.ts';
import { gorilla } from './gorilla.ts';
import { netHttp } from './net-http.ts';
import { otherRouters } from './other-routers.ts';

export const models: readonly Model[] = [netHttp, gin, echo, chi, gorilla, fiber, otherRouters];
