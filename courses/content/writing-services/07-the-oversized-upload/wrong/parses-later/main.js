exports.readJson = async (req) => {
  const chunks = [];
  for await (const chunk of req) {
    chunks.push(chunk);
  }
  return Promise.resolve(Buffer.concat(chunks).toString()).then((text) => JSON.parse(text));
};
