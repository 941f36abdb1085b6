/** Scrolls an element's own pane to it. `scrollIntoView` would move all that lies around the pane too. */
export function reveal(element: Element | null | undefined, where: 'middle' | 'nearest'): void {
  const pane = element?.closest('.pane');
  if (!element || !pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (where === 'nearest' && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  pane.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

/** Brings the chosen step and the marked line into view, or else the line of the first step. */
export function revealCurrent(within: Element): void {
  reveal(within.querySelector('[aria-current="step"]'), 'nearest');
  reveal(within.querySelector('.line.current') ?? within.querySelector('.line[data-step="1"]'), 'middle');
}
