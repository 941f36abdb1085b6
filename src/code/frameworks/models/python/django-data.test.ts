import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const SHOP = {
  'manage.py': '',
  'shop/__init__.py': '',
  'shop/apps.py': 'from django.apps import AppConfig\nclass Shop(AppConfig):\n    label = "store"\n',
  'shop/models.py': `from django.db import models
class Stamped(models.Model):
    made = models.DateTimeField()
    class Meta:
        abstract = True
class Author(models.Model):
    name = models.CharField(db_column="full_name")
    class Meta:
        db_table = "writers"
    def greet(self): pass
class BookSet(models.QuerySet):
    def cheap(self): return self.filter(price__lt=5)
class Book(Stamped):
    price = models.IntegerField()
    author = models.ForeignKey("Author", related_name="books")
    fans = models.ManyToManyField(Author)
    objects = BookSet.as_manager()
    def lend(self): pass
class Card(models.Model):
    user = models.OneToOneField(User)
class Review(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL)
class Novel(Book):
    class Meta:
        proxy = True
`,
};

const withCode = (code) => ({ ...SHOP, 'shop/use.py': `from shop.models import *\n${code}\n` });

test('a model declares its table, with the columns of its abstract bases', async () => {
  const { symbols } = await indexed(SHOP);
  const declared = symbols.filter(({ kind }) => kind === 'table' || kind === 'column');
  expect(declared.map(({ qualifiedName }) => qualifiedName).toSorted()).toEqual([
    'store_book',
    'store_book.author_id',
    'store_book.made',
    'store_book.price',
    'store_book_fans',
    'store_card',
    'store_card.user_id',
    'store_review',
    'store_review.by_id',
    'writers',
    'writers.full_name',
  ]);
});

test.each([
  [
    'Book.objects.filter(author__name="a")',
    'reads store_book, reads store_book.author_id, reads writers, reads writers.full_name',
  ],
  ['Novel.objects.cheap().order_by("-made")', 'reads store_book, reads store_book.made'],
  ['Book.objects.cheap().update(price=1)', 'writes store_book, writes store_book.price'],
  ['a.books.all().delete()', 'reads store_book, writes store_book'],
  ['a.book_set.count()', 'reads store_book'],
  ['Book().fans.add(a); a.book_set.clear()', 'writes store_book_fans'],
  [
    'apps.user.card.save(); apps.user.review_set.count(); apps.other.card.delete()',
    'reads store_review, writes store_card',
  ],
  ['b = Book(); b.price = 2; b.save()', 'writes store_book, writes store_book.price'],
  ['get_object_or_404(Author, name="a").delete()', 'reads writers, reads writers.full_name, writes writers'],
  ['apps.get_model("store", "Author").objects.create()', 'writes writers'],
  ['{}.get("name"); apps.filter(price=1).delete()', ''],
])('%s', async (code, expected) => {
  const graph = await indexed(withCode(`def run(a: Author, apps): ${code}`));
  expect(crossingsOf(graph, 'run').join(', ')).toBe(expected);
});

test('query sets and relations are typed, also inside a manager', async () => {
  const graph = await indexed(
    withCode('def run():\n  for b in Author.objects.get().books.all(): b.lend(); b.author.greet()'),
  );
  expect(graph.callees('run')).toEqual(['shop/models.py#Author.greet', 'shop/models.py#Book.lend']);
  expect(crossingsOf(graph, 'cheap')).toEqual(['reads store_book', 'reads store_book.price']);
});

test('get_user_model gives the class that the settings name', async () => {
  const graph = await indexed({
    ...withCode(
      'from django.contrib.auth import get_user_model\nUser = get_user_model()\ndef run(): User.objects.get().greet()',
    ),
    'settings.py': 'INSTALLED_APPS = []\nAUTH_USER_MODEL = "store.Author"\n',
  });
  expect([graph.callees('run'), crossingsOf(graph, 'run')]).toEqual([
    ['shop/models.py#Author.greet'],
    ['reads writers'],
  ]);
});

test('forms and generic views reach the table of their model', async () => {
  const graph = await indexed(
    withCode(`from django import forms
from django.views.generic import CreateView, ListView
class AuthorForm(forms.ModelForm):
    class Meta:
        model = Author
    def clean_name(self): pass
def run():
    form = AuthorForm()
    if form.is_valid(): form.save()
class Add(CreateView):
    form_class = AuthorForm
class Books(ListView):
    model = Book`),
  );
  expect(crossingsOf(graph, 'run')).toEqual(['hook AuthorForm.clean_name', 'writes writers']);
  expect(crossingsOf(graph, 'Add')).toEqual(['reads writers', 'writes writers']);
  expect(crossingsOf(graph, 'Books')).toEqual(['reads store_book']);
});

test("saving and sending reach a signal's receivers, for their sender only", async () => {
  const graph = await indexed(
    withCode(`from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver, Signal
paid = Signal()
@receiver(post_save, sender=Book)
def on_book(): pass
@receiver([post_save, paid], sender="store.Author")
def on_author(): pass
def on_any(): pass
pre_delete.connect(on_any)
def run(b: Book): b.save(); b.delete()
def pay(): paid.send(None)`),
  );
  expect(graph.dispatches('run')).toEqual([
    'shop/use.py#on_any (event pre_delete)',
    'shop/use.py#on_book (event post_save)',
  ]);
  expect(graph.dispatches('pay')).toEqual(['shop/use.py#on_author (event paid)']);
});

test('a migration declares a table that no model does', async () => {
  const graph = await indexed({
    ...withCode('def run(db): db.execute("SELECT shelf_id FROM store_old")'),
    'shop/migrations/0001.py': `from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [migrations.CreateModel(name="Old", fields=[("shelf", models.ForeignKey("x.Y"))])]
`,
  });
  expect(crossingsOf(graph, 'run')).toEqual(['reads store_old', 'reads store_old.shelf_id']);
});

test('gives what a fresh index does when a label or a relation changes', async () => {
  const graph = await refreshed(withCode('def run(a: Author): a.works.count()'), {
    'shop/apps.py': SHOP['shop/apps.py'].replace('store', 'mall'),
    'shop/models.py': SHOP['shop/models.py'].replace('"books"', '"works"'),
  });
  expect(crossingsOf(graph, 'run')).toEqual(['reads mall_book']);
});
