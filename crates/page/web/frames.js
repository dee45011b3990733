// Paints at most once a frame. While the user moves a picture that is slow to paint, its old pixels
// are shown instead.

/** A frame that takes longer, in milliseconds, makes a gesture stutter. */
const SLOW = 45;
/** A gesture has ended once it rests this long. */
const REST = 150;

export class Frames {
  #frame = 0;
  #timer = 0;
  #isSlow = false;
  #paint;
  #stretch;

  /**
   * @param {() => boolean} paint says whether it painted the whole picture
   * @param {() => void} stretch moves and scales what was last painted
   */
  constructor(paint, stretch) {
    this.#paint = paint;
    this.#stretch = stretch;
  }

  request() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#timer) return this.#stretch();
      const began = performance.now();
      // A canvas draws its pixels after the calls return, so only the next frame shows the cost.
      if (this.#paint())
        requestAnimationFrame(() => (this.#isSlow = performance.now() - began > SLOW));
    });
  }

  /**
   * The same, after a pan or a zoom.
   * @param {boolean} isGesture whether more of that is likely to follow
   */
  move(isGesture) {
    clearTimeout(this.#timer);
    this.#timer = isGesture && this.#isSlow ? window.setTimeout(() => this.move(false), REST) : 0;
    this.request();
  }
}
