const serve = (dish) => console.log(dish);

setTimeout(() => serve('rice'), <<ms.rice>>);

setTimeout(() => {
  serve('pasta');
  setTimeout(() => serve('sauce'), <<ms.sauce>>);
}, <<ms.pasta>>);

setTimeout(() => serve('eggs'), <<ms.eggs>>);
setTimeout(() => serve('toast'), <<ms.toast>>);

console.log('lay the table');
