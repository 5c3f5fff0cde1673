// V8's wording for the errors that stop a file from loading.
import { isEsModule } from './sources.js';

const BAD_TOKEN = 'Invalid or unexpected token';

const SAME_EVERY_TIME = {
  __proto__: null,
  'missing initializer for variable': 'Missing initializer in const declaration',
  'break must be inside loop or switch': 'Illegal break statement',
  'continue must be inside loop': 'Illegal continue statement: no surrounding iteration statement',
  'return not in a function': 'Illegal return statement',
  'invalid assignment left-hand side': 'Invalid left-hand side in assignment',
  'function name expected': 'Function statements require a function name',
  'expecting catch or finally': 'Missing catch or finally after try',
  'property constructor appears more than once': 'A class may only have one constructor',
  "'super' is only valid in a method": "'super' keyword unexpected here",
  'super() is only valid in a derived class constructor': "'super' keyword unexpected here",
  'unexpected line terminator in regexp': 'Invalid regular expression: missing /',
  'unexpected end of regexp': 'Invalid regular expression: missing /',
  'unexpected end of comment': BAD_TOKEN,
  'unexpected end of string': BAD_TOKEN,
  'unexpected character': BAD_TOKEN,
  'invalid number literal': BAD_TOKEN,
  'import.meta only valid in module code': "Cannot use 'import.meta' outside a module",
  'unsupported keyword: export': "Unexpected token 'export'",
  "unexpected 'await' keyword": 'Unexpected reserved word',
  'for await is only valid in asynchronous functions': 'Unexpected reserved word',
  'rest element must be the last one': 'Rest element must be last element',
  'duplicate default': 'More than one default clause in switch statement',
  "lexical declarations can't appear in single-statement context":
    'Lexical declaration cannot appear in a single-statement context',
};

function missingExport(scene, name, path) {
  const found = scene.search('imported', `${name} ${path}`);
  if (!found) return undefined;
  const requested = `The requested module '${found.specifier}'`;
  if (path.startsWith('node:') || isEsModule(path)) return `${requested} does not provide an export named '${name}'`;
  return (
    `Named export '${name}' not found. ${requested} is a CommonJS module, ` +
    'which may not support all module.exports as named exports.\n' +
    'CommonJS modules can always be imported via the default export, for example using:\n\n' +
    `import pkg from '${found.specifier}';\nconst ${found.clause.replaceAll(' as ', ': ')} = pkg;\n`
  );
}

/** Text given to `eval`, `RegExp` or `JSON.parse` is in none of the program's files. */
const fromSource = (question) => (scene) => (scene.inProgram ? scene.ask(question)?.message : undefined);
const unexpected = fromSource('unexpected');

const atMention = (write) => (scene, name) => {
  scene.search('mention', name);
  return write(name);
};

const RULES = [
  [/^unexpected (token|identifier|number|string|end of input)/i, unexpected],
  [/^(expecting '.'|expecting field name|variable name expected|invalid property name)/, unexpected],
  [/^invalid redefinition of|^redeclaration of/, fromSource('redeclared')],
  [
    /^undefined private field '(.*)'$/,
    atMention((name) => `Private field '${name}' must be declared in an enclosing class`),
  ],
  [/^duplicate exported name '(.*)'$/, (_, name) => `Duplicate export of '${name}'`],
  [/^exported variable '(.*)' does not exist$/, atMention((name) => `Export '${name}' is not defined in module`)],
  [/^Could not find export '(.*)' in module '(.*)'$/, missingExport],
];

/** Node adds a hint to the error that ends an ES module, if it is about one of the variables of CommonJS. */
export function hintAtModuleScope(error) {
  const name =
    error instanceof ReferenceError &&
    /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message)?.[1];
  if (name) error.message += ` in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  return error;
}

export function rewordSyntax(original, scene) {
  if (scene.builtIn === 'RegExp') return undefined;
  const rule = RULES.find(([pattern]) => pattern.test(original));
  return SAME_EVERY_TIME[original] ?? rule?.[1](scene, ...rule[0].exec(original).slice(1));
}
