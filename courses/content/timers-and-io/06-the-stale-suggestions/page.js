const { setImmediate: nextTurn } = require('node:timers/promises');
const { createBox } = require('./main.js');

const PLACES = ['salta', 'sanaa', 'santa fe', 'santander', 'santiago', 'santos'];
const replies = []; // by the number of the input
const seen = [];
let inputs = 0;

function search(text) {
  seen.push('searches');
  return new Promise((resolve) => {
    replies[inputs] = () => resolve(PLACES.filter((place) => place.startsWith(text)));
  });
}

async function play(steps) {
  const onInput = createBox(search, (places) => seen.push(`shows [${places}]`));
  for (const step of steps) {
    const [action, value] = step.split(' ');
    if (action === 'type') {
      inputs += 1;
      onInput(value);
    } else {
      replies[value]?.();
    }
    await nextTurn();
    console.log(`${step}: the box ${seen.splice(0).join(' and ') || 'does nothing'}`);
  }
}

play(process.env.STEPS.split(', '));
