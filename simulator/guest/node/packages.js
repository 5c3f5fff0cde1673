// The npm packages that every program has, unmodified, unless it brings its own.
//
// packages.json lists the files of each that can be loaded: its main one first, then any other entry points and
// the files whose state those share.
import packages from './packages.json';

const paths = { __proto__: null };
for (const [name, files] of Object.entries(packages)) {
  paths[name] = `/node_modules/${name}/${files[0]}`;
  for (const path of files.map((file) => `/node_modules/${name}/${file}`)) paths[path] = path;
}

/** The path that a package's name, or the path of one of its files, stands for. */
export const resolvePackaged = (specifier) => paths[specifier];

export const isPackaged = (path) => paths[path] === path;
