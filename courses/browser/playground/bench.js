// One program being edited: its files, each with its own undo history, and its settings.
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { editing } from "../editing.js";
import { button, press } from "../viewer/dom.js";

const label = EditorView.contentAttributes.of({ "aria-label": "Code", tabindex: "0" });
const stateOf = (doc) => EditorState.create({ doc, extensions: [editing, javascriptLanguage, label] });

export class Bench {
  #files;
  #current;

  constructor({ files, ...settings }) {
    this.root = document.importNode(document.getElementById("bench").content.firstElementChild, true);
    this.#files = files.map(({ name, text }) => ({ name, state: stateOf(text) }));
    this.editor = new EditorView({
      state: this.#files[0].state,
      parent: this.root.querySelector(".code"),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        this.#current.state = view.state;
      },
    });
    for (const [name, value] of Object.entries(settings)) this.#field(name).value = value;
    this.root.querySelector(".requests").open = Boolean(settings.requests);
    this.#field("add").addEventListener("click", () => this.#add());
    this.#field("rename").addEventListener("click", () => this.#rename());
    this.#field("delete").addEventListener("click", () => this.#delete());
    this.#list(this.#files[0]);
  }

  get setup() {
    return {
      files: this.#files.map(({ name, state }) => ({ name, text: state.doc.toString().toWellFormed() })),
      modules: this.#field("modules").value,
      pool_size: this.#field("pool_size").valueAsNumber,
      cores: this.#field("cores").valueAsNumber,
      requests: this.#field("requests").value.toWellFormed(),
    };
  }

  name(letter) {
    this.root.ariaLabel = `Program ${letter}`.trim();
    Object.assign(this.root.querySelector(".letter"), { textContent: letter, hidden: !letter });
  }

  #field(name) {
    return this.root.querySelector(`[name=${name}]`);
  }

  #list(chosen) {
    const tabs = this.#files.map((file) => button({ onclick: () => this.#open(file) }, file.name));
    this.root.querySelector(".tabs").replaceChildren(...tabs);
    this.#open(chosen);
  }

  #open(file) {
    this.#current = file;
    this.editor.setState(file.state);
    press(this.root.querySelector(".tabs").children, this.#files.indexOf(file));
    for (const tool of ["rename", "delete"]) this.#field(tool).hidden = file.name === "main.js";
  }

  /** Undefined if the user gives up. */
  #askName(suggestion, renamed) {
    let name = prompt("File name", suggestion)?.trim();
    while (this.#files.some((file) => file !== renamed && file.name === name)) {
      name = prompt(`There is already a file named ${name}. Choose another name`, name)?.trim();
    }
    return name || undefined;
  }

  #add() {
    const name = this.#askName("worker.js");
    if (!name) return;
    this.#files.push({ name, state: stateOf("") });
    this.#list(this.#files.at(-1));
    this.editor.focus();
  }

  #rename() {
    this.#current.name = this.#askName(this.#current.name, this.#current) ?? this.#current.name;
    this.#list(this.#current);
  }

  #delete() {
    if (this.#current.state.doc.length && !confirm(`Delete ${this.#current.name} and its code?`)) return;
    this.#files.splice(this.#files.indexOf(this.#current), 1);
    this.#list(this.#files[0]);
    this.editor.focus();
  }
}
