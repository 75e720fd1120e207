const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;

let lastTouch: PointerEvent | undefined;

/** A mouse counts its clicks, but not every phone counts taps. */
function isSecondTap(tap: PointerEvent): boolean {
  const before = lastTouch;
  lastTouch = tap.pointerType === 'mouse' || tap.detail === 0 ? undefined : tap;
  if (tap.detail > 1) return true;
  if (!before || !lastTouch) return false;
  return tap.timeStamp - before.timeStamp < DOUBLE_TAP_MS && Math.hypot(tap.x - before.x, tap.y - before.y) < FINGER_PX;
}

/** The second half of a double tap lands on whatever has taken the button's place: the next row, or a dialog's Yes. */
export function ignoreDoubleTaps(): void {
  addEventListener(
    'click',
    (tap) => {
      if (!isSecondTap(tap) || !(tap.target as Element).closest('a, button:not([data-repeats])')) return;
      tap.preventDefault();
      tap.stopPropagation();
    },
    { capture: true },
  );
}
