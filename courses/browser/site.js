import "./in-sight.js";
import "./local-time.js";
import "./signing-out.js";
import "./submitting.js";
