import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const USES = '<?php use Illuminate\\Database\\Eloquent\\{Builder, Model};';
const APPLICATION = {
  'database/migrations/1.php': `<?php return new class { function up() {
    Schema::create('stories', function ($table) { $table->id(); $table->string('title')->nullable(); $table->index('rank'); });
    Schema::create('tags', function ($table) { $table->string('name'); $table->morphs('owner'); });
    Schema::create('story_tag', function ($table) {});
    Schema::table('stories', fn ($table) => $table->integer('score'));
  } function down() { Schema::table('stories', fn ($table) => $table->integer('old')); } };`,
  'app/Story.php': `${USES} abstract class Text extends Model {}
    class Story extends Text {
      function tags() { return $this->belongsToMany(Tag::class); }
      function scopeTop(Builder $query) { return $query->orderBy('score'); }
      static function listed(): Builder { return static::query()->top(); }
      static function booted() { static::deleting(fn () => tidy()); static::observe(Watcher::class); }
      function getHeadlineAttribute() {}
      function pin() {}
    }
    class Watcher { function created() {} }`,
  'app/Models/User.php': `${USES} class User extends Model {}`,
  'app/Tag.php': `${USES} class Tag extends Model { function label() {} }`,
};
const graphWith = (code) =>
  indexed({ ...APPLICATION, 'app/f.php': `<?php function f(Story $story, Text $text) { ${code}; }` });

test.each([
  ["Story::where('title', 1)->get()", ['reads stories', 'reads stories.title']],
  ['Story::findOrFail(1)->score', ['reads stories', 'reads stories.score']],
  ["Story::listed()->update(['score' => 1, 'old' => 1, 'rank' => 1])", ['writes stories', 'writes stories.score']],
  ["Story::create(['title' => 1])", ['callback Watcher.created', 'writes stories', 'writes stories.title']],
  ['$story->title = 1', ['writes stories.title']],
  ['$story->delete()', ['callback Story deleting', 'writes stories']],
  ['$story->tags()->sync([1])', ['writes story_tag']],
  ["$story->tags()->create(['name' => 1])", ['writes tags', 'writes tags.name']],
  ["DB::table('tags as t')->where('owner_id', 1)->count()", ['reads tags', 'reads tags.owner_id']],
  ['auth()->user()->touch()', ['writes users']],
  ['$text->touch()', ['writes stories']],
  ["$other->where('title', 1)->delete()", []],
])('%s', async (code, expected) => {
  expect(crossingsOf(await graphWith(code), 'f')).toEqual(expected);
});

test.each([
  ['Story::top()->first()->pin()', ['Story.pin', 'Story.scopeTop']],
  ['Story::all()->each(fn ($one) => $one->pin())', ['Story.pin']],
  ['foreach ($story->tags as $tag) $tag->label()', ['Story.tags', 'Tag.label']],
  ["Story::with('tags')", ['Story.tags']],
  ['$story->headline', ['Story.getHeadlineAttribute']],
  ['Story::factory()->create()->pin()', ['Story.pin']],
])('%s calls %s', async (code, expected) => {
  expect((await graphWith(code)).callees('f').map((key) => key.split('#')[1])).toEqual(expected);
});

test('scopes and relations read, and follow a model to another table', async () => {
  const graph = await refreshed(APPLICATION, {
    'app/Tag.php': `${USES} class Tag extends Model { protected $table = 'labels'; }`,
  });
  expect(crossingsOf(graph, 'Story.scopeTop')).toEqual(['reads stories.score']);
  expect(crossingsOf(graph, 'Story.tags')).toEqual(['reads labels', 'reads story_tag']);
});
