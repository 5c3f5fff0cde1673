// readable-stream is Node 18's streams. These edits to its source, made while bundling, give it Node 24's behaviour,
// and have it report what it buffers to `buffers`, which is node/stream_buffers.js.
//
// By file: pairs of a text or a pattern, which must be there once comments are gone, and its replacement.
const CHUNK_TYPES = ["'Buffer', 'Uint8Array']", "'Buffer', 'TypedArray', 'DataView']"];
const unlessDestroyed = (method) => [`prototype.${method} = function () {`, '$& if (this.destroyed) return this;'];

export const STREAM_PATCHES = {
  'state.js': [['16 * 1024', '64 * 1024']],

  'readable.js': [
    CHUNK_TYPES,
    unlessDestroyed('pause'),
    unlessDestroyed('resume'),
    // No tick is spent on reading ahead while a read is under way.
    ['!state.readingMore && state.constructed', '$& && !state.reading'],
    // A wish for the 'readable' event is not forgotten before the event.
    [/state.needReadable = (?=state.length|!state.flowing)/g, 'state.needReadable ||= '],
    ['state.readableListening = this.listenerCount', 'state.readableListening ||= this.listenerCount'],
    // A chunk that the destination refuses fails the destination.
    ['const ret = dest.write(chunk)', 'let ret; try { ret = dest.write(chunk) } catch (error) { dest.destroy(error) }'],
    ['if (addToFront) state.buffer.unshift', "buffers.add(stream, state, 'readable', chunk); $&"],
    ['state.length -= n', '$&; buffers.remove(state, ret)'],
    ['buffer.clear()\n', "$& buffers.replace(this, this._readableState, 'readable', content);"],
  ],

  'writable.js': [
    CHUNK_TYPES,
    [/encoding = (state.defaultEncoding)/g, 'encoding = state.objectMode ? undefined : $1'],
    // What `write` returns depends on what is unfinished after the sink has had its chance.
    [/const ret = state.length < state.highWaterMark\s+if \(!ret\) state.needDrain = true/, ''],
    [
      'return ret && !state.errored',
      `buffers.settle(stream, state); const ret = !state.length || state.length < state.highWaterMark;
       state.needDrain ||= !ret; $&`,
    ],
    // A write that ends at once takes no tick, unless there is a callback, a 'drain' or an object to deal with.
    [
      'if (state.afterWriteTickInfo !== null &&',
      `if (cb === nop) {
        if (state.ticking || !(state.objectMode || (state.needDrain && !state.length))) {
          state.pendingcb--; finishMaybe(stream, state, true)
        } else {
          state.ticking = true; process.nextTick(afterWrite, stream, state, 1, cb)
        }
      } else $&`,
    ],
    ['process.nextTick(afterWriteTick,', 'state.ticking = true; $&'],
    ['const needDrain = !state.ending', 'state.ticking = false; $&'],
    // 'finish' comes a tick after the last write's callback.
    [/(errorBuffer\(state\)\s+}\s+finishMaybe\(stream, state)\)/, '$1, true)'],
    [/(?<=^ +(?:cb|onfinishCallbacks\[i]))\(\)$/gm, '(null)'],
    [/if \(err \|\| state.finished\) {\s+process.nextTick\(cb, err\)/, `
      if (err || state.errored || state.finished) { process.nextTick(cb, err ?? state.errored)`],
    ['state.length += len', '$&; buffers.enqueue(stream, state, chunk)'],
    ['else if (writev) stream._writev(', 'else if (writev) buffers.batch(state), stream._writev('],
    ['state.length -= state.writelen', '$&; buffers.dequeue(state)'],
  ],

  'destroy.js': [
    ['process.nextTick(emitConstructNT, stream)', 'emitConstructNT(stream)'],
    ['function emitCloseNT(self) {', '$& buffers.clear(self._readableState); buffers.clear(self._writableState);'],
  ],

  'duplex.js': [['function Duplex(options) {', 'Duplex.prototype.destroy = Writable.prototype.destroy; $&']],

  // A transform that has pushed null finishes its write a tick later.
  'transform.js': [[/if \(\s+wState.ended \|\|/, 'if (rState.ended) process.nextTick(callback); else $&']],

  'end-of-stream.js': [
    ['callback = once(callback)', 'callback = once(require("async_hooks").AsyncResource.bind(callback))'],
    ['(writableFinished || isWritable(stream) === false)', '$& && !wState?.pendingcb'],
  ],

  'from.js': [
    // An async iterator's values are not awaited again.
    ["const res = value && typeof value.then", "const res = !isAsync && value && typeof value.then"],
    [
      'return readable\n',
      `const closeIterator = readable._destroy, first = opts?.destroy ?? Readable.prototype._destroy;
       readable._destroy = (error, cb) => first.call(readable, error, (own) => closeIterator(own || error, cb)); $&`,
    ],
  ],

  'pipeline.js': [
    ['finishImpl(new AbortError())', 'finishImpl(new AbortError(undefined, { cause: outerSignal?.reason }))'],
    ["!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE'", "$& || error.name === 'AbortError'"],
    // These two report an error without counting a stream as done.
    [/(err.code !== 'ERR_STREAM_PREMATURE_CLOSE'\) {\s+)finish\(err\)/, '$1finishImpl(err, false)'],
    ['finish(new ERR_STREAM_PREMATURE_CLOSE())', 'fail(new ERR_STREAM_PREMATURE_CLOSE(), false)'],
    ['pipe(ret, stream, finish, {', '$& fail: finishImpl,'],
    ['function pipe(src, dst, finish, {', '$& fail,'],
    [
      /const isLastStream = .*\s+if \(isNodeStream\(stream\)\) {/,
      `$& if (streams[i + 1]?.closed || streams[i + 1]?.destroyed) {
        throw new (require('../../ours/errors').codes.ERR_STREAM_UNABLE_TO_PIPE)() }`,
    ],
  ],

  'compose.js': [
    [/if \(isNodeStream\(tail\)\) {\s+destroyer\(tail, err\)\s+}/, ''],
    ['if (onclose === null) {', 'if (isNodeStream(tail)) destroyer(tail, err); $&'],
  ],

  'duplexify.js': [
    ['if (isIterable(value)) {', 'if (isDuplexNodeStream(value)) return value; $&'],
    // A generator that is waiting for its next chunk is let go.
    ['ac.abort()', 'ac.abort(err); resolve?.({ done: true, cb() {} }); resolve = null'],
  ],
};
