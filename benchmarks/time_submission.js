// Submits an answer on an exercise's page, and gives the milliseconds until its verdict is there.
(answer) => new Promise((resolve) => {
  const result = document.getElementById("result");
  document.querySelector("#answer textarea").value = answer;
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!result.querySelector(".verdict:not(.pending)")) return;
    observer.disconnect();
    resolve(performance.now() - start);
  }).observe(result, { childList: true });
  document.getElementById("answer").requestSubmit();
})
