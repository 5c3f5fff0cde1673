const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const texts = ['', ' ', 'undefined', undefined, {}, '{', '{a:1}', "{'a':1}", '{"a":1,}', '{"a" 1}', '{"a":1 "b":2}', '[1,]',
  '[1 2]', '[1', '{"a":', '"abc', '"a\nb"', '"\\x"', '"\\u12"', '01', '-', '1.', '1e', 'tru', 'trux', 'nul1', '{} x', 'hello',
  '<!DOCTYPE html><html><body></body></html>', '{"name": "Ada", "age": thirty, "city": "London"}',
  '{"name": "Ada Lovelace", "age": x}', '{\n  "a": 1,\n  b: 2\n}', '{"a":1,"b" 2}', 'xxxxxxxxxxxxxxxxxxxx', 'xxxxxxxxxxxxxxxxxxxxx'];
for (const text of texts) attempt(() => JSON.parse(text));
attempt(() => JSON.parse('1', () => { throw new SyntaxError('from the reviver'); }));
const self = {};
self.self = self;
attempt(() => JSON.stringify(self));
class Node { children = []; }
const tree = new Node();
tree.children.push({ parent: tree });
attempt(() => JSON.stringify({ first: {}, tree }));
self.self = { a: { b: { c: { d: self } } } };
attempt(() => JSON.stringify(self, null, 2));
self.self = { a: { b: { c: self } } };
attempt(() => JSON.stringify(self));
attempt(() => JSON.stringify({ id: 1n }));
