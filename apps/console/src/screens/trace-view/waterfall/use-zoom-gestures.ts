import { clamp, useEventListener } from '@mantine/hooks';
import { type PointerEvent, type RefObject, useState } from 'react';
import type { Zoom } from './use-zoom.ts';

/** Less is a click. */
const SHORTEST_DRAG_PX = 8;
/** How far a wheel turns to double the scale. */
const DOUBLING_PX = 150;

/** Dragging across the bars zooms to that stretch. The wheel zooms with Ctrl, as a pinch does, and pans sideways. */
export function useZoomGestures(zoom: Zoom, ruler: RefObject<HTMLElement | null>) {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const width = () => ruler.current?.clientWidth ?? 1;
  const shareAt = ({ clientX }: { clientX: number }) =>
    (clientX - (ruler.current?.getBoundingClientRect().left ?? 0)) / width();
  const inside = (share: number) => clamp(share, 0, 1);

  function onWheel(event: WheelEvent) {
    const sideways = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (event.ctrlKey || event.metaKey)
      zoom.magnify(2 ** (-event.deltaY / DOUBLING_PX), inside(shareAt(event)));
    else if (zoom.isZoomed && sideways) zoom.pan(sideways / width());
    else return;
    event.preventDefault();
  }
  // React's own listener is passive, and could not keep the browser from zooming the page.
  const ref = useEventListener<'wheel', HTMLDivElement>('wheel', onWheel, { passive: false });

  const chosen =
    drag && drag.from !== drag.to
      ? { left: Math.min(drag.from, drag.to), right: Math.max(drag.from, drag.to) }
      : undefined;
  const props = {
    ref,
    onPointerDown(event: PointerEvent) {
      const from = shareAt(event);
      if (event.button === 0 && from === inside(from)) setDrag({ from, to: from });
    },
    onPointerMove(event: PointerEvent) {
      if (!drag) return;
      if (event.buttons === 0) return setDrag(undefined);
      const to = inside(shareAt(event));
      if (!chosen && Math.abs(to - drag.from) * width() < SHORTEST_DRAG_PX) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ ...drag, to });
    },
    onPointerUp() {
      if (chosen) zoom.show(chosen.left, chosen.right);
      setDrag(undefined);
    },
    onPointerCancel: () => setDrag(undefined),
  };
  return { chosen, props };
}
