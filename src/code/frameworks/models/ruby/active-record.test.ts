import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const APPLICATION = {
  'db/schema.rb': `ActiveRecord::Schema[7.1].define do
    create_table "stories" do |t|
      t.string "title"
      t.references :author
      t.index ["title"]
    end
    create_table("people") { |t| t.string "name" }
    create_table("old_tales") { |t| t.string "title" }
  end`,
  'db/migrate/1_add_score.rb':
    'class AddScore < ActiveRecord::Migration[7.1]; def change = add_column(:stories, :score, :integer); end',
  'app/models/application_record.rb': 'class ApplicationRecord < ActiveRecord::Base; primary_abstract_class; end',
  'app/models/person.rb': 'class Person < ApplicationRecord; has_many :stories; end\nclass Editor < Person; end',
  'app/models/story.rb': `class Story < ApplicationRecord
    belongs_to :author, class_name: 'Person'
    scope :top, -> { order(:score) }
    after_create :announce
    before_destroy { tidy }
    def announce; end
    def tidy; end
  end`,
};

test.each([
  ['Story.where(title: 1).first', ['reads stories', 'reads stories.title']],
  ['Story.find_by(author: 1).score', ['reads stories', 'reads stories.author_id', 'reads stories.score']],
  ['Editor.where("name = ?", 1)', ['reads people', 'reads people.name']],
  ['Story.create!(title: 1)', ['callback Story.announce', 'writes stories', 'writes stories.title']],
  ['Story.update_all(score: 0)', ['writes stories', 'writes stories.score']],
  ['Story.new.title = 1', ['writes stories.title']],
  ['Story.new.destroy', ['callback Story before_destroy', 'writes stories']],
  ['current_person.stories.delete_all', ['writes stories']],
  ['[Story.new].first', []],
  ['File.delete(1)', []],
])('%s', async (code, expected) => {
  const graph = await indexed({ ...APPLICATION, 'app/a.rb': `class A; def f\n${code}\nend; end` });
  expect(crossingsOf(graph, 'A.f')).toEqual(expected);
});

test('scopes and associations read tables, and uses lead to the schema', async () => {
  const graph = await indexed(APPLICATION);
  expect(crossingsOf(graph, 'Story.top')).toEqual(['reads stories', 'reads stories.score']);
  expect(graph.targets('Story.author', 'reads')).toEqual(['db/schema.rb#people']);
  expect(graph.targets('Person.stories', 'reads')).toEqual(['db/schema.rb#stories']);
});

test('uses follow a model to another table', async () => {
  const graph = await refreshed(
    { ...APPLICATION, 'app/a.rb': 'def f = Story.pluck(:title)' },
    { 'app/models/story.rb': 'class Story < ApplicationRecord; self.table_name = "old_tales"; end' },
  );
  expect(crossingsOf(graph, 'f')).toEqual(['reads old_tales', 'reads old_tales.title']);
});

test('a write to an untyped value that is named after a model is inferred', async () => {
  const { edges } = await indexed({ ...APPLICATION, 'app/a.rb': 'def f(story, file) = [story.save!, file.save!]' });
  const writes = edges.filter(({ kind }) => kind === 'writes');
  expect(writes.map(({ to, inferred }) => [to.name, inferred])).toEqual([['stories', true]]);
});
