const { isTag } = require('./main.js');

for (const tag of process.env.TAGS.split(',')) {
  console.log(`${tag}: ${isTag(tag) ? 'valid' : 'invalid'}`);
}
