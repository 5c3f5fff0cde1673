kind: transfer
title: The small print
topic: transfer
difficulty: 4
values:
  - send: token
    receiver: [message.length, message.buffer.byteLength, Buffer.isBuffer(message)]
  - send: token
    transfer: [token.buffer]
    sender: [token.length]
  - send: "{ left, right }"
    then: message.left[4] = 9;
    receiver: ["message.right[0]"]
    sender: ["right[0]"]
  - send: "{ size: left.length }"
    transfer: [left.buffer]
    receiver: [message.size]
    sender: [right.length]
  - send: status
    then: message.done[0] = 1; message.stage = 'done';
    sender: ["status.done[0]", status.stage]
hints:
  - For each case, find the ArrayBuffers first. Who else uses each one?
  - A small `Buffer.from` lies in Node's pool of 8,192 bytes, which other Buffers use too. `left[4]` and `right[0]` are the same byte.
  - One message copies each buffer once, however many views it has. The transfer list is obeyed even for a buffer that is not in the message. Only a SharedArrayBuffer's bytes are shared, never the object around it.
wrong:
  five-bytes.yaml:
    why: A small Buffer is a view of the pool, and the whole pool is copied.
    told: brings its whole buffer
    misconception: view-copies-slice
