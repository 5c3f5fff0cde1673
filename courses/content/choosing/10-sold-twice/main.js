const SEATS = <<seats>>;
let sold = 0;

// Runs in the primary, once for each new worker.
exports.attach = (worker) => {};

// Runs in a worker. Resolves with a seat's number, or with null if none is left.
exports.take = async () => (sold < SEATS ? ++sold : null);
