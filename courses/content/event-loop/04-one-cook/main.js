function knead(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

function make(dish, bakingMs) {
  knead(100);
  setTimeout(() => console.log(`${dish} is baked`), bakingMs);
  console.log(`${dish} is in`);
}

make('pie', <<oven.pie>>);
make('bread', <<oven.bread>>);
make('tart', <<oven.tart>>);
console.log('<<cook>> takes a break');
