exports.readJson = (req) =>
  new Promise((resolve, reject) => {
    let text = '';
    req.setEncoding('utf8');
    req.on('error', reject);
    req.on('end', () => resolve(text));
    req.on('data', (piece) => {
      text += piece;
      if (Buffer.byteLength(text) <= <<limit>>) return;
      req.pause();
      reject(Object.assign(new Error('Body too large'), { status: 413 }));
    });
  }).then(JSON.parse);
