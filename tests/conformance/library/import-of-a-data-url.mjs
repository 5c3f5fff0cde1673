// A data: URL is a module like any other: it runs once, before the file that imports it.
import 'data:text/javascript,process.env.SIZE="4";console.log("first", 7 % 4, true ? "%C3%A9" : 0)';
import { sep } from 'data:text/javascript,export { sep } from "node:path"';
import answer from 'data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgNDI=';

console.log(process.env.SIZE, sep, answer);
const url = 'data:application/javascript,console.log("once"); export const url = import.meta.url;';
const [one, two] = [await import(url), await import(url)];
console.log(one === two, one.url === url);
