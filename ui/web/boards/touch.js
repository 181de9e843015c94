// Tells drags, taps and other clicks apart on a board of dots.

/** Dots that are closer than this leave a line less than 24 px to be hit in. */
const SAFE_PITCH_PX = 34;
/** In boxes: how far a pointer travels before it drags, and how near to a dot a drag begins and ends. */
const DRAG = 0.55;
const NEAR_DOT = 0.48;
/** A click this soon after a pointer has lifted comes from that pointer. */
const CLICK_MS = 500;

/** @typedef {number[]} Line The x and y of its top or left dot, and then of the other. */

/** @param {number[]} from @param {number[]} to */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @param {number[]} from @param {number[]} to @returns {Line | null} */
function lineBetween(from, to) {
  const [a, b] = [from.map(Math.round), to.map(Math.round)];
  if (distance(from, a) > NEAR_DOT || distance(to, b) > NEAR_DOT || distance(a, b) !== 1) return null;
  return a[0] + a[1] < b[0] + b[1] ? [...a, ...b] : [...b, ...a];
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} field Reaches from the first dot to the last.
 * @param {number} columns
 * @param {{ trace: (line: Line | null) => void, draw: (line: Line) => void }} drags
 * @returns {(click: MouseEvent) => "play" | "aim" | "nothing"} What a click on a line means.
 */
export function watchGestures(board, field, columns, { trace, draw }) {
  /** @type {{ from: number[], isFinger: boolean, isDrag: boolean, endedAt: number | null } | null} */
  let gesture = null;

  const pitch = () => field.getBoundingClientRect().width / columns;

  /** @param {PointerEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top } = field.getBoundingClientRect();
    return [(clientX - left) / pitch(), (clientY - top) / pitch()];
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!gesture || gesture.endedAt !== null) return null;
    gesture.isDrag ||= distance(gesture.from, locate(event)) >= DRAG;
    return gesture.isDrag ? lineBetween(gesture.from, locate(event)) : null;
  }

  function cancel() {
    if (gesture?.endedAt === null) gesture = null;
    trace(null);
  }

  board.addEventListener("pointerdown", (event) => {
    // A second finger begins a pinch.
    if (!event.isPrimary || event.button !== 0) return cancel();
    // The touch that a screen reader makes up has no size.
    const isFinger = event.pointerType === "touch" && event.width > 0;
    gesture = { from: locate(event), isFinger, isDrag: false, endedAt: null };
  });
  board.addEventListener("pointermove", (event) => trace(follow(event)));
  board.addEventListener("pointerup", (event) => {
    const line = follow(event);
    if (gesture) gesture.endedAt = event.timeStamp;
    trace(null);
    if (line) draw(line);
  });
  board.addEventListener("pointercancel", cancel);
  board.addEventListener("pointerleave", cancel);

  return (click) => {
    // A click from a key has no count.
    if (!gesture?.endedAt || click.detail === 0 || click.timeStamp - gesture.endedAt > CLICK_MS) return "play";
    if (gesture.isDrag) return "nothing";
    return gesture.isFinger && pitch() * (visualViewport?.scale ?? 1) < SAFE_PITCH_PX ? "aim" : "play";
  };
}
