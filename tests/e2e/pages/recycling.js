const ESTIMATED_HEIGHT = 100;
const OVERSCAN = 300;

/** X's list: positioned cells near the viewport only, measured afresh and reused for other posts. */
export class RecyclingList {
  posts = [];
  heights = [];
  cells = new Map();

  constructor(container, draw) {
    this.container = container;
    this.draw = draw;
    const tick = () => {
      this.layOut();
      this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    cancelAnimationFrame(this.frame);
  }

  append(posts) {
    this.posts.push(...posts);
    this.heights.push(...posts.map(() => ESTIMATED_HEIGHT));
    this.layOut();
  }

  measure() {
    let grownAbove = 0;
    for (const [index, cell] of this.cells) {
      const { top, height } = cell.getBoundingClientRect();
      if (top + this.heights[index] <= 0) grownAbove += height - this.heights[index];
      this.heights[index] = height;
    }
    return grownAbove;
  }

  layOut() {
    const grownAbove = this.measure();
    let bottom = 0;
    const tops = this.heights.map((height) => (bottom += height) - height);
    this.container.style.minHeight = `${bottom}px`;
    if (grownAbove) scrollBy(0, grownAbove);

    const from = -this.container.getBoundingClientRect().top - OVERSCAN;
    const to = from + innerHeight + 2 * OVERSCAN;
    const isNear = (index) => tops[index] + this.heights[index] >= from && tops[index] <= to;
    const spare = [];
    for (const [index, cell] of this.cells) {
      if (!isNear(index) && this.cells.delete(index)) spare.push(cell);
    }
    let previous;
    for (const index of tops.keys().filter(isNear)) {
      if (!this.cells.has(index)) {
        const cell = spare.pop() ?? this.newCell();
        // The wrapper that a filter hides is reused too.
        cell.querySelector(":scope > div").replaceChildren(this.draw(this.posts[index]));
        this.cells.set(index, cell);
        if (previous) previous.after(cell);
        else this.container.prepend(cell);
      }
      previous = this.cells.get(index);
      const transform = `translateY(${tops[index]}px)`;
      if (previous.style.transform !== transform) previous.style.transform = transform;
    }
    for (const cell of spare) cell.remove();
  }

  newCell() {
    const cell = document.createElement("div");
    cell.dataset.testid = "cellInnerDiv";
    cell.style.cssText = "position: absolute; width: 100%";
    cell.append(document.createElement("div"));
    return cell;
  }
}
