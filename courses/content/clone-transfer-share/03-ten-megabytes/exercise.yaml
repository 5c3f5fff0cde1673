title: Ten megabytes, two ways
topic: transfer
difficulty: 2
parameters:
  level: [3, 5, 8]
  load:
    - {rate: 15, ms: 60}
    - {rate: 25, ms: 100}
    - {rate: 30, ms: 120}
    - {rate: 45, ms: 180}
    - {rate: 60, ms: 240}
parts:
  - id: sides
    kind: transfer
    title: Who has the bytes?
    weight: 2
    values:
      - send: recording
        then: new Uint8Array(message)[0] = 0;
        receiver: [message.byteLength]
        sender: [recording.byteLength, "samples[0]"]
      - send: recording
        transfer: [recording]
        receiver: [message.byteLength, "new Uint8Array(message)[0]"]
        sender: [recording.byteLength, "samples[0]", "samples.slice(0, 4).length"]
    hints:
      - A clone leaves two buffers. A transfer leaves one, and the worker has it.
      - A transferred buffer is detached in the sender. Its length is 0, reading a view of it gives `undefined`, and methods such as `slice` throw.
  - id: cost
    kind: quiz
    title: What does it cost?
    questions:
      - ask: Copying takes about 0.4 ms for each MB. The main thread clones <<load.rate>> such recordings a second. For how many ms of each second is it copying?
        number:
          value: <<load.ms>>
          tolerance: 5
          unit: ms
          why: The sender makes the copy inside postMessage, so each one blocks its loop.
      - ask: The recordings grow to 100 MB. What happens to the time that one `postMessage` takes?
        choose_one:
          - text: A clone takes about ten times as long, and a transfer the same as before
            right: true
            why: A clone touches every byte. A transfer hands over the address of the memory.
          - text: Both take about ten times as long
            why: A transfer moves no bytes. Both threads are in one process, so the memory stays where it is.
          - text: Neither changes, since the copy is made in the background
            why: The copy is made during the call. That is why later changes never reach the receiver.
      - ask: Why can the sender not go on using a buffer that it has transferred?
        choose_one:
          - text: It is the same memory, and two owners could race over it
            right: true
            why: Detaching leaves one owner, so no copy and no lock is needed.
          - text: It can, until the worker receives the message
            why: The buffer is detached during the call, before any delivery.
            misconception: transfer-keeps
          - text: Its memory has been freed, after a copy was made for the worker
            why: Nothing is copied or freed. The worker gets the very same memory.
    hints:
      - Work out the cost of one clone of 10 MB first. Which thread pays it?
wrong:
  sides/still-mine.yaml:
    why: After a transfer the sender has nothing.
    told: detached at once
    misconception: transfer-keeps
