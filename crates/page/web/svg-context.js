// A stand-in for a canvas's context that writes SVG, so that a saved picture is the same as the one
// on the screen. It has only the methods that the painters use.

import { svg } from "./dom.js";

export class SvgContext {
  fillStyle = "";
  strokeStyle = "";
  lineWidth = 1;
  font = "";
  textAlign = "left";
  textBaseline = "alphabetic";
  #path = "";

  /** @type {(width: number, height: number) => void} */
  begin(width, height) {
    this.root = svg("svg", {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    });
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect(x, y, width, height) {
    this.root?.append(svg("rect", { x, y, width, height, fill: this.fillStyle }));
  }

  /** @type {(text: string, x: number, y: number) => void} */
  fillText(text, x, y) {
    const anchor = this.textAlign === "center" ? "middle" : "start";
    const baseline = this.textBaseline === "middle" ? "central" : "auto";
    const [weight, size] = /^(\d+ )?([\d.]+)px/.exec(this.font)?.slice(1) ?? [];
    const made = svg("text", {
      x,
      y,
      fill: this.fillStyle,
      "font-family": "system-ui, sans-serif",
      "font-size": size,
      "font-weight": weight ?? 400,
      "text-anchor": anchor,
      "dominant-baseline": baseline,
    });
    made.append(text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd"));
    this.root?.append(made);
  }

  /**
   * A fill that repeats some lines in a square.
   * @type {(side: number, lines: string, color: string) => string}
   */
  pattern(side, lines, color) {
    if (!this.root?.querySelector("pattern")) {
      const tile = svg("pattern", {
        id: "lines",
        width: side,
        height: side,
        patternUnits: "userSpaceOnUse",
      });
      tile.append(svg("path", { d: lines, stroke: color, "stroke-width": 1.5 }));
      this.root?.append(tile);
    }
    return "url(#lines)";
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
  }

  closePath() {
    this.#path += "z";
  }

  fill() {
    this.root?.append(svg("path", { d: this.#path, fill: this.fillStyle }));
  }

  stroke() {
    this.root?.append(
      svg("path", {
        d: this.#path,
        fill: "none",
        stroke: this.strokeStyle,
        "stroke-width": this.lineWidth,
      }),
    );
  }

  toBlob() {
    return new Blob([this.root ? new XMLSerializer().serializeToString(this.root) : ""], {
      type: "image/svg+xml",
    });
  }
}
