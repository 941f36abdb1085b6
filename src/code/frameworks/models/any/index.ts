import type { Model } from '../../model.ts';
import { declaredKeys } from './declared-keys.ts';
import { graphql } from './graphql.ts';
import { grpc } from './grpc.ts';
import { hubClients } from './hub-clients.ts';
import { markupAddresses } from './markup-addresses.ts';
import { templateHelpers } from './template-helpers.ts';
import { textFunctions } from './text-functions.ts';

/** The models that apply in every language. */
export const models: readonly Model[] = [
  declaredKeys,
  hubClients,
  markupAddresses,
  textFunctions,
  ...graphql,
  ...grpc,
  ...templateHelpers,
];
