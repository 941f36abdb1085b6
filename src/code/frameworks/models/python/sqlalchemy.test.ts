import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const MODELS = `import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
from sqlmodel import SQLModel, Relationship
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
class Base(DeclarativeBase): pass
class User(Base):
    __tablename__ = "users"
    name: Mapped[str] = mapped_column(sa.String(64))
    meta = mapped_column("metadata", sa.JSON)
    age: Mapped[int]
    boss: Mapped["User"] = relationship()
    def greet(self): pass
class Admin(User): pass
class ItemBase(SQLModel):
    title: str
class Item(ItemBase, table=True):
    owner: User = Relationship()
class BlogPost(db.Model):
    id = db.Column(db.Integer, primary_key=True)
tags = sa.Table("tags", Base.metadata, sa.Column("label", sa.Text))
class Tag(Base):
    __table__ = tags
`;

const withCode = (code) => ({
  'models.py': MODELS,
  'use.py': `from sqlalchemy import select, update\nimport models\nfrom models import *\nasync def run(session): ${code}\n`,
});

test('classes and variables declare tables', async () => {
  const { symbols } = await indexed({ 'models.py': MODELS });
  const declared = symbols.filter(({ kind }) => kind === 'column');
  expect(declared.map(({ qualifiedName }) => qualifiedName).toSorted()).toEqual([
    'blog_post.id',
    'item.title',
    'tags.label',
    'users.age',
    'users.metadata',
    'users.name',
  ]);
});

test.each([
  ['select(Admin).where(models.User.meta == 1)', 'reads users, reads users.metadata'],
  ['session.execute(update(User).values(age=1))', 'writes users, writes users.age'],
  ['session.add(Item.model_validate({}))', 'writes item'],
  ['session.add_all([User(), User()])', 'writes users'],
  ['u = await session.get(User, 1); u.age = 2', 'reads users, writes users, writes users.age'],
  ['session.delete((await session.execute(select(Item))).scalars().first())', 'reads item, writes item'],
  ['BlogPost.query.filter_by(id=1).delete()', 'reads blog_post, reads blog_post.id, writes blog_post'],
  ['session.execute(tags.insert().values(label="a"))', 'writes tags, writes tags.label'],
  ['\n  async with SessionLocal() as db: db.add(Tag())', 'writes tags'],
  ['seen = set(); seen.add(User()); {}.update(User.__dict__)', ''],
])('%s', async (code, expected) => {
  expect(crossingsOf(await indexed(withCode(code)), 'run').join(', ')).toBe(expected);
});

test('rows and relationships are typed', async () => {
  const graph = await indexed(withCode('\n  for u in session.scalars(select(User).limit(1)): u.boss.greet()'));
  expect(graph.callees('run')).toEqual(['models.py#User.greet']);
});

test("Alembic's operations declare tables and columns", async () => {
  const graph = await indexed({
    'versions/a.py': `from alembic import op
import sqlalchemy as sa
def upgrade():
    op.create_table("jobs", sa.Column("id", sa.Integer))
    with op.batch_alter_table("jobs") as batch:
        batch.add_column(sa.Column("state", sa.Text))
`,
    'use.py': 'def run(db): db.execute("SELECT id, state FROM jobs")\n',
  });
  expect(crossingsOf(graph, 'run')).toEqual(['reads jobs', 'reads jobs.id', 'reads jobs.state']);
});

test('gives what a fresh index does when a class becomes a table', async () => {
  const graph = await refreshed(withCode('select(Admin)'), {
    'models.py': MODELS.replace('class Admin(User): pass', 'class Admin(User): __tablename__ = "admins"'),
  });
  expect(crossingsOf(graph, 'run')).toEqual(['reads admins']);
});
