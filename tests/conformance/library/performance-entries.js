const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const { performance, PerformanceObserver } = require('node:perf_hooks');
const observer = new PerformanceObserver((list, self) => {
  console.log('observed', list.getEntries().map(({ name }) => name), self === observer);
  observer.disconnect();
});
observer.observe({ entryTypes: ['measure'] });
console.log(performance === globalThis.performance, Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 500);
console.log(performance.mark('a', { startTime: 5, detail: { n: 1 } }));
performance.mark('b', { startTime: 12 });
setImmediate(() => console.log('earlier immediate'));
console.log(performance.measure('ab', 'a', 'b'), JSON.stringify(performance.measure('c', { start: 1, duration: 2, detail: 1 })));
setImmediate(() => console.log('later immediate'));
attempt(() => performance.measure('x', 'nowhere'));
performance.clearMarks('a');
console.log(performance.getEntries().map(({ name }) => name), performance.getEntriesByName('ab')[0].duration);
