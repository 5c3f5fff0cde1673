// The buttons, slider and keys that move through a run, and the sentences that go with each step.
import { clock, number } from "./format.js";
import { queueOf } from "./names.js";
import { narrate } from "./narration.js";

// Page Up and Page Down are what a presenter's remote control sends.
const KEYS = {
  ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last",
  n: "nextOutput", p: "previousOutput", " ": "play", f: "fullScreen",
};

export class Player {
  #timer = null;

  constructor(root, viewer, cut) {
    Object.assign(this, { root, viewer, cut });
    this.slider = root.querySelector("input");
    this.narration = root.querySelector(".narration");
    this.slider.addEventListener("input", () => this.#jump(this.slider.valueAsNumber));
    for (const control of root.querySelectorAll("[data-move]")) {
      control.addEventListener("click", this.#moves[control.dataset.move]);
    }
    this.#control("fullScreen").hidden = !document.fullscreenEnabled;
    viewer.onkeydown = (event) => this.#onKey(event);
  }

  load(run) {
    this.run = run;
    this.stop();
    this.slider.max = run.last.index;
  }

  show(event) {
    const { what, why } = narrate(event, this.run);
    const atEnd = event === this.run.last;
    const position = `Step ${number(event.index + 1)} of ${number(this.run.steps.length)}`;
    const texts = [`${position}.`, what, atEnd && this.cut ? `${why} What comes next is for you to work out.` : why];
    texts.forEach((text, index) => (this.narration.children[index].textContent = text));
    this.narration.dataset.queue = queueOf(event);
    this.root.querySelector(".counter").textContent = `${position} · ${clock(event.time)}`;
    this.slider.value = event.index;
    this.slider.ariaValueText = position;
    // Not `disabled`, which would take the focus away from the button that was just pressed.
    for (const move of ["first", "back"]) this.#control(move).ariaDisabled = String(!event.index);
    for (const move of ["forward", "nextOutput"]) this.#control(move).ariaDisabled = String(atEnd);
    if (atEnd || !this.#timer) this.stop();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#setTimer(null);
  }

  #moves = {
    first: () => this.#jump(0),
    last: () => this.#jump(Infinity),
    back: () => this.#jump(this.viewer.step - 1),
    forward: () => this.#jump(this.viewer.step + 1),
    nextOutput: () => this.#jump(this.#outputs().find((index) => index > this.viewer.step) ?? Infinity),
    previousOutput: () => this.#jump(this.#outputs().findLast((index) => index < this.viewer.step) ?? 0),
    play: () => (this.#timer ? this.stop() : this.#advance()),
    fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : this.viewer.requestFullscreen()),
  };

  #control(move) {
    return this.root.querySelector(`[data-move=${move}]`);
  }

  #outputs() {
    return this.run.lines.map((line) => line.event.index);
  }

  #jump(step) {
    this.stop();
    this.viewer.go(step);
  }

  #advance() {
    this.#setTimer(setTimeout(() => this.#advance(), this.root.querySelector("select").value));
    this.viewer.go((this.viewer.step + 1) % this.run.steps.length);
  }

  #setTimer(timer) {
    this.#timer = timer;
    this.root.classList.toggle("playing", Boolean(timer));
    this.#control("play").lastChild.textContent = timer ? "Pause" : this.viewer.step === this.run.last.index ? "Replay" : "Play";
    this.narration.ariaBusy = String(Boolean(timer)); // a screen reader hears only the step where it stops
  }

  #onKey(event) {
    const { key, target } = event;
    const move = KEYS[key.length === 1 ? key.toLowerCase() : key];
    const taken = target.matches("select, .tables, .tables *") || (key === " " && target.matches("button"));
    if (!move || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!this.#control(move)?.hidden) this.#moves[move]();
    // The step may have removed what had the focus, such as an output line.
    if (!this.viewer.contains(document.activeElement)) this.viewer.focus({ preventScroll: true });
  }
}
