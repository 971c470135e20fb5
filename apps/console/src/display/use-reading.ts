import { useIntersection, useWindowEvent } from '@mantine/hooks';
import { useRef, useState } from 'react';

/** Whether someone is reading a list: pointing at it, moving through it by keyboard, or scrolled into it. */
export function useReading() {
  const list = useRef<HTMLDivElement>(null);
  const [isPointing, setPointing] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  const { ref: topRef, entry } = useIntersection<HTMLDivElement>();

  // These listen on the window, because an element that is removed never reports that it was left.
  useWindowEvent('pointerover', ({ target }) =>
    setPointing(target instanceof Node && Boolean(list.current?.contains(target))),
  );
  // Only visible focus counts: a click leaves focus behind too, which would hold the list for good.
  useWindowEvent('focusin', () => setFocus(Boolean(list.current?.querySelector(':focus-visible'))));

  return {
    isReading: isPointing || hasFocus || entry?.isIntersecting === false,
    /** For something just above the list. */
    topRef,
    listProps: { ref: list, onPointerLeave: () => setPointing(false), onBlur: () => setFocus(false) },
  };
}
