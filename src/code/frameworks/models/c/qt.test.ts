import { expect, test } from 'vitest';
import { indexed } from '../../../../../test/support/indexed.ts';

const HEADER = `#include <QObject>
class Pump : public QObject {
  Q_OBJECT
public:
  void start() { Q_EMIT started(1); }
  void stop() { emit stopped(); }
signals:
  void started(int speed);
  void stopped();
};
class Panel : public QObject {
public:
  Panel(Pump *pump);
private slots:
  void light(int speed);
};
`;

test.each([
  'connect(pump, &Pump::started, this, &Panel::light);',
  'QObject::connect(pump, qOverload<int>(&Pump::started), this, &Panel::light, Qt::QueuedConnection);',
  'connect(pump, SIGNAL(started(int)), this, SLOT(light(int)));',
  'connect(pump, SIGNAL(started(int)), SLOT(light(int)));',
  'connect(pump, &Pump::started, [this](int speed) { light(speed); });',
])('emitting a signal reaches its slot after %s', async (code) => {
  const graph = await indexed({
    'pump.h': HEADER,
    'panel.cpp': `#include "pump.h"\nPanel::Panel(Pump *pump) {\n  ${code}\n}\nvoid Panel::light(int speed) {}\n`,
  });
  expect([graph.reaches('start', 'light'), graph.reaches('stop', 'light')]).toEqual([true, false]);
});
