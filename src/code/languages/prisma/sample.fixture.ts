import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'prisma',
  files: {
    'prisma/schema.prisma': `model Author {
  id    Int    @id @map("author_id")
  posts Post[]

  @@map("authors")
}

model Post {
  title  String
  author Author @relation(fields: [title], references: [id])
}
`,
    'src/posts.ts': `export function publish(db: any, title: string): void {
  db.post.create({ data: { title } });
}
`,
    'src/main.ts': `import { publish } from './posts';

export function main(db: any): void {
  publish(db, 'First');
  db.author.findMany({ include: { posts: true } });
}
`,
  },
  calls: [['src/main.ts#main', 'src/posts.ts#publish']],
  notCalls: [],
  reaches: [],
};
