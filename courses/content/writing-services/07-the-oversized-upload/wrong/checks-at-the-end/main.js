const LIMIT = <<limit>>;
const tooLarge = () => Object.assign(new Error('Body too large'), { status: 413 });

exports.readJson = async (req) => {
  const chunks = [];
  let size = 0;
  for await (const chunk of req) {
    size += chunk.length;
    chunks.push(chunk);
  }
  if (size > LIMIT) throw tooLarge();
  return JSON.parse(Buffer.concat(chunks).toString());
};
