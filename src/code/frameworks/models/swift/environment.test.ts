import { expect, test } from 'vitest';
import { indexed } from '../../../../../test/support/indexed.ts';

test('a value from the environment has the type of the entry that its key path names', async () => {
  const graph = await indexed({
    'App.swift': String.raw`import SwiftUI
struct Sounds { func mute() {} }
struct Engine { func mute() {} }
extension EnvironmentValues { var sounds: Sounds { self[Key.self] } }
struct Page: View {
  @Environment(\.sounds) private var player
  func run() { player.mute() }
}
`,
  });
  expect(graph.callees('run')).toEqual(['App.swift#Sounds.mute']);
});
