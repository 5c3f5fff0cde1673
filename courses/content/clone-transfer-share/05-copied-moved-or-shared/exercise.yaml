kind: transfer
title: Copied, moved or shared?
topic: transfer
difficulty: 3
parameters:
  size: [256, 512, 1024, 2048]
  slice: [8, 16, 32]
  first: {from: 2, to: 9}
values:
  - send: header
    then: message[0] = 100;
    receiver: [message.length, message.buffer.byteLength]
    sender: ["pixels[0]"]
  - send: pixels
    transfer: [pixels.buffer]
    receiver: ["message[0]"]
    sender: [pixels.length, header.length]
  - send: progress
    then: Atomics.add(message, 0, 10);
    sender: ["progress[0]"]
  - send: new Job(7)
    receiver: [message.id, typeof message.run]
  - send: "{ pixels, onDone() {} }"
    transfer: [pixels.buffer]
    sender: [pixels.length]
hints:
  - A typed array is only a view. What is copied, moved or shared is the buffer behind it.
  - "`header` and `pixels` are two views of one buffer."
  - A clone carries data. A method on a prototype is left behind, but a function in the value itself is an error.
wrong:
  only-the-view.yaml:
    why: The header's whole buffer is copied with it.
    told: brings its whole buffer
    misconception: view-copies-slice
  other-views-survive.yaml:
    why: A transfer detaches the buffer, and so empties every view of it.
    told: detached at once
    misconception: transfer-keeps
