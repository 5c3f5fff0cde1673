const LIMIT = <<limit>>;
const tooLarge = () => Object.assign(new Error('Body too large'), { status: 413 });

exports.readJson = async (req) => {
  const chunks = [];
  if (Number(req.headers['content-length']) > LIMIT) throw tooLarge();
  for await (const chunk of req) {
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
};
