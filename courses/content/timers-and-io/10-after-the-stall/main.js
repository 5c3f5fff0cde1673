function stall(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

const expire = (user, ms) => setTimeout(() => console.log(user), ms);

setImmediate(() => console.log('sweep'));

expire('ada', <<ttl.ada>>);
expire('bo', <<ttl.bo>>);
stall(150);

expire('cy', <<ttl.cy>>);
expire('di', <<ttl.di>>);
expire('ed', <<ttl.ed>>);
stall(200);

expire('flo', 80);
