/** Which cells of a board are drawn. A vast board has too many, so it draws only those around the view. */

import type { Cell } from "mnk/rules";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A board with a longer side scrolls in its frame. */
const VAST = 40;
/** In pixels, on such a board. `board.css` has the same. */
const CELL = 24;
/** So many cells are drawn beyond the view, and the drawn ones change in steps of as many. */
const MARGIN = 6;

interface Viewport {
  isVast: boolean;
  rows: number[];
  cols: number[];
  onScroll: () => void;
  /** Scrolls a cell to the middle of the frame, unless it is well in view. */
  reveal: (cell: Cell) => void;
}

function around(scrolled: number, pixels: number, count: number): [number, number] {
  const first = Math.max(0, (Math.floor(scrolled / CELL / MARGIN) - 1) * MARGIN);
  return [first, Math.min(count, first + Math.ceil(pixels / CELL) + 3 * MARGIN)];
}

function range(first: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
}

export function useViewport(
  frame: RefObject<HTMLElement | null>,
  rows: number,
  cols: number,
): Viewport {
  const isVast = Math.max(rows, cols) > VAST;
  const [[top = 0, bottom = 0, left = 0, right = 0], setDrawn] = useState<number[]>(
    isVast ? [] : [0, rows, 0, cols],
  );

  const onScroll = (): void => {
    if (!frame.current || !isVast) return;
    const { scrollTop, scrollLeft } = frame.current;
    const next = [...around(scrollTop, innerHeight, rows), ...around(scrollLeft, innerWidth, cols)];
    setDrawn((drawn) => (String(drawn) === String(next) ? drawn : next));
  };
  const reveal = ([row, col]: Cell): void => {
    const element = frame.current;
    if (!element) return;
    const scrolled = (share: number, now: number, seen: number, whole: number): number => {
      const place = share * whole;
      return Math.abs(place - now - seen / 2) < seen / 2 - 2 * CELL ? now : place - seen / 2;
    };
    element.scrollTop = scrolled(
      (row + 0.5) / rows,
      element.scrollTop,
      element.clientHeight,
      element.scrollHeight,
    );
    element.scrollLeft = scrolled(
      (col + 0.5) / cols,
      element.scrollLeft,
      element.clientWidth,
      element.scrollWidth,
    );
    onScroll();
  };
  useLayoutEffect(() => {
    addEventListener("resize", onScroll);
    return () => removeEventListener("resize", onScroll);
  }, []);
  return { isVast, rows: range(top, bottom), cols: range(left, right), onScroll, reveal };
}
