// The world's countries, their subdivisions and their time zones, from Debian's packages iso-codes and tzdata.
// Each question comes with a pattern that binds its right rows to `n`.
import { readFileSync } from 'node:fs';

const standard = (name) => JSON.parse(readFileSync(`/usr/share/iso-codes/json/iso_${name}.json`, 'utf8'))[name];
const subdivisions = standard('3166-2').map((each) => ({ ...each, country: each.code.slice(0, 2) }));
const zones = readFileSync('/usr/share/zoneinfo/zone1970.tab', 'utf8')
  .split('\n')
  .filter((line) => /^[A-Z]/.test(line))
  .map((line) => line.split('\t'))
  .map(([countries, , id, comment]) => ({ countries: countries.split(','), id, comment, area: id.split('/')[0] }));
const node = (label, id, properties) => ({ label, id, properties });
const edge = (from_id, kind, to_id) => ({ kind, from_id, to_id });

export const delta = {
  added_nodes: [
    ...standard('3166-1').map(({ alpha_2, alpha_3, name, official_name }) =>
      node('Country', alpha_2, { name, official_name, code: alpha_3 }),
    ),
    ...subdivisions.map(({ code, name, type }) => node('Subdivision', code, { name, type })),
    ...zones.map(({ id, comment }) => node('TimeZone', id, { comment })),
    ...[...new Set(zones.map(({ area }) => area))].map((name) => node('Area', `area:${name}`, { name })),
    ...standard('4217').map(({ alpha_3, name }) => node('Currency', `currency:${alpha_3}`, { name, code: alpha_3 })),
  ],
  added_edges: [
    ...subdivisions.map(({ code, country }) => edge(code, 'BELONGS_TO', country)),
    ...subdivisions
      .filter(({ parent }) => parent)
      .map(({ code, country, parent }) =>
        edge(parent.includes('-') ? parent : `${country}-${parent}`, 'CONTAINS', code),
      ),
    ...zones.flatMap(({ id, countries }) => countries.map((country) => edge(country, 'KEEPS_TIME_BY', id))),
    ...zones.map(({ id, area }) => edge(id, 'LOCATED_IN', `area:${area}`)),
  ],
};

export const questions = [
  ['How many countries are there?', '(n:Country)'],
  ["What's the number of time zones?", '(n:TimeZone)'],
  ['List all areas', '(n:Area)'],
  ['Which subdivisions belong to Austria?', "(n)-[:BELONGS_TO]->({id: 'AT'})"],
  ['Which country does Bayern belong to?', "({name: 'Bayern'})-[:BELONGS_TO]->(n)"],
  ['What country is Ontario in?', "({name: 'Ontario'})-[:BELONGS_TO]->(n)"],
  ['provinces of Canada', "(n {type: 'Province'})-[:BELONGS_TO]->({id: 'CA'})"],
  ['How many states does Brazil have?', "(n {type: 'State'})-[:BELONGS_TO]->({id: 'BR'})"],
  ['How many cantons are in Switzerland?', "(n {type: 'Canton'})-[:BELONGS_TO]->({id: 'CH'})"],
  ["Show Australia's territories", "(n {type: 'Territory'})-[:BELONGS_TO]->({id: 'AU'})"],
  ['Which countries have cantons?', "({type: 'Canton'})-[:BELONGS_TO]->(n)"],
  ['list the emirates', "(n {type: 'Emirate'})"],
  ['Japanese prefectures', "(n {type: 'Prefecture'})-[:BELONGS_TO]->({id: 'JP'})"],
  ['What does Bretagne contain?', "({name: 'Bretagne'})-[:CONTAINS]->(n)"],
  ['What contains Finistère?', "(n)-[:CONTAINS]->({name: 'Finistère'})"],
  ['Which subdivisions are contained in Andalucia?', "({name: 'Andalucía'})-[:CONTAINS]->(n)"],
  ['Which region is Pisa in?', "(n)-[:CONTAINS]->({name: 'Pisa'})"],
  ['Which time zones does Portugal keep time by?', "({id: 'PT'})-[:KEEPS_TIME_BY]->(n)"],
  ['time zones of New Zealand', "({id: 'NZ'})-[:KEEPS_TIME_BY]->(n)"],
  ['how many timezones does mexico have', "({id: 'MX'})-[:KEEPS_TIME_BY]->(n)"],
  ['Which countries use Europe/Zurich?', "(n)-[:KEEPS_TIME_BY]->({id: 'Europe/Zurich'})"],
  ['Who keeps time by Asia/Dubai?', "(n)-[:KEEPS_TIME_BY]->({id: 'Asia/Dubai'})"],
  ['Which time zones are located in the Atlantic?', "(n)-[:LOCATED_IN]->(:Area {name: 'Atlantic'})"],
  ['Where is Asia/Tokyo located?', "({id: 'Asia/Tokyo'})-[:LOCATED_IN]->(n)"],
  ['Count the time zones in Africa', "(n)-[:LOCATED_IN]->(:Area {name: 'Africa'})"],
  [
    'Which countries have a time zone located in Antarctica?',
    "(n)-[:KEEPS_TIME_BY]->()-[:LOCATED_IN]->(:Area {name: 'Antarctica'})",
  ],
  ['time zones of the country that Bali belongs to', "({name: 'Bali'})-[:BELONGS_TO]->()-[:KEEPS_TIME_BY]->(n)"],
  ['Which country has the code DEU?', "(n {id: 'DE'})"],
  ['What is the official name of Greece?', "(n {id: 'GR'})"],
  ['Tell me about Luxembourg', "(n {name: 'Luxembourg'})"],
  ['What is US-CA?', "(n {id: 'US-CA'})"],
  ['subdivisions named Victoria', "(n:Subdivision {name: 'Victoria'})"],
  ['Which countries have a subdivision called Amazonas?', "({name: 'Amazonas'})-[:BELONGS_TO]->(n)"],
  ['currencies with franc in the name', "(n:Currency) WHERE n.name =~ '(?i).*\\\\bfranc\\\\b.*'"],
  ['Which countries are kingdoms?', "(n:Country) WHERE n.official_name CONTAINS 'Kingdom'"],
  ['Does Texas belong to Mexico?', "(n {name: 'Texas'})-[:BELONGS_TO]->({id: 'MX'})"],
  ['subdivisions of Norway or Denmark', "(n)-[:BELONGS_TO]->(c) WHERE c.id IN ['NO', 'DK']"],
  ['Which countries have no subdivisions?', '(n:Country) WHERE NOT (n)<-[:BELONGS_TO]-()'],
  ['Which country has the most time zones?', "(n {id: 'US'})"],
  ['What currency does Japan use?', "(n {id: 'currency:JPY'})"],
];
