kind: code
title: The invoice comes back blank
topic: transfer
difficulty: 2
entry: billing.js
files: {billing.js: read-only, invoice.js: read-only}
parameters:
  rate: [5, 10, 15, 20, 25, 30]
scenarios:
  - name: an invoice
  - {name: another invoice, hidden: true, env: {PRICE: 900}}
checks:
  - same: output
    says: The caller's own invoice has its tax once addTax has resolved.
    misconception: message-shares
  - requires: Worker
    says: A worker works out the tax.
hints:
  - There are two faults, one in each direction. What kind of object does the worker get? And whose object does it change?
  - The worker gets a plain copy with `lines` and `tax`, but no methods. It can require `invoice.js` and make an `Invoice` of its own from the lines.
  - Post the tax back as the message, and assign it to `invoice.tax` in the main thread before resolving.
wrong:
  changes-its-copy:
    why: The methods are back, but the worker sets the tax on its own copy.
    told: "prints “tax 0"
    misconception: message-shares
  sends-the-method:
    why: A function cannot be cloned.
    told: could not be cloned
    misconception: message-shares
  resolves-with-the-copy:
    why: The reply is yet another object, and the caller's invoice is unchanged.
    told: "prints “tax 0"
