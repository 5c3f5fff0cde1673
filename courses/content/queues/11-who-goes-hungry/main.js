let mails = 0, photos = 0, files = 0;
const report = (who) => console.log(who, mails, photos, files);

function sendMail() {
  if (++mails < <<mails>>) process.nextTick(sendMail);
}
async function resizePhotos() {
  while (photos < <<photos>>) {
    await null;
    if (++photos === 3) process.nextTick(report, 'late tick');
  }
}
function copyFile() {
  if (++files < <<files>>) setImmediate(copyFile);
}

setImmediate(copyFile);
setImmediate(report, 'immediate');
resizePhotos();
queueMicrotask(() => report('microtask'));
process.nextTick(sendMail);
process.nextTick(report, 'tick');
process.on('exit', () => report('exit'));
