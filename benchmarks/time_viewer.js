// Runs in the viewer's page. Opening counts from the start of navigation until a frame has been painted;
// a step or a jump counts from the input until its layout is done.
async () => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();
  const opened = performance.now();
  const slider = document.querySelector("input[type=range]");

  async function repeat(times, input) {
    const samples = [];
    for (let at = 0; at < times; at++) {
      const began = performance.now();
      input(at);
      document.body.getBoundingClientRect();
      samples.push(performance.now() - began);
      await painted();
    }
    return samples;
  }

  const steps = await repeat(60, () => slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })));
  const jumps = await repeat(20, (at) => {
    slider.value = (at * 7919) % slider.max;
    slider.dispatchEvent(new Event("input"));
  });
  return { opened, steps, jumps };
}
