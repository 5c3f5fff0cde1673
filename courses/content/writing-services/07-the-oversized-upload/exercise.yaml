kind: code
title: The oversized upload
topic: services
difficulty: 3
entry: uploads.js
files: {uploads.js: hidden}
parameters:
  limit: {from: 20000, to: 48000, step: 4000}
checks:
  - same: output
    says: Bodies of up to <<limit>> bytes are parsed. Larger ones are refused with status 413, without being read to the end.
  - max_loop_block_ms: 1
    of: JSON.parse
    says: No oversized body is parsed.
hints:
  - "`JSON.parse` cannot be paused or stopped. The only time to refuse a text is before the call."
  - A client need not send `content-length`. Count the bytes yourself, as the chunks arrive.
  - Add up `chunk.length` inside the loop, and throw there. Keep the chunks as Buffers until the end, since a character can be split between two.
wrong:
  parses-later:
    why: Parsing in a promise callback blocks the same thread for as long.
    told: The longest step is JSON.parse
    misconception: async-is-parallel
  trusts-the-header:
    why: A chunked upload has no content-length.
    told: "huge, with no content-length: parsed"
  checks-at-the-end:
    why: The whole body is held in memory before it is refused.
    told: after reading it all
  counts-characters:
    why: A character can take several bytes.
    told: "one byte too many: parsed"
