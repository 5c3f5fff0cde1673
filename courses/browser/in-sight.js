// The question stays beside a long answer. If it is taller than the window, the style sheet needs to know by how much.
const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) target.style.setProperty("--height", `${target.offsetHeight}px`);
});

const watch = () => document.querySelectorAll(".posed").forEach((each) => observer.observe(each));

watch();
document.addEventListener("htmx:afterSettle", watch);
