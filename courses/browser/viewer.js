import { Viewer } from "./viewer/viewer.js";

customElements.define("loop-viewer", Viewer);
