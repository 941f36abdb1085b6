import type { Model } from '../../../model.ts';
import { drizzle } from './drizzle.ts';
import { migrations } from './migrations.ts';
import { mongoose } from './mongoose.ts';
import { prisma } from './prisma.ts';
import { knex, kysely } from './query-builders.ts';
import { sequelize } from './sequelize.ts';
import { typeorm } from './typeorm.ts';

export const dataModels: readonly Model[] = [prisma, drizzle, typeorm, knex, kysely, migrations, sequelize, mongoose];
