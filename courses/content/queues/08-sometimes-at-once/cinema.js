const { findSeat } = require('./main.js');

let queries = 0;
function query(number, callback) {
  queries++;
  setImmediate(callback, null, 'free');
}

function ask([number, ...rest]) {
  if (number === undefined) return console.log(`queries: ${queries}`);
  let when = 'before the return';
  setImmediate(() => { when = 'on a later turn'; });
  findSeat(number, query, (error, state) => {
    console.log(`seat ${number}: ${error ? error.message : state}, ${when}`);
    setImmediate(ask, rest);
  });
  when = 'straight after the return';
}

ask([<<seats>>, <<seats>>, <<seats>> + 1, 0]);
