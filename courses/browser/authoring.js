// The authoring pages. Their forms work alone; these modules add editors, rows, and saving in place.
import { watchCheck } from "./authoring/check.js";
import { attachEditors } from "./authoring/editors.js";
import { enhanceFolder } from "./authoring/folder.js";
import { followProblems } from "./authoring/problems.js";
import { enhanceRows } from "./authoring/rows.js";
import { saveInPlace } from "./authoring/saving.js";

const form = document.getElementById("draft");
const check = document.getElementById("check");

if (document.getElementById("file-list")) enhanceFolder(form);
else attachEditors(document);

if (form) {
  enhanceRows(form);
  saveInPlace(form, check);
  followProblems(form, check);
}
if (check) watchCheck(check);
