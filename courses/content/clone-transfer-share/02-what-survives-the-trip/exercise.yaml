kind: transfer
title: What survives the trip?
topic: transfer
difficulty: 2
values:
  - send: booking
    receiver: [message.day instanceof Date, "message.guests.get('Ada')", message.self === message]
  - send: room
    receiver: [message.beds, message.constructor.name, typeof message.price]
  - send: failure
    receiver: [message instanceof RangeError, message.message, message.code]
  - send: "{ room, onReady: () => {} }"
    receiver: [message.room.beds]
hints:
  - Structured clone knows the language's own types, which is more than JSON does. It knows nothing of your classes.
  - An instance arrives as a plain object with its own fields. An error keeps its standard type, message, stack and cause, and nothing else.
  - A method on a prototype is left behind. A function that is part of the value makes `postMessage` throw, and then nothing arrives.
wrong:
  methods-travel.yaml:
    why: The prototype stays behind, and the methods with it.
    told: methods and classes are lost
    misconception: message-shares
