import "./local-time.js";
import "./submitting.js";
