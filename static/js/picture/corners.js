// Four corners to drag over a picture. A point is [x, y], in shares of the picture's width and height.

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];

const within = (point) => point.map((share) => Math.max(0, Math.min(1, share)));

export const pointsIn = (text) => text.split(" ").map((point) => within(point.split(",").map(Number)));

export class Corners {
  element = document.getElementById("frame").content.firstElementChild.cloneNode(true);
  #handles = [...this.element.querySelectorAll("button")];
  #points;

  constructor() {
    this.#handles.forEach((handle, index) => {
      handle.addEventListener("pointerdown", (event) => this.#drag(index, event));
      handle.addEventListener("keydown", (event) => {
        if (!MOVES[event.key]) return;
        event.preventDefault();
        this.#move(index, this.#points[index], MOVES[event.key].map((way) => way * (event.shiftKey ? 0.05 : 0.01)));
      });
    });
  }

  /** As the server takes them. */
  get text() {
    return this.#points.flat().map((share) => share.toFixed(4)).join(" ");
  }

  put(points = INSET) {
    this.#points = points;
    points.forEach(([x, y], index) => Object.assign(this.#handles[index].style, { left: `${x * 100}%`, top: `${y * 100}%` }));
    this.element.querySelector("path").setAttribute("d", `M0 0H1V1H0zM${points.join(" ")}z`);
  }

  /** The corner keeps its distance from the finger, so that it can be held by its rim and still be seen. */
  #drag(index, press) {
    const [handle, from] = [this.#handles[index], this.#points[index]];
    const { width, height } = this.element.getBoundingClientRect();
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => this.#move(index, from, [(clientX - press.clientX) / width, (clientY - press.clientY) / height]);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  }

  #move(index, [x, y], [across, down]) {
    this.put(this.#points.with(index, within([x + across, y + down])));
  }
}
