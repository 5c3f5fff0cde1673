import "./in-sight.js";
import "./countdown.js";
import "./local-time.js";
import "./signing-out.js";
import "./submitting.js";
